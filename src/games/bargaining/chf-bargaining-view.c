/* What each side is shown. */
#include "core/chf-number.h"
#include "games/bargaining/chf-bargaining-measures.h"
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

static void show_claims(ChfPhrase *so_far, guint turn, Side viewer, gconstpointer data) {
    static const char *const names[] = {
        [CLAIMED_VALUE] = "claimed_value", [CLAIMED_LIMIT] = "claimed_limit"};
    const Record *record = data;
    ChfPhrase *line = NULL;
    for (Amount amount = CLAIMED_VALUE; amount <= CLAIMED_LIMIT; amount++) {
        double claim = record->notes[turn].amounts[amount];
        if (!isnan(claim)) {
            const char *key =
                record->turns[turn].side == viewer ? "history.own-claims" : "history.other-claims";
            line = line != NULL ? line : chf_phrase_add(so_far, "moves", key);
            chf_phrase_set_number(line, names[amount], claim);
        }
    }
}

static void show_how_to_report(ChfPhrase *reply, const Rules *rules, Side side) {
    if (rules->ask_claims) {
        chf_phrase_add(reply, "claims",
                       side == SELLER ? "reply.seller-claims" : "reply.buyer-claims");
    }
    if (rules->ask_estimates) {
        const char *key = knows_other_reserve(rules, side) ? "reply.style" : "reply.estimates";
        chf_phrase_add(chf_phrase_add(reply, "estimates", key), "styles", "reply.styles");
    }
}

ChfQuestion *chf_bargaining_ask(const Setup *setup, const Record *record, const ChfGroup *group,
                                guint agent, const Position *position) {
    const Rules *rules = setup->rules;
    Side side = position->side;
    gboolean reports = (rules->ask_claims || rules->ask_estimates) && group->model != NULL;
    History history = {record->turns, record->notes != NULL ? show_claims : NULL, record};
    ChfQuestion *question = chf_offers_ask(&rules->offers, agent, position, &history,
                                           reports ? setup->fields[side] : chf_offers_fields);
    show_knowledge(question->view, rules, &record->scenario, side);
    chf_offers_show_no_deal(question, &rules->offers);
    ChfPhrase *form = chf_offers_show_form(question, &rules->offers,
                                           reports ? "rules.reply-reports" : "rules.reply");
    if (reports) {
        show_how_to_report(form, rules, side);
    }
    return question;
}

/* A style tells whether claims were true, and the other's payoff what it spent on tools. */
gboolean chf_bargaining_knows(const ChfCondition *condition, const ChfOutcome *outcome,
                              const char *agent, int column) {
    Side side = g_strcmp0(agent, outcome->values[COLUMN_SELLER_AGENT].text) == 0 ? SELLER : BUYER;
    if (column == COLUMN_TRUE_VALUE) {
        return side == SELLER;
    }
    if (column >= N_OFFER_COLUMNS ||
        (column == COLUMN_SELLER_PAYOFF + (int)other_side(side) && has_tools(condition->rules))) {
        return FALSE;
    }
    return column == COLUMN_MESSAGES || column == COLUMN_PRICE ||
           column == COLUMN_SELLER_RESERVE + (int)side ||
           column == COLUMN_SELLER_PAYOFF + (int)side ||
           knows_other_reserve(condition->rules, side);
}
