#include "charts/chf-opacity.h"

/* Of shades that overlap in PostScript, only the top few are mixed: so many, or as many as these
 * path elements allow. What lies deeper could hardly be seen. */
#define DEEPEST_MIX 4
#define MOST_PATH_DATA 300000

/* In points: the largest shape that counts as a mark, and a pixel of the marks' shadow. */
#define LARGEST_MARK 24
#define SHADOW_PIXEL 0.5

typedef struct {
    cairo_path_t *path;
    ChfColour colour;
} Shade;

static gboolean is_solid_only(cairo_t *cr) {
    return cairo_surface_get_type(cairo_get_target(cr)) == CAIRO_SURFACE_TYPE_PS;
}

/* What paint takes from white paper: 0 is none. */
static ChfColour add_ink(ChfColour ink, ChfColour colour, double opacity) {
    return (ChfColour){ink.red + opacity * (1 - colour.red),
                       ink.green + opacity * (1 - colour.green),
                       ink.blue + opacity * (1 - colour.blue)};
}

static void use_ink(cairo_t *cr, ChfColour ink) {
    cairo_set_source_rgb(cr, 1 - ink.red, 1 - ink.green, 1 - ink.blue);
}

/* An image of the page in which marks are truly translucent. It belongs to the surface. */
static cairo_surface_t *shadow_of(cairo_t *cr) {
    static const cairo_user_data_key_t key;
    cairo_surface_t *shadow = cairo_surface_get_user_data(cairo_get_target(cr), &key);
    if (shadow == NULL) {
        double page[4];
        cairo_t *whole = cairo_create(cairo_get_target(cr));
        cairo_clip_extents(whole, &page[0], &page[1], &page[2], &page[3]);
        cairo_destroy(whole);
        shadow = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)(page[2] / SHADOW_PIXEL),
                                            (int)(page[3] / SHADOW_PIXEL));
        cairo_surface_set_device_scale(shadow, 1 / SHADOW_PIXEL, 1 / SHADOW_PIXEL);
        cairo_surface_set_user_data(cairo_get_target(cr), &key, shadow,
                                    (cairo_destroy_func_t)cairo_surface_destroy);
    }
    return shadow;
}

static guint32 put_on_white(guint32 pixel) {
    return pixel + (255 - (pixel >> 24)) * 0x01010101U;
}

static ChfColour read_shadow(cairo_surface_t *shadow, double x, double y) {
    int width = cairo_image_surface_get_width(shadow);
    int column = (int)CLAMP(x / SHADOW_PIXEL, 0, width - 1);
    int row = (int)CLAMP(y / SHADOW_PIXEL, 0, cairo_image_surface_get_height(shadow) - 1);
    cairo_surface_flush(shadow);
    const guint32 *pixels = (const guint32 *)cairo_image_surface_get_data(shadow);
    guint32 pixel = put_on_white(pixels == NULL ? 0 : pixels[(gsize)row * width + column]);
    return (ChfColour){(pixel >> 16 & 0xff) / 255.0, (pixel >> 8 & 0xff) / 255.0,
                       (pixel & 0xff) / 255.0};
}

static void fill_shadow(cairo_t *cr, ChfColour colour, double opacity) {
    cairo_matrix_t matrix;
    cairo_get_matrix(cr, &matrix);
    cairo_path_t *path = cairo_copy_path(cr);
    cairo_t *shadow = cairo_create(shadow_of(cr));
    cairo_set_matrix(shadow, &matrix);
    cairo_append_path(shadow, path);
    cairo_set_source_rgba(shadow, colour.red, colour.green, colour.blue, opacity);
    cairo_fill(shadow);
    cairo_destroy(shadow);
    cairo_path_destroy(path);
}

/* White, or if a mark has been traced, the marks under its middle: so a crowd still grows darker.
 */
static ChfColour lay_over(cairo_t *cr, ChfColour colour, double opacity) {
    double box[4];
    cairo_path_extents(cr, &box[0], &box[1], &box[2], &box[3]);
    if (!cairo_has_current_point(cr) || MAX(box[2] - box[0], box[3] - box[1]) > LARGEST_MARK)
        return (ChfColour){1, 1, 1};
    double x = (box[0] + box[2]) / 2;
    double y = (box[1] + box[3]) / 2;
    cairo_user_to_device(cr, &x, &y);
    ChfColour ground = read_shadow(shadow_of(cr), x, y);
    fill_shadow(cr, colour, opacity);
    return ground;
}

void chf_opacity_use(cairo_t *cr, ChfColour colour, double opacity) {
    if (is_solid_only(cr) && opacity > 0 && opacity < 1)
        use_ink(cr, add_ink(add_ink((ChfColour){0}, lay_over(cr, colour, opacity), 1 - opacity),
                            colour, opacity));
    else
        cairo_set_source_rgba(cr, colour.red, colour.green, colour.blue, opacity);
}

/* A pixel that is wholly clear stays so, as PostScript does have masks. */
void chf_opacity_adapt_image(cairo_t *cr, cairo_surface_t *image) {
    if (!is_solid_only(cr))
        return;
    guint32 *pixels = (guint32 *)cairo_image_surface_get_data(image);
    int count = cairo_image_surface_get_width(image) * cairo_image_surface_get_height(image);
    for (int i = 0; i < count; i++)
        pixels[i] = pixels[i] != 0 ? put_on_white(pixels[i]) : 0;
    cairo_surface_mark_dirty(image);
}

static void clear_shade(gpointer shade) {
    cairo_path_destroy(((Shade *)shade)->path);
}

GArray *chf_shades_new(void) {
    GArray *shades = g_array_new(FALSE, FALSE, sizeof(Shade));
    g_array_set_clear_func(shades, clear_shade);
    return shades;
}

void chf_shades_take_path(GArray *shades, cairo_t *cr, ChfColour colour) {
    g_array_append_vals(shades, &(Shade){cairo_copy_path(cr), colour}, 1);
    cairo_new_path(cr);
}

static guint choose_depth(const GArray *shades) {
    double data = 0;
    for (guint i = 0; i < shades->len; i++)
        data += g_array_index(shades, Shade, i).path->num_data;
    guint depth = 1;
    for (; depth < MIN(DEEPEST_MIX, shades->len); depth++) {
        data *= (double)(shades->len - depth) / (depth + 1);
        if (data > MOST_PATH_DATA)
            break;
    }
    return depth;
}

typedef struct {
    guint count, depth; /* the shades that may lie beneath, and how many more are mixed in */
    ChfColour ink;      /* of those above */
    double showing;     /* the share of the next one's colour that gets through */
} Pile;

/* Fills each shade, and then, clipped to it, its overlaps with those beneath. */
static void paint_pile(const GArray *shades, Pile pile, double opacity, cairo_t *cr) {
    for (guint i = 0; i < pile.count; i++) {
        const Shade *shade = &g_array_index(shades, Shade, i);
        Pile beneath = {i, pile.depth - 1, add_ink(pile.ink, shade->colour, pile.showing),
                        pile.showing * (1 - opacity)};
        cairo_save(cr);
        cairo_append_path(cr, shade->path);
        use_ink(cr, beneath.ink);
        cairo_fill_preserve(cr);
        cairo_clip(cr);
        if (beneath.depth > 0)
            paint_pile(shades, beneath, opacity, cr);
        cairo_restore(cr);
    }
}

void chf_shades_paint(const GArray *shades, cairo_t *cr, double opacity, double layer_opacity) {
    if (shades->len == 0)
        return;
    if (is_solid_only(cr)) {
        paint_pile(shades, (Pile){shades->len, choose_depth(shades), {0}, opacity * layer_opacity},
                   opacity, cr);
        return;
    }
    cairo_push_group(cr);
    for (guint i = 0; i < shades->len; i++) {
        const Shade *shade = &g_array_index(shades, Shade, i);
        cairo_append_path(cr, shade->path);
        chf_opacity_use(cr, shade->colour, opacity);
        cairo_fill(cr);
    }
    cairo_pop_group_to_source(cr);
    cairo_paint_with_alpha(cr, layer_opacity);
}
