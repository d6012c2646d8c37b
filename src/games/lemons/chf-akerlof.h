/* Akerlof's market (1970): sellers pool, and the buyer pays the highest price at which the cars on
 * offer are worth it on average. */
#pragma once

#include "games/lemons/chf-market.h"

/* Whether the cars that would be sold at the price are worth it, to a buyer with this prior. */
gboolean chf_akerlof_is_worth(const Market *market, const double *prior, double price);

/* NAN where no car trades. */
double chf_akerlof_price(const Market *market, const double *prior);

/* Why the theory does not hold under the market's rules, untranslated; NULL if it does. */
const char *chf_akerlof_why_not(const Market *market);

/* For ChfParam.predict. */
char *chf_akerlof_predict(const ChfCondition *condition);
