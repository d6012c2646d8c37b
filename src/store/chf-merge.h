/* Joins the shards of experiments in one project. */
#pragma once

#include "store/chf-project.h"

#include <gio/gio.h>

#define CHF_MERGE_GAP_NOTE                                                                         \
    N_("Until all are merged, estimates use only the runs before the first gap.")

typedef struct {
    const char *const *paths;  /* of the shards; ends with NULL */
    gboolean accept_new_model; /* though their servers named different models */
    GCancellable *cancellable;
} ChfMergeOrder;

typedef struct {
    gint64 id;
    char *summary; /* a sentence, which names any shards that it still lacks */
    gboolean is_whole;
} ChfMerged;

/* Adds the runs, calls and finished policies that the project lacks, all or nothing, and creates it
 * if need be. Returns a ChfMerged for each experiment. */
GArray *chf_merge(const char *path, const ChfMergeOrder *order, GError **error);

/* Before an experiment is played here. If a merge has left it incomplete, that is refused unless it
 * `may` do without the other shards. */
gboolean chf_merge_stop_awaiting(ChfProject *project, gint64 id, gboolean may, GError **error);
