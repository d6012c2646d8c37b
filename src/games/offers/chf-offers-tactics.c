#include "games/offers/chf-offers-tactics.h"

#include "core/chf-error.h"
#include "core/chf-number.h"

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

Turn chf_tactic_offer(const Position *position, double price) {
    double allowed = within_bounds(position->rules, price);
    gboolean loses =
        allowed != price && !is_at_least_as_good(position->side, allowed, position->reserve);
    return loses ? (Turn){.action = ACTION_WALK, .price = NAN}
                 : (Turn){.action = ACTION_OFFER, .price = allowed};
}

double chf_tactic_round_for_reader(const Position *position, double price) {
    Side side = position->side;
    double shown = chf_number_round(price, side == SELLER ? CHF_ROUND_DOWN : CHF_ROUND_UP);
    return is_at_least_as_good(side, shown, position->reserve)
               ? within_bounds(position->rules, shown)
               : price;
}

static Turn offer_or_accept(const Position *position, double price) {
    Turn turn = chf_tactic_offer(position, price);
    if (is_at_least_as_good(position->side, position->standing, turn.price)) {
        turn.action = ACTION_ACCEPT;
    }
    return turn;
}

static gboolean is_last_word(const Position *position) {
    return position->message + (is_in_rounds(position->rules) ? 1 : 0) >= position->max_messages;
}

/* Faratin, Sierra and Jennings's polynomial tactic (1998). */
Turn chf_tactic_by_time(const Tactic *tactic, const Position *position, ChfStream stream) {
    gboolean in_rounds = is_in_rounds(position->rules);
    double margin = 0;
    if (in_rounds || position->message < position->max_messages) {
        gint64 offers =
            count_offers(position->max_messages, in_rounds || position->message % 2 == 1);
        gint64 made = (position->message - 1) / 2;
        double time = offers > 1 ? (double)made / (double)(offers - 1) : 1;
        margin = tactic->opening_margin * (1 - pow(time, 1 / tactic->exponent));
        if (tactic->temperature > 0) {
            double chance = chf_random_unit(chf_random_at(stream, position->message));
            margin += NOISE_PER_DEGREE * tactic->temperature * gsl_cdf_ugaussian_Pinv(chance);
        }
    }
    return offer_or_accept(position, price_with_margin(position, fmax(0, margin)));
}

/* Gode and Sunder's budget-constrained trader (1993). It deals only by crossing. */
Turn chf_tactic_by_chance(const Tactic *tactic, const Position *position, ChfStream stream) {
    double chance = chf_random_unit(chf_random_at(stream, position->message));
    return chf_tactic_offer(position, price_with_margin(position, chance * tactic->opening_margin));
}

static double better_of(Side side, double one, double other) {
    return side == SELLER ? fmax(one, other) : fmin(one, other);
}

/* Stops at the reserve. With the last word, or if it `settles`, it meets any offer within that. */
static Turn concede_to(const Position *position, double price, gboolean settles) {
    if ((settles || is_last_word(position)) &&
        is_at_least_as_good(position->side, position->other, position->reserve)) {
        price = position->other;
    }
    return offer_or_accept(position, better_of(position->side, price, position->reserve));
}

/* It matches the other side's latest concession, unless it `volunteers` its goodwill. */
static Turn reciprocate(const Tactic *tactic, const Position *position, gboolean volunteers) {
    double opening = price_with_margin(position, tactic->opening_margin);
    double towards = position->side == SELLER ? -1 : 1;
    double concession = volunteers ? tactic->goodwill * fabs(opening - position->reserve)
                                   : fmax(0, towards * (position->other_before - position->other));
    return concede_to(position,
                      isnan(position->own) ? opening : position->own + towards * concession, FALSE);
}

/* Faratin, Sierra and Jennings's absolute tit for tat, which makes the first concession itself. */
Turn chf_tactic_tit_for_tat(const Tactic *tactic, const Position *position, ChfStream stream) {
    return reciprocate(tactic, position, isnan(position->other_before));
}

Turn chf_tactic_hold_firm(const Tactic *tactic, const Position *position, ChfStream stream) {
    return reciprocate(tactic, position, position->stands_still);
}

Turn chf_tactic_split_the_difference(const Tactic *tactic, const Position *position,
                                     ChfStream stream) {
    double price = isnan(position->own)     ? price_with_margin(position, tactic->opening_margin)
                   : isnan(position->other) ? position->own
                                            : (position->own + position->other) / 2;
    return concede_to(position, price,
                      fabs(price - position->other) <= tactic->tolerance * position->reserve);
}

/* It concedes over time to a price just short of the reading, where that is within its reserve. */
Turn chf_tactic_by_reading(const Tactic *tactic, const Position *position, ChfStream stream) {
    if (chf_tactic_buys(tactic, position)) {
        return (Turn){.action = ACTION_PURCHASE, .tool = tactic->tool};
    }
    Position bolder = *position;
    if (is_in_rounds(position->rules) || !is_last_word(position)) {
        double shade = position->side == SELLER ? 1 - tactic->caution : 1 + tactic->caution;
        double aim =
            within_bounds(position->rules, reading_of(position->kit, tactic->tool) * shade);
        bolder.reserve = better_of(position->side, aim, position->reserve);
    }
    return chf_tactic_by_time(tactic, &bolder, stream);
}

gboolean chf_tactics_want(const ChfCondition *condition, Side side, Tool tool) {
    for (guint i = 0; i < condition->n_groups; i++) {
        const ChfGroup *group = &condition->groups[i];
        if (group->count > 0 && group->role == (int)side &&
            (group->model != NULL || group->learner != NULL ||
             (chf_params_find(group->kind->params, "tool") != NULL &&
              ((const Tactic *)group->params)->tool == (int)tool))) {
            return TRUE;
        }
    }
    return FALSE;
}

static gint64 most_offers(const ChfCondition *condition, const ChfGroup *group) {
    const OfferRules *rules = condition->rules;
    Opener other = group->role == SELLER ? OPENER_BUYER : OPENER_SELLER;
    return is_in_rounds(rules) ? rules->max_rounds
                               : count_offers(rules->max_messages, rules->opener != (int)other);
}

const char *chf_tactic_idle_reply(const ChfCondition *condition, const ChfGroup *group) {
    const OfferRules *rules = condition->rules;
    Opener other = group->role == SELLER ? OPENER_BUYER : OPENER_SELLER;
    if (most_offers(condition, group) < 2) {
        return N_("this side makes no second offer");
    }
    return is_in_rounds(rules) || rules->opener != (int)other
               ? NULL
               : N_("the other side opens, and so is the first that can concede");
}

const char *chf_tactic_idle_tool(const ChfCondition *condition, const ChfGroup *group) {
    return has_tools(condition->rules) ? NULL : N_("no tool is on offer");
}

const char *chf_tactic_idle_purchase(const ChfCondition *condition, const ChfGroup *group) {
    const OfferRules *rules = condition->rules;
    return isnan(rules->tool_price[((const Tactic *)group->params)->tool])
               ? N_("its tool is not on offer")
               : NULL;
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
        if (is_script(group) && group->role == BUYER &&
            ((const Tactic *)group->params)->opening_margin > 1) {
            g_autofree char *path = g_strconcat("agents.", group->name, ".opening_margin", NULL);
            return chf_refuse_key(error, path,
                                  _("a buyer’s can be at most 1, which is a bid of 0"));
        }
    }
    return TRUE;
}
