#include "app/results/chf-summary-table.h"

#include "app/results/chf-summary-cells.h"
#include "app/widgets/chf-table-view.h"

#include <glib/gi18n.h>

typedef struct {
    ChfReport *report;
    GArray *conditions;
    guint first; /* the place among them of the top row's */
} Table;

typedef struct {
    Table *table; /* shared */
    guint measure;
} Column;

static void clear_table(gpointer data) {
    chf_report_unref(((Table *)data)->report);
    g_array_unref(((Table *)data)->conditions);
}

static guint condition_at(const Table *table, guint position) {
    return g_array_index(table->conditions, guint, table->first + position);
}

static void release_table(gpointer table) {
    g_rc_box_release_full(table, clear_table);
}

static void free_column(gpointer data) {
    release_table(((Column *)data)->table);
    g_free(data);
}

static GtkWidget *make_condition_cell(guint position, gpointer data) {
    const Table *table = ((Column *)data)->table;
    return chf_summary_condition_cell(table->report, condition_at(table, position));
}

static GtkWidget *make_estimate_cell(guint position, gpointer data) {
    const Column *column = data;
    return chf_summary_estimate_cell(column->table->report, condition_at(column->table, position),
                                     column->measure, FALSE);
}

static void add_column(GtkWidget *view, Table *table, const char *title, ChfRowFunc make,
                       guint measure) {
    Column column = {g_rc_box_acquire(table), measure};
    chf_table_view_add_column(view, title, make, g_memdup2(&column, sizeof column), free_column);
}

GtkWidget *chf_summary_table_new(ChfReport *report, const guint *measures, guint n_measures,
                                 GArray *conditions, guint first, guint n_rows) {
    Table *table = g_rc_box_new(Table);
    *table = (Table){chf_report_ref(report), g_array_ref(conditions), first};
    GtkWidget *view = chf_table_view_new(_("Summary"));
    g_object_set_data_full(G_OBJECT(view), "chf-table", table, release_table);
    add_column(view, table, _("Condition"), make_condition_cell, 0);
    for (guint i = 0; i < n_measures; i++) {
        add_column(view, table, chf_summary_name(report, measures[i]), make_estimate_cell,
                   measures[i]);
    }
    chf_table_view_set_length(view, n_rows);
    return view;
}

void chf_summary_table_update(GtkWidget *view, ChfReport *report) {
    Table *table = g_object_get_data(G_OBJECT(view), "chf-table");
    chf_report_unref(table->report);
    table->report = chf_report_ref(report);
    chf_table_view_refresh(view);
}
