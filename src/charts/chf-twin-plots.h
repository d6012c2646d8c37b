/* The figures of the check of twins. */
#pragma once

#include "analysis/chf-twin-fitting.h"
#include "charts/chf-plot.h"

/* The real runs' mean curve under the twin's, for a trial that has comparisons. */
ChfPlot *chf_twin_curves_plot(const ChfTwinTrial *trial);

/* Each rate as it was measured and as it was fitted. */
ChfPlot *chf_twin_rates_plot(const ChfFittedTwin *twin, const ChfFitCheck *fit);
