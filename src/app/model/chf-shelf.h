/* A project's saved figures, and what has been gathered to draw them. Signals: "changed" (`figures`
 * is new), "saved" with a figure's name, and "failed" with a message. */
#pragma once

#include "app/model/chf-study.h"
#include "charts/chf-saved-figure.h"

#define CHF_TYPE_SHELF (chf_shelf_get_type())
G_DECLARE_FINAL_TYPE(ChfShelf, chf_shelf, CHF, SHELF, GObject)

struct _ChfShelf {
    GObject parent_instance;
    char *path;
    GListModel *studies;
    ChfViewCache *cache;
    GPtrArray *figures; /* ChfSavedFigure, as last read */
    gboolean is_loaded;
};

/* Of the project that the study is in. */
ChfShelf *chf_shelf_new(const ChfStudy *study);

/* Gives back the memory that the gathered runs take. */
void chf_shelf_drop_cache(ChfShelf *self);

/* Each reads the figures afresh when it is done. */
void chf_shelf_reload(ChfShelf *self);
void chf_shelf_save(ChfShelf *self, const ChfSavedFigure *figure);
void chf_shelf_rename(ChfShelf *self, gint64 id, const char *name);
void chf_shelf_delete(ChfShelf *self, gint64 id);

/* These give NULL if there is none. */
const ChfSavedFigure *chf_shelf_find(const ChfShelf *self, gint64 id);
const ChfSavedFigure *chf_shelf_find_by_name(const ChfShelf *self, const char *name);
ChfStudy *chf_shelf_find_study(const ChfShelf *self, gint64 experiment);

GStrv chf_shelf_list_names(const ChfShelf *self);
/* `stem`, numbered if a figure has that name. */
char *chf_shelf_free_name(const ChfShelf *self, const char *stem);

ChfSavedFigure *chf_shelf_copy_figure(const ChfSavedFigure *figure);
gboolean chf_shelf_figures_equal(const ChfSavedFigure *a, const ChfSavedFigure *b);
