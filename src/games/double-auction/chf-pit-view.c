/* What a trader is shown, and the templates that word it. */
#include "games/double-auction/chf-pit.h"
#include "games/priors/chf-priors.h"

#include <glib/gi18n.h>

static const ChfPlaceholder trader[] = {
    {"own_value", N_("A seller’s cost, or a buyer’s value")},
    {"sellers", N_("How many sellers there are")},
    {"buyers", N_("How many buyers there are")},
    {"knowledge", N_("What it is told of the others"), TRUE},
    {"rules", N_("The rules, and how to reply"), TRUE},
    {"situation", N_("The trades so far, the standing quotes and its choices"), TRUE},
    CHF_AGENT_PLACEHOLDERS,
    {NULL},
};
static const ChfPlaceholder priors[] = {
    {"seller_cost", N_("How a seller’s cost is drawn"), TRUE},
    {"buyer_value", N_("How a buyer’s value is drawn"), TRUE},
    {NULL},
};
static const ChfPlaceholder bounds[] = {
    {"min_price", N_("The lowest price")}, {"max_price", N_("The highest price")}, {NULL}};
static const ChfPlaceholder tape[] = {{"trades", N_("Each trade in turn"), TRUE}, {NULL}};
static const ChfPlaceholder trade[] = {
    {"period", N_("The trade’s period")}, {"price", N_("The trade’s price")}, {NULL}};
static const ChfPlaceholder clock_facts[] = {
    {"period", N_("This period’s number")},
    {"periods", N_("How many periods there are")},
    {"round", N_("This round’s number")},
    {"rounds", N_("How many rounds a period has")},
    {"sellers", N_("How many sellers have yet to trade")},
    {"buyers", N_("How many buyers have yet to trade")},
    {NULL},
};
static const ChfPlaceholder quote[] = {{"price", N_("The standing price")}, {NULL}};
static const ChfPlaceholder range[] = {
    {"least", N_("The lowest price that it may name")},
    {"most", N_("The highest price that it may name")},
    {NULL},
};

const ChfTemplate chf_pit_templates[] = {
    {"seller.system", N_("Seller’s system message"), trader, "seller"},
    {"seller.user", N_("Seller’s user message"), trader, "seller"},
    {"buyer.system", N_("Buyer’s system message"), trader, "buyer"},
    {"buyer.user", N_("Buyer’s user message"), trader, "buyer"},
    {"knowledge.priors", N_("Knowledge: the priors"), priors},
    {"rules.trading", N_("Rules: trading"), bounds},
    CHF_TEMPLATE_PER_FORMAT("rules.reply-ask", N_("How a seller replies")),
    CHF_TEMPLATE_PER_FORMAT("rules.reply-bid", N_("How a buyer replies")),
    {"trades", N_("Trades"), tape},
    {"trades.own", N_("Trades: its own"), trade},
    {"trades.other", N_("Trades: another’s"), trade},
    {"clock", N_("The period and round"), clock_facts},
    {"ask.none", N_("Quotes: no ask")},
    {"ask.own", N_("Quotes: its own ask"), quote, "seller"},
    {"ask.other", N_("Quotes: another’s ask"), quote},
    {"bid.none", N_("Quotes: no bid")},
    {"bid.own", N_("Quotes: its own bid"), quote, "buyer"},
    {"bid.other", N_("Quotes: another’s bid"), quote},
    {"choices.ask", N_("Choices: to ask"), range, "seller"},
    {"choices.bid", N_("Choices: to bid"), range, "buyer"},
    {"choices.sell", N_("Choices: to accept the bid"), quote, "seller"},
    {"choices.buy", N_("Choices: to accept the ask"), quote, "buyer"},
    {NULL},
};

static const struct {
    const char *reply, *no_quote, *own_quote, *other_quote, *may_quote, *may_accept;
} keys[N_SIDES] = {
    [SELLER] = {"rules.reply-ask", "ask.none", "ask.own", "ask.other", "choices.ask",
                "choices.sell"},
    [BUYER] = {"rules.reply-bid", "bid.none", "bid.own", "bid.other", "choices.bid", "choices.buy"},
};

void chf_pit_find_range(const Pit *pit, const Board *board, Side side, double *least,
                        double *most) {
    double ask = board->quote[SELLER];
    double bid = board->quote[BUYER];
    *least = pit->min_price;
    *most = pit->max_price;
    /* The other side's quote can always be met, however near it is. */
    if (side == BUYER && !isnan(bid)) {
        *least = fmin(chf_number_round_safely(nextafter(bid, INFINITY), CHF_ROUND_UP), ask);
    } else if (side == SELLER && !isnan(ask)) {
        *most = fmax(chf_number_round_safely(nextafter(ask, 0), CHF_ROUND_DOWN), bid);
        *most = *most > 0 ? *most : -1;
    }
}

static void show_trades(ChfPhrase *view, const Board *board, guint agent, Side side) {
    ChfPhrase *list = board->n_trades > 0 ? chf_phrase_add(view, "situation", "trades") : NULL;
    for (guint i = board->n_trades - MIN(board->n_trades, MARKET_MAX_SHOWN); i < board->n_trades;
         i++) {
        const PitTrade *made = &board->tape[i % MARKET_MAX_SHOWN];
        ChfPhrase *line = chf_phrase_add(
            list, "trades", made->traders[side] == agent ? "trades.own" : "trades.other");
        chf_phrase_set_number(line, "period", (double)made->period);
        chf_phrase_set_number(line, "price", made->price);
    }
}

static void show_board(ChfPhrase *view, const PitRules *rules, const Board *board, guint agent) {
    ChfPhrase *now = chf_phrase_add(view, "situation", "clock");
    chf_phrase_set_number(now, "period", (double)board->period);
    chf_phrase_set_number(now, "periods", (double)rules->periods);
    chf_phrase_set_number(now, "round", (double)board->round);
    chf_phrase_set_number(now, "rounds", (double)rules->rounds);
    chf_phrase_set_number(now, "sellers", board->n_left[SELLER]);
    chf_phrase_set_number(now, "buyers", board->n_left[BUYER]);
    for (Side side = 0; side < N_SIDES; side++) {
        if (isnan(board->quote[side])) {
            chf_phrase_add(view, "situation", keys[side].no_quote);
        } else {
            const char *key =
                board->quoter[side] == agent ? keys[side].own_quote : keys[side].other_quote;
            chf_phrase_set_number(chf_phrase_add(view, "situation", key), "price",
                                  board->quote[side]);
        }
    }
}

static void show_rules(ChfPhrase *view, const Pit *pit, Side side) {
    chf_phrase_set_number(view, "sellers", pit->n_traders[SELLER]);
    chf_phrase_set_number(view, "buyers", pit->n_traders[BUYER]);
    if (pit->rules->tell_prior) {
        ChfPhrase *told = chf_phrase_add(view, "knowledge", "knowledge.priors");
        chf_priors_show(told, "seller_cost", &pit->rules->value[SELLER]);
        chf_priors_show(told, "buyer_value", &pit->rules->value[BUYER]);
    }
    ChfPhrase *trading = chf_phrase_add(view, "rules", "rules.trading");
    chf_phrase_set_number(trading, "min_price", pit->min_price);
    chf_phrase_set_number(trading, "max_price", pit->max_price);
    chf_phrase_add(view, "rules", keys[side].reply);
}

ChfQuestion *chf_pit_ask(const Pit *pit, const Board *board, guint agent, double value) {
    Side side = chf_pit_side_of(pit, agent);
    double standing = board->quote[other_side(side)];
    ChfQuestion *question = chf_market_ask(
        board->step, agent, chf_offers_roles[side].key, side == SELLER ? MARKET_ASK : MARKET_BID,
        1U << MARKET_PASS | (isnan(standing) ? 0 : 1U << MARKET_ACCEPT));
    question->standing = standing;
    chf_pit_find_range(pit, board, side, &question->least, &question->most);

    ChfPhrase *view = question->view;
    /* Rounded towards safety, so that a trade at the value that was shown makes no loss. */
    chf_phrase_set_number(
        view, "own_value",
        chf_number_round_safely(value, side == SELLER ? CHF_ROUND_UP : CHF_ROUND_DOWN));
    show_rules(view, pit, side);
    show_trades(view, board, agent, side);
    show_board(view, pit->rules, board, agent);
    ChfPhrase *choices = chf_phrase_add(view, "situation", keys[side].may_quote);
    chf_phrase_set_number(choices, "least", question->least);
    chf_phrase_set_number(choices, "most", question->most);
    if (!isnan(standing)) {
        chf_phrase_set_number(chf_phrase_add(view, "situation", keys[side].may_accept), "price",
                              standing);
    }
    return question;
}
