/* What a pilot says of the cost and time of the runs that an experiment lacks. */
#pragma once

#include "store/chf-tally.h"

typedef struct {
    double low, high;
} ChfSpan;

typedef enum {
    CHF_PILOT_NONE,
    CHF_PILOT_OUTDATED, /* it was of an earlier design */
    CHF_PILOT_UNFINISHED,
    CHF_PILOT_FINISHED,
} ChfPilotState;

typedef struct {
    ChfPilotState state;
    ChfExperiment *pilot; /* the last one, or NULL */
    ChfTally tally;       /* of all its conditions; the spend is the whole experiment's */

    /* Once it has finished: for the runs that the experiment still lacks. */
    gint64 runs;
    ChfSpan calls, seconds;
    ChfSpan usd; /* NAN where a price is unknown */
    /* And the mean cost of one run of every condition. */
    double usd_per_replication;
} ChfForecast;

/* Fills a zeroed forecast from the last pilot of the experiment that has the design's name. */
gboolean chf_forecast_read(ChfProject *project, const ChfDesign *design, ChfForecast *forecast,
                           GError **error);
void chf_forecast_clear(ChfForecast *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ChfForecast, chf_forecast_clear)

/* "$1.10 to $1.90" or "unknown"; "12 min to 20 min"; "3,000 to 4,100". */
char *chf_span_describe_usd(ChfSpan usd);
char *chf_span_describe_time(ChfSpan seconds);
char *chf_span_describe_count(ChfSpan count);

/* "40 s", "12 min" or "2.5 h". */
char *chf_time_text(double seconds);
