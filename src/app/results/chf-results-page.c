#include "app/results/chf-results-page.h"

#include "analysis/chf-quality-text.h"
#include "analysis/chf-twin-source.h"
#include "app/results/chf-chart-card.h"
#include "app/results/chf-export.h"
#include "app/results/chf-league-panel.h"
#include "app/results/chf-pairing-filter.h"
#include "app/results/chf-quality-panel.h"
#include "app/results/chf-summary.h"
#include "app/transcripts/chf-run-charts.h"
#include "app/widgets/chf-ui.h"

#include <glib/gi18n.h>

#define CHART_HEIGHT 330
#define TALL_CHART_HEIGHT 400
#define MOST_IN_SHORT_LEGEND 6

struct _ChfResultsPage {
    ChfPage parent_instance;
    GtkStack *stack, *views;
    GtkWidget *view_bar, *view_buttons, *verdict_icon, *verdict;
    GtkToggleButton *quality_button;
    ChfQualityPanel *quality;
    ChfLeaguePanel *league;
    ChfPairingFilter *filter;
    GtkWidget *notice, *twins_notice, *twin_button;
    GtkFlowBox *gallery;
    GtkWidget *table_buttons, *run_links;
    GtkScrolledWindow *scroller;
    ChfSummary *summary;

    GPtrArray *charts; /* ChfChartView */
    ChfReport *shown;
    const char *section; /* of the metrics and charts on show, or last on show */
    GtkToggleButton *section_button;
};

G_DEFINE_FINAL_TYPE(ChfResultsPage, chf_results_page, CHF_TYPE_PAGE)

/* Comes before the game's sections. */
static const char tournament_section[] = N_("Tournament");

static void chf_results_page_reset(ChfPage *page) {
    ChfResultsPage *self = CHF_RESULTS_PAGE(page);
    for (GtkWidget *child = NULL;
         (child = gtk_widget_get_first_child(GTK_WIDGET(self->gallery))) != NULL;) {
        gtk_flow_box_remove(self->gallery, child);
    }
    chf_ui_empty(self->table_buttons);
    chf_quality_panel_show(self->quality, NULL);
    chf_league_panel_show(self->league, NULL);
    chf_summary_show(self->summary, NULL, NULL, NULL);
    chf_pairing_filter_follow(self->filter, NULL, NULL);
    for (GtkWidget *button = NULL;
         (button = gtk_widget_get_prev_sibling(GTK_WIDGET(self->quality_button))) != NULL;) {
        gtk_toggle_button_set_group(GTK_TOGGLE_BUTTON(button), NULL);
        gtk_box_remove(GTK_BOX(self->view_buttons), button);
    }
    self->section_button = NULL;
    g_ptr_array_set_size(self->charts, 0);
    g_clear_pointer(&self->shown, chf_report_unref);
}

/* Only what is on show is built and painted. */
static void show_view(ChfResultsPage *self) {
    gboolean of_quality = gtk_toggle_button_get_active(self->quality_button);
    gboolean of_league = !of_quality && self->section == tournament_section;
    gtk_stack_set_visible_child_name(self->views, of_quality  ? "quality"
                                                  : of_league ? "tournament"
                                                              : "estimates");
    chf_quality_panel_show(self->quality, of_quality ? self->shown : NULL);
    if (of_league) {
        chf_league_panel_show(self->league, self->shown);
    }
    if (of_quality || of_league || self->shown == NULL) {
        return;
    }
    const GPtrArray *plots = chf_pairing_filter_plots(self->filter);
    guint n_wanted = 0;
    for (guint i = 0; i < self->charts->len; i++) {
        gboolean wanted =
            plots->pdata[i] != NULL &&
            g_strcmp0(self->shown->design->game->charts[i].section, self->section) == 0;
        gtk_widget_set_visible(GTK_WIDGET(gtk_flow_box_get_child_at_index(self->gallery, (int)i)),
                               wanted);
        chf_chart_view_set_plot(self->charts->pdata[i], wanted ? plots->pdata[i] : NULL);
        n_wanted += wanted;
    }
    gtk_widget_set_visible(GTK_WIDGET(self->gallery), n_wanted > 0);
    gtk_flow_box_set_max_children_per_line(self->gallery, CLAMP(n_wanted, 1, 2));
    chf_summary_show(self->summary, self->shown, self->section,
                     chf_pairing_filter_cells(self->filter));
}

static void on_view_toggled(GtkToggleButton *button, ChfResultsPage *self) {
    if (!gtk_toggle_button_get_active(button)) {
        return;
    }
    if (button != self->quality_button && button != self->section_button) {
        self->section_button = button;
        self->section = g_object_get_data(G_OBJECT(button), "chf-section");
        gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
    }
    show_view(self);
}

void chf_results_page_show_view(ChfResultsPage *self, const char *view) {
    if (g_str_equal(view, "quality")) {
        gtk_toggle_button_set_active(self->quality_button, TRUE);
    } else if (self->section_button != NULL) {
        gtk_toggle_button_set_active(self->section_button, TRUE);
    } else {
        gtk_toggle_button_set_active(self->quality_button, FALSE);
    }
}

static gboolean are_same_section(gconstpointer a, gconstpointer b) {
    return g_strcmp0(a, b) == 0;
}

static void note_section(GPtrArray *sections, const char *section) {
    if (!g_ptr_array_find_with_equal_func(sections, section, are_same_section, NULL)) {
        g_ptr_array_add(sections, (gpointer)section);
    }
}

/* Those that have something to show, in the order of their first measures and then charts. */
static GPtrArray *list_sections(const ChfReport *report) {
    const ChfGame *game = report->design->game;
    GPtrArray *sections = g_ptr_array_new();
    if (report->leagues != NULL) {
        note_section(sections, tournament_section);
    }
    for (guint i = 0; i < report->measures->len; i++) {
        note_section(sections,
                     game->metrics[g_array_index(report->measures, ChfMeasure, i).metric].section);
    }
    for (guint i = 0; i < report->plots->len; i++) {
        if (report->plots->pdata[i] != NULL) {
            note_section(sections, game->charts[i].section);
        }
    }
    if (sections->len == 0) {
        note_section(sections, NULL);
    }
    return sections;
}

/* Returns how many sections there are. */
static guint add_section_buttons(ChfResultsPage *self, const ChfReport *report) {
    g_autoptr(GPtrArray) sections = list_sections(report);
    GtkWidget *last = NULL;
    for (guint i = 0; i < sections->len; i++) {
        const char *section = sections->pdata[i];
        GtkWidget *button =
            gtk_toggle_button_new_with_label(section != NULL ? _(section) : _("Estimates"));
        g_object_set_data(G_OBJECT(button), "chf-section", (gpointer)section);
        gtk_toggle_button_set_group(GTK_TOGGLE_BUTTON(button), self->quality_button);
        g_signal_connect(button, "toggled", G_CALLBACK(on_view_toggled), self);
        gtk_box_insert_child_after(GTK_BOX(self->view_buttons), button, last);
        last = button;
        if (i == 0 || (report->leagues == NULL && are_same_section(section, self->section))) {
            self->section_button = GTK_TOGGLE_BUTTON(button);
        }
    }
    self->section = g_object_get_data(G_OBJECT(self->section_button), "chf-section");
    return sections->len;
}

static void show_verdict(ChfResultsPage *self, const ChfQuality *total) {
    g_autoptr(GArray) findings = chf_quality_findings(total);
    g_autoptr(GString) text = g_string_new(NULL);
    gboolean serious = findings->len > 0 && g_array_index(findings, ChfFinding, 0).serious;
    for (guint i = 0; i < findings->len; i++) {
        const ChfFinding *finding = &g_array_index(findings, ChfFinding, i);
        if (finding->serious == serious) {
            g_string_append(g_string_append(text, i > 0 ? " · " : ""), finding->title);
        }
    }
    gboolean has_models = gtk_widget_get_visible(GTK_WIDGET(self->quality_button));
    serious &= has_models;
    chf_ui_set_text(self->verdict, !has_models         ? NULL
                                   : findings->len > 0 ? text->str
                                                       : _("No trouble found"));
    gtk_widget_set_visible(self->verdict_icon, serious);
    (serious ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(self->view_bar, "trouble");
}

static void build(ChfResultsPage *self, ChfReport *report) {
    const ChfGame *game = report->design->game;
    chf_results_page_reset(CHF_PAGE(self));
    for (const ChfChartRecipe *recipe = game->charts; recipe->key != NULL; recipe++) {
        gboolean is_tall = report->design->conditions->len > MOST_IN_SHORT_LEGEND ||
                           recipe->kind == CHF_CHART_PLANE;
        ChfChartView *chart =
            chf_chart_card_add(self->gallery, is_tall ? TALL_CHART_HEIGHT : CHART_HEIGHT,
                               "results.export-figure", self->charts->len);
        chf_chart_card_set_title(chart, _(recipe->title));
        g_ptr_array_add(self->charts, chart);
    }
    g_autoptr(GPtrArray) models = chf_design_models(report->design);
    for (guint table = 0; chf_tables[table].key != NULL; table++) {
        gboolean of_models = table == CHF_TABLE_CALLS || table == CHF_TABLE_QUALITY;
        if (chf_table_exists(table, report->design) && !chf_table_is_of_tournaments(table) &&
            (!of_models || models->len > 0) &&
            (table != CHF_TABLE_SCALING || report->has_scaling)) {
            chf_ui_add(self->table_buttons, chf_table_button_new(table));
        }
    }
    gtk_widget_set_visible(self->run_links, game->has_census);
    guint n_sections = add_section_buttons(self, report);
    /* Where models play and nothing can be fitted, the button leads to the reason. */
    gboolean offers_twin =
        game->twinning != NULL && (models->len > 0 || chf_twin_source_check(report->design, NULL));
    gtk_widget_set_visible(self->twin_button, offers_twin);
    gtk_widget_set_visible(self->view_bar, models->len > 0 || n_sections > 1 || offers_twin);
    gtk_widget_set_visible(GTK_WIDGET(self->quality_button), models->len > 0);
    if (models->len == 0 || !gtk_toggle_button_get_active(self->quality_button)) {
        gtk_toggle_button_set_active(self->section_button, TRUE);
    }
}

static void show_report(ChfResultsPage *self, ChfReport *report) {
    if (self->shown == NULL || self->shown->design != report->design) {
        build(self, report);
    }
    g_clear_pointer(&self->shown, chf_report_unref);
    self->shown = chf_report_ref(report);
    chf_pairing_filter_follow(self->filter, chf_page_get_study(self)->path, report);
    show_verdict(self, chf_report_total_quality(report));
    show_view(self);
    gint64 planned = chf_design_count_runs(report->design);
    g_autofree char *notice =
        report->runs < planned
            ? g_strdup_printf(_("Unfinished: these results rest on the first %'ld of %'ld runs."),
                              (long)report->runs, (long)planned)
            : NULL;
    chf_ui_set_text(self->notice, notice);
    chf_ui_set_text(self->twins_notice, report->twins_note);
}

static void chf_results_page_refresh(ChfPage *page, ChfStudy *study, guint changes) {
    ChfResultsPage *self = CHF_RESULTS_PAGE(page);
    if (study->report != NULL && study->report != self->shown) {
        show_report(self, study->report);
    }
    gtk_stack_set_visible_child_name(self->stack, !chf_study_is_frozen(study) ? "empty"
                                                  : study->report == NULL     ? "loading"
                                                                              : "results");
    chf_study_request_report(study);
}

static void export_figure(GtkWidget *widget, const char *action, GVariant *chart) {
    const ChfStudy *study = chf_page_get_study(widget);
    guint place = g_variant_get_uint32(chart);
    g_autofree char *name = g_strjoin("-", study->name, study->game->charts[place].key, NULL);
    chf_export_plot(widget, study->path, name,
                    chf_pairing_filter_plots(CHF_RESULTS_PAGE(widget)->filter)->pdata[place]);
}

static void export_table(GtkWidget *widget, const char *action, GVariant *table) {
    chf_export_table(widget, chf_page_get_study(widget), g_variant_get_uint32(table));
}

static void chf_results_page_finalize(GObject *object) {
    g_ptr_array_unref(CHF_RESULTS_PAGE(object)->charts);
    G_OBJECT_CLASS(chf_results_page_parent_class)->finalize(object);
}

static void chf_results_page_class_init(ChfResultsPageClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = chf_results_page_finalize;
    CHF_PAGE_CLASS(klass)->refresh = chf_results_page_refresh;
    CHF_PAGE_CLASS(klass)->reset = chf_results_page_reset;
    gtk_widget_class_install_action(widget_class, "results.export-figure", "u", export_figure);
    gtk_widget_class_install_action(widget_class, "results.export-table", "u", export_table);
    g_type_ensure(CHF_TYPE_SUMMARY);
    g_type_ensure(CHF_TYPE_LEAGUE_PANEL);
    g_type_ensure(CHF_TYPE_QUALITY_PANEL);
    gtk_widget_class_set_template_from_resource(widget_class, CHF_UI_PREFIX "chf-results-page.ui");
    gtk_widget_class_bind_template_child(widget_class, ChfResultsPage, stack);
    gtk_widget_class_bind_template_child(widget_class, ChfResultsPage, views);
    gtk_widget_class_bind_template_child(widget_class, ChfResultsPage, view_bar);
    gtk_widget_class_bind_template_child(widget_class, ChfResultsPage, verdict_icon);
    gtk_widget_class_bind_template_child(widget_class, ChfResultsPage, verdict);
    gtk_widget_class_bind_template_child(widget_class, ChfResultsPage, view_buttons);
    gtk_widget_class_bind_template_child(widget_class, ChfResultsPage, quality_button);
    gtk_widget_class_bind_template_child(widget_class, ChfResultsPage, quality);
    gtk_widget_class_bind_template_child(widget_class, ChfResultsPage, league);
    gtk_widget_class_bind_template_child(widget_class, ChfResultsPage, notice);
    gtk_widget_class_bind_template_child(widget_class, ChfResultsPage, twins_notice);
    gtk_widget_class_bind_template_child(widget_class, ChfResultsPage, twin_button);
    gtk_widget_class_bind_template_child(widget_class, ChfResultsPage, gallery);
    gtk_widget_class_bind_template_child(widget_class, ChfResultsPage, table_buttons);
    gtk_widget_class_bind_template_child(widget_class, ChfResultsPage, scroller);
    gtk_widget_class_bind_template_child(widget_class, ChfResultsPage, summary);
    gtk_widget_class_bind_template_callback(widget_class, on_view_toggled);
}

static void chf_results_page_init(ChfResultsPage *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    self->charts = g_ptr_array_new();
    self->run_links = chf_run_charts_links_new();
    gtk_box_prepend(GTK_BOX(gtk_widget_get_parent(GTK_WIDGET(self->gallery))), self->run_links);
    self->filter = g_object_new(CHF_TYPE_PAIRING_FILTER, NULL);
    gtk_box_prepend(GTK_BOX(gtk_widget_get_parent(GTK_WIDGET(self->gallery))),
                    GTK_WIDGET(self->filter));
    g_signal_connect_swapped(self->filter, "changed", G_CALLBACK(show_view), self);
}
