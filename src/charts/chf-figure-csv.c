/* A row for each mark of a figure. */
#include "charts/chf-figure-csv.h"

#include "analysis/chf-csv.h"
#include "charts/chf-figure.h"
#include "charts/chf-scale.h"

#include <glib/gi18n.h>

typedef struct {
    double at, low, high;
} Value;

#define NO_VALUE ((Value){NAN, NAN, NAN})

typedef struct {
    const char *mark, *series;
    const char *measure; /* in place of the y axis's label */
    Value x, y, value;
    double start, end, n, replication;
    const char *note;
} Row;

typedef struct {
    ChfCsv csv;
    char panel[2];
    const char *facet;
    const ChfPlot *plot;
} Writer;

static Row make_row(const char *mark, const char *series, double x, double y) {
    return (Row){mark, series, NULL, {x, NAN, NAN}, {y, NAN, NAN}, NO_VALUE, NAN, NAN, NAN, NAN};
}

/* A place on an axis of categories is only a name, unless each is a panel of steps. */
static const char *take_category(const ChfAxis *axis, double *at) {
    double category = round(*at);
    if (axis->categories == NULL || !(category >= 0 && category < g_strv_length(axis->categories)))
        return NULL;
    *at = axis->panel_span > 0
              ? fabs(round(((*at - category) / CHF_PANEL_WIDTH + 0.5) * axis->panel_span))
              : NAN;
    return axis->categories[(gsize)category];
}

static void write_row(Writer *self, Row row) {
    const ChfPlot *plot = self->plot;
    const char *x_category = take_category(&plot->x, &row.x.at);
    const char *y_category = take_category(&plot->y, &row.y.at);
    const char *y_label = row.measure != NULL ? row.measure : plot->y.label;
    const char *texts[] = {self->panel,   self->facet, row.mark,   row.series,
                           plot->x.label, y_label,     x_category, y_category};
    const double numbers[] = {row.x.at,   row.x.low,    row.x.high,     row.y.at,       row.y.low,
                              row.y.high, row.value.at, row.value.low,  row.value.high, row.start,
                              row.end,    row.n,        row.replication};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        chf_csv_text(self->csv.buffer, texts[i]);
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
        chf_csv_number(self->csv.buffer, numbers[i]);
    chf_csv_text(self->csv.buffer, row.note);
    chf_csv_end_row(&self->csv);
}

static double value_at(const double *values, gsize i) {
    return values != NULL ? values[i] : NAN;
}

static Row read_mark(const ChfSeries *series, const char *label, gsize i) {
    static const char *const marks[] = {
        [CHF_MARK_LINE] = "line",  [CHF_MARK_POINTS] = "point",       [CHF_MARK_HISTOGRAM] = "bin",
        [CHF_MARK_BARS] = "bar",   [CHF_MARK_ESTIMATES] = "estimate", [CHF_MARK_BUBBLES] = "bubble",
        [CHF_MARK_CELLS] = "cell", [CHF_MARK_LAYER] = "layer",        [CHF_MARK_STACK] = "stack"};
    Row row = make_row(marks[series->mark], label, series->x[i], series->y[i]);
    double low = value_at(series->low, i);
    double high = value_at(series->high, i);
    row.measure = series->measure;
    row.x.low = value_at(series->x_low, i);
    row.x.high = value_at(series->x_high, i);
    row.n = series->counts != NULL ? (double)series->counts[i] : NAN;
    row.note = series->headings != NULL ? series->headings[i] : series->share_label;
    if (series->mark == CHF_MARK_HISTOGRAM) {
        row.start = series->x[i];
        row.end = series->x[i + 1];
        row.x.at = (row.start + row.end) / 2;
    } else if (series->mark == CHF_MARK_LAYER || series->mark == CHF_MARK_STACK) {
        row.start = low;
        row.end = low + (series->mark == CHF_MARK_LAYER ? row.y.at : row.x.at);
    } else if (series->shares != NULL) {
        row.value = (Value){series->shares[i], low, high};
    } else if (chf_series_is_bound(series, i)) {
        row.mark = "lower-bound";
    } else {
        row.y = (Value){row.y.at, low, high};
    }
    /* Any other mark has only an example of its runs. */
    if (series->mark == CHF_MARK_POINTS && series->ids != NULL && series->ids[i] > 0)
        row.replication = series->ids[i];
    return row;
}

static gboolean has_place(const ChfPlot *plot, double x, double y) {
    return chf_axis_accepts(&plot->x, x) && chf_axis_accepts(&plot->y, y);
}

/* The hollow bars of a pair go by the name of the filled ones. */
static const char *name_series(const ChfPlot *plot, guint index) {
    const ChfSeries *series = plot->series->pdata[index];
    if (series->label == NULL && plot->paired && index % 2 == 1)
        series = plot->series->pdata[index - 1];
    return series->label != NULL ? series->label : series->heading;
}

static void write_series(Writer *self, guint index) {
    const ChfSeries *series = self->plot->series->pdata[index];
    const char *label = name_series(self->plot, index);
    for (gsize i = 0; i < series->n; i++) {
        if (has_place(self->plot, series->x[i], series->y[i]) &&
            (series->shares == NULL || isfinite(series->shares[i])))
            write_row(self, read_mark(series, label, i));
    }
    for (int end = 0; series->fit.text != NULL && end < 2; end++) {
        Row row = make_row("fit", label, series->fit.x[end], series->fit.y[end]);
        row.note = series->fit.text;
        write_row(self, row);
    }
}

static void write_reference(Writer *self, const ChfReference *reference) {
    if (reference->is_upright) {
        write_row(self, make_row("reference", reference->heading, reference->x[0], NAN));
        return;
    }
    for (gsize i = 0; i < reference->n; i++) {
        if (has_place(self->plot, reference->x[i], reference->y[i]))
            write_row(self,
                      make_row("reference", reference->heading, reference->x[i], reference->y[i]));
    }
}

/* A slanting guide has no ends, and so is given by where it is at 0 and at 1. */
static void write_guide(Writer *self, const ChfGuide *guide) {
    if (guide->kind == CHF_GUIDE_VERTICAL) {
        write_row(self, make_row("guide", guide->label, guide->at, NAN));
        return;
    }
    for (int x = 0; x < 2; x++) {
        double y = guide->kind == CHF_GUIDE_DIAGONAL ? x : guide->at + guide->slope * x;
        write_row(self, make_row("guide", guide->label, x, y));
    }
}

static void write_pane(Writer *self, const ChfPlot *plot, const char *facet) {
    self->plot = plot;
    self->facet = facet;
    for (guint i = 0; i < plot->series->len; i++)
        write_series(self, i);
    for (guint i = 0; i < plot->references->len; i++)
        write_reference(self, plot->references->pdata[i]);
    for (guint i = 0; i < plot->guides->len; i++) {
        if (!g_array_index(plot->guides, ChfGuide, i).is_bare)
            write_guide(self, &g_array_index(plot->guides, ChfGuide, i));
    }
}

/* Optional panels only repeat the series. */
static void write_plot(Writer *self, const ChfPlot *plot) {
    if (plot->panels->len == 0 || plot->panels_are_optional) {
        write_pane(self, plot, NULL);
        return;
    }
    for (guint i = 0; i < plot->panels->len; i++) {
        const ChfPlot *panel = plot->panels->pdata[i];
        write_pane(self, panel, panel->title);
    }
}

GBytes *chf_figure_csv(const ChfFigure *figure, gboolean for_excel) {
    g_autoptr(GOutputStream) stream = g_memory_output_stream_new_resizable();
    g_autoptr(GString) buffer = g_string_new(for_excel ? CHF_FIGURE_CSV_MARK : "");
    Writer writer = {{g_string_append(buffer, CHF_FIGURE_CSV_HEADER ","), stream}};
    chf_csv_end_row(&writer.csv);
    for (guint i = 0; i < figure->n_plots; i++) {
        if (figure->n_plots > 1)
            writer.panel[0] = chf_figure_letter(i);
        write_plot(&writer, figure->plots[i]);
    }
    chf_csv_flush(&writer.csv);
    g_output_stream_close(stream, NULL, NULL);
    return g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(stream));
}
