/* What theory predicts, and other references that conditions may or may not share. */
#include "charts/chf-recipe-private.h"

#include <glib/gi18n.h>

#define CURVE_POINTS 129
#define MOST_NAMED_PLACES 4
#define LEAST_GAP 0.2 /* of the axis */
#define MOST_CONDITIONS_NAMED 3

static gboolean is_close(double a, double b) {
    return fabs(a - b) <= CHF_NEGLIGIBLE * fmax(1, fabs(a)) || (isnan(a) && isnan(b));
}

static gboolean coincide(const ChfReference *a, const ChfReference *b) {
    gboolean same = a->n == b->n;
    for (gsize i = 0; same && i < a->n; i++) {
        same = is_close(a->x[i], b->x[i]) && is_close(a->y[i], b->y[i]);
    }
    return same;
}

static gboolean has_values(const ChfReference *reference) {
    gboolean any = FALSE;
    for (gsize i = 0; i < reference->n; i++) {
        any |= isfinite(reference->x[i] + reference->y[i]);
    }
    return any;
}

void chf_draft_share_reference(ChfDraft *self, guint first, guint place) {
    GPtrArray *references = self->plot->references;
    ChfReference *latest = references->pdata[references->len - 1];
    guint twin = first;
    while (references->pdata[twin] != latest && !coincide(references->pdata[twin], latest)) {
        twin++;
    }
    gboolean is_new = references->pdata[twin] == latest;
    g_array_append_val(((ChfReference *)references->pdata[twin])->colours, place);
    if (!is_new || !has_values(latest)) {
        g_ptr_array_set_size(references, (int)references->len - 1);
    }
}

static void name_conditions(const ChfDraft *self, ChfReference *reference) {
    GString *heading = g_string_new(reference->heading);
    guint count = reference->colours->len;
    for (guint i = 0; i < count && count <= MOST_CONDITIONS_NAMED; i++) {
        g_autofree char *label =
            chf_draft_heading(self, self->shown[g_array_index(reference->colours, guint, i)]);
        if (label != NULL) {
            g_string_append_printf(heading, "\n%s", label);
        }
    }
    if (count > MOST_CONDITIONS_NAMED) {
        g_string_append_printf(g_string_append_c(heading, '\n'), _("%u of %u conditions"), count,
                               self->n_shown);
    }
    g_free(reference->heading);
    reference->heading = g_string_free(heading, FALSE);
}

guint chf_draft_settle_references(ChfDraft *self, guint first) {
    guint covered = 0;
    for (guint i = first; i < self->plot->references->len; i++) {
        ChfReference *reference = self->plot->references->pdata[i];
        covered += reference->colours->len;
        if (reference->colours->len == self->n_shown) {
            g_array_set_size(reference->colours, 0);
        } else {
            name_conditions(self, reference);
        }
    }
    return covered;
}

static double predict(const ChfDraft *self, const ChfTheory *theory, guint place, double x) {
    return theory->predict(self->results->design->conditions->pdata[self->shown[place]], x);
}

/* Each point of a trend is a condition. */
static void add_trend(ChfDraft *self, const ChfTheory *theory, const ChfSeries *series) {
    ChfReference *reference = chf_plot_add_reference(self->plot, _(theory->label), series->n);
    for (gsize i = 0; i < series->n; i++) {
        reference->x[i] = series->x[i];
        reference->y[i] = theory->predict(
            self->results->design->conditions->pdata[series->conditions[i]], series->x[i]);
    }
}

static void add_prediction(ChfDraft *self, const ChfTheory *theory, guint place, ChfBounds span) {
    ChfChartKind kind = self->recipe->kind;
    if (kind == CHF_CHART_TREND) {
        add_trend(self, theory, self->plot->series->pdata[place]);
        return;
    }
    gsize n = kind == CHF_CHART_HISTOGRAM                        ? 1
              : kind == CHF_CHART_BARS                           ? 2
              : kind == CHF_CHART_COURSE && span.high > span.low ? (gsize)(span.high - span.low) + 1
                                                                 : CURVE_POINTS;
    ChfReference *reference = chf_plot_add_reference(self->plot, _(theory->label), n);
    if (kind == CHF_CHART_HISTOGRAM) {
        reference->is_upright = TRUE;
        reference->x[0] = predict(self, theory, place, NAN);
        return;
    }
    for (gsize i = 0; i < n; i++) {
        double x = span.low + (span.high - span.low) * (double)i / (double)(n - 1);
        reference->x[i] = x;
        reference->y[i] = predict(self, theory, place, kind == CHF_CHART_BARS ? NAN : x);
    }
}

/* A level that not all conditions share lies across their own bars only, and needs no colour. */
static void cut_to_bars(const ChfDraft *self, ChfReference *reference) {
    const ChfPlot *plot = self->plot;
    guint n_groups = plot->unshifted ? 1 : g_strv_length(plot->x.categories);
    double width = plot->unshifted ? 1 : plot->spread / self->n_shown;
    double start = plot->unshifted ? -0.5 : -plot->spread / 2;
    double level = reference->y[0];
    reference->is_on_bars = TRUE;
    reference->n = (gsize)3 * n_groups * reference->colours->len;
    reference->x = g_renew(double, reference->x, reference->n);
    reference->y = g_renew(double, reference->y, reference->n);
    for (gsize i = 0; i < reference->n; i++) {
        guint place = g_array_index(reference->colours, guint, i / 3 / n_groups);
        reference->x[i] = (double)(i / 3 % n_groups) + start + width * (double)(place + i % 3);
        reference->y[i] = i % 3 < 2 ? level : NAN;
    }
    g_array_set_size(reference->colours, 0);
}

/* Lines at one place share a label. FALSE where it could be taken for a nearby line's. */
static gboolean label_above(ChfPlot *plot, double at, const char *label) {
    gboolean crowded = plot->guides->len >= MOST_NAMED_PLACES;
    for (guint i = 0; i < plot->guides->len; i++) {
        ChfGuide *guide = &g_array_index(plot->guides, ChfGuide, i);
        if (is_close(guide->at, at)) {
            g_autofree char *earlier = guide->label;
            guide->label = g_strdup_printf(_("%s; %s"), earlier, label);
            return TRUE;
        }
        crowded |= fabs(guide->at - at) < LEAST_GAP * (plot->x.high - plot->x.low);
    }
    if (!crowded) {
        chf_plot_add_guide(plot, CHF_GUIDE_VERTICAL, at, label)->is_bare = TRUE;
    }
    return !crowded;
}

static gboolean is_level(const ChfReference *reference) {
    gboolean level = TRUE;
    for (gsize i = 1; i < reference->n; i++) {
        level &= reference->y[i] == reference->y[0];
    }
    return level;
}

typedef struct {
    GString *names;
    gboolean differ;
} Telling;

static void add_theory(ChfDraft *self, const ChfTheory *theory, ChfBounds span, Telling *telling) {
    ChfPlot *plot = self->plot;
    guint first = plot->references->len;
    for (guint place = 0; place < self->n_shown; place++) {
        add_prediction(self, theory, place, span);
        chf_draft_share_reference(self, first, place);
    }
    guint covered = chf_draft_settle_references(self, first);
    if (covered == 0) {
        /* The next theory must have the dashes that it has in the other facets. */
        self->patterns_taken += self->is_faceted;
        return;
    }
    const ChfReference *only = plot->references->pdata[first];
    gboolean is_alone = plot->references->len == first + 1;
    if (self->recipe->kind == CHF_CHART_COURSE && is_alone && covered == self->n_shown &&
        is_level(only)) {
        self->patterns_taken += self->is_faceted;
        double level = only->y[0];
        g_ptr_array_set_size(plot->references, (int)first);
        chf_draft_add_named_level(self, _(theory->label), level);
        return;
    }
    guint pattern = chf_draft_next_pattern(self);
    for (guint i = first; i < plot->references->len; i++) {
        ChfReference *reference = plot->references->pdata[i];
        reference->pattern = pattern;
        if (self->recipe->kind == CHF_CHART_BARS && reference->colours->len > 0) {
            cut_to_bars(self, reference);
        }
        telling->differ |= reference->colours->len > 0;
    }
    if (!only->is_upright || !is_alone || !label_above(plot, only->x[0], _(theory->label))) {
        chf_plot_add_key(plot, _(theory->label), CHF_TRACK_REFERENCE, pattern);
    }
    g_string_append(g_string_append(telling->names, telling->names->len > 0 ? "; " : ""),
                    _(theory->label));
    if (covered < self->n_shown) {
        g_string_append_printf(telling->names,
                               self->recipe->kind == CHF_CHART_TREND
                                   ? _(" (for %u of %u lines)")
                                   : _(" (in %u of %u conditions)"),
                               covered, self->n_shown);
    }
}

void chf_draft_theories(ChfDraft *self) {
    ChfBounds span = self->plot->x.categories != NULL
                         ? (ChfBounds){-0.5, g_strv_length(self->plot->x.categories) - 0.5}
                         : chf_plot_bounds_x(self->plot);
    if (self->recipe->x_share && span.low <= span.high) {
        chf_bounds_join(&span, (ChfBounds){0, 1});
    }
    /* The first dashes are too like a guide's. */
    self->patterns_taken = MAX(self->patterns_taken, self->plot->guides->len > 0);
    g_autoptr(GString) names = g_string_new(NULL);
    Telling telling = {names};
    for (const ChfTheory *theory = self->recipe->theories;
         theory != NULL && theory->label != NULL && span.low <= span.high; theory++) {
        add_theory(self, theory, span, &telling);
    }
    /* A condition's own dashes would pass for one of its theories. */
    for (guint i = 0; telling.differ && self->recipe->trace == NULL && i < self->plot->series->len;
         i++) {
        ChfSeries *series = self->plot->series->pdata[i];
        series->pattern = series->mark == CHF_MARK_POINTS ? series->pattern : 0;
    }
    if (names->len > 0) {
        chf_draft_say(self,
                      telling.differ ? _("Thin broken lines are theory, coloured by condition: %s.")
                                     : _("Thin broken lines are theory: %s."),
                      names->str);
    }
}
