/* The half of a study that runs it and follows its progress. */
#include "app/model/chf-study.h"

#include "app/model/chf-job.h"
#include "core/chf-error.h"
#include "llm/chf-keys.h"
#include "run/chf-runner.h"
#include "store/chf-journal.h"

#define POLL_MILLISECONDS 300
#define PAUSE_CHECK_MICROSECONDS 50000

static guint n_conditions(const ChfStudy *self) {
    return self->experiment->design->conditions->len;
}

const ChfTally *chf_study_total(const ChfStudy *self) {
    static const ChfTally nothing;
    return self->experiment != NULL ? &self->tallies[n_conditions(self)] : &nothing;
}

gint64 chf_study_planned(const ChfStudy *self) {
    return self->experiment != NULL ? chf_design_count_runs(self->experiment->design) : 0;
}

gboolean chf_study_is_frozen(const ChfStudy *self) {
    return chf_study_total(self)->finished > 0 || chf_tally_replies(chf_study_total(self)) > 0;
}

ChfStudyState chf_study_state(const ChfStudy *self) {
    if (self->pause != NULL) {
        return g_cancellable_is_cancelled(self->pause) ? CHF_STUDY_PAUSING : CHF_STUDY_RUNNING;
    }
    if (self->experiment == NULL ||
        (self->design != NULL && chf_design_count_runs(self->design) != chf_study_planned(self))) {
        return CHF_STUDY_DRAFT;
    }
    return chf_study_total(self)->finished < chf_study_planned(self) ? CHF_STUDY_PAUSED
                                                                     : CHF_STUDY_FINISHED;
}

static void take_tallies(ChfStudy *self, const ChfTally *tallies) {
    g_free(self->tallies);
    self->tallies = g_memdup2(tallies, (n_conditions(self) + 1) * sizeof *tallies);
    self->report_is_stale = TRUE;
}

void chf_study_restore(ChfStudy *self, ChfExperiment *experiment, const ChfTally *tallies) {
    chf_study_drop_report(self);
    g_clear_pointer(&self->experiment, chf_experiment_unref);
    self->experiment = chf_experiment_ref(experiment);
    take_tallies(self, tallies);
}

/* One job's worth of things, of which each kind of job uses some. */
typedef struct {
    ChfExperiment *experiment, *newer;
    JsonObject *draft;
    gint64 *id;
    GCancellable *pause;
    gboolean accept_new_model;
    ChfTally *tallies;
    ChfCall *latest_call;
    ChfResults *results;
    ChfReport *report;
} Errand;

static void errand_clear(gpointer job) {
    Errand *errand = job;
    g_clear_pointer(&errand->experiment, chf_experiment_unref);
    g_clear_pointer(&errand->newer, chf_experiment_unref);
    g_clear_pointer(&errand->draft, json_object_unref);
    g_clear_pointer(&errand->latest_call, chf_call_free);
    g_clear_pointer(&errand->results, chf_results_free);
    g_clear_pointer(&errand->report, chf_report_unref);
    g_free(errand->tallies);
}

static gboolean poll_work(ChfProject *project, gpointer job, GCancellable *cancellable,
                          GError **error) {
    Errand *errand = job;
    if (!chf_project_hold_still(project, error) ||
        !chf_experiment_reload(project, errand->experiment, &errand->newer, error)) {
        return FALSE;
    }
    const ChfExperiment *current = errand->newer != NULL ? errand->newer : errand->experiment;
    errand->tallies = chf_tallies_read(project, current, error);
    return errand->tallies != NULL &&
           chf_journal_latest(project, current, &errand->latest_call, error);
}

static gboolean counts_equal(const ChfTally *a, const ChfTally *b) {
    return a->finished == b->finished && memcmp(a->calls, b->calls, sizeof a->calls) == 0;
}

static void take_progress(ChfStudy *self, Errand *errand) {
    gboolean current = errand->tallies != NULL && errand->experiment == self->experiment;
    if (current && errand->newer != NULL && self->pause == NULL) {
        chf_study_restore(self, errand->newer, errand->tallies);
        chf_study_revert(self);
    } else if (current && errand->newer == NULL) {
        const ChfTally *total = &errand->tallies[n_conditions(self)];
        /* An answer that was overtaken by a later one must not turn the counts back. */
        if (total->finished >= chf_study_total(self)->finished &&
            !counts_equal(total, chf_study_total(self))) {
            take_tallies(self, errand->tallies);
        }
        g_clear_pointer(&self->latest_call, chf_call_free);
        self->latest_call = g_steal_pointer(&errand->latest_call);
    }
    g_signal_emit_by_name(self, "progressed");
}

static void poll_done(gpointer owner, gpointer job, const GError *error) {
    CHF_STUDY(owner)->polling = FALSE;
    take_progress(owner, job);
}

void chf_study_poll(ChfStudy *self) {
    static const ChfJobType type = {poll_work, poll_done, errand_clear, sizeof(Errand)};
    if (self->experiment != NULL && !self->polling) {
        self->polling = TRUE;
        chf_job_start(&type, self->path, self, NULL,
                      &(Errand){chf_experiment_ref(self->experiment)});
    }
}

static gboolean on_poll_time(gpointer study) {
    chf_study_poll(study);
    return G_SOURCE_CONTINUE;
}

static gboolean run_work(ChfProject *project, gpointer job, GCancellable *cancellable,
                         GError **error) {
    Errand *errand = job;
    g_autoptr(GHashTable) keys = chf_keys_find(errand->experiment->design, NULL, error);
    ChfRunOptions options = {.keys = keys, .accept_new_model = errand->accept_new_model};
    ChfRunner *runner =
        keys != NULL ? chf_runner_start(project, errand->experiment, &options, error) : NULL;
    if (runner == NULL) {
        return FALSE;
    }
    while (!chf_runner_wait(runner, PAUSE_CHECK_MICROSECONDS)) {
        if (g_cancellable_is_cancelled(errand->pause)) {
            chf_runner_pause(runner);
        }
    }
    gboolean finished = chf_runner_finish(runner, error);
    poll_work(project, job, NULL, NULL);
    return finished;
}

static void run_done(gpointer owner, gpointer job, const GError *error) {
    ChfStudy *self = owner;
    gboolean as_asked = g_cancellable_is_cancelled(self->pause) &&
                        g_error_matches(error, CHF_ERROR, CHF_ERROR_PAUSED);
    self->stop_cause = error != NULL && !as_asked ? g_error_copy(error) : NULL;
    g_clear_object(&self->pause);
    g_clear_handle_id(&self->poll_source, g_source_remove);
    take_progress(self, job);
    g_signal_emit_by_name(self, "reshaped");
}

static gboolean launch_work(ChfProject *project, gpointer job, GCancellable *cancellable,
                            GError **error) {
    Errand *errand = job;
    g_autoptr(ChfDesign) design = chf_design_new(errand->draft, error);
    /* Launching goes by name, so the name must first be this study's in the file too. */
    if (design != NULL &&
        chf_experiment_save_draft(project, errand->id, design->name, errand->draft, error)) {
        errand->experiment = chf_experiment_launch(project, design, error);
    }
    return errand->experiment != NULL && poll_work(project, job, NULL, error);
}

static void launch_done(gpointer owner, gpointer job, const GError *error) {
    static const ChfJobType type = {run_work, run_done, errand_clear, sizeof(Errand)};
    ChfStudy *self = owner;
    Errand *errand = job;
    if (error != NULL) {
        run_done(self, &(Errand){0}, error);
        return;
    }
    chf_study_restore(self, errand->experiment, errand->tallies);
    self->started_at = g_get_monotonic_time();
    self->finished_at_start = chf_study_total(self)->finished;
    self->poll_source = g_timeout_add(POLL_MILLISECONDS, on_poll_time, self);
    chf_job_start(&type, self->path, self, NULL,
                  &(Errand){chf_experiment_ref(self->experiment), .pause = self->pause,
                            .accept_new_model = errand->accept_new_model});
    take_progress(self, errand);
}

void chf_study_run(ChfStudy *self, gboolean accept_new_model) {
    static const ChfJobType type = {launch_work, launch_done, errand_clear, sizeof(Errand),
                                    .in_order = TRUE};
    g_clear_error(&self->stop_cause);
    if (self->pause == NULL && chf_study_check_name(self, &self->stop_cause)) {
        self->pause = g_cancellable_new();
        self->started_at = 0;
        g_ptr_array_set_size(self->undo, 0);
        g_ptr_array_set_size(self->redo, 0);
        g_clear_pointer(&self->last_edited, g_free);
        chf_study_save_now(self);
        chf_job_start(&type, self->path, self, NULL,
                      &(Errand){.draft = chf_json_copy_object(self->draft),
                                .id = &self->id,
                                .accept_new_model = accept_new_model});
        g_signal_emit_by_name(self, "reshaped");
    }
    g_signal_emit_by_name(self, "progressed");
}

void chf_study_pause(ChfStudy *self) {
    if (self->pause != NULL) {
        g_cancellable_cancel(self->pause);
        g_signal_emit_by_name(self, "progressed");
    }
}

static gboolean report_work(ChfProject *project, gpointer job, GCancellable *cancellable,
                            GError **error) {
    Errand *errand = job;
    if (errand->results == NULL) {
        errand->results = chf_results_new(errand->experiment->design, CHF_WANT_ALL);
    }
    errand->report = chf_report_new(project, errand->experiment, errand->results, error);
    return errand->report != NULL;
}

static void report_done(gpointer owner, gpointer job, const GError *error) {
    ChfStudy *self = owner;
    Errand *errand = job;
    self->reporting = FALSE;
    if (error != NULL) {
        g_signal_emit_by_name(self, "failed", error->message);
        return;
    }
    if (errand->experiment == self->experiment) {
        g_clear_pointer(&self->report, chf_report_unref);
        self->report = g_steal_pointer(&errand->report);
        self->results = g_steal_pointer(&errand->results);
    }
    g_signal_emit_by_name(self, "reported");
}

void chf_study_request_report(ChfStudy *self) {
    static const ChfJobType type = {report_work, report_done, errand_clear, sizeof(Errand)};
    if (self->experiment != NULL && self->report_is_stale && !self->reporting) {
        self->reporting = TRUE;
        self->report_is_stale = FALSE;
        chf_job_start(&type, self->path, self, NULL,
                      &(Errand){chf_experiment_ref(self->experiment),
                                .results = g_steal_pointer(&self->results)});
    }
}

void chf_study_drop_report(ChfStudy *self) {
    g_clear_pointer(&self->results, chf_results_free);
    g_clear_pointer(&self->report, chf_report_unref);
    self->report_is_stale = TRUE;
}
