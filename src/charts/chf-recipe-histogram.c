/* Histograms, of shares, of sums of money and of whole numbers. */
#include "charts/chf-recipe-private.h"

#include <glib/gi18n.h>
#include <gsl/gsl_statistics_double.h>

/* One absurd price must not squeeze every other deal into a single bar, so up to one value in this
 * many may be gathered into the outermost bars. */
#define VALUES_PER_OUTLIER 20
#define WIDEST_REACH 1000.0

/* In multiples of the distance from the guide that nearly all amounts keep within. */
#define AMOUNTS_REACH 8.0
#define MOST_AMOUNT_BINS 28
#define LARGEST_AMOUNT 1e200

#define MOST_WHOLE_BINS 120
#define FEWEST_WHOLE_BINS 5
#define MOST_WHOLE_BINS_APART 30 /* with more, outlines show the shapes better */

typedef struct {
    double low, high;
    gsize total, beyond;
    double per_unit; /* bins */
} Span;

/* The span from `low` to `high`, widened to the values that lie within `reach` of it. */
static Span find_span(const ChfDraft *self, double low, double high, double reach) {
    Span span = {low, high};
    for (guint cell = 0; cell < self->n_cells; cell++) {
        const ChfPoints *values = chf_draft_points(self, cell);
        for (guint i = 0; i < values->n; i++, span.total++) {
            double value = values->x[i];
            span.low = MIN(span.low, MAX(value, low - reach));
            span.high = MAX(span.high, MIN(value, high + reach));
            span.beyond += value < low - reach || value > high + reach;
        }
    }
    return span;
}

static Span span_shares(const ChfDraft *self) {
    static const double choices[] = {20, 10, 4, 2, 1, 0.5, 0.2, 0.1, 0.05, 0.02};
    double reach = 2;
    Span span = find_span(self, 0, 1, reach);
    while (span.beyond * VALUES_PER_OUTLIER > span.total && span.beyond > 1 &&
           reach < WIDEST_REACH) {
        reach *= 2;
        span = find_span(self, 0, 1, reach);
    }
    double width = span.high - span.low;
    gsize choice = 0;
    while (choice + 1 < G_N_ELEMENTS(choices) && width * choices[choice] > 32) {
        choice++;
    }
    span.per_unit = width <= 1.5 && span.total / self->n_cells >= 2000 ? 40 : choices[choice];
    return span;
}

/* Amounts at the guide are left aside, as they may be nearly all. */
static double find_usual_distance(const ChfDraft *self) {
    g_autoptr(GArray) distances = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint cell = 0; cell < self->n_cells; cell++) {
        const ChfPoints *values = chf_draft_points(self, cell);
        for (guint i = 0; i < values->n; i++) {
            double distance = fabs(values->x[i] - self->recipe->guide_at);
            if (distance > CHF_NEGLIGIBLE) {
                g_array_append_val(distances, distance);
            }
        }
    }
    guint n = distances->len;
    guint outliers = MAX(n / VALUES_PER_OUTLIER, n > 2);
    return n > 0 ? gsl_stats_select((gpointer)distances->data, 1, n, n - 1 - outliers) : 0;
}

static Span span_amounts(const ChfDraft *self) {
    static const double steps[] = {1, 2, 2.5, 5, 10};
    double at = self->recipe->guide_at;
    Span span = find_span(self, at, at,
                          fmin(AMOUNTS_REACH * find_usual_distance(self) + 1, LARGEST_AMOUNT));
    if (span.high - span.low < CHF_NEGLIGIBLE) {
        span = (Span){at - 10, at + 10, span.total};
    }
    double finest = (span.high - span.low) / MOST_AMOUNT_BINS;
    double power = pow(10, floor(log10(finest)));
    gsize step = 0;
    while (step + 1 < G_N_ELEMENTS(steps) && steps[step] * power < finest) {
        step++;
    }
    span.per_unit = 1 / (steps[step] * power);
    return span;
}

/* An odd width keeps every edge between two whole numbers. */
static Span span_wholes(const ChfDraft *self) {
    Span span = {INFINITY, -INFINITY};
    for (guint cell = 0; cell < self->n_cells; cell++) {
        const ChfPoints *values = chf_draft_points(self, cell);
        for (guint i = 0; i < values->n; i++, span.total++) {
            span.low = MIN(span.low, CLAMP(values->x[i], -G_MAXINT32, G_MAXINT32));
            span.high = MAX(span.high, CLAMP(values->x[i], -G_MAXINT32, G_MAXINT32));
        }
    }
    span.low = fmin(span.low, 1);
    span.high = fmax(span.high, span.low + FEWEST_WHOLE_BINS - 1);
    span.per_unit = 1 / (1 + 2 * ceil(floor((span.high - span.low) / MOST_WHOLE_BINS) / 2));
    return span;
}

static double bin_of(const Span *span, double value) {
    return floor(CLAMP(value, span->low, span->high) * span->per_unit + 0.5);
}

static void add_histogram(ChfDraft *self, guint cell, const Span *span, gsize n_bins) {
    const ChfPoints *values = chf_draft_points(self, cell);
    double first = bin_of(span, span->low);
    ChfSeries *series =
        chf_draft_add_series(self, cell, CHF_MARK_HISTOGRAM, values->n ? n_bins : 0);
    chf_draft_count(self, cell, values->n);
    if (values->n == 0) {
        return;
    }
    series->ids = g_new0(guint32, n_bins);
    series->counts = g_new0(guint32, n_bins);
    g_autofree guint32 *by_stratum = g_new0(guint32, n_bins * CHF_MAX_STRATA);
    g_autofree ChfBounds *held = g_new0(ChfBounds, n_bins);
    for (guint i = 0; i < values->n; i++) {
        gsize bin = (gsize)(bin_of(span, values->x[i]) - first);
        by_stratum[bin * CHF_MAX_STRATA + values->strata[i]]++;
        if (series->counts[bin]++ == 0) {
            series->ids[bin] = values->replications[i];
            held[bin] = CHF_NO_BOUNDS;
        }
        held[bin] =
            (ChfBounds){MIN(held[bin].low, values->x[i]), MAX(held[bin].high, values->x[i])};
    }
    for (gsize bin = 0; bin < n_bins; bin++) {
        chf_draft_require_range(self, series, bin, self->recipe->x, held[bin]);
        if (self->recipe->whole && self->recipe->end != CHF_END_INVALID) {
            chf_draft_require_end(self, series, bin, self->recipe->end);
        }
    }
    double weights[CHF_MAX_STRATA] = {0};
    chf_draft_weigh_points(self, cell, weights);
    for (gsize i = 0; i < n_bins * CHF_MAX_STRATA; i++) {
        series->y[i / CHF_MAX_STRATA] += by_stratum[i] * weights[i % CHF_MAX_STRATA];
    }
    for (gsize bin = 0; bin <= n_bins; bin++) {
        series->x[bin] = (first + (double)bin - 0.5) / span->per_unit;
    }
}

/* Outlines tell smooth shapes apart, but spikes would hide each other. */
static gboolean is_spiky(const ChfPlot *plot) {
    gsize bins = 0;
    gsize filled = 0;
    for (guint i = 0; i < plot->series->len; i++) {
        const ChfSeries *series = plot->series->pdata[i];
        for (gsize bin = 0; bin < series->n; bin++, bins++) {
            filled += series->counts[bin] > 0;
        }
    }
    return plot->series->len == 1 || 2 * filled <= bins;
}

/* Bars are centred on round values, so an exactly even split stands on its line, not beside it. */
void chf_draft_histogram(ChfDraft *self) {
    ChfPlot *plot = self->plot;
    gboolean whole = self->recipe->whole;
    Span span = whole                   ? span_wholes(self)
                : self->recipe->amounts ? span_amounts(self)
                                        : span_shares(self);
    double first = bin_of(&span, span.low);
    gsize n_bins = (gsize)(bin_of(&span, span.high) - first) + 1;
    for (guint place = 0; place < self->n_shown; place++) {
        add_histogram(self, self->shown[place], &span, n_bins);
    }
    if (span.total > 0 || !self->recipe->amounts) {
        plot->x.low = (first - 0.5) / span.per_unit;
        plot->x.high = (first + (double)n_bins - 0.5) / span.per_unit;
    }
    plot->x.percent = !self->recipe->amounts && !whole;
    plot->x.whole = whole;
    plot->y.percent = TRUE;
    plot->y.low = 0;
    if (whole && (n_bins <= MOST_WHOLE_BINS_APART || is_spiky(plot))) {
        plot->spread = (self->n_shown > 1 ? 0.86 : 1) / span.per_unit;
    } else if (self->recipe->amounts && is_spiky(plot)) {
        plot->spread = 1 / span.per_unit;
    }
    if (whole && span.per_unit < 1) {
        chf_draft_say(self, _("A bar covers %ld values."), lround(1 / span.per_unit));
    }
    if (span.beyond > 0) {
        chf_draft_say(self,
                      ngettext("An outermost bar includes %lu value that lies beyond it.",
                               "The outermost bars include %lu values that lie beyond them.",
                               span.beyond),
                      (gulong)span.beyond);
    }
    chf_draft_theories(self);
}
