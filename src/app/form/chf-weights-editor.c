#include "app/form/chf-editor.h"
#include "app/widgets/chf-ui.h"

#include <glib/gi18n.h>

typedef struct {
    ChfEdit *edit;
    GtkWidget *lines;
} Editor;

typedef struct {
    Editor *editor;
    GtkWidget *box;
    JsonNode *name, *weight;
} Line;

static void free_line(gpointer data) {
    Line *line = data;
    json_node_unref(line->name);
    json_node_unref(line->weight);
    g_free(line);
}

static void report(gpointer data) {
    Editor *self = data;
    JsonObject *weights = json_object_new();
    for (GtkWidget *box = gtk_widget_get_first_child(self->lines); box != NULL;
         box = gtk_widget_get_next_sibling(box)) {
        const Line *line = g_object_get_data(G_OBJECT(box), "chf-line");
        chf_editor_add_member(weights, json_node_get_string(line->name),
                              chf_json_copy(line->weight));
    }
    self->edit->func(chf_json_take_object(weights), self->edit->data);
}

static void on_remove(gpointer data) {
    const Line *line = data;
    Editor *self = line->editor;
    gtk_box_remove(GTK_BOX(self->lines), line->box);
    report(self);
}

static GtkWidget *add_line(Editor *self, const char *name, JsonNode *weight) {
    static const ChfParam text = {.type = CHF_PARAM_TEXT};
    static const ChfParam range = {.type = CHF_PARAM_NUMBER, .min = 0.1, .max = 10, .step = 0.1};
    GtkWidget *box = chf_ui_add(self->lines, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    Line *line = g_memdup2(&(Line){self, box, chf_json_new_string(name), weight}, sizeof(Line));
    g_object_set_data_full(G_OBJECT(box), "chf-line", line, free_line);

    g_autofree char *weight_name = g_strdup_printf(_("Weight of %s"), name);
    g_autofree char *remove_name = g_strdup_printf(_("Remove %s"), name);
    GtkWidget *entry =
        chf_ui_add(box, chf_editor_new(&(ChfEditorSpec){&text, line->name, _("Name")},
                                       chf_edit_into(&line->name, report, self)));
    g_object_set(entry, "hexpand", FALSE, "max-width-chars", 14, NULL);
    chf_ui_add(box, chf_slider_editor_new(&(ChfEditorSpec){&range, weight, weight_name},
                                          chf_edit_into(&line->weight, report, self)));
    chf_ui_on_click(chf_ui_add(box, chf_ui_icon_button("window-close-symbolic", remove_name)),
                    on_remove, line, NULL);
    return entry;
}

static void on_add(gpointer self) {
    gtk_widget_grab_focus(add_line(self, "", chf_json_new_number(1)));
    report(self);
}

GtkWidget *chf_weights_editor_new(const ChfEditorSpec *spec, ChfEdit edit) {
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    Editor *self = g_new(Editor, 1);
    self->edit = chf_editor_attach(box, edit);
    self->lines = chf_ui_add(box, gtk_box_new(GTK_ORIENTATION_VERTICAL, 4));
    g_object_set_data_full(G_OBJECT(box), "chf-weights-editor", self, g_free);
    if (chf_json_as_object(spec->value) != NULL) {
        CHF_JSON_FOREACH(json_node_get_object(spec->value), name, weight) {
            add_line(self, name, chf_json_copy(weight));
        }
    }
    GtkWidget *add = chf_ui_add(box, gtk_button_new_with_label(_("Add Name")));
    gtk_widget_set_halign(add, GTK_ALIGN_START);
    chf_ui_on_click(add, on_add, self, NULL);
    return box;
}
