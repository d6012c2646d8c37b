#include "app/results/chf-summary-grid.h"

#include "app/results/chf-summary-cells.h"
#include "app/widgets/chf-ui.h"
#include "core/chf-level-text.h"

#include <glib/gi18n.h>

/* In characters. */
#define NAME_WIDTH 16
#define CONDITION_WIDTH 12

typedef struct {
    GtkGrid *grid;
    const guint *conditions;
    int row, n_conditions;
} Cursor;

static void begin_row(Cursor *at, const char *name, const char *classes) {
    if (at->row > 0) {
        gtk_grid_attach(at->grid, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL), 0, ++at->row,
                        at->n_conditions + 1, 1);
    }
    GtkWidget *label = chf_ui_label(name, classes);
    g_object_set(label, "width-chars", NAME_WIDTH, "max-width-chars", NAME_WIDTH, "hexpand", TRUE,
                 "yalign", 0.0, NULL);
    gtk_grid_attach(at->grid, label, 0, ++at->row, 1, 1);
}

static void add_cell(const Cursor *at, int condition, GtkWidget *cell) {
    gtk_widget_set_hexpand(cell, TRUE);
    gtk_grid_attach(at->grid, cell, condition + 1, at->row, 1, 1);
}

/* By now the first row has scrolled away, so the conditions are named again. */
static void add_heading(Cursor *at, const ChfReport *report, const char *heading) {
    begin_row(at, heading, "heading summary-heading");
    for (int i = 0; at->n_conditions > 1 && i < at->n_conditions; i++) {
        g_autofree char *levels =
            chf_condition_list_levels(report->design->conditions->pdata[at->conditions[i]]);
        GtkWidget *label = chf_ui_paragraphs(levels, "caption dim-label summary-heading");
        g_object_set(label, "max-width-chars", CONDITION_WIDTH, NULL);
        add_cell(at, i, label);
    }
}

GtkWidget *chf_summary_grid_new(const ChfReport *report, const guint *measures, guint n_measures,
                                const GArray *conditions) {
    GtkWidget *grid =
        g_object_new(GTK_TYPE_GRID, "accessible-role", GTK_ACCESSIBLE_ROLE_GROUP, NULL);
    Cursor at = {GTK_GRID(grid), (gpointer)conditions->data, 0, (int)conditions->len};
    begin_row(&at, _("Condition"), "heading");
    for (int i = 0; i < at.n_conditions; i++) {
        GtkWidget *cell = chf_summary_condition_cell(report, at.conditions[i]);
        g_object_set(gtk_widget_get_first_child(cell), "width-chars", CONDITION_WIDTH,
                     "max-width-chars", CONDITION_WIDTH, NULL);
        g_object_set(gtk_widget_get_last_child(cell), "wrap", TRUE, NULL);
        add_cell(&at, i, cell);
    }
    g_autofree char *last_heading = NULL;
    for (const guint *measure = measures; measure < measures + n_measures; measure++) {
        char *heading = chf_summary_heading(report, *measure);
        if (g_strcmp0(heading, last_heading) != 0) {
            add_heading(&at, report, heading != NULL ? heading : _("Other estimates"));
        }
        g_free(last_heading);
        last_heading = heading;
        begin_row(&at, chf_summary_name(report, *measure), NULL);
        for (int i = 0; i < at.n_conditions; i++) {
            add_cell(&at, i, chf_summary_estimate_cell(report, at.conditions[i], *measure, TRUE));
        }
    }
    return chf_ui_styled(chf_ui_named(grid, _("Summary")), "summary-grid");
}
