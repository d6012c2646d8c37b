#include "charts/chf-zoom.h"

#include "charts/chf-panels.h"
#include "charts/chf-restyle.h"

#define MOST_MAGNIFIED 1000.0

void chf_zoom_fit(ChfZoom *self, ChfPlot *plot, const ChfDrawing *drawing) {
    ChfCanvas canvas = {.font_size = 1, .is_live = TRUE};
    g_autoptr(ChfPlot) shown = chf_plot_drop_hidden(plot, TRUE);
    ChfFrame frame = chf_frame_make(shown, &canvas);
    if (chf_drawing_frame_at(drawing, 0, 0)->is_panel) {
        g_autoptr(GArray) panels = chf_panels_make_frames(&frame, &canvas);
        frame = g_array_index(panels, ChfFrame, 0);
    }
    self->x.whole = frame.x;
    self->y.whole = frame.y;
}

gboolean chf_zoom_is_whole(const ChfZoom *self) {
    return isnan(self->x.shown.low) && isnan(self->x.shown.high) && isnan(self->y.shown.low) &&
           isnan(self->y.shown.high);
}

/* What is shown, as shares of the whole. */
static ChfBounds find_shares(const ChfZoomAxis *axis) {
    double low = chf_scale_map(&axis->whole, axis->shown.low);
    double high = chf_scale_map(&axis->whole, axis->shown.high);
    return (ChfBounds){isfinite(low) ? low : 0, isfinite(high) ? high : 1};
}

static void show(ChfZoomAxis *axis, double low, double span) {
    low = CLAMP(low, 0, 1 - span);
    axis->shown = span < 1 - 1e-6 ? (ChfBounds){chf_scale_unmap(&axis->whole, low),
                                                chf_scale_unmap(&axis->whole, low + span)}
                                  : (ChfBounds){NAN, NAN};
}

/* On the canvas, from its low end to its high. */
static double length_of(const ChfScale *scale) {
    return chf_scale_map(scale, scale->high) - scale->start;
}

static void magnify(ChfZoomAxis *axis, const ChfScale *scale, double place, double factor) {
    ChfBounds shares = find_shares(axis);
    double fixed = CLAMP((place - scale->start) / length_of(scale), 0, 1);
    double most = scale->is_categorical ? axis->whole.high - axis->whole.low : MOST_MAGNIFIED;
    double span = CLAMP((shares.high - shares.low) / factor, 1 / most, 1);
    show(axis, shares.low + fixed * (shares.high - shares.low - span), span);
}

void chf_zoom_by(ChfZoom *self, const ChfFrame *frame, ChfPlace around, double factor) {
    gboolean has_axes = frame->plot->layout == NULL;
    gboolean by_y_axis = has_axes && around.x < frame->area.left;
    gboolean by_x_axis = has_axes && around.y > frame->area.bottom;
    gboolean along_x = by_x_axis || !by_y_axis;
    gboolean along_y = by_y_axis || !by_x_axis;
    /* Bars without their feet would mislead, and among categories the point is to see fewer. */
    if (frame->has_baseline && along_x && along_y) {
        around.y = chf_scale_map(&frame->y, 0);
        along_y = factor < 1 || !frame->x.is_categorical || frame->x.high - frame->x.low <= 1;
    }
    if (frame->is_scaled && along_x)
        magnify(&self->x, &frame->x, around.x, factor);
    if (frame->is_scaled && along_y)
        magnify(&self->y, &frame->y, around.y, factor);
}

static void shift(ChfZoomAxis *axis, const ChfScale *scale, double distance) {
    ChfBounds shares = find_shares(axis);
    double span = shares.high - shares.low;
    show(axis, shares.low - span * distance / length_of(scale), fmin(span, 1));
}

void chf_zoom_pan(ChfZoom *self, const ChfFrame *frame, ChfPlace distance) {
    shift(&self->x, &frame->x, distance.x);
    shift(&self->y, &frame->y, distance.y);
}
