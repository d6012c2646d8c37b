#include "charts/chf-opacity.h"

/* Of shades that overlap in PostScript, only the top few are mixed: so many, or as many as these
 * path elements allow. What lies deeper could hardly be seen. */
#define DEEPEST_MIX 4
#define MOST_PATH_DATA 300000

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

void chf_opacity_use(cairo_t *cr, ChfColour colour, double opacity) {
    if (is_solid_only(cr) && opacity > 0)
        use_ink(cr, add_ink((ChfColour){0}, colour, opacity));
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
        pixels[i] += pixels[i] != 0 ? (255 - (pixels[i] >> 24)) * 0x01010101U : 0;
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
