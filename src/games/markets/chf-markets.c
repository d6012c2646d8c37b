#include "games/markets/chf-markets.h"

#include "core/chf-error.h"

#include <glib/gi18n.h>
#include <gsl/gsl_sort_double.h>

#define TAIL 0.001

const ChfChoice chf_market_actions[] = {
    [MARKET_BID] = {"bid"},
    [MARKET_ASK] = {"ask"},
    [MARKET_ACCEPT] = {"accept"},
    [MARKET_PASS] = {"pass"},
    [MARKET_STAY] = {"stay"},
    [MARKET_DROP] = {"drop"},
    {NULL},
};

static const ChfTemplate templates[] = {
    {"reask.no-price", N_("Re-ask: no price")},
    {"reask.bare-price", N_("Re-ask: a price with no action")},
    {"reask.no-action", N_("Re-ask: an action that is not open")},
    {"reask.price-not-allowed", N_("Re-ask: a price that is not allowed")},
    {"reask.two-moves", N_("Re-ask: the action and the price disagree")},
    {NULL},
};

const ChfPromptFamily chf_market_prompts = {"markets", templates};

gboolean chf_market_check(const ChfCondition *condition, GError **error) {
    if (condition->n_agents > MARKET_MAX_AGENTS) {
        return chf_refuse_key(error, "agents", _("the counts must add up to between 2 and 1,000"));
    }
    return condition->on_failure != CHF_ON_FAILURE_REPEAT ||
           chf_refuse_key(error, "on_bad_reply.then",
                          _("a bid cannot be made twice, so it must be “invalid” or “skip”"));
}

const char **chf_market_list_groups(const ChfCondition *condition) {
    const char **names = g_new0(const char *, condition->n_groups + 1);
    for (guint i = 0, n = 0; i < condition->n_groups; i++) {
        if (condition->groups[i].count > 0) {
            names[n++] = condition->groups[i].name;
        }
    }
    return names;
}

guint chf_market_group_place(const ChfCondition *condition, guint agent) {
    guint place = 0;
    for (const ChfGroup *group = condition->groups; agent >= group->first_agent + group->count;
         group++) {
        place += group->count > 0;
    }
    return place;
}

void chf_market_sort(double *amounts, guint n) {
    gsl_sort(amounts, 1, n);
}

double chf_market_prior_low(const ChfDistribution *prior) {
    return chf_distribution_quantile(prior, prior->kind == CHF_DISTRIBUTION_UNIFORM ? 0 : TAIL, 1);
}

double chf_market_prior_high(const ChfDistribution *prior) {
    return prior->kind == CHF_DISTRIBUTION_UNIFORM ? prior->b
                                                   : chf_distribution_quantile(prior, 1 - TAIL, 1);
}
