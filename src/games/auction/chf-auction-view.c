/* What a bidder is shown, and the templates that word it. */
#include "games/auction/chf-auction-private.h"
#include "games/priors/chf-priors.h"

#include <glib/gi18n.h>

static const ChfPlaceholder bidder[] = {
    {"own_value", N_("What the item is worth to this bidder")},
    {"bidders", N_("How many bidders there are, with this one")},
    {"knowledge", N_("What it is told of the others’ values"), TRUE},
    {"rules", N_("The rules, and how to reply"), TRUE},
    {"situation", N_("Where the auction stands, and its choices"), TRUE},
    CHF_AGENT_PLACEHOLDERS,
    {NULL},
};
static const ChfPlaceholder prior[] = {{"prior", N_("How a value is drawn"), TRUE}, {NULL}};
static const ChfPlaceholder reserve[] = {{"reserve_price", N_("The reserve price")}, {NULL}};
static const ChfPlaceholder exits[] = {{"prices", N_("The latest prices, in a list")}, {NULL}};
static const ChfPlaceholder clock_facts[] = {
    {"left", N_("How many bidders are still in, with this one")},
    {"from", N_("The price now")},
    {"to", N_("The price at the end of this round, unless it is the last")},
    {NULL},
};

const ChfTemplate chf_auction_templates[] = {
    {"bidder.system", N_("Bidder’s system message"), bidder},
    {"bidder.user", N_("Bidder’s user message"), bidder},
    {"knowledge.prior", N_("Knowledge: the prior"), prior},
    {"rules.first-price", N_("Rules: first-price")},
    {"rules.second-price", N_("Rules: second-price")},
    {"rules.english", N_("Rules: English")},
    {"rules.reserve", N_("Rules: the reserve price"), reserve},
    CHF_TEMPLATE_PER_FORMAT("rules.reply-sealed", N_("How to reply with a sealed bid")),
    CHF_TEMPLATE_PER_FORMAT("rules.reply-clock", N_("How to reply to the clock")),
    {"choices.sealed", N_("Choices: a sealed bid")},
    {"clock.exits", N_("Clock: where others dropped out"), exits},
    {"clock.rising", N_("Clock: a round"), clock_facts},
    {"clock.opening", N_("Clock: the choice to pass, in the first round")},
    {"clock.last", N_("Clock: the last round"), clock_facts},
    {NULL},
};

static void show_exits(ChfPhrase *view, const Saleroom *room) {
    g_autoptr(GString) prices = g_string_new(NULL);
    for (guint i = room->n_exits - MIN(room->n_exits, MARKET_MAX_SHOWN); i < room->n_exits; i++) {
        chf_number_append(g_string_append(prices, prices->len > 0 ? ", " : ""),
                          chf_number_round_safely(room->exits[i], CHF_ROUND_NEAREST));
    }
    if (prices->len > 0) {
        chf_phrase_set_text(chf_phrase_add(view, "situation", "clock.exits"), "prices",
                            prices->str);
    }
}

static void show_clock(ChfQuestion *question, const Saleroom *room) {
    show_exits(question->view, room);
    gboolean is_last = isinf(question->most);
    ChfPhrase *now =
        chf_phrase_add(question->view, "situation", is_last ? "clock.last" : "clock.rising");
    chf_phrase_set_number(now, "left", room->n_left);
    chf_phrase_set_number(now, "from", question->least);
    if (!is_last) {
        chf_phrase_set_number(now, "to", question->most);
    }
    if (room->round == 1) {
        chf_phrase_add(question->view, "situation", "clock.opening");
    }
}

ChfQuestion *chf_auction_ask(const Auction *auction, const Saleroom *room, guint agent,
                             double value) {
    static const char *const formats[] = {[FIRST_PRICE] = "rules.first-price",
                                          [SECOND_PRICE] = "rules.second-price",
                                          [ENGLISH] = "rules.english"};
    const AuctionRules *rules = auction->rules;
    gboolean sealed = rules->format != ENGLISH;
    double ceiling = chf_auction_clock(auction, room->round);
    guint others =
        (room->round == 1 ? 1U << MARKET_PASS : 0) | (isinf(ceiling) ? 0 : 1U << MARKET_STAY);
    ChfQuestion *question =
        chf_market_ask(room->round, agent, "bidder", sealed ? MARKET_BID : MARKET_DROP, others);
    question->least = chf_auction_clock(auction, room->round - 1);
    question->most = ceiling;

    ChfPhrase *view = question->view;
    /* Rounded towards safety, so that a bid of the value that was shown is no overbid. */
    chf_phrase_set_number(view, "own_value", chf_number_round_safely(value, CHF_ROUND_DOWN));
    chf_phrase_set_number(view, "bidders", auction->n_bidders);
    if (rules->tell_prior) {
        chf_priors_show(chf_phrase_add(view, "knowledge", "knowledge.prior"), "prior",
                        &rules->value);
    }
    chf_phrase_add(view, "rules", formats[rules->format]);
    if (auction->reserve > 0) {
        chf_phrase_set_number(chf_phrase_add(view, "rules", "rules.reserve"), "reserve_price",
                              auction->reserve);
    }
    chf_phrase_add(view, "rules", sealed ? "rules.reply-sealed" : "rules.reply-clock");
    if (sealed) {
        chf_phrase_add(view, "situation", "choices.sealed");
    } else {
        show_clock(question, room);
    }
    return question;
}
