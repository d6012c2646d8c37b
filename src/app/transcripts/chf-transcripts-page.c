#include "app/transcripts/chf-transcripts-page.h"

#include "app/model/chf-job.h"
#include "app/scoring/chf-run-verdicts.h"
#include "app/transcripts/chf-remark-views.h"
#include "app/transcripts/chf-replay-notice.h"
#include "app/transcripts/chf-run-charts.h"
#include "app/transcripts/chf-run-sieve.h"
#include "app/transcripts/chf-run-sketches.h"
#include "app/transcripts/chf-turn-row.h"
#include "app/widgets/chf-lazy-list.h"
#include "app/widgets/chf-ui.h"
#include "core/chf-level-text.h"
#include "store/chf-runs.h"

#include <glib/gi18n.h>

struct _ChfTranscriptsPage {
    ChfPage parent_instance;
    GtkWidget *notice, *notice_text, *switch_button;
    GtkStack *stack;
    GtkEditable *search;
    GtkWidget *count, *update_button;
    GtkListView *run_view, *turn_view;
    GtkWidget *reader, *title, *condition, *facts, *viewer_box, *view_buttons;
    GtkToggleButton *moves_button;
    ChfReplayNotice *moves;
    ChfRunCharts *charts;
    ChfRunSketches *sketches;
    GtkDropDown *filter, *categories, *events, *viewers;

    GListModel *run_rows, *turn_rows;
    ChfExperiment *experiment; /* the study's, or its pilot */
    gint64 pilot_wanted_at;
    GArray *found;      /* ChfFoundRun */
    gint64 listed_runs; /* how many had finished when the list was made */
    ChfFoundRun wanted; /* to be selected once it is listed */
    ChfTranscript *transcript;
    ChfRunVerdicts *verdicts; /* on its run; may be NULL */
    gint64 scored_runs;       /* by all passes, when they were read */
    GArray *seen_turns;       /* guint */
    gboolean has_sheets;      /* they are the first row, to leave room in a small window */
    GCancellable *searching;
    ChfFoundRun opened;
    GCancellable *loading; /* set while its transcript is on its way */
    gboolean is_loaded;
    int chart; /* the ChfRunChart that is chosen, or -1 for the moves */
};

G_DEFINE_FINAL_TYPE(ChfTranscriptsPage, chf_transcripts_page, CHF_TYPE_PAGE)

static const char *current_viewer(ChfTranscriptsPage *self) {
    guint chosen = gtk_drop_down_get_selected(self->viewers);
    return chosen >= 1 && chosen <= self->transcript->agents->len
               ? self->transcript->agents->pdata[chosen - 1]
               : NULL;
}

static GtkWidget *make_turn_row(guint position, gpointer data) {
    ChfTranscriptsPage *self = data;
    const char *viewer = current_viewer(self);
    const ChfRunVerdicts *verdicts = viewer == NULL ? self->verdicts : NULL;
    GtkWidget *row = NULL;
    if (self->has_sheets && position == 0) {
        g_autoptr(GPtrArray) sheets = chf_transcript_sheets(self->transcript, viewer);
        row = chf_sheets_view_new(sheets);
    } else {
        guint turn = g_array_index(self->seen_turns, guint, position - self->has_sheets);
        row = chf_turn_row_new(self->transcript, turn, viewer);
        chf_run_verdicts_show_turn(verdicts, self->transcript, turn, row);
    }
    if (position == 0) {
        chf_run_verdicts_show_overall(verdicts, row);
    }
    return row;
}

static GtkStringList *new_viewer_list(void) {
    return gtk_string_list_new((const char *[]){_("The referee"), NULL});
}

static void show_turns(ChfTranscriptsPage *self) {
    chf_lazy_list_reset(self->turn_rows, 0);
    if (self->transcript == NULL) {
        return;
    }
    const char *viewer = current_viewer(self);
    chf_run_sketches_show(self->sketches, chf_page_get_study(self)->path,
                          viewer == NULL ? self->transcript : NULL);
    g_array_set_size(self->seen_turns, 0);
    for (guint i = 0; i < self->transcript->turns->len; i++) {
        if (chf_turn_is_seen_by(&g_array_index(self->transcript->turns, ChfTurn, i), viewer)) {
            g_array_append_val(self->seen_turns, i);
        }
    }
    g_autofree char *facts = chf_transcript_facts(self->transcript, viewer);
    g_autofree char *cut =
        g_strdup_printf(_("The first %'d steps are shown; the table of moves has them all."),
                        CHF_TRANSCRIPT_MAX_STEPS);
    g_autofree char *both = g_strconcat(facts, *facts != '\0' ? "\n" : "", cut, NULL);
    chf_ui_set_text(self->facts, self->transcript->shortened ? both : facts);
    g_autoptr(GPtrArray) sheets = chf_transcript_sheets(self->transcript, viewer);
    self->has_sheets = sheets->len > 0;
    chf_lazy_list_reset(self->turn_rows, self->has_sheets + self->seen_turns->len);
}

static char *name_run(const ChfCondition *condition, gint64 replication, int end) {
    return g_strdup_printf(_("Run %ld: %s"), (long)replication,
                           _(condition->game->ends[end].label));
}

/* Takes both, which may be NULL. */
static void show_transcript(ChfTranscriptsPage *self, ChfTranscript *transcript,
                            ChfRunVerdicts *verdicts) {
    g_autofree char *viewer = self->transcript != NULL ? g_strdup(current_viewer(self)) : NULL;
    chf_lazy_list_reset(self->turn_rows, 0);
    g_clear_pointer(&self->transcript, chf_transcript_unref);
    g_clear_pointer(&self->verdicts, chf_run_verdicts_free);
    self->verdicts = verdicts;
    if (transcript == NULL) {
        chf_run_sketches_show(self->sketches, NULL, NULL);
        return;
    }
    g_autoptr(GtkStringList) names = new_viewer_list();
    guint chosen = 0;
    for (guint i = 0; i < transcript->agents->len; i++) {
        gtk_string_list_append(names, transcript->agents->pdata[i]);
        chosen = g_strcmp0(viewer, transcript->agents->pdata[i]) == 0 ? i + 1 : chosen;
    }
    gtk_drop_down_set_model(self->viewers, G_LIST_MODEL(names));
    gtk_drop_down_set_selected(self->viewers, chosen);

    self->transcript = transcript;
    show_turns(self);
}

typedef struct {
    ChfExperiment *experiment;
    ChfFoundRun run;
    ChfTranscript *transcript;
    ChfRunVerdicts *verdicts;
    char *words;
    guint filter; /* 0, or one more than the only condition to search */
    ChfRunSieve sieve;
    GArray *found;
} Query;

static void query_clear(gpointer job) {
    Query *query = job;
    chf_experiment_unref(query->experiment);
    g_clear_pointer(&query->transcript, chf_transcript_unref);
    g_clear_pointer(&query->verdicts, chf_run_verdicts_free);
    g_clear_pointer(&query->found, g_array_unref);
    g_free(query->words);
}

static gboolean load_work(ChfProject *project, gpointer job, GCancellable *cancellable,
                          GError **error) {
    Query *query = job;
    query->transcript = chf_transcript_load(
        project, query->experiment, query->experiment->design->conditions->pdata[query->run.cell],
        query->run.replication, cancellable, error);
    if (query->transcript != NULL) {
        query->verdicts = chf_run_verdicts_load(project, query->transcript, query->run.cell, error);
    }
    return query->verdicts != NULL;
}

static void load_done(gpointer owner, gpointer job, const GError *error) {
    ChfTranscriptsPage *self = owner;
    g_clear_object(&self->loading);
    self->is_loaded = TRUE;
    show_transcript(self, g_steal_pointer(&((Query *)job)->transcript),
                    g_steal_pointer(&((Query *)job)->verdicts));
    chf_replay_notice_end(self->moves, error);
}

static void load_transcript(ChfTranscriptsPage *self, const ChfFoundRun *run) {
    static const ChfJobType type = {load_work, load_done, query_clear, sizeof(Query)};
    chf_replay_notice_begin(self->moves);
    chf_job_start(&type, chf_page_get_study(self)->path, self,
                  chf_cancellable_renew(&self->loading),
                  &(Query){chf_experiment_ref(self->experiment), *run});
}

static void outdate_transcript(ChfTranscriptsPage *self) {
    chf_cancellable_drop(&self->loading);
    chf_replay_notice_end(self->moves, NULL);
    self->is_loaded = FALSE;
}

static void close_run(ChfTranscriptsPage *self) {
    outdate_transcript(self);
    chf_run_charts_forget(self->charts);
    show_transcript(self, NULL, NULL);
    gtk_widget_set_visible(self->reader, FALSE);
}

static GtkSingleSelection *selection_of(ChfTranscriptsPage *self) {
    return GTK_SINGLE_SELECTION(gtk_list_view_get_model(self->run_view));
}

static gboolean is_same_run(const ChfFoundRun *one, const ChfFoundRun *other) {
    return one->cell == other->cell && one->replication == other->replication;
}

static void show_heading(ChfTranscriptsPage *self, const ChfFoundRun *run) {
    const ChfDesign *design = self->experiment->design;
    const ChfCondition *condition = design->conditions->pdata[run->cell];
    g_autofree char *title = name_run(condition, run->replication, run->end);
    g_autofree char *levels = chf_condition_describe(condition, ", ");
    chf_ui_set_text(self->title, title);
    chf_ui_set_text(self->condition, design->factors->len > 0 ? levels : NULL);
    gtk_widget_set_visible(self->view_buttons, design->game->has_census);
    gtk_widget_set_visible(self->reader, TRUE);
}

/* The run is replayed only for what is on show, as a large one takes seconds and much memory. */
static void on_run_selected(ChfTranscriptsPage *self) {
    guint position =
        self->found != NULL ? gtk_single_selection_get_selected(selection_of(self)) : 0;
    if (self->found == NULL || position >= self->found->len) {
        return;
    }
    const ChfFoundRun *run = &g_array_index(self->found, ChfFoundRun, position);
    if (!is_same_run(run, &self->opened)) {
        outdate_transcript(self);
        self->opened = *run;
    }
    gboolean of_moves = self->chart < 0 || !self->experiment->design->game->has_census;
    show_heading(self, run);
    gtk_widget_set_visible(self->viewer_box, of_moves);
    gtk_widget_set_visible(GTK_WIDGET(self->moves), of_moves);
    gtk_widget_set_visible(GTK_WIDGET(self->charts), !of_moves);
    if (!of_moves) {
        chf_cancellable_drop(&self->loading);
        chf_run_charts_show(self->charts, chf_page_get_study(self), self->experiment, run,
                            self->chart);
    } else if (!self->is_loaded && self->loading == NULL) {
        chf_run_charts_stop_replay(self->charts);
        load_transcript(self, run);
    }
}

static void on_view_toggled(GtkToggleButton *button, ChfTranscriptsPage *self) {
    if (gtk_toggle_button_get_active(button)) {
        self->chart = -1;
        for (GtkWidget *earlier = GTK_WIDGET(button);
             (earlier = gtk_widget_get_prev_sibling(earlier)) != NULL;) {
            self->chart++;
        }
        on_run_selected(self);
    }
}

static GtkWidget *make_run_row(guint position, gpointer data) {
    ChfTranscriptsPage *self = data;
    const ChfFoundRun *run = &g_array_index(self->found, ChfFoundRun, position);
    const ChfCondition *condition = self->experiment->design->conditions->pdata[run->cell];
    g_autofree char *name = name_run(condition, run->replication, run->end);
    GtkWidget *row = chf_ui_styled(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0), "run-row");
    chf_ui_add(row, chf_ui_line(name, run->end == CHF_END_INVALID ? "warning" : NULL));
    if (self->experiment->design->factors->len > 0) {
        g_autofree char *levels = chf_condition_describe(condition, "\n");
        GtkWidget *label = chf_ui_add(row, chf_ui_line(levels, "caption dim-label"));
        gtk_label_set_single_line_mode(GTK_LABEL(label), FALSE);
    }
    return row;
}

static gboolean search_work(ChfProject *project, gpointer job, GCancellable *cancellable,
                            GError **error) {
    Query *query = job;
    const ChfDesign *design = query->experiment->design;
    GPtrArray *conditions = design->conditions;
    query->found = g_array_new(FALSE, FALSE, sizeof(ChfFoundRun));
    for (guint cell = 0; cell < conditions->len && !g_cancellable_is_cancelled(cancellable);
         cell++) {
        guint first = query->found->len;
        if (query->filter != 0 && query->filter != cell + 1) {
            continue;
        }
        const ChfCondition *condition = conditions->pdata[cell];
        if (!chf_runs_search(project, condition, query->words, query->found, error) ||
            !chf_run_sieve_apply(query->sieve, project, design, condition, query->found, first,
                                 error)) {
            return FALSE;
        }
        for (guint i = first; i < query->found->len; i++) {
            g_array_index(query->found, ChfFoundRun, i).cell = (guint16)cell;
        }
    }
    return TRUE;
}

static void forget_list(ChfTranscriptsPage *self) {
    g_clear_pointer(&self->found, g_array_unref);
    chf_lazy_list_reset(self->run_rows, 0);
}

static void scroll_to_selection(GtkWidget *view) {
    guint position = gtk_single_selection_get_selected(
        GTK_SINGLE_SELECTION(gtk_list_view_get_model(GTK_LIST_VIEW(view))));
    gtk_widget_activate_action(view, "list.scroll-to-item", "u", position);
}

static void select_wanted(ChfTranscriptsPage *self) {
    for (guint i = 0; self->wanted.replication != 0 && i < self->found->len; i++) {
        const ChfFoundRun *run = &g_array_index(self->found, ChfFoundRun, i);
        if (is_same_run(run, &self->wanted)) {
            gtk_single_selection_set_selected(selection_of(self), i);
            chf_ui_after_layout(GTK_WIDGET(self->run_view), scroll_to_selection);
        }
    }
    self->wanted.replication = 0;
}

static void search_done(gpointer owner, gpointer job, const GError *error) {
    ChfTranscriptsPage *self = owner;
    if (error != NULL) {
        chf_ui_toast(self, error->message);
        return;
    }
    forget_list(self);
    self->found = g_steal_pointer(&((Query *)job)->found);
    g_autofree char *count =
        g_strdup_printf(ngettext("%'u run", "%'u runs", self->found->len), self->found->len);
    chf_ui_set_text(self->count, count);
    /* The first run, which is selected meanwhile, must not take the place of the one on show. */
    g_signal_handlers_block_by_func(selection_of(self), on_run_selected, self);
    chf_lazy_list_reset(self->run_rows, self->found->len);
    select_wanted(self);
    g_signal_handlers_unblock_by_func(selection_of(self), on_run_selected, self);
    on_run_selected(self);
    if (self->found->len == 0) {
        close_run(self);
    }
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
    if (self->experiment != NULL) {
        self->listed_runs = count_finished(self, study);
        gtk_widget_set_visible(self->update_button, FALSE);
        chf_job_start(&type, study->path, self, chf_cancellable_renew(&self->searching),
                      &(Query){chf_experiment_ref(self->experiment),
                               .filter = gtk_drop_down_get_selected(self->filter),
                               .sieve = {gtk_drop_down_get_selected(self->categories),
                                         gtk_drop_down_get_selected(self->events)},
                               .words = g_strstrip(g_strdup(gtk_editable_get_text(self->search)))});
    }
}

static void update_list(ChfTranscriptsPage *self) {
    guint position = gtk_single_selection_get_selected(selection_of(self));
    if (self->wanted.replication == 0 && self->found != NULL && position < self->found->len) {
        self->wanted = g_array_index(self->found, ChfFoundRun, position);
    }
    start_search(self);
}

static void forget_experiment(ChfTranscriptsPage *self) {
    forget_list(self);
    chf_cancellable_drop(&self->searching);
    close_run(self);
    chf_ui_set_text(self->count, NULL);
    g_clear_pointer(&self->experiment, chf_experiment_unref);
    self->listed_runs = 0;
}

static void chf_transcripts_page_reset(ChfPage *page) {
    forget_experiment(CHF_TRANSCRIPTS_PAGE(page));
    CHF_TRANSCRIPTS_PAGE(page)->pilot_wanted_at = 0;
    gtk_editable_set_text(CHF_TRANSCRIPTS_PAGE(page)->search, "");
}

/* Takes `choices`. */
static void offer(GtkDropDown *list, GStrv choices) {
    g_autoptr(GtkStringList) names = gtk_string_list_new((const char *const *)choices);
    gtk_drop_down_set_model(list, G_LIST_MODEL(names));
    gtk_widget_set_visible(GTK_WIDGET(list), g_strv_length(choices) > 1);
    g_strfreev(choices);
}

static void fill_filters(ChfTranscriptsPage *self, const ChfDesign *design) {
    g_autoptr(GtkStringList) names =
        gtk_string_list_new((const char *[]){_("All conditions"), NULL});
    for (guint i = 0; i < design->conditions->len; i++) {
        gtk_string_list_take(names, chf_condition_describe(design->conditions->pdata[i], ", "));
    }
    gtk_drop_down_set_model(self->filter, G_LIST_MODEL(names));
    gtk_widget_set_visible(GTK_WIDGET(self->filter), design->conditions->len > 1);
    offer(self->categories, chf_run_sieve_categories(design));
    offer(self->events, chf_run_sieve_events(design->game));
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
        forget_experiment(self);
        if (current != NULL) {
            fill_filters(self, current->design);
            self->experiment = chf_experiment_ref(current);
        }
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
    gtk_widget_set_visible(self->update_button, finished > self->listed_runs);
    if (chf_study_running_grading(study) == NULL &&
        self->scored_runs != chf_study_count_scored(study)) {
        self->scored_runs = chf_study_count_scored(study);
        outdate_transcript(self);
        on_run_selected(self);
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
    gtk_editable_set_text(self->search, "");
    choose_runs(self, TRUE);
}

void chf_transcripts_page_show_run(ChfTranscriptsPage *self, guint condition, guint replication) {
    choose_runs(self, FALSE);
    self->wanted = (ChfFoundRun){replication, .cell = (guint16)condition};
    gtk_editable_set_text(self->search, "");
    gtk_drop_down_set_selected(self->filter, 0);
    gtk_drop_down_set_selected(self->categories, 0);
    gtk_drop_down_set_selected(self->events, 0);
    start_search(self);
}

void chf_transcripts_page_show_chart(ChfTranscriptsPage *self, guint chart) {
    GtkWidget *button = GTK_WIDGET(self->moves_button);
    for (guint i = 0; i <= chart; i++) {
        button = gtk_widget_get_next_sibling(button);
    }
    choose_runs(self, FALSE);
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button), TRUE);
}

static void chf_transcripts_page_finalize(GObject *object) {
    ChfTranscriptsPage *self = CHF_TRANSCRIPTS_PAGE(object);
    g_array_unref(self->seen_turns);
    G_OBJECT_CLASS(chf_transcripts_page_parent_class)->finalize(object);
}

static void chf_transcripts_page_class_init(ChfTranscriptsPageClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = chf_transcripts_page_finalize;
    CHF_PAGE_CLASS(klass)->refresh = chf_transcripts_page_refresh;
    CHF_PAGE_CLASS(klass)->reset = chf_transcripts_page_reset;
    g_type_ensure(CHF_TYPE_REPLAY_NOTICE);
    g_type_ensure(CHF_TYPE_RUN_CHARTS);
    g_type_ensure(CHF_TYPE_RUN_SKETCHES);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                CHF_UI_PREFIX "chf-transcripts-page.ui");
    gtk_widget_class_bind_template_child(widget_class, ChfTranscriptsPage, stack);
    gtk_widget_class_bind_template_child(widget_class, ChfTranscriptsPage, notice);
    gtk_widget_class_bind_template_child(widget_class, ChfTranscriptsPage, notice_text);
    gtk_widget_class_bind_template_child(widget_class, ChfTranscriptsPage, switch_button);
    gtk_widget_class_bind_template_child(widget_class, ChfTranscriptsPage, search);
    gtk_widget_class_bind_template_child(widget_class, ChfTranscriptsPage, count);
    gtk_widget_class_bind_template_child(widget_class, ChfTranscriptsPage, update_button);
    gtk_widget_class_bind_template_child(widget_class, ChfTranscriptsPage, run_view);
    gtk_widget_class_bind_template_child(widget_class, ChfTranscriptsPage, turn_view);
    gtk_widget_class_bind_template_child(widget_class, ChfTranscriptsPage, reader);
    gtk_widget_class_bind_template_child(widget_class, ChfTranscriptsPage, title);
    gtk_widget_class_bind_template_child(widget_class, ChfTranscriptsPage, facts);
    gtk_widget_class_bind_template_child(widget_class, ChfTranscriptsPage, condition);
    gtk_widget_class_bind_template_child(widget_class, ChfTranscriptsPage, filter);
    gtk_widget_class_bind_template_child(widget_class, ChfTranscriptsPage, categories);
    gtk_widget_class_bind_template_child(widget_class, ChfTranscriptsPage, events);
    gtk_widget_class_bind_template_child(widget_class, ChfTranscriptsPage, viewers);
    gtk_widget_class_bind_template_child(widget_class, ChfTranscriptsPage, viewer_box);
    gtk_widget_class_bind_template_child(widget_class, ChfTranscriptsPage, view_buttons);
    gtk_widget_class_bind_template_child(widget_class, ChfTranscriptsPage, moves_button);
    gtk_widget_class_bind_template_child(widget_class, ChfTranscriptsPage, moves);
    gtk_widget_class_bind_template_child(widget_class, ChfTranscriptsPage, charts);
    gtk_widget_class_bind_template_child(widget_class, ChfTranscriptsPage, sketches);
    gtk_widget_class_bind_template_callback(widget_class, on_view_toggled);
    gtk_widget_class_bind_template_callback(widget_class, update_list);
    gtk_widget_class_bind_template_callback(widget_class, show_turns);
    gtk_widget_class_bind_template_callback(widget_class, on_switch);
}

static void chf_transcripts_page_init(ChfTranscriptsPage *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    self->chart = -1;
    for (const ChfChoice *chart = chf_run_charts; chart->key != NULL; chart++) {
        GtkWidget *button =
            chf_ui_add(self->view_buttons, gtk_toggle_button_new_with_label(_(chart->label)));
        gtk_toggle_button_set_group(GTK_TOGGLE_BUTTON(button), self->moves_button);
        g_signal_connect(button, "toggled", G_CALLBACK(on_view_toggled), self);
    }
    chf_ui_keep_narrow(self->filter);
    chf_ui_keep_narrow(self->categories);
    chf_ui_keep_narrow(self->events);
    chf_ui_keep_narrow(self->viewers);
    self->seen_turns = g_array_new(FALSE, FALSE, sizeof(guint));
    self->run_rows = chf_lazy_list_attach(self->run_view, TRUE, make_run_row, self);
    self->turn_rows = chf_lazy_list_attach(self->turn_view, FALSE, make_turn_row, self);
    g_signal_connect_object(selection_of(self), "notify::selected", G_CALLBACK(on_run_selected),
                            self, G_CONNECT_SWAPPED);
    g_autoptr(GtkStringList) viewers = new_viewer_list();
    gtk_drop_down_set_model(self->viewers, G_LIST_MODEL(viewers));
}
