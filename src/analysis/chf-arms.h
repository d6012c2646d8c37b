/* Reads a condition's ChfArms, one for each measure. */
#pragma once

#include "analysis/chf-arm.h"
#include "analysis/chf-results.h"
#include "scoring/chf-pass.h"

#include <gio/gio.h>

/* The measures that one reading of the runs is for. */
typedef struct {
    ChfProject *project;
    GCancellable *cancellable;
    const ChfMeasure *measures;
    guint n_measures;
    gboolean has_policies; /* in any condition that is compared */
} ChfArmBatch;

/* An arm stays empty where its metric has no meaning. */
GArray *chf_arms_read_runs(const ChfArmBatch *batch, const ChfDesign *design, guint cell,
                           GError **error);

/* The measures are a pass's, as chf-compared-measures.h gives them. */
GArray *chf_arms_read_scores(const ChfArmBatch *batch, ChfPass *pass, guint cell, GError **error);
