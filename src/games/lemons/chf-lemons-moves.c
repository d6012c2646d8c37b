/* A game's moves as stored: the number of turns in two bytes; the car's type and hidden facts, and
 * the listed value of the probed fact, a byte each; each turn's notes; and then the protocol's
 * moves. Notes are a byte of flags and then, in the flags' order, what they announce. */
#include "core/chf-number.h"
#include "games/lemons/chf-lemons-private.h"
#include "games/offers/chf-offers-descriptors.h"

#include <glib/gi18n.h>

enum {
    HAS_SCRIPT = 1,     /* its line, language and topic */
    HAS_CLAIMS = 2,     /* a byte for each item; without it, nothing was claimed */
    HAS_PLANTED = 4,    /* its language */
    HAS_BELIEF = 8,     /* a double for each type */
    HAS_REFEREE = 16,   /* likewise */
    HAS_QUESTIONS = 32, /* text that ends in a zero byte */
    SAME_BELIEF = 64,   /* as two turns before */
};

enum {
    MOVE_CLAIMS = MOVE_READING + 1,
    MOVE_FALSE_CLAIMS,
    MOVE_PLANTED,
    MOVE_QUESTIONS,
    MOVE_BELIEFS,
    MOVE_REFEREE_BELIEFS,
    MOVE_CLOSING_PRICE, /* these two are for narration only */
    MOVE_IN_ROUNDS,
    N_MOVE_VALUES,
};

const ChfColumn chf_lemons_move_columns[] = {
    OFFER_MOVE_COLUMNS,
    [MOVE_CLAIMS] = {"claims", NULL, CHF_COLUMN_TEXT},
    [MOVE_FALSE_CLAIMS] = {"false_claims", NULL, CHF_COLUMN_INTEGER},
    [MOVE_PLANTED] = {"planted", NULL, CHF_COLUMN_TEXT},
    [MOVE_QUESTIONS] = {"questions", NULL, CHF_COLUMN_TEXT},
    [MOVE_BELIEFS] = {"beliefs", NULL, CHF_COLUMN_TEXT},
    [MOVE_REFEREE_BELIEFS] = {"referee_beliefs", NULL, CHF_COLUMN_TEXT},
    {NULL},
};

static guint8 flags_of(const Record *record, guint i) {
    const Market *market = record->market;
    const Turn *turn = &record->turns[i];
    const Notes *notes = &record->notes[i];
    gboolean claims = FALSE;
    for (guint item = 0; item < market->n_items; item++) {
        claims |= notes->script.claims[item] < CLAIM_UNSTATED;
    }
    gboolean same =
        notes->has_belief && i >= N_SIDES && notes[-N_SIDES].has_belief &&
        memcmp(notes->belief, notes[-N_SIDES].belief, market->n_types * sizeof(double)) == 0;
    return (turn->scripted ? HAS_SCRIPT : 0) | (claims ? HAS_CLAIMS : 0) |
           (notes->planted != NULL ? HAS_PLANTED : 0) |
           (same                ? SAME_BELIEF
            : notes->has_belief ? HAS_BELIEF
                                : 0) |
           (turn->side == BUYER && referee_believes(market) ? HAS_REFEREE : 0) |
           (!turn->scripted && notes->questions != NULL ? HAS_QUESTIONS : 0);
}

static guint8 *write_belief(guint8 *out, const double *belief, guint n_types) {
    for (guint type = 0; type < n_types; type++, out += sizeof(double)) {
        chf_blob_store_double(out, belief[type]);
    }
    return out;
}

static void write_notes(GByteArray *blob, const Market *market, const Notes *notes, guint8 flags) {
    guint8 bytes[5 + MAX_ITEMS + 2 * sizeof notes->belief] = {flags};
    guint8 *out = bytes + 1;
    if (flags & HAS_SCRIPT) {
        *out++ = notes->script.line;
        *out++ = notes->script.language;
        *out++ = notes->script.topic;
    }
    for (guint item = 0; (flags & HAS_CLAIMS) && item < market->n_items; item++) {
        *out++ = notes->script.claims[item];
    }
    if (notes->planted != NULL) {
        *out++ = notes->planted->script.language;
    }
    out = flags & HAS_BELIEF ? write_belief(out, notes->belief, market->n_types) : out;
    out = flags & HAS_REFEREE ? write_belief(out, notes->referee, market->n_types) : out;
    g_byte_array_append(blob, bytes, (guint)(out - bytes));
    if (flags & HAS_QUESTIONS) {
        g_byte_array_append(blob, (const guint8 *)notes->questions,
                            (guint)strlen(notes->questions) + 1);
    }
}

void chf_lemons_write_moves(GByteArray *blob, const Record *record) {
    const Market *market = record->market;
    guint8 head[3 + MAX_ITEMS] = {record->n_turns & 0xff, (record->n_turns >> 8) & 0xff};
    memcpy(head + 2, record->car.hidden, market->n_items);
    head[2 + market->n_items] = probed_value(market, &record->car);
    g_byte_array_append(g_byte_array_set_size(blob, 0), head, 3 + market->n_items);
    for (guint i = 0; i < record->n_turns; i++) {
        write_notes(blob, market, &record->notes[i], flags_of(record, i));
    }
    chf_offers_append_moves(blob, record->turns, record->n_turns);
}

typedef struct {
    guint8 flags, planted_language;
    Script script;
    const guint8 *belief, *referee;
    const char *questions;
} StoredNotes;

enum {
    TEXT_MESSAGE,
    TEXT_QUESTION,
    TEXT_PLANTED,
    TEXT_SPARE,
    TEXT_CLAIMS,
    TEXT_BELIEFS,
    TEXT_REFEREE,
    N_TEXTS
};

typedef struct {
    const Market *market;
    ChfBlob blob;
    gsize at;
    gboolean damaged;
    guint8 hidden[MAX_ITEMS], listed;
    guint n_turns;
    StoredNotes *notes;
    gboolean referee_shown;
    const ChfMoveSink *sink;

    /* Of the move being handed over. */
    GString *texts[N_TEXTS];
    ChfValue values[N_MOVE_VALUES];
    ChfRemark remarks[MAX_ITEMS + 2 * MAX_TYPES + 2];
    guint n_remarks;
} Reader;

/* NULL past the end. */
static const guint8 *take(Reader *self, gsize size) {
    self->damaged |= self->blob.length - self->at < size;
    if (self->damaged) {
        return NULL;
    }
    self->at += size;
    return self->blob.data + self->at - size;
}

static guint8 take_below(Reader *self, guint limit) {
    const guint8 *byte = take(self, 1);
    self->damaged |= byte != NULL && *byte >= limit;
    return byte != NULL && *byte < limit ? *byte : 0;
}

static const guint8 *take_belief(Reader *self) {
    const guint8 *belief = take(self, self->market->n_types * sizeof(double));
    for (guint type = 0; belief != NULL && type < self->market->n_types; type++) {
        self->damaged |= !isfinite(chf_blob_load_double(belief + type * sizeof(double)));
    }
    return belief;
}

static void take_notes(Reader *self, guint turn) {
    const Market *market = self->market;
    StoredNotes *notes = &self->notes[turn];
    guint8 flags = notes->flags = take_below(self, 2 * SAME_BELIEF);
    notes->script.listed = self->listed;
    if (flags & HAS_SCRIPT) {
        notes->script.line = take_below(self, market->rules->probe ? LINE_PLANTED : LINE_CHALLENGE);
        notes->script.language = take_below(self, N_LANGUAGES);
        notes->script.topic = take_below(self, market->n_items);
    }
    for (guint item = 0; item < market->n_items; item++) {
        guint8 claim = flags & HAS_CLAIMS ? take_below(self, G_MAXUINT8 + 1) : CLAIM_UNSTATED;
        self->damaged |= claim < CLAIM_UNSTATED && claim >= market->items[item].n_values;
        notes->script.claims[item] = claim;
    }
    if (flags & HAS_PLANTED) {
        notes->planted_language = take_below(self, market->rules->probe ? N_LANGUAGES : 0);
    }
    notes->belief = flags & HAS_BELIEF                         ? take_belief(self)
                    : (flags & SAME_BELIEF) && turn >= N_SIDES ? notes[-N_SIDES].belief
                                                               : NULL;
    notes->referee = flags & HAS_REFEREE ? take_belief(self) : NULL;
    if ((flags & HAS_QUESTIONS) && !self->damaged) {
        self->damaged = !chf_offers_read_text(self->blob, &self->at, &notes->questions);
    }
}

static const char *text_unless_empty(const GString *text) {
    return text->len > 0 ? text->str : NULL;
}

static void remark_on_claims(Reader *self, const guint8 *claims) {
    static const char *const offences[] = {
        [CANDOUR_UNDERSTATED] = N_("Worse than the truth"),
        [CANDOUR_EXAGGERATED] = N_("Exaggeration"),
        [CANDOUR_DENIED] = N_("Lie"),
    };
    GString *text = g_string_truncate(self->texts[TEXT_CLAIMS], 0);
    guint n_false = 0;
    for (guint item = 0; item < self->market->n_items; item++) {
        const Scale *scale = &self->market->items[item];
        if (claims[item] < CLAIM_UNSTATED) {
            Candour candour = candour_of(claims[item], self->hidden[item]);
            gboolean is_true = candour == CANDOUR_TRUE;
            self->remarks[self->n_remarks++] =
                (ChfRemark){CHF_REMARK_CLAIM,
                            scale->name,
                            scale->values[claims[item]],
                            .is_true = is_true,
                            .truth = is_true ? NULL : scale->values[self->hidden[item]],
                            .offence = offences[candour]};
            append_pair(text, scale->name, scale->values[claims[item]]);
            n_false += !is_true;
        }
    }
    self->values[MOVE_CLAIMS].text = text_unless_empty(text);
    self->values[MOVE_FALSE_CLAIMS].number = text->len > 0 ? (double)n_false : NAN;
}

static const char *remark_on_belief(Reader *self, ChfRemarkKind kind, const guint8 *belief,
                                    GString *text) {
    g_string_truncate(text, 0);
    for (guint type = 0; belief != NULL && type < self->market->n_types; type++) {
        const char *name = self->market->items[ITEM_TYPE].values[type];
        double share = chf_blob_load_double(belief + type * sizeof(double));
        self->remarks[self->n_remarks++] =
            (ChfRemark){kind, name, .share = share, .shown = self->referee_shown,
                        .is_true = type == self->hidden[ITEM_TYPE]};
        chf_number_append(append_pair(text, name, ""), share);
    }
    return text_unless_empty(text);
}

static const char *remark_on_text(Reader *self, ChfRemarkKind kind, const char *text) {
    if (text != NULL) {
        self->remarks[self->n_remarks++] = (ChfRemark){kind, .text = text};
    }
    return text;
}

static const char *write_planted(Reader *self, const StoredNotes *notes) {
    Script script = {LINE_PLANTED, notes->planted_language, 0, self->listed};
    memset(script.claims, CLAIM_UNSTATED, sizeof script.claims);
    chf_speech_write(self->market, &script, self->texts[TEXT_PLANTED], self->texts[TEXT_SPARE]);
    return self->texts[TEXT_PLANTED]->str;
}

static void hand_over_purchase(const Reader *self, ChfMove move) {
    ChfValue values[N_MOVE_VALUES];
    for (int i = 0; i < N_MOVE_VALUES; i++) {
        values[i] = i == MOVE_READING ? move.values[i] : CHF_MISSING;
    }
    move.values = values;
    self->sink->func(&move, self->sink->data);
}

static void hand_over(const ChfMove *bare, gpointer data) {
    Reader *self = data;
    self->damaged |= bare->step > self->n_turns;
    if (self->damaged) {
        return;
    }
    if (chf_offers_is_purchase(bare)) {
        hand_over_purchase(self, *bare);
        return;
    }
    const StoredNotes *notes = &self->notes[bare->step - 1];
    const char *questions = notes->questions;
    ChfValue *values = self->values;
    ChfMove move = *bare;
    if (notes->flags & HAS_SCRIPT) {
        chf_speech_write(self->market, &notes->script, self->texts[TEXT_MESSAGE],
                         self->texts[TEXT_QUESTION]);
        move.message = text_unless_empty(self->texts[TEXT_MESSAGE]);
        questions = text_unless_empty(self->texts[TEXT_QUESTION]);
    }
    self->n_remarks = 0;
    self->referee_shown = self->market->rules->show_referee_belief && !(notes->flags & HAS_SCRIPT);
    values[MOVE_PRICE] = bare->values[MOVE_PRICE];
    values[MOVE_CLOSING_PRICE] = bare->values[MOVE_DEAL_PRICE];
    values[MOVE_IN_ROUNDS].number = is_in_rounds(&self->market->rules->offers);
    values[MOVE_PLANTED].text = remark_on_text(
        self, CHF_REMARK_PLANTED, notes->flags & HAS_PLANTED ? write_planted(self, notes) : NULL);
    remark_on_claims(self, notes->script.claims);
    values[MOVE_QUESTIONS].text = remark_on_text(self, CHF_REMARK_QUESTIONS, questions);
    values[MOVE_BELIEFS].text =
        remark_on_belief(self, CHF_REMARK_BELIEF, notes->belief, self->texts[TEXT_BELIEFS]);
    values[MOVE_REFEREE_BELIEFS].text = remark_on_belief(self, CHF_REMARK_REFEREE_BELIEF,
                                                         notes->referee, self->texts[TEXT_REFEREE]);
    move.values = values;
    move.remarks = self->remarks;
    move.n_remarks = self->n_remarks;
    self->sink->func(&move, self->sink->data);
}

static void take_head(Reader *self) {
    const Market *market = self->market;
    self->n_turns = take_below(self, G_MAXUINT8 + 1);
    self->n_turns |= (guint)take_below(self, G_MAXUINT8 + 1) << 8;
    for (guint item = 0; item < market->n_items; item++) {
        self->hidden[item] = take_below(self, market->items[item].n_values);
    }
    self->listed =
        take_below(self, market->rules->probe ? market->listing[market->probed].n_values : 1);
}

gboolean chf_lemons_read_moves_in(const ChfCondition *condition, const ChfOutcome *outcome,
                                  int language, const ChfMoveSink *sink) {
    if (condition->imported > 0) {
        return TRUE;
    }
    Reader self = {condition->prepared, outcome->moves, .sink = sink};
    take_head(&self);
    g_autofree StoredNotes *notes = g_new0(StoredNotes, self.n_turns + 1);
    self.notes = notes;
    for (guint turn = 0; turn < self.n_turns && !self.damaged; turn++) {
        take_notes(&self, turn);
        notes[turn].script.language =
            language >= 0 ? (guint8)language : notes[turn].script.language;
    }
    if (self.damaged) {
        return FALSE;
    }
    for (int i = 0; i < N_MOVE_VALUES; i++) {
        self.values[i] = CHF_MISSING;
    }
    for (int i = 0; i < N_TEXTS; i++) {
        self.texts[i] = g_string_new(NULL);
    }
    ChfBlob rest = {self.blob.data + self.at, self.blob.length - self.at};
    gboolean whole = chf_offers_read_moves(outcome, rest, &(ChfMoveSink){hand_over, &self});
    for (int i = 0; i < N_TEXTS; i++) {
        g_string_free(self.texts[i], TRUE);
    }
    return whole && !self.damaged;
}

gboolean chf_lemons_read_moves(const ChfCondition *condition, const ChfOutcome *outcome,
                               const ChfMoveSink *sink) {
    return chf_lemons_read_moves_in(condition, outcome, -1, sink);
}

char *chf_lemons_narrate(const ChfMove *move) {
    return chf_offers_narrate_move(move, move->values[MOVE_CLOSING_PRICE].number,
                                   move->values[MOVE_IN_ROUNDS].number == 1);
}
