/* Twins fitted to an experiment, and the check of them against its runs. It never changes once it
 * is made, so threads share it. */
#pragma once

#include "analysis/chf-decisions.h"
#include "analysis/chf-twin-comparison.h"
#include "store/chf-experiment.h"

#include <gio/gio.h>

/* One twin at one temperature. */
typedef struct {
    double temperature; /* NAN where the source has none */
    ChfDecisions *decisions;
    GArray *rates; /* ChfRate */
    ChfLogLoss loss;
} ChfFitCheck;

typedef struct {
    JsonObject *json; /* as it goes into designs */
    const char *name; /* in `json` */
    GArray *fits;     /* ChfFitCheck, coldest first */

    /* Where it first played. */
    const ChfCondition *condition;
    const ChfGroup *group;
    gint64 runs, last_run;
    guint fewest_agents, most_agents;
} ChfFittedTwin;

/* One of the source's conditions, played again by twins. */
typedef struct {
    const ChfCondition *condition;
    ChfCondition *twinned; /* NULL if a group that needs a twin has none, and then: */
    char *why_left_out;
    ChfFittedTwin **twins; /* for each group, or NULL */
    ChfRunSample real, twin;
    GArray *comparisons; /* ChfTwinComparison; NULL unless twins played */
} ChfTwinTrial;

typedef struct {
    ChfExperiment *experiment;
    GPtrArray *twins;     /* ChfFittedTwin; at least one */
    ChfTwinTrial *trials; /* one for each condition */
    guint n_trials;
    gint64 runs_read, invalid;
} ChfFitting;

/* Reads each condition's unbroken prefix of runs: 2,000 at most, and no more once they have had 5
 * million steps. The project must be held still. */
ChfFitting *chf_fitting_new(ChfProject *project, ChfExperiment *experiment,
                            GCancellable *cancellable, GError **error);
ChfFitting *chf_fitting_ref(ChfFitting *self);
void chf_fitting_unref(ChfFitting *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfFitting, chf_fitting_unref)

static inline const ChfTwinning *chf_fitting_twinning(const ChfFitting *self) {
    return self->experiment->design->game->twinning;
}
