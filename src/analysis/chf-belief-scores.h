/* Estimates from a belief model's held-out games. Conditions share scenarios, so the scenario is
 * the unit, and an estimate's n counts those. */
#pragma once

#include "analysis/chf-belief-fit.h"

#define CHF_ALL_CELLS G_MAXUINT
#define CHF_CALIBRATION_BINS 10

extern const ChfChoice chf_beliefs_by[], chf_belief_scores[];

ChfEstimate chf_belief_score(const ChfBeliefFit *fit, guint cell, ChfBeliefBy by,
                             ChfBeliefScore score);

/* By how much the model does better than `rival` in the same games. */
ChfEstimate chf_belief_gain(const ChfBeliefFit *fit, guint cell, ChfBeliefBy rival,
                            ChfBeliefScore score);

/* Of the games in which the model gave its likeliest type a chance in one tenth of the range. */
typedef struct {
    guint games;
    double confidence; /* their mean chance */
    ChfEstimate right;
} ChfCalibrationBin;

ChfCalibrationBin chf_belief_calibration(const ChfBeliefFit *fit, guint bin);
