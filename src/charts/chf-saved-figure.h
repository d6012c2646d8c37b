/* The figures that a project keeps: each is one view, or several as lettered panels. To rename or
 * delete one, see store/chf-figures.h. */
#pragma once

#include "charts/chf-figure.h"
#include "charts/chf-view-plot.h"
#include "store/chf-figures.h"

typedef struct {
    gint64 id; /* 0 until it is saved */
    char *name;
    GPtrArray *views; /* ChfView */
    ChfFigureSize size;
    guint columns;    /* as in ChfFigure */
    gboolean is_bare; /* likewise */

    /* Set where it was loaded. */
    gboolean lost_experiment; /* one has been deleted, and is left out of `views` */
    char *damage;             /* why it cannot be read, and has no views; or NULL */
} ChfSavedFigure;

/* With no views, and the default size. */
ChfSavedFigure *chf_saved_figure_new(const char *name);
void chf_saved_figure_free(ChfSavedFigure *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfSavedFigure, chf_saved_figure_free)

/* ChfSavedFigure, oldest first. */
GPtrArray *chf_saved_figures_load(ChfProject *project, GError **error);

/* The error lists the names. */
ChfSavedFigure *chf_saved_figure_load(ChfProject *project, const char *name, GError **error);

/* Refuses one with `damage`. */
gboolean chf_saved_figure_check_sound(const ChfSavedFigure *self, GError **error);

/* Refuses a size, or a number of views or columns, past the limits. */
gboolean chf_saved_figure_check(const ChfSavedFigure *self, GError **error);

/* With `id` 0 it adds a figure and sets `id`; else it replaces that one. Refuses another's name. */
gboolean chf_saved_figure_save(ChfSavedFigure *self, ChfProject *project, GError **error);

/* As it is stored. */
JsonObject *chf_saved_figure_to_json(const ChfSavedFigure *self, ChfProject *project,
                                     GError **error);

gboolean chf_saved_figure_uses(const ChfSavedFigure *self, gint64 experiment);

/* A ChfPlot for each view. */
GPtrArray *chf_saved_figure_plot(const ChfSavedFigure *self, ChfViewCache *cache,
                                 ChfProject *project, GError **error);

/* It borrows `plots`. */
static inline ChfFigure chf_saved_figure_lay_out(const ChfSavedFigure *self,
                                                 const GPtrArray *plots) {
    return (ChfFigure){(ChfPlot **)plots->pdata, plots->len, self->size, self->columns,
                       self->is_bare};
}
