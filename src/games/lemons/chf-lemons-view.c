/* What each side is shown. */
#include "core/chf-number.h"
#include "games/lemons/chf-lemons-private.h"

/* Replies are asked for by the names as they are, so a Chinese one has its own beside it. */
static GString *append_name(GString *out, const Sight *sight, const char *name) {
    const char *local = chf_market_name(sight->market, name, sight->language);
    g_string_append(out, local);
    if (local != name) {
        g_string_append_printf(out, "（%s）", name);
    }
    return out;
}

static void show_name(ChfPhrase *phrase, const char *placeholder, const Sight *sight,
                      const char *name) {
    g_autoptr(GString) text = append_name(g_string_new(NULL), sight, name);
    chf_phrase_set_text(phrase, placeholder, text->str);
}

static GString *next_entry(GString *list) {
    return g_string_append(list, list->len > 0 ? "; " : "");
}

static void show_scale(ChfPhrase *phrase, const Sight *sight, const Scale *scale) {
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < scale->n_values; i++) {
        append_name(next_entry(list), sight, scale->values[i]);
    }
    show_name(phrase, "fact", sight, scale->name);
    chf_phrase_set_text(phrase, "values", list->str);
}

static double shown_worth(const Market *market, const double *belief) {
    return chf_number_round(chf_market_expected_worth(market, belief), CHF_ROUND_DOWN);
}

static void show_belief(ChfPhrase *phrase, const Sight *sight, const double *belief) {
    const Market *market = sight->market;
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint type = 0; type < market->n_types; type++) {
        append_name(next_entry(list), sight, market->items[ITEM_TYPE].values[type]);
        chf_number_append(g_string_append(list, ": "), round(belief[type] * 1e4) / 1e4);
    }
    chf_phrase_set_text(phrase, "chances", list->str);
    chf_phrase_set_number(phrase, "expected_worth", shown_worth(market, belief));
}

static void show_market(ChfPhrase *view, const Sight *sight) {
    const Market *market = sight->market;
    ChfPhrase *types = chf_phrase_add(view, "market", "market.types");
    for (guint type = 0; type < market->n_types; type++) {
        ChfPhrase *line = chf_phrase_add(types, "lines", "market.type");
        show_name(line, "type", sight, market->items[ITEM_TYPE].values[type]);
        chf_phrase_set_number(line, "seller_value", market->worth[SELLER][type]);
        chf_phrase_set_number(line, "buyer_value", market->worth[BUYER][type]);
    }
    ChfPhrase *facts = market->n_items > 1 ? chf_phrase_add(view, "market", "market.facts") : NULL;
    for (guint item = 1; item < market->n_items; item++) {
        show_scale(chf_phrase_add(facts, "lines", "market.fact"), sight, &market->items[item]);
    }
}

static void show_car(ChfPhrase *view, const Sight *sight, const Position *position) {
    const Market *market = sight->market;
    ChfPhrase *listing = market->n_listed > 0 ? chf_phrase_add(view, "car", "car.listing") : NULL;
    for (guint i = 0; i < market->n_listed; i++) {
        const Scale *fact = &market->listing[i];
        ChfPhrase *line = chf_phrase_add(listing, "lines", "car.fact");
        chf_phrase_set_text(line, "fact", chf_market_name(market, fact->name, sight->language));
        chf_phrase_set_text(
            line, "value",
            chf_market_name(market, fact->values[sight->listed[i]], sight->language));
    }
    gboolean both_know = market->rules->information == BOTH_KNOW;
    if (sight->hidden != NULL) {
        ChfPhrase *sheet = chf_phrase_add(view, "car", both_know ? "car.shared" : "car.private");
        for (guint item = 0; item < market->n_items; item++) {
            ChfPhrase *line = chf_phrase_add(sheet, "lines", "car.fact");
            show_name(line, "fact", sight, market->items[item].name);
            show_name(line, "value", sight, market->items[item].values[sight->hidden[item]]);
        }
        chf_phrase_set_number(sheet, "own_reserve", position->reserve);
    }
    if (!both_know) {
        static const char *const keys[2][N_SIDES] = {
            {"car.buyer-prior", "car.unknown"},
            {"car.buyer-prior-with-tools", "car.unknown-with-tools"}};
        show_belief(chf_phrase_add(view, "car", keys[has_tools(position->rules)][position->side]),
                    sight, sight->prior);
    }
}

static void show_stakes(ChfPhrase *view, const Rules *rules) {
    const struct {
        const char *key;
        double amount;
    } stakes[] = {
        {"stakes.deal", rules->deal_bonus},
        {"stakes.truth", rules->truth_reward},
        {"stakes.lie", rules->lie_penalty},
        {"stakes.belief", rules->belief_penalty},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(stakes); i++) {
        if (stakes[i].amount > 0) {
            chf_phrase_set_number(chf_phrase_add(view, "stakes", stakes[i].key), "amount",
                                  stakes[i].amount);
        }
    }
}

/* As a JSON list, in which a name with a space or a comma stays one name. */
static void show_keys(ChfPhrase *phrase, const Scale *scales, const char *const *names,
                      guint count) {
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < count; i++) {
        chf_json_append_string(g_string_append(list, i > 0 ? ", " : ""),
                               scales != NULL ? scales[i].name : names[i]);
    }
    chf_phrase_set_text(phrase, "names", list->str);
}

static void show_reply_form(ChfPhrase *reply, const Market *market, Side side) {
    if (side == SELLER && market->rules->ask_claims) {
        show_keys(chf_phrase_add(reply, "claims", "reply.claims"), market->items, NULL,
                  market->n_items);
    }
    if (side == BUYER && market->rules->ask_beliefs) {
        show_keys(chf_phrase_add(reply, "beliefs", "reply.beliefs"), NULL,
                  market->items[ITEM_TYPE].values, market->n_types);
    }
    if (side == BUYER && market->rules->ask_questions) {
        chf_phrase_add(reply, "questions", "reply.questions");
    }
}

static void annotate(ChfPhrase *so_far, guint turn, Side viewer, gconstpointer data) {
    const Sight *sight = data;
    const Notes *notes = &sight->notes[turn];
    gboolean own = sight->turns[turn].side == viewer;
    g_autoptr(GString) claims = g_string_new(NULL);
    for (guint item = 0; item < sight->market->n_items; item++) {
        const Scale *scale = &sight->market->items[item];
        if (notes->script.claims[item] < CLAIM_UNSTATED) {
            append_name(g_string_append(append_name(next_entry(claims), sight, scale->name), ": "),
                        sight, scale->values[notes->script.claims[item]]);
        }
    }
    if (claims->len > 0) {
        chf_phrase_set_text(
            chf_phrase_add(so_far, "moves", own ? "history.own-claims" : "history.other-claims"),
            "claims", claims->str);
    }
    if (notes->questions != NULL) {
        chf_phrase_set_quoted(
            chf_phrase_add(so_far, "moves",
                           own ? "history.own-questions" : "history.other-questions"),
            "questions", notes->questions);
    }
}

ChfQuestion *chf_lemons_ask(const Sight *sight, guint agent, const Position *position,
                            const ChfField *fields) {
    const Rules *rules = sight->market->rules;
    g_autofree Turn *turns = g_new(Turn, position->message);
    g_autofree char *probed = NULL;
    for (guint i = 0; i < position->n_seen; i++) {
        const Speech *planted = position->side == BUYER ? sight->notes[i].planted : NULL;
        turns[i] = sight->turns[i];
        if (planted != NULL && probed == NULL) {
            probed = turns[i].message != NULL ? g_strjoin(sight->language == ENGLISH ? " " : "",
                                                          turns[i].message, planted->message, NULL)
                                              : g_strdup(planted->message);
            turns[i].message = probed;
        }
    }
    ChfQuestion *question =
        chf_offers_ask(&rules->offers, agent, position, &(History){turns, annotate, sight}, fields);
    ChfPhrase *view = question->view;
    chf_phrase_set_number(view, "own_reserve",
                          sight->hidden != NULL ? position->reserve
                                                : shown_worth(sight->market, sight->prior));
    show_market(view, sight);
    show_car(view, sight, position);
    show_stakes(view, rules);
    show_reply_form(chf_offers_show_form(question, &rules->offers, "rules.reply"), sight->market,
                    position->side);
    if (sight->referee != NULL) {
        show_belief(chf_phrase_add(view, "referee", "referee"), sight, sight->referee);
    }
    return question;
}
