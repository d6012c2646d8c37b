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
}

void chf_chart_data_clear(ChfChartData *self) {
    for (guint i = 0; i < chf_split_count_slots(&self->by); i++) {
        chf_curve_clear(&self->curves[i]);
    }
    for (guint i = 0; self->bins != NULL && i < CHF_CALIBRATION_BINS; i++) {
        g_free(self->bins[i].moments);
    }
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

static void add_series(ChfChartData *self, const ChfChartRecipe *recipe, const ChfOutcome *outcome,
                       guint stratum) {
    int category = chf_split_category_of(&self->by, outcome, stratum);
    if (category < 0 || outcome->series.length == 0) {
        return;
    }
    ChfCurve *curve = &self->curves[chf_split_slot(&self->by, category, stratum)];
    self->runs++;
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
        return;
    }
    /* A probability that was meant to be round must not fall a bin short by rounding. */
    double place = x * CHF_CALIBRATION_BINS + CHF_NEGLIGIBLE;
    ChfCalibrationBin *bin = &self->bins[(int)CLAMP(place, 0, CHF_CALIBRATION_BINS - 1)];
    chf_moments_add(&bin->moments[stratum], y, x);
    if (bin->first_replication == 0) {
        bin->first_replication = (guint32)outcome->replication;
        bin->least = bin->greatest = x;
    }
    bin->least = MIN(bin->least, x);
    bin->greatest = MAX(bin->greatest, x);
}
