#include "app/results/chf-summary.h"

#include "analysis/chf-prose.h"
#include "app/results/chf-summary-cells.h"
#include "app/results/chf-summary-grid.h"
#include "app/results/chf-summary-table.h"
#include "app/widgets/chf-pager.h"
#include "app/widgets/chf-ui.h"

#include <glib/gi18n.h>

/* Up to these, measures are rows. */
#define MOST_CONDITIONS_ACROSS 4
#define MOST_MEASURES_DOWN 48

/* Otherwise they are columns: all at once if they are few, and else a block at a time. */
#define MOST_MEASURES_ACROSS 8
#define BLOCK_SIZE 5

struct _ChfSummary {
    GtkBox parent_instance;
    GtkWidget *chooser, *grid_holder, *empty_metrics, *intervals;
    ChfPager *pager;
    GtkScrolledWindow *holder;

    ChfReport *report;
    GArray *measures;   /* guint: those of the section that have runs behind them */
    GArray *conditions; /* guint: those in which any of them has a meaning */
    GArray *blocks;     /* guint: where each begins among them, and where the last ends */
    gboolean filling_chooser;
};

G_DEFINE_FINAL_TYPE(ChfSummary, chf_summary, GTK_TYPE_BOX)

static gboolean has_measures_down(const ChfSummary *self) {
    return self->conditions->len <= MOST_CONDITIONS_ACROSS &&
           self->measures->len <= MOST_MEASURES_DOWN;
}

static guint measure_at(const ChfSummary *self, guint place) {
    return g_array_index(self->measures, guint, place);
}

static void clear_table(ChfSummary *self) {
    chf_ui_empty(self->grid_holder);
    gtk_scrolled_window_set_child(self->holder, NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->holder), FALSE);
}

static void show_table(ChfSummary *self) {
    if (self->filling_chooser) {
        return;
    }
    const guint *measures = (gpointer)self->measures->data;
    clear_table(self);
    if (has_measures_down(self)) {
        chf_ui_add(self->grid_holder, chf_summary_grid_new(self->report, measures,
                                                           self->measures->len, self->conditions));
        return;
    }
    gtk_widget_set_visible(GTK_WIDGET(self->holder), TRUE);
    guint chosen = gtk_drop_down_get_selected(GTK_DROP_DOWN(self->chooser));
    const guint *block = &g_array_index(self->blocks, guint, MIN(chosen, self->blocks->len - 2));
    gtk_scrolled_window_set_child(
        self->holder,
        chf_summary_table_new(self->report, block[1] > 0 ? measures + block[0] : NULL,
                              block[1] - block[0], self->conditions, chf_pager_first(self->pager),
                              chf_pager_count(self->pager)));
}

/* Returns the end of the block that begins at `first`, and appends its title. */
static guint cut_block(const ChfSummary *self, guint first, GtkStringList *titles) {
    g_autofree char *heading = chf_summary_heading(self->report, measure_at(self, first));
    g_autoptr(GString) names = g_string_new(NULL);
    guint end = first;
    for (; end < MIN(first + BLOCK_SIZE, self->measures->len); end++) {
        g_autofree char *own = chf_summary_heading(self->report, measure_at(self, end));
        if (g_strcmp0(own, heading) != 0) {
            break;
        }
        g_string_append(g_string_append(names, end > first ? " · " : ""),
                        chf_summary_name(self->report, measure_at(self, end)));
    }
    g_autofree char *title =
        heading != NULL ? g_strdup_printf(_("%s: %s"), heading, names->str) : g_strdup(names->str);
    gtk_string_list_append(titles, title);
    return end;
}

static gboolean fits_across(const ChfSummary *self) {
    gboolean fits = self->measures->len <= MOST_MEASURES_ACROSS;
    for (guint i = 0; fits && i < self->measures->len; i++) {
        g_autofree char *heading = chf_summary_heading(self->report, measure_at(self, i));
        fits = heading == NULL;
    }
    return fits;
}

static void cut_blocks(ChfSummary *self) {
    g_autoptr(GtkStringList) titles = gtk_string_list_new(NULL);
    gboolean whole = has_measures_down(self) || fits_across(self);
    guint end = 0;
    g_array_append_val(g_array_set_size(self->blocks, 0), end);
    do {
        end = whole ? self->measures->len : cut_block(self, end, titles);
        g_array_append_val(self->blocks, end);
    } while (end < self->measures->len);
    self->filling_chooser = TRUE;
    gtk_drop_down_set_model(GTK_DROP_DOWN(self->chooser), G_LIST_MODEL(titles));
    self->filling_chooser = FALSE;
    gtk_widget_set_visible(self->chooser, !whole);
}

static const ChfEstimate *estimate_at(const ChfReport *report, guint cell, guint measure) {
    gsize place = (gsize)cell * report->measures->len + measure;
    return report->applies[place] ? &report->readings[place].estimate : NULL;
}

/* The reason that every condition gives, if they agree. */
static const char *explain_empty(const ChfReport *report, guint measure) {
    const char *reason = NULL;
    gboolean agree = TRUE;
    for (guint cell = 0; cell < report->design->conditions->len; cell++) {
        const ChfEstimate *estimate = estimate_at(report, cell, measure);
        if (estimate != NULL) {
            agree &= reason == NULL || g_strcmp0(reason, estimate->note) == 0;
            reason = estimate->note;
        }
    }
    return agree && reason != NULL ? _(reason) : _("no runs to estimate from");
}

/* `lines` has one for each reason. */
static void name_empty(GPtrArray *lines, const char *reason, const ChfMetric *metric) {
    g_autofree char *lead = g_strdup_printf(_("Not available (%s): "), reason);
    for (guint i = 0; i < lines->len; i++) {
        g_autofree char *line = lines->pdata[i];
        if (g_str_has_prefix(line, lead)) {
            lines->pdata[i] = g_strconcat(line, " · ", _(metric->label), NULL);
            return;
        }
        lines->pdata[i] = g_steal_pointer(&line);
    }
    g_ptr_array_add(lines, g_strconcat(lead, _(metric->label), NULL));
}

/* Returns the section's measures, but for those of metrics without runs, which are only named. */
static GArray *choose_measures(ChfSummary *self, const ChfReport *report, const char *section) {
    GArray *measures = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GPtrArray) empty = g_ptr_array_new_with_free_func(g_free);
    const ChfMetric *last = NULL;
    for (guint i = 0; i < report->measures->len; i++) {
        guint place = g_array_index(report->measures, ChfMeasure, i).metric;
        const ChfMetric *metric = &report->design->game->metrics[place];
        if (g_strcmp0(metric->section, section) != 0) {
            continue;
        }
        if (report->has_runs[place]) {
            g_array_append_val(measures, i);
        } else if (metric != last) {
            name_empty(empty, explain_empty(report, i), metric);
        }
        last = metric;
    }
    g_autofree char *text = empty->len > 0 ? chf_prose_join(empty, "\n", G_MAXUINT) : NULL;
    chf_ui_set_text(self->empty_metrics, text);
    return measures;
}

static void name_intervals(ChfSummary *self) {
    ChfIntervalSet kinds = {0};
    for (guint i = 0; i < self->conditions->len; i++) {
        for (guint j = 0; j < self->measures->len; j++) {
            const ChfEstimate *estimate = estimate_at(
                self->report, g_array_index(self->conditions, guint, i), measure_at(self, j));
            if (estimate != NULL) {
                chf_interval_set_add(&kinds, estimate);
            }
        }
    }
    g_autofree char *names = chf_intervals_describe(kinds);
    g_autofree char *text =
        g_strdup_printf(_("With %s. Point at an estimate to see which it has."), names);
    chf_ui_set_text(self->intervals, kinds.kinds != 0 ? text : NULL);
}

/* With no measures, the table still counts every condition's runs. */
static GArray *choose_conditions(const ChfReport *report, const GArray *measures,
                                 const GArray *cells) {
    GArray *conditions = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint place = 0; place < (cells != NULL ? cells->len : report->design->conditions->len);
         place++) {
        guint cell = cells != NULL ? g_array_index(cells, guint, place) : place;
        gboolean wanted = measures->len == 0;
        for (guint i = 0; i < measures->len && !wanted; i++) {
            wanted = report->applies[(gsize)cell * report->measures->len +
                                     g_array_index(measures, guint, i)];
        }
        if (wanted) {
            g_array_append_val(conditions, cell);
        }
    }
    return conditions;
}

static gboolean are_equal(const GArray *a, const GArray *b) {
    return a->len == b->len &&
           (a->len == 0 || memcmp(a->data, b->data, a->len * sizeof(guint)) == 0);
}

void chf_summary_show(ChfSummary *self, ChfReport *report, const char *section,
                      const GArray *cells) {
    g_autoptr(ChfReport) before = g_steal_pointer(&self->report);
    if (report == NULL) {
        clear_table(self);
        return;
    }
    self->report = chf_report_ref(report);
    g_autoptr(GArray) measures_before = self->measures;
    self->measures = choose_measures(self, report, section);
    gboolean same_design = before != NULL && before->design == report->design;
    g_autoptr(GArray) conditions_before = self->conditions;
    self->conditions = choose_conditions(report, self->measures, cells);
    name_intervals(self);
    gboolean same_rows = same_design && are_equal(conditions_before, self->conditions);
    if (!same_rows) {
        chf_pager_set_total(self->pager, self->conditions->len);
    }
    if (!same_rows || !are_equal(measures_before, self->measures)) {
        cut_blocks(self);
        show_table(self);
    } else if (before != report && has_measures_down(self)) {
        show_table(self);
    } else if (before != report) {
        chf_summary_table_update(gtk_scrolled_window_get_child(self->holder), report);
    }
}

static void chf_summary_finalize(GObject *object) {
    ChfSummary *self = CHF_SUMMARY(object);
    g_clear_pointer(&self->report, chf_report_unref);
    g_clear_pointer(&self->measures, g_array_unref);
    g_clear_pointer(&self->conditions, g_array_unref);
    g_array_unref(self->blocks);
    G_OBJECT_CLASS(chf_summary_parent_class)->finalize(object);
}

static void chf_summary_class_init(ChfSummaryClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = chf_summary_finalize;
}

static void chf_summary_init(ChfSummary *self) {
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 12, NULL);
    self->blocks = g_array_new(FALSE, FALSE, sizeof(guint));
    self->chooser =
        chf_ui_add(self, chf_ui_named(gtk_drop_down_new(NULL, NULL), _("Estimates to show")));
    chf_ui_keep_narrow(GTK_DROP_DOWN(self->chooser));
    self->pager = CHF_PAGER(chf_ui_add(self, g_object_new(CHF_TYPE_PAGER, NULL)));
    self->holder = GTK_SCROLLED_WINDOW(chf_ui_sideways_scroller(NULL));
    GtkWidget *card =
        chf_ui_add(self, chf_ui_styled(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0), "card"));
    chf_ui_add(card, GTK_WIDGET(self->holder));
    /* A scrolled window would measure the grid's height at its least width. */
    self->grid_holder = chf_ui_add(card, gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    self->intervals = chf_ui_add(self, chf_ui_label(NULL, "caption dim-label"));
    self->empty_metrics = chf_ui_add(self, chf_ui_label(NULL, "caption dim-label"));
    g_signal_connect_swapped(self->chooser, "notify::selected", G_CALLBACK(show_table), self);
    g_signal_connect_swapped(self->pager, "turned", G_CALLBACK(show_table), self);
}
