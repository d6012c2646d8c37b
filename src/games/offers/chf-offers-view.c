/* What each side is shown of the rules and of where things stand. */
#include "core/chf-number.h"
#include "games/offers/chf-offers.h"

/* A model's price is shown exactly as it gave it; a script's has more digits than anyone says. */
static double shown_price(const Turn *turn) {
    return turn->scripted ? chf_number_round(turn->price, CHF_ROUND_NEAREST) : turn->price;
}

/* Returns the standing offer as shown, or NAN. */
static double show_history(ChfPhrase *situation, const Position *position, const History *history) {
    double standing = NAN;
    ChfPhrase *so_far =
        position->message > 1 ? chf_phrase_add(situation, "history", "history") : NULL;
    for (guint i = 0; i < position->message - 1; i++) {
        const Turn *turn = &history->turns[i];
        gboolean own = turn->side == position->side;
        gboolean skipped = turn->action == ACTION_SKIP;
        ChfPhrase *line = chf_phrase_add(so_far, "moves",
                                         skipped ? (own ? "history.own-skip" : "history.other-skip")
                                                 : (own ? "history.own" : "history.other"));
        if (!skipped) {
            chf_phrase_set_number(line, "price", shown_price(turn));
            chf_phrase_set_quoted(line, "message", turn->message);
            standing = own ? standing : shown_price(turn);
        }
        if (history->annotate != NULL) {
            history->annotate(so_far, i, position->side, history->data);
        }
    }
    if (!isnan(standing)) {
        chf_phrase_set_number(chf_phrase_add(situation, "choices", "choices.answer"), "standing",
                              standing);
    } else {
        chf_phrase_add(situation, "choices", "choices.open");
    }
    return standing;
}

ChfQuestion *chf_offers_ask(const OfferRules *rules, guint agent, const Position *position,
                            const History *history, const ChfField *fields) {
    ChfQuestion *question = chf_question_new(position->message, agent, "move",
                                             chf_offers_roles[position->side].key, fields);
    ChfPhrase *view = question->view;
    chf_phrase_add(view, "rules",
                   rules->crossing_price == CROSSING_MIDPOINT ? "rules.midpoint"
                                                              : "rules.standing");

    ChfPhrase *situation = chf_phrase_add(view, "situation", "situation");
    question->standing = show_history(situation, position, history);
    if (rules->tell_deadline) {
        gboolean last = position->message == position->max_messages;
        ChfPhrase *clock =
            chf_phrase_add(situation, "clock", last ? "clock.last" : "clock.running");
        chf_phrase_set_number(clock, "message", (double)position->message);
        chf_phrase_set_number(clock, "max_messages", (double)position->max_messages);
    }

    g_autoptr(GStrvBuilder) actions = g_strv_builder_new();
    for (Action action = ACTION_OFFER; action <= ACTION_WALK; action++) {
        if (action != ACTION_ACCEPT || !isnan(position->standing)) {
            g_strv_builder_add(actions, chf_offers_actions[action].key);
        }
    }
    question->options = g_strv_builder_end(actions);
    return question;
}
