/* A prior over an amount of money. Amounts are never negative, so a normal is truncated at 0. */
#pragma once

#include "core/chf-json.h"

typedef enum {
    CHF_DISTRIBUTION_FIXED,
    CHF_DISTRIBUTION_UNIFORM,
    CHF_DISTRIBUTION_NORMAL,
    CHF_DISTRIBUTION_LOGNORMAL,
} ChfDistributionKind;

typedef struct {
    ChfDistributionKind kind;
    double a, b;       /* the value; low and high; mean and sd; mu and sigma */
    gboolean relative; /* a multiple of another value */
} ChfDistribution;

/* `base` is the one key that "times" may name, or NULL. */
gboolean chf_distribution_read(JsonNode *node, const char *base, const char *path,
                               ChfDistribution *out, GError **error);
const char *chf_distribution_kind_key(ChfDistributionKind kind);

/* One uniform number makes one draw, so runs stay paired between conditions whose priors differ. */
double chf_distribution_quantile(const ChfDistribution *d, double probability, double base);

/* Turns positive weights into chances proportional to weight^(1/temperature). At temperature 0 the
 * heaviest share all the chance. */
void chf_weights_temper(double *weights, guint n, double temperature);
