/* What is on screen of a large experiment, read ahead of its whole report: a chart needs a column
 * or two of each run, and the report nearly all. It emits "changed" as each piece arrives. */
#pragma once

#include "app/model/chf-report.h"

#define CHF_TYPE_GLIMPSE (chf_glimpse_get_type())
G_DECLARE_FINAL_TYPE(ChfGlimpse, chf_glimpse, CHF, GLIMPSE, GObject)

struct _ChfGlimpse {
    GObject parent_instance;
    char *path; /* of the project */
    ChfDesign *design;
    GPtrArray *plots;     /* as a report's, but NULL until each has been read */
    ChfReport *latest;    /* the part that the newest of them came in, or NULL */
    ChfReport *leagues;   /* the part that has them, or NULL */
    guint asked, put_off; /* a bit for each chart */
    gboolean asked_for_leagues;
    guint urgent_jobs;
    GCancellable *cancellable;
};

ChfGlimpse *chf_glimpse_new(const char *path, ChfDesign *design);
/* Stops its work, and drops the reference. */
void chf_glimpse_close(ChfGlimpse *self);

/* `charts` has a bit for each. The first row of a gallery is read at once, and the rest after. */
void chf_glimpse_want_charts(ChfGlimpse *self, guint charts);
void chf_glimpse_want_leagues(ChfGlimpse *self);
