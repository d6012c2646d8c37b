#include "analysis/chf-prose.h"
#include "charts/chf-figure.h"

#include <glib/gi18n.h>

static void describe_plot(GString *caption, const ChfPlot *plot) {
    if (plot->title != NULL)
        chf_prose_say(caption, "%s.", plot->title);
    if (plot->x.label != NULL && plot->y.label != NULL)
        chf_prose_say(caption, _("%s against %s."), plot->y.label, plot->x.label);
    if (plot->note != NULL)
        chf_prose_say(caption, "%s", plot->note);
}

char *chf_figure_caption(const ChfFigure *figure) {
    GString *caption = g_string_new(NULL);
    for (guint i = 0; i < figure->n_plots; i++) {
        if (figure->n_plots > 1)
            chf_prose_say(caption, "(%c)", chf_figure_letter(i));
        describe_plot(caption, figure->plots[i]);
    }
    return g_string_free(caption, FALSE);
}
