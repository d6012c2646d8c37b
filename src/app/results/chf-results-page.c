#include "app/results/chf-results-page.h"

#include "app/results/chf-estimates-panel.h"
#include "app/results/chf-export.h"
#include "app/results/chf-league-panel.h"
#include "app/results/chf-quality-panel.h"
#include "app/results/chf-section-bar.h"
#include "app/widgets/chf-ui.h"

/* The whole report of fewer runs comes at once. */
#define FEWEST_RUNS_TO_GLIMPSE 2000

struct _ChfResultsPage {
    ChfPage parent_instance;
    GtkStack *stack, *panes;
    ChfSectionBar *bar;
    ChfEstimatesPanel *estimates;
    ChfLeaguePanel *league;
    ChfQualityPanel *quality;

    ChfDesign *design;   /* that the bar and the panels were built for */
    ChfGlimpse *glimpse; /* while many runs have no report yet */
};

G_DEFINE_FINAL_TYPE(ChfResultsPage, chf_results_page, CHF_TYPE_PAGE)

static void build(ChfResultsPage *self, ChfDesign *design) {
    g_clear_pointer(&self->glimpse, chf_glimpse_close);
    chf_quality_panel_show(self->quality, NULL);
    chf_league_panel_show(self->league, NULL);
    chf_estimates_panel_build(self->estimates, design);
    g_clear_pointer(&self->design, chf_design_unref);
    if (design != NULL) {
        self->design = chf_design_ref(design);
        chf_section_bar_offer(self->bar, design);
    }
}

static void chf_results_page_reset(ChfPage *page) {
    build(CHF_RESULTS_PAGE(page), NULL);
}

static gboolean show_league(ChfResultsPage *self, ChfReport *report) {
    if (self->glimpse != NULL) {
        chf_glimpse_want_leagues(self->glimpse);
        report = self->glimpse->leagues;
    }
    chf_league_panel_show(self->league, report);
    return report != NULL;
}

static gboolean show_estimates(ChfResultsPage *self, const ChfStudy *study) {
    const char *section = chf_section_bar_section(self->bar);
    if (self->glimpse != NULL) {
        chf_estimates_panel_glimpse(self->estimates, self->glimpse, section);
    } else if (study->report != NULL) {
        chf_estimates_panel_show(self->estimates, study->path, study->report, section);
    }
    return self->glimpse != NULL || study->report != NULL;
}

/* Only what is on show is built and painted, and it is read before all else. */
static void show_pane(ChfResultsPage *self) {
    ChfStudy *study = chf_page_get_study(self);
    if (self->design == NULL || !chf_study_is_frozen(study) ||
        self->design != study->experiment->design) {
        return; /* a refresh is to come */
    }
    if (study->report != NULL) {
        g_clear_pointer(&self->glimpse, chf_glimpse_close);
        chf_section_bar_show_verdict(self->bar, chf_report_total_quality(study->report));
    }
    const char *pane = chf_section_bar_pane(self->bar);
    gboolean of_quality = g_str_equal(pane, "quality");
    chf_quality_panel_show(self->quality, of_quality ? study->report : NULL);
    gboolean is_ready = g_str_equal(pane, "estimates")    ? show_estimates(self, study)
                        : g_str_equal(pane, "tournament") ? show_league(self, study->report)
                                                          : !of_quality || study->report != NULL;
    gtk_stack_set_visible_child_name(self->panes, is_ready ? pane : "loading");
    if (self->glimpse == NULL || self->glimpse->urgent_jobs == 0) {
        chf_study_request_report(study);
    }
}

void chf_results_page_show_view(ChfResultsPage *self, const char *view) {
    chf_section_bar_choose(self->bar, view);
}

static void chf_results_page_refresh(ChfPage *page, ChfStudy *study, guint changes) {
    ChfResultsPage *self = CHF_RESULTS_PAGE(page);
    if (!chf_study_is_frozen(study)) {
        gtk_stack_set_visible_child_name(self->stack, "empty");
        return;
    }
    if (self->design != study->experiment->design) {
        build(self, study->experiment->design);
        if (study->report == NULL && chf_study_total(study)->finished >= FEWEST_RUNS_TO_GLIMPSE) {
            self->glimpse = chf_glimpse_new(study->path, self->design);
            g_signal_connect_swapped(self->glimpse, "changed", G_CALLBACK(show_pane), self);
        }
    }
    gtk_stack_set_visible_child_name(self->stack, "results");
    show_pane(self);
}

static void export_table(GtkWidget *widget, const char *action, GVariant *table) {
    chf_export_table(widget, chf_page_get_study(widget), g_variant_get_uint32(table));
}

static void chf_results_page_class_init(ChfResultsPageClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    CHF_PAGE_CLASS(klass)->refresh = chf_results_page_refresh;
    CHF_PAGE_CLASS(klass)->reset = chf_results_page_reset;
    gtk_widget_class_install_action(widget_class, "results.export-table", "u", export_table);
    g_type_ensure(CHF_TYPE_SECTION_BAR);
    g_type_ensure(CHF_TYPE_ESTIMATES_PANEL);
    g_type_ensure(CHF_TYPE_LEAGUE_PANEL);
    g_type_ensure(CHF_TYPE_QUALITY_PANEL);
    gtk_widget_class_set_template_from_resource(widget_class, CHF_UI_PREFIX "chf-results-page.ui");
    gtk_widget_class_bind_template_child(widget_class, ChfResultsPage, stack);
    gtk_widget_class_bind_template_child(widget_class, ChfResultsPage, panes);
    gtk_widget_class_bind_template_child(widget_class, ChfResultsPage, bar);
    gtk_widget_class_bind_template_child(widget_class, ChfResultsPage, estimates);
    gtk_widget_class_bind_template_child(widget_class, ChfResultsPage, league);
    gtk_widget_class_bind_template_child(widget_class, ChfResultsPage, quality);
    gtk_widget_class_bind_template_callback(widget_class, show_pane);
}

static void chf_results_page_init(ChfResultsPage *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}
