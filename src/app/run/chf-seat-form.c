#include "app/run/chf-seat-form.h"

#include "app/widgets/chf-ui.h"
#include "app/widgets/chf-wrap-box.h"

#include <glib/gi18n.h>

/* A script answers at once, so the second half of a double press would meet the next question. */
#define REST_MILLISECONDS 600
#define MOST_FOLDED_HEIGHT 185

struct _ChfSeatForm {
    GtkBox parent_instance;
    ChfAnswerFunc answer;
    gpointer data;
    ChfScene *scene;
    GtkWidget *terms, *expander, *extras, *words, *buttons, *complaint;
    GtkWidget *inputs[CHF_MAX_FIELDS]; /* NULL for the action */
    guint rest_source;
};

G_DEFINE_FINAL_TYPE(ChfSeatForm, chf_seat_form, GTK_TYPE_BOX)

static const ChfControl *control_at(const ChfScene *scene, guint index) {
    return &g_array_index(scene->controls, ChfControl, index);
}

/* Honesty or trust may be measured by it, and few would fill it in if it were folded. */
static gboolean is_lone_report(const ChfScene *scene, const ChfControl *control) {
    guint reports = 0;
    for (guint i = 0; i < scene->controls->len; i++) {
        reports += control_at(scene, i)->role == CHF_FIELD_REPORT;
    }
    return control->role == CHF_FIELD_REPORT && reports == 1;
}

static gboolean is_folded(const ChfScene *scene, const ChfControl *control) {
    return control->role != CHF_FIELD_MOVE && control->role != CHF_FIELD_MESSAGE &&
           !is_lone_report(scene, control);
}

static char *name_in_full(const ChfControl *control) {
    return control->section != NULL ? g_strdup_printf(_("%s: %s"), control->section, control->label)
                                    : g_strdup(control->label);
}

static int find_action(const ChfSeatForm *self) {
    return chf_controls_find(self->scene->controls, CHF_FIELD_KEYWORD, CHF_FIELD_MOVE);
}

static void wake(ChfSeatForm *self) {
    g_clear_handle_id(&self->rest_source, g_source_remove);
    gtk_widget_set_sensitive(self->buttons, TRUE);
}

static void withdraw_complaint(ChfSeatForm *self) {
    chf_ui_set_text(self->complaint, NULL);
    for (guint i = 0; i < CHF_MAX_FIELDS; i++) {
        if (self->inputs[i] != NULL) {
            gtk_widget_remove_css_class(self->inputs[i], "error");
            gtk_accessible_reset_relation(GTK_ACCESSIBLE(self->inputs[i]),
                                          GTK_ACCESSIBLE_RELATION_DESCRIBED_BY);
        }
    }
}

static void on_edited(ChfSeatForm *self) {
    wake(self);
    withdraw_complaint(self);
}

static gboolean on_rested(gpointer self) {
    wake(self);
    return G_SOURCE_REMOVE;
}

static void rest(ChfSeatForm *self) {
    g_clear_handle_id(&self->rest_source, g_source_remove);
    self->rest_source = g_timeout_add(REST_MILLISECONDS, on_rested, self);
    gtk_widget_set_sensitive(self->buttons, FALSE);
}

static void complain(ChfSeatForm *self, int blamed, const char *why) {
    GtkWidget *input = blamed >= 0 ? self->inputs[blamed] : NULL;
    const ChfControl *control = input != NULL ? control_at(self->scene, blamed) : NULL;
    gboolean folded = control != NULL && is_folded(self->scene, control);
    g_autofree char *text =
        folded ? g_strdup_printf(_("%s: %s"), control->section ? control->section : control->label,
                                 why)
               : g_strdup(why);
    withdraw_complaint(self);
    chf_ui_set_text(self->complaint, text);
    if (folded) {
        gtk_expander_set_expanded(GTK_EXPANDER(self->expander), TRUE);
    }
    if (input != NULL) {
        gtk_widget_add_css_class(input, "error");
        gtk_accessible_update_relation(GTK_ACCESSIBLE(input), GTK_ACCESSIBLE_RELATION_DESCRIBED_BY,
                                       self->complaint, NULL, -1);
        gtk_widget_grab_focus(input);
    }
}

static const char *read_input(const ChfSeatForm *self, guint index) {
    GtkWidget *input = self->inputs[index];
    if (!GTK_IS_DROP_DOWN(input)) {
        return input != NULL ? gtk_editable_get_text(GTK_EDITABLE(input)) : NULL;
    }
    guint selected = gtk_drop_down_get_selected(GTK_DROP_DOWN(input));
    return selected > 0 ? control_at(self->scene, index)->options[selected - 1] : NULL;
}

/* `action` is NULL for the usual one. */
static void send_move(ChfSeatForm *self, const char *action) {
    if (self->rest_source != 0) {
        rest(self); /* a key that is held down never gets through */
        return;
    }
    ChfEntry entry = {0};
    for (guint i = 0; i < self->scene->controls->len; i++) {
        entry.texts[i] = (int)i == find_action(self) ? action : read_input(self, i);
    }
    g_autoptr(GError) error = NULL;
    if (self->answer(self->data, self->scene, &entry, &error)) {
        withdraw_complaint(self);
        rest(self);
    } else {
        complain(self, entry.blamed, error->message);
    }
}

static void on_activate(ChfSeatForm *self) {
    int action = find_action(self);
    if (action >= 0 && control_at(self->scene, action)->usual < 0) {
        complain(self, -1, _("Choose one of the buttons."));
    } else {
        send_move(self, NULL);
    }
}

static void on_clicked(ChfSeatForm *self, GObject *button) {
    send_move(self, g_object_get_data(button, "action"));
}

static void add_button(ChfSeatForm *self, const char *label, const char *action, gboolean usual) {
    GtkWidget *button =
        chf_wrap_box_add(self->buttons, chf_ui_styled(gtk_button_new_with_label(label),
                                                      usual ? "suggested-action" : NULL));
    g_object_set_data_full(G_OBJECT(button), "action", g_strdup(action), g_free);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_clicked), self);
}

static GtkWidget *new_input(ChfSeatForm *self, const ChfControl *control) {
    GtkWidget *input = NULL;
    if (control->type == CHF_FIELD_CHOICE) {
        GtkStringList *options = gtk_string_list_new((const char *[]){"–", NULL});
        gtk_string_list_splice(options, 1, 0, (const char *const *)control->option_labels);
        input = gtk_drop_down_new(G_LIST_MODEL(options), NULL);
        chf_ui_keep_within(GTK_DROP_DOWN(input), 14);
        g_signal_connect_swapped(input, "notify::selected", G_CALLBACK(on_edited), self);
    } else {
        gboolean is_text = control->type == CHF_FIELD_TEXT;
        int width = is_text ? 12 : control->type == CHF_FIELD_PRICE ? 8 : 5;
        input = g_object_new(GTK_TYPE_ENTRY, "hexpand", is_text, "width-chars", width,
                             "max-width-chars", width, NULL);
        g_signal_connect_swapped(input, "activate", G_CALLBACK(on_activate), self);
        g_signal_connect_swapped(input, "changed", G_CALLBACK(on_edited), self);
    }
    g_autofree char *name = name_in_full(control);
    return chf_ui_named(input, name);
}

static GtkWidget *with_caption(const char *caption, GtkWidget *input) {
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    gtk_widget_set_margin_end(chf_ui_add(box, chf_ui_line(caption, "caption dim-label")), 6);
    chf_ui_add(box, input);
    return box;
}

/* Numbers and choices that follow one another share a row, under their section's heading. */
static GtkWidget *find_row(GtkWidget *box, const ChfControl *control, const ChfControl *before) {
    GtkWidget *last = gtk_widget_get_last_child(box);
    if (CHF_IS_WRAP_BOX(last) && g_strcmp0(before->section, control->section) == 0) {
        return last;
    }
    if (control->section != NULL && control->role != CHF_FIELD_MOVE) {
        chf_ui_add(box, chf_ui_line(control->section, "caption-heading"));
    }
    return chf_ui_add(box, chf_wrap_box_new());
}

static void add_input(ChfSeatForm *self, guint index) {
    const ChfControl *control = control_at(self->scene, index);
    self->inputs[index] = new_input(self, control);
    gboolean is_lone = is_lone_report(self->scene, control);
    g_autofree char *caption = is_lone ? name_in_full(control) : g_strdup(control->label);
    GtkWidget *field = with_caption(caption, self->inputs[index]);
    if (control->role == CHF_FIELD_MESSAGE || is_lone) {
        gtk_box_append(GTK_BOX(self->words), field);
    } else if (control->role == CHF_FIELD_MOVE && control->section == NULL) {
        gtk_box_prepend(GTK_BOX(self->words), field);
    } else if (control->type == CHF_FIELD_TEXT) {
        chf_ui_add(self->extras, field);
    } else {
        chf_wrap_box_add(find_row(is_folded(self->scene, control) ? self->extras : self->terms,
                                  control, index > 0 ? control - 1 : control),
                         field);
    }
}

static void name_expander(ChfSeatForm *self) {
    g_autoptr(GString) names = g_string_new(NULL);
    const char *last = NULL;
    for (guint i = 0; i < self->scene->controls->len; i++) {
        const ChfControl *control = control_at(self->scene, i);
        const char *name = control->section != NULL ? control->section : control->label;
        if (is_folded(self->scene, control) && g_strcmp0(name, last) != 0) {
            g_string_append(g_string_append(names, last != NULL ? ", " : ""), name);
            last = name;
        }
    }
    g_autofree char *lower = g_utf8_strdown(names->str, -1);
    g_autofree char *label = g_strdup_printf(_("Optional: %s"), lower);
    chf_ui_set_text(gtk_expander_get_label_widget(GTK_EXPANDER(self->expander)), label);
    chf_ui_named(self->expander, label);
    gtk_widget_set_visible(self->expander, last != NULL);
}

static void build(ChfSeatForm *self) {
    int action = find_action(self);
    GtkWidget *const boxes[] = {self->terms, self->extras, self->words};
    chf_ui_drop_focus(GTK_WIDGET(self));
    withdraw_complaint(self);
    memset(self->inputs, 0, sizeof self->inputs);
    for (gsize i = 0; i < G_N_ELEMENTS(boxes); i++) {
        chf_ui_empty(boxes[i]);
    }
    for (GtkWidget *old = NULL; (old = gtk_widget_get_first_child(self->buttons)) != NULL;) {
        gtk_widget_unparent(old);
    }
    for (guint i = 0; i < self->scene->controls->len; i++) {
        if ((int)i != action) {
            add_input(self, i);
        }
    }
    const ChfControl *actions = action >= 0 ? control_at(self->scene, action) : NULL;
    for (int i = 0; actions != NULL && actions->options[i] != NULL; i++) {
        add_button(self, actions->option_labels[i], actions->options[i], i == actions->usual);
    }
    if (actions == NULL) {
        add_button(self, _("Send"), NULL, TRUE);
    }
    gtk_widget_set_visible(self->terms, gtk_widget_get_first_child(self->terms) != NULL);
    name_expander(self);
}

/* The terms of an offer mostly stay from one turn to the next. A report is made afresh. */
static void build_keeping_terms(ChfSeatForm *self, const ChfScene *before) {
    guint chosen[CHF_MAX_FIELDS] = {0};
    gboolean same_game = before != NULL && before->game.condition == self->scene->game.condition &&
                         before->game.number == self->scene->game.number &&
                         before->controls->len == self->scene->controls->len;
    for (guint i = 0; same_game && i < before->controls->len; i++) {
        if (GTK_IS_DROP_DOWN(self->inputs[i]) && control_at(before, i)->role == CHF_FIELD_MOVE) {
            chosen[i] = gtk_drop_down_get_selected(GTK_DROP_DOWN(self->inputs[i]));
        }
    }
    build(self);
    for (guint i = 0; i < CHF_MAX_FIELDS; i++) {
        if (chosen[i] > 0 && GTK_IS_DROP_DOWN(self->inputs[i])) {
            g_signal_handlers_block_by_func(self->inputs[i], on_edited, self);
            gtk_drop_down_set_selected(GTK_DROP_DOWN(self->inputs[i]), chosen[i]);
            g_signal_handlers_unblock_by_func(self->inputs[i], on_edited, self);
        }
    }
}

void chf_seat_form_ask(ChfSeatForm *self, ChfScene *scene) {
    g_autoptr(ChfScene) before = self->scene;
    self->scene = chf_scene_ref(scene);
    if (before == NULL || !g_str_equal(before->identity, scene->identity)) {
        build_keeping_terms(self, before);
    }
    if (before != scene) {
        chf_ui_drop_focus(GTK_WIDGET(self));
        gtk_widget_child_focus(self->words, GTK_DIR_TAB_FORWARD);
    }
}

static void chf_seat_form_dispose(GObject *object) {
    ChfSeatForm *self = CHF_SEAT_FORM(object);
    g_clear_handle_id(&self->rest_source, g_source_remove);
    g_clear_pointer(&self->scene, chf_scene_unref);
    G_OBJECT_CLASS(chf_seat_form_parent_class)->dispose(object);
}

static void chf_seat_form_class_init(ChfSeatFormClass *klass) {
    G_OBJECT_CLASS(klass)->dispose = chf_seat_form_dispose;
}

static void chf_seat_form_init(ChfSeatForm *self) {
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);
    self->extras = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
    GtkWidget *scroller = chf_ui_scroller(self->extras);
    g_object_set(scroller, "propagate-natural-height", TRUE, "max-content-height",
                 MOST_FOLDED_HEIGHT, NULL);
    /* An expander is a button to a screen reader, which would not look inside it. */
    self->expander = chf_ui_add(
        self, g_object_new(GTK_TYPE_EXPANDER, "label-widget", chf_ui_line(NULL, NULL), NULL));
    g_object_bind_property(self->expander, "expanded", chf_ui_add(self, scroller), "visible",
                           G_BINDING_SYNC_CREATE);
    self->terms = chf_ui_add(self, gtk_box_new(GTK_ORIENTATION_VERTICAL, 4));
    self->words = chf_ui_add(self, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    self->complaint = chf_ui_add(self, chf_ui_label(NULL, "error"));
    self->buttons = chf_ui_add(self, chf_wrap_box_new());
}

GtkWidget *chf_seat_form_new(ChfAnswerFunc answer, gpointer data) {
    ChfSeatForm *self = g_object_new(CHF_TYPE_SEAT_FORM, NULL);
    self->answer = answer;
    self->data = data;
    return GTK_WIDGET(self);
}
