/* A part of an experiment's runs, for one task of a cluster. Which shard has a run does not depend
 * on the number of replications, so shards can gain more. Stored shards rest on this rule. */
#pragma once

#include "core/chf-design.h"
#include "core/chf-model.h"

#define CHF_MAX_SHARDS 10000

typedef struct {
    gint64 number; /* from 1 */
    gint64 count;  /* 0 for a whole experiment */
} ChfShard;

/* Reads "I/N". */
gboolean chf_shard_parse(const char *text, ChfShard *shard, GError **error);

/* Refuses a design that cannot be run in parts. */
gboolean chf_shard_check_design(const ChfDesign *design, GError **error);

/* The number of the shard that has a run. It has those after it too, up to `last`. */
gint64 chf_shard_owner(const ChfDesign *design, gint64 count, guint cell, gint64 replication,
                       gint64 *last);

/* Likewise for a training, which goes with the runs of its policy. */
gint64 chf_shard_trainer(const ChfDesign *design, gint64 count, guint cell, guint policy);

gint64 chf_shard_count_runs(ChfShard self, const ChfDesign *design, guint cell);

/* An equal share, as one that followed the runs would change with the replications, when other
 * shards may have spent theirs. */
double chf_shard_budget_usd(ChfShard self, const ChfDesign *design);

/* The model with the shard's share of its limits, and one call at a time at least. */
ChfModel chf_shard_model(ChfShard self, const ChfModel *model);
