#include "charts/chf-point-marks.h"

#include "charts/chf-dense.h"
#include "charts/chf-stamps.h"

typedef struct {
    guint series;
    guint32 i;
} Point;

/* Those in view, in a shuffled order, always the same, so that no series is on top for being last.
 */
static GArray *list_points(const ChfFrame *frame) {
    GArray *points = g_array_new(FALSE, FALSE, sizeof(Point));
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    guint32 found[CHF_BATCH];
    for (guint index = 0; index < frame->plot->series->len; index++) {
        const ChfSeries *series = chf_frame_series(frame, index);
        for (gsize first = 0; series->mark == CHF_MARK_POINTS && first < series->n;
             first += CHF_BATCH) {
            guint count = chf_series_gather(series, first, chf_scale_bounds(&frame->x),
                                            chf_scale_bounds(&frame->y), found);
            for (guint i = 0; i < count; i++) {
                gint32 place = g_rand_int_range(random, 0, (gint32)points->len + 1);
                g_array_set_size(points, points->len + 1);
                g_array_index(points, Point, points->len - 1) = g_array_index(points, Point, place);
                g_array_index(points, Point, place) = (Point){index, found[i]};
            }
        }
    }
    return points;
}

void chf_point_marks_paint(const ChfFrame *frame, cairo_t *cr) {
    if (frame->is_dense) {
        chf_dense_paint(frame, cr);
        return;
    }
    g_autoptr(GArray) points = list_points(frame);

    /* Markers shrink and fade as they get crowded. */
    double spacing = sqrt(chf_box_width(&frame->area) * chf_box_height(&frame->area) / points->len);
    double size = CLAMP(0.7 * spacing / frame->em, 0.45, 1);
    g_autoptr(ChfStamps) stamps = chf_stamps_new(frame, points->len, cr);
    for (guint i = 0; i < points->len; i++) {
        Point point = g_array_index(points, Point, i);
        ChfStamp stamp = {chf_frame_marker(frame, point.series),
                          size * CHF_MARKER_RADIUS * frame->em, 0.45 + 0.35 * size};
        chf_stamps_put(stamps, stamp, chf_frame_colour(frame, point.series),
                       chf_frame_locate(frame, point.series, point.i));
    }
}
