/* A game's moves as stored. Each is a byte of flags; then its price, if it offers or accepts; then
 * its message and its thought, where flagged, each ending in a zero byte. */
#include "core/chf-number.h"
#include "games/bargaining/chf-bargaining-private.h"

#include <glib/gi18n.h>

enum { ACTION_BITS = 3, BY_BUYER = 4, HAS_MESSAGE = 8, HAS_THOUGHT = 16 };

/* The second is for narration only: it is no column of the table. */
enum { MOVE_PRICE, MOVE_DEAL_PRICE };

const ChfChoice chf_bargaining_actions[] = {
    [ACTION_OFFER] = {"offer"},
    [ACTION_ACCEPT] = {"accept"},
    [ACTION_WALK] = {"walk"},
    {NULL},
};

static gsize text_size(const char *text) {
    return text != NULL ? strlen(text) + 1 : 0;
}

static guint8 *write_text(guint8 *out, const char *text) {
    return text != NULL ? (guint8 *)g_stpcpy((char *)out, text) + 1 : out;
}

void chf_bargaining_write_moves(GByteArray *blob, const Turn *turns, guint n_turns) {
    gsize room = 0;
    for (const Turn *turn = turns; turn < turns + n_turns; turn++) {
        room += 1 + sizeof(double) + text_size(turn->message) + text_size(turn->thought);
    }
    g_byte_array_set_size(blob, (guint)room);
    guint8 *out = blob->data;
    for (const Turn *turn = turns; turn < turns + n_turns; turn++) {
        *out++ = (guint8)(turn->action | (turn->side == BUYER ? BY_BUYER : 0) |
                          (turn->message != NULL ? HAS_MESSAGE : 0) |
                          (turn->thought != NULL ? HAS_THOUGHT : 0));
        if (turn->action <= ACTION_ACCEPT) {
            chf_blob_store_double(out, turn->price);
            out += sizeof(double);
        }
        out = write_text(write_text(out, turn->message), turn->thought);
    }
    g_byte_array_set_size(blob, (guint)(out - blob->data));
}

static gboolean read_text(ChfBlob blob, gsize *at, const char **text) {
    const char *start = (const char *)blob.data + *at;
    const char *end = memchr(start, '\0', blob.length - *at);
    if (end == NULL || !g_utf8_validate(start, -1, NULL)) {
        return FALSE;
    }
    *text = start;
    *at += end - start + 1;
    return TRUE;
}

gboolean chf_bargaining_read_moves(const ChfCondition *condition, const ChfOutcome *outcome,
                                   const ChfMoveSink *sink) {
    ChfBlob blob = outcome->moves;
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
            .action = chf_bargaining_actions[action].key,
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
            ((flags & HAS_MESSAGE) && !read_text(blob, &at, &move.message)) ||
            ((flags & HAS_THOUGHT) && !read_text(blob, &at, &move.thought))) {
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

char *chf_bargaining_narrate(const ChfMove *move) {
    int action = chf_choices_find(chf_bargaining_actions, move->action);
    if (action == ACTION_WALK) {
        return g_strdup(_("Walks away"));
    }
    g_autofree char *price = chf_number_brief(move->values[MOVE_PRICE].number);
    if (action == ACTION_OFFER && !isnan(move->values[MOVE_DEAL_PRICE].number)) {
        g_autofree char *deal = chf_number_brief(move->values[MOVE_DEAL_PRICE].number);
        return g_strdup_printf(_("Offers %s, which crosses the standing offer: a deal at %s"),
                               price, deal);
    }
    return g_strdup_printf(action == ACTION_OFFER ? _("Offers %s") : _("Accepts %s"), price);
}
