/* What theory says of a condition and of a scenario. */
#pragma once

#include "games/bargaining/chf-bargaining-private.h"

/* Sets the setup's `equilibrium` and `range` from its rules. */
void chf_theory_find(Setup *setup);

/* Translated: why the rules have no equilibrium, and what would give one. */
const char *chf_theory_why_none(const Setup *setup);

/* Ståhl's: the share of the side that offers in `message`, if play gets that far. */
double chf_stahl_share(const OfferRules *rules, gint64 message);
/* Likewise, as a price. The reserves must leave room for a deal. */
double chf_stahl_price(const OfferRules *rules, const double *reserve, Side side, gint64 message);

/* The opener's share with no deadline; NAN with no discount. */
double chf_rubinstein_share(const OfferRules *rules);

/* Chatterjee and Samuelson's linear strategy. */
double chf_linear_offer(Range range, Side side, double reserve);

/* What theory does not pin down is NAN. */
typedef struct {
    double offer[N_SIDES]; /* the first */
    double price;
    double limit_price; /* Rubinstein's */
} Forecast;

Forecast chf_theory_forecast(const Setup *setup, const double *reserve, Side opener);

/* For ChfParam.predict. */
char *chf_theory_predict(const ChfCondition *condition);
