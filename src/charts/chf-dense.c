#include "charts/chf-dense.h"

#include "charts/chf-opacity.h"
#include "charts/chf-palette.h"
#include "charts/chf-pixels.h"

#define DOT_RADIUS 0.12 /* in font sizes */
#define LONE_OPACITY 0.5

/* Past these, a coarser image is scaled up. The side is within cairo's limit. */
#define MOST_PIXELS 12e6
#define LONGEST_SIDE 30000

typedef struct {
    guint32 count;
    guint32 series; /* of one of the points, each being equally likely */
} Cell;

typedef struct {
    double left, top; /* on the canvas */
    double density;   /* pixels for each unit of the canvas */
    double radius;    /* of a dot, in pixels */
    int reach;        /* likewise, in whole pixels from its centre */
    int width, height;
} Raster;

static Raster make_raster(const ChfFrame *frame, cairo_t *cr) {
    double width = chf_box_width(&frame->area);
    double height = chf_box_height(&frame->area);
    double finest = fmin(sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE / fmax(width, height));
    Raster raster = {.density = fmin(chf_pixels_per_unit(cr), finest)};
    raster.radius = fmax(1, DOT_RADIUS * frame->em * raster.density);
    raster.reach = (int)raster.radius;

    /* The margin holds the dots at the edge, whichever way the corner is snapped. */
    int margin = raster.reach + 2;
    raster.left = frame->area.left - margin / raster.density;
    raster.top = frame->area.top - margin / raster.density;
    chf_pixels_snap(cr, &raster.left, &raster.top);
    raster.width = (int)ceil(width * raster.density) + 2 * margin;
    raster.height = (int)ceil(height * raster.density) + 2 * margin;
    return raster;
}

/* Reservoir sampling, on a linear congruential generator: GRand would take most of the time. */
static inline void merge(Cell *into, Cell from, guint64 *lots) {
    *lots = *lots * 6364136223846793005U + 1442695040888963407U;
    into->count += from.count;
    guint32 wins = ((*lots >> 32) * into->count >> 32) < from.count;
    into->series += wins * (from.series - into->series);
}

static Cell *count_points(const ChfFrame *frame, const Raster *raster) {
    Cell *cells = g_new0(Cell, (gsize)raster->width * raster->height);
    guint64 lots = 1;
    for (guint index = 0; index < frame->plot->series->len; index++) {
        const ChfSeries *series = chf_frame_series(frame, index);
        for (gsize i = 0; series->mark == CHF_MARK_POINTS && i < series->n; i++) {
            if (!chf_frame_shows(frame, series->x[i], series->y[i]))
                continue;
            int x =
                (int)((chf_scale_map(&frame->x, series->x[i]) - raster->left) * raster->density);
            int y = (int)((chf_scale_map(&frame->y, series->y[i]) - raster->top) * raster->density);
            merge(&cells[y * raster->width + x], (Cell){1, index}, &lots);
        }
    }
    return cells;
}

/* The offsets of a dot's pixels from its centre. */
static GArray *make_dot(const Raster *raster) {
    GArray *dot = g_array_new(FALSE, FALSE, sizeof(int));
    for (int y = -raster->reach; y <= raster->reach; y++) {
        for (int x = -raster->reach; x <= raster->reach; x++) {
            int offset = y * raster->width + x;
            if (hypot(x, y) <= raster->radius + 0.2)
                g_array_append_val(dot, offset);
        }
    }
    return dot;
}

static Cell *stamp_dots(const Cell *centres, const Raster *raster, guint32 *most) {
    g_autoptr(GArray) dot = make_dot(raster);
    const int *offsets = &g_array_index(dot, int, 0);
    guint size = dot->len;
    int pixels = raster->width * raster->height;
    Cell *cells = g_new0(Cell, pixels);
    guint64 lots = 2;
    for (int pixel = 0; pixel < pixels; pixel++) {
        Cell centre = centres[pixel];
        for (guint i = 0; centre.count > 0 && i < size; i++)
            merge(&cells[pixel + offsets[i]], centre, &lots);
    }
    guint32 highest = 0;
    for (int pixel = 0; pixel < pixels; pixel++)
        highest = MAX(highest, cells[pixel].count);
    *most = highest;
    return cells;
}

static guint32 premultiply(ChfColour colour, double opacity) {
    double alpha = 255 * opacity;
    return (guint32)alpha << 24 | (guint32)(colour.red * alpha) << 16 |
           (guint32)(colour.green * alpha) << 8 | (guint32)(colour.blue * alpha);
}

static void colour_pixels(const ChfFrame *frame, const Cell *cells, guint32 most,
                          cairo_surface_t *image) {
    guint series_count = frame->plot->series->len;
    g_autofree ChfColour *colours = g_new(ChfColour, series_count);
    for (guint index = 0; index < series_count; index++)
        colours[index] = chf_frame_colour(frame, index);

    /* Rows of 32-bit pixels need no padding, so the image is one array like `cells`. */
    guint32 *pixels = (guint32 *)cairo_image_surface_get_data(image);
    int count = cairo_image_surface_get_width(image) * cairo_image_surface_get_height(image);
    double gain = (1 - LONE_OPACITY) / log(most + 1.0);
    for (int i = 0; i < count; i++) {
        if (cells[i].count > 0)
            pixels[i] = premultiply(colours[cells[i].series],
                                    LONE_OPACITY + gain * logf((float)cells[i].count));
    }
    cairo_surface_mark_dirty(image);
}

void chf_dense_paint(const ChfFrame *frame, cairo_t *cr) {
    Raster raster = make_raster(frame, cr);
    guint32 most;
    g_autofree Cell *centres = count_points(frame, &raster);
    g_autofree Cell *cells = stamp_dots(centres, &raster, &most);
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, raster.width, raster.height);
    colour_pixels(frame, cells, most, image);
    chf_opacity_adapt_image(cr, image);

    cairo_save(cr);
    cairo_translate(cr, raster.left, raster.top);
    cairo_scale(cr, 1 / raster.density, 1 / raster.density);
    cairo_set_source_surface(cr, image, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
    cairo_paint(cr);
    cairo_restore(cr);
    cairo_surface_destroy(image);
}
