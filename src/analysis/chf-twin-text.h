/* The check of twins in words, alike for the window and the terminal. */
#pragma once

#include "analysis/chf-text-table.h"
#include "analysis/chf-twin-fitting.h"

/* Where twins and real runs disagree, and where that cannot be told. Sets the worst match. */
char *chf_fitting_verdict(const ChfFitting *self, ChfMatch *worst);

/* "Temperature 0.2", or "No temperature". */
char *chf_fit_check_title(const ChfFitCheck *fit);

ChfTextTable chf_trial_table(const ChfTwinTrial *trial);
ChfTextTable chf_loss_table(const ChfFittedTwin *twin);
/* Of each rate, its total and the first few places. */
ChfTextTable chf_rates_table(const ChfTwinning *twinning, const ChfFitCheck *fit);
