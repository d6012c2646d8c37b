/* The finished runs that a filter lets through, in its order, at 16 bytes each. It never changes,
 * so threads share it. */
#pragma once

#include "analysis/chf-run-filter.h"
#include "store/chf-experiment.h"
#include "store/chf-runs.h"

#include <gio/gio.h>

typedef struct {
    guint32 replication;
    guint16 end;
    guint16 cell; /* a place among the design's conditions */
    double key;   /* what it is sorted by; for a text column, a place in `texts`. NAN if missing */
} ChfFoundRun;

typedef struct {
    ChfExperiment *experiment;
    ChfRunFilter *filter;
    GArray *runs;     /* ChfFoundRun */
    guint n_matching; /* before the filter's limit */
    GPtrArray *texts; /* those of the column that it is sorted by, in order */
} ChfRunList;

/* `filter` is of the experiment's design. */
ChfRunList *chf_run_list_find(ChfProject *project, ChfExperiment *experiment, ChfRunFilter *filter,
                              GCancellable *cancellable, GError **error);
/* Just one run of another list. */
ChfRunList *chf_run_list_new_single(const ChfRunList *list, const ChfFoundRun *run);
ChfRunList *chf_run_list_ref(ChfRunList *self);
void chf_run_list_unref(ChfRunList *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfRunList, chf_run_list_unref)

static inline const ChfFoundRun *chf_run_list_at(const ChfRunList *self, guint position) {
    return &g_array_index(self->runs, ChfFoundRun, position);
}

static inline const ChfCondition *chf_found_run_condition(const ChfFoundRun *run,
                                                          const ChfExperiment *experiment) {
    return experiment->design->conditions->pdata[run->cell];
}

static inline gint64 chf_found_run_id(const ChfFoundRun *run, const ChfExperiment *experiment) {
    return chf_run_id(chf_found_run_condition(run, experiment)->id, run->replication);
}

/* "Run 3: Deal" */
char *chf_found_run_describe(const ChfFoundRun *run, const ChfGame *game);

/* "Price: 52.5", if the list is sorted by one of the game's columns; else NULL. */
char *chf_run_list_describe_key(const ChfRunList *self, const ChfFoundRun *run);
