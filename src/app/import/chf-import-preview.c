#include "app/import/chf-import-preview.h"

#include "app/widgets/chf-ui.h"

#include <glib/gi18n.h>

#define SHOWN_ROWS 3
#define SHOWN_COLUMNS 60
#define WIDEST_CELL 20 /* characters */

enum { ROLE_ROW, HEADING_ROW, FIRST_ROW };

char *chf_import_column_title(const ChfDelimited *table, guint column) {
    const char *heading = chf_delimited_heading(table, column);
    return *heading != '\0' ? chf_ui_excerpt(heading) : g_strdup_printf(_("Column %u"), column + 1);
}

static void add_cell(GtkGrid *grid, guint column, guint row, const char *text,
                     const char *classes) {
    g_autofree char *line = chf_ui_excerpt(text);
    gboolean is_long = g_utf8_strlen(line, -1) > WIDEST_CELL;
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "label", line, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                     is_long ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE, "width-chars",
                     is_long ? WIDEST_CELL : -1, "max-width-chars", WIDEST_CELL, NULL);
    gtk_grid_attach(grid, chf_ui_styled(label, classes), (int)column, (int)row, 1, 1);
}

GtkWidget *chf_import_preview_new(const ChfDelimited *table) {
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 18, "row-spacing", 2,
                                 "margin-bottom", 4, NULL);
    for (guint column = 0; column < MIN(chf_delimited_n_columns(table), SHOWN_COLUMNS); column++) {
        g_autofree char *title = chf_import_column_title(table, column);
        add_cell(grid, column, ROLE_ROW, NULL, NULL);
        add_cell(grid, column, HEADING_ROW, title, "heading");
        for (guint row = 0; row < MIN(chf_delimited_n_rows(table), SHOWN_ROWS); row++) {
            add_cell(grid, column, FIRST_ROW + row, chf_delimited_cell(table, row, column),
                     "numeric");
        }
    }
    GtkWidget *preview = chf_ui_sideways_scroller(chf_ui_styled(GTK_WIDGET(grid), "setting"));
    g_object_set_data(G_OBJECT(preview), "chf-grid", grid);
    return chf_ui_styled(chf_ui_named(preview, _("First rows")), "card");
}

static const char *role_of(const ChfImportPlan *plan, int column) {
    const ChfColumn *wanted = plan->game->importer->columns;
    for (guint i = 0; wanted[i].key != NULL; i++) {
        if (plan->columns[i] == column) {
            return _(wanted[i].label);
        }
    }
    for (guint i = 0; i < plan->n_factors; i++) {
        if (plan->factors[i].column == (guint)column) {
            return _("Factor");
        }
    }
    return NULL;
}

void chf_import_preview_show_plan(GtkWidget *preview, const ChfImportPlan *plan) {
    GtkGrid *grid = g_object_get_data(G_OBJECT(preview), "chf-grid");
    GtkWidget *label = NULL;
    for (int column = 0; (label = gtk_grid_get_child_at(grid, column, ROLE_ROW)) != NULL;
         column++) {
        const char *role = role_of(plan, column);
        gtk_label_set_text(GTK_LABEL(label), role != NULL ? role : _("Not used"));
        gtk_widget_set_css_classes(
            label, (const char *[]){"caption", role != NULL ? "accent" : "dim-label", NULL});
    }
}
