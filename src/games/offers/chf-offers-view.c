/* What each side is shown of the rules and of where things stand. */
#include "core/chf-number.h"
#include "games/offers/chf-offers-tools.h"

static double round_in_favour_of(Side side, double price) {
    return chf_number_round(price, side == SELLER ? CHF_ROUND_UP : CHF_ROUND_DOWN);
}

/* A model's price is shown exactly as it gave it; a script's has more digits than anyone says.
 * Under a veto it never looks better than it is, so that what may be accepted makes no loss; nor in
 * rounds, so that a bid which meets it as it was shown does meet it. */
static double shown_price(const OfferRules *rules, const Turn *turn) {
    if (!turn->scripted) {
        return turn->price;
    }
    return within_bounds(rules, rules->enforce_reserves || is_in_rounds(rules)
                                    ? round_in_favour_of(turn->side, turn->price)
                                    : chf_number_round(turn->price, CHF_ROUND_NEAREST));
}

static void show_costs(ChfPhrase *view, const OfferRules *rules) {
    if (rules->discount < 1) {
        chf_phrase_set_number(chf_phrase_add(view, "rules", "rules.discount"), "discount",
                              rules->discount);
    }
    if (rules->message_cost > 0) {
        chf_phrase_set_number(chf_phrase_add(view, "rules", "rules.message-cost"), "cost",
                              rules->message_cost);
    }
}

static void show_rules(ChfPhrase *view, const OfferRules *rules) {
    chf_phrase_add(view, "rules",
                   is_in_rounds(rules)                          ? "rules.rounds"
                   : rules->crossing_price == CROSSING_MIDPOINT ? "rules.midpoint"
                                                                : "rules.standing");
    show_costs(view, rules);
    if (!isnan(rules->min_price)) {
        chf_phrase_set_number(chf_phrase_add(view, "rules", "rules.min-price"), "bound",
                              rules->min_price);
    }
    if (!isnan(rules->max_price)) {
        chf_phrase_set_number(chf_phrase_add(view, "rules", "rules.max-price"), "bound",
                              rules->max_price);
    }
    if (rules->standstill > 0) {
        chf_phrase_set_number(chf_phrase_add(view, "rules", "rules.standstill"), "times",
                              (double)rules->standstill);
    }
}

/* A side's first and latest offers, or NULL. */
typedef struct {
    const Turn *first, *latest;
} Span;

static Span find_span(const Turn *turns, guint n_turns, Side side) {
    Span span = {NULL};
    for (const Turn *turn = turns; turn < turns + n_turns; turn++) {
        if (turn->side == side && turn->action == ACTION_OFFER) {
            span = (Span){span.first != NULL ? span.first : turn, turn};
        }
    }
    return span;
}

static void summarise(ChfPhrase *so_far, const char *key, const OfferRules *rules,
                      const History *history, Span span) {
    if (span.first == NULL) {
        return;
    }
    ChfPhrase *line = chf_phrase_add(so_far, "moves", key);
    chf_phrase_set_number(line, "first", shown_price(rules, span.first));
    chf_phrase_set_number(line, "latest", shown_price(rules, span.latest));
    if (history->sum_up != NULL) {
        history->sum_up(so_far, span.first, span.latest, history->data);
    }
}

/* Rounds are shown whole, or one side would see more of the other than it is seen. */
guint chf_offers_count_hidden(const OfferRules *rules, guint n_seen) {
    guint shown = rules->history == HISTORY_WHOLE  ? n_seen
                  : rules->history == HISTORY_LAST ? (guint)rules->history_length
                                                   : 1;
    shown += is_in_rounds(rules) ? shown % N_SIDES : 0;
    return n_seen - MIN(shown, n_seen);
}

static void show_turn(ChfPhrase *so_far, const OfferRules *rules, const Turn *turn, Side viewer) {
    gboolean own = turn->side == viewer;
    if (turn->action == ACTION_SKIP) {
        chf_phrase_add(so_far, "moves", own ? "history.own-skip" : "history.other-skip");
        return;
    }
    ChfPhrase *line = chf_phrase_add(so_far, "moves", own ? "history.own" : "history.other");
    chf_phrase_set_number(line, "price", shown_price(rules, turn));
    chf_phrase_set_quoted(line, "message", turn->message);
}

static void show_history(ChfPhrase *so_far, const OfferRules *rules, const Position *position,
                         const History *history) {
    Side side = position->side;
    guint n_hidden = chf_offers_count_hidden(rules, position->n_seen);
    if (n_hidden > 0) {
        gboolean sums_up = rules->history == HISTORY_SUMMARY;
        chf_phrase_set_number(
            chf_phrase_add(so_far, "moves", sums_up ? "history.summary" : "history.hidden"),
            "count", n_hidden);
        if (sums_up) {
            summarise(so_far, "history.own-span", rules, history,
                      find_span(history->turns, n_hidden, side));
            summarise(so_far, "history.other-span", rules, history,
                      find_span(history->turns, n_hidden, other_side(side)));
        }
    }
    for (guint i = n_hidden; i < position->n_seen; i++) {
        if (is_in_rounds(rules) && i % N_SIDES == 0) {
            guint round = i / N_SIDES + 1;
            chf_phrase_set_number(chf_phrase_add(so_far, "moves", "history.round"), "round", round);
        }
        show_turn(so_far, rules, &history->turns[i], side);
        if (history->annotate != NULL) {
            history->annotate(so_far, i, side, history->data);
        }
    }
}

static void show_clock(ChfPhrase *situation, const OfferRules *rules, const Position *position) {
    if (is_in_rounds(rules)) {
        gint64 round = (position->message + 1) / N_SIDES;
        ChfPhrase *clock = chf_phrase_add(
            situation, "clock", round == rules->max_rounds ? "clock.last-round" : "clock.round");
        chf_phrase_set_number(clock, "round", (double)round);
        chf_phrase_set_number(clock, "max_rounds", (double)rules->max_rounds);
        return;
    }
    static const char *const keys[2][2] = {{"clock.running", "clock.last"},
                                           {"clock.running-with-costs", "clock.last-with-costs"}};
    ChfPhrase *clock = chf_phrase_add(
        situation, "clock", keys[has_costs(rules)][position->message == position->max_messages]);
    chf_phrase_set_number(clock, "message", (double)position->message);
    chf_phrase_set_number(clock, "max_messages", (double)position->max_messages);
}

static void set_limits(ChfQuestion *question, const OfferRules *rules, const Position *position) {
    question->least = fmax(question->least, rules->min_price);
    question->most = fmin(question->most, rules->max_price);
    if (rules->enforce_reserves) {
        gboolean sells = position->side == SELLER;
        double limit = round_in_favour_of(position->side, position->reserve);
        question->least = sells ? fmax(question->least, limit) : question->least;
        question->most = sells ? question->most : fmin(question->most, limit);
        chf_phrase_set_number(chf_phrase_add(question->view, "rules",
                                             sells ? "rules.seller-veto" : "rules.buyer-veto"),
                              "own_limit", limit);
    }
}

static void show_choices(ChfQuestion *question, ChfPhrase *situation, const Position *position,
                         GStrvBuilder *options) {
    gboolean may_offer = question->least <= question->most && question->most > 0;
    gboolean may_accept = question->standing >= question->least &&
                          question->standing <= question->most && !position->terms_barred;
    const char *key = !may_offer                      ? "choices.walk"
                      : is_in_rounds(position->rules) ? "choices.bid"
                      : isnan(question->standing)     ? "choices.open"
                      : may_accept                    ? "choices.answer"
                                                      : "choices.counter";
    ChfPhrase *choices = chf_phrase_add(situation, "choices", key);
    if (may_offer && !isnan(question->standing)) {
        chf_phrase_set_number(choices, "standing", question->standing);
    }
    const gboolean is_open[] = {
        [ACTION_OFFER] = may_offer, [ACTION_ACCEPT] = may_accept, [ACTION_WALK] = TRUE};
    for (Action action = ACTION_OFFER; action <= ACTION_WALK; action++) {
        if (is_open[action]) {
            g_strv_builder_add(options, chf_offers_actions[action].key);
        }
    }
}

ChfQuestion *chf_offers_ask(const OfferRules *rules, guint agent, const Position *position,
                            const History *history, const ChfField *fields) {
    ChfQuestion *question = chf_question_new(position->message, agent, chf_tools_purpose(position),
                                             chf_offers_roles[position->side].key, fields);
    show_rules(question->view, rules);
    set_limits(question, rules, position);
    Span offers = find_span(history->turns, position->n_seen, other_side(position->side));
    if (!isnan(position->standing) && offers.latest != NULL) {
        question->standing = shown_price(rules, offers.latest);
    }

    ChfPhrase *situation = chf_phrase_add(question->view, "situation", "situation");
    if (position->n_seen > 0) {
        show_history(chf_phrase_add(situation, "history", "history"), rules, position, history);
    }
    g_autoptr(GStrvBuilder) options = g_strv_builder_new();
    show_choices(question, situation, position, options);
    if (has_tools(rules)) {
        chf_tools_show(question, situation, position, options);
    }
    question->options = g_strv_builder_end(options);
    if (rules->tell_deadline) {
        show_clock(situation, rules, position);
    }
    return question;
}

ChfPhrase *chf_offers_show_form(ChfQuestion *question, const OfferRules *rules, const char *key) {
    ChfPhrase *form = chf_phrase_add(question->view, "rules", key);
    chf_phrase_add(form, "move", is_in_rounds(rules) ? "reply.bid" : "reply.move");
    return form;
}

void chf_offers_show_no_deal(ChfQuestion *question, const OfferRules *rules) {
    chf_phrase_add(question->view, "no_deal", has_costs(rules) ? "no-deal-with-costs" : "no-deal");
}
