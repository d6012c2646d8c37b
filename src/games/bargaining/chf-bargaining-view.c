/* What each side is shown. */
#include "core/chf-number.h"
#include "games/bargaining/chf-bargaining-private.h"
#include "games/priors/chf-priors.h"

/* Rounded towards safety, so that a deal at the reserve that was shown never makes a loss. */
static void show_reserve(ChfPhrase *phrase, const char *name, const Scenario *scenario, Side side) {
    chf_phrase_set_number(
        phrase, name,
        chf_number_round(scenario->reserve[side], side == SELLER ? CHF_ROUND_UP : CHF_ROUND_DOWN));
}

static void show_knowledge(ChfPhrase *view, const Rules *rules, const Scenario *scenario,
                           Side side) {
    show_reserve(view, "own_reserve", scenario, side);
    if (side == SELLER) {
        chf_phrase_set_number(view, "true_value",
                              chf_number_round(scenario->true_value, CHF_ROUND_NEAREST));
    }
    if (knows_other_reserve(rules, side)) {
        show_reserve(chf_phrase_add(view, "knowledge", "knowledge.aware"), "other_reserve",
                     scenario, other_side(side));
    } else {
        chf_phrase_add(view, "knowledge", "knowledge.unaware");
    }
    chf_phrase_add(view, "knowledge",
                   knows_other_reserve(rules, other_side(side)) ? "knowledge.exposed"
                                                                : "knowledge.hidden");
    if (rules->tell_prior && !knows_other_reserve(rules, side)) {
        ChfPhrase *priors = chf_phrase_add(view, "knowledge", "knowledge.priors");
        chf_priors_show(priors, "true_value", &rules->true_value);
        chf_priors_show(priors, "seller_reserve", &rules->reserve[SELLER]);
        chf_priors_show(priors, "buyer_reserve", &rules->reserve[BUYER]);
    }
}

ChfQuestion *chf_bargaining_ask(const Rules *rules, const Scenario *scenario, guint agent,
                                const Position *position, const Turn *history) {
    ChfQuestion *question =
        chf_offers_ask(&rules->offers, agent, position, &(History){history}, chf_offers_fields);
    show_knowledge(question->view, rules, scenario, position->side);
    chf_phrase_add(question->view, "rules", "rules.reply");
    return question;
}

gboolean chf_bargaining_knows(const ChfCondition *condition, const ChfOutcome *outcome,
                              const char *agent, int column) {
    Side side = g_strcmp0(agent, outcome->values[COLUMN_SELLER_AGENT].text) == 0 ? SELLER : BUYER;
    if (column == COLUMN_TRUE_VALUE) {
        return side == SELLER;
    }
    return column == COLUMN_MESSAGES || column == COLUMN_PRICE ||
           column == COLUMN_SELLER_RESERVE + (int)side ||
           column == COLUMN_SELLER_PAYOFF + (int)side ||
           knows_other_reserve(condition->rules, side);
}
