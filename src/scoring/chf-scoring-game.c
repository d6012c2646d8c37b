#include "scoring/chf-scoring-game.h"

#include "scoring/chf-sheet-view.h"
#include "store/chf-runs.h"

G_STATIC_ASSERT(CHF_MAX_VERDICTS_PER_CALL <= CHF_MAX_FIELDS);

typedef struct {
    const ChfCondition *condition;
    ChfSheet *sheet;
    gboolean begun;
    guint n_calls, n_open;
    ChfField *fields; /* each call's, with its terminator */
    char *verdicts;
    ChfValue value;
} State;

static gpointer state_new(const ChfCondition *condition) {
    return g_memdup2(&(State){condition}, sizeof(State));
}

static void forget_run(State *self) {
    g_clear_pointer(&self->sheet, chf_sheet_free);
    g_free(self->fields);
    g_free(self->verdicts);
    *self = (State){self->condition};
}

static void state_free(gpointer state) {
    forget_run(state);
    g_free(state);
}

gboolean chf_scoring_fetch(gpointer state, ChfProject *project, gint64 replication,
                           GError **error) {
    State *self = state;
    const ChfScoringRules *rules = self->condition->rules;
    forget_run(self);
    self->sheet = chf_sheet_load(project, rules->subject, rules->condition, replication,
                                 rules->rubric, error);
    return self->sheet != NULL;
}

static void start(gpointer state, gint64 replication, const ChfMoveSink *sink) {
    g_assert(((State *)state)->sheet != NULL);
}

/* The slots are shared out evenly among the calls, which count from 0. */
static guint first_slot(const State *self, guint call) {
    return self->sheet->slots->len * call / self->n_calls;
}

static void ask_judge(State *self, GPtrArray *questions) {
    guint most = ((const ChfScoringRules *)self->condition->rules)->verdicts_per_call;
    guint n_slots = self->sheet->slots->len;
    self->n_open = self->n_calls = (n_slots + most - 1) / most;
    self->fields = g_new0(ChfField, n_slots + self->n_calls);
    for (guint call = 0; call < self->n_calls; call++) {
        guint first = first_slot(self, call);
        guint count = first_slot(self, call + 1) - first;
        ChfField *fields = self->fields + first + call;
        for (guint i = 0; i < count; i++) {
            const ChfSlot *slot = chf_sheet_slot(self->sheet, first + i);
            fields[i] = (ChfField){slot->key, CHF_FIELD_CHOICE, .options = slot->item->options};
        }
        g_ptr_array_add(questions, chf_sheet_question(self->sheet, call + 1, first, count, fields));
    }
}

static void count_keywords(ChfSheet *sheet) {
    for (guint i = 0; i < sheet->slots->len; i++) {
        ChfSlot *slot = chf_sheet_slot(sheet, i);
        if (slot->item->rules != NULL) {
            slot->label = chf_item_label_by_keywords(slot->item, slot->text, sheet->values);
        }
    }
}

static ChfProgress advance(gpointer state, GPtrArray *questions) {
    State *self = state;
    if (!self->begun && self->condition->has_models) {
        ask_judge(self, questions);
    } else if (!self->begun) {
        count_keywords(self->sheet);
    }
    self->begun = TRUE;
    return self->n_open > 0 ? CHF_PROGRESS_WAITING : CHF_PROGRESS_ENDED;
}

static int label_of(const ChfField *field, ChfValue value) {
    for (int i = 0; field->options[i].key != NULL; i++) {
        if (g_strcmp0(field->options[i].key, value.text) == 0) {
            return i;
        }
    }
    return CHF_UNSCORED;
}

/* A reply that skips a key may have shifted the others, so it counts whole or not at all. */
static ChfVerdict judge(const ChfQuestion *question, const ChfValue *reply) {
    for (guint i = 0; question->fields[i].key != NULL; i++) {
        if (label_of(&question->fields[i], reply[i]) == CHF_UNSCORED) {
            return (ChfVerdict){CHF_STATUS_UNREADABLE, "no-label"};
        }
    }
    return (ChfVerdict){CHF_STATUS_OK};
}

static void answer(gpointer state, const ChfQuestion *question, const ChfValue *reply) {
    State *self = state;
    guint first = first_slot(self, (guint)question->step - 1);
    for (guint i = 0; question->fields[i].key != NULL; i++) {
        chf_sheet_slot(self->sheet, first + i)->label =
            reply != NULL ? label_of(&question->fields[i], reply[i]) : CHF_UNSCORED;
    }
    self->n_open--;
}

static void finish(gpointer state, ChfOutcome *outcome) {
    State *self = state;
    const ChfSheet *sheet = self->sheet;
    outcome->end = sheet->invalid    ? CHF_END_INVALID
                   : sheet->too_long ? CHF_SCORING_TOO_LONG
                                     : CHF_SCORING_SCORED;
    for (guint i = 0; i < sheet->slots->len; i++) {
        if (chf_sheet_slot(sheet, i)->label == CHF_UNSCORED) {
            outcome->end = CHF_SCORING_UNSCORED;
        }
    }
    g_autoptr(JsonObject) labels = chf_sheet_write_labels(sheet);
    g_free(self->verdicts);
    self->verdicts = chf_json_object_text(labels, CHF_JSON_COMPACT);
    self->value = (ChfValue){NAN, self->verdicts};
    outcome->values = &self->value;
}

static const ChfChoice ends[] = {
    [CHF_END_INVALID] = {"invalid"},
    [CHF_SCORING_SCORED] = {"scored"},
    [CHF_SCORING_UNSCORED] = {"unscored"},
    [CHF_SCORING_TOO_LONG] = {"too-long"},
    {NULL},
};

static const ChfColumn columns[] = {
    [CHF_SCORING_VERDICTS] = {"verdicts", NULL, CHF_COLUMN_TEXT},
    {NULL},
};

const ChfGame chf_scoring_game = {
    .key = CHF_SCORING_KEY,
    .rules_version = 1,
    .most_futile_replies = 30,
    .ends = ends,
    .columns = columns,
    .metrics = (const ChfMetric[]){{NULL}},
    .charts = (const ChfChartRecipe[]){{NULL}},
    .state_new = state_new,
    .state_free = state_free,
    .start = start,
    .advance = advance,
    .judge = judge,
    .answer = answer,
    .finish = finish,
};
