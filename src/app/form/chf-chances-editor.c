/* For one list at a time, the chances of its items under each of a table's names. */
#include "app/form/chf-editor.h"
#include "app/widgets/chf-ui.h"
#include "core/chf-param-tables.h"

#include <glib/gi18n.h>

typedef struct {
    ChfEdit *edit;
    JsonObject *defaults; /* the whole table, with nothing changed */
    JsonObject *changed;
    GStrv lists;
    GtkDropDown *chooser;
    GtkWidget *cards;
} Editor;

/* Its name and list are the keys in `defaults`. */
typedef struct {
    Editor *editor;
    const char *name, *list;
    JsonNode *usual;
    GtkWidget *reset;
    AdwBin *holder;
} Card;

static void free_editor(gpointer data) {
    Editor *self = data;
    json_object_unref(self->defaults);
    json_object_unref(self->changed);
    g_strfreev(self->lists);
    g_free(self);
}

static JsonNode *find(JsonObject *table, const char *name, const char *list) {
    return chf_names_look_up(chf_json_as_object(chf_names_look_up(table, name)), list);
}

/* Takes `shares`, which is NULL for the defaults. Only what differs from those is kept. */
static void set_shares(JsonNode *shares, gpointer data) {
    const Card *card = data;
    Editor *self = card->editor;
    g_autoptr(JsonNode) given = shares;
    JsonObject *changed = json_object_new();
    CHF_JSON_FOREACH(self->defaults, name, lists) {
        CHF_JSON_FOREACH(json_node_get_object(lists), list, usual) {
            JsonNode *own = usual == card->usual ? given : find(self->changed, name, list);
            g_autofree char *path = chf_path_join(name, list);
            if (own != NULL && !chf_json_equal(own, usual)) {
                chf_json_put(changed, path, chf_json_copy(own));
            }
        }
    }
    json_object_unref(self->changed);
    self->changed = changed;
    gtk_widget_set_sensitive(card->reset, find(changed, card->name, card->list) != NULL);
    self->edit->func(chf_json_take_object(chf_json_copy_object(changed)), self->edit->data);
}

static void show_sliders(Card *card) {
    JsonNode *own = find(card->editor->changed, card->name, card->list);
    g_auto(GStrv) items = chf_names_of(card->usual);
    adw_bin_set_child(card->holder, chf_share_sliders_new(items, own != NULL ? own : card->usual,
                                                          card->name, (ChfEdit){set_shares, card}));
    gtk_widget_set_sensitive(card->reset, own != NULL);
}

static void on_reset(gpointer data) {
    Card *card = data;
    set_shares(NULL, card);
    show_sliders(card);
    gtk_widget_child_focus(GTK_WIDGET(card->holder), GTK_DIR_TAB_FORWARD);
}

static void add_card(Editor *self, const char *name, const char *list) {
    GtkWidget *box = chf_ui_add(
        self->cards, chf_ui_styled(gtk_box_new(GTK_ORIENTATION_VERTICAL, 4), "card setting"));
    GtkWidget *head = chf_ui_add(box, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    gtk_widget_set_hexpand(chf_ui_add(head, chf_ui_line(name, "heading")), TRUE);
    g_autofree char *reset_name = g_strdup_printf(_("Reset %s"), name);
    Card *card = g_new(Card, 1);
    *card = (Card){self, name, list, find(self->defaults, name, list)};
    g_object_set_data_full(G_OBJECT(box), "chf-card", card, g_free);
    card->reset = chf_ui_add(head, chf_ui_named(gtk_button_new_with_label(_("Reset")), reset_name));
    chf_ui_on_click(chf_ui_styled(card->reset, "flat small"), on_reset, card, NULL);
    card->holder = ADW_BIN(chf_ui_add(box, adw_bin_new()));
    show_sliders(card);
}

static void show_cards(Editor *self) {
    guint chosen = gtk_drop_down_get_selected(self->chooser);
    chf_ui_empty(self->cards);
    CHF_JSON_FOREACH(self->defaults, name, lists) {
        if (chosen < g_strv_length(self->lists)) {
            add_card(self, name, self->lists[chosen]);
        }
    }
}

GtkWidget *chf_chances_editor_new(const ChfEditorSpec *spec, ChfEdit edit) {
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 12);
    ChfEdit *attached = chf_editor_attach(box, edit);
    g_autoptr(JsonNode) nothing = chf_json_take_object(json_object_new());
    JsonObject *defaults = chf_rule_context_in_effect(spec->context, spec->param, nothing);
    if (defaults == NULL) {
        chf_ui_add(box, chf_ui_label(_("These follow from the other rules, one of which is wrong. "
                                       "Put that right first."),
                                     "warning"));
        return box;
    }
    Editor *self = g_new(Editor, 1);
    *self = (Editor){attached, defaults,
                     chf_json_as_object(spec->value) != NULL
                         ? chf_json_copy_object(json_node_get_object(spec->value))
                         : json_object_new(),
                     chf_rule_context_names(spec->context, spec->param->lists)};
    g_object_set_data_full(G_OBJECT(box), "chf-chances-editor", self, free_editor);
    GtkWidget *head = chf_ui_add(box, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
    chf_ui_add(head, gtk_label_new(_("Chances for")));
    self->chooser = GTK_DROP_DOWN(chf_ui_add(
        head, chf_ui_named(gtk_drop_down_new_from_strings((const char *const *)self->lists),
                           _("Chances for"))));
    self->cards = chf_ui_add(box, gtk_box_new(GTK_ORIENTATION_VERTICAL, 12));
    gtk_widget_set_sensitive(self->cards, !spec->frozen);
    g_signal_connect_swapped(self->chooser, "notify::selected", G_CALLBACK(show_cards), self);
    show_cards(self);
    return box;
}
