#include "analysis/chf-comparisons.h"

#include "core/chf-error.h"
#include "store/chf-runs.h"

#include <glib/gi18n.h>

/* Measures are read a few at a time, so that no more runs' values than this are held. */
#define MOST_VALUES_AT_ONCE 6000000

static gboolean is_called(const ChfMeasure *measure, const ChfGame *game, const char *key) {
    g_autofree char *own = chf_measure_key(measure, game);
    return g_str_equal(own, key) || g_str_equal(game->metrics[measure->metric].key, key);
}

static void refuse_metric(const ChfResults *results, const char *key, GError **error) {
    g_autoptr(GString) known = g_string_new(NULL);
    for (guint i = 0; i < results->n_metrics; i++) {
        const ChfMetric *metric = &results->design->game->metrics[i];
        if (chf_metric_applies(metric, results->design)) {
            g_string_append(g_string_append(known, known->len > 0 ? ", " : ""), metric->key);
        }
    }
    chf_refuse(error, _("the summary has no metric called “%s”; it has %s"), key, known->str);
}

GArray *chf_comparable_measures(ChfDesign *design, const char *const *keys, GError **error) {
    g_autoptr(ChfResults) results = chf_results_new(design, CHF_WANT_SUMMARY);
    const GArray *all = results->measures;
    g_autofree gboolean *is_picked = g_new0(gboolean, all->len + 1);
    for (const char *const *key = keys; key != NULL && *key != NULL; key++) {
        gboolean is_known = FALSE;
        for (guint i = 0; i < all->len; i++) {
            if (is_called(&g_array_index(all, ChfMeasure, i), design->game, *key)) {
                is_known = is_picked[i] = TRUE;
            }
        }
        if (!is_known) {
            refuse_metric(results, *key, error);
            return NULL;
        }
    }
    GArray *picked = g_array_new(FALSE, FALSE, sizeof(ChfMeasure));
    for (guint i = 0; i < all->len; i++) {
        g_array_append_vals(picked, &g_array_index(all, ChfMeasure, i),
                            keys == NULL || is_picked[i]);
    }
    return picked;
}

/* The measures that one pass over the runs is for. */
typedef struct {
    ChfProject *project;
    GCancellable *cancellable;
    const ChfMeasure *measures;
    guint n_measures;
} Pass;

typedef struct {
    const Pass *pass;
    ChfSampling sample;
    ChfMetricData **data; /* by measure; NULL where the metric has no meaning */
    GByteArray *strata;
    gint64 invalid;
} Reader;

/* A metric's measures follow one another, and share its data. */
static gboolean begins_metric(const Pass *pass, guint measure) {
    return measure == 0 || pass->measures[measure].metric != pass->measures[measure - 1].metric;
}

static gboolean add_run(const ChfOutcome *outcome, gpointer data, GError **error) {
    Reader *reader = data;
    if (outcome->replication != reader->strata->len + 1) {
        return TRUE;
    }
    int stratum = outcome->end != CHF_END_INVALID ? chf_sampling_add(&reader->sample, outcome) : -1;
    g_byte_array_append(reader->strata, &(guint8){stratum >= 0 ? (guint8)stratum : CHF_NO_STRATUM},
                        1);
    reader->invalid += stratum < 0;
    for (guint i = 0; stratum >= 0 && i < reader->pass->n_measures; i++) {
        if (reader->data[i] != NULL && begins_metric(reader->pass, i)) {
            chf_metric_data_add(reader->data[i], outcome, stratum);
        }
    }
    return !g_cancellable_set_error_if_cancelled(reader->pass->cancellable, error);
}

/* Returns an arm for each measure. */
static GArray *read_arms(const Pass *pass, const ChfDesign *design, guint cell, GError **error) {
    const ChfCondition *condition = design->conditions->pdata[cell];
    g_autoptr(GByteArray) strata = g_byte_array_new();
    g_autofree ChfMetricData **data = g_new0(ChfMetricData *, pass->n_measures);
    g_autofree ChfPoints *values = g_new0(ChfPoints, pass->n_measures);
    g_autoptr(GPtrArray) owned =
        g_ptr_array_new_with_free_func((GDestroyNotify)chf_metric_data_free);
    Reader reader = {pass, chf_sampling_make(condition), data, strata};
    guint64 parts = chf_sampling_parts(&reader.sample);
    for (guint i = 0; i < pass->n_measures; i++) {
        const ChfMeasure *measure = &pass->measures[i];
        const ChfMetric *metric = &design->game->metrics[measure->metric];
        if (chf_metric_why_not_in(metric, condition) != NULL) {
            continue;
        }
        if (begins_metric(pass, i)) {
            g_ptr_array_add(owned, chf_metric_data_new(metric, condition, &reader.sample));
        }
        data[i] = owned->pdata[owned->len - 1];
        chf_metric_data_collect(data[i], measure->category, measure->value, &values[i]);
        parts |= chf_metric_parts(design->game, metric);
    }
    gboolean sound = chf_runs_read(pass->project, condition, (ChfRange){1, design->replications},
                                   parts, add_run, &reader, error);
    g_autoptr(GArray) arms = g_array_new(FALSE, TRUE, sizeof(ChfArm));
    g_array_set_clear_func(arms, (GDestroyNotify)chf_arm_clear);
    g_array_set_size(arms, pass->n_measures);
    for (guint i = 0; i < pass->n_measures; i++) {
        const ChfMeasure *measure = &pass->measures[i];
        if (sound && data[i] != NULL) {
            ChfReading reading = chf_metric_data_read(data[i], measure->category, measure->value);
            ChfArm *arm = &g_array_index(arms, ChfArm, i);
            *arm = (ChfArm){chf_effect_kind_of(&design->game->metrics[measure->metric]),
                            reading.estimate, strata->len, reader.invalid, reading.censored};
            chf_arm_fill(arm, &values[i], &reader.sample, strata->data);
        }
        chf_points_clear(&values[i]);
    }
    return sound ? g_steal_pointer(&arms) : NULL;
}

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

static void compare_measure(ChfComparisons *self, const Pass *pass, guint measure, GArray **arms) {
    const ChfCompareFamily *family = self->family;
    const ChfMetric *metric = &family->design->game->metrics[pass->measures[measure].metric];
    guint first = self->rows->len;
    for (guint i = 0; i < family->pairs->len; i++) {
        ChfComparedPair pair = g_array_index(family->pairs, ChfComparedPair, i);
        const ChfCondition *condition = family->design->conditions->pdata[pair.condition];
        const ChfCondition *reference = family->references->conditions->pdata[pair.reference];
        if (chf_metric_why_not_in(metric, condition) == NULL &&
            chf_metric_why_not_in(metric, reference) == NULL) {
            ChfComparison row = {
                pass->measures[measure], pair,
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

static gboolean ensure_arms(const Pass *pass, const ChfDesign *design, guint cell, GArray **arms,
                            GError **error) {
    *arms = *arms != NULL ? *arms : read_arms(pass, design, cell, error);
    return *arms != NULL;
}

static gboolean make_pass(ChfComparisons *self, const Pass *pass, GError **error) {
    const ChfCompareFamily *family = self->family;
    guint n_cells = place_reference(family, family->references->conditions->len);
    g_autofree GArray **arms = g_new0(GArray *, n_cells);
    gboolean sound = TRUE;
    for (guint i = 0; sound && i < family->pairs->len; i++) {
        const ChfComparedPair *pair = &g_array_index(family->pairs, ChfComparedPair, i);
        sound = ensure_arms(pass, family->design, pair->condition, &arms[pair->condition], error) &&
                ensure_arms(pass, family->references, pair->reference,
                            &arms[place_reference(family, pair->reference)], error);
    }
    for (guint i = 0; sound && i < pass->n_measures; i++) {
        compare_measure(self, pass, i, arms);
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
        Pass pass = {project, cancellable, &g_array_index(measures, ChfMeasure, first),
                     MIN(at_once, measures->len - first)};
        if (!make_pass(self, &pass, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&self);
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
                                             GError **error) {
    g_autoptr(ChfCompareFamily) family =
        chf_compare_family_new(design, (ChfFamilyChoice){0}, error);
    g_autoptr(GArray) measures = chf_comparable_measures(design, NULL, NULL);
    return family != NULL ? chf_comparisons_read(project, family, measures, NULL, error) : NULL;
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
