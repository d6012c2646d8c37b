/* The charts of a single run, in a game that has a census. */
#pragma once

#include "analysis/chf-chronicle.h"
#include "charts/chf-plot.h"

typedef enum { CHF_RUN_CHART_STREAM, CHF_RUN_CHART_NETWORK } ChfRunChart;

extern const ChfChoice chf_run_charts[];

/* Each name's share of the agents, over the steps. */
ChfPlot *chf_stream_plot(const ChfChronicle *chronicle);

/* The moments (guint) that lie far enough apart on that chart to be worth playing, with the first,
 * the turning point and the last. */
GArray *chf_stream_frames(const ChfChronicle *chronicle);

/* For both charts, so that they agree: a camp's label, or NULL if it is empty throughout. */
char *chf_camp_describe(const ChfChronicle *chronicle, guint camp, ChfTone *tone);

/* "Run 3 (its levels)" */
GString *chf_run_note_begin(const ChfExperiment *experiment, const ChfCondition *condition,
                            gint64 replication);

/* Says which run it is and who played, and then `method`. */
char *chf_run_plot_note(const ChfChronicle *chronicle, const char *method);
