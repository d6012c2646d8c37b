#include "app/transcripts/chf-transcripts-page.h"

#include "app/model/chf-job.h"
#include "app/transcripts/chf-export-menu.h"
#include "app/transcripts/chf-run-finder.h"
#include "app/transcripts/chf-run-list-panel.h"
#include "app/transcripts/chf-run-reader.h"
#include "app/widgets/chf-ui.h"
#include "app/widgets/chf-wrap-bin.h"

#include <glib/gi18n.h>

struct _ChfTranscriptsPage {
    ChfPage parent_instance;
    GtkWidget *notice, *notice_text, *switch_button, *no_runs;
    GtkStack *stack;
    ChfRunFinder *finder;
    ChfRunListPanel *panel;
    ChfRunReader *reader;

    ChfExperiment *experiment; /* the study's, or its pilot; set with the next two */
    ChfRunFilter *everything;
    ChfStarSet *stars;
    gint64 pilot_wanted_at;
    gint64 listed_runs; /* how many had finished when the list was made */
    gint64 scored_runs; /* by all passes, when they were read */
    ChfFoundRun wanted; /* to be selected once it is listed */
    GCancellable *searching;
};

G_DEFINE_FINAL_TYPE(ChfTranscriptsPage, chf_transcripts_page, CHF_TYPE_PAGE)

static void on_run_selected(ChfTranscriptsPage *self) {
    const ChfFoundRun *run = chf_run_list_panel_get_selected(self->panel);
    gtk_widget_set_visible(self->no_runs, run == NULL);
    if (run != NULL) {
        chf_run_reader_show(self->reader, chf_page_get_study(self),
                            chf_run_list_panel_get_list(self->panel), run, self->stars);
    } else {
        chf_run_reader_close(self->reader);
    }
}

typedef struct {
    ChfExperiment *experiment;
    JsonObject *filter;
    ChfRunList *list;
} Query;

static void query_clear(gpointer job) {
    Query *query = job;
    chf_experiment_unref(query->experiment);
    json_object_unref(query->filter);
    g_clear_pointer(&query->list, chf_run_list_unref);
}

static gboolean search_work(ChfProject *project, gpointer job, GCancellable *cancellable,
                            GError **error) {
    Query *query = job;
    g_autoptr(ChfRunFilter) filter =
        chf_run_filter_new(query->experiment->design, query->filter, error);
    query->list = filter != NULL && chf_project_hold_still(project, error)
                      ? chf_run_list_find(project, query->experiment, filter, cancellable, error)
                      : NULL;
    return query->list != NULL;
}

static void search_done(gpointer owner, gpointer job, const GError *error) {
    ChfTranscriptsPage *self = owner;
    chf_run_list_panel_set_busy(self->panel, FALSE);
    if (error != NULL) {
        /* The list before it must not pass for the answer. */
        chf_run_list_panel_empty(self->panel);
        chf_run_reader_close(self->reader);
        chf_ui_toast(self, error->message);
        return;
    }
    chf_run_list_panel_show(self->panel, ((Query *)job)->list, &self->wanted, self->listed_runs);
    self->wanted.replication = 0;
}

static gboolean shows_pilot(const ChfTranscriptsPage *self, const ChfStudy *study) {
    return study->forecast.tally.finished > 0 &&
           (self->pilot_wanted_at > study->started_at || chf_study_total(study)->finished == 0);
}

static gint64 count_finished(const ChfTranscriptsPage *self, const ChfStudy *study) {
    return (shows_pilot(self, study) ? &study->forecast.tally : chf_study_total(study))->finished;
}

static void start_search(ChfTranscriptsPage *self) {
    static const ChfJobType type = {search_work, search_done, query_clear, sizeof(Query)};
    const ChfStudy *study = chf_page_get_study(self);
    if (self->experiment == NULL) {
        return;
    }
    self->listed_runs = count_finished(self, study);
    chf_run_list_panel_offer_update(self->panel, FALSE);
    chf_run_list_panel_set_busy(self->panel, TRUE);
    Query query = {chf_experiment_ref(self->experiment), chf_run_finder_get(self->finder)};
    chf_run_list_panel_write_order(self->panel, query.filter);
    chf_job_start(&type, study->path, self, chf_cancellable_renew(&self->searching), &query);
    chf_star_set_load(self->stars);
}

/* Keeps the run on show, if it is still listed. */
static void update_list(ChfTranscriptsPage *self) {
    const ChfFoundRun *selected = chf_run_list_panel_get_selected(self->panel);
    if (self->wanted.replication == 0 && selected != NULL) {
        self->wanted = *selected;
    }
    start_search(self);
}

static void show_all(ChfTranscriptsPage *self) {
    chf_run_finder_set(self->finder, NULL);
    start_search(self);
}

/* `experiment` may be NULL. */
static void set_experiment(ChfTranscriptsPage *self, ChfExperiment *experiment) {
    chf_cancellable_drop(&self->searching);
    chf_run_reader_close(self->reader);
    gtk_widget_set_visible(self->no_runs, FALSE);
    g_clear_pointer(&self->experiment, chf_experiment_unref);
    g_clear_pointer(&self->everything, chf_run_filter_unref);
    g_clear_object(&self->stars);
    self->listed_runs = 0;
    self->wanted.replication = 0;
    const char *path = experiment != NULL ? chf_page_get_study(self)->path : NULL;
    if (experiment != NULL) {
        self->experiment = chf_experiment_ref(experiment);
        self->everything = chf_run_filter_new(experiment->design, NULL, NULL);
        self->stars = chf_star_set_new(path, experiment);
        g_signal_connect_object(self->stars, "failed", G_CALLBACK(chf_ui_toast), self,
                                G_CONNECT_SWAPPED);
    }
    chf_run_list_panel_reset(self->panel, self->everything, self->stars);
    chf_run_finder_reset(self->finder, path, experiment, self->everything);
}

static void chf_transcripts_page_reset(ChfPage *page) {
    set_experiment(CHF_TRANSCRIPTS_PAGE(page), NULL);
    CHF_TRANSCRIPTS_PAGE(page)->pilot_wanted_at = 0;
}

static void show_notice(ChfTranscriptsPage *self, const ChfStudy *study) {
    gboolean of_pilot = shows_pilot(self, study);
    gtk_widget_set_visible(self->notice, study->forecast.tally.finished > 0);
    chf_ui_set_text(
        self->notice_text,
        !of_pilot ? _("These are the experiment’s runs.")
        : study->forecast.state == CHF_PILOT_OUTDATED
            ? _("These are the runs of a pilot of an earlier design. They are in no result.")
            : _("These are the pilot’s runs. They are in no result."));
    gtk_button_set_label(GTK_BUTTON(self->switch_button),
                         of_pilot ? _("Show the Experiment’s") : _("Show the Pilot’s"));
    gtk_widget_set_visible(self->switch_button, chf_study_total(study)->finished > 0);
}

static void follow_experiment(ChfTranscriptsPage *self, const ChfStudy *study) {
    gboolean of_pilot = shows_pilot(self, study);
    ChfExperiment *current = of_pilot ? study->forecast.pilot : study->experiment;
    /* Each forecast loads its pilot anew. */
    gboolean same_pilot =
        of_pilot && self->experiment != NULL && self->experiment->id == current->id &&
        self->experiment->design->conditions->len == current->design->conditions->len;
    if (self->experiment != current && !same_pilot) {
        set_experiment(self, current);
    }
}

static void chf_transcripts_page_refresh(ChfPage *page, ChfStudy *study, guint changes) {
    ChfTranscriptsPage *self = CHF_TRANSCRIPTS_PAGE(page);
    gint64 finished = count_finished(self, study);
    gtk_stack_set_visible_child_name(self->stack, finished > 0 ? "runs" : "empty");
    show_notice(self, study);
    follow_experiment(self, study);
    chf_study_request_forecast(study);
    /* While it runs, the list keeps still under the reader unless asked. */
    if (finished > self->listed_runs && (self->listed_runs == 0 || study->pause == NULL)) {
        update_list(self);
    }
    chf_run_list_panel_offer_update(self->panel, finished > self->listed_runs);
    if (chf_study_running_grading(study) == NULL &&
        self->scored_runs != chf_study_count_scored(study)) {
        self->scored_runs = chf_study_count_scored(study);
        chf_run_reader_reload(self->reader);
    }
}

static void choose_runs(ChfTranscriptsPage *self, gboolean of_pilot) {
    self->pilot_wanted_at = of_pilot ? g_get_monotonic_time() : 0;
    chf_transcripts_page_refresh(CHF_PAGE(self), chf_page_get_study(self), 0);
}

static void on_switch(ChfTranscriptsPage *self) {
    choose_runs(self, !shows_pilot(self, chf_page_get_study(self)));
}

void chf_transcripts_page_show_pilot(ChfTranscriptsPage *self) {
    choose_runs(self, TRUE);
    show_all(self);
}

void chf_transcripts_page_show_run(ChfTranscriptsPage *self, guint condition, guint replication) {
    choose_runs(self, FALSE);
    self->wanted = (ChfFoundRun){replication, .cell = (guint16)condition};
    show_all(self);
}

void chf_transcripts_page_show_runs(ChfTranscriptsPage *self, JsonObject *json) {
    choose_runs(self, FALSE);
    if (self->experiment == NULL) {
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(ChfRunFilter) filter = chf_run_filter_new(self->experiment->design, json, &error);
    if (filter == NULL) {
        chf_ui_toast(self, error->message);
    } else if (self->listed_runs >= chf_design_count_runs(self->experiment->design)) {
        filter->counted = FALSE; /* all are */
    }
    chf_run_finder_set(self->finder, filter);
    self->wanted.replication = 0;
    start_search(self);
}

void chf_transcripts_page_show_chart(ChfTranscriptsPage *self, guint chart) {
    choose_runs(self, FALSE);
    chf_run_reader_choose_chart(self->reader, chart);
}

static gboolean star_selected(GtkWidget *page, GVariant *none, gpointer unused) {
    ChfTranscriptsPage *self = CHF_TRANSCRIPTS_PAGE(page);
    const ChfFoundRun *run = chf_run_list_panel_get_selected(self->panel);
    if (run != NULL) {
        chf_star_set_toggle(self->stars, chf_found_run_id(run, self->experiment));
    }
    return run != NULL;
}

static gboolean focus_search(GtkWidget *page, GVariant *none, gpointer unused) {
    chf_run_finder_focus_search(CHF_TRANSCRIPTS_PAGE(page)->finder);
    return TRUE;
}

static void chf_transcripts_page_class_init(ChfTranscriptsPageClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    CHF_PAGE_CLASS(klass)->refresh = chf_transcripts_page_refresh;
    CHF_PAGE_CLASS(klass)->reset = chf_transcripts_page_reset;
    g_type_ensure(CHF_TYPE_RUN_FINDER);
    g_type_ensure(CHF_TYPE_RUN_LIST_PANEL);
    g_type_ensure(CHF_TYPE_RUN_READER);
    g_type_ensure(CHF_TYPE_WRAP_BIN);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                CHF_UI_PREFIX "chf-transcripts-page.ui");
    gtk_widget_class_bind_template_child(widget_class, ChfTranscriptsPage, stack);
    gtk_widget_class_bind_template_child(widget_class, ChfTranscriptsPage, notice);
    gtk_widget_class_bind_template_child(widget_class, ChfTranscriptsPage, notice_text);
    gtk_widget_class_bind_template_child(widget_class, ChfTranscriptsPage, switch_button);
    gtk_widget_class_bind_template_child(widget_class, ChfTranscriptsPage, no_runs);
    gtk_widget_class_bind_template_child(widget_class, ChfTranscriptsPage, finder);
    gtk_widget_class_bind_template_child(widget_class, ChfTranscriptsPage, panel);
    gtk_widget_class_bind_template_child(widget_class, ChfTranscriptsPage, reader);
    gtk_widget_class_bind_template_callback(widget_class, on_run_selected);
    gtk_widget_class_bind_template_callback(widget_class, start_search);
    gtk_widget_class_bind_template_callback(widget_class, update_list);
    gtk_widget_class_bind_template_callback(widget_class, show_all);
    gtk_widget_class_bind_template_callback(widget_class, on_switch);
}

static void add_shortcut(GtkEventController *keys, const char *trigger, GtkShortcutFunc func) {
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys), gtk_shortcut_new(gtk_shortcut_trigger_parse_string(trigger),
                                                        gtk_callback_action_new(func, NULL, NULL)));
}

static void chf_transcripts_page_init(ChfTranscriptsPage *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    chf_run_list_panel_add_tool(self->panel,
                                chf_export_menu_new(CHF_PAGE(self), self->panel, self->reader));
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_set_scope(GTK_SHORTCUT_CONTROLLER(keys), GTK_SHORTCUT_SCOPE_GLOBAL);
    add_shortcut(keys, "<Control>d", star_selected);
    add_shortcut(keys, "<Control>f", focus_search);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
}
