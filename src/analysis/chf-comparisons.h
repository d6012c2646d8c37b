/* A family's pairs of conditions, compared in some measures. Each condition counts its unbroken
 * prefix of replications, as in the summary. */
#pragma once

#include "analysis/chf-compare-family.h"
#include "analysis/chf-contrast.h"
#include "analysis/chf-results.h"

#include <gio/gio.h>

typedef struct {
    ChfMeasure measure;
    ChfComparedPair pair;
    ChfContrast contrast;
    double p_holm;
    guint n_tests; /* that it is adjusted over: the pairs that have a p for this measure */
} ChfComparison;

/* It never changes, so threads share it. */
typedef struct {
    ChfCompareFamily *family;
    /* ChfComparison, by measure and then pair; none where the metric has no meaning on a side. */
    GArray *rows;
} ChfComparisons;

/* The ChfMeasures of a design's summary. `keys` picks some, each by its own key or its metric's; an
 * unknown one is refused. NULL picks all. */
GArray *chf_comparable_measures(ChfDesign *design, const char *const *keys, GError **error);

ChfComparisons *chf_comparisons_read(ChfProject *project, ChfCompareFamily *family,
                                     const GArray *measures, GCancellable *cancellable,
                                     GError **error);

/* Refuses comparisons that have no rows. */
gboolean chf_comparisons_check_any(const ChfComparisons *self, GError **error);

/* Of the default family, in every measure. */
gboolean chf_comparisons_have_default(ChfDesign *design);
ChfComparisons *chf_comparisons_read_default(ChfProject *project, ChfDesign *design,
                                             GError **error);

ChfComparisons *chf_comparisons_ref(ChfComparisons *self);
void chf_comparisons_unref(ChfComparisons *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfComparisons, chf_comparisons_unref)

/* Sets `p_holm` and `n_tests` in one measure's rows. */
void chf_comparisons_adjust(ChfComparison *rows, guint n);
