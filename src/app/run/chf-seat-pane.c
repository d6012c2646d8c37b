#include "app/run/chf-seat-pane.h"

#include "analysis/chf-debrief.h"
#include "app/model/chf-job.h"
#include "app/run/chf-seat-form.h"
#include "app/run/chf-stop-notice.h"
#include "app/widgets/chf-ui.h"

#include <glib/gi18n.h>

#define BRIEFING_WIDTH 290
#define WIDEST_PANE 1100
#define BUBBLE_CHARACTERS 48
#define LONGEST_BUBBLE_BYTES 20000
/* The outcome comes up under the hand that has just closed the game. */
#define OUTCOME_REST_MILLISECONDS 600

struct _ChfSeatPane {
    GtkBox parent_instance;
    GtkWidget *title, *spend, *briefing, *bubbles;
    GtkWidget *situation, *form, *waiting, *spinner, *paused;
    GtkWidget *outcome, *end, *facts, *next_button;
    ChfStopNotice *stop_notice;

    ChfStudy *study;
    ChfScene *shown;
    char *briefed; /* the same briefing is left where it was scrolled to */
    GCancellable *debriefing;
    guint rest_source;
};

G_DEFINE_FINAL_TYPE(ChfSeatPane, chf_seat_pane, GTK_TYPE_BOX)

static void add_bubble(ChfSeatPane *self, ChfVoice voice, const char *text) {
    static const struct {
        const char *classes;
        GtkAlign side;
    } looks[] = {
        [CHF_VOICE_NOTE] = {"caption dim-label", GTK_ALIGN_CENTER},
        [CHF_VOICE_OWN] = {"bubble own", GTK_ALIGN_END},
        [CHF_VOICE_OTHER] = {"bubble", GTK_ALIGN_START},
    };
    g_autofree char *valid =
        g_utf8_make_valid(text, (gssize)MIN(strlen(text), LONGEST_BUBBLE_BYTES));
    g_object_set(chf_ui_add(self->bubbles, chf_ui_label(valid, looks[voice].classes)), "halign",
                 looks[voice].side, "max-width-chars", BUBBLE_CHARACTERS, NULL);
}

static void add_bubbles(ChfSeatPane *self, const GArray *bubbles) {
    for (guint i = 0; i < bubbles->len; i++) {
        const ChfBubble *bubble = &g_array_index(bubbles, ChfBubble, i);
        add_bubble(self, bubble->voice, bubble->text);
    }
}

static void scroll_to_end(GtkAdjustment *scroll) {
    gtk_adjustment_set_value(scroll, gtk_adjustment_get_upper(scroll));
}

/* The viewport has already placed its child for this frame. */
static void place_again(GtkWidget *viewport) {
    gtk_widget_queue_allocate(viewport);
}

static void on_conversation_resized(GtkAdjustment *scroll, GtkWidget *viewport) {
    scroll_to_end(scroll);
    chf_ui_after_layout(viewport, place_again);
}

typedef struct {
    ChfScene *scene;
    ChfDebrief *debrief;
} Debriefing;

static gboolean debrief_work(ChfProject *project, gpointer job, GCancellable *cancellable,
                             GError **error) {
    Debriefing *debriefing = job;
    debriefing->debrief = chf_debrief_load(project, debriefing->scene, error);
    return debriefing->debrief != NULL;
}

static gboolean on_rested(gpointer data) {
    ChfSeatPane *self = data;
    self->rest_source = 0;
    gtk_widget_set_sensitive(self->next_button, TRUE);
    if (gtk_widget_get_mapped(self->next_button)) {
        gtk_widget_grab_focus(self->next_button);
    }
    return G_SOURCE_REMOVE;
}

static void debrief_done(gpointer owner, gpointer job, const GError *error) {
    ChfSeatPane *self = owner;
    const ChfDebrief *debrief = ((Debriefing *)job)->debrief;
    if (debrief != NULL) {
        chf_ui_empty(self->bubbles);
        add_bubbles(self, debrief->bubbles);
    }
    chf_ui_set_text(self->end, debrief != NULL ? debrief->end : NULL);
    chf_ui_set_text(self->facts, debrief != NULL ? debrief->facts : error->message);
    self->rest_source = g_timeout_add(OUTCOME_REST_MILLISECONDS, on_rested, self);
}

static void debrief_clear(gpointer job) {
    Debriefing *debriefing = job;
    chf_scene_unref(debriefing->scene);
    g_clear_pointer(&debriefing->debrief, chf_debrief_free);
}

static void show_outcome(ChfSeatPane *self) {
    static const ChfJobType type = {debrief_work, debrief_done, debrief_clear, sizeof(Debriefing)};
    const ChfScene *scene = self->shown;
    chf_ui_set_text(self->end, NULL);
    chf_ui_set_text(self->facts, NULL);
    gtk_widget_set_sensitive(self->next_button, FALSE);
    gtk_button_set_label(GTK_BUTTON(self->next_button), !scene->has_next ? _("See Results")
                                                        : scene->game.number == scene->game.count
                                                            ? _("Next Participant")
                                                            : _("Next Game"));
    chf_job_start(&type, self->study->path, self, chf_cancellable_renew(&self->debriefing),
                  &(Debriefing){chf_scene_ref(self->shown)});
}

static void forget_scene(ChfSeatPane *self) {
    chf_cancellable_drop(&self->debriefing);
    g_clear_handle_id(&self->rest_source, g_source_remove);
    g_clear_pointer(&self->shown, chf_scene_unref);
}

/* A paragraph for each line, with any list that follows it. */
static void show_briefing(ChfSeatPane *self, const char *text) {
    if (g_strcmp0(text, self->briefed) == 0) {
        return;
    }
    g_free(self->briefed);
    self->briefed = g_strdup(text);
    chf_ui_empty(self->briefing);
    g_auto(GStrv) paragraphs =
        g_regex_split_simple("\\n+(?![- \\n])", text != NULL ? text : "", 0, 0);
    for (char **each = paragraphs; *each != NULL; each++) {
        chf_ui_add(self->briefing, chf_ui_label(*each, NULL));
    }
}

static void show_scene(ChfSeatPane *self, ChfScene *scene) {
    forget_scene(self);
    self->shown = chf_scene_ref(scene);
    g_autofree char *title = chf_scene_title(scene);
    chf_ui_set_text(self->title, title);
    show_briefing(self, scene->briefing != NULL ? scene->briefing
                                                : _("Your briefing comes with your first turn."));
    chf_ui_empty(self->bubbles);
    add_bubbles(self, scene->bubbles);
    if (scene->sent != NULL) {
        add_bubble(self, CHF_VOICE_OWN, scene->sent);
    }
    chf_ui_set_text(self->situation, scene->sent == NULL ? scene->situation : NULL);
    if (scene->state == CHF_SCENE_OVER) {
        show_outcome(self);
    }
}

static void show_spend(ChfSeatPane *self, const ChfStudy *study) {
    const ChfDesign *design = study->experiment->design;
    g_autoptr(GPtrArray) models = chf_design_models(design);
    g_autofree char *sum = chf_spend_describe(&chf_study_total(study)->spend, design);
    g_autofree char *text = models->len > 0 ? g_strdup_printf(_("Spent: %s"), sum) : NULL;
    chf_ui_set_text(self->spend, text);
}

void chf_seat_pane_show(ChfSeatPane *self, ChfStudy *study) {
    ChfScene *scene = study->scene;
    self->study = study;
    if (scene != self->shown) {
        show_scene(self, scene);
    }
    gboolean running = chf_study_state(study) == CHF_STUDY_RUNNING;
    gboolean over = scene->state == CHF_SCENE_OVER;
    gboolean asking = running && scene->state == CHF_SCENE_ASKING;
    gboolean waiting = running && !over && !asking;
    if (!asking) {
        chf_ui_drop_focus(self->form);
    }
    /* It keeps its place while the other side thinks, so that nothing jumps. */
    gtk_widget_set_visible(self->form, asking || (waiting && scene->sent != NULL &&
                                                  gtk_widget_get_visible(self->form)));
    gtk_widget_set_sensitive(self->form, asking);
    if (asking) {
        chf_seat_form_ask(CHF_SEAT_FORM(self->form), scene);
    }
    gtk_widget_set_visible(self->waiting, waiting);
    gtk_spinner_set_spinning(GTK_SPINNER(self->spinner), waiting);
    gtk_widget_set_visible(self->paused, !running && !over);
    gtk_widget_set_visible(self->outcome, over);
    show_spend(self, study);
    chf_stop_notice_show(self->stop_notice, study, &study->stop, chf_study_run);
}

void chf_seat_pane_hide(ChfSeatPane *self) {
    forget_scene(self);
    self->study = NULL;
    chf_ui_empty(self->bubbles);
    show_briefing(self, NULL);
    gtk_widget_set_visible(self->form, FALSE);
    gtk_spinner_stop(GTK_SPINNER(self->spinner));
    chf_stop_notice_hide(self->stop_notice);
}

static gboolean answer(gpointer self, const ChfScene *scene, ChfEntry *entry, GError **error) {
    return chf_study_answer(CHF_SEAT_PANE(self)->study, scene, entry, error);
}

static void on_next(gpointer data) {
    ChfSeatPane *self = data;
    gboolean has_next = self->shown->has_next;
    chf_study_go_on(self->study, self->shown);
    if (!has_next) {
        gtk_widget_activate_action(data, "win.show-results", "s", "estimates");
    }
}

static void chf_seat_pane_dispose(GObject *object) {
    forget_scene(CHF_SEAT_PANE(object));
    g_clear_pointer(&CHF_SEAT_PANE(object)->briefed, g_free);
    G_OBJECT_CLASS(chf_seat_pane_parent_class)->dispose(object);
}

static void chf_seat_pane_class_init(ChfSeatPaneClass *klass) {
    G_OBJECT_CLASS(klass)->dispose = chf_seat_pane_dispose;
}

static GtkWidget *add_row(GtkWidget *box) {
    return chf_ui_add(box, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12));
}

static GtkWidget *add_column(GtkWidget *box, int spacing) {
    return chf_ui_add(box, g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                        "spacing", spacing, "hexpand", TRUE, NULL));
}

static GtkWidget *add_card(GtkWidget *box, GtkWidget *content, const char *name) {
    GtkWidget *card = chf_ui_named(chf_ui_styled(chf_ui_scroller(content), "card"), name);
    g_object_set(card, "vexpand", TRUE, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
    return chf_ui_add(box, card);
}

static void add_briefing(ChfSeatPane *self, GtkWidget *row) {
    GtkWidget *sheet = chf_ui_styled(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6), "seat-sheet");
    chf_ui_add(sheet, chf_ui_label(_("Your briefing"), "heading"));
    self->briefing = chf_ui_add(sheet, gtk_box_new(GTK_ORIENTATION_VERTICAL, 8));
    /* A scroll bar that stays shows that there are more rules below. */
    g_object_set(add_card(row, sheet, _("Briefing")), "width-request", BRIEFING_WIDTH,
                 "overlay-scrolling", FALSE, NULL);
}

static void add_conversation(ChfSeatPane *self, GtkWidget *column) {
    GtkWidget *sheet = chf_ui_styled(gtk_box_new(GTK_ORIENTATION_VERTICAL, 10), "seat-sheet");
    gtk_widget_set_valign(sheet, GTK_ALIGN_END);
    self->bubbles = add_column(sheet, 6);
    self->situation = chf_ui_add(sheet, chf_ui_label(NULL, "situation"));
    GtkWidget *card = add_card(column, sheet, _("Conversation"));
    g_signal_connect_object(gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(card)),
                            "changed", G_CALLBACK(on_conversation_resized),
                            gtk_widget_get_parent(sheet), 0);
}

static GtkWidget *add_main_button(GtkWidget *row, const char *label) {
    return chf_ui_add(row, chf_ui_styled(g_object_new(GTK_TYPE_BUTTON, "label", label, "valign",
                                                      GTK_ALIGN_CENTER, NULL),
                                         "suggested-action"));
}

static void add_states(ChfSeatPane *self, GtkWidget *column) {
    self->waiting = add_row(column);
    self->spinner = chf_ui_add(self->waiting, chf_ui_named(gtk_spinner_new(), _("Waiting")));
    chf_ui_add(self->waiting, chf_ui_label(_("Waiting for the other side…"), "dim-label"));
    self->form = chf_ui_add(column, chf_seat_form_new(answer, self));
    gtk_widget_set_visible(self->form, FALSE);

    self->paused = add_row(column);
    chf_ui_add(add_column(self->paused, 0),
               chf_ui_heading(_("Paused"), _("Every move is saved. The game goes on from here.")));
    gtk_actionable_set_action_name(
        GTK_ACTIONABLE(add_main_button(self->paused, _("Take the Seat"))), "win.run");

    self->outcome = add_row(column);
    GtkWidget *words = add_column(self->outcome, 2);
    self->end = chf_ui_add(words, chf_ui_label(NULL, "title-3"));
    self->facts = chf_ui_add(words, chf_ui_label(NULL, "numeric"));
    self->next_button = add_main_button(self->outcome, "");
    chf_ui_on_click(self->next_button, on_next, self, NULL);
}

static void chf_seat_pane_init(ChfSeatPane *self) {
    GtkWidget *page = chf_ui_styled(gtk_box_new(GTK_ORIENTATION_VERTICAL, 12), "padded");
    chf_ui_add(self,
               g_object_new(ADW_TYPE_CLAMP, "maximum-size", WIDEST_PANE, "tightening-threshold",
                            WIDEST_PANE, "hexpand", TRUE, "child", page, NULL));
    GtkWidget *head = add_row(page);
    self->title = chf_ui_add(head, chf_ui_line(NULL, "title-2"));
    gtk_widget_set_hexpand(self->title, TRUE);
    self->spend = chf_ui_add(head, chf_ui_line(NULL, "caption dim-label numeric"));
    self->stop_notice = CHF_STOP_NOTICE(chf_ui_add(page, g_object_new(CHF_TYPE_STOP_NOTICE, NULL)));
    GtkWidget *body = add_row(page);
    add_briefing(self, body);
    GtkWidget *column = add_column(body, 8);
    add_conversation(self, column);
    add_states(self, column);
}
