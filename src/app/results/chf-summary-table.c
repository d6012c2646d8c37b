#include "app/results/chf-summary-table.h"

#include "app/widgets/chf-lazy-list.h"
#include "app/widgets/chf-ui.h"
#include "core/chf-level-text.h"

#include <glib/gi18n.h>

#define LONGEST_TITLE_LINE 12
#define WIDEST_CELL 30 /* characters */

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

static GtkWidget *new_cell(const char *main_text, const char *small_print) {
    GtkWidget *cell = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkWidget *small = g_object_new(GTK_TYPE_LABEL, "label", small_print, "xalign", 0.0, NULL);
    GtkWidget *label = chf_ui_add(cell, chf_ui_paragraphs(main_text, "numeric"));
    int width = (int)MIN(g_utf8_strlen(main_text, (gssize)strcspn(main_text, "\n")), WIDEST_CELL);
    g_object_set(label, "width-chars", width, "max-width-chars", WIDEST_CELL, NULL);
    chf_ui_add(cell, chf_ui_styled(small, "caption dim-label numeric"));
    return cell;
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
    return new_cell(title, text->str);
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
    const ChfEstimate *estimate = &report->estimates[row * report->n_metrics + column->metric];
    int decimals = count_decimals(estimate);
    g_autofree char *value = format_bound(estimate->estimate, decimals);
    g_autofree char *low = format_bound(estimate->low, decimals);
    g_autofree char *high = format_bound(estimate->high, decimals);
    g_autofree char *small_print =
        isnan(estimate->low)
            ? g_strdup_printf("n = %'ld", (long)estimate->n)
            : g_strdup_printf(_("%s to %s\nn = %'ld"), low, high, (long)estimate->n);
    GtkWidget *cell = new_cell(isnan(estimate->estimate) ? "–" : value, small_print);
    if (estimate->note != NULL) {
        GtkWidget *note = chf_ui_add(cell, chf_ui_label(_(estimate->note), "caption dim-label"));
        g_object_set(note, "width-chars", 10, "max-width-chars", 10, NULL);
    }
    return cell;
}

static void add_column(GtkColumnView *view, Table *table, const char *title, ChfRowFunc make,
                       guint metric) {
    /* On two lines, a long title makes its column no wider than its numbers. */
    g_autofree char *folded = g_strdup(title);
    char *space = g_utf8_strlen(title, -1) > LONGEST_TITLE_LINE ? strchr(folded, ' ') : NULL;
    if (space != NULL) {
        *space = '\n';
    }
    Column column = {g_rc_box_acquire(table), metric};
    g_autoptr(GtkColumnViewColumn) made = gtk_column_view_column_new(
        folded, chf_row_factory_new(make, g_memdup2(&column, sizeof column), free_column));
    gtk_column_view_column_set_expand(made, TRUE);
    gtk_column_view_append_column(view, made);
}

GtkWidget *chf_summary_table_new(ChfReport *report, guint first, guint n_rows) {
    Table *table = g_rc_box_new(Table);
    *table = (Table){chf_report_ref(report), first};
    GtkColumnView *view = GTK_COLUMN_VIEW(gtk_column_view_new(NULL));
    g_object_set_data_full(G_OBJECT(view), "chf-table", table, release_table);
    g_object_set(view, "reorderable", FALSE, "show-row-separators", TRUE, NULL);
    add_column(view, table, _("Condition"), make_condition_cell, 0);
    for (guint metric = 0; metric < report->n_metrics; metric++) {
        add_column(view, table, _(report->design->game->metrics[metric].label), make_metric_cell,
                   metric);
    }
    g_autoptr(GtkNoSelection) rows = gtk_no_selection_new(chf_lazy_list_new(n_rows));
    gtk_column_view_set_model(view, GTK_SELECTION_MODEL(rows));
    return chf_ui_styled(chf_ui_named(GTK_WIDGET(view), _("Summary")), "summary");
}

void chf_summary_table_update(GtkWidget *view, ChfReport *report) {
    Table *table = g_object_get_data(G_OBJECT(view), "chf-table");
    chf_report_unref(table->report);
    table->report = chf_report_ref(report);
    GListModel *columns = gtk_column_view_get_columns(GTK_COLUMN_VIEW(view));
    for (guint i = 0; i < g_list_model_get_n_items(columns); i++) {
        g_autoptr(GtkColumnViewColumn) column = g_list_model_get_item(columns, i);
        chf_row_factory_refresh(gtk_column_view_column_get_factory(column));
    }
}
