#include "app/model/chf-glimpse.h"

#include "app/model/chf-job.h"

#define CHARTS_IN_FIRST_ROW 2

G_DEFINE_FINAL_TYPE(ChfGlimpse, chf_glimpse, G_TYPE_OBJECT)

typedef struct {
    ChfDesign *design;
    guint charts; /* none: the leagues */
    gboolean is_urgent;
    ChfReport *part;
} Reading;

static void start_reading(ChfGlimpse *self, guint charts, gboolean is_urgent);

static gboolean read_work(ChfProject *project, gpointer job, GCancellable *cancellable,
                          GError **error) {
    Reading *reading = job;
    reading->part = reading->charts != 0
                        ? chf_report_new_of_charts(project, reading->design, reading->charts, error)
                        : chf_report_new_of_leagues(project, reading->design, error);
    return reading->part != NULL;
}

static void take_part(ChfGlimpse *self, ChfReport *part) {
    ChfReport **slot = part->leagues != NULL ? &self->leagues : &self->latest;
    g_clear_pointer(slot, chf_report_unref);
    *slot = chf_report_ref(part);
    for (guint i = 0; i < part->plots->len; i++) {
        if (part->plots->pdata[i] != NULL) {
            self->plots->pdata[i] = chf_plot_ref(part->plots->pdata[i]);
        }
    }
}

/* An error is left for the whole report to meet and tell. */
static void read_done(gpointer owner, gpointer job, const GError *error) {
    ChfGlimpse *self = owner;
    Reading *reading = job;
    if (error == NULL) {
        take_part(self, reading->part);
    }
    self->urgent_jobs -= reading->is_urgent;
    if (self->urgent_jobs == 0 && self->put_off != 0) {
        start_reading(self, self->put_off, FALSE);
        self->put_off = 0;
    }
    g_signal_emit_by_name(self, "changed");
}

static void read_clear(gpointer job) {
    Reading *reading = job;
    chf_design_unref(reading->design);
    g_clear_pointer(&reading->part, chf_report_unref);
}

static void start_reading(ChfGlimpse *self, guint charts, gboolean is_urgent) {
    static const ChfJobType type = {read_work, read_done, read_clear, sizeof(Reading)};
    self->urgent_jobs += is_urgent;
    chf_job_start(&type, self->path, self, self->cancellable,
                  &(Reading){chf_design_ref(self->design), charts, is_urgent});
}

void chf_glimpse_want_charts(ChfGlimpse *self, guint charts) {
    guint missing = charts & ~self->asked;
    self->asked |= charts;
    for (int i = 0; i < CHARTS_IN_FIRST_ROW && missing != 0; i++) {
        guint first = 1U << g_bit_nth_lsf(missing, -1);
        start_reading(self, first, TRUE);
        missing &= ~first;
    }
    self->put_off |= missing;
}

void chf_glimpse_want_leagues(ChfGlimpse *self) {
    if (!self->asked_for_leagues) {
        self->asked_for_leagues = TRUE;
        start_reading(self, 0, TRUE);
    }
}

ChfGlimpse *chf_glimpse_new(const char *path, ChfDesign *design) {
    ChfGlimpse *self = g_object_new(CHF_TYPE_GLIMPSE, NULL);
    self->path = g_strdup(path);
    self->design = chf_design_ref(design);
    self->plots = chf_report_new_plots(design->game);
    return self;
}

void chf_glimpse_close(ChfGlimpse *self) {
    g_cancellable_cancel(self->cancellable);
    g_object_unref(self);
}

static void chf_glimpse_finalize(GObject *object) {
    ChfGlimpse *self = CHF_GLIMPSE(object);
    g_clear_pointer(&self->latest, chf_report_unref);
    g_clear_pointer(&self->leagues, chf_report_unref);
    g_ptr_array_unref(self->plots);
    g_object_unref(self->cancellable);
    chf_design_unref(self->design);
    g_free(self->path);
    G_OBJECT_CLASS(chf_glimpse_parent_class)->finalize(object);
}

static void chf_glimpse_class_init(ChfGlimpseClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = chf_glimpse_finalize;
    g_signal_new("changed", CHF_TYPE_GLIMPSE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
}

static void chf_glimpse_init(ChfGlimpse *self) {
    self->cancellable = g_cancellable_new();
}
