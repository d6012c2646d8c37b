/* A slider and an entry for each of some shares, which always sum to 1. */
#include "app/form/chf-editor.h"
#include "app/widgets/chf-ui.h"
#include "core/chf-shares.h"

#include <glib/gi18n.h>

#define NAME_CHARACTERS 16
#define SHARE_CHARACTERS 8

typedef struct Sliders Sliders;

typedef struct {
    Sliders *sliders;
    GtkWidget *editor;
    double before_typing;
} Line;

struct Sliders {
    ChfEdit *edit;
    GStrv names;
    ChfShares shares;
    Line lines[CHF_LIST_MAX_ITEMS];
    GtkWidget *complaint, *repair;
};

static void free_sliders(gpointer data) {
    g_strfreev(((Sliders *)data)->names);
    g_free(data);
}

/* What is being typed in `except` stays as it is. */
static void report(Sliders *self, const Line *except) {
    for (guint i = 0; i < self->shares.n; i++) {
        if (&self->lines[i] != except) {
            chf_number_editor_show(self->lines[i].editor, chf_shares_get(&self->shares, i));
        }
    }
    gtk_widget_set_visible(self->repair, FALSE);
    self->edit->func(
        chf_json_take_object(chf_shares_write(&self->shares, (const char *const *)self->names)),
        self->edit->data);
}

static guint place_of(const Line *line) {
    return (guint)(line - line->sliders->lines);
}

/* Text that is no share counts for nothing, not even for the part of it that was typed first. */
static void on_set(JsonNode *value, gpointer data) {
    const Line *line = data;
    Sliders *self = line->sliders;
    double share = chf_json_as_number(value);
    gboolean sound = share >= 0 && share <= 1;
    const char *text = chf_json_as_string(value);
    gboolean unfinished = text != NULL && text[strspn(text, ".,")] == '\0';
    json_node_unref(value);
    gtk_widget_set_visible(self->complaint, !sound && !unfinished);
    chf_shares_set(&self->shares, place_of(line), sound ? share : MIN(line->before_typing, 1));
    report(self, line);
}

static void on_enter(Line *line) {
    line->before_typing = chf_shares_get(&line->sliders->shares, place_of(line));
}

static void on_leave(Line *line) {
    if (line->sliders->shares.set_at[place_of(line)] > 0) {
        chf_number_editor_show(line->editor,
                               chf_shares_get(&line->sliders->shares, place_of(line)));
        gtk_widget_set_visible(line->sliders->complaint, FALSE);
    }
}

static void on_repair(gpointer data) {
    Sliders *self = data;
    chf_shares_scale(&self->shares);
    gtk_widget_child_focus(self->lines[0].editor, GTK_DIR_TAB_FORWARD);
    report(self, NULL);
}

static void add_line(Sliders *self, GtkGrid *grid, guint place, const char *title,
                     JsonObject *given) {
    static const ChfParam range = {.type = CHF_PARAM_NUMBER, .max = 1, .step = 0.01};
    Line *line = &self->lines[place];
    g_autoptr(JsonNode) nothing = chf_json_new_number(0);
    JsonNode *value = chf_names_look_up(given, self->names[place]);
    g_autofree char *name = g_strdup_printf(_("%s: %s"), title, self->names[place]);
    *line = (Line){
        self,
        chf_slider_editor_new(&(ChfEditorSpec){&range, value != NULL ? value : nothing, name},
                              (ChfEdit){on_set, line}),
        chf_shares_get(&self->shares, place)};
    GtkWidget *label = chf_ui_line(self->names[place], NULL);
    gtk_label_set_max_width_chars(GTK_LABEL(label), NAME_CHARACTERS);
    gtk_grid_attach(grid, label, 0, (int)place, 1, 1);
    gtk_grid_attach(grid, line->editor, 1, (int)place, 1, 1);

    GtkWidget *entry = gtk_widget_get_last_child(line->editor);
    g_object_set(entry, "width-chars", SHARE_CHARACTERS, "max-width-chars", SHARE_CHARACTERS, NULL);
    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "enter", G_CALLBACK(on_enter), line);
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_leave), line);
    gtk_widget_add_controller(entry, focus);
}

static gboolean is_sound(JsonNode *value, const char *const *names) {
    static const ChfParam shares = {.type = CHF_PARAM_SHARES};
    g_autofree double *read = g_new(double, g_strv_length((char **)names) + 1);
    return value != NULL && chf_param_check(&shares, value, "", NULL) &&
           chf_shares_read(json_node_get_object(value), names, "", read, NULL);
}

GtkWidget *chf_share_sliders_new(GStrv names, JsonNode *value, const char *title, ChfEdit edit) {
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    Sliders *self = g_new0(Sliders, 1);
    self->edit = chf_editor_attach(box, edit);
    self->names = g_strdupv(names);
    g_object_set_data_full(G_OBJECT(box), "chf-share-sliders", self, free_sliders);
    JsonObject *given = chf_json_as_object(value);
    chf_shares_init(&self->shares, (const char *const *)names, given);

    GtkWidget *grid = chf_ui_add(box, g_object_new(GTK_TYPE_GRID, "row-spacing", 4, NULL));
    for (guint i = 0; i < self->shares.n; i++) {
        add_line(self, GTK_GRID(grid), i, title, given);
    }
    self->complaint =
        chf_ui_add(box, chf_ui_label(_("A share is a number from 0 to 1"), "caption error"));
    gtk_widget_set_visible(self->complaint, FALSE);
    self->repair = chf_ui_add(box, gtk_button_new_with_label(_("Scale These to Sum to 1")));
    g_object_set(self->repair, "halign", GTK_ALIGN_START, "visible",
                 self->shares.n > 0 && !is_sound(value, (const char *const *)names), NULL);
    chf_ui_on_click(self->repair, on_repair, self, NULL);
    return box;
}
