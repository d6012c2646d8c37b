#include "cli/chf-cli-view.h"

#include "core/chf-error.h"
#include "store/chf-experiment.h"

#include <glib/gi18n.h>

typedef struct {
    JsonObject *json;
    const ChfView *view; /* as it was */
    ChfProject *project;
} Edit;

typedef struct Option Option;

struct Option {
    const char *name, *key;
    gsize offset;
    gboolean (*take)(const Option *option, const char *text, const Edit *edit, GError **error);
    gboolean adds_up; /* every value is for every panel */
    const char *help, *value;
};

static JsonArray *list_at(JsonObject *object, const char *key) {
    if (chf_json_as_array(json_object_get_member(object, key)) == NULL) {
        json_object_set_array_member(object, key, json_array_new());
    }
    return json_object_get_array_member(object, key);
}

static gboolean take_text(const Option *option, const char *text, const Edit *edit,
                          GError **error) {
    json_object_set_string_member(edit->json, option->key, text);
    return TRUE;
}

/* A figure's charts have no use for it, while its metrics have. */
static gboolean take_against(const Option *option, const char *text, const Edit *edit,
                             GError **error) {
    return edit->view->metric == NULL || *text == '\0' || take_text(option, text, edit, error);
}

static gboolean take_factor(const Option *option, const char *text, const Edit *edit,
                            GError **error) {
    json_object_remove_member(edit->json, option->key);
    return *text == '\0' || take_text(option, text, edit, error);
}

static gboolean take_label(const Option *option, const char *text, const Edit *edit,
                           GError **error) {
    json_array_add_string_element(list_at(edit->json, option->key), text);
    return TRUE;
}

static gboolean take_range(const Option *option, const char *text, const Edit *edit,
                           GError **error) {
    g_auto(GStrv) ends = g_strsplit(text, ":", -1);
    gboolean sound = g_strv_length(ends) == 2;
    JsonArray *range = json_array_new();
    json_object_set_array_member(edit->json, option->key, range);
    for (guint i = 0; sound && i < 2; i++) {
        char *rest = NULL;
        double end = g_ascii_strtod(ends[i], &rest);
        gboolean is_percentage = rest != ends[i] && *rest == '%';
        sound = rest[is_percentage] == '\0' && isfinite(end);
        if (sound && *ends[i] != '\0') {
            json_array_add_element(range, chf_json_new_number(is_percentage ? end / 100 : end));
        } else {
            json_array_add_null_element(range);
        }
    }
    return sound || chf_refuse(error, _("--%s takes LOW:HIGH, such as 0:1, 20%%:80%% or :100"),
                               option->name);
}

static gboolean take_experiment(const Option *option, const char *text, const Edit *edit,
                                GError **error) {
    g_autoptr(ChfExperiment) experiment = chf_experiment_load_by_name(edit->project, text, error);
    if (experiment != NULL) {
        json_array_add_int_element(list_at(edit->json, option->key), experiment->id);
    }
    return experiment != NULL;
}

/* An experiment goes by its id, which outlasts its name. */
static char *find_level_key(const Edit *edit, const char *factor, const char *level) {
    JsonArray *ids = list_at(edit->json, "experiments");
    for (guint i = 0; g_str_has_suffix(factor, "experiment") && i < json_array_get_length(ids);
         i++) {
        gint64 id = json_array_get_int_element(ids, i);
        g_autofree char *name = chf_experiment_find_name(edit->project, id, NULL);
        if (g_strcmp0(name, level) == 0) {
            return g_strdup_printf("%" G_GINT64_FORMAT, id);
        }
    }
    return g_strdup(level);
}

static gboolean take_level(const Option *option, const char *text, const Edit *edit,
                           GError **error) {
    g_auto(GStrv) parts = g_strsplit(text, "=", 2);
    if (g_strv_length(parts) != 2) {
        return chf_refuse(error, _("--only takes FACTOR=LEVEL"));
    }
    if (chf_json_as_object(json_object_get_member(edit->json, option->key)) == NULL) {
        json_object_set_object_member(edit->json, option->key, json_object_new());
    }
    g_autofree char *level = find_level_key(edit, parts[0], parts[1]);
    json_array_add_string_element(
        list_at(json_object_get_object_member(edit->json, option->key), parts[0]), level);
    return TRUE;
}

#define AT(field) offsetof(ChfViewOptions, field)

static const Option options[] = {
    {"against", "against", AT(against), take_against, FALSE,
     N_("Lay --metric along this factor (default: each condition)"), N_("FACTOR")},
    {"with", "experiments", AT(with), take_experiment, TRUE,
     N_("Overlay another experiment of the same game"), N_("EXPERIMENT")},
    {"colour", "colour", AT(colour), take_factor, FALSE,
     N_("Colour by a factor, or by “experiment”"), N_("FACTOR")},
    {"facet", "facet", AT(facet), take_factor, FALSE, N_("Give each of its levels a panel"),
     N_("FACTOR")},
    {"only", "only", AT(only), take_level, TRUE, N_("Show only this level; repeat it for more"),
     N_("FACTOR=LEVEL")},
    {"title", "title", AT(title), take_text, FALSE, N_("The title; empty for none"), N_("TEXT")},
    {"x-label", "x_label", AT(x_label), take_text, FALSE, N_("The x axis’s label"), N_("TEXT")},
    {"y-label", "y_label", AT(y_label), take_text, FALSE, N_("The y axis’s label"), N_("TEXT")},
    {"x-range", "x_range", AT(x_range), take_range, FALSE,
     N_("The x axis’s ends; either may be left out"), N_("LOW:HIGH")},
    {"y-range", "y_range", AT(y_range), take_range, FALSE, N_("The y axis’s ends"), N_("LOW:HIGH")},
    {"hide", "hidden", AT(hidden), take_label, TRUE, N_("Hide this entry of the legend"),
     N_("LABEL")},
    {"order", "order", AT(order), take_label, TRUE,
     N_("Put this series, category or panel first; repeat it for the next"), N_("LABEL")},
};

static GStrv *values_of(const ChfViewOptions *self, const Option *option) {
    return G_STRUCT_MEMBER_P(self, option->offset);
}

void chf_view_options_clear(ChfViewOptions *self) {
    for (gsize i = 0; i < G_N_ELEMENTS(options); i++) {
        g_strfreev(*values_of(self, &options[i]));
    }
}

void chf_view_options_offer(ChfViewOptions *self, GArray *entries) {
    for (const Option *option = options; option < options + G_N_ELEMENTS(options); option++) {
        GOptionEntry entry = {option->name,
                              0,
                              0,
                              G_OPTION_ARG_FILENAME_ARRAY,
                              (gpointer)values_of(self, option),
                              option->help,
                              option->value};
        g_array_append_val(entries, entry);
    }
}

static gboolean take_values(const Option *option, char **values, guint panel, guint n_panels,
                            const Edit *edit, GError **error) {
    guint count = g_strv_length(values);
    if (!option->adds_up && count != 1 && count != n_panels) {
        return chf_refuse(error, _("give --%s once, or once for each chart"), option->name);
    }
    for (guint i = 0; i < count; i++) {
        if (!g_utf8_validate(values[i], -1, NULL)) {
            return chf_refuse(error, _("the value of --%s is not UTF-8"), option->name);
        }
        if ((option->adds_up || count == 1 || i == panel) &&
            !option->take(option, values[i], edit, error)) {
            return FALSE;
        }
    }
    return TRUE;
}

gboolean chf_view_options_apply(const ChfViewOptions *self, GPtrArray *views, ChfProject *project,
                                GError **error) {
    gboolean has_metric = FALSE;
    for (guint panel = 0; panel < views->len; panel++) {
        ChfView *view = views->pdata[panel];
        has_metric |= view->metric != NULL;
        g_autoptr(JsonObject) json = chf_json_copy_object(view->json);
        for (const Option *option = options; option < options + G_N_ELEMENTS(options); option++) {
            char **values = *values_of(self, option);
            if (values != NULL && !take_values(option, values, panel, views->len,
                                               &(Edit){json, view, project}, error)) {
                return FALSE;
            }
        }
        ChfView *edited = chf_view_new(json, error);
        if (edited == NULL) {
            return FALSE;
        }
        views->pdata[panel] = edited;
        chf_view_unref(view);
    }
    return self->against == NULL || has_metric || chf_refuse(error, _("--against needs --metric"));
}
