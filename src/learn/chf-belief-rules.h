/* How a belief is scored, in a game's results and in a belief model's check alike. */
#pragma once

#include <glib.h>
#include <math.h>

/* A cross-entropy takes no probability to be less than this, so that it stays finite. */
#define CHF_LEAST_PROBABILITY 0.001

static inline double chf_belief_cross_entropy(const double *belief, guint truth) {
    return 0 - log(fmax(belief[truth], CHF_LEAST_PROBABILITY));
}

static inline double chf_belief_brier(const double *belief, guint n_types, guint truth) {
    double sum = 0;
    for (guint type = 0; type < n_types; type++) {
        double error = belief[type] - (type == truth);
        sum += error * error;
    }
    return sum;
}

/* The first, where several are. */
static inline guint chf_belief_likeliest(const double *belief, guint n_types) {
    guint likeliest = 0;
    for (guint type = 1; type < n_types; type++) {
        likeliest = belief[type] > belief[likeliest] ? type : likeliest;
    }
    return likeliest;
}
