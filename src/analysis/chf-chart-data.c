#include "analysis/chf-chart-data.h"

#include "store/chf-runs.h"

static gboolean is_of_series(const ChfChartRecipe *recipe) {
    return recipe->kind == CHF_CHART_CURVE || recipe->kind == CHF_CHART_PATHS;
}

void chf_chart_data_init(ChfChartData *self, const ChfChartRecipe *recipe,
                         const ChfCondition *condition, const ChfSampling *sample,
                         guint n_conditions) {
    self->condition = condition;
    if (recipe->kind == CHF_CHART_WINNERS) {
        self->winners = chf_winners_new();
    } else if (recipe->kind == CHF_CHART_ENDS) {
        self->endings = chf_endings_new(condition);
    } else if (recipe->trace != NULL) {
        self->traces = chf_traces_new(recipe, condition, n_conditions);
    } else if (is_of_series(recipe)) {
        self->series_width = chf_condition_series_width(condition);
        self->by = chf_split_make(condition, sample, chf_split_column(condition->game, recipe->by));
        self->curves = g_new0(ChfCurve, chf_split_count_slots(&self->by));
    } else if (recipe->kind == CHF_CHART_CALIBRATION) {
        self->bins = g_new0(ChfCalibrationBin, CHF_CALIBRATION_BINS);
        for (guint i = 0; i < CHF_CALIBRATION_BINS; i++) {
            self->bins[i].moments = g_new0(ChfMoments, sample->n_strata);
        }
    }
    if (recipe->kind == CHF_CHART_PATHS) {
        self->by_policy =
            chf_policy_sums_new(condition, self->by.slots_per_category, CHF_SUMS_OF_RATIO);
    } else if (self->bins != NULL || (recipe->kind == CHF_CHART_SCATTER && recipe->fitted)) {
        self->by_policy =
            chf_policy_sums_new(condition, sample->n_strata,
                                self->bins != NULL ? CHF_SUMS_OF_RATIO : CHF_SUMS_OF_SLOPE);
    }
}

void chf_chart_data_clear(ChfChartData *self) {
    for (guint i = 0; i < chf_split_count_slots(&self->by); i++) {
        chf_curve_clear(&self->curves[i]);
    }
    for (guint i = 0; self->bins != NULL && i < CHF_CALIBRATION_BINS; i++) {
        g_free(self->bins[i].moments);
    }
    chf_policy_sums_free(self->by_policy);
    g_free(self->curves);
    g_free(self->bins);
    g_clear_pointer(&self->winners, chf_winners_free);
    g_clear_pointer(&self->endings, chf_endings_free);
    g_clear_pointer(&self->traces, chf_traces_free);
    chf_points_clear(&self->points);
}

guint64 chf_chart_parts(const ChfGame *game, const ChfChartRecipe *recipe) {
    if (recipe->kind == CHF_CHART_ENDS || recipe->trace != NULL) {
        return 0;
    }
    guint64 by = recipe->by != NULL ? CHF_READ_COLUMN(chf_split_column(game, recipe->by)) : 0;
    guint64 columns = recipe->settled_rate != NULL ? CHF_READ_COLUMNS : by;
    return is_of_series(recipe) ? CHF_READ_SERIES | columns
                                : CHF_READ_COLUMN(recipe->x) | CHF_READ_COLUMN(recipe->y);
}

static gboolean is_cut_off(const ChfChartRecipe *recipe, const ChfOutcome *outcome) {
    return recipe->end != CHF_END_INVALID && outcome->end != recipe->end;
}

typedef struct {
    ChfChartData *data;
    gint64 replication;
    guint category, stratum;
} Path;

static void add_change(gpointer data, guint step, double change, gboolean is_first) {
    const Path *path = data;
    chf_policy_sums_add(path->data->by_policy, step * path->data->by.n_categories + path->category,
                        path->replication, path->stratum, change, is_first);
}

static void add_series(ChfChartData *self, const ChfChartRecipe *recipe, const ChfOutcome *outcome,
                       guint stratum) {
    int category = chf_split_category_of(&self->by, outcome, stratum);
    if (category < 0 || outcome->series.length == 0) {
        return;
    }
    ChfCurve *curve = &self->curves[chf_split_slot(&self->by, category, stratum)];
    self->runs++;
    if (self->by_policy != NULL) {
        Path path = {self, outcome->replication, category, chf_split_stratum(&self->by, stratum)};
        chf_path_list_changes(outcome->series, self->series_width, recipe->y, add_change, &path);
    }
    if (recipe->kind == CHF_CHART_PATHS) {
        chf_curve_add_path(curve, outcome, self->series_width, recipe->y);
    } else if (is_cut_off(recipe, outcome)) {
        chf_curve_add_cut_off(curve, outcome, self->series_width, recipe->y);
    } else if (recipe->settled_rate != NULL) {
        chf_curve_add_rate(curve, outcome, self->series_width, recipe->y,
                           recipe->settled_rate(self->condition, outcome));
    } else {
        chf_curve_add(curve, outcome, self->series_width, recipe->y);
    }
}

static void add_names(ChfChartData *self, const ChfChartRecipe *recipe, const ChfOutcome *outcome) {
    gboolean both = recipe->is_control == NULL;
    gboolean control = !both && recipe->is_control(self->condition);
    if (!control) {
        chf_winners_add_win(self->winners, outcome->replication,
                            is_cut_off(recipe, outcome) ? NULL : outcome->values[recipe->y].text);
    }
    if (control || both) {
        chf_winners_add_choices(self->winners, outcome->replication,
                                outcome->values[recipe->x].text);
    }
    self->runs++;
}

void chf_chart_data_add(ChfChartData *self, const ChfChartRecipe *recipe, const ChfOutcome *outcome,
                        guint stratum) {
    chf_policy_sums_count(self->by_policy, outcome->replication,
                          chf_split_stratum(&self->by, stratum));
    if (is_of_series(recipe)) {
        add_series(self, recipe, outcome, stratum);
        return;
    }
    if (recipe->kind == CHF_CHART_WINNERS) {
        add_names(self, recipe, outcome);
        return;
    }
    if (self->traces != NULL) {
        chf_traces_add(self->traces, outcome);
        return;
    }
    if (self->endings != NULL || (recipe->whole && is_cut_off(recipe, outcome))) {
        return;
    }
    gboolean single = recipe->kind == CHF_CHART_HISTOGRAM;
    double x = outcome->values[recipe->x].number;
    double y = single ? NAN : outcome->values[recipe->y].number;
    if (!isfinite(single ? x : x + y)) {
        return;
    }
    self->runs++;
    if (recipe->kind != CHF_CHART_CALIBRATION) {
        chf_points_add(&self->points, x, y, outcome->replication, stratum);
        chf_policy_sums_add(self->by_policy, 0, outcome->replication, stratum, y, x);
        return;
    }
    /* A probability that was meant to be round must not fall a bin short by rounding. */
    double place = x * CHF_CALIBRATION_BINS + CHF_NEGLIGIBLE;
    ChfCalibrationBin *bin = &self->bins[(int)CLAMP(place, 0, CHF_CALIBRATION_BINS - 1)];
    chf_moments_add(&bin->moments[stratum], y, x);
    chf_policy_sums_add(self->by_policy, (guint)(bin - self->bins), outcome->replication, stratum,
                        y, 1);
    if (bin->first_replication == 0) {
        bin->first_replication = (guint32)outcome->replication;
        bin->least = bin->greatest = x;
    }
    bin->least = MIN(bin->least, x);
    bin->greatest = MAX(bin->greatest, x);
}

GArray *chf_chart_data_path(const ChfChartData *self, const ChfSampling *sample, guint category,
                            guint last_step) {
    const ChfSampling *own = chf_split_sample(&self->by, sample);
    GArray *points = chf_curve_path_points(&self->curves[chf_split_slot(&self->by, category, 0)],
                                           own, last_step);
    g_autoptr(ChfPolicySums) by_step =
        chf_policy_sums_accumulate(self->by_policy, category, self->by.n_categories, points->len);
    for (guint step = 0; step < points->len; step++) {
        ChfEstimate *mean = &g_array_index(points, ChfCurvePoint, step).mean;
        *mean = chf_policy_sums_widen(by_step, step, own, *mean);
    }
    return points;
}

ChfEstimate chf_chart_data_bin_share(const ChfChartData *self, const ChfSampling *sample,
                                     guint bin) {
    return chf_policy_sums_widen_share(self->by_policy, bin, sample,
                                       chf_sampling_proportion(sample, self->bins[bin].moments));
}
