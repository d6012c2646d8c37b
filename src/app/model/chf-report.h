/* An experiment's results, made ready to show. It never changes, so threads share it. */
#pragma once

#include "analysis/chf-results.h"
#include "charts/chf-plot.h"
#include "store/chf-quality.h"

typedef struct {
    ChfDesign *design;
    GPtrArray *plots; /* ChfPlot, one for each of the game's charts; NULL where it does not apply */
    GArray *measures; /* ChfMeasure */
    ChfReading *readings; /* each condition's measures in turn */
    gboolean *has_runs;   /* by metric: whether any of its estimates has an n */
    gboolean *applies;    /* laid out as `readings`: whether each has a meaning */
    ChfTally *tallies;    /* by condition; the runs are those that the estimates rest on */
    GArray *qualities;    /* ChfQuality, by condition and then of them all */
    char *twins_note;     /* NULL unless twins play */
    GPtrArray *leagues;   /* ChfLeagueReport; NULL unless it is a tournament */
    gint64 runs;
    guint main_chart;
} ChfReport;

/* Brings `results` and `audit` up to date first. */
ChfReport *chf_report_new(ChfProject *project, ChfResults *results, ChfAudit *audit,
                          GError **error);

/* Parts of a report, which are quicker to read. The first has only `runs`, `twins_note` and the
 * plots whose bits are in `charts`; the second only `leagues`. */
ChfReport *chf_report_new_of_charts(ChfProject *project, ChfDesign *design, guint charts,
                                    GError **error);
ChfReport *chf_report_new_of_leagues(ChfProject *project, ChfDesign *design, GError **error);

ChfReport *chf_report_ref(ChfReport *self);
void chf_report_unref(ChfReport *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfReport, chf_report_unref)

/* As `plots`, with a NULL for each chart. */
GPtrArray *chf_report_new_plots(const ChfGame *game);

/* The chart to watch while it runs. */
ChfPlot *chf_report_main_plot(const ChfReport *self);

static inline const ChfQuality *chf_report_total_quality(const ChfReport *self) {
    return &g_array_index(self->qualities, ChfQuality, self->design->conditions->len);
}
