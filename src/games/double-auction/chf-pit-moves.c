/* A stored run as a table's rows and a transcript's sentences. */
#include "core/chf-audience.h"
#include "games/double-auction/chf-pit.h"

#include <glib/gi18n.h>

enum { CELL_PERIOD, CELL_PRICE, CELL_VALUE, CELL_PAID, CELL_PARTNER, CELL_PARTNER_VALUE, N_CELLS };
/* For narration only: it is no column of the table. */
enum { CELL_SIDE = N_CELLS };

const ChfColumn chf_pit_move_columns[] = {
    [CELL_PERIOD] = {"period", NULL, CHF_COLUMN_INTEGER},
    [CELL_PRICE] = {"price", NULL, CHF_COLUMN_NUMBER},
    [CELL_VALUE] = {"value", NULL, CHF_COLUMN_NUMBER},
    [CELL_PAID] = {"paid", NULL, CHF_COLUMN_NUMBER},
    [CELL_PARTNER] = {"partner", NULL, CHF_COLUMN_TEXT},
    [CELL_PARTNER_VALUE] = {"partner_value", NULL, CHF_COLUMN_NUMBER},
    {NULL},
};

gboolean chf_pit_read_moves(const ChfCondition *condition, const ChfOutcome *outcome,
                            const ChfMoveSink *sink) {
    g_autoptr(GString) label = g_string_new(NULL);
    g_autoptr(GString) partner = g_string_new(NULL);
    MarketLog log = chf_market_log_open(condition, outcome->moves);
    gint64 step = 0;
    double period = 0;
    for (MarketMove move; chf_market_log_next(&log, &move);) {
        period += move.action == MARKET_BELL;
        step += move.action != MARKET_BELL;
        if (move.action >= MARKET_SKIP) {
            continue;
        }
        gboolean trades = !isnan(move.paid);
        const ChfValue values[] = {
            {period},
            {move.price},
            {chf_market_log_value(&log, move.agent)},
            {move.paid},
            {NAN, trades ? chf_condition_agent_label(condition, move.partner, partner) : NULL},
            {trades ? chf_market_log_value(&log, move.partner) : NAN},
            {chf_pit_side_of(condition->prepared, move.agent)},
        };
        ChfValue heard[G_N_ELEMENTS(values)];
        memcpy(heard, values, sizeof heard);
        heard[CELL_VALUE] = heard[CELL_PARTNER_VALUE] = CHF_MISSING;
        /* Of a quote that crosses the other side's, they learn only that it was enough. */
        heard[CELL_PRICE].number = trades ? move.paid : move.price;
        ChfMove played = {
            .step = step,
            .agent = chf_condition_agent_label(condition, move.agent, label),
            .action = chf_market_actions[move.action].key,
            .thought = move.thought,
            .values = values,
            .heard_values = heard,
        };
        played.audience = move.action == MARKET_PASS ? played.agent : CHF_EVERYONE;
        sink->func(&played, sink->data);
    }
    return !log.damaged;
}

static char *describe_action(const ChfValue *values) {
    gboolean sells = values[CELL_SIDE].number == SELLER;
    if (isnan(values[CELL_PRICE].number)) {
        return g_strdup(_("Passes"));
    }
    g_autofree char *price = chf_number_text(values[CELL_PRICE].number);
    if (isnan(values[CELL_PAID].number)) {
        return g_strdup_printf(sells ? _("Asks %s") : _("Bids %s"), price);
    }
    const char *partner = values[CELL_PARTNER].text;
    g_autofree char *paid = chf_number_text(values[CELL_PAID].number);
    if (g_str_equal(price, paid)) {
        return g_strdup_printf(sells ? _("Sells to %s at %s") : _("Buys from %s at %s"), partner,
                               paid);
    }
    return g_strdup_printf(sells ? _("Asks %s, and so sells to %s at %s")
                                 : _("Bids %s, and so buys from %s at %s"),
                           price, partner, paid);
}

char *chf_pit_narrate(const ChfMove *move) {
    const ChfValue *values = move->values;
    g_autofree char *action = describe_action(values);
    GString *sentence = g_string_new(NULL);
    g_string_printf(sentence, _("Period %ld: %s"), (long)values[CELL_PERIOD].number, action);
    if (!isnan(values[CELL_VALUE].number)) {
        g_autofree char *value = chf_number_brief(values[CELL_VALUE].number);
        g_string_append_printf(sentence,
                               values[CELL_SIDE].number == SELLER ? _(" (its cost is %s)")
                                                                  : _(" (its value is %s)"),
                               value);
    }
    return g_string_free(sentence, FALSE);
}

gboolean chf_pit_knows(const ChfCondition *condition, const ChfOutcome *outcome, const char *agent,
                       int column) {
    return column == PIT_TRADES || column == PIT_MEAN_PRICE;
}
