/* redraw PROJECT EXPERIMENT: what the window's worker takes to draw each chart anew as the user
 * zooms, pans, hides a series or resizes. It prints a row of median milliseconds for each. */
#include "charts/chf-gallery.h"
#include "charts/chf-picture.h"

#include <gsl/gsl_statistics_double.h>

#define STEPS 24

typedef enum { ZOOM, PAN, HIDE, RESIZE, N_ACTIONS } Action;

static const ChfCanvas large = {900, 600, 12.5, .is_live = TRUE};

static double time_action(ChfPlot *plot, Action action) {
    g_auto(GStrv) entries = chf_plot_list_entries(plot, FALSE);
    const char *hidden[2] = {NULL};
    ChfCanvas canvas = large;
    ChfZoom zoom = {.x.shown = {NAN, NAN}, .y.shown = {NAN, NAN}};
    double milliseconds[STEPS];
    for (int step = 0; step < STEPS; step++) {
        gint64 began = g_get_monotonic_time();
        g_autoptr(ChfDrawing) drawing = NULL;
        cairo_surface_destroy(chf_picture_paint(plot, hidden, &zoom, &canvas, 1, &drawing));
        milliseconds[step] = (double)(g_get_monotonic_time() - began) / 1000;

        const ChfFrame *frame = chf_drawing_frame_at(drawing, 0, 0);
        ChfPlace middle = chf_place_between((ChfPlace){frame->area.left, frame->area.top},
                                            (ChfPlace){frame->area.right, frame->area.bottom}, 0.5);
        if (action == ZOOM || (action == PAN && step == 0))
            chf_zoom_by(&zoom, frame, middle, action == ZOOM ? 1.15 : 1.5);
        else if (action == PAN)
            chf_zoom_pan(&zoom, frame, (ChfPlace){7, 4});
        else if (action == HIDE)
            hidden[0] = step % 2 == 0 ? entries[0] : NULL;
        else
            canvas.width += 3;
    }
    return gsl_stats_median(milliseconds, 1, STEPS);
}

static GArray *list_figures(const char *path, const char *name, GError **error) {
    g_autoptr(ChfProject) project = chf_project_open(path, error);
    g_autoptr(ChfExperiment) experiment =
        project != NULL ? chf_experiment_load_by_name(project, name, error) : NULL;
    return experiment != NULL ? chf_gallery_list(project, experiment, error) : NULL;
}

int main(int argc, char **argv) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) figures = argc == 3 ? list_figures(argv[1], argv[2], &error) : NULL;
    if (figures == NULL) {
        g_printerr("%s\n", error != NULL ? error->message : "Usage: redraw PROJECT EXPERIMENT");
        return 2;
    }
    for (guint i = 0; i < figures->len; i++) {
        const ChfGalleryFigure *figure = &g_array_index(figures, ChfGalleryFigure, i);
        g_print("| %s, `%s` |", argv[2], figure->name);
        for (Action action = 0; action < N_ACTIONS; action++)
            g_print(" %.1f ms |", time_action(figure->plots->pdata[0], action));
        g_print("\n");
    }
    return 0;
}
