#include "app/model/chf-shelf.h"

#include "app/model/chf-job.h"

G_DEFINE_FINAL_TYPE(ChfShelf, chf_shelf, G_TYPE_OBJECT)

/* It saves `figure`, if there is one; else it gives the figure `id` the `name`, or deletes it. */
typedef struct {
    ChfSavedFigure *figure;
    gint64 id;
    char *name;
    GPtrArray *figures;
} Shelving;

static gboolean change(ChfProject *project, Shelving *shelving, GError **error) {
    if (shelving->figure != NULL) {
        return chf_saved_figure_save(shelving->figure, project, error);
    }
    if (shelving->name != NULL) {
        return chf_figures_rename(project, shelving->id, shelving->name, error);
    }
    return shelving->id == 0 || chf_figures_delete(project, shelving->id, error);
}

static gboolean shelve_work(ChfProject *project, gpointer job, GCancellable *cancellable,
                            GError **error) {
    Shelving *shelving = job;
    gboolean changed = change(project, shelving, error);
    shelving->figures = chf_saved_figures_load(project, changed ? error : NULL);
    return changed && shelving->figures != NULL;
}

static void shelve_done(gpointer owner, gpointer job, const GError *error) {
    ChfShelf *self = owner;
    Shelving *shelving = job;
    if (shelving->figures != NULL) {
        g_ptr_array_unref(self->figures);
        self->figures = g_steal_pointer(&shelving->figures);
        self->is_loaded = TRUE;
        g_signal_emit_by_name(self, "changed");
    }
    if (error != NULL) {
        g_signal_emit_by_name(self, "failed", error->message);
    } else if (shelving->figure != NULL) {
        g_signal_emit_by_name(self, "saved", shelving->figure->name);
    }
}

static void shelve_clear(gpointer job) {
    Shelving *shelving = job;
    g_clear_pointer(&shelving->figure, chf_saved_figure_free);
    g_clear_pointer(&shelving->figures, g_ptr_array_unref);
    g_free(shelving->name);
}

static void shelve(ChfShelf *self, Shelving shelving) {
    static const ChfJobType type = {shelve_work, shelve_done, shelve_clear, sizeof(Shelving),
                                    .in_order = TRUE};
    chf_job_start(&type, self->path, self, NULL, &shelving);
}

void chf_shelf_reload(ChfShelf *self) {
    shelve(self, (Shelving){0});
}

void chf_shelf_save(ChfShelf *self, const ChfSavedFigure *figure) {
    shelve(self, (Shelving){chf_shelf_copy_figure(figure)});
}

void chf_shelf_rename(ChfShelf *self, gint64 id, const char *name) {
    shelve(self, (Shelving){.id = id, .name = g_strdup(name)});
}

void chf_shelf_delete(ChfShelf *self, gint64 id) {
    shelve(self, (Shelving){.id = id});
}

static const ChfSavedFigure *figure_at(const ChfShelf *self, guint place) {
    return self->figures->pdata[place];
}

const ChfSavedFigure *chf_shelf_find(const ChfShelf *self, gint64 id) {
    for (guint i = 0; i < self->figures->len; i++) {
        if (figure_at(self, i)->id == id) {
            return figure_at(self, i);
        }
    }
    return NULL;
}

const ChfSavedFigure *chf_shelf_find_by_name(const ChfShelf *self, const char *name) {
    for (guint i = 0; i < self->figures->len; i++) {
        if (g_str_equal(figure_at(self, i)->name, name)) {
            return figure_at(self, i);
        }
    }
    return NULL;
}

ChfStudy *chf_shelf_find_study(const ChfShelf *self, gint64 experiment) {
    for (guint i = 0; i < g_list_model_get_n_items(self->studies); i++) {
        g_autoptr(ChfStudy) study = g_list_model_get_item(self->studies, i);
        if (study->experiment != NULL && study->experiment->id == experiment) {
            return study;
        }
    }
    return NULL;
}

GStrv chf_shelf_list_names(const ChfShelf *self) {
    GStrv names = g_new0(char *, self->figures->len + 1);
    for (guint i = 0; i < self->figures->len; i++) {
        names[i] = g_strdup(figure_at(self, i)->name);
    }
    return names;
}

char *chf_shelf_free_name(const ChfShelf *self, const char *stem) {
    char *name = g_strdup(stem);
    for (int number = 2; chf_shelf_find_by_name(self, name) != NULL; number++) {
        g_free(name);
        name = g_strdup_printf("%s %d", stem, number);
    }
    return name;
}

ChfSavedFigure *chf_shelf_copy_figure(const ChfSavedFigure *figure) {
    ChfSavedFigure *copy = chf_saved_figure_new(figure->name);
    for (guint i = 0; i < figure->views->len; i++) {
        g_ptr_array_add(copy->views, chf_view_ref(figure->views->pdata[i]));
    }
    copy->id = figure->id;
    copy->size = figure->size;
    copy->columns = figure->columns;
    copy->is_bare = figure->is_bare;
    copy->lost_experiment = figure->lost_experiment;
    copy->damage = g_strdup(figure->damage);
    return copy;
}

static gboolean are_same_view(const ChfView *a, const ChfView *b) {
    g_autofree char *first = chf_json_object_text(a->json, CHF_JSON_CANONICAL);
    g_autofree char *second = chf_json_object_text(b->json, CHF_JSON_CANONICAL);
    return g_str_equal(first, second);
}

gboolean chf_shelf_figures_equal(const ChfSavedFigure *a, const ChfSavedFigure *b) {
    gboolean equal = a->id == b->id && g_strcmp0(a->name, b->name) == 0 &&
                     a->size.width_mm == b->size.width_mm &&
                     a->size.height_mm == b->size.height_mm && a->size.dpi == b->size.dpi &&
                     a->size.font_pt == b->size.font_pt && a->columns == b->columns &&
                     a->is_bare == b->is_bare && a->lost_experiment == b->lost_experiment &&
                     a->views->len == b->views->len;
    for (guint i = 0; equal && i < a->views->len; i++) {
        equal = are_same_view(a->views->pdata[i], b->views->pdata[i]);
    }
    return equal;
}

void chf_shelf_drop_cache(ChfShelf *self) {
    chf_view_cache_unref(self->cache);
    self->cache = chf_view_cache_new();
}

ChfShelf *chf_shelf_new(const ChfStudy *study) {
    ChfShelf *self = g_object_new(CHF_TYPE_SHELF, NULL);
    self->path = g_strdup(study->path);
    self->studies = g_object_ref(study->siblings);
    return self;
}

static void chf_shelf_finalize(GObject *object) {
    ChfShelf *self = CHF_SHELF(object);
    g_ptr_array_unref(self->figures);
    chf_view_cache_unref(self->cache);
    g_object_unref(self->studies);
    g_free(self->path);
    G_OBJECT_CLASS(chf_shelf_parent_class)->finalize(object);
}

static void chf_shelf_class_init(ChfShelfClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = chf_shelf_finalize;
    g_signal_new("changed", CHF_TYPE_SHELF, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("saved", CHF_TYPE_SHELF, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_STRING);
    g_signal_new("failed", CHF_TYPE_SHELF, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_STRING);
}

static void chf_shelf_init(ChfShelf *self) {
    self->cache = chf_view_cache_new();
    self->figures = g_ptr_array_new();
}
