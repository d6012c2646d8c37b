#include "app/widgets/chf-table-view.h"

#include "app/widgets/chf-ui.h"

#define LONGEST_TITLE_LINE 12
#define WIDEST_CELL 30 /* characters */

GtkWidget *chf_table_view_new(const char *name) {
    GtkWidget *view = gtk_column_view_new(NULL);
    g_object_set(view, "reorderable", FALSE, "show-row-separators", TRUE, NULL);
    return chf_ui_styled(chf_ui_named(view, name), "summary");
}

char *chf_table_fold(const char *text, glong longest_line) {
    char *folded = g_strdup(text);
    char *line = folded;
    for (char *space = strchr(folded, ' '); space != NULL; space = strchr(space + 1, ' ')) {
        char *end_of_word = space + 1 + strcspn(space + 1, " ");
        if (g_utf8_pointer_to_offset(line, end_of_word) > longest_line) {
            *space = '\n';
            line = space + 1;
        }
    }
    return folded;
}

void chf_table_view_add_column(GtkWidget *view, const char *title, ChfRowFunc make, gpointer data,
                               GDestroyNotify destroy) {
    /* On several lines, a long title makes its column no wider than its numbers. */
    g_autofree char *folded = chf_table_fold(title, LONGEST_TITLE_LINE);
    g_autoptr(GtkColumnViewColumn) column =
        gtk_column_view_column_new(folded, chf_row_factory_new(make, data, destroy));
    gtk_column_view_column_set_expand(column, TRUE);
    gtk_column_view_append_column(GTK_COLUMN_VIEW(view), column);
}

void chf_table_view_set_length(GtkWidget *view, guint n_rows) {
    g_autoptr(GtkNoSelection) rows = gtk_no_selection_new(chf_lazy_list_new(n_rows));
    gtk_column_view_set_model(GTK_COLUMN_VIEW(view), GTK_SELECTION_MODEL(rows));
}

void chf_table_view_refresh(GtkWidget *view) {
    GListModel *columns = gtk_column_view_get_columns(GTK_COLUMN_VIEW(view));
    for (guint i = 0; i < g_list_model_get_n_items(columns); i++) {
        g_autoptr(GtkColumnViewColumn) column = g_list_model_get_item(columns, i);
        chf_row_factory_refresh(gtk_column_view_column_get_factory(column));
    }
}

GtkWidget *chf_table_cell_new(const char *main_text, const char *small_print) {
    GtkWidget *cell = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkWidget *small = g_object_new(GTK_TYPE_LABEL, "label", small_print, "xalign", 0.0, NULL);
    GtkWidget *label = chf_ui_add(cell, chf_ui_paragraphs(main_text, "numeric"));
    int width = (int)MIN(g_utf8_strlen(main_text, (gssize)strcspn(main_text, "\n")), WIDEST_CELL);
    g_object_set(label, "width-chars", width, "max-width-chars", WIDEST_CELL, NULL);
    chf_ui_add(cell, chf_ui_styled(small, "caption dim-label numeric"));
    return cell;
}
