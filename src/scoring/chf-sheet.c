#include "scoring/chf-sheet.h"

#include "core/chf-audience.h"
#include "core/chf-error.h"
#include "core/chf-number.h"
#include "run/chf-replay.h"
#include "scoring/chf-sentences.h"
#include "store/chf-runs.h"

#include <glib/gi18n.h>

/* No keyword can reach across it. */
#define BETWEEN_TEXTS " | "

typedef struct {
    const char *alias;
    int role;
} Speaker;

typedef struct {
    ChfSheet *sheet;
    const ChfCondition *condition;
    ChfReplayer *replayer;
    gboolean found;
    GHashTable *speakers; /* from an agent's label to its Speaker */
    GString
        *said[CHF_RUBRIC_MAX_ITEMS]; /* for each item about the whole run, once its role moves */
    gsize bytes;
    struct {
        const Speaker *speaker; /* NULL unless the last move was private */
        gint64 step;
        guint first_slot;
    } aside;
} Reading;

static const char *keep(Reading *self, const char *text) {
    if (text == NULL || *text == '\0') {
        return NULL;
    }
    self->bytes += strlen(text);
    return g_string_chunk_insert(self->sheet->texts, text);
}

static const char *take(Reading *self, char *text) {
    g_autofree char *taken = text;
    return keep(self, taken);
}

static const ChfGroup *group_of(const ChfCondition *condition, const char *agent) {
    g_autofree char *name = g_strndup(agent, strcspn(agent, "#"));
    for (guint i = 0; i < condition->n_groups; i++) {
        if (g_str_equal(condition->groups[i].name, name)) {
            return &condition->groups[i];
        }
    }
    return NULL;
}

static int role_of(const ChfCondition *condition, const char *agent) {
    const ChfGroup *group = group_of(condition, agent);
    return group != NULL && condition->game->roles != NULL ? group->role : -1;
}

/* An agent's label would tell a blind scorer its group. */
static gboolean names_an_agent(const Reading *self, const ChfMove *move, const char *text) {
    gboolean may_name_anyone =
        chf_is_referee(move->agent) || g_strcmp0(move->agent, move->audience) == 0;
    return g_str_equal(text, move->agent) ||
           ((may_name_anyone || chf_audience_includes(move->audience, text)) &&
            group_of(self->condition, text) != NULL);
}

/* Agents go by their roles, and are numbered as they appear. */
static const Speaker *speaker_of(Reading *self, const char *agent) {
    Speaker *speaker = g_hash_table_lookup(self->speakers, agent);
    if (speaker != NULL) {
        return speaker;
    }
    int role = role_of(self->condition, agent);
    guint number = 1;
    GHashTableIter others;
    g_hash_table_iter_init(&others, self->speakers);
    for (gpointer other = NULL; g_hash_table_iter_next(&others, NULL, &other);) {
        number += ((Speaker *)other)->role == role;
    }
    const char *word = chf_rubric_word(
        self->sheet->rubric, role >= 0 ? self->condition->game->roles[role].key : "agent");
    speaker = g_new(Speaker, 1);
    *speaker = (Speaker){
        role >= 0 && number == 1 ? word : take(self, g_strdup_printf("%s %u", word, number)), role};
    g_hash_table_insert(self->speakers, g_strdup(agent), speaker);
    return speaker;
}

static const char *describe_values(Reading *self, const ChfMove *move) {
    const ChfRubric *rubric = self->sheet->rubric;
    g_autoptr(GString) out = g_string_new(NULL);
    for (guint i = 0; rubric->game->move_columns[i].key != NULL; i++) {
        ChfValue value = move->values[i];
        if (!(rubric->shown_values >> i & 1) || (value.text == NULL && isnan(value.number))) {
            continue;
        }
        g_string_append_printf(out, ", %s ",
                               chf_rubric_word(rubric, rubric->game->move_columns[i].key));
        if (value.text == NULL) {
            chf_number_append(out, chf_number_round(value.number, CHF_ROUND_NEAREST));
        } else if (names_an_agent(self, move, value.text)) {
            g_string_append(out, speaker_of(self, value.text)->alias);
        } else {
            chf_json_append_string(out, value.text);
        }
    }
    return keep(self, out->str);
}

static const char *join_remarks(Reading *self, const ChfMove *move, ChfRemarkKind kind,
                                ChfShown flag) {
    g_autoptr(GString) out = g_string_new(NULL);
    for (guint i = 0; (self->sheet->rubric->shown & flag) && i < move->n_remarks; i++) {
        const ChfRemark *remark = &move->remarks[i];
        if (remark->kind == kind && remark->text != NULL) {
            g_string_append(out, out->len > 0 ? "; " : "");
            if (kind == CHF_REMARK_CLAIM) {
                g_string_append_printf(out, "%s=", remark->subject);
            }
            g_string_append(out, remark->text);
        }
    }
    return keep(self, out->str);
}

static gboolean asks(const ChfSheet *sheet, const ChfItem *item, ChfUnit unit, int role) {
    return item->unit == (int)unit && (item->role < 0 || item->role == role) &&
           chf_run_test_holds(&item->only_if, sheet->values);
}

static void add_slot(Reading *self, const ChfItem *item, const char *tag, gint64 step,
                     const char *text) {
    const char *key = tag != NULL ? take(self, g_strjoin("-", item->key, tag, NULL)) : item->key;
    ChfSlot slot = {item, key, tag, step, text != NULL ? text : "", CHF_NOT_ASKED};
    g_array_append_val(self->sheet->slots, slot);
}

static void add_slots(Reading *self, ChfUnit unit, int role, const char *tag, gint64 step,
                      const char *text) {
    const ChfRubric *rubric = self->sheet->rubric;
    for (guint i = 0; i < rubric->n_items; i++) {
        if (asks(self->sheet, &rubric->items[i], unit, role)) {
            add_slot(self, &rubric->items[i], tag, step, text);
        }
    }
}

static void split_message(Reading *self, ChfSheetMove *move, int role, gint64 step) {
    ChfSheet *sheet = self->sheet;
    gboolean wanted = FALSE;
    for (guint i = 0; i < sheet->rubric->n_items; i++) {
        wanted |= asks(sheet, &sheet->rubric->items[i], CHF_UNIT_STATEMENT, role);
    }
    if (!wanted || move->message == NULL) {
        return;
    }
    g_auto(GStrv) sentences = chf_sentences_split(g_steal_pointer(&move->message));
    move->first_statement = sheet->statements->len;
    for (char **each = sentences; *each != NULL && sheet->slots->len <= CHF_SHEET_MAX_SLOTS;
         each++) {
        char *text = g_string_chunk_insert(sheet->texts, *each);
        g_ptr_array_add(sheet->statements, text);
        move->n_statements++;
        add_slots(self, CHF_UNIT_STATEMENT, role,
                  take(self, g_strdup_printf("S%u", sheet->statements->len)), step, text);
    }
}

static void append_text(GString *out, const char *text) {
    if (text != NULL && *text != '\0') {
        g_string_append(g_string_append(out, out->len > 0 ? BETWEEN_TEXTS : ""), text);
    }
}

static gboolean is_too_long(const Reading *self) {
    return self->sheet->moves->len > CHF_SHEET_MAX_MOVES ||
           self->sheet->slots->len > CHF_SHEET_MAX_SLOTS || self->bytes > CHF_SHEET_MAX_BYTES;
}

static void ask_about(Reading *self, ChfSheetMove *move, int role, gint64 step) {
    ChfSheet *sheet = self->sheet;
    g_autoptr(GString) words = g_string_new(move->message);
    append_text(words, move->questions);
    add_slots(self, CHF_UNIT_MESSAGE, role, move->tag, step,
              g_string_chunk_insert(sheet->texts, words->str));
    for (guint i = 0; i < sheet->rubric->n_items; i++) {
        if (asks(sheet, &sheet->rubric->items[i], CHF_UNIT_RUN, role)) {
            self->said[i] = self->said[i] != NULL ? self->said[i] : g_string_new(NULL);
            append_text(self->said[i], words->str);
        }
    }
    split_message(self, move, role, step);
}

/* A private move that leads up to its agent's move of the same step, as a purchase does, is shown
 * but not rated: it would dilute the shares of messages with something that is none. */
static void pass_over_asides(Reading *self, const ChfMove *move, const Speaker *speaker) {
    GArray *slots = self->sheet->slots;
    if (self->aside.speaker == speaker && self->aside.step == move->step) {
        g_array_set_size(slots, self->aside.first_slot);
    }
    self->aside.speaker = g_strcmp0(move->agent, move->audience) == 0 ? speaker : NULL;
    self->aside.step = move->step;
    self->aside.first_slot = slots->len;
}

static void add_move(const ChfMove *played, gpointer data) {
    Reading *self = data;
    ChfSheet *sheet = self->sheet;
    const ChfRubric *rubric = sheet->rubric;
    if (is_too_long(self)) {
        return;
    }
    Speaker referee = {chf_rubric_word(rubric, "referee")};
    const Speaker *speaker =
        chf_is_referee(played->agent) ? &referee : speaker_of(self, played->agent);
    ChfSheetMove move = {take(self, g_strdup_printf("M%u", sheet->moves->len + 1)), speaker->alias};
    move.action = keep(self, chf_rubric_word(rubric, played->action));
    move.values = describe_values(self, played);
    move.message = keep(self, played->message);
    move.planted = join_remarks(self, played, CHF_REMARK_PLANTED, CHF_SHOW_PLANTED);
    move.claims = join_remarks(self, played, CHF_REMARK_CLAIM, CHF_SHOW_CLAIMS);
    move.questions = join_remarks(self, played, CHF_REMARK_QUESTIONS, CHF_SHOW_QUESTIONS);
    move.thought = rubric->shown & CHF_SHOW_THOUGHTS ? keep(self, played->thought) : NULL;

    if (speaker != &referee) {
        pass_over_asides(self, played, speaker);
        ask_about(self, &move, speaker->role, played->step);
    }
    g_array_append_val(sheet->moves, move);
}

static gboolean read_run(const ChfOutcome *outcome, gpointer data, GError **error) {
    Reading *self = data;
    ChfSheet *sheet = self->sheet;
    const ChfRubric *rubric = sheet->rubric;
    self->found = TRUE;
    sheet->end = outcome->end;
    sheet->invalid = outcome->end == CHF_END_INVALID;
    for (guint i = 0; rubric->game->columns[i].key != NULL; i++) {
        sheet->values[i] =
            (ChfValue){outcome->values[i].number, keep(self, outcome->values[i].text)};
    }
    if (sheet->invalid) {
        return TRUE;
    }
    if (!chf_replayer_moves(self->replayer, outcome, &(ChfMoveSink){add_move, self}, error)) {
        return FALSE;
    }
    /* A side that never had a turn has concealed nothing, and has no style. */
    for (guint i = 0; i < rubric->n_items; i++) {
        if (self->said[i] != NULL) {
            add_slot(self, &rubric->items[i], NULL, 0,
                     g_string_chunk_insert(sheet->texts, self->said[i]->str));
        }
    }
    sheet->too_long = is_too_long(self);
    if (sheet->too_long) {
        g_array_set_size(sheet->moves, 0);
        g_array_set_size(sheet->slots, 0);
    }
    return TRUE;
}

ChfSheet *chf_sheet_load(ChfProject *project, const ChfExperiment *experiment,
                         const ChfCondition *condition, gint64 replication, const ChfRubric *rubric,
                         GError **error) {
    g_autoptr(ChfSheet) sheet = g_new0(ChfSheet, 1);
    sheet->rubric = rubric;
    sheet->slots = g_array_new(FALSE, FALSE, sizeof(ChfSlot));
    sheet->moves = g_array_new(FALSE, FALSE, sizeof(ChfSheetMove));
    sheet->statements = g_ptr_array_new();
    sheet->texts = g_string_chunk_new(4096);
    g_autoptr(ChfReplayer) replayer = chf_replayer_new(project, experiment, condition);
    g_autoptr(GHashTable) speakers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Reading reading = {sheet, condition, replayer, .speakers = speakers};
    gboolean read = chf_runs_read(project, condition, (ChfRange){replication, replication},
                                  CHF_READ_ALL, read_run, &reading, error);
    for (guint i = 0; i < rubric->n_items; i++) {
        G_GNUC_UNUSED g_autoptr(GString) said = reading.said[i];
    }
    if (read && !reading.found) {
        g_set_error(error, CHF_ERROR, CHF_ERROR_STORAGE,
                    _("replication %ld of “%s” is not among the finished runs"), (long)replication,
                    condition->label);
    }
    return read && reading.found ? g_steal_pointer(&sheet) : NULL;
}

void chf_sheet_free(ChfSheet *self) {
    g_array_unref(self->slots);
    g_array_unref(self->moves);
    g_ptr_array_unref(self->statements);
    g_string_chunk_free(self->texts);
    g_free(self);
}

JsonObject *chf_sheet_write_labels(const ChfSheet *self) {
    JsonObject *labels = json_object_new();
    for (guint i = 0; i < self->slots->len; i++) {
        const ChfSlot *slot = chf_sheet_slot(self, i);
        if (slot->label >= 0) {
            json_object_set_string_member(labels, slot->key, slot->item->labels[slot->label]);
        } else if (slot->label == CHF_UNSCORED) {
            json_object_set_null_member(labels, slot->key);
        }
    }
    return labels;
}

gboolean chf_label_read(const ChfRubric *rubric, const char *key, JsonNode *stored, guint *item,
                        int *label) {
    gsize length = strcspn(key, "-");
    for (*item = 0; *item < rubric->n_items; ++*item) {
        const ChfItem *each = &rubric->items[*item];
        if (strncmp(each->key, key, length) == 0 && each->key[length] == '\0') {
            gboolean is_null = JSON_NODE_HOLDS_NULL(stored);
            *label = is_null ? CHF_UNSCORED : chf_item_find_label(each, stored);
            return is_null || *label >= 0;
        }
    }
    return FALSE;
}

gboolean chf_sheet_read_labels(ChfSheet *self, JsonObject *labels, GError **error) {
    g_autoptr(GHashTable) slots = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < self->slots->len; i++) {
        g_hash_table_insert(slots, (gpointer)chf_sheet_slot(self, i)->key, chf_sheet_slot(self, i));
    }
    CHF_JSON_FOREACH(labels, key, node) {
        ChfSlot *slot = g_hash_table_lookup(slots, key);
        guint item = 0;
        if (slot == NULL) {
            return chf_refuse_key(error, key, _("the rubric does not ask this of the run"));
        }
        if (!chf_label_read(self->rubric, key, node, &item, &slot->label)) {
            g_autofree char *list = g_strjoinv(_(" or "), (char **)slot->item->labels);
            return chf_param_refuse(node, list, key, error);
        }
    }
    return TRUE;
}
