#include "charts/chf-palette.h"

#include <math.h>

/* Okabe and Ito's colours for colour-blind readers, without the yellow that white paper swallows.
 * On a dark background their blue is too dim and their black invisible. */
static const guint32 on_light[] = {0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7,
                                   0xe69f00, 0x56b4e9, 0x000000};
static const guint32 on_dark[] = {0x3d94e0, 0xf0701e, 0x14b88a, 0xdb8fba,
                                  0xf0c442, 0xa0dcfa, 0xf2f2f2};

/* Viridis, by van der Walt and Smith, at nine even steps. */
static const guint32 ramp[] = {0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c,
                               0x28ae80, 0x5ec962, 0xaddc30, 0xfde725};

static ChfColour unpack(guint32 rgb) {
    return (ChfColour){(rgb >> 16) / 255.0, (rgb >> 8 & 0xff) / 255.0, (rgb & 0xff) / 255.0};
}

static ChfColour ramp_at(double fraction) {
    guint last = G_N_ELEMENTS(ramp) - 1;
    guint below = MIN((guint)(fraction * last), last - 1);
    double weight = fraction * last - below;
    ChfColour from = unpack(ramp[below]);
    ChfColour to = unpack(ramp[below + 1]);
    return (ChfColour){from.red + weight * (to.red - from.red),
                       from.green + weight * (to.green - from.green),
                       from.blue + weight * (to.blue - from.blue)};
}

void chf_palette_use_ink(cairo_t *cr, ChfInk ink, gboolean dark) {
    static const double greys[][2] = {[CHF_INK_TEXT] = {0.1, 0.93},
                                      [CHF_INK_QUIET] = {0.33, 0.72},
                                      [CHF_INK_GRID] = {0.91, 0.25},
                                      [CHF_INK_GROUND] = {0.955, 0.26},
                                      [CHF_INK_PAPER] = {1, 0.2}};
    double grey = greys[ink][dark ? 1 : 0];
    cairo_set_source_rgb(cr, grey, grey, grey);
}

void chf_palette_use_ink_on(cairo_t *cr, ChfColour ground) {
    double ink = 0.3 * ground.red + 0.59 * ground.green + 0.11 * ground.blue < 0.46 ? 1 : 0;
    cairo_set_source_rgb(cr, ink, ink, ink);
}

gboolean chf_palette_is_ramp(guint series_count) {
    return series_count > G_N_ELEMENTS(on_light);
}

ChfColour chf_palette_colour(guint series, guint series_count, gboolean dark) {
    if (!chf_palette_is_ramp(series_count))
        return unpack(dark ? on_dark[series] : on_light[series]);

    /* Each background loses the end of the ramp that is nearest to it. */
    double fraction = (double)series / (series_count - 1);
    return ramp_at(dark ? 0.36 + 0.64 * fraction : 0.86 * fraction);
}

ChfColour chf_palette_grey(gboolean faint, gboolean dark) {
    return unpack(faint ? (dark ? 0x4c4c4c : 0xe2e2e2) : (dark ? 0x858585 : 0xa8a8a8));
}

void chf_palette_use_dashes(cairo_t *cr, guint series, double line_width) {
    static const struct {
        int count;
        double lengths[6];
    } patterns[CHF_PATTERNS] = {
        {0, {0}},
        {2, {4, 1.6}},
        {2, {1.1, 1.2}},
        {4, {4.5, 1.2, 1.1, 1.2}},
        {2, {8, 1.8}},
        {2, {2.3, 2.3}},
        {6, {4, 1.1, 1, 1.1, 1, 1.1}},
        {2, {1, 3}},
        {4, {8, 1.3, 3, 1.3}},
        {4, {1.1, 1.1, 1.1, 3.6}},
        {6, {4, 1.1, 4, 1.1, 1, 1.1}},
        {2, {5, 4}},
    };
    guint pattern = series % CHF_PATTERNS;
    double lengths[G_N_ELEMENTS(patterns[0].lengths)];
    for (guint i = 0; i < G_N_ELEMENTS(lengths); i++)
        lengths[i] = patterns[pattern].lengths[i] * line_width;
    cairo_set_line_width(cr, line_width);
    cairo_set_dash(cr, lengths, patterns[pattern].count, 0);
}

void chf_palette_trace_marker(cairo_t *cr, guint series, double x, double y, double radius) {
    /* Every second corner may be drawn in towards the centre, which makes stars of some. */
    static const struct {
        int corners;
        double turn, inner;
    } shapes[CHF_PATTERNS] = {
        {0, 0, 1},       {3, 0, 1},    {4, 0.125, 1}, {4, 0, 1},    {3, 0.5, 1},  {10, 0, 0.5},
        {8, 0.125, 0.4}, {3, 0.25, 1}, {8, 0, 0.4},   {3, 0.75, 1}, {4, 0, 0.55}, {4, 0.25, 0.55},
    };
    int corners = shapes[series % CHF_PATTERNS].corners;
    double turn = shapes[series % CHF_PATTERNS].turn;
    double inner = shapes[series % CHF_PATTERNS].inner;
    cairo_new_sub_path(cr);
    if (corners == 0)
        cairo_arc(cr, x, y, radius, 0, 2 * G_PI);
    else
        radius *= sqrt(2 * G_PI / (corners * inner * sin(2 * G_PI / corners)));
    for (int i = 0; i < corners; i++) {
        double angle = 2 * G_PI * (turn + (double)i / corners);
        double reach = radius * (i % 2 == 0 ? 1 : inner);
        cairo_line_to(cr, x + reach * sin(angle), y - reach * cos(angle));
    }
    cairo_close_path(cr);
}

void chf_palette_hatch(cairo_t *cr, guint series, double pitch, gboolean dark) {
    enum { RISING = 1, FALLING = 2, LEVEL = 4, WIDE = 8 };
    static const int hatchings[CHF_PATTERNS] = {0,
                                                RISING,
                                                FALLING,
                                                LEVEL,
                                                RISING | FALLING,
                                                WIDE | RISING,
                                                WIDE | FALLING,
                                                WIDE | LEVEL,
                                                WIDE | RISING | FALLING,
                                                RISING | LEVEL,
                                                FALLING | LEVEL,
                                                WIDE | RISING | LEVEL};
    int hatching = hatchings[series % CHF_PATTERNS];
    double left = 0;
    double top = 0;
    double right = 0;
    double bottom = 0;
    cairo_path_extents(cr, &left, &top, &right, &bottom);
    cairo_save(cr);
    cairo_clip(cr);
    double width = right - left;
    double step = hatching & WIDE ? 1.8 * pitch : pitch;
    for (int way = RISING; way <= LEVEL; way *= 2) {
        double rise = way == RISING ? -width : way == FALLING ? width : 0;
        for (int i = 0; hatching & way && i * step < bottom - top + 2 * width; i++) {
            cairo_move_to(cr, left, bottom + width - i * step);
            cairo_rel_line_to(cr, width, rise);
        }
    }
    chf_palette_use_ink(cr, CHF_INK_PAPER, dark);
    cairo_set_dash(cr, NULL, 0, 0);
    cairo_set_line_width(cr, step / 9);
    cairo_stroke(cr);
    cairo_restore(cr);
}
