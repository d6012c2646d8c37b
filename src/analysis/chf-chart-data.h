/* What one condition's runs add up to for a chart that is not of a metric. */
#pragma once

#include "analysis/chf-curve.h"
#include "analysis/chf-endings.h"
#include "analysis/chf-split.h"
#include "analysis/chf-traces.h"
#include "analysis/chf-winners.h"

#define CHF_CALIBRATION_BINS 10

typedef struct {
    ChfMoments *moments; /* for each stratum: x is what happened, and y its stated probability */
    guint32 first_replication;
    double least, greatest; /* of its probabilities */
} ChfCalibrationBin;

typedef struct {
    const ChfCondition *condition; /* NULL where the chart is not wanted, or has no meaning */
    gint64 runs;                   /* that have something to plot */
    guint series_width;
    ChfPoints points;
    ChfSplit by;
    ChfCurve *curves; /* for each slot */
    ChfCalibrationBin *bins;
    ChfWinners *winners;
    ChfEndings *endings; /* chf_chart_data_add() leaves these to its caller */
    ChfTraces *traces;
    /* Of paths, a slot for each step, and within that for each category. Else, for each bin of a
     * calibration, or for a scatter's line. */
    ChfPolicySums *by_policy;
} ChfChartData;

void chf_chart_data_init(ChfChartData *self, const ChfChartRecipe *recipe,
                         const ChfCondition *condition, const ChfSampling *sample,
                         guint n_conditions);
void chf_chart_data_clear(ChfChartData *self);

/* What chf_runs_read() must read for chf_chart_data_add(), once any traces are full. */
guint64 chf_chart_parts(const ChfGame *game, const ChfChartRecipe *recipe);

void chf_chart_data_add(ChfChartData *self, const ChfChartRecipe *recipe, const ChfOutcome *outcome,
                        guint stratum);

/* These take the sample that it was made with. The first returns a category's ChfCurvePoints. */
GArray *chf_chart_data_path(const ChfChartData *self, const ChfSampling *sample, guint category,
                            guint last_step);
ChfEstimate chf_chart_data_bin_share(const ChfChartData *self, const ChfSampling *sample,
                                     guint bin);
