/* The experiments of a project. One is a draft until it is first run, and frozen once it has
 * results: a finished run, some training, or a call that a model answered. */
#pragma once

#include "core/chf-shard.h"
#include "store/chf-project.h"

typedef struct ChfExperiment ChfExperiment;

/* An experiment as it was last run. It never changes, so threads share it. */
struct ChfExperiment {
    gint64 id;
    gint64 owner;      /* `id`, or for a pilot that of the experiment that it tries out */
    ChfDesign *design; /* its conditions have their ids */
    char *stored;      /* the design's text in the project */
    JsonObject *prompts;
    gint64 rules_version;
    ChfShard shard; /* the part of it that this project is for */
    gint64 shard_runs;
    gboolean awaits_shards; /* a merge had left it incomplete, when it was loaded */

    /* Only where it is a scoring pass: the experiment whose runs its own are about, and what gives
     * the game's state one of those, ahead of each start(). */
    ChfExperiment *subject;
    gboolean (*fetch)(gpointer state, ChfProject *project, gint64 replication, GError **error);
};

ChfExperiment *chf_experiment_new_empty(void);
ChfExperiment *chf_experiment_ref(ChfExperiment *self);
void chf_experiment_unref(ChfExperiment *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfExperiment, chf_experiment_unref)

ChfExperiment *chf_experiment_load(ChfProject *project, gint64 id, GError **error);
ChfExperiment *chf_experiment_load_by_name(ChfProject *project, const char *name, GError **error);

/* The runs that this project is to have of it. */
gint64 chf_experiment_count_runs(const ChfExperiment *self);

/* Refuses an id that no listed experiment has. */
char *chf_experiment_find_name(ChfProject *project, gint64 id, GError **error);

/* Claims the experiment of the design's name and stores the design as what it now runs: anew, or,
 * if it has results, as an extension of them. */
ChfExperiment *chf_experiment_launch(ChfProject *project, const ChfDesign *design, GError **error);

/* Likewise, but as that shard, and refuses results that are of another. With a count of 0 it is the
 * whole experiment. */
ChfExperiment *chf_experiment_launch_shard(ChfProject *project, const ChfDesign *design,
                                           ChfShard shard, GError **error);

/* A pilot is an experiment of its own that is in no list. This stores `pilot` as the design's pilot
 * of that number, and the design as a draft unless it has been run. It claims the design's name. */
ChfExperiment *chf_experiment_launch_pilot(ChfProject *project, const ChfDesign *design,
                                           const ChfDesign *pilot, gint64 number, GError **error);

/* Sets `number` to how many pilots the experiment of that name has had, and `pilot` to the last. */
gboolean chf_experiment_last_pilot(ChfProject *project, const char *name, gint64 *number,
                                   ChfExperiment **pilot, GError **error);

/* Sets `newer` if the experiment has since been changed or started afresh, as by another program.
 */
gboolean chf_experiment_reload(ChfProject *project, const ChfExperiment *self,
                               ChfExperiment **newer, GError **error);

/* Refuses an experiment whose game has since changed its rules. */
gboolean chf_experiment_check_playable(const ChfExperiment *self, GError **error);

typedef struct {
    gint64 id;
    char *name;
    JsonObject *json; /* the draft if there is one, or else the design; under `name` */
    gboolean launched, has_draft;
    gint64 planned, finished; /* runs */
} ChfListing;

/* ChfListing, oldest first. */
GPtrArray *chf_experiments_list(ChfProject *project, GError **error);

/* The gint64 id of each listed experiment that has been run. */
GArray *chf_experiments_list_launched(ChfProject *project, GError **error);

/* With `*id` 0 it adds an experiment and sets `*id`. A draft need not be a valid design. */
gboolean chf_experiment_save_draft(ChfProject *project, gint64 *id, const char *name,
                                   JsonObject *draft, GError **error);

/* With its pilots and its scoring passes. */
gboolean chf_experiment_delete(ChfProject *project, gint64 id, GError **error);
