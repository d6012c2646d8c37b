/* When an experiment was planned, extended and played, and what its models were sent. */
#pragma once

#include "store/chf-experiment.h"

/* Its text is interned. */
typedef struct {
    const char *day;     /* NULL where only the latest of the plans until then is known */
    const char *version; /* of Chaffer; NULL likewise */
    gint64 replications;
    gint64 last_condition; /* it had the conditions up to this id */
    gint64 finished;       /* the runs that there were by then */
} ChfPlanned;

typedef struct {
    const char *first, *last; /* NULL where they are not recorded */
} ChfDays;

/* The calls that one model answered under one name, through one protocol. */
typedef struct {
    const char *model, *requested;
    const char *returned; /* NULL where the server gave no name */
    int api;              /* ChfApi */
    gboolean embeds;
    gint64 calls;
    ChfDays days;
    double input_tokens, output_tokens; /* the first is NAN unless every call was counted */
} ChfService;

typedef struct {
    GArray *plans;    /* ChfPlanned: the first, and then each extension */
    GArray *services; /* ChfService; without a person's moves */
    ChfDays person_days;
    gint64 person_moves, pilots, pilot_runs;
} ChfHistory;

/* Fills a zeroed history. Days are in UTC. */
gboolean chf_history_read(ChfProject *project, const ChfExperiment *experiment, ChfHistory *history,
                          GError **error);
void chf_history_clear(ChfHistory *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ChfHistory, chf_history_clear)

/* The first request that a service answered for each condition, group and purpose. */
GPtrArray *chf_history_first_requests(ChfProject *project, const ChfExperiment *experiment,
                                      const ChfService *service, GError **error);

/* Records the stored design as a plan, unless it asks for no more than the last. Part of a write.
 */
gboolean chf_history_note_plan(ChfProject *project, gint64 id, GError **error);
