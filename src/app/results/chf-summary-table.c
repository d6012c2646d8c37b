#include "app/results/chf-summary-table.h"

#include "app/widgets/chf-table-view.h"
#include "app/widgets/chf-ui.h"
#include "core/chf-level-text.h"

#include <glib/gi18n.h>

typedef struct {
    ChfReport *report;
    guint first; /* the condition in the top row */
} Table;

typedef struct {
    Table *table; /* shared */
    guint metric;
} Column;

static void clear_table(gpointer data) {
    chf_report_unref(((Table *)data)->report);
}

static void release_table(gpointer table) {
    g_rc_box_release_full(table, clear_table);
}

static void free_column(gpointer data) {
    release_table(((Column *)data)->table);
    g_free(data);
}

static GtkWidget *make_condition_cell(guint position, gpointer data) {
    guint row = ((Column *)data)->table->first + position;
    const ChfReport *report = ((Column *)data)->table->report;
    const ChfCondition *condition = report->design->conditions->pdata[row];
    g_autofree char *counts =
        chf_tally_describe(&report->tallies[row], report->design->replications);
    g_autoptr(GString) text = g_string_new(_(chf_condition_played_by(condition)->label));
    g_string_append(g_string_append_c(text, '\n'), counts);
    g_string_replace(text, "; ", "\n", 0);
    g_string_replace(text, " (", "\n(", 0);
    g_autofree char *title = chf_condition_describe(condition, "\n");
    return chf_table_cell_new(title, text->str);
}

/* Three significant digits, or as many decimals as it takes to tell the interval's ends apart. */
static int count_decimals(const ChfEstimate *estimate) {
    double size = estimate->estimate != 0 ? fabs(estimate->estimate) : 100 * estimate->high;
    double finest = fmin(size / 100, (estimate->high - estimate->low) / 2);
    return finest > 0 ? (int)CLAMP(-floor(log10(finest)), 0, 6) : 2;
}

static char *format_bound(double value, int decimals) {
    return isnan(value) ? g_strdup("∞")
                        : g_strdup_printf(fabs(value) < 1e12 ? "%'.*f" : "%.*e", decimals, value);
}

static GtkWidget *make_metric_cell(guint position, gpointer data) {
    const Column *column = data;
    guint row = column->table->first + position;
    const ChfReport *report = column->table->report;
    const ChfEstimate *estimate = &report->estimates[row * report->measures->len + column->metric];
    int decimals = count_decimals(estimate);
    g_autofree char *value = format_bound(estimate->estimate, decimals);
    g_autofree char *low = format_bound(estimate->low, decimals);
    g_autofree char *high = format_bound(estimate->high, decimals);
    g_autofree char *small_print =
        isnan(estimate->low)
            ? g_strdup_printf("n = %'ld", (long)estimate->n)
            : g_strdup_printf(_("%s to %s\nn = %'ld"), low, high, (long)estimate->n);
    GtkWidget *cell = chf_table_cell_new(isnan(estimate->estimate) ? "–" : value, small_print);
    if (estimate->note != NULL) {
        GtkWidget *note = chf_ui_add(cell, chf_ui_label(_(estimate->note), "caption dim-label"));
        g_object_set(note, "width-chars", 10, "max-width-chars", 10, NULL);
    }
    return cell;
}

static void add_column(GtkWidget *view, Table *table, const char *title, ChfRowFunc make,
                       guint metric) {
    Column column = {g_rc_box_acquire(table), metric};
    chf_table_view_add_column(view, title, make, g_memdup2(&column, sizeof column), free_column);
}

GtkWidget *chf_summary_table_new(ChfReport *report, guint first, guint n_rows) {
    Table *table = g_rc_box_new(Table);
    *table = (Table){chf_report_ref(report), first};
    GtkWidget *view = chf_table_view_new(_("Summary"));
    g_object_set_data_full(G_OBJECT(view), "chf-table", table, release_table);
    add_column(view, table, _("Condition"), make_condition_cell, 0);
    for (guint metric = 0; metric < report->measures->len; metric++) {
        add_column(view, table,
                   _(report->design->game
                         ->metrics[g_array_index(report->measures, ChfMeasure, metric).metric]
                         .label),
                   make_metric_cell, metric);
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
