/* What a study reads from the project when a page asks for it: its report and its forecast. */
#include "app/model/chf-job.h"
#include "app/model/chf-study-private.h"

typedef struct {
    ChfExperiment *experiment;
    ChfResults *results;
    ChfAudit *audit;
    ChfReport *report;
} Reporting;

static void report_clear(gpointer job) {
    Reporting *reporting = job;
    chf_experiment_unref(reporting->experiment);
    g_clear_pointer(&reporting->results, chf_results_free);
    g_clear_pointer(&reporting->audit, chf_audit_free);
    g_clear_pointer(&reporting->report, chf_report_unref);
}

static gboolean report_work(ChfProject *project, gpointer job, GCancellable *cancellable,
                            GError **error) {
    Reporting *reporting = job;
    if (reporting->results == NULL) {
        reporting->results = chf_results_new(reporting->experiment->design, CHF_WANT_ALL);
        reporting->audit = chf_audit_new(reporting->experiment);
    }
    reporting->report = chf_report_new(project, reporting->results, reporting->audit, error);
    return reporting->report != NULL;
}

static void report_done(gpointer owner, gpointer job, const GError *error) {
    ChfStudy *self = owner;
    Reporting *reporting = job;
    self->reporting = FALSE;
    if (error != NULL) {
        g_signal_emit_by_name(self, "failed", error->message);
        return;
    }
    if (reporting->experiment == self->experiment) {
        g_clear_pointer(&self->report, chf_report_unref);
        self->report = g_steal_pointer(&reporting->report);
        self->results = g_steal_pointer(&reporting->results);
        self->audit = g_steal_pointer(&reporting->audit);
    }
    g_debug("report read"); /* the benchmark waits for this */
    g_signal_emit_by_name(self, "reported");
}

void chf_study_request_report(ChfStudy *self) {
    static const ChfJobType type = {report_work, report_done, report_clear, sizeof(Reporting)};
    if (self->experiment != NULL && self->report_is_stale && !self->reporting) {
        self->reporting = TRUE;
        self->report_is_stale = FALSE;
        chf_job_start(&type, self->path, self, NULL,
                      &(Reporting){chf_experiment_ref(self->experiment),
                                   .results = g_steal_pointer(&self->results),
                                   .audit = g_steal_pointer(&self->audit)});
    }
}

void chf_study_drop_report(ChfStudy *self) {
    g_clear_pointer(&self->results, chf_results_free);
    g_clear_pointer(&self->audit, chf_audit_free);
    g_clear_pointer(&self->report, chf_report_unref);
    self->report_is_stale = TRUE;
}

typedef struct {
    ChfDesign *design;
    ChfForecast forecast;
} Forecasting;

static void forecast_clear(gpointer job) {
    Forecasting *forecasting = job;
    chf_design_unref(forecasting->design);
    chf_forecast_clear(&forecasting->forecast);
}

static gboolean forecast_work(ChfProject *project, gpointer job, GCancellable *cancellable,
                              GError **error) {
    Forecasting *forecasting = job;
    return chf_project_hold_still(project, error) &&
           chf_forecast_read(project, forecasting->design, &forecasting->forecast, error);
}

static void forecast_done(gpointer owner, gpointer job, const GError *error) {
    ChfStudy *self = owner;
    Forecasting *forecasting = job;
    self->forecasting = FALSE;
    if (error != NULL) {
        g_signal_emit_by_name(self, "failed", error->message);
    } else if (forecasting->design == self->design) {
        chf_forecast_clear(&self->forecast);
        self->forecast = forecasting->forecast;
        forecasting->forecast = (ChfForecast){0};
    }
    g_signal_emit_by_name(self, "piloted");
}

void chf_study_request_forecast(ChfStudy *self) {
    static const ChfJobType type = {forecast_work, forecast_done, forecast_clear,
                                    sizeof(Forecasting)};
    /* A pilot is found by the experiment's name, so a new name must be in the file first. */
    gboolean saved = self->save_source == 0 && self->saves_under_way == 0;
    if (self->design != NULL && saved && self->forecast_is_stale && !self->forecasting) {
        self->forecasting = TRUE;
        self->forecast_is_stale = FALSE;
        chf_job_start(&type, self->path, self, NULL, &(Forecasting){chf_design_ref(self->design)});
    }
}

void chf_study_doubt_forecast(ChfStudy *self) {
    self->forecast_is_stale = TRUE;
    g_signal_emit_by_name(self, "piloted");
}
