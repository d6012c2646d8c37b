#include "analysis/chf-log-rank.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

static double time_at(const GArray *durations, guint place) {
    return g_array_index(durations, ChfDuration, place).time;
}

/* Moves `place` past the runs that stopped at `time`, and returns how many of them ended. */
static double pass_time(const GArray *durations, guint *place, double time) {
    double ended = 0;
    for (; *place < durations->len && time_at(durations, *place) == time; ++*place) {
        ended += !g_array_index(durations, ChfDuration, *place).censored;
    }
    return ended;
}

double chf_log_rank_p(const GArray *one, const GArray *other) {
    double excess = 0;
    double variance = 0;
    for (guint i = 0, j = 0; i < one->len && j < other->len;) {
        double at_risk = (double)(one->len - i) + (other->len - j);
        double share = (one->len - i) / at_risk;
        double time = fmin(time_at(one, i), time_at(other, j));
        double own = pass_time(one, &i, time);
        double ended = own + pass_time(other, &j, time);
        excess += own - ended * share;
        variance += ended * share * (1 - share) * (at_risk - ended) / (at_risk - 1);
    }
    return variance > 0 ? 2 * gsl_cdf_ugaussian_Q(fabs(excess) / sqrt(variance)) : NAN;
}
