#include "analysis/chf-run-search.h"

#include "analysis/chf-search.h"
#include "core/chf-error.h"
#include "store/chf-utterances.h"

#include <glib/gi18n.h>

#define MOST_REMEMBERED 20000

struct ChfRunSearch {
    ChfProject *project;
    ChfSearch *search;
    GHashTable *remembered; /* from a text to its terms, as scripts say the same over and over */
    guint64 lacking;        /* the terms that the run in hand has yet to show */
};

ChfRunSearch *chf_run_search_new(ChfProject *project, const char *words, GError **error) {
    ChfSearch *search = chf_search_new(words, error);
    if (search == NULL) {
        return NULL;
    }
    ChfRunSearch self = {project, search,
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    return g_memdup2(&self, sizeof self);
}

void chf_run_search_free(ChfRunSearch *self) {
    g_hash_table_unref(self->remembered);
    chf_search_free(self->search);
    g_free(self);
}

static gboolean is_searched(const ChfColumn *column) {
    return column->type == CHF_COLUMN_TEXT && column->label != NULL && !column->is_derived;
}

guint64 chf_run_search_parts(const ChfGame *game) {
    guint64 parts = game->read_moves != NULL ? CHF_READ_MOVES | CHF_READ_SERIES : 0;
    for (guint i = 0; game->columns[i].key != NULL; i++) {
        const ChfColumn *column = &game->columns[i];
        gboolean explains_moves = game->read_moves != NULL && !column->is_derived;
        parts |= explains_moves || is_searched(column) ? CHF_READ_COLUMN(i) : 0;
    }
    return parts;
}

static void look_in(ChfRunSearch *self, const char *text) {
    self->lacking &= ~chf_search_terms_in(self->search, self->lacking, text);
}

static void look_in_common(ChfRunSearch *self, const char *text) {
    if (text == NULL || self->lacking == 0) {
        return;
    }
    const guint64 *known = g_hash_table_lookup(self->remembered, text);
    guint64 terms = known != NULL ? *known : chf_search_terms_in(self->search, G_MAXUINT64, text);
    if (known == NULL && g_hash_table_size(self->remembered) < MOST_REMEMBERED) {
        g_hash_table_insert(self->remembered, g_strdup(text), g_memdup2(&terms, sizeof terms));
    }
    self->lacking &= ~terms;
}

static void look_in_move(const ChfMove *move, gpointer self) {
    look_in_common(self, move->message);
    look_in_common(self, move->thought);
    for (guint i = 0; i < move->n_remarks; i++) {
        look_in_common(self, move->remarks[i].text);
    }
}

static gboolean look_in_utterance(const ChfUtterance *utterance, gpointer data) {
    ChfRunSearch *self = data;
    const char *reply = utterance->reply;
    look_in(self, utterance->reasoning);
    /* A reply in JSON may spell its words with escapes, which its reading has undone. */
    if (reply != NULL && (strchr(reply, '\\') != NULL ||
                          chf_search_terms_in(self->search, self->lacking, reply) != 0)) {
        g_autofree char *words = chf_search_strip_labels(reply);
        look_in(self, words);
        g_autoptr(JsonObject) reading = self->lacking != 0 && utterance->reading != NULL
                                            ? chf_json_parse_object(utterance->reading, -1, NULL)
                                            : NULL;
        g_autoptr(GList) fields = reading != NULL ? json_object_get_values(reading) : NULL;
        for (GList *field = fields; field != NULL; field = field->next) {
            look_in(self, chf_json_as_string(field->data));
        }
    }
    return self->lacking != 0;
}

gboolean chf_run_search_test(ChfRunSearch *self, const ChfCondition *condition,
                             const ChfOutcome *outcome, gboolean *found, GError **error) {
    const ChfGame *game = condition->game;
    self->lacking = chf_search_all_terms(self->search) &
                    ~chf_search_terms_equal_to(self->search, outcome->replication);
    look_in_common(self, game->ends[outcome->end].key);
    for (guint i = 0; game->columns[i].key != NULL; i++) {
        if (is_searched(&game->columns[i])) {
            look_in_common(self, outcome->values[i].text);
        }
    }
    if (self->lacking != 0 && game->read_moves != NULL &&
        !game->read_moves(condition, outcome, &(ChfMoveSink){look_in_move, self})) {
        g_set_error(error, CHF_ERROR, CHF_ERROR_STORAGE,
                    _("the moves of replication %ld of “%s” are damaged"),
                    (long)outcome->replication, condition->label);
        return FALSE;
    }
    gboolean read = self->lacking == 0 || !condition->has_models ||
                    chf_utterances_read(self->project, condition, outcome->replication,
                                        look_in_utterance, self, error);
    *found = self->lacking == 0;
    return read;
}

const char *chf_run_search_caveat(const ChfDesign *design) {
    gboolean has_scripts = FALSE;
    for (guint i = 0; i < design->conditions->len; i++) {
        const ChfCondition *condition = design->conditions->pdata[i];
        for (guint group = 0; group < condition->n_groups; group++) {
            has_scripts |= condition->groups[group].model == NULL;
        }
    }
    return design->imported ? _("Imported runs hold no conversation, so only their outcomes are "
                                "searched.")
           : !has_scripts   ? NULL
           : design->game->read_moves == NULL
               ? _("What scripted agents say in this game is not stored, so it is not searched. "
                   "The winning name is.")
               : _("Of scripted agents, only messages and claims are searched. To find a price, "
                   "use a filter.");
}
