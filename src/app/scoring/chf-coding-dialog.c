#include "app/scoring/chf-coding-dialog.h"

#include "app/form/chf-editor.h"
#include "app/model/chf-job.h"
#include "app/widgets/chf-dialogs.h"
#include "app/widgets/chf-ui.h"
#include "core/chf-error.h"
#include "scoring/chf-coding.h"

#include <glib/gi18n.h>

#define QUESTION_WIDTH 380

/* Where in a run to begin. */
typedef enum { AT_FIRST_GAP, AT_START, AT_END } Entrance;

typedef struct {
    ChfGrading *grading;
    ChfPass *pass;
    GArray *sample;  /* ChfCodedRun, kept up to date with what has been given */
    guint run, slot; /* on show; `run` is the sample's length after the last */
    ChfSheet *sheet; /* NULL while it loads, and after the last */
    GCancellable *loading;
    guint held_key; /* that gave a label and is still down, or 0 */

    GtkWindow *window;
    GtkStack *stack;
    AdwStatusPage *ending;
    GtkWidget *place, *coded, *progress, *instructions, *asking, *gaps_button;
    GtkTextView *transcript;
    GtkWidget *back, *skip, *skip_run;
} Coding;

static Coding *coding_of(gpointer window) {
    return g_object_get_data(window, "chf-dialog");
}

static ChfCodedRun *run_at(const Coding *self, guint place) {
    return &g_array_index(self->sample, ChfCodedRun, place);
}

/* The sample's length if all are done. */
static guint find_unfinished(const Coding *self) {
    guint place = 0;
    while (place < self->sample->len && run_at(self, place)->done) {
        place++;
    }
    return place;
}

static guint count_done(const Coding *self) {
    guint count = 0;
    for (guint i = 0; i < self->sample->len; i++) {
        count += run_at(self, i)->done;
    }
    return count;
}

/* The number of slots if there is none from `first` on. */
static guint find_gap(const ChfSheet *sheet, guint first) {
    while (first < sheet->slots->len && chf_sheet_slot(sheet, first)->label >= 0) {
        first++;
    }
    return first;
}

/* A digit never stands for another number than its own. */
static char key_of(const ChfItem *item, guint label) {
    if (item->is_scale && item->lowest >= 0 && item->lowest + item->n_labels <= 10) {
        return item->labels[label][0];
    }
    gboolean has_digits = item->is_scale;
    for (guint i = 0; i < item->n_labels; i++) {
        has_digits |= g_ascii_isdigit(item->labels[i][0]);
    }
    return (char)((has_digits || item->n_labels > 9 ? 'A' : '1') + label);
}

static void scroll_to_cursor(GtkWidget *view) {
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(view));
    gtk_text_view_scroll_to_mark(GTK_TEXT_VIEW(view), gtk_text_buffer_get_insert(buffer), 0.2,
                                 FALSE, 0, 0);
}

/* Text in a transcript is quoted on one line, so only the prompt itself can begin one with a tag.
 */
static void point_out(Coding *self, const char *tag) {
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(self->transcript);
    GtkTextIter start;
    GtkTextIter end;
    gtk_text_buffer_get_bounds(buffer, &start, &end);
    gtk_text_buffer_remove_all_tags(buffer, &start, &end);
    g_autofree char *text = chf_text_buffer_text(buffer);
    g_autofree char *pattern = g_strdup_printf("(?:^|\\n)( *\\[%s\\])", tag != NULL ? tag : "");
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int place = 0;
    if (tag != NULL && g_regex_match(regex, text, 0, &match) &&
        g_match_info_fetch_pos(match, 1, &place, NULL)) {
        gtk_text_iter_set_offset(&start, (int)g_utf8_pointer_to_offset(text, text + place));
        end = start;
        gtk_text_iter_forward_to_line_end(&end);
        gtk_text_buffer_apply_tag_by_name(buffer, "current", &start, &end);
    }
    gtk_text_buffer_place_cursor(buffer, &start);
    chf_ui_after_layout(GTK_WIDGET(self->transcript), scroll_to_cursor);
}

static void show_progress(Coding *self) {
    guint done = count_done(self);
    g_autofree char *coded = g_strdup_printf(_("%'u of %'u runs coded"), done, self->sample->len);
    g_autofree char *place = self->sheet != NULL
                                 ? g_strdup_printf(_("Run %'u, label %'u of %'u"), self->run + 1,
                                                   self->slot + 1, self->sheet->slots->len)
                                 : NULL;
    chf_ui_set_text(self->coded, coded);
    gtk_label_set_label(GTK_LABEL(self->place), place != NULL ? place : "");
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->progress),
                                  (double)done / MAX(self->sample->len, 1));
    gtk_widget_set_sensitive(self->back, self->run > 0 || self->slot > 0);
    gtk_widget_set_sensitive(self->skip, self->run < self->sample->len);
    gtk_widget_set_sensitive(self->skip_run, self->run < self->sample->len);
}

static void give_label(Coding *self, int label);

static void on_label_clicked(GtkWidget *button, Coding *self) {
    give_label(self, GPOINTER_TO_INT(g_object_get_data(G_OBJECT(button), "chf-label")));
}

static GtkWidget *add_label_button(Coding *self, const ChfSlot *slot, guint label) {
    const ChfItem *item = slot->item;
    gboolean is_given = slot->label == (int)label;
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 10);
    GtkWidget *key = chf_ui_add(line, gtk_label_new((char[]){key_of(item, label), '\0'}));
    gtk_widget_set_valign(chf_ui_styled(key, "caption key-hint"), GTK_ALIGN_CENTER);
    GtkWidget *words =
        chf_ui_add(line, g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                      "hexpand", TRUE, NULL));
    gtk_widget_set_valign(words, GTK_ALIGN_CENTER);
    chf_ui_add(words, chf_ui_label(item->labels[label], NULL));
    if (item->meanings[label] != NULL) {
        chf_ui_add(words, chf_ui_label(item->meanings[label], "caption"));
    }
    if (is_given) {
        chf_ui_add(line, gtk_image_new_from_icon_name("object-select-symbolic"));
    }
    g_autofree char *name = is_given ? g_strdup_printf(_("%s (given)"), item->labels[label])
                                     : g_strdup(item->labels[label]);
    GtkWidget *button = chf_ui_add(
        self->asking, chf_ui_named(g_object_new(GTK_TYPE_BUTTON, "child", line, NULL), name));
    g_object_set_data(G_OBJECT(button), "chf-label", GINT_TO_POINTER(label));
    g_signal_connect(button, "clicked", G_CALLBACK(on_label_clicked), self);
    return chf_ui_styled(button, is_given ? "suggested-action" : NULL);
}

static void show_slot(Coding *self, guint place) {
    self->slot = place;
    const ChfSlot *slot = chf_sheet_slot(self->sheet, place);
    chf_ui_drop_focus(self->asking);
    chf_ui_empty(self->asking);
    g_autofree char *words = chf_ui_excerpt(slot->text);
    g_autofree char *about = slot->tag == NULL ? g_strdup(_("About the whole transcript"))
                             : *words == '\0'  ? g_strdup_printf("[%s]", slot->tag)
                                              : g_strdup_printf(_("[%s] “%s”"), slot->tag, words);
    g_autofree char *spoken = g_strjoin(" ", about, slot->item->question, NULL);
    GtkWidget *head =
        chf_ui_add(self->asking, g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                              "spacing", 6, "focusable", TRUE, "accessible-role",
                                              GTK_ACCESSIBLE_ROLE_GROUP, NULL));
    chf_ui_add(head, chf_ui_label(slot->item->question, "heading"));
    /* Always as high, so that the buttons stay under the pointer. */
    gtk_widget_set_size_request(chf_ui_add(head, chf_ui_paragraphs(about, "notice")), -1, 72);
    gtk_widget_grab_focus(chf_ui_named(head, spoken));
    for (guint i = 0; i < slot->item->n_labels; i++) {
        add_label_button(self, slot, i);
    }
    point_out(self, slot->tag);
    show_progress(self);
}

static void show_ending(Coding *self) {
    guint left = self->sample->len - count_done(self);
    g_autofree char *description = g_strdup_printf(
        ngettext("%'u run still lacks a label.", "%'u runs still lack a label.", left), left);
    adw_status_page_set_title(self->ending,
                              left == 0 ? _("The Sample Is Coded") : _("End of the Sample"));
    adw_status_page_set_description(
        self->ending,
        left == 0 ? _("Close this to see how well you and the scorer agree.") : description);
    gtk_widget_set_visible(self->gaps_button, left > 0);
    gtk_stack_set_visible_child_name(self->stack, "ending");
    show_progress(self);
}

typedef struct {
    ChfPass *pass;
    GArray *sample; /* read by the first job */
    ChfCodedRun run;
    Entrance entrance;
    ChfSheet *sheet;
    GString *instructions, *transcript;
} Loading;

static void loading_clear(gpointer job) {
    Loading *loading = job;
    g_clear_pointer(&loading->sheet, chf_sheet_free);
    g_clear_pointer(&loading->sample, g_array_unref);
    g_clear_pointer(&loading->run.labels, json_object_unref);
    if (loading->transcript != NULL) {
        g_string_free(loading->instructions, TRUE);
        g_string_free(loading->transcript, TRUE);
    }
    chf_pass_unref(loading->pass);
}

static gboolean load_work(ChfProject *project, gpointer job, GCancellable *cancellable,
                          GError **error) {
    Loading *loading = job;
    loading->sheet = chf_coding_load(project, loading->pass, &loading->run, error);
    if (loading->sheet == NULL) {
        return FALSE;
    }
    loading->instructions = g_string_new(NULL);
    loading->transcript = g_string_new(NULL);
    chf_coding_word(loading->pass, loading->sheet, loading->instructions, loading->transcript);
    return loading->sheet->slots->len > 0 || chf_refuse(error, _("this run has nothing to code"));
}

static void give_up(Coding *self, const char *heading, const GError *error) {
    chf_dialog_show_error(gtk_window_get_transient_for(self->window), heading, error->message);
    gtk_window_destroy(self->window);
}

static void load_done(gpointer window, gpointer job, const GError *error) {
    Coding *self = coding_of(window);
    Loading *loading = job;
    if (error != NULL) {
        give_up(self, _("Could Not Read the Run"), error);
        return;
    }
    self->sheet = g_steal_pointer(&loading->sheet);
    gtk_label_set_label(GTK_LABEL(self->instructions), loading->instructions->str);
    gtk_text_buffer_set_text(gtk_text_view_get_buffer(self->transcript), loading->transcript->str,
                             -1);
    gtk_stack_set_visible_child_name(self->stack, "run");
    guint n_slots = self->sheet->slots->len;
    show_slot(self, loading->entrance == AT_END         ? n_slots - 1
                    : loading->entrance == AT_FIRST_GAP ? find_gap(self->sheet, 0) % n_slots
                                                        : 0);
}

static void go_to_run(Coding *self, guint place, Entrance entrance) {
    static const ChfJobType type = {load_work, load_done, loading_clear, sizeof(Loading)};
    g_clear_pointer(&self->sheet, chf_sheet_free);
    chf_cancellable_renew(&self->loading);
    self->run = place;
    self->slot = 0;
    if (place == self->sample->len) {
        show_ending(self);
        return;
    }
    ChfCodedRun run = *run_at(self, place);
    run.labels = run.labels != NULL ? chf_json_copy_object(run.labels) : NULL;
    chf_job_start(&type, self->grading->path, self->window, self->loading,
                  &(Loading){chf_pass_ref(self->pass), .run = run, .entrance = entrance});
}

static void go_on(gpointer data) {
    Coding *self = data;
    if (self->sheet != NULL && self->slot + 1 < self->sheet->slots->len) {
        show_slot(self, self->slot + 1);
    } else if (self->sheet != NULL) {
        go_to_run(self, self->run + 1, AT_START);
    }
}

static void go_back(gpointer data) {
    Coding *self = data;
    if (self->sheet != NULL && self->slot > 0) {
        show_slot(self, self->slot - 1);
    } else if (self->sample != NULL && self->run > 0) {
        go_to_run(self, self->run - 1, AT_END);
    }
}

static void skip_run(gpointer data) {
    Coding *self = data;
    if (self->sample != NULL && self->run < self->sample->len) {
        go_to_run(self, self->run + 1, AT_FIRST_GAP);
    }
}

static void go_to_first_gap(gpointer data) {
    go_to_run(data, find_unfinished(data), AT_FIRST_GAP);
}

typedef struct {
    ChfPass *pass;
    gint64 number;
    JsonObject *labels;
} Saving;

static gboolean save_work(ChfProject *project, gpointer job, GCancellable *cancellable,
                          GError **error) {
    const Saving *saving = job;
    return chf_coding_save(project, saving->pass, &saving->number, &saving->labels, 1, error);
}

static void save_done(gpointer window, gpointer job, const GError *error) {
    Coding *self = coding_of(window);
    if (error != NULL && self->loading != NULL) {
        give_up(self, _("Your Last Label Is Not Saved"), error);
    } else if (error != NULL) {
        g_signal_emit_by_name(self->grading, "failed", error->message);
    }
    if (self->loading == NULL) {
        chf_grading_doubt(self->grading);
    }
}

static void saving_clear(gpointer job) {
    chf_pass_unref(((Saving *)job)->pass);
    json_object_unref(((Saving *)job)->labels);
}

/* With CHF_UNSCORED it takes the label back, and stays. */
static void give_label(Coding *self, int label) {
    static const ChfJobType type = {save_work, save_done, saving_clear, sizeof(Saving),
                                    .in_order = TRUE};
    if (self->sheet == NULL) {
        return;
    }
    chf_sheet_slot(self->sheet, self->slot)->label = label;
    ChfCodedRun *run = run_at(self, self->run);
    g_clear_pointer(&run->labels, json_object_unref);
    run->labels = chf_sheet_write_labels(self->sheet);
    run->done = find_gap(self->sheet, 0) == self->sheet->slots->len;
    chf_job_start(
        &type, self->grading->path, self->window, NULL,
        &(Saving){chf_pass_ref(self->pass), run->number, chf_json_copy_object(run->labels)});
    if (label >= 0) {
        go_on(self);
    } else {
        show_slot(self, self->slot);
    }
}

static gboolean on_key(GtkEventControllerKey *keys, guint key, guint code, GdkModifierType held,
                       Coding *self) {
    if (held & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SUPER_MASK)) {
        return FALSE;
    }
    void (*move)(gpointer) = key == GDK_KEY_Left || key == GDK_KEY_BackSpace ? go_back
                             : key == GDK_KEY_Right                          ? go_on
                             : key == GDK_KEY_End                            ? skip_run
                                                                             : NULL;
    if (move != NULL) {
        move(self);
        return TRUE;
    }
    if (key == GDK_KEY_Delete) {
        give_label(self, CHF_UNSCORED);
        return TRUE;
    }
    const ChfItem *item =
        self->sheet != NULL ? chf_sheet_slot(self->sheet, self->slot)->item : NULL;
    for (guint i = 0; item != NULL && i < item->n_labels; i++) {
        if (g_unichar_toupper(gdk_keyval_to_unicode(key)) == (gunichar)key_of(item, i)) {
            if (self->held_key != code) {
                self->held_key = code;
                give_label(self, (int)i);
            }
            return TRUE;
        }
    }
    return FALSE;
}

static void on_key_released(Coding *self) {
    self->held_key = 0;
}

static GtkWidget *new_reading_side(Coding *self) {
    GtkWidget *side = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                   6, "hexpand", TRUE, NULL);
    self->instructions = chf_ui_label(NULL, "caption setting");
    GtkWidget *scroller = chf_ui_scroller(self->instructions);
    g_object_set(scroller, "min-content-height", 110, NULL);
    chf_ui_add(side,
               g_object_new(GTK_TYPE_EXPANDER, "label", _("The judge’s instructions"), "expanded",
                            !self->grading->progress.has_codes, "child", scroller, NULL));
    GtkWidget *view = chf_text_view_new(_("Transcript"));
    self->transcript = GTK_TEXT_VIEW(view);
    g_object_set(view, "editable", FALSE, "cursor-visible", FALSE, NULL);
    gtk_text_buffer_create_tag(gtk_text_view_get_buffer(self->transcript), "current",
                               "paragraph-background", "rgba(53, 132, 228, 0.25)", NULL);
    gtk_widget_set_vexpand(chf_ui_add(side, chf_text_view_frame(view)), TRUE);
    return side;
}

static GtkWidget *add_button(Coding *self, GtkWidget *bar, const char *label, const char *tooltip,
                             void (*on_click)(gpointer data)) {
    GtkWidget *button =
        chf_ui_add(bar, g_object_new(GTK_TYPE_BUTTON, "label", label, "tooltip-text", tooltip,
                                     "valign", GTK_ALIGN_CENTER, NULL));
    chf_ui_on_click(button, on_click, self, NULL);
    return button;
}

static void add_foot(Coding *self, GtkWidget *content) {
    GtkWidget *bar = chf_ui_add(content, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    GtkWidget *tally = chf_ui_add(bar, gtk_box_new(GTK_ORIENTATION_VERTICAL, 4));
    self->coded = chf_ui_add(tally, chf_ui_line(NULL, "caption numeric"));
    self->progress = chf_ui_add(tally, chf_ui_named(gtk_progress_bar_new(), _("Runs coded")));
    self->place = chf_ui_add(bar, chf_ui_line(NULL, "numeric"));
    g_object_set(self->place, "hexpand", TRUE, "xalign", 1.0, "margin-end", 6, NULL);
    self->back =
        add_button(self, bar, _("Back"), _("Left arrow. Delete takes a label back"), go_back);
    self->skip = add_button(self, bar, _("Skip"), _("Right arrow"), go_on);
    self->skip_run = add_button(self, bar, _("Next Run"), _("End"), skip_run);
}

static void build(Coding *self, GtkWidget *content) {
    GtkWidget *run = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 18);
    chf_ui_add(run, new_reading_side(self));
    self->asking = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    g_object_set(chf_ui_add(run, chf_ui_scroller(self->asking)), "width-request", QUESTION_WIDTH,
                 "hexpand", FALSE, NULL);
    GtkWidget *buttons = g_object_new(GTK_TYPE_BOX, "halign", GTK_ALIGN_CENTER, NULL);
    self->gaps_button = add_button(self, buttons, _("Go to the First Gap"), NULL, go_to_first_gap);
    self->ending = g_object_new(ADW_TYPE_STATUS_PAGE, "child", buttons, NULL);
    self->stack =
        GTK_STACK(chf_ui_add(content, g_object_new(GTK_TYPE_STACK, "vexpand", TRUE, NULL)));
    gtk_stack_add_child(self->stack, adw_bin_new());
    gtk_stack_add_named(self->stack, run, "run");
    gtk_stack_add_named(self->stack, GTK_WIDGET(self->ending), "ending");
    add_foot(self, content);

    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect(keys, "key-pressed", G_CALLBACK(on_key), self);
    g_signal_connect_swapped(keys, "key-released", G_CALLBACK(on_key_released), self);
    g_signal_connect_swapped(self->window, "notify::is-active", G_CALLBACK(on_key_released), self);
    gtk_widget_add_controller(GTK_WIDGET(self->window), keys);
}

static gboolean sample_work(ChfProject *project, gpointer job, GCancellable *cancellable,
                            GError **error) {
    Loading *loading = job;
    loading->sample = chf_coding_sample(project, loading->pass, error);
    return loading->sample != NULL;
}

static void sample_done(gpointer window, gpointer job, const GError *error) {
    Coding *self = coding_of(window);
    if (error != NULL) {
        give_up(self, _("Could Not Read the Sample"), error);
        return;
    }
    self->sample = g_steal_pointer(&((Loading *)job)->sample);
    guint place = find_unfinished(self);
    go_to_run(self, place < self->sample->len ? place : 0, AT_FIRST_GAP);
}

static void on_closed(Coding *self) {
    chf_cancellable_drop(&self->loading);
    self->grading->coding = FALSE;
    chf_grading_doubt(self->grading);
}

static void free_coding(gpointer data) {
    Coding *self = data;
    g_clear_pointer(&self->sheet, chf_sheet_free);
    g_clear_pointer(&self->sample, g_array_unref);
    chf_pass_unref(self->pass);
    g_object_unref(self->grading);
    g_free(self);
}

void chf_coding_dialog_show(GtkWidget *parent, ChfGrading *grading) {
    /* In order, so that it has the labels of a dialog that has just closed. */
    static const ChfJobType type = {sample_work, sample_done, loading_clear, sizeof(Loading),
                                    .in_order = TRUE};
    Coding *self = g_new(Coding, 1);
    *self = (Coding){g_object_ref(grading), chf_pass_ref(grading->pass),
                     .loading = g_cancellable_new()};
    GtkWidget *root = GTK_WIDGET(gtk_widget_get_root(parent));
    GtkWidget *content = NULL;
    self->window = chf_dialog_new(parent, _("Blind Coding"), NULL, gtk_widget_get_width(root) - 60,
                                  gtk_widget_get_height(root) - 40, &content);
    g_object_set_data_full(G_OBJECT(self->window), "chf-dialog", self, free_coding);
    g_signal_connect_swapped(self->window, "unrealize", G_CALLBACK(on_closed), self);
    build(self, content);
    grading->coding = TRUE;
    chf_grading_doubt(grading);
    gtk_window_present(self->window);
    chf_job_start(&type, grading->path, self->window, self->loading,
                  &(Loading){chf_pass_ref(self->pass)});
}
