/* Picks one of the project's twins or belief models, and says what it was fitted on. */
#include "analysis/chf-twin-note.h"
#include "app/form/chf-editor.h"
#include "app/model/chf-job.h"
#include "app/model/chf-study.h"
#include "app/widgets/chf-dialogs.h"
#include "app/widgets/chf-ui.h"
#include "core/chf-belief-json.h"
#include "core/chf-settings.h"

#include <glib/gi18n.h>

typedef struct {
    char *(*name)(JsonObject *fitted);
    char *(*describe)(JsonObject *fitted);
    const char *hint;
    JsonObject *(*read_file)(const char *path, GError **error); /* or NULL */
} Kind;

static char *name_twin(JsonObject *twin) {
    return g_strdup_printf(_("%s, from “%s” (n = %'.0f)"),
                           json_object_get_string_member(twin, "name"),
                           json_object_get_string_member(twin, "experiment"),
                           chf_json_as_number(chf_json_at(twin, "decisions")));
}

static char *name_belief_model(JsonObject *model) {
    return g_strdup_printf(_("%s (conditions: %s)"), json_object_get_string_member(model, "name"),
                           json_object_get_string_member(model, "conditions"));
}

static const Kind twins = {
    name_twin, chf_twin_describe,
    N_("To make one, press Fit Twin on the Results page of an experiment with "
       "models, and then Create Experiment.")};

static const Kind belief_models = {
    name_belief_model, chf_belief_json_describe,
    N_("To make one, press Learn Belief on an experiment’s Results page."),
    chf_belief_json_read_file};

typedef struct {
    const ChfParam *param;
    const Kind *kind;
    GPtrArray *choices; /* JsonNode, in the order of the list; null stands for none */
    GtkStringList *names;
    GtkWidget *list, *provenance;
    const ChfEdit *edit;
} Editor;

static Editor *editor_of(gpointer box) {
    return g_object_get_data(box, "chf-fitted");
}

static void free_editor(gpointer data) {
    g_ptr_array_unref(((Editor *)data)->choices);
    g_free(data);
}

/* Returns its place. */
static guint offer(const Editor *self, JsonNode *value) {
    guint place = self->choices->len;
    if (!g_ptr_array_find_with_equal_func(self->choices, value, (GEqualFunc)chf_json_equal,
                                          &place)) {
        JsonObject *fitted = chf_json_as_object(value);
        g_ptr_array_add(self->choices, chf_json_copy(value));
        gtk_string_list_take(self->names,
                             fitted != NULL ? self->kind->name(fitted) : g_strdup(_("None")));
    }
    return place;
}

static gboolean is_fitted(const Editor *self, JsonNode *value) {
    return chf_json_as_object(value) != NULL && chf_param_check(self->param, value, "", NULL);
}

/* It may be a setting's own, or a level's. */
static void collect(const Editor *self, JsonObject *object) {
    CHF_JSON_FOREACH(object, key, value) {
        if (g_str_has_suffix(key, self->param->key) && is_fitted(self, value)) {
            offer(self, value);
        } else if (JSON_NODE_HOLDS_OBJECT(value)) {
            collect(self, json_node_get_object(value));
        }
    }
}

static void show_provenance(const Editor *self, guint place) {
    JsonObject *fitted = chf_json_as_object(self->choices->pdata[place]);
    g_autofree char *text = fitted != NULL ? self->kind->describe(fitted) : NULL;
    gtk_label_set_label(GTK_LABEL(self->provenance), text != NULL ? text : _(self->kind->hint));
}

static void on_chosen(GtkDropDown *list, GParamSpec *property, const Editor *self) {
    guint place = gtk_drop_down_get_selected(list);
    if (place < self->choices->len) {
        show_provenance(self, place);
        self->edit->func(chf_json_copy(self->choices->pdata[place]), self->edit->data);
    }
}

typedef struct {
    const Kind *kind;
    char *path;
    JsonObject *fitted;
} Opening;

static gboolean open_work(ChfProject *none, gpointer job, GCancellable *cancellable,
                          GError **error) {
    Opening *opening = job;
    opening->fitted = opening->kind->read_file(opening->path, error);
    return opening->fitted != NULL;
}

static void open_done(gpointer box, gpointer job, const GError *error) {
    if (gtk_widget_get_root(box) == NULL) {
        return; /* the form has gone meanwhile */
    }
    if (error != NULL) {
        chf_dialog_show_error(box, _("Cannot Open the File"), error->message);
        return;
    }
    g_autoptr(JsonNode) value = chf_json_take_object(g_steal_pointer(&((Opening *)job)->fitted));
    gtk_drop_down_set_selected(GTK_DROP_DOWN(editor_of(box)->list), offer(editor_of(box), value));
}

static void open_clear(gpointer job) {
    Opening *opening = job;
    g_free(opening->path);
    g_clear_pointer(&opening->fitted, json_object_unref);
}

static void open_file(const char *path, gpointer box) {
    static const ChfJobType type = {open_work, open_done, open_clear, sizeof(Opening)};
    chf_job_start(&type, NULL, box, NULL, &(Opening){editor_of(box)->kind, g_strdup(path)});
}

static void on_open(gpointer box) {
    chf_dialog_choose_file(box, _(editor_of(box)->param->label), "json", NULL,
                           (ChfChosen){open_file, g_object_ref(box), g_object_unref});
}

static void offer_all(const Editor *self, const ChfEditorSpec *spec) {
    g_autoptr(JsonNode) none = json_node_new(JSON_NODE_NULL);
    offer(self, is_fitted(self, spec->value) ? spec->value : none);
    for (guint i = 0; spec->studies != NULL && i < g_list_model_get_n_items(spec->studies); i++) {
        g_autoptr(ChfStudy) study = g_list_model_get_item(spec->studies, i);
        if (study->game == chf_settings_game(spec->context->design)) {
            collect(self, study->draft);
        }
    }
    if (self->kind == &belief_models) {
        offer(self, none);
    }
}

GtkWidget *chf_fitted_editor_new(const ChfEditorSpec *spec, ChfEdit edit) {
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    Editor *self = g_new(Editor, 1);
    *self = (Editor){spec->param, spec->param->type == CHF_PARAM_TWIN ? &twins : &belief_models,
                     g_ptr_array_new_with_free_func((GDestroyNotify)json_node_unref),
                     gtk_string_list_new(NULL), .edit = chf_editor_attach(box, edit)};
    g_object_set_data_full(G_OBJECT(box), "chf-fitted", self, free_editor);
    offer_all(self, spec);
    GtkWidget *line =
        chf_ui_add(box, g_object_new(GTK_TYPE_BOX, "spacing", 8, "sensitive", !spec->frozen, NULL));
    self->list = chf_ui_add(
        line, chf_ui_named(gtk_drop_down_new(G_LIST_MODEL(self->names), NULL), spec->name));
    chf_ui_keep_narrow(GTK_DROP_DOWN(self->list));
    gtk_widget_set_hexpand(self->list, TRUE);
    g_signal_connect(self->list, "notify::selected", G_CALLBACK(on_chosen), self);
    if (self->kind->read_file != NULL) {
        g_autofree char *name = g_strdup_printf(_("Open %s"), spec->name);
        chf_ui_named(chf_ui_add_button(line, _("Open…"), NULL, on_open, box), name);
    }
    self->provenance = chf_ui_add(box, chf_ui_label(NULL, "caption"));
    show_provenance(self, 0);
    return box;
}
