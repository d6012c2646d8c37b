/* Restyling, zooming, cropping and facets. */
#include "charts/chf-picture.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)

#define SEED 20260101
#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define UNZOOMED ((ChfZoom){.x.shown = {NAN, NAN}, .y.shown = {NAN, NAN}})

static const ChfCanvas canvas = {360, 240, 10, .is_live = TRUE};

static ChfSeries *series_at(const ChfPlot *plot, guint index) {
    return plot->series->pdata[index];
}

/* Its series are "a", "b" and so on, with rising x and values from 0 to 1. */
static ChfPlot *random_plot(ChfMark mark, guint count, gsize n, GRand *random) {
    ChfPlot *plot = chf_plot_new();
    plot->y.label = g_strdup("Price");
    plot->spread = mark == CHF_MARK_BARS ? 0.8 : 0;
    for (guint index = 0; index < count; index++) {
        ChfSeries *series = chf_plot_add_series(plot, mark, (char[]){(char)('a' + index), 0}, n);
        for (gsize i = 0; i < n; i++) {
            double y = g_rand_double(random);
            chf_series_set_estimate(series, i, (double)i, (ChfEstimate){1, y, y / 2, y + 0.2},
                                    (guint32)i + 1);
        }
        if (mark == CHF_MARK_HISTOGRAM)
            series->x[n] = (double)n;
    }
    return plot;
}

static guint32 pixel_at(cairo_surface_t *image, double x, double y) {
    const guint32 *pixels = (const guint32 *)cairo_image_surface_get_data(image);
    return pixels[(int)y * cairo_image_surface_get_width(image) + (int)x];
}

static gboolean is_coloured(guint32 pixel) {
    return (pixel & 0xff) != (pixel >> 16 & 0xff);
}

static void test_copy_outlives_its_original(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    ChfPlot *plot = random_plot(CHF_MARK_LINE, 2, 5, random);
    const double *values = series_at(plot, 1)->y;
    double last = values[4];
    g_autoptr(ChfPlot) copy = chf_plot_restyle(
        plot, &(ChfRestyle){"New", .x = {1, NAN}, .y = {3, 2}, .hidden = NAMES("b", "z")});
    g_assert_null(plot->title);
    g_assert_false(series_at(plot, 1)->is_hidden);
    chf_plot_unref(plot);

    g_assert_true(series_at(copy, 1)->y == values && values[4] == last);
    g_assert_cmpstr(copy->title, ==, "New");
    g_assert_true(copy->x.is_cropped && copy->x.low == 1 && isnan(copy->x.high));
    g_assert_false(copy->y.is_cropped);
    g_auto(GStrv) hidden = chf_plot_list_entries(copy, TRUE);
    g_assert_cmpstrv(hidden, NAMES("b"));
}

static void test_theory_follows_its_bar(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    g_autoptr(ChfPlot) plot = random_plot(CHF_MARK_BARS, 9, 2, random);
    plot->x.categories = g_strsplit("left right", " ", -1);
    double width = plot->spread / 9;
    double start = 1 - plot->spread / 2 + 2 * width;
    chf_plot_add_reference_through(
        plot, "Over c, on the right",
        &(ChfPoints){3, .x = (double[]){start, start + width, 0}, .y = (double[]){0.5, 0.5, NAN}})
        ->is_on_bars = TRUE;
    ChfFrame before = chf_frame_make(plot, &canvas);

    ChfRestyle style = CHF_RESTYLE_NONE;
    style.order = NAMES("right", "e", "c");
    style.hidden = NAMES("i", "a");
    g_autoptr(ChfPlot) styled = chf_plot_restyle(plot, &style);
    g_autoptr(ChfPlot) printed = chf_plot_drop_hidden(styled, FALSE);
    g_auto(GStrv) order = chf_plot_list_order(printed);
    g_assert_cmpstrv(order, NAMES("e", "c", "b", "d", "f", "g", "h", "right", "left"));

    ChfFrame after = chf_frame_make(printed, &canvas);
    const ChfReference *theory = printed->references->pdata[0];
    g_assert_cmpfloat(series_at(printed, 1)->x[1], ==, 0);
    g_assert_cmpfloat_with_epsilon(chf_scale_map(&after.x, (theory->x[0] + theory->x[1]) / 2),
                                   chf_frame_locate(&after, 1, 1).x, 1e-9);
    g_assert_cmpfloat(chf_frame_colour(&after, 1).green, ==, chf_frame_colour(&before, 2).green);
}

static void test_hiding_takes_a_colour_or_a_pattern(void) {
    g_autoptr(ChfPlot) plot = chf_plot_new();
    for (guint i = 0; i < 4; i++) {
        ChfSeries *series = chf_plot_add_series(plot, CHF_MARK_LINE, NAMES("a", "b", NULL)[i], 1);
        series->colour = i % 2;
        series->pattern = i / 2;
    }
    chf_plot_add_key(plot, "Buyer", CHF_TRACK_LINE, 1);
    g_autoptr(ChfPlot) faceted = chf_plot_new();
    chf_plot_add_facet(faceted, plot, "One");
    ChfRestyle style = CHF_RESTYLE_NONE;
    style.hidden = NAMES("a", "Buyer");
    g_autoptr(ChfPlot) styled = chf_plot_restyle(faceted, &style);
    for (guint i = 0; i < 4; i++)
        g_assert_cmpint(series_at(styled->panels->pdata[0], i)->is_hidden, ==, i != 1);

    /* Their dashes are the tracks', so their markers must differ. */
    ChfFrame frame = chf_frame_make(plot, &canvas);
    g_assert_cmpuint(chf_frame_marker(&frame, 0), !=, chf_frame_marker(&frame, 1));
}

static void test_zoom_holds_the_place_pointed_at(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    g_autoptr(ChfPlot) plot = random_plot(CHF_MARK_POINTS, 1, 50, random);
    plot->x.logarithmic = TRUE;
    g_autoptr(ChfDrawing) drawing = chf_drawing_new(plot, &canvas);
    ChfZoom zoom = UNZOOMED;
    chf_zoom_fit(&zoom, plot, drawing);
    ChfFrame frame = *chf_drawing_frame_at(drawing, 0, 0);
    ChfBox area = frame.area;
    for (int round = 0; round < 300; round++) {
        ChfPlace place = {g_rand_double_range(random, area.left, area.right),
                          g_rand_double_range(random, area.top, area.bottom)};
        ChfPlace value = {chf_scale_unmap(&frame.x, place.x), chf_scale_unmap(&frame.y, place.y)};
        if (round % 3 == 2)
            chf_zoom_pan(&zoom, &frame, (ChfPlace){place.x - 200, place.y - 100});
        else
            chf_zoom_by(&zoom, &frame, place,
                        round % 3 == 0 ? 2 : g_rand_double_range(random, 0.2, 0.8));
        g_autoptr(ChfPlot) zoomed =
            chf_plot_restyle(plot, &(ChfRestyle){.x = zoom.x.shown, .y = zoom.y.shown});
        frame = chf_frame_make(zoomed, &canvas);
        chf_frame_place(&frame, area);
        frame.plot = plot;
        if (round % 3 == 0) {
            g_assert_cmpfloat_with_epsilon(chf_scale_map(&frame.x, value.x), place.x, 1e-6);
            g_assert_cmpfloat_with_epsilon(chf_scale_map(&frame.y, value.y), place.y, 1e-6);
        }
        g_assert_cmpfloat(frame.x.low + 1e-9, >=, zoom.x.whole.low);
        g_assert_cmpfloat(frame.y.high - 1e-9, <=, zoom.y.whole.high);
    }
    chf_zoom_by(&zoom, &frame, (ChfPlace){area.left, area.top}, 1e-4);
    g_assert_true(chf_zoom_is_whole(&zoom));
}

static void test_nothing_is_drawn_beyond_a_crop(void) {
    static const ChfMark marks[] = {CHF_MARK_LINE, CHF_MARK_POINTS,    CHF_MARK_HISTOGRAM,
                                    CHF_MARK_BARS, CHF_MARK_ESTIMATES, CHF_MARK_LAYER};
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    for (guint round = 0; round < 3 * G_N_ELEMENTS(marks); round++) {
        g_autoptr(ChfPlot) plot = random_plot(marks[round / 3], 1, 12, random);
        g_clear_pointer(&series_at(plot, 0)->label, g_free);
        double x = g_rand_double_range(random, 1, 5);
        double span = round % 3 == 0 ? 1e-7 : 0.4;
        ChfZoom zoom = {.x.shown = {x, x + 10 * span}, .y.shown = {0.3, 0.3 + span}};
        g_autoptr(ChfDrawing) drawing = NULL;
        g_autoptr(cairo_surface_t) image =
            chf_picture_paint(plot, NULL, &zoom, &canvas, 1, &drawing);
        ChfBox area = chf_drawing_frame_at(drawing, 0, 0)->area;
        double marker = CHF_MARKER_RADIUS * canvas.font_size + 1;
        ChfBox allowed = {area.left - marker, area.top - marker, area.right + marker,
                          area.bottom + marker};
        guint inside = 0;
        for (int i = 0; i < canvas.width * canvas.height; i++) {
            ChfPlace place = {fmod(i, canvas.width), floor(i / canvas.width)};
            gboolean coloured = is_coloured(pixel_at(image, place.x, place.y));
            g_assert_true(!coloured || chf_box_contains(&allowed, place));
            inside += coloured;
        }
        g_assert_true(inside > 0 || round % 3 == 0);
    }
}

static void test_far_ends_do_not_tilt_a_line(void) {
    g_autoptr(ChfPlot) plot = chf_plot_new();
    ChfSeries *line = chf_plot_add_series(plot, CHF_MARK_LINE, NULL, 2);
    line->x[1] = 3e6;
    line->y[1] = 1e6;
    ChfZoom zoom = {.x.shown = {300, 303}, .y.shown = {99, 102}};
    g_autoptr(ChfDrawing) drawing = NULL;
    g_autoptr(cairo_surface_t) image = chf_picture_paint(plot, NULL, &zoom, &canvas, 1, &drawing);
    for (int i = 1; i < 6; i++) {
        ChfPlace on =
            chf_frame_map(chf_drawing_frame_at(drawing, 0, 0), 0, 300 + i / 2.0, 100 + i / 6.0);
        g_assert_true(is_coloured(pixel_at(image, on.x, on.y)));
    }
}

static void test_markers_return_on_zooming_in(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    g_autoptr(ChfPlot) plot = random_plot(CHF_MARK_POINTS, 2, CHF_MOST_MARKERS, random);
    g_autoptr(ChfDrawing) whole = chf_drawing_new(plot, &canvas);
    g_assert_true(chf_drawing_frame_at(whole, 0, 0)->is_dense);

    /* The screen's copied markers must look as those that cairo draws. */
    cairo_surface_t *images[2];
    for (int is_live = FALSE; is_live <= TRUE; is_live++) {
        ChfZoom zoom = {.x.shown = {0, 200}, .y.shown = {NAN, NAN}};
        g_autoptr(ChfDrawing) drawing = NULL;
        images[is_live] = chf_picture_paint(
            plot, NULL, &zoom, &(ChfCanvas){360, 240, 10, .is_live = is_live}, 1, &drawing);
        g_assert_false(chf_drawing_frame_at(drawing, 0, 0)->is_dense);
    }
    int worst = 0;
    for (int i = 0; i < 360 * 240; i++)
        worst = MAX(worst, ABS((int)(pixel_at(images[0], i, 0) & 0xff) -
                               (int)(pixel_at(images[1], i, 0) & 0xff)));
    g_assert_cmpint(worst, >, 0);
    g_assert_cmpint(worst, <, 64);
    cairo_surface_destroy(images[0]);
    cairo_surface_destroy(images[1]);
}

static void test_all_facets_are_drawn_alike(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    for (guint count = 1; count < 50; count += count + 1) {
        g_autoptr(ChfPlot) plot = chf_plot_new();
        for (guint i = 0; i < count; i++) {
            g_autoptr(ChfPlot) facet =
                random_plot(CHF_MARK_LINE, 2, (i + 1) % 4 * (gsize)3, random);
            chf_plot_add_facet(plot, facet, "A level");
        }
        g_assert_cmpuint(plot->series->len, ==, 2);
        g_autoptr(ChfDrawing) drawing = chf_drawing_new(plot, &canvas);
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        const ChfFrame *first = chf_drawing_frame_at(drawing, 0, 0);
        for (int i = 0; i < 360 * 240; i += 7) {
            const ChfFrame *frame = chf_drawing_frame_at(drawing, fmod(i, 360), i / 360.0);
            g_hash_table_add(seen, (gpointer)frame);
            g_assert_true(frame->x.high == first->x.high && frame->y.low == first->y.low);
            g_assert_cmpfloat_with_epsilon(frame->x.slope, first->x.slope, 1e-6);
            g_assert_true(frame->area.right <= canvas.width && frame->area.bottom <= canvas.height);
            g_assert_true(frame == first || frame->area.left > first->area.right ||
                          frame->area.top > first->area.bottom);
        }
        g_assert_cmpuint(g_hash_table_size(seen), ==, count);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/handling/copy", test_copy_outlives_its_original);
    g_test_add_func("/handling/order", test_theory_follows_its_bar);
    g_test_add_func("/handling/hide", test_hiding_takes_a_colour_or_a_pattern);
    g_test_add_func("/handling/zoom", test_zoom_holds_the_place_pointed_at);
    g_test_add_func("/handling/crop", test_nothing_is_drawn_beyond_a_crop);
    g_test_add_func("/handling/far-ends", test_far_ends_do_not_tilt_a_line);
    g_test_add_func("/handling/detail", test_markers_return_on_zooming_in);
    g_test_add_func("/handling/facets", test_all_facets_are_drawn_alike);
    return g_test_run();
}
