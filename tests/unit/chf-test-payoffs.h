/* How the columns of each game's valid runs must add up. */
#pragma once

#include "chf-test-random-player.h"

static inline double column(const RandomPlay *play, const char *key) {
    const ChfColumn *columns = play->condition->game->columns;
    for (int i = 0; columns[i].key != NULL; i++) {
        if (g_str_equal(columns[i].key, key)) {
            return play->outcome.values[i].number;
        }
    }
    g_error("there is no column %s", key);
}

static inline double or_zero(double value) {
    return isnan(value) ? 0 : value;
}

static inline double rule(const RandomPlay *play, const char *key) {
    JsonObject *rules = json_object_get_object_member(play->condition->settings, "rules");
    return chf_json_as_number(json_object_get_member(rules, key));
}

static inline gboolean has_end(const RandomPlay *play, const char *end) {
    return g_str_equal(play->condition->game->ends[play->outcome.end].key, end);
}

/* An absurd price costs digits of the sum. */
static inline void assert_sum(double a, double b, double sum) {
    g_assert_cmpfloat_with_epsilon(a + b, sum, 1e-6 + 1e-12 * (fabs(a) + fabs(b)));
}

/* `bonus` is each side's for a deal, and `extra` the rest of what the two gained or paid. */
static inline void check_haggle(const RandomPlay *play, double bonus, double extra) {
    gboolean deal = has_end(play, "deal");
    double messages = column(play, "messages");
    double surplus = deal ? column(play, "buyer_reserve") - column(play, "seller_reserve") : 0;
    assert_sum(column(play, "surplus"), 0, surplus);
    g_assert_cmpfloat(surplus, <=, column(play, "possible_surplus") + 1e-6);
    g_assert_cmpint(isnan(column(play, "price")) == 0, ==, deal);
    double gains = deal ? surplus + 2 * bonus : 0;
    assert_sum(column(play, "seller_payoff"), column(play, "buyer_payoff"),
               gains * pow(rule(play, "discount"), fmax(0, messages - 2)) -
                   2 * rule(play, "message_cost") * messages + extra);
}

static inline double spent_on_tools(const RandomPlay *play) {
    return or_zero(column(play, "seller_spent")) + or_zero(column(play, "buyer_spent"));
}

static inline void check_bargaining(const RandomPlay *play) {
    check_haggle(play, 0, -spent_on_tools(play));
}

static inline void check_lemons(const RandomPlay *play) {
    check_haggle(play, rule(play, "deal_bonus"),
                 rule(play, "truth_reward") * or_zero(column(play, "true_claims")) -
                     rule(play, "lie_penalty") * or_zero(column(play, "false_claims")) -
                     spent_on_tools(play));
}

static inline void check_bundles(const RandomPlay *play) {
    check_haggle(play, 0, 0);
}

static inline void check_market(const RandomPlay *play) {
    assert_sum(column(play, "seller_payoff"), column(play, "buyer_payoff"),
               column(play, "surplus"));
    g_assert_cmpfloat(column(play, "surplus"), <=, column(play, "possible_surplus") + 1e-6);
}

static inline void check_auction(const RandomPlay *play) {
    assert_sum(column(play, "revenue"), column(play, "bidders_payoff"), column(play, "surplus"));
    assert_sum(column(play, "surplus"), 0,
               has_end(play, "sold") ? column(play, "winner_value") : 0);
    g_assert_cmpfloat(column(play, "surplus"), <=, column(play, "highest_value"));
}

/* Nothing is paid in these games, but every step must be accounted for. */
static inline void check_population(const RandomPlay *play) {
    double steps = column(play, "steps");
    g_assert_cmpfloat(steps, <=, rule(play, "max_steps"));
    g_assert_true(!has_end(play, "step-limit") || steps == rule(play, "max_steps"));
    g_assert_cmpfloat(column(play, "skipped"), <=, steps);
}
