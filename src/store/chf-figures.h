/* The table of saved figures. charts/chf-saved-figure.h reads and writes what they say. */
#pragma once

#include "store/chf-project.h"

typedef struct {
    gint64 id;
    char *name;
    char *spec; /* JSON, unless the project is damaged */
} ChfFigureRow;

/* ChfFigureRow, oldest first. */
GArray *chf_figures_list(ChfProject *project, GError **error);

/* That the figure is there, unless `id` is 0, and may have the name. */
gboolean chf_figures_check_name(ChfProject *project, gint64 id, const char *name, GError **error);

/* With `*id` 0 it adds a figure and sets `*id`. Both refuse a name that another figure has. */
gboolean chf_figures_save(ChfProject *project, gint64 *id, const char *name, JsonObject *spec,
                          GError **error);
gboolean chf_figures_rename(ChfProject *project, gint64 id, const char *name, GError **error);

gboolean chf_figures_delete(ChfProject *project, gint64 id, GError **error);

/* Within the transaction that deleted an experiment: deletes the figures that have none left. */
gboolean chf_figures_delete_orphans(ChfProject *project, GError **error);
