#pragma once

#include "core/chf-distribution.h"
#include "games/offers/chf-offers.h"

#define MAX_ATTRIBUTES 10

typedef enum { BOTH_UNAWARE, FULL_INFORMATION } Information;

typedef struct {
    OfferRules offers;
    JsonObject *attributes, *weights, *chinese_names;
    ChfDistribution base[N_SIDES];
    double weight_spread, curvature;
    int information;
    gboolean tell_prior;
} Rules;

extern const ChfParam chf_bundles_rules[];
/* A row of `weights` is read into a double for each side. */
extern const ChfParam chf_bundles_weight_columns[];
