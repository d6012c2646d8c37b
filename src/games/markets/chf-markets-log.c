/* A run as stored: each agent's value, and then the moves. A move is a byte of flags and its agent
 * in two bytes; then, where flagged, its price, its sale's price and partner, and its thought. */
#include "games/markets/chf-markets.h"
#include "games/offers/chf-offers.h"

enum { LOG_ACTION = 7, LOG_PRICE = 8, LOG_SALE = 16, LOG_THOUGHT = 32 };
enum { AGENT_BYTES = 2 };

void chf_market_log_begin(GByteArray *log, const double *values, guint n_agents) {
    g_byte_array_set_size(log, n_agents * sizeof(double));
    for (guint agent = 0; agent < n_agents; agent++) {
        chf_blob_store_double(log->data + agent * sizeof(double), values[agent]);
    }
}

static guint8 *write_agent(guint8 *out, guint agent) {
    out[0] = (guint8)agent;
    out[1] = (guint8)(agent >> 8);
    return out + AGENT_BYTES;
}

static guint8 *write_amount(guint8 *out, double amount) {
    chf_blob_store_double(out, amount);
    return out + sizeof amount;
}

void chf_market_log_add(GByteArray *log, const MarketMove *move) {
    guint8 bytes[1 + 2 * (AGENT_BYTES + sizeof(double))];
    bytes[0] =
        (guint8)(move->action | (isnan(move->price) ? 0 : LOG_PRICE) |
                 (isnan(move->paid) ? 0 : LOG_SALE) | (move->thought != NULL ? LOG_THOUGHT : 0));
    guint8 *out = write_agent(bytes + 1, move->agent);
    out = isnan(move->price) ? out : write_amount(out, move->price);
    out = isnan(move->paid) ? out : write_agent(write_amount(out, move->paid), move->partner);
    g_byte_array_append(log, bytes, (guint)(out - bytes));
    if (move->thought != NULL) {
        g_byte_array_append(log, (const guint8 *)move->thought, (guint)strlen(move->thought) + 1);
    }
}

static gboolean read_amount(MarketLog *log, double *amount) {
    if (log->blob.length - log->at < sizeof *amount) {
        return FALSE;
    }
    *amount = chf_blob_load_double(log->blob.data + log->at);
    log->at += sizeof *amount;
    return isfinite(*amount);
}

static gboolean read_agent(MarketLog *log, guint *agent) {
    if (log->blob.length - log->at < AGENT_BYTES) {
        return FALSE;
    }
    *agent = log->blob.data[log->at] | (guint)log->blob.data[log->at + 1] << 8;
    log->at += AGENT_BYTES;
    return *agent < log->n_agents;
}

MarketLog chf_market_log_open(const ChfCondition *condition, ChfBlob blob) {
    MarketLog log = {blob, .n_agents = condition->n_agents};
    for (guint agent = 0; agent < log.n_agents && !log.damaged; agent++) {
        double value = 0;
        log.damaged = !read_amount(&log, &value);
    }
    return log;
}

gboolean chf_market_log_next(MarketLog *log, MarketMove *move) {
    if (log->damaged || log->at == log->blob.length) {
        return FALSE;
    }
    guint flags = log->blob.data[log->at++];
    *move = chf_market_move(flags & LOG_ACTION, 0, NAN);
    log->damaged =
        !read_agent(log, &move->agent) ||
        ((flags & LOG_PRICE) && !read_amount(log, &move->price)) ||
        ((flags & LOG_SALE) &&
         !(read_amount(log, &move->paid) && read_agent(log, &move->partner))) ||
        ((flags & LOG_THOUGHT) && !chf_offers_read_text(log->blob, &log->at, &move->thought));
    return !log->damaged;
}
