/* A prior over a table's names, with what theory predicts from it. */
#include "app/form/chf-editor.h"
#include "app/form/chf-prediction-label.h"
#include "app/widgets/chf-ui.h"

#include <glib/gi18n.h>

typedef struct {
    ChfEditorSpec *spec; /* its value is kept up to date */
    ChfEdit *edit;
    GtkWidget *body;
    GtkWidget *prediction; /* or NULL */
} Editor;

static void free_editor(gpointer data) {
    chf_editor_spec_free(((Editor *)data)->spec);
    g_free(data);
}

static void report(gpointer data) {
    Editor *self = data;
    self->edit->func(chf_json_copy(self->spec->value), self->edit->data);
    if (self->prediction != NULL) {
        chf_prediction_label_set(self->prediction, self->spec->value);
    }
}

static gboolean is_left_out(const ChfEditorSpec *spec) {
    return (spec->param->flags & CHF_PARAM_OPTIONAL) && JSON_NODE_HOLDS_NULL(spec->value);
}

static void show_body(Editor *self) {
    ChfEditorSpec *spec = self->spec;
    chf_ui_empty(self->body);
    self->prediction = NULL;
    gtk_widget_set_visible(self->body, !is_left_out(spec));
    if (is_left_out(spec)) {
        return;
    }
    g_auto(GStrv) names = chf_rule_context_names(spec->context, spec->param->base);
    GtkWidget *sliders =
        chf_ui_add(self->body, chf_share_sliders_new(names, spec->value, spec->name,
                                                     chf_edit_into(&spec->value, report, self)));
    gtk_widget_set_sensitive(sliders, !spec->frozen);
    if (spec->param->predict != NULL) {
        self->prediction = chf_ui_add(
            self->body, chf_prediction_label_new(spec->context, spec->param, spec->value));
    }
}

static void on_own_toggled(GtkCheckButton *check, Editor *self) {
    ChfEditorSpec *spec = self->spec;
    JsonNode *value = json_node_new(JSON_NODE_NULL);
    if (gtk_check_button_get_active(check)) {
        JsonObject *shares = chf_rule_context_in_effect(spec->context, spec->param, value);
        json_node_unref(value);
        value = chf_json_take_object(shares != NULL ? shares : json_object_new());
    }
    json_node_unref(spec->value);
    spec->value = value;
    show_body(self);
    report(self);
}

GtkWidget *chf_shares_editor_new(const ChfEditorSpec *spec, ChfEdit edit) {
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    Editor *self = g_new0(Editor, 1);
    self->spec = chf_editor_spec_copy(spec);
    self->edit = chf_editor_attach(box, edit);
    g_object_set_data_full(G_OBJECT(box), "chf-shares-editor", self, free_editor);
    if (spec->param->flags & CHF_PARAM_OPTIONAL) {
        g_autofree char *name = g_strdup_printf(_("%s: %s"), spec->name, _("Shares of its own"));
        GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "label", _("Shares of its own"),
                                        "active", !is_left_out(self->spec), "sensitive",
                                        !spec->frozen, "halign", GTK_ALIGN_START, NULL);
        g_signal_connect(chf_ui_add(box, chf_ui_named(check, name)), "toggled",
                         G_CALLBACK(on_own_toggled), self);
    }
    self->body = chf_ui_add(box, gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
    show_body(self);
    return box;
}
