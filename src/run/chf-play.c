#include "run/chf-play.h"

#include "core/chf-error.h"
#include "llm/chf-chat.h"
#include "llm/chf-prompts.h"
#include "llm/chf-reading.h"
#include "llm/chf-request.h"

#include <glib/gi18n.h>

/* A call that is still to be worded: a run that looks ahead may have thousands. */
typedef struct {
    const ChfQuestion *question;
    gint64 attempt;
    const ChfCall *set_aside;
    char *reason;
} Asking;

static void free_asking(gpointer asking) {
    g_free(((Asking *)asking)->reason);
    g_free(asking);
}

struct ChfPlay {
    const ChfCondition *condition;
    JsonObject *prompts;
    gpointer state;
    gint64 replication;
    gboolean ended;

    GPtrArray *journal;
    GHashTable *answers; /* the journal's answered calls, by place; failing that, those set aside */
    GPtrArray *fresh;    /* the questions that the game has just put */
    GHashTable *open;    /* owns the questions that are not yet answered */
    GQueue unmatched;    /* Askings not yet looked up in the journal */
    GSequence *lacking;  /* those that it lacks, by step */
};

ChfPlay *chf_play_new(const ChfCondition *condition, JsonObject *prompts) {
    ChfPlay *self = g_new0(ChfPlay, 1);
    self->condition = condition;
    self->prompts = prompts;
    self->state = condition->game->state_new(condition);
    self->answers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->fresh = g_ptr_array_new();
    self->open = g_hash_table_new_full(NULL, NULL, (GDestroyNotify)chf_question_free, NULL);
    self->lacking = g_sequence_new(free_asking);
    return self;
}

static void forget_calls(ChfPlay *self) {
    g_queue_clear_full(&self->unmatched, free_asking);
    g_sequence_remove_range(g_sequence_get_begin_iter(self->lacking),
                            g_sequence_get_end_iter(self->lacking));
    g_hash_table_remove_all(self->open);
    g_hash_table_remove_all(self->answers);
    g_clear_pointer(&self->journal, g_ptr_array_unref);
}

void chf_play_free(ChfPlay *self) {
    forget_calls(self);
    self->condition->game->state_free(self->state);
    g_hash_table_unref(self->answers);
    g_hash_table_unref(self->open);
    g_sequence_free(self->lacking);
    g_ptr_array_unref(self->fresh);
    g_free(self);
}

gboolean chf_play_fetch(ChfPlay *self, ChfProject *project, const ChfExperiment *experiment,
                        gint64 replication, GError **error) {
    return experiment->fetch == NULL || experiment->fetch(self->state, project, replication, error);
}

void chf_play_start(ChfPlay *self, gint64 replication, GPtrArray *journal,
                    const ChfMoveSink *sink) {
    if (self->condition->has_models) {
        forget_calls(self);
        self->journal = journal != NULL ? g_ptr_array_ref(journal) : NULL;
        for (guint i = 0; journal != NULL && i < journal->len; i++) {
            ChfCall *call = journal->pdata[i];
            /* A place's failures come before its answer, which therefore replaces them. */
            if (call->status != CHF_STATUS_TRANSPORT_ERROR ||
                g_strcmp0(call->reason, CHF_REASON_OTHER_MODEL) == 0) {
                g_hash_table_insert(self->answers, chf_call_place(call), call);
            }
        }
    }
    self->replication = replication;
    self->ended = FALSE;
    self->condition->game->start(self->state, replication, sink);
}

gboolean chf_play_disagree(const ChfPlay *self, GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_set_error(error, CHF_ERROR, CHF_ERROR_MISMATCH,
                _("replication %ld of “%s” does not replay as stored: %s"), (long)self->replication,
                self->condition->label, cause);
    return FALSE;
}

static void ask(ChfPlay *self, const ChfQuestion *question, gint64 attempt, const char *reason) {
    Asking asking = {question, attempt, NULL, g_strdup(reason)};
    g_queue_push_tail(&self->unmatched, g_memdup2(&asking, sizeof asking));
}

static ChfCall *word(const ChfPlay *self, const Asking *asking) {
    ChfCall *call = chf_request_new(self->condition, self->prompts, self->replication,
                                    asking->question, asking->attempt, asking->reason);
    call->set_aside = asking->set_aside;
    return call;
}

static int by_step(gconstpointer one, gconstpointer other, gpointer data) {
    gint64 a = ((const Asking *)one)->question->step;
    gint64 b = ((const Asking *)other)->question->step;
    return (a > b) - (a < b);
}

/* A reply that was bad stays bad, even to a later release that could read it: the run went on
 * from that verdict. */
static gboolean settle(ChfPlay *self, const ChfQuestion *question, const ChfCall *answer,
                       GError **error) {
    const ChfGame *game = self->condition->game;
    gboolean good = answer->status == CHF_STATUS_OK;
    if (!good && answer->attempt < self->condition->reasks) {
        ask(self, question, answer->attempt + 1, answer->reason);
        return TRUE;
    }
    g_auto(ChfReply) reply = {0};
    if (good && !chf_reading_restore(&reply, game, question, answer)) {
        return chf_play_disagree(self, error, _("the reply at step %ld is not a legal move"),
                                 (long)answer->step);
    }
    game->answer(self->state, question, good ? reply.values : NULL);
    g_hash_table_remove(self->open, question);
    return TRUE;
}

static gboolean match_journal(ChfPlay *self, ChfProgress *progress, GError **error) {
    while (!g_queue_is_empty(&self->unmatched)) {
        Asking *asking = g_queue_pop_head(&self->unmatched);
        g_autofree char *place =
            self->journal != NULL
                ? chf_request_place(self->condition, asking->question, asking->attempt)
                : NULL;
        const ChfCall *answer = place != NULL ? g_hash_table_lookup(self->answers, place) : NULL;
        if (answer == NULL || answer->status == CHF_STATUS_TRANSPORT_ERROR) {
            asking->set_aside = answer;
            g_sequence_insert_sorted(self->lacking, asking, by_step, NULL);
            continue;
        }
        g_autoptr(ChfCall) call = word(self, asking);
        free_asking(asking);
        if (call->api != CHF_API_PERSON && answer->api != CHF_API_PERSON) {
            chf_chat_write(call, answer->api);
        }
        if (g_strcmp0(answer->request_hash, call->request_hash) != 0) {
            return chf_play_disagree(self, error, _("the request at step %ld differs"),
                                     (long)call->step);
        }
        if (!settle(self, call->question, answer, error)) {
            return FALSE;
        }
        *progress = CHF_PROGRESS_BUSY;
    }
    return TRUE;
}

gboolean chf_play_advance(ChfPlay *self, ChfProgress *progress, GError **error) {
    *progress =
        self->ended ? CHF_PROGRESS_ENDED : self->condition->game->advance(self->state, self->fresh);
    self->ended = *progress == CHF_PROGRESS_ENDED;
    if (!self->condition->has_models) {
        return TRUE;
    }
    for (guint i = 0; i < self->fresh->len; i++) {
        g_hash_table_add(self->open, self->fresh->pdata[i]);
        chf_prompts_personalise(self->condition, self->fresh->pdata[i]);
        ask(self, self->fresh->pdata[i], 0, NULL);
    }
    g_ptr_array_set_size(self->fresh, 0);
    return self->ended || match_journal(self, progress, error);
}

gboolean chf_play_run(ChfPlay *self, gboolean *ended, GError **error) {
    ChfProgress progress = CHF_PROGRESS_BUSY;
    while (progress == CHF_PROGRESS_BUSY) {
        if (!chf_play_advance(self, &progress, error)) {
            return FALSE;
        }
    }
    *ended = self->ended;
    return TRUE;
}

gint64 chf_play_step_in_hand(const ChfPlay *self) {
    const ChfGame *game = self->condition->game;
    return self->condition->has_models && game->step_in_hand != NULL
               ? game->step_in_hand(self->state)
               : G_MAXINT64;
}

ChfCall *chf_play_take_call(ChfPlay *self, gint64 last_step) {
    GSequenceIter *first = g_sequence_get_begin_iter(self->lacking);
    const Asking *asking = g_sequence_iter_is_end(first) ? NULL : g_sequence_get(first);
    if (asking == NULL || asking->question->step > last_step) {
        return NULL;
    }
    ChfCall *call = word(self, asking);
    g_sequence_remove(first);
    return call;
}

gboolean chf_play_receive(ChfPlay *self, const ChfCall *call, GError **error) {
    return self->ended || settle(self, call->question, call, error);
}

void chf_play_finish(ChfPlay *self, ChfOutcome *outcome) {
    *outcome = (ChfOutcome){.replication = self->replication};
    self->condition->game->finish(self->state, outcome);
}
