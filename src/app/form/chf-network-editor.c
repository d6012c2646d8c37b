/* A network's kind, its settings, and the import of a file. */
#include "app/form/chf-editor.h"
#include "app/model/chf-job.h"
#include "app/widgets/chf-dialogs.h"
#include "app/widgets/chf-ui.h"
#include "core/chf-network-file.h"
#include "core/chf-network-param.h"

#include <glib/gi18n.h>

#define FILE_SUFFIXES "csv tsv txt edges edgelist el graphml xml"

typedef struct {
    ChfEditorSpec *spec; /* its value is always an object */
    gboolean kind_only;
    ChfEdit *edit;
    GtkWidget *box;
} Editor;

typedef struct {
    Editor *editor;
    const char *key;
} Part;

static void free_editor(gpointer data) {
    chf_editor_spec_free(((Editor *)data)->spec);
    g_free(data);
}

static Editor *editor_of(gpointer box) {
    return g_object_get_data(box, "chf-network-editor");
}

static void fill(Editor *self);

/* Takes `description`. */
static void replace(Editor *self, JsonObject *description) {
    json_node_unref(self->spec->value);
    self->spec->value = chf_json_take_object(description);
    if (self->edit->apply != NULL) {
        /* Its owner makes a new editor. */
        self->edit->apply(chf_json_copy(self->spec->value), NULL, self->edit->data);
        return;
    }
    chf_ui_drop_focus(self->box);
    fill(self);
    gtk_widget_child_focus(self->box, GTK_DIR_TAB_FORWARD);
    self->edit->func(chf_json_copy(self->spec->value), self->edit->data);
}

static void set_kind(JsonNode *kind, gpointer self) {
    JsonObject *description = json_object_new();
    json_object_set_member(description, "kind", kind);
    if (chf_network_kind(description) != CHF_NETWORK_FILE) {
        chf_network_complete(description);
    }
    replace(self, description);
}

static void set_part(JsonNode *value, gpointer data) {
    const Part *part = data;
    Editor *self = part->editor;
    json_object_set_member(json_node_get_object(self->spec->value), part->key, value);
    self->edit->func(chf_json_copy(self->spec->value), self->edit->data);
}

typedef struct {
    char *path;
    JsonObject *description;
} Import;

static gboolean import_work(ChfProject *none, gpointer job, GCancellable *cancellable,
                            GError **error) {
    Import *import = job;
    import->description = chf_network_read_file(import->path, error);
    return import->description != NULL;
}

static void import_done(gpointer box, gpointer job, const GError *error) {
    if (gtk_widget_get_root(box) == NULL) {
        return; /* the form has gone meanwhile */
    }
    if (error != NULL) {
        chf_dialog_show_error(box, _("Cannot Import the Network"), error->message);
    } else {
        replace(editor_of(box), g_steal_pointer(&((Import *)job)->description));
    }
}

static void import_clear(gpointer job) {
    Import *import = job;
    g_free(import->path);
    g_clear_pointer(&import->description, json_object_unref);
}

static void import_file(const char *path, gpointer box) {
    static const ChfJobType type = {import_work, import_done, import_clear, sizeof(Import)};
    chf_job_start(&type, NULL, box, NULL, &(Import){g_strdup(path)});
}

static void on_import(gpointer box) {
    chf_dialog_choose_file(box, _("Import an Edge List or GraphML"), FILE_SUFFIXES, NULL,
                           (ChfChosen){import_file, g_object_ref(box), g_object_unref});
}

static void add_kind(Editor *self, JsonObject *description) {
    const char *name = self->spec->name;
    GtkWidget *line = chf_ui_add(self->box, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
    g_autoptr(JsonNode) usual = chf_json_literal(chf_network_kind_param.fallback);
    JsonNode *kind = json_object_get_member(description, "kind");
    chf_ui_add(line, chf_editor_new(&(ChfEditorSpec){&chf_network_kind_param,
                                                     kind != NULL ? kind : usual, name},
                                    (ChfEdit){set_kind, self}));
    const char *file = chf_json_as_string(chf_json_at(description, "name"));
    gtk_widget_set_hexpand(chf_ui_add(line, chf_ui_line(file != NULL ? file : "", NULL)), TRUE);
    g_autofree char *import_name = g_strdup_printf(_("Import %s"), name);
    chf_ui_on_click(
        chf_ui_add(line, chf_ui_named(gtk_button_new_with_label(_("Import…")), import_name)),
        on_import, self->box, NULL);
}

static void add_setting(Editor *self, JsonObject *description, const ChfParam *param) {
    GtkWidget *line = chf_ui_add(self->box, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
    GtkWidget *label = chf_ui_add(line, chf_ui_label(_(param->label), NULL));
    g_object_set(label, "hexpand", TRUE, "tooltip-text", _(param->help), NULL);
    g_autofree char *name = g_strdup_printf(_("%s: %s"), self->spec->name, _(param->label));
    g_autoptr(JsonNode) usual = chf_json_literal(param->fallback);
    JsonNode *value = json_object_get_member(description, param->key);
    chf_ui_add(
        line, chf_editor_new(
                  &(ChfEditorSpec){param, value != NULL ? value : usual, name},
                  (ChfEdit){set_part, g_memdup2(&(Part){self, param->key}, sizeof(Part)), g_free}));
}

static void fill(Editor *self) {
    JsonObject *description = json_node_get_object(self->spec->value);
    chf_ui_empty(self->box);
    add_kind(self, description);
    for (const ChfParam *param = chf_network_params(chf_network_kind(description));
         !self->kind_only && param->key != NULL; param++) {
        add_setting(self, description, param);
    }
}

GtkWidget *chf_network_editor_new(const ChfEditorSpec *spec, ChfEdit edit) {
    Editor *self = g_new0(Editor, 1);
    self->box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    self->spec = chf_editor_spec_copy(spec);
    self->kind_only = spec->parts_have_rows;
    self->edit = chf_editor_attach(self->box, edit);
    if (!JSON_NODE_HOLDS_OBJECT(self->spec->value)) {
        json_node_unref(self->spec->value);
        self->spec->value = chf_json_literal(spec->param->fallback);
    }
    g_object_set_data_full(G_OBJECT(self->box), "chf-network-editor", self, free_editor);
    fill(self);
    return self->box;
}
