#include "analysis/chf-bounds.h"

ChfRateBounds chf_rate_bounds(const ChfSampling *sample, const ChfMoments *moments,
                              const gint64 *invalid, const double *doubts) {
    ChfSampling whole = *sample;
    double x = 0;
    double y = 0;
    double doubt = 0;
    for (guint i = 0; i < whole.n_strata; i++) {
        whole.runs[i] += invalid[i];
        double weight = chf_sampling_weight(&whole, i);
        x += weight * moments[i].sum_x;
        y += weight * moments[i].sum_y;
        doubt += weight * doubts[i];
    }
    return chf_sampling_is_whole(&whole) && y + doubt > 0
               ? (ChfRateBounds){x / (y + doubt), (x + doubt) / (y + doubt)}
               : CHF_NO_RATE_BOUNDS;
}
