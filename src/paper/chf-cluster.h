/* Export for Cluster: a design, and the scripts by which Slurm runs it in shards and merges them.
 */
#pragma once

#include "core/chf-design.h"
#include "store/chf-project.h"

/* `shards`, `cores` and `hours`. */
extern const ChfParam chf_cluster_params[];

/* The design to export for an experiment of the project, capped at what its pilots have left.
 * Refuses one whose calls have been paid for, as the cluster would buy them again. */
ChfDesign *chf_cluster_design(ChfProject *project, gint64 id, JsonObject *json, GError **error);

/* Writes a new folder, whole or not at all. `given` has any of the settings. */
gboolean chf_cluster_export(const ChfDesign *design, JsonObject *given, const char *path,
                            GError **error);
