/* A value too big for its row: a summary, and a dialog whose edits are applied as one. */
#include "app/form/chf-editor.h"
#include "app/widgets/chf-dialogs.h"
#include "app/widgets/chf-ui.h"
#include "core/chf-error.h"

#include <glib/gi18n.h>

#define DIALOG_WIDTH 640
#define DIALOG_HEIGHT 540

typedef struct {
    ChfEditorSpec *spec; /* its value is the one last applied */
    ChfEdit *edit;
    GtkWidget *box;
    AdwBin *summary;
} Editor;

typedef struct {
    Editor *editor;
    GtkWindow *window;
    JsonNode *value;
    AdwBin *body;
    GtkWidget *status;
} Dialog;

static void free_editor(gpointer data) {
    chf_editor_spec_free(((Editor *)data)->spec);
    g_free(data);
}

static void free_dialog(gpointer data) {
    json_node_unref(((Dialog *)data)->value);
    g_free(data);
}

static gboolean has_names(const ChfParam *param) {
    return param->type == CHF_PARAM_TABLE || param->type == CHF_PARAM_LISTS;
}

/* The check speaks of a file's brackets, which a list of words does not show. */
static char *describe_mistake(const ChfParam *param, JsonNode *value, const GError *error) {
    JsonArray *words = chf_json_as_array(value);
    if (words != NULL &&
        (json_array_get_length(words) == 0 || json_array_get_length(words) > param->max)) {
        return g_strdup_printf(_("There must be from 1 to %u lines"), (guint)param->max);
    }
    const char *path = chf_error_path(error);
    return path != NULL && *path != '\0' ? g_strdup(error->message)
                                         : chf_ui_sentence(chf_error_cause(error));
}

static void show_status(gpointer data) {
    Dialog *self = data;
    const ChfParam *param = self->editor->spec->param;
    g_autoptr(GError) error = NULL;
    gboolean sound = chf_param_check(param, self->value, "", &error);
    g_autofree char *text = sound ? NULL : describe_mistake(param, self->value, error);
    chf_ui_set_text(self->status, text);
    if (gtk_window_get_default_widget(self->window) != NULL) {
        gtk_widget_set_sensitive(gtk_window_get_default_widget(self->window), sound);
    }
}

static void show_body(Dialog *self) {
    ChfEditorSpec spec = *self->editor->spec;
    ChfParamType type = spec.param->type;
    spec.value = self->value;
    adw_bin_set_child(self->body, (has_names(spec.param)        ? chf_names_editor_new
                                   : type == CHF_PARAM_CHANCES  ? chf_chances_editor_new
                                   : type == CHF_PARAM_GLOSSARY ? chf_glossary_editor_new
                                                                : chf_words_editor_new)(
                                      &spec, chf_edit_into(&self->value, show_status, self)));
    show_status(self);
}

static void on_reset(gpointer data) {
    Dialog *self = data;
    json_node_unref(self->value);
    self->value = chf_json_literal(self->editor->spec->param->fallback);
    show_body(self);
}

static void on_apply(gpointer data) {
    Dialog *self = data;
    Editor *editor = self->editor;
    json_node_unref(editor->spec->value);
    editor->spec->value = chf_json_copy(self->value);
    if (editor->edit->apply != NULL) {
        editor->edit->apply(chf_json_copy(self->value),
                            has_names(editor->spec->param)
                                ? chf_names_editor_renames(adw_bin_get_child(self->body))
                                : NULL,
                            editor->edit->data);
    } else {
        editor->edit->func(chf_json_copy(self->value), editor->edit->data);
    }
    adw_bin_set_child(editor->summary, chf_value_summary_new(editor->spec));
    gtk_window_destroy(self->window);
}

static void show_dialog(gpointer data) {
    Editor *editor = data;
    const ChfEditorSpec *spec = editor->spec;
    GtkWidget *content = NULL;
    Dialog *self = g_new0(Dialog, 1);
    self->editor = editor;
    self->value = chf_json_copy(spec->value);
    self->window = chf_dialog_new(editor->box, spec->name, spec->frozen ? NULL : _("Apply"),
                                  DIALOG_WIDTH, DIALOG_HEIGHT, &content);
    g_object_set_data_full(G_OBJECT(self->window), "chf-dialog", self, free_dialog);
    g_signal_connect_object(editor->box, "unrealize", G_CALLBACK(gtk_window_destroy), self->window,
                            G_CONNECT_SWAPPED);
    /* Outside what scrolls, so that a mistake is in sight wherever it was made. */
    self->status = chf_ui_add(adw_window_get_content(ADW_WINDOW(self->window)),
                              chf_ui_label(NULL, "error mistake-bar"));
    GtkWidget *head = chf_ui_add(content, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12));
    gtk_widget_set_hexpand(chf_ui_add(head, chf_ui_label(_(spec->param->help), "dim-label")), TRUE);
    self->body = ADW_BIN(chf_ui_add(content, adw_bin_new()));
    if (!spec->frozen) {
        chf_ui_on_click(gtk_window_get_default_widget(self->window), on_apply, self, NULL);
    }
    if (!spec->frozen && !has_names(spec->param)) {
        GtkWidget *reset = chf_ui_add(head, gtk_button_new_with_label(_("Reset to Defaults")));
        gtk_widget_set_valign(reset, GTK_ALIGN_CENTER);
        chf_ui_on_click(reset, on_reset, self, NULL);
    }
    show_body(self);
    gtk_window_present(self->window);
    gtk_widget_child_focus(GTK_WIDGET(self->body), GTK_DIR_TAB_FORWARD);
}

GtkWidget *chf_dialog_editor_new(const ChfEditorSpec *spec, ChfEdit edit) {
    Editor *self = g_new0(Editor, 1);
    self->box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    self->spec = chf_editor_spec_copy(spec);
    self->edit = chf_editor_attach(self->box, edit);
    g_object_set_data_full(G_OBJECT(self->box), "chf-dialog-editor", self, free_editor);
    self->summary =
        ADW_BIN(chf_ui_add(self->box, g_object_new(ADW_TYPE_BIN, "hexpand", TRUE, "child",
                                                   chf_value_summary_new(self->spec), NULL)));
    g_autofree char *name = g_strdup_printf(spec->frozen ? _("View %s") : _("Edit %s"), spec->name);
    GtkWidget *button = chf_ui_add(
        self->box,
        chf_ui_named(gtk_button_new_with_label(spec->frozen ? _("View…") : _("Edit…")), name));
    gtk_widget_set_valign(button, GTK_ALIGN_START);
    chf_ui_on_click(button, show_dialog, self, NULL);
    return self->box;
}
