#include "core/chf-error.h"
#include "games/bargaining/chf-bargaining-private.h"

#include <glib/gi18n.h>
#include <gsl/gsl_cdf.h>

/* At temperature 1 the noise has a standard deviation of this share of the agent's reserve. */
#define NOISE_PER_DEGREE 0.1

typedef struct {
    double opening_margin;
    double exponent;
    double temperature;
} Strategy;

/* The price that lies `margin` of the reserve to the agent's own advantage. */
static double price_with_margin(const Position *position, double margin) {
    return position->reserve * (position->side == SELLER ? 1 + margin : fmax(0, 1 - margin));
}

/* An offer in the last message could not be answered, so it does not count. */
static gint64 count_offers(gint64 max_messages, gboolean opens) {
    return (max_messages - (opens ? 0 : 1)) / 2;
}

/* Faratin, Sierra and Jennings's polynomial tactic (1998). */
static Turn decide_by_time(gconstpointer params, const Position *position, ChfStream stream) {
    const Strategy *strategy = params;
    double margin = 0;
    if (position->message < position->max_messages) {
        gint64 offers = count_offers(position->max_messages, position->message % 2 == 1);
        gint64 made = (position->message - 1) / 2;
        double time = offers > 1 ? (double)made / (double)(offers - 1) : 1;
        margin = strategy->opening_margin * (1 - pow(time, 1 / strategy->exponent));
        if (strategy->temperature > 0) {
            double chance = chf_random_unit(chf_random_at(stream, position->message));
            margin += NOISE_PER_DEGREE * strategy->temperature * gsl_cdf_ugaussian_Pinv(chance);
        }
    }
    double price = price_with_margin(position, fmax(0, margin));
    gboolean accepts = is_at_least_as_good(position->side, position->standing, price);
    return (Turn){.action = accepts ? ACTION_ACCEPT : ACTION_OFFER, .price = price};
}

/* Gode and Sunder's budget-constrained trader (1993). It deals only by crossing. */
static Turn decide_by_chance(gconstpointer params, const Position *position, ChfStream stream) {
    const Strategy *strategy = params;
    double chance = chf_random_unit(chf_random_at(stream, position->message));
    return (Turn){.action = ACTION_OFFER,
                  .price = price_with_margin(position, chance * strategy->opening_margin)};
}

static gint64 most_offers(const ChfCondition *condition, const ChfGroup *group) {
    const Rules *rules = condition->rules;
    Opener other = group->role == SELLER ? OPENER_BUYER : OPENER_SELLER;
    return count_offers(rules->max_messages, rules->opener != (int)other);
}

static const char *idle_exponent(const ChfCondition *condition, const ChfGroup *group) {
    const Strategy *strategy = group->params;
    if (strategy->opening_margin == 0) {
        return N_("with no opening margin there is nothing to concede");
    }
    return most_offers(condition, group) > 2
               ? NULL
               : N_("this side makes no offer between its first and its last");
}

static const char *idle_opening_margin(const ChfCondition *condition, const ChfGroup *group) {
    return most_offers(condition, group) > 1 ? NULL : N_("this side’s only offer is its reserve");
}

static const char *idle_temperature(const ChfCondition *condition, const ChfGroup *group) {
    return most_offers(condition, group) > 0 ? NULL
                                             : N_("this side only answers, and never offers");
}

static const ChfParam time_dependent_params[] = {
    {"exponent", N_("Concession exponent"), N_("0.2 is stubborn, 1 even and 2 soft"),
     CHF_PARAM_NUMBER, 0, "1", 0.001, 1000, 0.1, .offset = offsetof(Strategy, exponent),
     .why_idle = idle_exponent},
    {"temperature", N_("Temperature"), N_("Noise on each offer: at 1, a tenth of the reserve"),
     CHF_PARAM_NUMBER, 0, "0", 0, 10, 0.1, .offset = offsetof(Strategy, temperature),
     .why_idle = idle_temperature},
    {"opening_margin", N_("Opening margin"), N_("How far beyond its reserve it opens, as a share"),
     CHF_PARAM_NUMBER, CHF_PARAM_FOLDED, "0.5", 0, 100, 0.1,
     .offset = offsetof(Strategy, opening_margin), .why_idle = idle_opening_margin},
    {NULL},
};

static const ChfParam zero_intelligence_params[] = {
    {"opening_margin", N_("Widest margin"), N_("How far beyond its reserve it may go, as a share"),
     CHF_PARAM_NUMBER, 0, "0.5", 0, 100, 0.1, .offset = offsetof(Strategy, opening_margin)},
    {NULL},
};

const ScriptedKind chf_time_dependent_kind = {
    {"time-dependent", N_("Time-dependent script"), time_dependent_params, sizeof(Strategy)},
    decide_by_time,
};

const ScriptedKind chf_zero_intelligence_kind = {
    {"zero-intelligence", N_("Random script"), zero_intelligence_params, sizeof(Strategy)},
    decide_by_chance,
};

gboolean chf_bargaining_check(const ChfCondition *condition, GError **error) {
    for (guint i = 0; i < condition->n_groups; i++) {
        const ChfGroup *group = &condition->groups[i];
        if (group->model == NULL && group->role == BUYER &&
            ((const Strategy *)group->params)->opening_margin > 1) {
            g_autofree char *path = g_strconcat("agents.", group->name, ".opening_margin", NULL);
            return chf_refuse_key(error, path,
                                  _("a buyer’s can be at most 1, which is a bid of 0"));
        }
    }
    return TRUE;
}
