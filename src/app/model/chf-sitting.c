#include "app/model/chf-sitting.h"

#include "core/chf-error.h"
#include "llm/chf-keys.h"
#include "run/chf-runner.h"

#define PAUSE_CHECK_MICROSECONDS 50000
#define REST_PER_WORK 4

void chf_stop_clear(ChfStop *self) {
    g_clear_error(&self->cause);
    *self = (ChfStop){0};
}

gboolean chf_sitting_play(ChfSitting *self, ChfProject *project, ChfExperiment *experiment,
                          GError **error) {
    g_autoptr(GHashTable) keys = chf_keys_find(experiment->design, NULL, error);
    self->lacks_key = keys == NULL;
    if (keys == NULL || g_cancellable_is_cancelled(self->pause)) {
        return FALSE;
    }
    ChfRunOptions options = {.keys = keys,
                             .accept_new_model = self->consent == CHF_CONSENT_NEW_MODEL,
                             .seat = self->seat,
                             .without_shards = self->consent == CHF_CONSENT_WITHOUT_SHARDS};
    ChfRunner *runner = chf_runner_start(project, experiment, &options, error);
    if (runner == NULL) {
        return FALSE;
    }
    while (!chf_runner_wait(runner, PAUSE_CHECK_MICROSECONDS)) {
        if (g_cancellable_is_cancelled(self->pause)) {
            chf_runner_pause(runner);
        }
    }
    return chf_runner_finish(runner, error);
}

ChfStop chf_sitting_explain(const ChfSitting *self, const ChfExperiment *played,
                            const GError *error) {
    gboolean paused = g_error_matches(error, CHF_ERROR, CHF_ERROR_PAUSED);
    if (error == NULL || (paused && g_cancellable_is_cancelled(self->pause))) {
        return (ChfStop){0};
    }
    return (ChfStop){g_error_copy(error), paused || self->lacks_key,
                     played != NULL ? played->design->budget_usd : NAN};
}

gboolean chf_pace_begin(ChfPace *self) {
    if (self->busy) {
        return FALSE;
    }
    self->busy = TRUE;
    self->began_at = g_get_monotonic_time();
    return TRUE;
}

void chf_pace_end(ChfPace *self) {
    gint64 now = g_get_monotonic_time();
    self->busy = FALSE;
    self->rest_until = now + REST_PER_WORK * (now - self->began_at);
}

gboolean chf_pace_is_rested(const ChfPace *self) {
    return g_get_monotonic_time() >= self->rest_until;
}
