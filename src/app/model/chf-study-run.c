/* The half of a study that runs it and follows its progress. */
#include "app/model/chf-study-private.h"

#include "analysis/chf-pilot.h"
#include "app/model/chf-job.h"
#include "core/chf-person.h"
#include "store/chf-journal.h"

#include <glib/gi18n.h>

static guint n_conditions(const ChfStudy *self) {
    return self->experiment->design->conditions->len;
}

const ChfTally *chf_study_total(const ChfStudy *self) {
    static const ChfTally nothing;
    return self->experiment != NULL ? &self->tallies[n_conditions(self)] : &nothing;
}

char *chf_study_describe_unfinished(const ChfStudy *self) {
    gint64 finished = chf_study_total(self)->finished;
    ChfShard shard = self->experiment != NULL ? self->experiment->shard : (ChfShard){0};
    if (shard.count > 0) {
        return g_strdup_printf(
            _("“%s” is only shard %ld/%ld here; merge the shards for its results."), self->name,
            (long)shard.number, (long)shard.count);
    }
    return finished < chf_study_planned(self)
               ? g_strdup_printf(_("Unfinished: “%s” has %'ld of its %'ld runs."), self->name,
                                 (long)finished, (long)chf_study_planned(self))
               : NULL;
}

gint64 chf_study_planned(const ChfStudy *self) {
    return self->experiment != NULL ? chf_experiment_count_runs(self->experiment) : 0;
}

ChfAdvance chf_study_advance(const ChfStudy *self) {
    return chf_advance_of(chf_study_total(self), self->load, chf_study_planned(self));
}

gboolean chf_study_is_frozen(const ChfStudy *self) {
    const ChfTally *total = chf_study_total(self);
    return total->finished > 0 || chf_tally_replies(total) > 0 || total->moves > 0 ||
           total->trained_work > 0;
}

gboolean chf_study_is_imported(const ChfStudy *self) {
    return self->experiment != NULL && self->experiment->design->imported;
}

ChfStudyState chf_study_state(const ChfStudy *self) {
    if (self->piloting) {
        return CHF_STUDY_PILOTING;
    }
    if (self->pause != NULL) {
        return g_cancellable_is_cancelled(self->pause) ? CHF_STUDY_PAUSING : CHF_STUDY_RUNNING;
    }
    if (self->watch_source != 0) {
        return CHF_STUDY_ELSEWHERE;
    }
    if (self->experiment == NULL ||
        (self->design != NULL &&
         chf_design_count_runs(self->design) != chf_design_count_runs(self->experiment->design))) {
        return CHF_STUDY_DRAFT;
    }
    ChfAdvance progress = chf_study_advance(self);
    return progress.done < progress.planned ? CHF_STUDY_PAUSED : CHF_STUDY_FINISHED;
}

static void take_tallies(ChfStudy *self, const ChfTally *tallies) {
    g_free(self->tallies);
    self->tallies = g_memdup2(tallies, (n_conditions(self) + 1) * sizeof *tallies);
    self->report_is_stale = TRUE;
    chf_headway_note(&self->headway, chf_study_advance(self));
}

void chf_study_restore(ChfStudy *self, ChfExperiment *experiment, const ChfTally *tallies) {
    chf_study_drop_report(self);
    g_clear_pointer(&self->experiment, chf_experiment_unref);
    self->experiment = chf_experiment_ref(experiment);
    self->load = experiment->shard.count == 0 ? chf_training_load_of_design(experiment->design)
                                              : (ChfTrainingLoad){0};
    take_tallies(self, tallies);
    chf_study_load_passes(self);
}

void chf_study_catch_up(ChfStudy *self, ChfExperiment *experiment, const ChfTally *tallies) {
    if (self->pause == NULL) {
        self->game = experiment->design->game;
        chf_study_restore(self, experiment, tallies);
        chf_study_revert(self);
        g_signal_emit_by_name(self, "progressed");
    }
}

/* A look at how far the experiment has got. */
typedef struct {
    ChfExperiment *experiment, *newer;
    ChfTally *tallies;
    ChfCall *latest_call;
    ChfScene *scene;
    gboolean recalls; /* it also finds the scene */
    gboolean is_claimed;
} Errand;

static void errand_clear(gpointer job) {
    Errand *errand = job;
    g_clear_pointer(&errand->experiment, chf_experiment_unref);
    g_clear_pointer(&errand->newer, chf_experiment_unref);
    g_clear_pointer(&errand->latest_call, chf_call_free);
    g_clear_pointer(&errand->scene, chf_scene_unref);
    g_free(errand->tallies);
}

static gboolean poll_work(ChfProject *project, gpointer job, GCancellable *cancellable,
                          GError **error) {
    Errand *errand = job;
    /* First, so that the counts of a run that has ended are its last. */
    errand->is_claimed = chf_project_is_claimed(project, errand->experiment->id);
    if (!chf_project_hold_still(project, error) ||
        !chf_experiment_reload(project, errand->experiment, &errand->newer, error)) {
        return FALSE;
    }
    ChfExperiment *current = errand->newer != NULL ? errand->newer : errand->experiment;
    if (errand->recalls && chf_people_count(current->design->conditions) > 0) {
        /* A game that does not replay is reported when it is resumed. */
        chf_scene_recall(project, current, &errand->scene, NULL);
    }
    errand->tallies = chf_tallies_read(project, current, error);
    return errand->tallies != NULL &&
           chf_journal_latest(project, current, &errand->latest_call, error);
}

static gboolean on_poll_time(gpointer study) {
    if (chf_pace_is_rested(&CHF_STUDY(study)->polling)) {
        chf_study_poll(study);
    }
    return G_SOURCE_CONTINUE;
}

static void watch(ChfStudy *self, gboolean runs_elsewhere) {
    if (!runs_elsewhere) {
        g_clear_handle_id(&self->watch_source, g_source_remove);
    } else if (self->watch_source == 0) {
        self->watch_source = g_timeout_add(CHF_POLL_MILLISECONDS, on_poll_time, self);
        self->started_at = g_get_monotonic_time();
        chf_headway_start(&self->headway, chf_study_advance(self));
        chf_stop_clear(&self->stop);
    }
}

static void take_progress(ChfStudy *self, Errand *errand) {
    gboolean current = errand->tallies != NULL && errand->experiment == self->experiment;
    if (current && errand->newer != NULL && self->pause == NULL) {
        chf_study_restore(self, errand->newer, errand->tallies);
        chf_study_revert(self);
        g_clear_error(&self->stop.cause);
    } else if (current && errand->newer == NULL) {
        const ChfTally *total = &errand->tallies[n_conditions(self)];
        /* An answer that was overtaken by a later one must not turn the counts back. */
        if (total->finished >= chf_study_total(self)->finished &&
            total->trained_work >= chf_study_total(self)->trained_work &&
            chf_tally_replies(total) >= chf_tally_replies(chf_study_total(self)) &&
            !chf_tally_equal(total, chf_study_total(self))) {
            take_tallies(self, errand->tallies);
        }
        g_clear_pointer(&self->latest_call, chf_call_free);
        self->latest_call = g_steal_pointer(&errand->latest_call);
    }
    if (current && errand->recalls) {
        chf_study_recall_scene(self, errand->scene);
    }
    watch(self, errand->is_claimed && errand->recalls && self->pause == NULL &&
                    g_list_store_find(G_LIST_STORE(self->siblings), self, NULL));
    g_signal_emit_by_name(self, "progressed");
}

static void poll_done(gpointer owner, gpointer job, const GError *error) {
    ChfStudy *self = owner;
    chf_pace_end(&self->polling);
    take_progress(self, job);
    chf_study_load_passes(self);
}

void chf_study_poll(ChfStudy *self) {
    static const ChfJobType type = {poll_work, poll_done, errand_clear, sizeof(Errand)};
    if (self->experiment != NULL && chf_pace_begin(&self->polling)) {
        chf_job_start(
            &type, self->path, self, NULL,
            &(Errand){chf_experiment_ref(self->experiment), .recalls = self->pause == NULL});
    }
    if (self->pause == NULL || self->piloting) {
        chf_study_doubt_forecast(self);
    }
}

/* A run of the experiment or of a pilot, from its launch to its end. */
typedef struct {
    Errand errand; /* first, so that a pointer to it is also one to the sitting */
    JsonObject *draft;
    gint64 *id;
    gboolean pilot;
    ChfSitting terms;
    ChfExperiment *played; /* the errand's experiment is never the pilot */
} Sitting;

static void sitting_clear(gpointer job) {
    Sitting *sitting = job;
    errand_clear(&sitting->errand);
    g_clear_pointer(&sitting->draft, json_object_unref);
    g_clear_pointer(&sitting->played, chf_experiment_unref);
}

static gboolean run_work(ChfProject *project, gpointer job, GCancellable *cancellable,
                         GError **error) {
    Sitting *sitting = job;
    gboolean finished = chf_sitting_play(&sitting->terms, project, sitting->played, error);
    if (sitting->errand.experiment != NULL) {
        sitting->errand.recalls = TRUE;
        poll_work(project, job, NULL, NULL);
    }
    return finished;
}

static void run_done(gpointer owner, gpointer job, const GError *error) {
    ChfStudy *self = owner;
    Sitting *sitting = job;
    *(sitting->pilot ? &self->pilot_stop : &self->stop) =
        chf_sitting_explain(&sitting->terms, sitting->played, error);
    self->piloting = FALSE;
    chf_study_close_seat(self);
    g_clear_object(&self->pause);
    g_clear_handle_id(&self->poll_source, g_source_remove);
    take_progress(self, &sitting->errand);
    chf_study_load_passes(self);
    chf_study_doubt_forecast(self);
    g_signal_emit_by_name(self, "reshaped");
}

static gboolean launch_work(ChfProject *project, gpointer job, GCancellable *cancellable,
                            GError **error) {
    Sitting *sitting = job;
    g_autoptr(ChfDesign) design = chf_design_new(sitting->draft, error);
    /* Launching goes by name, so the name must first be this study's in the file too. */
    if (design != NULL &&
        chf_experiment_save_draft(project, sitting->id, design->name, sitting->draft, error)) {
        sitting->played = sitting->pilot ? chf_pilot_launch(project, design, CHF_PILOT_RUNS, error)
                                         : chf_experiment_launch(project, design, error);
    }
    if (sitting->played == NULL || sitting->pilot) {
        return sitting->played != NULL;
    }
    sitting->errand.experiment = chf_experiment_ref(sitting->played);
    sitting->errand.recalls = TRUE;
    return poll_work(project, job, NULL, error);
}

static void launch_done(gpointer owner, gpointer job, const GError *error) {
    static const ChfJobType type = {run_work, run_done, sitting_clear, sizeof(Sitting)};
    ChfStudy *self = owner;
    Sitting *sitting = job;
    if (error != NULL) {
        run_done(self, sitting, error);
        return;
    }
    if (!sitting->pilot) {
        chf_study_restore(self, sitting->played, sitting->errand.tallies);
        chf_study_recall_scene(self, sitting->errand.scene);
        chf_study_open_seat(self);
        sitting->terms.seat = self->seat;
        self->started_at = g_get_monotonic_time();
        chf_headway_start(&self->headway, chf_study_advance(self));
    }
    self->poll_source = g_timeout_add(CHF_POLL_MILLISECONDS, on_poll_time, self);
    chf_job_start(
        &type, self->path, self, NULL,
        &(Sitting){{self->experiment != NULL ? chf_experiment_ref(self->experiment) : NULL},
                   .pilot = sitting->pilot,
                   .terms = sitting->terms,
                   .played = g_steal_pointer(&sitting->played)});
    take_progress(self, &sitting->errand);
    chf_study_doubt_forecast(self);
}

static void launch(ChfStudy *self, gboolean pilot, ChfConsent consent) {
    static const ChfJobType type = {launch_work, launch_done, sitting_clear, sizeof(Sitting),
                                    .in_order = TRUE};
    if (self->pause != NULL || self->watch_source != 0) {
        return;
    }
    chf_stop_clear(&self->stop);
    chf_stop_clear(&self->pilot_stop);
    if (chf_study_check_name(self, pilot ? &self->pilot_stop.cause : &self->stop.cause)) {
        self->pause = g_cancellable_new();
        self->piloting = pilot;
        if (!pilot) {
            self->started_at = 0;
            g_ptr_array_set_size(self->undo, 0);
            g_ptr_array_set_size(self->redo, 0);
        }
        g_clear_pointer(&self->last_edited, g_free);
        chf_study_save_now(self);
        chf_job_start(&type, self->path, self, NULL,
                      &(Sitting){.draft = chf_json_copy_object(self->draft),
                                 .id = &self->id,
                                 .pilot = pilot,
                                 .terms = {self->pause, consent}});
        g_signal_emit_by_name(self, "reshaped");
    }
    g_signal_emit_by_name(self, "progressed");
}

void chf_study_run(ChfStudy *self, ChfConsent consent) {
    launch(self, FALSE, consent);
}

void chf_study_run_pilot(ChfStudy *self, ChfConsent consent) {
    launch(self, TRUE, consent);
}

void chf_study_pause(ChfStudy *self) {
    if (self->pause != NULL) {
        g_cancellable_cancel(self->pause);
        g_signal_emit_by_name(self, "progressed");
    }
}
