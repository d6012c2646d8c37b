/* What has been gathered from one project, so that another colour, facet, filter or style reads no
 * run again. Calls from several threads take turns. */
#pragma once

#include "analysis/chf-league.h"
#include "analysis/chf-results.h"

typedef struct ChfViewCache ChfViewCache;

ChfViewCache *chf_view_cache_new(void);
ChfViewCache *chf_view_cache_ref(ChfViewCache *self);
void chf_view_cache_unref(ChfViewCache *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfViewCache, chf_view_cache_unref)

/* Gathers in one pass for several views to come. `wanted` is as for chf_results_new(). */
gboolean chf_view_cache_gather(ChfViewCache *self, ChfProject *project, gint64 experiment,
                               guint wanted, GError **error);

/* The rest is for chf-view-plot.c. It lends what it gives until the turn ends, and each is brought
 * up to date first. */
void chf_view_cache_begin_turn(ChfViewCache *self);
void chf_view_cache_end_turn(ChfViewCache *self);

ChfExperiment *chf_view_cache_experiment(ChfViewCache *self, ChfProject *project, gint64 id,
                                         GError **error);

/* With all that is `wanted`, and with `metric` unless that is -1. */
const ChfResults *chf_view_cache_results(ChfViewCache *self, ChfProject *project,
                                         const ChfExperiment *experiment, guint wanted, int metric,
                                         GError **error);

/* ChfLeague. The caller updates the one that it needs. */
GPtrArray *chf_view_cache_leagues(ChfViewCache *self, const ChfExperiment *experiment);
