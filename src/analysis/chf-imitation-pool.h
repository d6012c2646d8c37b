/* An experiment's recorded moves, as a pool to imitate. */
#pragma once

#include "learn/chf-imitation.h"
#include "store/chf-experiment.h"

/* Whose moves. */
typedef struct {
    int side;
    const char *group;     /* NULL for all that have that role */
    GPtrArray *conditions; /* borrowed ChfConditions; NULL for all */
} ChfImitated;

typedef struct {
    ChfPool pool;
    const ChfCondition *condition; /* one that gave moves */
    char *whose;                   /* "seller (llm)", for each group and kind that did */
    guint n_conditions;            /* that did */
    gint64 invalid;                /* runs that were left out */
    gint64 barren;                 /* valid ones that gave no move */
    gboolean capped;               /* there were more runs than were read */
} ChfImitationPool;

/* Refuses an experiment that has no moves which a learner could make. */
gboolean chf_imitation_check_source(const ChfDesign *design, GError **error);

/* The names of the groups that play a side in some condition, in order. */
GStrv chf_imitation_list_groups(const ChfDesign *design, int side);

/* Reads the conditions' unbroken prefixes, a replication of each in turn, until it has 50,000 moves
 * or has read 200,000 runs. The project must be held still. */
ChfImitationPool *chf_imitation_pool_read(ChfProject *project, const ChfExperiment *experiment,
                                          const ChfImitated *imitated, GCancellable *cancellable,
                                          GError **error);
void chf_imitation_pool_free(ChfImitationPool *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfImitationPool, chf_imitation_pool_free)
