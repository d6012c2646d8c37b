/* Picks one of the project's twins, and says what it was fitted on. */
#include "analysis/chf-twin-note.h"
#include "app/form/chf-editor.h"
#include "app/model/chf-study.h"
#include "app/widgets/chf-ui.h"
#include "core/chf-settings.h"
#include "core/chf-twin.h"

#include <glib/gi18n.h>

typedef struct {
    GPtrArray *twins; /* JsonNode, in the order of the list; null stands for none */
    GtkWidget *provenance;
    const ChfEdit *edit;
} Editor;

static void free_editor(gpointer data) {
    g_ptr_array_unref(((Editor *)data)->twins);
    g_free(data);
}

static void add_twin(GPtrArray *twins, JsonNode *twin) {
    if (!g_ptr_array_find_with_equal_func(twins, twin, (GEqualFunc)chf_json_equal, NULL)) {
        g_ptr_array_add(twins, chf_json_copy(twin));
    }
}

/* A twin may be a group's, or a level's. */
static void collect(JsonObject *object, GPtrArray *twins) {
    CHF_JSON_FOREACH(object, key, value) {
        if (g_str_has_suffix(key, "twin") && chf_twin_check(value, "", NULL)) {
            add_twin(twins, value);
        } else if (JSON_NODE_HOLDS_OBJECT(value)) {
            collect(json_node_get_object(value), twins);
        }
    }
}

static void show_provenance(const Editor *self, guint place) {
    JsonObject *twin = chf_json_as_object(self->twins->pdata[place]);
    g_autofree char *text = twin != NULL ? chf_twin_describe(twin) : NULL;
    gtk_label_set_label(
        GTK_LABEL(self->provenance),
        text != NULL ? text
                     : _("To make one, press Fit Twin on the Results page of an experiment with "
                         "models, and then Create Experiment."));
}

static void on_chosen(GtkDropDown *list, GParamSpec *property, const Editor *self) {
    guint place = gtk_drop_down_get_selected(list);
    if (place < self->twins->len) {
        show_provenance(self, place);
        self->edit->func(chf_json_copy(self->twins->pdata[place]), self->edit->data);
    }
}

static GtkStringList *list_names(GPtrArray *twins) {
    GtkStringList *names = gtk_string_list_new(NULL);
    for (guint i = 0; i < twins->len; i++) {
        JsonObject *twin = chf_json_as_object(twins->pdata[i]);
        gtk_string_list_take(
            names, twin == NULL
                       ? g_strdup(_("None"))
                       : g_strdup_printf(_("%s, from “%s” (n = %'.0f)"),
                                         json_object_get_string_member(twin, "name"),
                                         json_object_get_string_member(twin, "experiment"),
                                         chf_json_as_number(chf_json_at(twin, "decisions"))));
    }
    return names;
}

GtkWidget *chf_twin_editor_new(const ChfEditorSpec *spec, ChfEdit edit) {
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    Editor *self = g_new(Editor, 1);
    self->twins = g_ptr_array_new_with_free_func((GDestroyNotify)json_node_unref);
    self->edit = chf_editor_attach(box, edit);
    g_object_set_data_full(G_OBJECT(box), "chf-twins", self, free_editor);
    gboolean has_twin = spec->value != NULL && chf_twin_check(spec->value, "", NULL);
    g_ptr_array_add(self->twins,
                    has_twin ? chf_json_copy(spec->value) : json_node_new(JSON_NODE_NULL));
    for (guint i = 0; i < g_list_model_get_n_items(spec->studies); i++) {
        g_autoptr(ChfStudy) study = g_list_model_get_item(spec->studies, i);
        if (study->game == chf_settings_game(spec->context->design)) {
            collect(study->draft, self->twins);
        }
    }
    GtkWidget *list =
        chf_ui_add(box, chf_ui_named(gtk_drop_down_new(G_LIST_MODEL(list_names(self->twins)), NULL),
                                     spec->name));
    chf_ui_keep_narrow(GTK_DROP_DOWN(list));
    gtk_widget_set_sensitive(list, !spec->frozen);
    g_signal_connect(list, "notify::selected", G_CALLBACK(on_chosen), self);
    self->provenance = chf_ui_add(box, chf_ui_label(NULL, "caption"));
    show_provenance(self, 0);
    return box;
}
