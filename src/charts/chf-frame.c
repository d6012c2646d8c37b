#include "charts/chf-frame.h"

#include "charts/chf-pixels.h"

#include "charts/chf-opacity.h"

static inline void include(ChfExtent *extent, double value) {
    extent->low = MIN(extent->low, value);
    extent->high = MAX(extent->high, value);
}

static void include_values(const ChfFrame *frame, const ChfSeries *series, ChfExtent *x,
                           ChfExtent *y) {
    for (gsize i = 0; i < series->n; i++) {
        if (!chf_frame_has_value(frame, series, i))
            continue;
        include(x, series->x[i]);
        include(y, series->y[i]);
        if (series->mark == CHF_MARK_HISTOGRAM)
            include(x, series->x[i + 1]);
        if (chf_frame_has_interval(frame, series, i)) {
            include(y, series->high[i]);
            if (chf_axis_accepts(&frame->plot->y, series->low[i]))
                include(y, series->low[i]);
        } else if (chf_series_has_open_interval(series, i) &&
                   chf_axis_accepts(&frame->plot->y, series->low[i])) {
            include(y, series->low[i]);
        }
        y->roomy |= chf_series_is_bound(series, i);
    }
}

struct ChfSurvey {
    ChfExtent x, y;
};

/* It is made once, and kept by the series that owns the points. NULL if it does not pay. */
static const struct ChfSurvey *find_survey(const ChfFrame *frame, const ChfSeries *series) {
    if (series->mark != CHF_MARK_POINTS || series->n < CHF_BATCH || series->lender == NULL ||
        frame->plot->x.logarithmic || frame->plot->y.logarithmic)
        return NULL;
    for (guint i = 0; i < series->lender->series->len; i++) {
        ChfSeries *owner = series->lender->series->pdata[i];
        if (owner->x != series->x || owner->y != series->y || owner->n != series->n)
            continue;
        if (g_once_init_enter(&owner->survey)) {
            struct ChfSurvey survey = {CHF_EXTENT_EMPTY, CHF_EXTENT_EMPTY};
            include_values(frame, series, &survey.x, &survey.y);
            g_once_init_leave(&owner->survey, g_memdup2(&survey, sizeof survey));
        }
        return owner->survey;
    }
    return NULL;
}

static void join(ChfExtent *extent, const ChfExtent *other) {
    extent->low = MIN(extent->low, other->low);
    extent->high = MAX(extent->high, other->high);
}

static void include_series(const ChfFrame *frame, const ChfSeries *series, ChfExtent *x,
                           ChfExtent *y) {
    const struct ChfSurvey *survey = find_survey(frame, series);
    if (survey != NULL) {
        join(x, &survey->x);
        join(y, &survey->y);
    } else {
        include_values(frame, series, x, y);
    }
    for (int end = 0; series->fit.text != NULL && end < 2; end++) {
        if (chf_axis_accepts(&frame->plot->y, series->fit.y[end]))
            include(y, series->fit.y[end]);
    }
}

/* Guides are always in view, even where that moves an end that the axis fixes. */
static void include_vertical(double at, ChfAxis *axis, ChfExtent *x) {
    if (!chf_axis_accepts(axis, at) || (axis->is_cropped && (at < axis->low || at > axis->high)))
        return;
    x->pad_low |= at <= x->low;
    x->pad_high |= at >= x->high;
    include(x, at);
    if (at < axis->low)
        axis->low = NAN;
    if (at > axis->high)
        axis->high = NAN;
}

static void include_reference(const ChfReference *reference, const ChfPlot *plot, ChfExtent *x,
                              ChfExtent *y) {
    for (gsize i = 0; !reference->is_upright && i < reference->n; i++) {
        if (chf_axis_accepts(&plot->x, reference->x[i]) &&
            chf_axis_accepts(&plot->y, reference->y[i])) {
            include(x, reference->x[i]);
            include(y, reference->y[i]);
        }
    }
}

/* With the same range on both axes, y = x runs from corner to corner. */
static void include_other(const ChfAxis *axis, ChfExtent *extent, ChfExtent other) {
    if (chf_axis_accepts(axis, other.low))
        include(extent, other.low);
    if (chf_axis_accepts(axis, other.high))
        include(extent, other.high);
}

/* Without branches, which a half-hidden cloud would make unpredictable. */
guint chf_series_gather(const ChfSeries *series, gsize first, ChfBounds x, ChfBounds y,
                        guint32 *found) {
    const double *xs = series->x;
    const double *ys = series->y;
    guint count = 0;
    for (gsize i = first, end = MIN(first + CHF_BATCH, series->n); i < end; i++) {
        found[count] = (guint32)i;
        count += (xs[i] >= x.low) & (xs[i] <= x.high) & (ys[i] >= y.low) & (ys[i] <= y.high);
    }
    return count;
}

static gboolean is_dense(const ChfFrame *frame) {
    guint32 found[CHF_BATCH];
    gsize count = 0;
    for (guint index = 0; frame->points > CHF_MOST_MARKERS && index < frame->plot->series->len;
         index++) {
        const ChfSeries *series = chf_frame_series(frame, index);
        for (gsize i = 0; series->mark == CHF_MARK_POINTS && i < series->n; i += CHF_BATCH) {
            count += chf_series_gather(series, i, chf_scale_bounds(&frame->x),
                                       chf_scale_bounds(&frame->y), found);
            if (count > CHF_MOST_MARKERS)
                return TRUE;
        }
    }
    return FALSE;
}

/* A line has both dashes and markers, so its colour can have the markers whatever the dashes mean.
 * Other marks have but one pattern, which is free only where all series have the same. */
static gboolean marks_colours(const GPtrArray *all) {
    gboolean are_lines = TRUE;
    gboolean are_alike = TRUE;
    gboolean shares_pattern = FALSE;
    for (guint i = 0; i < all->len; i++) {
        const ChfSeries *first = all->pdata[0];
        const ChfSeries *series = all->pdata[i];
        are_lines &= series->mark == CHF_MARK_LINE || series->mark == CHF_MARK_HISTOGRAM;
        are_alike &= series->pattern == first->pattern;
        shares_pattern |= series->pattern == first->pattern && series->colour != first->colour;
    }
    return shares_pattern && (are_lines || are_alike);
}

ChfFrame chf_frame_make(const ChfPlot *plot, const ChfCanvas *canvas) {
    ChfFrame frame = {.plot = plot,
                      .em = canvas->font_size,
                      .dark = canvas->dark,
                      .is_live = canvas->is_live,
                      .marks_colours = marks_colours(plot->series),
                      .colours = plot->palette_size};
    ChfExtent x = CHF_EXTENT_EMPTY;
    ChfExtent y = CHF_EXTENT_EMPTY;
    gboolean has_bars = FALSE;
    gboolean has_estimates = FALSE;
    for (guint i = 0; i < plot->series->len; i++) {
        const ChfSeries *series = chf_frame_series(&frame, i);
        include_series(&frame, series, &x, &y);
        frame.points += series->mark == CHF_MARK_POINTS ? series->n : 0;
        frame.histograms += series->mark == CHF_MARK_HISTOGRAM && series->n > 0;
        if (series->tone == CHF_TONE_OWN)
            frame.colours = MAX(frame.colours, 1 + series->colour / (plot->paired ? 2 : 1));
        frame.has_cells |= series->mark == CHF_MARK_CELLS;
        x.roomy |= series->mark == CHF_MARK_BUBBLES;
        has_bars |= series->mark == CHF_MARK_BARS;
        has_estimates |= series->mark == CHF_MARK_ESTIMATES || series->has_markers;
    }
    frame.has_data = x.low <= x.high || (plot->counts_references && plot->references->len > 0);
    ChfAxis x_axis = plot->x;
    for (guint i = 0; frame.has_data && i < plot->references->len; i++)
        include_reference(plot->references->pdata[i], plot, &x, &y);

    frame.has_baseline = (frame.histograms > 0 || has_bars) && !plot->y.logarithmic;
    if (frame.has_baseline)
        include(&y, 0);
    y.roomy |= x.roomy;
    x.pad_low = x.pad_high = frame.points > 0 || x.roomy || has_estimates;
    y.pad_low = !frame.has_baseline || y.low < 0;
    y.pad_high = TRUE;

    for (guint i = 0; i < plot->references->len; i++) {
        const ChfReference *reference = plot->references->pdata[i];
        if (reference->is_upright)
            include_vertical(reference->x[0], &x_axis, &x);
    }
    for (guint i = 0; i < plot->guides->len; i++) {
        const ChfGuide *guide = &g_array_index(plot->guides, ChfGuide, i);
        if (guide->kind == CHF_GUIDE_VERTICAL) {
            include_vertical(guide->at, &x_axis, &x);
        } else if (guide->kind == CHF_GUIDE_DIAGONAL) {
            include_other(&plot->x, &x, y);
            include_other(&plot->y, &y, x);
        }
    }
    frame.x = chf_scale_fit(&x_axis, x);
    frame.y = chf_scale_fit(&plot->y, y);
    frame.is_scaled = frame.has_data;
    frame.is_dense = is_dense(&frame);
    return frame;
}

static void set_bounds(ChfScale *scale, ChfBounds bounds) {
    if (!scale->is_categorical && bounds.low < bounds.high) {
        scale->low = bounds.low;
        scale->high = bounds.high;
        chf_scale_place(scale, 0, 1);
    }
}

void chf_frame_share(ChfFrame *panels, guint count, ChfFrame *whole) {
    ChfBounds x = CHF_NO_BOUNDS;
    ChfBounds y = CHF_NO_BOUNDS;
    g_autoptr(GPtrArray) series = g_ptr_array_new();
    for (const ChfFrame *panel = panels; panel < panels + count; panel++) {
        if (panel->has_data) {
            chf_bounds_join(&x, chf_scale_bounds(&panel->x));
            chf_bounds_join(&y, chf_scale_bounds(&panel->y));
        }
        whole->colours = MAX(whole->colours, panel->colours);
        whole->histograms = MAX(whole->histograms, panel->histograms);
        whole->is_dense |= panel->is_dense;
        g_ptr_array_extend(series, panel->plot->series, NULL, NULL);
    }
    whole->marks_colours = marks_colours(series);
    set_bounds(&whole->x, x);
    for (ChfFrame *panel = panels; panel < panels + count; panel++) {
        set_bounds(&panel->x, x);
        set_bounds(&panel->y, y);
        panel->is_panel = TRUE;
        panel->is_scaled = x.low < x.high;
        panel->colours = whole->colours;
        panel->histograms = whole->histograms;
        panel->marks_colours = whole->marks_colours;
    }
}

void chf_frame_place(ChfFrame *frame, ChfBox area) {
    /* A canvas too small for its labels must still not turn the axes round. */
    area.right = fmax(area.right, area.left + frame->em);
    area.bottom = fmax(area.bottom, area.top + frame->em);
    frame->area = area;
    chf_scale_place(&frame->x, area.left, area.right);
    if (frame->plot->y.categories != NULL)
        chf_scale_place(&frame->y, area.top, area.bottom);
    else
        chf_scale_place(&frame->y, area.bottom, area.top);
}

ChfPlace chf_frame_map(const ChfFrame *frame, guint index, double x, double y) {
    double shift = frame->plot->unshifted
                       ? 0
                       : frame->plot->spread * ((index + 0.5) / frame->plot->series->len - 0.5);
    return (ChfPlace){chf_scale_map_near(&frame->x, x + shift), chf_scale_map_near(&frame->y, y)};
}

ChfPlace chf_frame_locate(const ChfFrame *frame, guint index, gsize i) {
    const ChfSeries *series = chf_frame_series(frame, index);
    double x =
        series->mark == CHF_MARK_HISTOGRAM ? (series->x[i] + series->x[i + 1]) / 2 : series->x[i];
    return chf_frame_map(frame, index, x, series->y[i]);
}

void chf_frame_clip(const ChfFrame *frame, double bleed, cairo_t *cr) {
    ChfBox box = {frame->area.left - bleed, frame->area.top - bleed, frame->area.right + bleed,
                  frame->area.bottom + bleed};
    /* A clip that cuts through pixels makes every stroke within it far slower. */
    chf_pixels_snap(cr, &box.left, &box.top);
    chf_pixels_snap(cr, &box.right, &box.bottom);
    cairo_rectangle(cr, box.left, box.top, chf_box_width(&box), chf_box_height(&box));
    cairo_clip(cr);
}

ChfBox chf_frame_cut(const ChfFrame *frame, ChfBox box) {
    const ChfBox *area = &frame->area;
    return (ChfBox){fmax(box.left, area->left), fmax(box.top, area->top),
                    fmin(box.right, area->right), fmin(box.bottom, area->bottom)};
}

guint chf_frame_marker(const ChfFrame *frame, guint index) {
    const ChfSeries *series = chf_frame_series(frame, index);
    return frame->plot->paired    ? series->colour / 2
           : frame->marks_colours ? series->colour
                                  : series->pattern;
}

ChfColour chf_frame_colour(const ChfFrame *frame, guint index) {
    ChfTone tone = chf_frame_series(frame, index)->tone;
    guint colour = chf_frame_series(frame, index)->colour;
    return tone == CHF_TONE_OWN ? chf_palette_colour(frame->plot->paired ? colour / 2 : colour,
                                                     frame->colours, frame->dark)
                                : chf_palette_grey(tone == CHF_TONE_FAINT, frame->dark);
}

void chf_frame_use_colour(const ChfFrame *frame, guint index, double opacity, cairo_t *cr) {
    chf_opacity_use(cr, chf_frame_colour(frame, index), opacity);
}

gboolean chf_frame_has_value(const ChfFrame *frame, const ChfSeries *series, gsize i) {
    const ChfPlot *plot = frame->plot;
    return chf_axis_accepts(&plot->x, series->x[i]) && chf_axis_accepts(&plot->y, series->y[i]) &&
           (series->shares == NULL ||
            ((series->is_signed || series->shares[i] >= 0) && isfinite(series->shares[i]))) &&
           (series->mark != CHF_MARK_HISTOGRAM || chf_axis_accepts(&plot->x, series->x[i + 1]));
}

gboolean chf_frame_has_interval(const ChfFrame *frame, const ChfSeries *series, gsize i) {
    gboolean bounds_y = series->mark == CHF_MARK_LINE || series->mark == CHF_MARK_BARS ||
                        series->mark == CHF_MARK_ESTIMATES;
    return bounds_y && series->low != NULL && series->high != NULL &&
           chf_frame_has_value(frame, series, i) && isfinite(series->low[i]) &&
           chf_axis_accepts(&frame->plot->y, series->high[i]);
}

gboolean chf_frame_keeps_apart(const ChfFrame *frame, const ChfSeries *series) {
    const ChfPlot *plot = frame->plot;
    return series->mark == CHF_MARK_ESTIMATES && plot->x.categories != NULL &&
           plot->x.panel_span == 0;
}

gboolean chf_frame_is_joined(const ChfFrame *frame, const ChfSeries *series, gsize i) {
    return chf_frame_has_value(frame, series, i) && !chf_series_is_bound(series, i) &&
           series->fit.text == NULL && !chf_frame_keeps_apart(frame, series);
}

gboolean chf_frame_has_series(const ChfFrame *frame, const ChfSeries *series) {
    for (gsize i = 0; i < series->n; i++) {
        if (chf_frame_has_value(frame, series, i))
            return TRUE;
    }
    return FALSE;
}
