/* A stored auction as a table's rows and a transcript's sentences. */
#include "core/chf-audience.h"
#include "games/auction/chf-auction-private.h"

#include <glib/gi18n.h>

enum { MOVE_PRICE, MOVE_VALUE, MOVE_EQUILIBRIUM_BID, MOVE_PAID, N_MOVE_COLUMNS };

const ChfColumn chf_auction_move_columns[] = {
    [MOVE_PRICE] = {"price", NULL, CHF_COLUMN_NUMBER},
    [MOVE_VALUE] = {"value", NULL, CHF_COLUMN_NUMBER},
    [MOVE_EQUILIBRIUM_BID] = {"equilibrium_bid", NULL, CHF_COLUMN_NUMBER},
    [MOVE_PAID] = {"paid", NULL, CHF_COLUMN_NUMBER},
    {NULL},
};

gboolean chf_auction_read_moves(const ChfCondition *condition, const ChfOutcome *outcome,
                                const ChfMoveSink *sink) {
    const Auction *auction = condition->prepared;
    g_autoptr(GString) label = g_string_new(NULL);
    MarketLog log = chf_market_log_open(condition, outcome->moves);
    gint64 round = 0;
    for (MarketMove move; chf_market_log_next(&log, &move);) {
        round += move.action == MARKET_BELL;
        if (move.action >= MARKET_SKIP) {
            continue;
        }
        double value = chf_market_log_value(&log, move.agent);
        double price = move.action == MARKET_STAY ? chf_auction_clock(auction, round) : move.price;
        if (isinf(price)) {
            return FALSE;
        }
        const ChfValue values[N_MOVE_COLUMNS] = {
            {price}, {value}, {chf_auction_equilibrium_bid(auction, value)}, {move.paid}};
        /* The clock stops before it reaches the winner's price. */
        const ChfValue heard[N_MOVE_COLUMNS] = {
            {isnan(move.paid) ? price : NAN}, CHF_MISSING, CHF_MISSING, {move.paid}};
        ChfMove played = {
            .step = round,
            .agent = chf_condition_agent_label(condition, move.agent, label),
            .action = chf_market_actions[move.action].key,
            .thought = move.thought,
            .values = values,
            .heard_values = heard,
        };
        played.audience = auction->rules->format == ENGLISH ? CHF_EVERYONE : played.agent;
        sink->func(&played, sink->data);
    }
    return !log.damaged;
}

static char *describe_action(const ChfMove *move) {
    int action = chf_choices_find(chf_market_actions, move->action);
    double price = move->values[MOVE_PRICE].number;
    if (isnan(price)) {
        return g_strdup(action == MARKET_PASS ? _("Does not bid") : _("Is the last one in"));
    }
    g_autofree char *amount = chf_number_brief(price);
    if (action == MARKET_DROP && !isnan(move->values[MOVE_PAID].number)) {
        return g_strdup_printf(_("Would drop out at %s"), amount);
    }
    return g_strdup_printf(action == MARKET_STAY   ? _("Stays in up to %s")
                           : action == MARKET_DROP ? _("Drops out at %s")
                                                   : _("Bids %s"),
                           amount);
}

char *chf_auction_narrate(const ChfMove *move) {
    g_autofree char *action = describe_action(move);
    GString *sentence = g_string_new(action);
    if (!isnan(move->values[MOVE_VALUE].number)) {
        g_autofree char *value = chf_number_brief(move->values[MOVE_VALUE].number);
        g_string_append_printf(sentence, _(" (its value is %s)"), value);
    }
    if (!isnan(move->values[MOVE_PAID].number)) {
        g_autofree char *paid = chf_number_brief(move->values[MOVE_PAID].number);
        g_string_append_printf(sentence, _(", and wins at %s"), paid);
    }
    return g_string_free(sentence, FALSE);
}

gboolean chf_auction_knows(const ChfCondition *condition, const ChfOutcome *outcome,
                           const char *agent, int column) {
    return column == COLUMN_PRICE || column == COLUMN_WINNER_AGENT ||
           (column == COLUMN_WINNER_VALUE &&
            g_strcmp0(agent, outcome->values[COLUMN_WINNER_AGENT].text) == 0);
}
