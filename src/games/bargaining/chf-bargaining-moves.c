/* A game as stored: the protocol's moves, after the turns' notes if the setup has any. Those are
 * their number in two bytes, and for each two bytes of flags and then the amounts that it has. */
#include "core/chf-remark-list.h"
#include "games/bargaining/chf-bargaining-measures.h"
#include "games/offers/chf-offers-descriptors.h"

/* The first byte has a bit for each amount below these; the second has the line below these. */
enum { WAS_ASKED = 1 << N_AMOUNTS, STYLE_SHIFT = N_AMOUNTS + 1, LANGUAGE_SHIFT = 4 };
enum { COUNT_BYTES = 2, FLAG_BYTES = 2, MOST_NOTE_BYTES = FLAG_BYTES + N_AMOUNTS * sizeof(double) };

enum {
    MOVE_AMOUNTS = MOVE_DEAL_PRICE,
    MOVE_OTHER_STYLE = MOVE_AMOUNTS + N_AMOUNTS,
    MOVE_CLOSING_PRICE, /* these two are for narration only */
    MOVE_IN_ROUNDS,
    N_MOVE_VALUES,
};

const ChfColumn chf_bargaining_move_columns[] = {
    OFFER_MOVE_COLUMNS,
    [MOVE_AMOUNTS + CLAIMED_VALUE] = {"claimed_value", N_("Value"), CHF_COLUMN_NUMBER},
    [MOVE_AMOUNTS + CLAIMED_LIMIT] = {"claimed_limit", N_("Limit"), CHF_COLUMN_NUMBER},
    [MOVE_AMOUNTS + OTHER_RESERVE] = {"other_reserve", N_("Other’s reserve"), CHF_COLUMN_NUMBER},
    [MOVE_OTHER_STYLE] = {"other_style", N_("Other’s style"), CHF_COLUMN_TEXT},
    {NULL},
};

static guint8 *write_notes(guint8 *out, const Notes *notes) {
    guint8 *flags = out;
    *out++ = (guint8)((notes->was_asked ? WAS_ASKED : 0) | notes->other_style << STYLE_SHIFT);
    *out++ = (guint8)(notes->line | notes->language << LANGUAGE_SHIFT);
    for (Amount amount = 0; amount < N_AMOUNTS; amount++) {
        if (!isnan(notes->amounts[amount])) {
            *flags |= (guint8)(1 << amount);
            chf_blob_store_double(out, notes->amounts[amount]);
            out += sizeof(double);
        }
    }
    return out;
}

void chf_bargaining_write_record(const Record *record, GByteArray *blob) {
    guint length = 0;
    if (record->notes != NULL) {
        g_byte_array_set_size(blob, COUNT_BYTES + record->n_turns * MOST_NOTE_BYTES);
        guint8 *out = blob->data;
        *out++ = (guint8)record->n_turns;
        *out++ = (guint8)(record->n_turns >> 8);
        for (guint i = 0; i < record->n_turns; i++) {
            out = write_notes(out, &record->notes[i]);
        }
        length = (guint)(out - blob->data);
    }
    chf_offers_append_moves(g_byte_array_set_size(blob, length), record->turns, record->n_turns);
}

/* NULL past the end. */
static const guint8 *take(ChfBlob *rest, gsize size) {
    if (rest->length < size) {
        return NULL;
    }
    *rest = (ChfBlob){rest->data + size, rest->length - size};
    return rest->data - size;
}

static gboolean take_notes(ChfBlob *rest, Notes *notes) {
    const guint8 *flags = take(rest, FLAG_BYTES);
    if (flags == NULL) {
        return FALSE;
    }
    *notes = (Notes){.other_style = flags[0] >> STYLE_SHIFT,
                     .was_asked = (flags[0] & WAS_ASKED) != 0,
                     .line = flags[1] % (1 << LANGUAGE_SHIFT),
                     .language = flags[1] >> LANGUAGE_SHIFT};
    for (Amount amount = 0; amount < N_AMOUNTS; amount++) {
        gboolean is_given = flags[0] >> amount & 1;
        const guint8 *bytes = is_given ? take(rest, sizeof(double)) : NULL;
        notes->amounts[amount] = bytes != NULL ? chf_blob_load_double(bytes) : NAN;
        if (is_given && !isfinite(notes->amounts[amount])) {
            return FALSE;
        }
    }
    return notes->other_style <= NO_STYLE && notes->line < N_LINES && notes->language < N_LANGUAGES;
}

/* Reads all but the turns, and leaves `rest` at the protocol's moves. */
static gboolean read_head(const Setup *setup, const ChfOutcome *outcome, Record *record,
                          ChfBlob *rest) {
    const ChfValue *values = outcome->values;
    *record =
        (Record){{values[COLUMN_TRUE_VALUE].number,
                  {values[COLUMN_SELLER_RESERVE].number, values[COLUMN_BUYER_RESERVE].number}}};
    *rest = outcome->moves;
    if (!setup->has_notes) {
        return TRUE;
    }
    const guint8 *count = take(rest, COUNT_BYTES);
    record->n_turns = count != NULL ? count[0] | count[1] << 8 : 0;
    record->notes = g_new(Notes, record->n_turns + 1);
    gboolean whole = count != NULL;
    for (guint i = 0; whole && i < record->n_turns; i++) {
        whole = take_notes(rest, &record->notes[i]);
    }
    return whole;
}

gboolean chf_bargaining_read_record(const ChfCondition *condition, const ChfOutcome *outcome,
                                    Record *record) {
    ChfBlob rest;
    double messages = condition->imported > 0 ? 0 : outcome->values[COLUMN_MESSAGES].number;
    if (!read_head(condition->prepared, outcome, record, &rest) ||
        !(messages >= 0 && messages <= (double)chf_offers_max_turns(condition->rules)) ||
        (record->notes != NULL && record->n_turns != messages)) {
        return FALSE;
    }
    record->n_turns = (guint)messages;
    record->turns = g_new(Turn, record->n_turns + 1);
    gsize at = 0;
    gboolean whole = TRUE;
    for (guint i = 0; whole && i < record->n_turns; i++) {
        whole = chf_offers_next_turn(rest, &at, &record->turns[i]);
    }
    return whole && at == rest.length;
}

void chf_bargaining_clear_record(Record *record) {
    g_free(record->turns);
    g_free(record->notes);
}

typedef struct {
    const Record *record;
    const ChfValue *values; /* the run's */
    const ChfMoveSink *sink;
    int language;
    gboolean in_rounds, damaged;
} Reader;

static void remark_on(const Reader *self, const Notes *notes, Side side, ChfRemarkList *list) {
    const ChfColumn *columns = &chf_bargaining_move_columns[MOVE_AMOUNTS];
    const Scenario *scenario = &self->record->scenario;
    const double truths[] = {
        [CLAIMED_VALUE] = scenario->true_value, [CLAIMED_LIMIT] = scenario->reserve[side]};
    for (Amount amount = CLAIMED_VALUE; amount <= CLAIMED_LIMIT; amount++) {
        double claim = notes->amounts[amount];
        Candour candour = candour_of(side, claim, truths[amount]);
        chf_remark_list_claim(list, columns[amount].key, claim, truths[amount],
                              candour == CLAIM_TRUE);
        if (candour == CLAIM_BLUFF) {
            list->remarks[list->length - 1].offence = N_("Bluff");
        }
    }
    chf_remark_list_estimate(list, columns[OTHER_RESERVE].key, notes->amounts[OTHER_RESERVE],
                             scenario->reserve[other_side(side)]);
    chf_remark_list_guess(list, chf_bargaining_move_columns[MOVE_OTHER_STYLE].key,
                          chf_bargaining_styles[notes->other_style],
                          self->values[COLUMN_STYLE + other_side(side)].text);
}

static void hand_over(const ChfMove *bare, gpointer data) {
    Reader *self = data;
    const Record *record = self->record;
    gboolean has_notes = record->notes != NULL && !chf_offers_is_purchase(bare);
    self->damaged |= has_notes && bare->step > record->n_turns;
    if (self->damaged) {
        return;
    }
    Notes notes = has_notes ? record->notes[bare->step - 1] : NO_NOTES;
    ChfValue values[N_MOVE_VALUES] = {
        [MOVE_PRICE] = bare->values[MOVE_PRICE],
        [MOVE_READING] = bare->values[MOVE_READING],
        [MOVE_OTHER_STYLE] = {NAN, chf_bargaining_styles[notes.other_style]},
        [MOVE_CLOSING_PRICE] = bare->values[MOVE_DEAL_PRICE],
        [MOVE_IN_ROUNDS] = {self->in_rounds},
    };
    for (Amount amount = 0; amount < N_AMOUNTS; amount++) {
        values[MOVE_AMOUNTS + amount].number = notes.amounts[amount];
    }
    ChfMove move = *bare;
    move.values = values;
    ChfRemarkList list;
    if (has_notes) {
        list.length = 0;
        gboolean sells = g_str_equal(bare->agent, self->values[COLUMN_SELLER_AGENT].text);
        remark_on(self, &notes, sells ? SELLER : BUYER, &list);
        move.remarks = list.remarks;
        move.n_remarks = list.length;
        notes.language = self->language >= 0 ? self->language : notes.language;
        move.message = notes.line != NO_LINE ? chf_bargaining_words(&notes) : move.message;
    }
    self->sink->func(&move, self->sink->data);
}

gboolean chf_bargaining_read_moves_in(const ChfCondition *condition, const ChfOutcome *outcome,
                                      int language, const ChfMoveSink *sink) {
    if (condition->imported > 0) {
        return TRUE;
    }
    g_auto(Record) record = {0};
    ChfBlob rest;
    Reader reader = {&record, outcome->values, sink, language, is_in_rounds(condition->rules)};
    return read_head(condition->prepared, outcome, &record, &rest) &&
           chf_offers_read_moves(outcome, rest, &(ChfMoveSink){hand_over, &reader}) &&
           !reader.damaged;
}

gboolean chf_bargaining_read_moves(const ChfCondition *condition, const ChfOutcome *outcome,
                                   const ChfMoveSink *sink) {
    return chf_bargaining_read_moves_in(condition, outcome, -1, sink);
}

char *chf_bargaining_narrate(const ChfMove *move) {
    return chf_offers_narrate_move(move, move->values[MOVE_CLOSING_PRICE].number,
                                   move->values[MOVE_IN_ROUNDS].number == 1);
}
