/* A family's pairs of conditions, compared in some measures. Each condition counts its unbroken
 * prefix of replications, as in the summary. */
#pragma once

#include "analysis/chf-compare-family.h"
#include "analysis/chf-compared-measures.h"
#include "analysis/chf-contrast.h"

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

ChfComparisons *chf_comparisons_read(ChfProject *project, ChfCompareFamily *family,
                                     const GArray *measures, GCancellable *cancellable,
                                     GError **error);

/* Whether a learner plays on any side. */
gboolean chf_comparisons_have_policies(const ChfComparisons *self);

/* Refuses comparisons that have no rows. */
gboolean chf_comparisons_check_any(const ChfComparisons *self, GError **error);

/* Of the default family. `pass` and `keys` are as for chf_compared_measures(). */
gboolean chf_comparisons_have_default(ChfDesign *design);
ChfComparisons *chf_comparisons_read_default(ChfProject *project, ChfDesign *design,
                                             const ChfPass *pass, const char *const *keys,
                                             GError **error);

/* Of a row's measure. */
char *chf_comparison_key(const ChfCompareFamily *family, const ChfComparison *row);
char *chf_comparison_describe(const ChfCompareFamily *family, const ChfComparison *row);

ChfComparisons *chf_comparisons_ref(ChfComparisons *self);
void chf_comparisons_unref(ChfComparisons *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfComparisons, chf_comparisons_unref)

/* Sets `p_holm` and `n_tests` in one measure's rows. */
void chf_comparisons_adjust(ChfComparison *rows, guint n);
