#include "app/results/chf-quality-panel.h"

#include "analysis/chf-quality-text.h"
#include "analysis/chf-tables.h"
#include "app/widgets/chf-pager.h"
#include "app/widgets/chf-table-view.h"
#include "app/widgets/chf-ui.h"
#include "core/chf-level-text.h"

#include <glib/gi18n.h>

struct _ChfQualityPanel {
    AdwBin parent_instance;
    GtkWidget *findings;
    GtkCheckButton *worst_first;
    ChfPager *pager;
    GtkScrolledWindow *table_holder;

    ChfReport *report;
    GArray *order; /* guint: the conditions as listed */
};

G_DEFINE_FINAL_TYPE(ChfQualityPanel, chf_quality_panel, ADW_TYPE_BIN)

static guint cell_at(ChfQualityPanel *self, guint position) {
    return g_array_index(self->order, guint, chf_pager_first(self->pager) + position);
}

static const ChfQuality *quality_at(ChfQualityPanel *self, guint position) {
    return &g_array_index(self->report->qualities, ChfQuality, cell_at(self, position));
}

static const ChfCondition *condition_at(ChfQualityPanel *self, guint position) {
    return self->report->design->conditions->pdata[cell_at(self, position)];
}

static GtkWidget *new_count(gint64 count, gboolean serious, const char *small_print) {
    g_autofree char *text = g_strdup_printf("%'ld", (long)count);
    GtkWidget *cell = chf_table_cell_new(text, small_print);
    chf_ui_styled(gtk_widget_get_first_child(cell), count == 0 ? "dim-label"
                                                    : serious  ? "trouble"
                                                               : NULL);
    return cell;
}

static GtkWidget *make_condition(guint position, gpointer self) {
    const ChfQuality *quality = quality_at(self, position);
    g_autofree char *title = chf_condition_describe(condition_at(self, position), "\n");
    g_autofree char *runs =
        chf_tally_describe(&(ChfTally){quality->tally.finished}, quality->planned);
    return chf_table_cell_new(title, runs);
}

static GtkWidget *make_invalid(guint position, gpointer self) {
    const ChfQuality *quality = quality_at(self, position);
    g_autofree char *causes = chf_bad_replies_describe(quality->invalid_by, "\n");
    return new_count(quality->tally.invalid, TRUE, causes);
}

static GtkWidget *make_identical(guint position, gpointer self) {
    return condition_at(self, position)->has_models
               ? new_count(quality_at(self, position)->identical, TRUE, NULL)
               : chf_table_cell_new("–", _("No model plays"));
}

static GtkWidget *make_turns(guint position, gpointer self) {
    const ChfQuality *quality = quality_at(self, position);
    gint64 turns = quality->skipped + quality->repeated;
    g_autofree char *kinds = g_strdup_printf(_("Skipped: %'ld\nRepeated: %'ld"),
                                             (long)quality->skipped, (long)quality->repeated);
    return new_count(turns, TRUE, turns > 0 ? kinds : NULL);
}

static GtkWidget *make_bad_replies(guint position, gpointer self) {
    const ChfQuality *quality = quality_at(self, position);
    g_autofree char *causes = chf_bad_replies_describe(quality->tally.calls, "\n");
    g_autofree char *all =
        g_strdup_printf(_("of %'ld replies"), (long)chf_tally_replies(&quality->tally));
    g_autofree char *reasks = g_strdup_printf(_("Re-asks: %'ld"), (long)quality->reasks);
    g_autofree char *small_print =
        g_strjoin("\n", all, *causes != '\0' ? causes : NULL, reasks, NULL);
    return new_count(chf_quality_bad_replies(quality), FALSE, small_print);
}

static GtkWidget *make_transport_errors(guint position, gpointer self) {
    return new_count(quality_at(self, position)->tally.calls[CHF_STATUS_TRANSPORT_ERROR], FALSE,
                     NULL);
}

static GtkWidget *make_models(guint position, gpointer self) {
    const ChfQuality *quality = quality_at(self, position);
    g_autofree char *names = chf_quality_list(quality, CHF_SERVING_RETURNED, "\n");
    g_autofree char *apis = chf_quality_list(quality, CHF_SERVING_API, "\n");
    GtkWidget *cell = chf_table_cell_new(*names != '\0' ? names : "–", apis);
    GtkWidget *label = gtk_widget_get_first_child(cell);
    g_object_set(label, "width-chars", 12, "max-width-chars", 16, NULL);
    if (chf_quality_has_renamed_model(quality)) {
        chf_ui_styled(label, "trouble");
        chf_ui_add(cell, chf_ui_label(_("Changed"), "caption trouble"));
    }
    return cell;
}

static void build_table(ChfQualityPanel *self) {
    static const struct {
        const char *title;
        ChfRowFunc make;
    } columns[] = {
        {N_("Condition"), make_condition},
        {N_("Invalid runs"), make_invalid},
        {N_("Identical transcripts"), make_identical},
        {N_("Turns skipped or repeated"), make_turns},
        {N_("Bad replies"), make_bad_replies},
        {N_("Transport errors"), make_transport_errors},
        {N_("Answered by"), make_models},
    };
    GtkWidget *view = chf_table_view_new(_("Data quality by condition"));
    for (gsize i = 0; i < G_N_ELEMENTS(columns); i++) {
        chf_table_view_add_column(view, _(columns[i].title), columns[i].make, self, NULL);
    }
    chf_table_view_set_length(view, chf_pager_count(self->pager));
    gtk_scrolled_window_set_child(self->table_holder, view);
}

static int compare_cells(gconstpointer a, gconstpointer b, gpointer qualities) {
    return chf_quality_compare(&g_array_index((GArray *)qualities, ChfQuality, *(const guint *)a),
                               &g_array_index((GArray *)qualities, ChfQuality, *(const guint *)b));
}

static void sort_conditions(ChfQualityPanel *self) {
    g_array_set_size(self->order, 0);
    for (guint cell = 0; cell < self->report->design->conditions->len; cell++) {
        g_array_append_val(self->order, cell);
    }
    if (gtk_check_button_get_active(self->worst_first)) {
        g_array_sort_with_data(self->order, compare_cells, self->report->qualities);
    }
}

static void show_first_page(ChfQualityPanel *self) {
    sort_conditions(self);
    chf_pager_set_total(self->pager, self->order->len);
    gtk_widget_set_visible(GTK_WIDGET(self->worst_first), self->order->len > 1);
    build_table(self);
}

static void add_finding(ChfQualityPanel *self, const char *icon, const ChfFinding *finding) {
    GtkWidget *row = chf_ui_add(
        self->findings, chf_ui_styled(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12), "setting"));
    chf_ui_add(row, chf_ui_styled(g_object_new(GTK_TYPE_IMAGE, "icon-name", icon, "accessible-role",
                                               GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL),
                                  finding->serious ? "warning" : "dim-label"));
    GtkWidget *words = chf_ui_add(row, gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
    gtk_widget_set_hexpand(words, TRUE);
    chf_ui_add(words, chf_ui_label(finding->title, finding->serious ? "heading" : NULL));
    chf_ui_add(words, chf_ui_paragraphs(finding->explanation, "caption dim-label"));
}

static void show_findings(ChfQualityPanel *self) {
    g_autoptr(GArray) findings = chf_quality_findings(chf_report_total_quality(self->report));
    chf_ui_empty(self->findings);
    for (guint i = 0; i < findings->len; i++) {
        const ChfFinding *finding = &g_array_index(findings, ChfFinding, i);
        add_finding(self,
                    finding->serious ? "dialog-warning-symbolic" : "dialog-information-symbolic",
                    finding);
    }
    if (findings->len == 0) {
        add_finding(self, "object-select-symbolic",
                    &(ChfFinding){_("Every reply was played"),
                                  _("No call failed, no two runs of a condition had the same "
                                    "replies, and no model changed its name.")});
    }
}

void chf_quality_panel_show(ChfQualityPanel *self, ChfReport *report) {
    g_autoptr(ChfReport) before = self->report;
    self->report = report != NULL ? chf_report_ref(report) : NULL;
    if (report == NULL) {
        gtk_scrolled_window_set_child(self->table_holder, NULL);
        return;
    }
    show_findings(self);
    if (before != NULL && before->design == report->design) {
        sort_conditions(self);
        chf_table_view_refresh(gtk_scrolled_window_get_child(self->table_holder));
    } else {
        show_first_page(self);
    }
}

static void chf_quality_panel_finalize(GObject *object) {
    ChfQualityPanel *self = CHF_QUALITY_PANEL(object);
    g_clear_pointer(&self->report, chf_report_unref);
    g_array_unref(self->order);
    G_OBJECT_CLASS(chf_quality_panel_parent_class)->finalize(object);
}

static void chf_quality_panel_class_init(ChfQualityPanelClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = chf_quality_panel_finalize;
}

static void add_table_head(ChfQualityPanel *self, GtkWidget *box) {
    GtkWidget *head = chf_ui_add(box, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12));
    gtk_widget_set_hexpand(chf_ui_add(head, chf_ui_label(_("By Condition"), "heading")), TRUE);
    self->worst_first =
        GTK_CHECK_BUTTON(chf_ui_add(head, g_object_new(GTK_TYPE_CHECK_BUTTON, "label",
                                                       _("Worst first"), "active", TRUE, NULL)));
    g_signal_connect_swapped(self->worst_first, "toggled", G_CALLBACK(show_first_page), self);
    chf_ui_add(head, g_object_new(GTK_TYPE_BUTTON, "label", _("Export Table…"), "action-target",
                                  g_variant_new_uint32(CHF_TABLE_QUALITY), "action-name",
                                  "results.export-table", NULL));
}

static void chf_quality_panel_init(ChfQualityPanel *self) {
    GtkWidget *box = chf_ui_styled(gtk_box_new(GTK_ORIENTATION_VERTICAL, 12), "padded");
    self->order = g_array_new(FALSE, FALSE, sizeof(guint));
    self->findings =
        chf_ui_add(box, chf_ui_styled(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0), "card"));
    add_table_head(self, box);
    self->pager = CHF_PAGER(chf_ui_add(box, g_object_new(CHF_TYPE_PAGER, NULL)));
    g_signal_connect_swapped(self->pager, "turned", G_CALLBACK(build_table), self);
    self->table_holder = GTK_SCROLLED_WINDOW(chf_ui_sideways_scroller(NULL));
    chf_ui_add(box, chf_ui_styled(GTK_WIDGET(self->table_holder), "card"));
    GtkWidget *viewport =
        g_object_new(GTK_TYPE_VIEWPORT, "scroll-to-focus", TRUE, "child", box, NULL);
    adw_bin_set_child(ADW_BIN(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                                  GTK_POLICY_NEVER, "child", viewport, NULL));
}
