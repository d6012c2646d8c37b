#include "analysis/chf-trend.h"

#include "analysis/chf-families.h"
#include "analysis/chf-scope.h"
#include "analysis/chf-stats.h"

static int compare_places(gconstpointer a, gconstpointer b, gpointer x) {
    double difference = ((double *)x)[*(const guint *)a] - ((double *)x)[*(const guint *)b];
    return (difference > 0) - (difference < 0);
}

static double share_of_group(const ChfCondition *condition, const char *name) {
    for (guint i = 0; i < condition->n_groups; i++) {
        if (g_str_equal(condition->groups[i].name, name)) {
            return (double)condition->groups[i].count / condition->n_agents;
        }
    }
    return 0;
}

/* To within one agent of the smaller population, as counts are whole numbers. */
static gboolean have_same_mix(const ChfCondition *smaller, const ChfCondition *larger) {
    gboolean same = TRUE;
    for (guint i = 0; i < smaller->n_groups + larger->n_groups; i++) {
        const char *name = i < smaller->n_groups ? smaller->groups[i].name
                                                 : larger->groups[i - smaller->n_groups].name;
        double gap = fabs(share_of_group(smaller, name) - share_of_group(larger, name));
        same &= gap * smaller->n_agents < 1 - CHF_NEGLIGIBLE;
    }
    return same;
}

typedef struct {
    guint values; /* the most that one line has */
    gboolean tied, same_mix;
} Survey;

/* It sorts the lines too. */
static Survey survey_lines(const ChfDesign *design, GPtrArray *lines, double *x) {
    Survey survey = {.same_mix = TRUE};
    for (guint i = 0; i < lines->len; i++) {
        GArray *line = lines->pdata[i];
        g_array_sort_with_data(line, compare_places, x);
        const guint *cells = (gpointer)line->data;
        guint values = 1;
        for (guint j = 1; j < line->len; j++) {
            values += x[cells[j]] - x[cells[j - 1]] > CHF_NEGLIGIBLE * fabs(x[cells[j]]);
            survey.same_mix &= have_same_mix(design->conditions->pdata[cells[0]],
                                             design->conditions->pdata[cells[j]]);
        }
        survey.values = MAX(survey.values, values);
        survey.tied |= values < line->len;
    }
    return survey;
}

ChfTrend *chf_trend_new(const ChfDesign *design, const ChfChartRecipe *recipe) {
    gboolean of_size = recipe->kind == CHF_CHART_SCALING;
    ChfTrend *self = g_new0(ChfTrend, 1);
    self->x = g_new(double, design->conditions->len);
    g_autofree gboolean *shown = g_new(gboolean, design->conditions->len);
    for (guint cell = 0; cell < design->conditions->len; cell++) {
        const ChfCondition *condition = design->conditions->pdata[cell];
        self->x[cell] = chf_chart_why_not_in(recipe, condition) != NULL ? NAN
                        : of_size ? (double)condition->n_agents
                                  : recipe->x_of(condition);
        shown[cell] = !isnan(self->x[cell]);
    }
    guint most_values = 1;
    for (guint i = 0; i < design->factors->len; i++) {
        g_autoptr(GPtrArray) lines = chf_families_new(design, design->factors->pdata[i], shown);
        Survey survey = survey_lines(design, lines, self->x);
        if (survey.values > most_values && (survey.same_mix || !of_size)) {
            most_values = survey.values;
            self->factor = design->factors->pdata[i];
            self->tied = survey.tied;
        }
    }
    self->lines = chf_families_new(design, self->tied ? NULL : self->factor, shown);
    survey_lines(design, self->lines, self->x);
    return self;
}

void chf_trend_free(ChfTrend *self) {
    g_ptr_array_unref(self->lines);
    g_free(self->x);
    g_free(self);
}
