#include "app/explorer/chf-form-parts.h"

#include "app/widgets/chf-ui.h"

#include <glib/gi18n.h>

void chf_form_add_signal(GType type) {
    g_signal_new("changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

GtkWidget *chf_form_stack(gpointer box) {
    g_object_set(box, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 10, NULL);
    return box;
}

GtkWidget *chf_form_add_field(gpointer box, const char *label, GtkWidget *control) {
    GtkWidget *field = chf_ui_add(box, gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
    chf_ui_add(field, chf_ui_line(label, "caption dim-label"));
    chf_ui_add(field, control);
    return field;
}

GtkWidget *chf_form_add_fold(gpointer box, const char *title, GtkWidget *child) {
    GtkWidget *head = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    chf_ui_set_line(chf_ui_add(head, chf_ui_line(NULL, NULL)), title);
    chf_ui_add(head, chf_ui_styled(gtk_label_new(NULL), "caption dim-label"));
    GtkWidget *fold = chf_ui_add(box, gtk_box_new(GTK_ORIENTATION_VERTICAL, 4));
    GtkWidget *expander = g_object_new(GTK_TYPE_EXPANDER, "label-widget", head, NULL);
    chf_ui_add(fold, chf_ui_named(expander, title));
    /* Not inside it: an expander is a button, in which a screen reader looks for nothing. */
    g_object_bind_property(expander, "expanded", chf_ui_add(fold, child), "visible",
                           G_BINDING_SYNC_CREATE);
    return fold;
}

void chf_form_set_count(GtkWidget *fold, guint chosen, guint total) {
    g_autofree char *count = g_strdup_printf(_("%u of %u"), chosen, total);
    GtkWidget *head = gtk_expander_get_label_widget(GTK_EXPANDER(gtk_widget_get_first_child(fold)));
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(head)), count);
}

GtkWidget *chf_form_number_new(const char *name, const char *blank, ChfEdit edit) {
    static const ChfParam number = {.type = CHF_PARAM_NUMBER, .flags = CHF_PARAM_OPTIONAL};
    GtkWidget *editor = chf_number_entry_new(&(ChfEditorSpec){&number, .name = name}, edit);
    g_object_set(gtk_widget_get_first_child(editor), "placeholder-text", blank, "hexpand", TRUE,
                 NULL);
    return editor;
}
