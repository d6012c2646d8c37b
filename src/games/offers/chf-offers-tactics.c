#include "games/offers/chf-offers-tactics.h"

#include "core/chf-error.h"

#include <glib/gi18n.h>
#include <gsl/gsl_cdf.h>

/* At temperature 1 the noise has a standard deviation of this share of the agent's reserve. */
#define NOISE_PER_DEGREE 0.1

/* The price that lies `margin` of the reserve to the agent's own advantage. */
static double price_with_margin(const Position *position, double margin) {
    return position->reserve * (position->side == SELLER ? 1 + margin : fmax(0, 1 - margin));
}

/* An offer in the last message could not be answered, so it does not count. */
static gint64 count_offers(gint64 max_messages, gboolean opens) {
    return (max_messages - (opens ? 0 : 1)) / 2;
}

/* Faratin, Sierra and Jennings's polynomial tactic (1998). */
Turn chf_tactic_by_time(const Tactic *tactic, const Position *position, ChfStream stream) {
    double margin = 0;
    if (position->message < position->max_messages) {
        gint64 offers = count_offers(position->max_messages, position->message % 2 == 1);
        gint64 made = (position->message - 1) / 2;
        double time = offers > 1 ? (double)made / (double)(offers - 1) : 1;
        margin = tactic->opening_margin * (1 - pow(time, 1 / tactic->exponent));
        if (tactic->temperature > 0) {
            double chance = chf_random_unit(chf_random_at(stream, position->message));
            margin += NOISE_PER_DEGREE * tactic->temperature * gsl_cdf_ugaussian_Pinv(chance);
        }
    }
    double price = price_with_margin(position, fmax(0, margin));
    gboolean accepts = is_at_least_as_good(position->side, position->standing, price);
    return (Turn){.action = accepts ? ACTION_ACCEPT : ACTION_OFFER, .price = price};
}

/* Gode and Sunder's budget-constrained trader (1993). It deals only by crossing. */
Turn chf_tactic_by_chance(const Tactic *tactic, const Position *position, ChfStream stream) {
    double chance = chf_random_unit(chf_random_at(stream, position->message));
    return (Turn){.action = ACTION_OFFER,
                  .price = price_with_margin(position, chance * tactic->opening_margin)};
}

static gint64 most_offers(const ChfCondition *condition, const ChfGroup *group) {
    const OfferRules *rules = condition->rules;
    Opener other = group->role == SELLER ? OPENER_BUYER : OPENER_SELLER;
    return count_offers(rules->max_messages, rules->opener != (int)other);
}

const char *chf_tactic_idle_exponent(const ChfCondition *condition, const ChfGroup *group) {
    const Tactic *tactic = group->params;
    if (tactic->opening_margin == 0) {
        return N_("with no opening margin there is nothing to concede");
    }
    return most_offers(condition, group) > 2
               ? NULL
               : N_("this side makes no offer between its first and its last");
}

const char *chf_tactic_idle_opening_margin(const ChfCondition *condition, const ChfGroup *group) {
    return most_offers(condition, group) > 1 ? NULL : N_("this side’s only offer is its reserve");
}

const char *chf_tactic_idle_temperature(const ChfCondition *condition, const ChfGroup *group) {
    return most_offers(condition, group) > 0 ? NULL
                                             : N_("this side only answers, and never offers");
}

gboolean chf_tactics_check(const ChfCondition *condition, GError **error) {
    for (guint i = 0; i < condition->n_groups; i++) {
        const ChfGroup *group = &condition->groups[i];
        if (group->model == NULL && group->role == BUYER &&
            ((const Tactic *)group->params)->opening_margin > 1) {
            g_autofree char *path = g_strconcat("agents.", group->name, ".opening_margin", NULL);
            return chf_refuse_key(error, path,
                                  _("a buyer’s can be at most 1, which is a bid of 0"));
        }
    }
    return TRUE;
}
