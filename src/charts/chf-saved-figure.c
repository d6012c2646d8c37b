#include "charts/chf-saved-figure.h"

#include "analysis/chf-prose.h"
#include "core/chf-error.h"

#include <glib/gi18n.h>

#define MOST_SPEC_BYTES (4 << 20)
#define MOST_NAMES_LISTED 24

static const struct {
    const char *key;
    gsize offset;
} lengths[] = {
    {"width_mm", offsetof(ChfFigureSize, width_mm)},
    {"height_mm", offsetof(ChfFigureSize, height_mm)},
    {"dpi", offsetof(ChfFigureSize, dpi)},
    {"font_pt", offsetof(ChfFigureSize, font_pt)},
};

ChfSavedFigure *chf_saved_figure_new(const char *name) {
    ChfSavedFigure *self = g_new(ChfSavedFigure, 1);
    *self =
        (ChfSavedFigure){.name = g_strdup(name),
                         .views = g_ptr_array_new_with_free_func((GDestroyNotify)chf_view_unref),
                         .size = CHF_FIGURE_SIZE_DEFAULT};
    return self;
}

void chf_saved_figure_free(ChfSavedFigure *self) {
    g_free(self->name);
    g_ptr_array_unref(self->views);
    g_free(self->damage);
    g_free(self);
}

gboolean chf_saved_figure_check(const ChfSavedFigure *self, GError **error) {
    if (self->views->len < 1 || self->views->len > CHF_FIGURE_MOST_PLOTS) {
        return chf_refuse(error, _("A figure has from 1 to %d charts"), CHF_FIGURE_MOST_PLOTS);
    }
    return (self->columns <= CHF_FIGURE_MOST_PLOTS ||
            chf_refuse(error, _("A figure has at most %d columns"), CHF_FIGURE_MOST_PLOTS)) &&
           chf_figure_check(".pdf", &self->size, error);
}

static gboolean read_spec(ChfSavedFigure *self, JsonObject *spec, GError **error) {
    for (gsize i = 0; i < G_N_ELEMENTS(lengths); i++) {
        JsonNode *value = json_object_get_member(spec, lengths[i].key);
        if (value != NULL) {
            G_STRUCT_MEMBER(double, &self->size, lengths[i].offset) = chf_json_as_number(value);
        }
    }
    double columns = chf_json_as_number(json_object_get_member(spec, "columns"));
    self->columns = columns > 0 ? (guint)fmin(columns, G_MAXINT) : 0;
    g_autoptr(JsonNode) yes = chf_json_literal("true");
    self->is_bare = chf_json_equal(json_object_get_member(spec, "bare"), yes);
    JsonArray *views = chf_json_as_array(json_object_get_member(spec, "views"));
    for (guint i = 0; views != NULL && i < json_array_get_length(views); i++) {
        JsonObject *json = chf_json_as_object(json_array_get_element(views, i));
        if (json == NULL) {
            return chf_refuse_key(error, "views", _("expected a list of objects"));
        }
        ChfView *view = chf_view_new(json, error);
        if (view == NULL) {
            return FALSE;
        }
        g_ptr_array_add(self->views, view);
    }
    return chf_saved_figure_check(self, error);
}

/* An experiment's label begins with its name and an opening bracket, wherever it stands. NULL if
 * `label` is not of that experiment. */
static char *rename_in_label(const char *label, const char *before, const char *now) {
    g_autofree char *from = g_strconcat(before, " (", NULL);
    const char *colon = strstr(label, ": ");
    const char *start = g_str_has_prefix(label, from) || colon == NULL ? label : colon + 2;
    return g_str_has_prefix(start, from) ? g_strdup_printf("%.*s%s%s", (int)(start - label), label,
                                                           now, start + strlen(before))
                                         : NULL;
}

/* It reads the labels of `saved`, so that two experiments can swap their names. */
static void rename_in_labels(JsonObject *json, const ChfView *saved, const char *before,
                             const char *now) {
    const struct {
        const char *key;
        GStrv labels;
    } lists[] = {{"hidden", saved->hidden}, {"order", saved->order}};
    for (gsize k = 0; k < G_N_ELEMENTS(lists); k++) {
        JsonArray *array = chf_json_as_array(json_object_get_member(json, lists[k].key));
        for (guint i = 0; array != NULL && lists[k].labels[i] != NULL; i++) {
            g_autofree char *renamed = rename_in_label(lists[k].labels[i], before, now);
            if (renamed != NULL) {
                json_node_set_string(json_array_get_element(array, i), renamed);
            }
        }
    }
}

static void forget_level(JsonObject *json, const char *id) {
    JsonObject *only = chf_json_as_object(json_object_get_member(json, "only"));
    JsonArray *ids = chf_json_as_array(chf_json_at(only, "experiment"));
    for (guint i = ids != NULL ? json_array_get_length(ids) : 0; i-- > 0;) {
        if (g_str_equal(json_array_get_string_element(ids, i), id)) {
            json_array_remove_element(ids, i);
        }
    }
}

/* The view without the experiments that have been deleted, and with the others' names of today;
 * NULL if that leaves nothing to show. `names` has those at the time of saving. */
static ChfView *bring_up_to_date(ChfSavedFigure *self, const ChfView *view, JsonObject *names,
                                 ChfProject *project) {
    g_autoptr(JsonObject) json = chf_json_copy_object(view->json);
    for (guint i = view->n_experiments; i-- > 0;) {
        g_autofree char *id = g_strdup_printf("%" G_GINT64_FORMAT, view->experiments[i]);
        g_autoptr(GError) failure = NULL;
        g_autofree char *now = chf_experiment_find_name(project, view->experiments[i], &failure);
        const char *before = chf_json_as_string(chf_json_at(names, id));
        if (g_error_matches(failure, CHF_ERROR, CHF_ERROR_INPUT)) {
            self->lost_experiment = TRUE;
            json_array_remove_element(json_object_get_array_member(json, "experiments"), i);
            forget_level(json, id);
        } else if (now != NULL && before != NULL) {
            rename_in_labels(json, view, before, now);
        }
    }
    return chf_view_new(json, NULL);
}

static gboolean read_row(ChfSavedFigure *self, const char *text, ChfProject *project,
                         GError **error) {
    if (strlen(text) > MOST_SPEC_BYTES) {
        return chf_refuse(error, _("it is larger than 4 MiB"));
    }
    g_autoptr(JsonObject) spec = chf_json_parse_object(text, -1, error);
    if (spec == NULL || !read_spec(self, spec, error)) {
        return FALSE;
    }
    JsonObject *names = chf_json_as_object(json_object_get_member(spec, "names"));
    for (guint i = self->views->len; i-- > 0;) {
        ChfView *view = bring_up_to_date(self, self->views->pdata[i], names, project);
        g_ptr_array_remove_index(self->views, i);
        if (view != NULL) {
            g_ptr_array_insert(self->views, (int)i, view);
        }
    }
    return self->views->len > 0 || chf_refuse(error, _("all that it showed has been deleted"));
}

GPtrArray *chf_saved_figures_load(ChfProject *project, GError **error) {
    g_autoptr(GArray) rows = chf_figures_list(project, error);
    if (rows == NULL) {
        return NULL;
    }
    GPtrArray *figures = g_ptr_array_new_with_free_func((GDestroyNotify)chf_saved_figure_free);
    for (guint i = 0; i < rows->len; i++) {
        const ChfFigureRow *row = &g_array_index(rows, ChfFigureRow, i);
        ChfSavedFigure *figure = chf_saved_figure_new(row->name);
        figure->id = row->id;
        g_autoptr(GError) failure = NULL;
        if (!read_row(figure, row->spec, project, &failure)) {
            figure->damage = g_strdup(failure->message);
            figure->size = CHF_FIGURE_SIZE_DEFAULT;
            g_ptr_array_set_size(figure->views, 0);
        }
        g_ptr_array_add(figures, figure);
    }
    return figures;
}

ChfSavedFigure *chf_saved_figure_load(ChfProject *project, const char *name, GError **error) {
    g_autoptr(GPtrArray) figures = chf_saved_figures_load(project, error);
    if (figures == NULL) {
        return NULL;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < figures->len; i++) {
        const ChfSavedFigure *figure = figures->pdata[i];
        if (g_str_equal(figure->name, name)) {
            return g_ptr_array_steal_index(figures, i);
        }
        g_ptr_array_add(names, g_strdup_printf(_("“%s”"), figure->name));
    }
    g_autofree char *list = chf_prose_join(names, ", ", MOST_NAMES_LISTED);
    g_autofree char *shown = g_utf8_make_valid(name, -1);
    chf_refuse(error, _("there is no saved figure called “%s”; the project has %s"), shown,
               names->len > 0 ? list : _("none"));
    return NULL;
}

JsonObject *chf_saved_figure_to_json(const ChfSavedFigure *self, ChfProject *project,
                                     GError **error) {
    g_autoptr(JsonObject) spec = json_object_new();
    JsonArray *views = json_array_new();
    JsonObject *names = json_object_new();
    json_object_set_array_member(spec, "views", views);
    json_object_set_object_member(spec, "names", names);
    for (guint i = 0; i < self->views->len; i++) {
        const ChfView *view = self->views->pdata[i];
        json_array_add_object_element(views, chf_json_copy_object(view->json));
        for (guint j = 0; j < view->n_experiments; j++) {
            g_autofree char *id = g_strdup_printf("%" G_GINT64_FORMAT, view->experiments[j]);
            g_autofree char *name = chf_experiment_find_name(project, view->experiments[j], error);
            if (name == NULL) {
                return NULL;
            }
            json_object_set_string_member(names, id, name);
        }
    }
    for (gsize i = 0; i < G_N_ELEMENTS(lengths); i++) {
        double value = G_STRUCT_MEMBER(double, &self->size, lengths[i].offset);
        json_object_set_member(spec, lengths[i].key, chf_json_new_number(value));
    }
    json_object_set_int_member(spec, "columns", self->columns);
    json_object_set_boolean_member(spec, "bare", self->is_bare);
    return g_steal_pointer(&spec);
}

gboolean chf_saved_figure_save(ChfSavedFigure *self, ChfProject *project, GError **error) {
    g_autoptr(JsonObject) spec =
        chf_saved_figure_check(self, error) ? chf_saved_figure_to_json(self, project, error) : NULL;
    g_autofree char *text = spec != NULL ? chf_json_object_text(spec, CHF_JSON_COMPACT) : NULL;
    return text != NULL &&
           (strlen(text) <= MOST_SPEC_BYTES || chf_refuse(error, _("it is larger than 4 MiB"))) &&
           chf_figures_save(project, &self->id, self->name, spec, error);
}

gboolean chf_saved_figure_check_sound(const ChfSavedFigure *self, GError **error) {
    return self->damage == NULL || chf_refuse(error, _("the saved figure “%s” cannot be read: %s"),
                                              self->name, self->damage);
}

gboolean chf_saved_figure_uses(const ChfSavedFigure *self, gint64 experiment) {
    gboolean uses = FALSE;
    for (guint i = 0; i < self->views->len; i++) {
        uses |= chf_view_uses(self->views->pdata[i], experiment);
    }
    return uses;
}

GPtrArray *chf_saved_figure_plot(const ChfSavedFigure *self, ChfViewCache *cache,
                                 ChfProject *project, GError **error) {
    if (!chf_saved_figure_check_sound(self, error)) {
        return NULL;
    }
    g_autoptr(GPtrArray) plots = g_ptr_array_new_with_free_func((GDestroyNotify)chf_plot_unref);
    for (guint i = 0; i < self->views->len; i++) {
        ChfPlot *plot = chf_view_plot(self->views->pdata[i], cache, project, NULL, error);
        if (plot == NULL) {
            if (self->views->len > 1) {
                g_prefix_error(error, _("panel %c: "), chf_figure_letter(i));
            }
            return NULL;
        }
        g_ptr_array_add(plots, plot);
    }
    return g_steal_pointer(&plots);
}
