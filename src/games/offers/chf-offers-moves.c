/* A game's moves as stored. Each is a byte of flags; then its price, if it offers or accepts; then
 * its message and its thought, where flagged, each ending in a zero byte. */
#include "core/chf-number.h"
#include "games/offers/chf-offers.h"

#include <glib/gi18n.h>

enum { ACTION_BITS = 3, BY_BUYER = 4, HAS_MESSAGE = 8, HAS_THOUGHT = 16 };

static gsize text_size(const char *text) {
    return text != NULL ? strlen(text) + 1 : 0;
}

static guint8 *write_text(guint8 *out, const char *text) {
    return text != NULL ? (guint8 *)g_stpcpy((char *)out, text) + 1 : out;
}

static const char *stored_message(const Turn *turn) {
    return turn->scripted ? NULL : turn->message;
}

void chf_offers_append_moves(GByteArray *blob, const Turn *turns, guint n_turns) {
    guint start = blob->len;
    gsize room = start;
    for (const Turn *turn = turns; turn < turns + n_turns; turn++) {
        room += 1 + sizeof(double) + text_size(stored_message(turn)) + text_size(turn->thought);
    }
    g_byte_array_set_size(blob, (guint)room);
    guint8 *out = blob->data + start;
    for (const Turn *turn = turns; turn < turns + n_turns; turn++) {
        *out++ = (guint8)(turn->action | (turn->side == BUYER ? BY_BUYER : 0) |
                          (stored_message(turn) != NULL ? HAS_MESSAGE : 0) |
                          (turn->thought != NULL ? HAS_THOUGHT : 0));
        if (turn->action <= ACTION_ACCEPT) {
            chf_blob_store_double(out, turn->price);
            out += sizeof(double);
        }
        out = write_text(write_text(out, stored_message(turn)), turn->thought);
    }
    g_byte_array_set_size(blob, (guint)(out - blob->data));
}

gboolean chf_offers_read_text(ChfBlob blob, gsize *at, const char **text) {
    const char *start = (const char *)blob.data + *at;
    const char *end = memchr(start, '\0', blob.length - *at);
    if (end == NULL || !g_utf8_validate(start, -1, NULL)) {
        return FALSE;
    }
    *text = start;
    *at += end - start + 1;
    return TRUE;
}

gboolean chf_offers_read_moves(const ChfOutcome *outcome, ChfBlob blob, const ChfMoveSink *sink) {
    gint64 step = 0;
    for (gsize at = 0; at < blob.length;) {
        guint flags = blob.data[at++];
        Action action = flags & ACTION_BITS;
        Side side = flags & BY_BUYER ? BUYER : SELLER;
        ChfValue values[] = {[MOVE_PRICE] = CHF_MISSING, [MOVE_DEAL_PRICE] = CHF_MISSING};
        ChfMove move = {
            .step = ++step,
            .agent = outcome->values[COLUMN_SELLER_AGENT + side].text,
            .audience = outcome->values[COLUMN_SELLER_AGENT + other_side(side)].text,
            .action = chf_offers_actions[action].key,
            .values = values,
        };
        if (action <= ACTION_ACCEPT) {
            if (blob.length - at < sizeof(double)) {
                return FALSE;
            }
            values[MOVE_PRICE].number = chf_blob_load_double(blob.data + at);
            at += sizeof(double);
        }
        if (move.agent == NULL || move.audience == NULL ||
            ((flags & HAS_MESSAGE) && !chf_offers_read_text(blob, &at, &move.message)) ||
            ((flags & HAS_THOUGHT) && !chf_offers_read_text(blob, &at, &move.thought))) {
            return FALSE;
        }
        values[MOVE_DEAL_PRICE].number =
            at == blob.length ? outcome->values[COLUMN_PRICE].number : NAN;
        if (action != ACTION_SKIP) {
            sink->func(&move, sink->data);
        }
    }
    return TRUE;
}

char *chf_offers_narrate(const char *action_key, double price, double deal_price) {
    int action = chf_choices_find(chf_offers_actions, action_key);
    if (action == ACTION_WALK) {
        return g_strdup(_("Walks away"));
    }
    g_autofree char *offer = chf_number_brief(price);
    if (action == ACTION_OFFER && !isnan(deal_price)) {
        g_autofree char *deal = chf_number_brief(deal_price);
        return g_strdup_printf(_("Offers %s, which crosses the standing offer: a deal at %s"),
                               offer, deal);
    }
    return g_strdup_printf(action == ACTION_OFFER ? _("Offers %s") : _("Accepts %s"), offer);
}
