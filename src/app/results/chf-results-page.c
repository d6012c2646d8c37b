#include "app/results/chf-results-page.h"

#include "app/explorer/chf-data-form.h"
#include "app/explorer/chf-explorer.h"
#include "app/explorer/chf-figures-panel.h"
#include "app/results/chf-compare-panel.h"
#include "app/results/chf-estimates-panel.h"
#include "app/results/chf-export.h"
#include "app/results/chf-league-panel.h"
#include "app/results/chf-quality-panel.h"
#include "app/results/chf-section-bar.h"
#include "app/widgets/chf-dialogs.h"
#include "app/widgets/chf-ui.h"

#include <glib/gi18n.h>

/* The whole report of fewer runs comes at once. */
#define FEWEST_RUNS_TO_GLIMPSE 2000

/* A study keeps what was being explored when it was left, as a click on a mark may lead to another.
 */
#define LEFT_FIGURE "chf-left-figure"

struct _ChfResultsPage {
    ChfPage parent_instance;
    GtkStack *stack, *panes;
    ChfSectionBar *bar;
    ChfEstimatesPanel *estimates;
    ChfLeaguePanel *league;
    ChfQualityPanel *quality;
    ChfPage *compare;
    ChfFiguresPanel *figures;
    ChfExplorer *explorer; /* in place of all those, or NULL */

    ChfShelf *shelf;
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

static void remove_explorer(ChfResultsPage *self) {
    if (self->explorer != NULL) {
        gtk_stack_set_visible_child_name(self->stack, "results");
        gtk_stack_remove(self->stack, GTK_WIDGET(g_steal_pointer(&self->explorer)));
    }
}

static void chf_results_page_reset(ChfPage *page) {
    ChfResultsPage *self = CHF_RESULTS_PAGE(page);
    if (self->explorer != NULL) {
        g_object_set_data_full(G_OBJECT(chf_page_get_study(page)), LEFT_FIGURE,
                               chf_explorer_dup_figure(self->explorer),
                               (GDestroyNotify)chf_saved_figure_free);
    }
    remove_explorer(self);
    chf_page_set_study(self->compare, NULL);
    chf_figures_panel_show(self->figures, NULL, NULL);
    build(self, NULL);
    if (self->shelf != NULL) {
        chf_shelf_drop_cache(self->shelf);
    }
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
        chf_estimates_panel_show(self->estimates, study, section);
    }
    return self->glimpse != NULL || study->report != NULL;
}

/* Only what is on show is built and painted, and it is read before all else. */
static void show_pane(ChfResultsPage *self) {
    ChfStudy *study = chf_page_get_study(self);
    if (self->design == NULL || self->explorer != NULL || !chf_study_is_frozen(study) ||
        self->design != study->experiment->design) {
        return;
    }
    if (study->report != NULL) {
        g_clear_pointer(&self->glimpse, chf_glimpse_close);
        chf_section_bar_show_verdict(self->bar, chf_report_total_quality(study->report));
    }
    const char *pane = chf_section_bar_pane(self->bar);
    gboolean of_quality = g_str_equal(pane, "quality");
    chf_quality_panel_show(self->quality, of_quality ? study->report : NULL);
    gboolean of_figures = g_str_equal(pane, "figures");
    if (of_figures) {
        chf_figures_panel_show(self->figures, self->shelf, study->experiment);
    }
    gboolean is_ready = g_str_equal(pane, "estimates")    ? show_estimates(self, study)
                        : g_str_equal(pane, "tournament") ? show_league(self, study->report)
                                                          : !of_quality || study->report != NULL;
    gtk_stack_set_visible_child_name(self->panes, is_ready ? pane : "loading");
    if (self->glimpse == NULL || self->glimpse->urgent_jobs == 0) {
        chf_study_request_report(study);
    }
}

static void close_explorer(ChfResultsPage *self) {
    remove_explorer(self);
    show_pane(self);
}

static void edit_figure(ChfResultsPage *self, const ChfSavedFigure *figure) {
    remove_explorer(self);
    self->explorer = chf_explorer_new(self->shelf, figure);
    g_signal_connect_object(self->explorer, "closed", G_CALLBACK(close_explorer), self,
                            G_CONNECT_SWAPPED);
    gtk_stack_add_child(self->stack, GTK_WIDGET(self->explorer));
    gtk_stack_set_visible_child(self->stack, GTK_WIDGET(self->explorer));
    gtk_widget_grab_focus(GTK_WIDGET(self->explorer));
}

/* Takes `json`, or if that is NULL, tells the `error`. */
static void explore_json(GtkWidget *page, JsonObject *json, GError **error) {
    g_autoptr(JsonObject) taken = json;
    ChfView *view = taken != NULL ? chf_view_new(taken, error) : NULL;
    if (view == NULL) {
        chf_dialog_show_error(page, _("Could Not Open the Chart"), (*error)->message);
        return;
    }
    g_autoptr(ChfSavedFigure) figure = chf_saved_figure_new(NULL);
    g_ptr_array_add(figure->views, view);
    edit_figure(CHF_RESULTS_PAGE(page), figure);
}

static void explore(GtkWidget *page, const char *action, GVariant *view) {
    g_autoptr(GError) error = NULL;
    explore_json(page, chf_json_parse_object(g_variant_get_string(view, NULL), -1, &error), &error);
}

static void new_chart(GtkWidget *page, const char *action, GVariant *none) {
    g_autoptr(GError) error = NULL;
    const char *section = chf_section_bar_section(CHF_RESULTS_PAGE(page)->bar);
    explore_json(page, chf_data_form_propose(chf_page_get_study(page)->experiment, section, &error),
                 &error);
}

static void on_figure_saved(ChfResultsPage *self, const char *name) {
    g_autofree char *news = g_strdup_printf(_("Saved “%s” under Figures"), name);
    chf_ui_toast(self, news);
}

static void on_shelf_failed(ChfResultsPage *self, const char *message) {
    chf_ui_toast(self, message);
}

static void open_shelf(ChfResultsPage *self, const ChfStudy *study) {
    self->shelf = chf_shelf_new(study);
    g_signal_connect_object(self->shelf, "changed", G_CALLBACK(show_pane), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->shelf, "saved", G_CALLBACK(on_figure_saved), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->shelf, "failed", G_CALLBACK(on_shelf_failed), self,
                            G_CONNECT_SWAPPED);
}

void chf_results_page_show_view(ChfResultsPage *self, const char *view) {
    chf_section_bar_choose(self->bar, view);
}

static void turn_to_training(ChfResultsPage *self, const ChfGame *game) {
    for (const ChfChartRecipe *recipe = game->charts; recipe->key != NULL; recipe++) {
        if (recipe->kind == CHF_CHART_TRAINING) {
            chf_section_bar_choose_section(self->bar, recipe->section);
            return;
        }
    }
}

static void chf_results_page_refresh(ChfPage *page, ChfStudy *study, guint changes) {
    ChfResultsPage *self = CHF_RESULTS_PAGE(page);
    if (!chf_study_is_frozen(study)) {
        gtk_stack_set_visible_child_name(self->stack, "empty");
        return;
    }
    if (self->design != study->experiment->design) {
        build(self, study->experiment->design);
        if (chf_study_total(study)->finished == 0) {
            turn_to_training(self, study->game);
        }
        if (study->report == NULL && chf_study_total(study)->finished >= FEWEST_RUNS_TO_GLIMPSE) {
            self->glimpse = chf_glimpse_new(study->path, self->design);
            g_signal_connect_swapped(self->glimpse, "changed", G_CALLBACK(show_pane), self);
        }
    }
    chf_page_set_study(self->compare, study);
    if (self->shelf == NULL) {
        open_shelf(self, study);
    }
    /* chaffer-cli may have saved a figure, or a deleted experiment taken some with it. */
    if ((changes & CHF_CHANGE_RESHAPED) ||
        ((changes & CHF_CHANGE_PROGRESSED) && study->pause == NULL)) {
        chf_shelf_reload(self->shelf);
    }
    g_autoptr(ChfSavedFigure) left = g_object_steal_data(G_OBJECT(study), LEFT_FIGURE);
    if (left != NULL) {
        edit_figure(self, left);
    } else if (self->explorer != NULL) {
        gtk_stack_set_visible_child(self->stack, GTK_WIDGET(self->explorer));
    } else {
        gtk_stack_set_visible_child_name(self->stack, "results");
        show_pane(self);
    }
}

static void export_table(GtkWidget *widget, const char *action, GVariant *table) {
    chf_export_table(widget, chf_page_get_study(widget), g_variant_get_uint32(table));
}

static void chf_results_page_finalize(GObject *object) {
    g_clear_object(&CHF_RESULTS_PAGE(object)->shelf);
    G_OBJECT_CLASS(chf_results_page_parent_class)->finalize(object);
}

static void chf_results_page_class_init(ChfResultsPageClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = chf_results_page_finalize;
    CHF_PAGE_CLASS(klass)->refresh = chf_results_page_refresh;
    CHF_PAGE_CLASS(klass)->reset = chf_results_page_reset;
    gtk_widget_class_install_action(widget_class, "results.export-table", "u", export_table);
    gtk_widget_class_install_action(widget_class, "results.explore", "s", explore);
    gtk_widget_class_install_action(widget_class, "results.new-chart", NULL, new_chart);
    g_type_ensure(CHF_TYPE_SECTION_BAR);
    g_type_ensure(CHF_TYPE_COMPARE_PANEL);
    g_type_ensure(CHF_TYPE_FIGURES_PANEL);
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
    gtk_widget_class_bind_template_child(widget_class, ChfResultsPage, figures);
    gtk_widget_class_bind_template_child(widget_class, ChfResultsPage, compare);
    gtk_widget_class_bind_template_callback(widget_class, show_pane);
    gtk_widget_class_bind_template_callback(widget_class, edit_figure);
}

static void chf_results_page_init(ChfResultsPage *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}
