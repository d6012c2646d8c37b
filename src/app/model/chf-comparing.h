/* Compares an experiment's conditions in one measure, on another thread. */
#pragma once

#include "analysis/chf-comparisons.h"
#include "analysis/chf-power-request.h"

typedef struct {
    ChfExperiment *experiment;
    ChfExperiment *other; /* whose conditions are the references, or NULL */
    ChfDesign *piloted;   /* in place of those two: the design whose last pilot is read */
    ChfFamilyChoice choice;
    guint measure; /* a place in the summary */
} ChfCompareSpec;

/* The copy holds references of its own. */
ChfCompareSpec chf_compare_spec_copy(const ChfCompareSpec *spec);
void chf_compare_spec_clear(ChfCompareSpec *self);

typedef struct {
    GStrv measures;              /* the names of all; NULL if the family was refused */
    ChfComparisons *comparisons; /* with rows; or NULL, and then there is an error */
    ChfPowerRequest power;
} ChfCompared;

typedef void (*ChfComparedFunc)(gpointer owner, const ChfCompared *compared, const GError *error);

void chf_comparing_start(const char *path, const ChfCompareSpec *spec, ChfComparedFunc done,
                         gpointer owner, GCancellable *cancellable);
