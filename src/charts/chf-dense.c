#include "charts/chf-dense.h"

#include "charts/chf-opacity.h"
#include "charts/chf-palette.h"
#include "charts/chf-pixels.h"

#define DOT_RADIUS 0.12 /* in font sizes */
#define LONE_OPACITY 0.5
#define SHADES 32
#define LISTED_COUNTS 1024

/* Past these, a coarser image is scaled up. The side is within cairo's limit. */
#define MOST_PIXELS 12e6
#define LONGEST_SIDE 30000

/* Past this, a fine screen gets the bins of an ordinary one, to keep up with the pointer. */
#define MOST_LIVE_PIXELS 6e5

typedef struct {
    guint32 count;
    guint32 ticket; /* the highest that its points drew: a random number, and then the series */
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
    if (frame->is_live && width * height * raster.density * raster.density > MOST_LIVE_PIXELS)
        raster.density = fmin(raster.density, 1);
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

static inline void merge(Cell *into, Cell from) {
    into->count += from.count;
    into->ticket = MAX(into->ticket, from.ticket);
}

/* A point always draws the same, so colours hold still as the view moves. */
static inline guint32 draw_lot(guint index, guint32 i) {
    guint64 mixed = ((guint64)index << 32 | i) * 0x9e3779b97f4a7c15U;
    return (guint32)((mixed ^ mixed >> 32) * 0xd6e8feb86659fd93U >> 32);
}

static guint32 series_bits(const ChfFrame *frame) {
    return (1U << g_bit_storage(frame->plot->series->len)) - 1;
}

static ChfScale scale_to_pixels(ChfScale scale, double edge, double density) {
    scale.start = (scale.start - edge) * density;
    scale.slope *= density;
    return scale;
}

static void find_pixels(ChfScale scale, const double *values, const guint32 *chosen, guint count,
                        int *pixels) {
    for (guint i = 0; i < count; i++)
        pixels[i] = (int)chf_scale_map(&scale, values[chosen[i]]);
}

static void count_points(const ChfFrame *frame, const Raster *raster, Cell *cells) {
    const ChfScale x = scale_to_pixels(frame->x, raster->left, raster->density);
    const ChfScale y = scale_to_pixels(frame->y, raster->top, raster->density);
    const int width = raster->width;
    guint32 lot_bits = ~series_bits(frame);
    guint32 found[CHF_BATCH];
    int columns[CHF_BATCH];
    int rows[CHF_BATCH];
    for (guint index = 0; index < frame->plot->series->len; index++) {
        const ChfSeries *series = chf_frame_series(frame, index);
        for (gsize first = 0; series->mark == CHF_MARK_POINTS && first < series->n;
             first += CHF_BATCH) {
            guint count =
                chf_series_gather(series, first, chf_scale_bounds(&x), chf_scale_bounds(&y), found);
            find_pixels(x, series->x, found, count, columns);
            find_pixels(y, series->y, found, count, rows);
            for (guint i = 0; i < count; i++)
                merge(&cells[rows[i] * width + columns[i]],
                      (Cell){1, (draw_lot(index, found[i]) & lot_bits) | index});
        }
    }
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

/* Moves each count out of `centres` and spreads it over a dot in `cells`. They may overlap, if
 * `cells` begins further back than a dot reaches. Returns the highest count. */
static guint32 stamp_dots(Cell *centres, const Raster *raster, Cell *cells) {
    g_autoptr(GArray) dot = make_dot(raster);
    const int *offsets = &g_array_index(dot, int, 0);
    guint size = dot->len;
    int pixels = raster->width * raster->height;
    for (int pixel = 0; pixel < pixels; pixel++) {
        Cell centre = centres[pixel];
        if (centre.count == 0)
            continue;
        centres[pixel] = (Cell){0};
        for (guint i = 0; i < size; i++)
            merge(&cells[pixel + offsets[i]], centre);
    }
    guint32 highest = 0;
    for (int pixel = 0; pixel < pixels; pixel++)
        highest = MAX(highest, cells[pixel].count);
    return highest;
}

/* The opacity rises with the logarithm of the count. */
static guint8 shade_of(guint32 count, double gain) {
    return (guint8)(gain * logf((float)count) + 0.5);
}

static void colour_pixels(const ChfFrame *frame, const Cell *cells, guint32 most,
                          cairo_surface_t *image) {
    gsize n_inks = (gsize)frame->plot->series->len * SHADES;
    g_autofree guint32 *inks = g_new0(guint32, n_inks);
    for (gsize i = 0; i < n_inks; i++)
        inks[i] = chf_colour_pack(chf_frame_colour(frame, (guint)(i / SHADES)),
                                  LONE_OPACITY +
                                      (1 - LONE_OPACITY) * (double)(i % SHADES) / (SHADES - 1));
    double gain = (SHADES - 1) / log(most + 1.0);
    guint8 shades[LISTED_COUNTS] = {0};
    for (guint32 count = 1; count <= MIN(most, LISTED_COUNTS - 1); count++)
        shades[count] = shade_of(count, gain);

    /* Rows of 32-bit pixels need no padding, so the image is one array like `cells`. */
    guint32 *pixels = (guint32 *)cairo_image_surface_get_data(image);
    int n_pixels = cairo_image_surface_get_width(image) * cairo_image_surface_get_height(image);
    guint32 bits = series_bits(frame);
    for (int i = 0; i < n_pixels; i++) {
        guint32 count = cells[i].count;
        if (count > 0)
            pixels[i] = inks[(cells[i].ticket & bits) * SHADES +
                             (count < LISTED_COUNTS ? shades[count] : shade_of(count, gain))];
    }
    cairo_surface_mark_dirty(image);
}

void chf_dense_paint(const ChfFrame *frame, cairo_t *cr) {
    Raster raster = make_raster(frame, cr);
    /* Fresh memory takes as long as the counting, so one array serves for both steps. */
    gsize lead = (gsize)(raster.reach + 1) * raster.width;
    g_autofree Cell *cells = g_new0(Cell, lead + (gsize)raster.width * raster.height);
    count_points(frame, &raster, cells + lead);
    guint32 most = stamp_dots(cells + lead, &raster, cells);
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
