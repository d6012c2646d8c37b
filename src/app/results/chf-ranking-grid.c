#include "app/results/chf-ranking-grid.h"

#include "analysis/chf-ranking.h"
#include "app/results/chf-summary-cells.h"
#include "app/widgets/chf-table-view.h"
#include "app/widgets/chf-ui.h"

#include <glib/gi18n.h>

#define NAME_WIDTH 14 /* characters */

enum { RANK, ENTRANT, SCORE, LEAD, STRICT_SCORE, N_COLUMNS };

static void attach(GtkGrid *grid, int column, int row, GtkWidget *cell) {
    gtk_widget_set_hexpand(cell, column != RANK);
    gtk_widget_set_valign(cell, GTK_ALIGN_START);
    gtk_grid_attach(grid, cell, column, row, 1, 1);
}

static GtkWidget *new_entrant_cell(const ChfStanding *standing) {
    long games = (long)standing->count.games;
    g_autoptr(GString) counts = g_string_new(NULL);
    g_string_printf(counts, ngettext("%'ld game", "%'ld games", games), games);
    if (standing->count.invalid > 0) {
        g_string_append_printf(counts, _(", %'ld invalid"), (long)standing->count.invalid);
    }
    GtkWidget *cell = chf_table_cell_new(standing->name, counts->str);
    g_object_set(gtk_widget_get_first_child(cell), "width-chars", NAME_WIDTH, NULL);
    return cell;
}

static GtkWidget *new_lead_cell(const ChfStanding *standing) {
    GtkWidget *cell = chf_estimate_cell_new(&standing->lead, TRUE);
    double clear = chf_difference_is_clear(&standing->lead);
    if (!isnan(clear)) {
        chf_ui_add(cell, chf_ui_label(clear > 0 ? _("Clearly ahead") : _("No clear difference"),
                                      clear > 0 ? "caption accent" : "caption dim-label"));
    }
    return cell;
}

GtkWidget *chf_ranking_grid_new(const GArray *ranking, int board) {
    static const char *const titles[N_COLUMNS] = {N_("Rank"), N_("Entrant"), N_("Score"),
                                                  N_("Lead over the next"),
                                                  N_("If invalid games paid 0")};
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "accessible-role", GTK_ACCESSIBLE_ROLE_GROUP, NULL);
    const ChfStanding *all = (gpointer)ranking->data;
    gboolean any_invalid = FALSE;
    for (guint i = 0; i < ranking->len; i++) {
        any_invalid |= all[i].count.invalid > 0;
    }
    int n_columns = any_invalid ? N_COLUMNS : STRICT_SCORE;
    for (int column = 0; column < n_columns; column++) {
        attach(grid, column, 0,
               column == RANK ? chf_ui_styled(gtk_label_new(_(titles[column])), "heading")
                              : chf_ui_label(_(titles[column]), "heading"));
    }
    int row = 0;
    for (const ChfStanding *standing = all; standing < all + ranking->len; standing++) {
        if (standing->board != board) {
            continue;
        }
        g_autofree char *rank =
            standing->rank > 0 ? g_strdup_printf("%u", standing->rank) : g_strdup("–");
        gtk_grid_attach(grid, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL), 0, ++row, n_columns,
                        1);
        attach(grid, RANK, ++row, chf_ui_label(rank, "numeric"));
        attach(grid, ENTRANT, row, new_entrant_cell(standing));
        attach(grid, SCORE, row, chf_estimate_cell_new(&standing->score, TRUE));
        if (standing->next != NULL) {
            attach(grid, LEAD, row, new_lead_cell(standing));
        }
        if (any_invalid) {
            attach(grid, STRICT_SCORE, row, chf_estimate_cell_new(&standing->strict_score, TRUE));
        }
    }
    return chf_ui_styled(chf_ui_named(GTK_WIDGET(grid), _("Ranking")), "summary-grid");
}
