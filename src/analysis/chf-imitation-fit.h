/* Policies that imitate an experiment's agents, and how well they foresee moves that they have not
 * seen. */
#pragma once

#include "analysis/chf-imitation-pool.h"

/* Those of ChfImitationSettings. */
extern const ChfParam chf_imitation_params[];

typedef struct {
    JsonObject *set; /* see chf-policy-set.h */
    gboolean beats_baseline;
    const char *verdict; /* a translated headline */
    char *check;         /* sentences that add to the set's description */
} ChfImitationFit;

/* `given` has any of chf_imitation_params. The project must be held still. */
ChfImitationFit *chf_imitation_fit_new(ChfProject *project, const ChfExperiment *experiment,
                                       const ChfImitated *imitated, JsonObject *given,
                                       guint threads, GCancellable *cancellable, GError **error);
void chf_imitation_fit_free(ChfImitationFit *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfImitationFit, chf_imitation_fit_free)
