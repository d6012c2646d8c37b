/* What a grading reads from the project when the page asks for it. */
#include "app/model/chf-grading.h"
#include "app/model/chf-job.h"
#include "scoring/chf-coding.h"

typedef struct {
    ChfPass *pass;
    ChfPassPlan plan;
    ChfAgreement *agreement;
    ChfScores *scores;
    guint item;
    ChfScoreReport *report;
} Reading;

static void reading_clear(gpointer job) {
    Reading *reading = job;
    g_clear_pointer(&reading->scores, chf_scores_free);
    g_clear_pointer(&reading->report, chf_score_report_unref);
    g_free(reading->agreement);
    chf_pass_unref(reading->pass);
}

gboolean chf_grading_has_read(const ChfGrading *self, const ChfLook *look) {
    return !look->busy && look->revision == self->revision;
}

static gboolean begin(const ChfGrading *self, ChfLook *look) {
    if (self->pass == NULL || look->busy || look->revision == self->revision) {
        return FALSE;
    }
    *look = (ChfLook){self->revision, TRUE};
    return TRUE;
}

/* Returns whether what was read is to be kept. A page acts on the signal only later. */
static gboolean end(ChfGrading *self, ChfLook *look, const Reading *reading, const GError *error) {
    look->busy = FALSE;
    if (error != NULL && reading->pass == self->pass) {
        g_signal_emit_by_name(self, "failed", error->message);
    }
    g_signal_emit_by_name(self, "changed");
    return error == NULL && reading->pass == self->pass;
}

static gboolean plan_work(ChfProject *project, gpointer job, GCancellable *cancellable,
                          GError **error) {
    Reading *reading = job;
    return chf_project_hold_still(project, error) &&
           chf_pass_plan(project, reading->pass, NULL, &reading->plan, error);
}

static void plan_done(gpointer owner, gpointer job, const GError *error) {
    ChfGrading *self = owner;
    self->plan = end(self, &self->planning, job, error) ? ((Reading *)job)->plan
                                                        : (ChfPassPlan){.calls = NAN};
}

void chf_grading_request_plan(ChfGrading *self) {
    static const ChfJobType type = {plan_work, plan_done, reading_clear, sizeof(Reading)};
    if (self->pause == NULL && begin(self, &self->planning)) {
        chf_job_start(&type, self->path, self, NULL, &(Reading){chf_pass_ref(self->pass)});
    }
}

static gboolean report_work(ChfProject *project, gpointer job, GCancellable *cancellable,
                            GError **error) {
    Reading *reading = job;
    if (reading->scores == NULL || reading->scores->pass != reading->pass) {
        g_clear_pointer(&reading->scores, chf_scores_free);
        reading->scores = chf_scores_new(reading->pass);
    }
    if (chf_project_hold_still(project, error) &&
        chf_scores_update(reading->scores, project, error)) {
        reading->report = chf_score_report_new(reading->scores, reading->item);
    }
    return reading->report != NULL;
}

static void report_done(gpointer owner, gpointer job, const GError *error) {
    ChfGrading *self = owner;
    Reading *reading = job;
    if (end(self, &self->reporting, reading, error)) {
        g_clear_pointer(&self->report, chf_score_report_unref);
        self->report = g_steal_pointer(&reading->report);
        self->scores = g_steal_pointer(&reading->scores);
    }
}

void chf_grading_request_report(ChfGrading *self) {
    static const ChfJobType type = {report_work, report_done, reading_clear, sizeof(Reading)};
    if (self->progress.scoring.frozen && begin(self, &self->reporting)) {
        chf_job_start(&type, self->path, self, NULL,
                      &(Reading){chf_pass_ref(self->pass), .scores = g_steal_pointer(&self->scores),
                                 .item = self->item});
    }
}

void chf_grading_choose_item(ChfGrading *self, guint item) {
    self->item = item;
    self->reporting.revision = 0;
    g_signal_emit_by_name(self, "changed");
}

static gboolean agreement_work(ChfProject *project, gpointer job, GCancellable *cancellable,
                               GError **error) {
    Reading *reading = job;
    reading->agreement = chf_project_hold_still(project, error)
                             ? chf_agreement_read(project, reading->pass, error)
                             : NULL;
    return reading->agreement != NULL;
}

static void agreement_done(gpointer owner, gpointer job, const GError *error) {
    ChfGrading *self = owner;
    if (end(self, &self->comparing, job, error)) {
        g_free(self->agreement);
        self->agreement = g_steal_pointer(&((Reading *)job)->agreement);
    }
}

void chf_grading_request_agreement(ChfGrading *self) {
    static const ChfJobType type = {agreement_work, agreement_done, reading_clear, sizeof(Reading)};
    if (begin(self, &self->comparing)) {
        chf_job_start(&type, self->path, self, NULL, &(Reading){chf_pass_ref(self->pass)});
    }
}

void chf_grading_drop_readings(ChfGrading *self) {
    g_clear_pointer(&self->scores, chf_scores_free);
    g_clear_pointer(&self->report, chf_score_report_unref);
    g_clear_pointer(&self->agreement, g_free);
    self->reporting.revision = self->comparing.revision = 0;
}
