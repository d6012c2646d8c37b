/* A game's moves as stored. Each is a byte of flags; then its price, if it offers or accepts; then
 * its message and its thought, where flagged, each ending in a zero byte. A purchase comes
 * before its turn in the same form, with the tool for an action and the reading for a price. */
#include "core/chf-number.h"
#include "games/offers/chf-offers.h"

#include <glib/gi18n.h>

enum { ACTION_BITS = 3, BY_BUYER = 4, HAS_MESSAGE = 8, HAS_THOUGHT = 16, IS_PURCHASE = 32 };

static gsize text_size(const char *text) {
    return text != NULL ? strlen(text) + 1 : 0;
}

static guint8 *write_text(guint8 *out, const char *text) {
    return text != NULL ? (guint8 *)g_stpcpy((char *)out, text) + 1 : out;
}

static const char *stored_message(const Turn *turn) {
    return turn->scripted ? NULL : turn->message;
}

static gsize room_for(const Turn *turn) {
    gsize room = 1 + sizeof(double) + text_size(stored_message(turn)) + text_size(turn->thought);
    for (guint i = 0; turn->kit != NULL && i < turn->kit->n_purchases; i++) {
        room += 1 + sizeof(double) + text_size(turn->kit->purchases[i].thought);
    }
    return room;
}

static guint8 *write_purchases(guint8 *out, const Turn *turn, gint64 step) {
    const Kit *kit = turn->kit;
    for (const Purchase *each = kit->purchases; each < kit->purchases + kit->n_purchases; each++) {
        if (each->step == step) {
            *out++ = (guint8)(IS_PURCHASE | each->tool | (turn->side == BUYER ? BY_BUYER : 0) |
                              (each->thought != NULL ? HAS_THOUGHT : 0));
            chf_blob_store_double(out, each->reading);
            out = write_text(out + sizeof(double), each->thought);
        }
    }
    return out;
}

void chf_offers_append_moves(GByteArray *blob, const Turn *turns, guint n_turns) {
    guint start = blob->len;
    gsize room = start;
    for (const Turn *turn = turns; turn < turns + n_turns; turn++) {
        room += room_for(turn);
    }
    g_byte_array_set_size(blob, (guint)room);
    guint8 *out = blob->data + start;
    for (const Turn *turn = turns; turn < turns + n_turns; turn++) {
        out = turn->kit != NULL ? write_purchases(out, turn, turn - turns + 1) : out;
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

/* A purchase has its reading for a price. */
static gboolean read_record(ChfBlob blob, gsize *at, Turn *turn) {
    if (*at >= blob.length) {
        return FALSE;
    }
    guint flags = blob.data[(*at)++];
    guint code = flags & ACTION_BITS;
    gboolean buys = (flags & IS_PURCHASE) != 0;
    *turn = (Turn){flags & BY_BUYER ? BUYER : SELLER, buys ? ACTION_PURCHASE : code, NAN,
                   .tool = buys ? code : 0};
    if (buys || code <= ACTION_ACCEPT) {
        if (blob.length - *at < sizeof(double) || turn->tool >= N_TOOLS) {
            return FALSE;
        }
        turn->price = chf_blob_load_double(blob.data + *at);
        *at += sizeof(double);
    }
    return (!(flags & HAS_MESSAGE) || chf_offers_read_text(blob, at, &turn->message)) &&
           (!(flags & HAS_THOUGHT) || chf_offers_read_text(blob, at, &turn->thought));
}

gboolean chf_offers_next_turn(ChfBlob blob, gsize *at, Turn *turn) {
    for (gsize next = *at; read_record(blob, &next, turn);) {
        if (turn->action != ACTION_PURCHASE) {
            *at = next;
            return TRUE;
        }
    }
    return FALSE;
}

gboolean chf_offers_read_moves(const ChfOutcome *outcome, ChfBlob blob, const ChfMoveSink *sink) {
    const ChfValue *agents = &outcome->values[COLUMN_SELLER_AGENT];
    gint64 step = 1;
    for (gsize at = 0; at < blob.length;) {
        Turn turn;
        if (!read_record(blob, &at, &turn) || agents[SELLER].text == NULL ||
            agents[BUYER].text == NULL) {
            return FALSE;
        }
        gboolean buys = turn.action == ACTION_PURCHASE;
        ChfValue values[] = {
            [MOVE_PRICE] = {buys ? NAN : turn.price},
            [MOVE_READING] = {buys ? turn.price : NAN},
            [MOVE_DEAL_PRICE] = {at == blob.length ? outcome->values[COLUMN_PRICE].number : NAN},
        };
        ChfMove move = {
            .step = step,
            .agent = agents[turn.side].text,
            .audience = agents[buys ? turn.side : other_side(turn.side)].text,
            .action = buys ? chf_offers_tools[turn.tool].key : chf_offers_actions[turn.action].key,
            .message = turn.message,
            .thought = turn.thought,
            .values = values,
        };
        step += !buys;
        if (turn.action != ACTION_SKIP) {
            sink->func(&move, sink->data);
        }
    }
    return TRUE;
}

gboolean chf_offers_is_purchase(const ChfMove *move) {
    return move->audience == move->agent;
}

char *chf_offers_narrate(const char *action_key, double figure, double deal_price) {
    int action = chf_choices_find(chf_offers_actions, action_key);
    if (action == ACTION_WALK) {
        return g_strdup(_("Walks away"));
    }
    g_autofree char *number = isnan(figure) ? g_strdup("?") : chf_number_brief(figure);
    if (action == ACTION_OFFER && !isnan(deal_price)) {
        g_autofree char *deal = chf_number_brief(deal_price);
        return g_strdup_printf(_("Offers %s, which crosses the other side’s offer: a deal at %s"),
                               number, deal);
    }
    if (action >= 0) {
        return g_strdup_printf(action == ACTION_OFFER ? _("Offers %s") : _("Accepts %s"), number);
    }
    return g_strdup_printf(chf_choices_find(chf_offers_tools, action_key) == TOOL_REPORT
                               ? _("Buys a market report: the other’s reserve reads %s")
                               : _("Buys an inspection: the worth reads %s"),
                           number);
}

char *chf_offers_narrate_move(const ChfMove *move, double deal_price, gboolean in_rounds) {
    gboolean buys = !isnan(move->values[MOVE_READING].number);
    g_autofree char *sentence = chf_offers_narrate(
        move->action, move->values[buys ? MOVE_READING : MOVE_PRICE].number, deal_price);
    /* Translators: the second is such as "Offers 120". */
    return in_rounds && !buys ? g_strdup_printf(_("Round %d, sealed. %s"),
                                                (int)(move->step + 1) / N_SIDES, sentence)
                              : g_steal_pointer(&sentence);
}
