/* What a project keeps about the shards that were merged into it, as part of a write. */
#pragma once

#include "store/chf-experiment.h"

/* Takes over the plans of `part`, and what it may have spent outside its journal. Each counts once,
 * however often the shard is merged. */
gboolean chf_merge_record_shard(ChfProject *target, gint64 id, ChfProject *shard,
                                const ChfExperiment *part, GError **error);

/* For an experiment that has no results, and whose shards have begun again and will tell anew what
 * they have spent. */
gboolean chf_merge_forget_shards(ChfProject *target, gint64 id, GError **error);
