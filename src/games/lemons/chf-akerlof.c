#include "games/lemons/chf-akerlof.h"

#include "core/chf-number.h"

#include <glib/gi18n.h>

/* NAN if the buyer expects none to be on offer. */
static double worth_on_offer(const Market *market, const double *prior, double price) {
    double pool[MAX_TYPES];
    for (guint type = 0; type < market->n_types; type++) {
        pool[type] = market->worth[SELLER][type] <= price ? prior[type] : 0;
    }
    return chf_market_normalise(market, pool) ? chf_market_expected_worth(market, pool) : NAN;
}

gboolean chf_akerlof_is_worth(const Market *market, const double *prior, double price) {
    double worth = worth_on_offer(market, prior, price);
    /* A car that goes for less than any seller should take is taken for the worst there is. */
    for (guint type = market->n_types; isnan(worth) && type-- > 0;) {
        worth = prior[type] > 0 ? market->worth[BUYER][type] : NAN;
    }
    return worth >= price;
}

double chf_akerlof_price(const Market *market, const double *prior) {
    for (guint type = 0; type < market->n_types; type++) {
        double reserve = market->worth[SELLER][type];
        double worth = worth_on_offer(market, prior, reserve);
        if (worth >= reserve) {
            return worth;
        }
    }
    return NAN;
}

static const char *why_not_by_protocol(const OfferRules *rules) {
    return has_price_bounds(rules)                          ? N_("prices are bounded")
           : has_tools(rules)                               ? N_("readings are on sale")
           : rules->discount < 1 || rules->message_cost > 0 ? N_("delay is costly")
                                                            : NULL;
}

const char *chf_akerlof_why_not(const Market *market) {
    for (guint type = 1; type < market->n_types; type++) {
        if (market->worth[SELLER][type] > market->worth[SELLER][type - 1]) {
            return N_("a type that is worth more to the buyer is worth less to its seller");
        }
    }
    return why_not_by_protocol(&market->rules->offers);
}

char *chf_akerlof_predict(const ChfCondition *condition) {
    const Market *market = condition->prepared;
    gboolean both_know = market->rules->information == BOTH_KNOW;
    const char *obstacle =
        both_know ? why_not_by_protocol(&market->rules->offers) : chf_akerlof_why_not(market);
    if (obstacle != NULL) {
        return g_strdup_printf(_("No prediction: %s"), _(obstacle));
    }
    if (both_know) {
        return g_strdup(_("With full information, every car trades that the buyer values more"));
    }
    double price = chf_akerlof_price(market, market->buyer_prior);
    double realised = 0;
    double possible = 0;
    gboolean all_trade = TRUE;
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint type = 0; type < market->n_types; type++) {
        double share = market->mix.weights[type];
        double gain = market->worth[BUYER][type] - market->worth[SELLER][type];
        gboolean trades = market->worth[SELLER][type] <= price;
        possible += share * fmax(0, gain);
        all_trade &= trades || share == 0;
        if (trades && share > 0) {
            realised += share * gain;
            g_string_append_printf(names, "%s%s", names->len > 0 ? _(" and ") : "",
                                   market->items[ITEM_TYPE].values[type]);
        }
    }
    if (possible == 0) {
        return g_strdup(_("No car is worth more to the buyer than to its seller"));
    }
    g_autofree char *shown_price = chf_number_brief(names->len > 0 ? price : 0);
    g_autofree char *efficiency = chf_number_text(round(1000 * realised / possible) / 10);
    g_autofree char *outcome =
        names->len == 0 ? g_strdup(_("no car trades"))
        : all_trade     ? g_strdup_printf(_("all cars trade, at %s"), shown_price)
                        : g_strdup_printf(_("only %s cars trade, at %s"), names->str, shown_price);
    /* Translators: the first is such as "no car trades". */
    return g_strdup_printf(
        market->rules->buyer_prior != NULL
            ? _("Akerlof: if buyers go by their own prior alone, %s: %s%% efficiency")
            : _("Akerlof: if buyers ignore claims, %s: %s%% efficiency"),
        outcome, efficiency);
}
