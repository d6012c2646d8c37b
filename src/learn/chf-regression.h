/* Multinomial logistic regression on cues that pile up as a game goes on. The chance of a type is
 * its share of the games' source, times the exponential of its summed weights, scaled to sum to 1.
 * So the weights are log likelihood ratios, whatever the shares were. */
#pragma once

#include "core/chf-game.h"

#include <gio/gio.h>

#define CHF_MAX_TYPES CHF_MAX_STRATA

/* What one or more games said. Each stage is a case, with all cues up to its end. */
typedef struct {
    const guint32 *cues, *ends;
    guint n_stages;
    guint source;
} ChfTale;

typedef struct {
    guint n_types, n_cues, n_tales;
    const ChfTale *tales;
    const double *games;  /* for each tale in turn, those of each type */
    const double *shares; /* for each source in turn; they need not sum to 1 */
} ChfRegression;

/* Moves `weights`, which are for each cue in turn, to where the cases' summed cross-entropy plus
 * `penalty` / 2 times the summed squares is within `slack` of its least. */
void chf_regression_fit(const ChfRegression *self, double penalty, double slack, double *weights,
                        GCancellable *cancellable);

/* For each tale in turn, its stages' summed cross-entropy if it were of each type. */
double *chf_regression_losses(const ChfRegression *self, const double *weights);

/* Sets `chances`. Returns the logarithm of what they were scaled by. */
double chf_regression_chances(const double *shares, const double *scores, guint n_types,
                              double *chances);
