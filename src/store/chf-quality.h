/* How far each condition's data can be trusted. */
#pragma once

#include "store/chf-tally.h"

/* One way in which a model of the design was answered. Its text is interned. */
typedef struct {
    const char *model, *requested;
    const char *returned; /* NULL where the server gave no name */
    int api;              /* the ChfApi that the requests were written for */
    gboolean other_api;   /* the design names another */
    gboolean renamed;     /* somewhere in the experiment, this model returned another name */
    gint64 calls;
} ChfServing;

/* Calls count as soon as they are in the journal, and until they prove to be past the end of their
 * run. The rest is of finished runs. */
typedef struct {
    ChfTally tally; /* without the spend */
    gint64 planned;
    gint64 invalid_by[CHF_N_STATUSES];
    gint64 reasks;
    gint64 skipped, repeated; /* turns */
    gint64 identical;         /* runs whose replies are those of an earlier run of the condition */
    GArray *servings;         /* ChfServing, sorted */
} ChfQuality;

/* Remembers what it has read, so that an update reads only what is new. */
typedef struct ChfAudit ChfAudit;

ChfAudit *chf_audit_new(const ChfExperiment *experiment);
void chf_audit_free(ChfAudit *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfAudit, chf_audit_free)

/* A ChfQuality for each of the design's conditions, and then one of them all. The project must be
 * held still. After a failure the audit is of no more use. */
GArray *chf_audit_update(ChfAudit *self, ChfProject *project, GError **error);

gboolean chf_quality_has_renamed_model(const ChfQuality *quality);
