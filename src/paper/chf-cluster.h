/* Export for Cluster: a design, and the scripts by which Slurm runs it in shards and merges them.
 */
#pragma once

#include "core/chf-design.h"
#include "store/chf-project.h"

/* `shards`, `cores` and `hours`. */
extern const ChfParam chf_cluster_params[];

/* Refuses an experiment whose calls have been paid for, as the cluster would buy them again. */
gboolean chf_cluster_check_unbought(ChfProject *project, const char *name, GError **error);

/* Writes a new folder, whole or not at all. `given` has any of the settings. */
gboolean chf_cluster_export(const ChfDesign *design, JsonObject *given, const char *path,
                            GError **error);
