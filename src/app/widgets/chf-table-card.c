#include "app/widgets/chf-table-card.h"

#include "app/widgets/chf-ui.h"

void chf_table_card_add(GtkWidget *box, ChfTextTable given) {
    g_auto(ChfTextTable) table = given;
    GtkWidget *card =
        chf_ui_add(box, chf_ui_styled(gtk_box_new(GTK_ORIENTATION_VERTICAL, 8), "card setting"));
    GtkWidget *grid =
        chf_ui_add(card, g_object_new(GTK_TYPE_GRID, "column-spacing", 18, "row-spacing", 6,
                                      "visible", table.rows->len > 0, NULL));
    for (guint row = 0; row < table.rows->len; row++) {
        char **cells = table.rows->pdata[row];
        for (int column = 0; cells[column] != NULL; column++) {
            GtkWidget *cell = chf_ui_label(cells[column], row == 0 ? "heading" : "numeric");
            gtk_widget_set_hexpand(cell, TRUE);
            gtk_grid_attach(GTK_GRID(grid), cell, column, (int)row, 1, 1);
        }
    }
    chf_ui_set_text(chf_ui_add(card, chf_ui_label(NULL, "caption dim-label")), table.note);
}
