#include "charts/chf-stamps.h"

#include "charts/chf-opacity.h"
#include "charts/chf-pixels.h"

#define FEWEST_COPIED 300

/* Places and radii are rounded to this fraction of a pixel. */
#define PHASES 3
#define RADIUS_STEPS 8

struct ChfStamps {
    cairo_t *cr;
    cairo_surface_t *image; /* NULL: cairo draws each marker */
    double scale;
    GHashTable *masks; /* cairo_surface_t, by shape, size and phase */
};

ChfStamps *chf_stamps_new(const ChfFrame *frame, guint count, cairo_t *cr) {
    ChfStamps *self = g_new0(ChfStamps, 1);
    cairo_surface_t *target = cairo_get_group_target(cr);
    cairo_matrix_t matrix;
    cairo_get_matrix(cr, &matrix);
    self->cr = cr;
    if (frame->is_live && count >= FEWEST_COPIED && matrix.xx == 1 && matrix.x0 == 0 &&
        matrix.y0 == 0 && cairo_surface_get_type(target) == CAIRO_SURFACE_TYPE_IMAGE &&
        cairo_image_surface_get_format(target) == CAIRO_FORMAT_ARGB32)
        self->image = target;
    self->scale = chf_pixels_per_unit(cr);
    self->masks = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)cairo_surface_destroy);
    return self;
}

void chf_stamps_free(ChfStamps *self) {
    g_hash_table_unref(self->masks);
    g_free(self);
}

static void draw(cairo_t *cr, ChfStamp stamp, ChfColour colour, ChfPlace place) {
    chf_palette_trace_marker(cr, stamp.pattern, place.x, place.y, stamp.radius);
    chf_opacity_use(cr, colour, stamp.opacity);
    (stamp.rim > 0 ? cairo_fill_preserve : cairo_fill)(cr);
    if (stamp.rim > 0) {
        cairo_set_source_rgb(cr, colour.red, colour.green, colour.blue);
        cairo_set_line_width(cr, stamp.rim);
        cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
        cairo_stroke(cr);
    }
}

/* The marker's centre is in the middle pixel. */
static cairo_surface_t *find_mask(ChfStamps *self, ChfStamp stamp, int phase_x, int phase_y) {
    guint steps = (guint)lround(stamp.radius * self->scale * RADIUS_STEPS);
    guint key =
        ((steps * CHF_PATTERNS + stamp.pattern % CHF_PATTERNS) * PHASES + phase_x) * PHASES +
        phase_y;
    cairo_surface_t *mask = g_hash_table_lookup(self->masks, GUINT_TO_POINTER(key));
    if (mask != NULL)
        return mask;
    stamp.radius = (double)steps / RADIUS_STEPS;
    stamp.rim *= self->scale;
    int reach =
        (int)ceil((stamp.pattern % CHF_PATTERNS == 0 ? 1 : 1.7) * stamp.radius + stamp.rim / 2);
    mask = cairo_image_surface_create(CAIRO_FORMAT_A8, 2 * reach + 1, 2 * reach + 1);
    cairo_t *cr = cairo_create(mask);
    draw(cr, stamp, (ChfColour){0},
         (ChfPlace){reach + (phase_x + 0.5) / PHASES, reach + (phase_y + 0.5) / PHASES});
    cairo_destroy(cr);
    cairo_surface_flush(mask);
    g_hash_table_insert(self->masks, GUINT_TO_POINTER(key), mask);
    return mask;
}

/* Two channels at a time. */
static inline guint32 blend(guint32 ground, guint32 ink, guint32 cover) {
    const guint32 pair = 0x00ff00ff;
    cover += cover >> 7;
    guint32 even = (ground & pair) * (256 - cover) + (ink & pair) * cover;
    guint32 odd = (ground >> 8 & pair) * (256 - cover) + (ink >> 8 & pair) * cover;
    return (even >> 8 & pair) | (odd & ~pair);
}

static void copy(cairo_surface_t *image, cairo_surface_t *mask, int x, int y, guint32 ink) {
    int side = cairo_image_surface_get_width(mask);
    int width = cairo_image_surface_get_width(image);
    int left = x - side / 2;
    int top = y - side / 2;
    int rows = MIN(side, cairo_image_surface_get_height(image) - top);
    int columns = MIN(side, width - left);
    gssize stride = cairo_image_surface_get_stride(mask);
    const guint8 *covers = cairo_image_surface_get_data(mask);
    guint32 *pixels = (guint32 *)cairo_image_surface_get_data(image);
    for (gssize row = MAX(0, -top); row < rows; row++) {
        for (gssize column = MAX(0, -left); column < columns; column++) {
            guint32 *pixel = &pixels[(top + row) * width + left + column];
            *pixel = blend(*pixel, ink, covers[row * stride + column]);
        }
    }
}

void chf_stamps_put(ChfStamps *self, ChfStamp stamp, ChfColour colour, ChfPlace place) {
    if (self->image == NULL) {
        draw(self->cr, stamp, colour, place);
        return;
    }
    int x = (int)(fmax(place.x, 0) * self->scale * PHASES);
    int y = (int)(fmax(place.y, 0) * self->scale * PHASES);
    cairo_surface_flush(self->image);
    copy(self->image, find_mask(self, stamp, x % PHASES, y % PHASES), x / PHASES, y / PHASES,
         chf_colour_pack(colour, 1));
    cairo_surface_mark_dirty(self->image);
}
