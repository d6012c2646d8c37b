#include "app/scoring/chf-export-bar.h"

#include "app/results/chf-export.h"
#include "app/widgets/chf-ui.h"

#include <glib/gi18n.h>

GtkWidget *chf_export_bar_add(GtkWidget *box) {
    GtkWidget *line =
        chf_ui_add(box, g_object_new(GTK_TYPE_BOX, "spacing", 12, "halign", GTK_ALIGN_END, NULL));
    chf_ui_add(line, gtk_label_new(_("Export Table")));
    return chf_ui_add(line, chf_ui_styled(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0), "linked"));
}

static void on_clicked(GtkWidget *button, ChfGrading *grading) {
    chf_export_pass_table(button, grading->path, grading->pass,
                          GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(button), "chf-table")));
}

void chf_export_bar_fill(GtkWidget *buttons, ChfGrading *grading, ChfTable table) {
    const char *label = _(chf_tables[table].label);
    g_autofree char *name = g_strdup_printf(_("Export Table: %s"), label);
    GtkWidget *button = chf_ui_add(buttons, chf_ui_named(gtk_button_new_with_label(label), name));
    g_object_set_data(G_OBJECT(button), "chf-table", GUINT_TO_POINTER(table));
    g_signal_connect(button, "clicked", G_CALLBACK(on_clicked), grading);
}
