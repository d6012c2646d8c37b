#include "app/transcripts/chf-run-reader.h"

#include "app/model/chf-job.h"
#include "app/scoring/chf-run-verdicts.h"
#include "app/transcripts/chf-highlight.h"
#include "app/transcripts/chf-remark-views.h"
#include "app/transcripts/chf-replay-notice.h"
#include "app/transcripts/chf-run-charts.h"
#include "app/transcripts/chf-run-sketches.h"
#include "app/transcripts/chf-turn-row.h"
#include "app/widgets/chf-lazy-list.h"
#include "app/widgets/chf-ui.h"
#include "core/chf-level-text.h"

#include <glib/gi18n.h>

struct _ChfRunReader {
    GtkBox parent_instance;
    GtkWidget *head, *star, *title, *condition, *facts, *no_turns, *viewer_box, *view_buttons;
    GtkToggleButton *moves_button;
    GtkListView *turn_view;
    GtkDropDown *viewers;
    ChfReplayNotice *moves;
    ChfRunCharts *charts;
    ChfRunSketches *sketches;
    GListModel *turn_rows;

    const ChfStudy *study;
    ChfRunList *list; /* NULL while it is closed */
    ChfFoundRun run;
    ChfSearch *search;
    ChfTranscript *transcript;
    ChfRunVerdicts *verdicts; /* on its run; may be NULL */
    GArray *seen_turns;       /* guint */
    gboolean has_sheets;      /* they are the first row, to leave room in a small window */
    GCancellable *loading;    /* set while its transcript is on its way */
    gboolean is_loaded;
    int chart; /* the ChfRunChart that is chosen, or -1 for the moves */
};

G_DEFINE_FINAL_TYPE(ChfRunReader, chf_run_reader, GTK_TYPE_BOX)

const char *chf_run_reader_get_viewer(ChfRunReader *self) {
    guint chosen = gtk_drop_down_get_selected(self->viewers);
    return self->transcript != NULL && chosen >= 1 && chosen <= self->transcript->agents->len
               ? self->transcript->agents->pdata[chosen - 1]
               : NULL;
}

static ChfPerusal current_perusal(ChfRunReader *self) {
    return (ChfPerusal){self->transcript, chf_run_reader_get_viewer(self), self->search};
}

static GtkWidget *make_turn_row(guint position, gpointer data) {
    ChfRunReader *self = data;
    ChfPerusal perusal = current_perusal(self);
    const ChfRunVerdicts *verdicts = perusal.viewer == NULL ? self->verdicts : NULL;
    GtkWidget *row = NULL;
    if (self->has_sheets && position == 0) {
        g_autoptr(GPtrArray) sheets = chf_transcript_sheets(self->transcript, perusal.viewer);
        row = chf_highlight(chf_sheets_view_new(sheets), self->search, 0);
    } else {
        guint turn = g_array_index(self->seen_turns, guint, position - self->has_sheets);
        row = chf_turn_row_new(&perusal, turn);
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

static void scroll_to_first_hit(GtkWidget *reader) {
    ChfRunReader *self = CHF_RUN_READER(reader);
    ChfPerusal perusal = current_perusal(self);
    for (guint i = 0; self->transcript != NULL && i < self->seen_turns->len; i++) {
        if (chf_turn_row_has_hit(&perusal, g_array_index(self->seen_turns, guint, i))) {
            gtk_widget_activate_action(GTK_WIDGET(self->turn_view), "list.scroll-to-item", "u",
                                       i + self->has_sheets);
            return;
        }
    }
}

static void show_facts(ChfRunReader *self, const char *viewer) {
    g_autofree char *facts = chf_transcript_facts(self->transcript, viewer);
    g_autofree char *lack = chf_transcript_describe_lack(self->transcript);
    gboolean has_turns = self->transcript->turns->len > 0;
    g_autofree char *both =
        g_strjoin(*facts != '\0' ? "\n" : "", facts, has_turns ? lack : NULL, NULL);
    chf_ui_set_text(self->no_turns, has_turns ? NULL : lack);
    chf_ui_set_text(self->facts, both);
    chf_highlight(self->facts, self->search, 0);
}

static void show_turns(ChfRunReader *self) {
    chf_lazy_list_reset(self->turn_rows, 0);
    if (self->transcript == NULL) {
        return;
    }
    const char *viewer = chf_run_reader_get_viewer(self);
    chf_run_sketches_show(self->sketches, self->study->path,
                          viewer == NULL && self->transcript->turns->len > 0 ? self->transcript
                                                                             : NULL);
    g_array_set_size(self->seen_turns, 0);
    for (guint i = 0; i < self->transcript->turns->len; i++) {
        if (chf_turn_is_seen_by(&g_array_index(self->transcript->turns, ChfTurn, i), viewer)) {
            g_array_append_val(self->seen_turns, i);
        }
    }
    show_facts(self, viewer);
    g_autoptr(GPtrArray) sheets = chf_transcript_sheets(self->transcript, viewer);
    self->has_sheets = sheets->len > 0;
    chf_lazy_list_reset(self->turn_rows, self->has_sheets + self->seen_turns->len);
    if (!chf_search_is_empty(self->search)) {
        chf_ui_after_layout(GTK_WIDGET(self), scroll_to_first_hit);
    }
}

/* Takes both, which may be NULL. */
static void show_transcript(ChfRunReader *self, ChfTranscript *transcript,
                            ChfRunVerdicts *verdicts) {
    g_autofree char *viewer = g_strdup(chf_run_reader_get_viewer(self));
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
    gtk_widget_set_visible(self->viewer_box, transcript->agents->len > 0);

    self->transcript = transcript;
    show_turns(self);
}

typedef struct {
    ChfExperiment *experiment;
    ChfFoundRun run;
    ChfTranscript *transcript;
    ChfRunVerdicts *verdicts;
} Load;

static void load_clear(gpointer job) {
    Load *load = job;
    chf_experiment_unref(load->experiment);
    g_clear_pointer(&load->transcript, chf_transcript_unref);
    g_clear_pointer(&load->verdicts, chf_run_verdicts_free);
}

static gboolean load_work(ChfProject *project, gpointer job, GCancellable *cancellable,
                          GError **error) {
    Load *load = job;
    load->transcript = chf_transcript_load(project, load->experiment,
                                           chf_found_run_condition(&load->run, load->experiment),
                                           load->run.replication, cancellable, error);
    if (load->transcript != NULL) {
        load->verdicts = chf_run_verdicts_load(project, load->transcript, load->run.cell, error);
    }
    return load->verdicts != NULL;
}

static void load_done(gpointer owner, gpointer job, const GError *error) {
    ChfRunReader *self = owner;
    g_clear_object(&self->loading);
    self->is_loaded = TRUE;
    show_transcript(self, g_steal_pointer(&((Load *)job)->transcript),
                    g_steal_pointer(&((Load *)job)->verdicts));
    chf_replay_notice_end(self->moves, error);
}

static void outdate_transcript(ChfRunReader *self) {
    chf_cancellable_drop(&self->loading);
    chf_replay_notice_end(self->moves, NULL);
    self->is_loaded = FALSE;
}

/* The run is replayed only for what is on show, as a large one takes seconds and much memory. */
static void show_moves_or_chart(ChfRunReader *self) {
    static const ChfJobType type = {load_work, load_done, load_clear, sizeof(Load)};
    if (self->list == NULL) {
        return;
    }
    ChfExperiment *experiment = self->list->experiment;
    gboolean of_moves = self->chart < 0 || !experiment->design->game->has_census;
    gtk_widget_set_visible(self->viewer_box, of_moves && (self->transcript == NULL ||
                                                          self->transcript->agents->len > 0));
    gtk_widget_set_visible(GTK_WIDGET(self->moves), of_moves);
    gtk_widget_set_visible(GTK_WIDGET(self->charts), !of_moves);
    if (!of_moves) {
        chf_cancellable_drop(&self->loading);
        chf_run_charts_show(self->charts, self->study, experiment, &self->run, self->chart);
    } else if (!self->is_loaded && self->loading == NULL) {
        chf_run_charts_stop_replay(self->charts);
        chf_replay_notice_begin(self->moves);
        chf_job_start(&type, self->study->path, self, chf_cancellable_renew(&self->loading),
                      &(Load){chf_experiment_ref(experiment), self->run});
    }
}

static void on_view_toggled(GtkToggleButton *button, ChfRunReader *self) {
    if (gtk_toggle_button_get_active(button)) {
        self->chart = -1;
        for (GtkWidget *earlier = GTK_WIDGET(button);
             (earlier = gtk_widget_get_prev_sibling(earlier)) != NULL;) {
            self->chart++;
        }
        show_moves_or_chart(self);
    }
}

static void show_heading(ChfRunReader *self, ChfStarSet *stars) {
    const ChfExperiment *experiment = self->list->experiment;
    g_autofree char *title = chf_found_run_describe(&self->run, experiment->design->game);
    g_autofree char *levels =
        chf_condition_describe(chf_found_run_condition(&self->run, experiment), ", ");
    chf_ui_set_text(self->title, title);
    chf_ui_set_text(self->condition, experiment->design->factors->len > 0 ? levels : NULL);
    if (self->star != NULL) {
        gtk_box_remove(GTK_BOX(self->head), self->star);
    }
    self->star =
        chf_star_button_new(stars, chf_found_run_id(&self->run, experiment), _("Star This Run"));
    gtk_box_prepend(GTK_BOX(self->head), self->star);
    gtk_widget_set_visible(self->view_buttons, experiment->design->game->has_census);
    gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
}

void chf_run_reader_show(ChfRunReader *self, const ChfStudy *study, ChfRunList *list,
                         const ChfFoundRun *run, ChfStarSet *stars) {
    g_autoptr(ChfRunList) before = g_steal_pointer(&self->list);
    gboolean is_another =
        before == NULL || run->cell != self->run.cell || run->replication != self->run.replication;
    self->study = study;
    self->list = chf_run_list_ref(list);
    self->run = *run;
    if (is_another) {
        outdate_transcript(self);
        show_heading(self, stars);
    }
    if (before == NULL || g_strcmp0(before->filter->search, list->filter->search) != 0) {
        /* The rows borrow the search, so they go first. */
        chf_lazy_list_reset(self->turn_rows, 0);
        g_clear_pointer(&self->search, chf_search_free);
        self->search = chf_search_new(list->filter->search, NULL);
        show_turns(self);
    }
    show_moves_or_chart(self);
}

void chf_run_reader_close(ChfRunReader *self) {
    outdate_transcript(self);
    chf_run_charts_forget(self->charts);
    show_transcript(self, NULL, NULL);
    g_clear_pointer(&self->list, chf_run_list_unref);
    gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
}

void chf_run_reader_reload(ChfRunReader *self) {
    outdate_transcript(self);
    show_moves_or_chart(self);
}

void chf_run_reader_choose_chart(ChfRunReader *self, guint chart) {
    GtkWidget *button = GTK_WIDGET(self->moves_button);
    for (guint i = 0; i <= chart; i++) {
        button = gtk_widget_get_next_sibling(button);
    }
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button), TRUE);
}

static void chf_run_reader_finalize(GObject *object) {
    ChfRunReader *self = CHF_RUN_READER(object);
    g_clear_pointer(&self->search, chf_search_free);
    g_array_unref(self->seen_turns);
    G_OBJECT_CLASS(chf_run_reader_parent_class)->finalize(object);
}

static void chf_run_reader_class_init(ChfRunReaderClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = chf_run_reader_finalize;
    g_type_ensure(CHF_TYPE_REPLAY_NOTICE);
    g_type_ensure(CHF_TYPE_RUN_CHARTS);
    g_type_ensure(CHF_TYPE_RUN_SKETCHES);
    gtk_widget_class_set_template_from_resource(widget_class, CHF_UI_PREFIX "chf-run-reader.ui");
    gtk_widget_class_bind_template_child(widget_class, ChfRunReader, head);
    gtk_widget_class_bind_template_child(widget_class, ChfRunReader, title);
    gtk_widget_class_bind_template_child(widget_class, ChfRunReader, condition);
    gtk_widget_class_bind_template_child(widget_class, ChfRunReader, facts);
    gtk_widget_class_bind_template_child(widget_class, ChfRunReader, no_turns);
    gtk_widget_class_bind_template_child(widget_class, ChfRunReader, viewer_box);
    gtk_widget_class_bind_template_child(widget_class, ChfRunReader, view_buttons);
    gtk_widget_class_bind_template_child(widget_class, ChfRunReader, moves_button);
    gtk_widget_class_bind_template_child(widget_class, ChfRunReader, turn_view);
    gtk_widget_class_bind_template_child(widget_class, ChfRunReader, viewers);
    gtk_widget_class_bind_template_child(widget_class, ChfRunReader, moves);
    gtk_widget_class_bind_template_child(widget_class, ChfRunReader, charts);
    gtk_widget_class_bind_template_child(widget_class, ChfRunReader, sketches);
    gtk_widget_class_bind_template_callback(widget_class, on_view_toggled);
    gtk_widget_class_bind_template_callback(widget_class, show_turns);
}

static void chf_run_reader_init(ChfRunReader *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    self->chart = -1;
    for (const ChfChoice *chart = chf_run_charts; chart->key != NULL; chart++) {
        GtkWidget *button =
            chf_ui_add(self->view_buttons, gtk_toggle_button_new_with_label(_(chart->label)));
        gtk_toggle_button_set_group(GTK_TOGGLE_BUTTON(button), self->moves_button);
        g_signal_connect(button, "toggled", G_CALLBACK(on_view_toggled), self);
    }
    chf_ui_keep_narrow(self->viewers);
    self->seen_turns = g_array_new(FALSE, FALSE, sizeof(guint));
    self->turn_rows = chf_lazy_list_attach(self->turn_view, FALSE, make_turn_row, self);
    g_autoptr(GtkStringList) viewers = new_viewer_list();
    gtk_drop_down_set_model(self->viewers, G_LIST_MODEL(viewers));
}
