#include "analysis/chf-comparisons.h"

#include "analysis/chf-arms.h"
#include "analysis/chf-policy-text.h"
#include "core/chf-error.h"

#include <glib/gi18n.h>

/* Measures are read a few at a time, so that no more runs' values than this are held. */
#define MOST_VALUES_AT_ONCE 6000000

static int order_by_p(gconstpointer a, gconstpointer b) {
    double one = (*(const ChfComparison *const *)a)->contrast.p;
    double other = (*(const ChfComparison *const *)b)->contrast.p;
    return (one > other) - (one < other);
}

void chf_comparisons_adjust(ChfComparison *rows, guint n) {
    g_autoptr(GPtrArray) tested = g_ptr_array_new();
    for (guint i = 0; i < n; i++) {
        if (!isnan(rows[i].contrast.p)) {
            g_ptr_array_add(tested, &rows[i]);
        }
    }
    for (guint i = 0; i < n; i++) {
        rows[i].p_holm = NAN;
        rows[i].n_tests = tested->len;
    }
    g_ptr_array_sort(tested, order_by_p);
    double highest = 0;
    for (guint i = 0; i < tested->len; i++) {
        ChfComparison *row = tested->pdata[i];
        highest = fmax(highest, fmin(1, row->contrast.p * (tested->len - i)));
        row->p_holm = highest;
    }
}

/* The references' conditions come after the design's, if they are another's. */
static guint place_reference(const ChfCompareFamily *family, guint reference) {
    return reference + (family->references != family->design ? family->design->conditions->len : 0);
}

static gboolean has_meaning(const ChfCompareFamily *family, const ChfMeasure *measure,
                            const ChfCondition *condition) {
    return family->choice.pass != NULL ||
           chf_metric_why_not_in(&condition->game->metrics[measure->metric], condition) == NULL;
}

static void compare_measure(ChfComparisons *self, const ChfArmBatch *batch, guint measure,
                            GArray **arms) {
    const ChfCompareFamily *family = self->family;
    guint first = self->rows->len;
    for (guint i = 0; i < family->pairs->len; i++) {
        ChfComparedPair pair = g_array_index(family->pairs, ChfComparedPair, i);
        const ChfCondition *condition = family->design->conditions->pdata[pair.condition];
        const ChfCondition *reference = family->references->conditions->pdata[pair.reference];
        if (has_meaning(family, &batch->measures[measure], condition) &&
            has_meaning(family, &batch->measures[measure], reference)) {
            ChfComparison row = {
                batch->measures[measure], pair,
                chf_contrast_make(
                    &g_array_index(arms[pair.condition], ChfArm, measure),
                    &g_array_index(arms[place_reference(family, pair.reference)], ChfArm, measure),
                    chf_conditions_share_scenarios(condition, reference))};
            g_array_append_val(self->rows, row);
        }
    }
    if (self->rows->len > first) {
        chf_comparisons_adjust(&g_array_index(self->rows, ChfComparison, first),
                               self->rows->len - first);
    }
}

static gboolean ensure_arms(const ChfArmBatch *batch, const ChfDesign *design, ChfPass *pass,
                            guint cell, GArray **arms, GError **error) {
    if (*arms == NULL) {
        *arms = pass != NULL ? chf_arms_read_scores(batch, pass, cell, error)
                             : chf_arms_read_runs(batch, design, cell, error);
    }
    return *arms != NULL;
}

static gboolean compare_batch(ChfComparisons *self, const ChfArmBatch *batch, GError **error) {
    const ChfCompareFamily *family = self->family;
    const ChfFamilyChoice *choice = &family->choice;
    guint n_cells = place_reference(family, family->references->conditions->len);
    g_autofree GArray **arms = g_new0(GArray *, n_cells);
    gboolean sound = TRUE;
    for (guint i = 0; sound && i < family->pairs->len; i++) {
        const ChfComparedPair *pair = &g_array_index(family->pairs, ChfComparedPair, i);
        sound =
            ensure_arms(batch, family->design, choice->pass, pair->condition,
                        &arms[pair->condition], error) &&
            ensure_arms(batch, family->references,
                        choice->other != NULL ? choice->other_pass : choice->pass, pair->reference,
                        &arms[place_reference(family, pair->reference)], error);
    }
    for (guint i = 0; sound && i < batch->n_measures; i++) {
        compare_measure(self, batch, i, arms);
    }
    for (guint i = 0; i < n_cells; i++) {
        g_clear_pointer(&arms[i], g_array_unref);
    }
    return sound;
}

ChfComparisons *chf_comparisons_read(ChfProject *project, ChfCompareFamily *family,
                                     const GArray *measures, GCancellable *cancellable,
                                     GError **error) {
    g_autoptr(ChfComparisons) self = g_atomic_rc_box_new0(ChfComparisons);
    self->family = chf_compare_family_ref(family);
    self->rows = g_array_new(FALSE, FALSE, sizeof(ChfComparison));
    gint64 runs = chf_design_count_runs(family->design) +
                  (family->choice.other != NULL ? chf_design_count_runs(family->references) : 0);
    guint at_once = (guint)MAX(MOST_VALUES_AT_ONCE / runs, 1);
    for (guint first = 0; first < measures->len; first += at_once) {
        ChfArmBatch batch = {project, cancellable, &g_array_index(measures, ChfMeasure, first),
                             MIN(at_once, measures->len - first),
                             chf_comparisons_have_policies(self)};
        if (!compare_batch(self, &batch, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&self);
}

gboolean chf_comparisons_have_policies(const ChfComparisons *self) {
    return chf_design_has_policies(self->family->design) ||
           chf_design_has_policies(self->family->references);
}

gboolean chf_comparisons_check_any(const ChfComparisons *self, GError **error) {
    return self->rows->len > 0 ||
           chf_refuse(error, _("in no pair does that metric have a meaning on both sides"));
}

gboolean chf_comparisons_have_default(ChfDesign *design) {
    g_autoptr(ChfCompareFamily) family = chf_compare_family_new(design, (ChfFamilyChoice){0}, NULL);
    return family != NULL;
}

ChfComparisons *chf_comparisons_read_default(ChfProject *project, ChfDesign *design,
                                             const ChfPass *pass, const char *const *keys,
                                             GError **error) {
    g_autoptr(ChfCompareFamily) family =
        chf_compare_family_new(design, (ChfFamilyChoice){.pass = (ChfPass *)pass}, error);
    g_autoptr(GArray) measures =
        family != NULL ? chf_compared_measures(design, pass, keys, error) : NULL;
    return measures != NULL ? chf_comparisons_read(project, family, measures, NULL, error) : NULL;
}

char *chf_comparison_key(const ChfCompareFamily *family, const ChfComparison *row) {
    return chf_compared_key(&row->measure, family->design, family->choice.pass);
}

char *chf_comparison_describe(const ChfCompareFamily *family, const ChfComparison *row) {
    return chf_compared_describe(&row->measure, family->design, family->choice.pass);
}

ChfComparisons *chf_comparisons_ref(ChfComparisons *self) {
    return g_atomic_rc_box_acquire(self);
}

static void clear_comparisons(gpointer data) {
    ChfComparisons *self = data;
    chf_compare_family_unref(self->family);
    g_array_unref(self->rows);
}

void chf_comparisons_unref(ChfComparisons *self) {
    g_atomic_rc_box_release_full(self, clear_comparisons);
}
