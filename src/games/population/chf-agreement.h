/* How far communities agree. */
#pragma once

#include "core/chf-census.h"

/* The chances that two different agents prefer the same name: two of one community, and two of
 * different ones. NAN where there is no such pair. */
typedef struct {
    double within, between;
} ChfAgreement;

/* For a network that has communities. `preferred` is as in a ChfCensus. */
ChfAgreement chf_agreement_measure(const ChfNetwork *network, const guint32 *preferred);
