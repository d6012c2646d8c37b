#include "run/chf-replay.h"

#include "core/chf-error.h"
#include "core/chf-importer.h"
#include "core/chf-learner.h"
#include "llm/chf-chat.h"
#include "llm/chf-response.h"
#include "run/chf-headroom.h"
#include "run/chf-play.h"
#include "store/chf-journal.h"
#include "store/chf-tally.h"
#include "store/chf-trainings.h"

#include <glib/gi18n.h>

struct ChfReplayer {
    ChfProject *project;
    const ChfExperiment *experiment;
    const ChfCondition *condition;
    ChfPlay *play;
    gpointer imported_state; /* the game's, if the runs were imported */
    GCancellable *cancellable;
    ChfCondition *trained; /* `condition` with its policies, once a replay has needed them */
};

ChfReplayer *chf_replayer_new(ChfProject *project, const ChfExperiment *experiment,
                              const ChfCondition *condition) {
    ChfReplayer self = {project, experiment, condition,
                        chf_play_new(condition, experiment->prompts)};
    self.imported_state =
        experiment->design->imported ? condition->game->state_new(condition) : NULL;
    return g_memdup2(&self, sizeof self);
}

void chf_replayer_free(ChfReplayer *self) {
    g_clear_pointer(&self->imported_state, self->condition->game->state_free);
    chf_play_free(self->play);
    g_clear_pointer(&self->trained, chf_condition_free);
    g_free(self);
}

void chf_replayer_set_cancellable(ChfReplayer *self, GCancellable *cancellable) {
    self->cancellable = cancellable;
}

static gboolean is_self_consistent(const ChfCall *call) {
    g_autofree char *hash = chf_chat_hash(call->request);
    if (call->api == CHF_API_PERSON) {
        return g_str_equal(hash, call->request_hash) && call->status == CHF_STATUS_OK &&
               g_strcmp0(call->reply, call->reading) == 0;
    }
    g_autoptr(ChfCall) reread = chf_call_new();
    if (call->status == CHF_STATUS_OK) {
        reread->response = g_strdup(call->response != NULL ? call->response : "");
        reread->api = call->api;
        reread->purpose = g_strdup(call->purpose);
        chf_response_read(reread, &(ChfHttpHead){.status = 200});
    }
    return g_str_equal(hash, call->request_hash) && reread->status == CHF_STATUS_OK &&
           (call->status != CHF_STATUS_OK || g_strcmp0(reread->reply, call->reply) == 0) &&
           (reread->reading == NULL || g_strcmp0(reread->reading, call->reading) == 0);
}

static gboolean say_altered(const ChfReplayer *self, const ChfCall *call, GError **error) {
    return chf_play_disagree(self->play, error, _("the call at step %ld has been altered"),
                             (long)call->step);
}

static gboolean load_policies(ChfReplayer *self, gint64 replication, GError **error) {
    if (self->trained == NULL && chf_condition_trains(self->condition)) {
        self->trained = chf_trainings_load_policies(self->project, self->condition, error);
        if (self->trained == NULL) {
            return FALSE;
        }
        chf_play_free(self->play);
        self->play = chf_play_new(self->trained, self->experiment->prompts);
    }
    if (self->trained != NULL && !chf_condition_can_play(self->trained, replication)) {
        g_set_error(error, CHF_ERROR, CHF_ERROR_MISMATCH,
                    _("the policy that played replication %ld of “%s” is missing"),
                    (long)replication, self->condition->label);
        return FALSE;
    }
    return TRUE;
}

static gboolean replay(ChfReplayer *self, gint64 replication, gboolean is_stored,
                       const ChfMoveSink *sink, gboolean *ended, GError **error) {
    g_autoptr(GPtrArray) journal =
        chf_journal_all_of_run(self->project, self->condition, replication, error);
    if (journal == NULL || !chf_experiment_check_playable(self->experiment, error) ||
        !load_policies(self, replication, error) ||
        !chf_play_fetch(self->play, self->project, self->experiment, replication, error)) {
        return FALSE;
    }
    chf_play_start(self->play, replication, journal, sink);
    for (guint i = 0; i < journal->len; i++) {
        const ChfCall *call = journal->pdata[i];
        if (!is_self_consistent(call)) {
            return say_altered(self, call, error);
        }
    }
    ChfProgress progress = CHF_PROGRESS_BUSY;
    while (progress == CHF_PROGRESS_BUSY) {
        if (g_cancellable_set_error_if_cancelled(self->cancellable, error) ||
            !chf_play_advance(self->play, &progress, error)) {
            return FALSE;
        }
    }
    *ended = progress == CHF_PROGRESS_ENDED;
    gint64 last_step = chf_play_step_in_hand(self->play);
    for (guint i = 0; is_stored && *ended && i < journal->len; i++) {
        const ChfCall *call = journal->pdata[i];
        if (call->past_end != (call->step > last_step)) {
            return say_altered(self, call, error);
        }
    }
    return TRUE;
}

static gboolean blobs_equal(ChfBlob a, ChfBlob b) {
    return a.length == b.length && (a.length == 0 || memcmp(a.data, b.data, a.length) == 0);
}

static const char *find_difference(const ChfGame *game, const ChfOutcome *a, const ChfOutcome *b) {
    for (guint i = 0; game->columns[i].key != NULL; i++) {
        ChfValue x = a->values[i];
        ChfValue y = b->values[i];
        if (game->columns[i].type == CHF_COLUMN_TEXT
                ? g_strcmp0(x.text, y.text) != 0
                : x.number != y.number && !(isnan(x.number) && isnan(y.number))) {
            return game->columns[i].key;
        }
    }
    return a->end != b->end                     ? "end"
           : !blobs_equal(a->moves, b->moves)   ? "moves"
           : !blobs_equal(a->series, b->series) ? "series"
                                                : NULL;
}

static gboolean compare_imported(ChfReplayer *self, const ChfOutcome *stored,
                                 const ChfMoveSink *sink, GError **error) {
    if (!chf_experiment_check_playable(self->experiment, error)) {
        return FALSE;
    }
    const ChfGame *game = self->condition->game;
    ChfOutcome replayed = {.replication = stored->replication};
    const char *column = game->importer->replay(self->imported_state, stored, sink, &replayed)
                             ? find_difference(game, stored, &replayed)
                             : "moves";
    if (column != NULL) {
        g_set_error(
            error, CHF_ERROR, CHF_ERROR_MISMATCH,
            _("replication %ld of “%s” does not follow from its imported moves: “%s” differs"),
            (long)stored->replication, self->condition->label, column);
    }
    return column == NULL;
}

static gboolean replay_and_compare(ChfReplayer *self, const ChfOutcome *stored,
                                   const ChfMoveSink *sink, GError **error) {
    if (self->imported_state != NULL) {
        return compare_imported(self, stored, sink, error);
    }
    gboolean ended = FALSE;
    if (!replay(self, stored->replication, TRUE, sink, &ended, error)) {
        return FALSE;
    }
    if (!ended) {
        return chf_play_disagree(self->play, error, _("the journal lacks one of its calls"));
    }
    ChfOutcome replayed;
    chf_play_finish(self->play, &replayed);
    const char *column = find_difference(self->condition->game, stored, &replayed);
    return column == NULL || chf_play_disagree(self->play, error, _("“%s” differs"), column);
}

gboolean chf_replayer_moves(ChfReplayer *self, const ChfOutcome *stored, const ChfMoveSink *sink,
                            GError **error) {
    if (self->condition->game->read_moves == NULL) {
        return replay_and_compare(self, stored, sink, error);
    }
    if (!self->condition->game->read_moves(self->condition, stored, sink)) {
        g_set_error(error, CHF_ERROR, CHF_ERROR_STORAGE,
                    _("the moves of replication %ld of “%s” are damaged"),
                    (long)stored->replication, self->condition->label);
        return FALSE;
    }
    return TRUE;
}

/* A share of one condition's replications, for one thread to verify. */
typedef struct {
    const char *path;
    const ChfExperiment *experiment;
    const ChfCondition *condition;
    ChfRange replications;
    ChfReplayer *replayer;
    gint64 next; /* the first replication that has not been replayed */
    gint64 journal_reach;
    gint64 finished, invalid;
    GError *error;
} Share;

static gboolean replay_unfinished_before(Share *share, gint64 replication, GError **error) {
    for (gboolean ended = FALSE; share->next < MIN(replication, share->journal_reach + 1);) {
        if (!replay(share->replayer, share->next++, FALSE, NULL, &ended, error)) {
            return FALSE;
        }
    }
    share->next = replication + 1;
    return TRUE;
}

static gboolean verify_run(const ChfOutcome *stored, gpointer data, GError **error) {
    Share *share = data;
    share->finished++;
    share->invalid += stored->end == CHF_END_INVALID;
    return replay_unfinished_before(share, stored->replication, error) &&
           replay_and_compare(share->replayer, stored, NULL, error);
}

static void verify_share(gpointer task, gpointer data) {
    Share *share = task;
    g_autoptr(ChfProject) project = chf_project_open(share->path, &share->error);
    if (project == NULL) {
        return;
    }
    g_autoptr(ChfReplayer) replayer =
        chf_replayer_new(project, share->experiment, share->condition);
    share->replayer = replayer;
    share->next = share->replications.first;
    if (chf_journal_reach(project, share->condition, &share->journal_reach, &share->error) &&
        chf_runs_read(project, share->condition, share->replications, CHF_READ_ALL, verify_run,
                      share, &share->error)) {
        replay_unfinished_before(share, share->replications.last + 1, &share->error);
    }
}

static ChfTally *read_tallies(const char *path, const ChfExperiment *experiment, GError **error) {
    g_autoptr(ChfProject) project = chf_project_open(path, error);
    return project != NULL ? chf_tallies_read(project, experiment, error) : NULL;
}

/* A run that is going on may add to the rows between the two countings, but never takes away. */
static gboolean check_counts(const Share *shares, guint n_shares, const ChfTally *before,
                             const ChfTally *after, GError **error) {
    ChfTally found = {0};
    for (guint i = 0; i < n_shares; i++) {
        if (shares[i].error != NULL) {
            g_propagate_error(error, g_error_copy(shares[i].error));
            return FALSE;
        }
        found.finished += shares[i].finished;
        found.invalid += shares[i].invalid;
    }
    if (found.finished < before->finished || found.finished > after->finished ||
        found.invalid < before->invalid || found.invalid > after->invalid) {
        g_set_error(error, CHF_ERROR, CHF_ERROR_MISMATCH,
                    _("“%s” has %ld stored runs, which are not the %ld that were played"),
                    shares->condition->label, (long)found.finished, (long)after->finished);
        return FALSE;
    }
    return TRUE;
}

gboolean chf_verify(const char *path, const ChfExperiment *experiment, gint64 *n_verified,
                    GError **error) {
    const ChfDesign *design = experiment->design;
    g_autofree ChfTally *before = read_tallies(path, experiment, error);
    if (before == NULL) {
        return FALSE;
    }
    guint cores = chf_headroom_runs(design, g_get_num_processors());
    guint n_shares = design->conditions->len * cores;
    g_autofree Share *shares = g_new0(Share, n_shares);
    GThreadPool *pool = g_thread_pool_new(verify_share, NULL, (int)cores, TRUE, NULL);
    for (guint i = 0; i < n_shares; i++) {
        shares[i] = (Share){path, experiment, design->conditions->pdata[i / cores],
                            .replications = {design->replications * (i % cores) / cores + 1,
                                             design->replications * (i % cores + 1) / cores}};
        g_thread_pool_push(pool, &shares[i], NULL);
    }
    g_thread_pool_free(pool, FALSE, TRUE);

    g_autofree ChfTally *after = read_tallies(path, experiment, error);
    gboolean sound = after != NULL;
    for (guint i = 0; sound && i < design->conditions->len; i++) {
        sound = check_counts(&shares[i * cores], cores, &before[i], &after[i], error);
    }
    for (guint i = 0; i < n_shares; i++) {
        *n_verified += shares[i].finished;
        g_clear_error(&shares[i].error);
    }
    return sound;
}
