#include "app/explorer/chf-panel-picker.h"

#include "app/explorer/chf-form-parts.h"
#include "app/widgets/chf-ui.h"
#include "charts/chf-figure.h"

#include <glib/gi18n.h>

struct _ChfPanelPicker {
    GtkBox parent_instance;
    GtkDropDown *chooser;
    GtkWidget *earlier, *later;
    GPtrArray *views;
    guint place;
    gboolean filling;
};

G_DEFINE_FINAL_TYPE(ChfPanelPicker, chf_panel_picker, GTK_TYPE_BOX)

guint chf_panel_picker_get_place(const ChfPanelPicker *self) {
    return self->place;
}

static void pick(ChfPanelPicker *self, guint place) {
    GtkStringList *letters = GTK_STRING_LIST(gtk_drop_down_get_model(self->chooser));
    guint listed = g_list_model_get_n_items(G_LIST_MODEL(letters));
    self->filling = TRUE;
    gtk_string_list_splice(letters, self->views->len, listed - self->views->len, NULL);
    gtk_drop_down_set_selected(self->chooser, place);
    self->filling = FALSE;
    self->place = place;
    gtk_widget_set_sensitive(self->earlier, place > 0);
    gtk_widget_set_sensitive(self->later, place + 1 < self->views->len);
    gtk_widget_set_visible(GTK_WIDGET(self), self->views->len > 1);
    g_signal_emit_by_name(self, "changed");
}

static void on_chosen(ChfPanelPicker *self) {
    guint place = gtk_drop_down_get_selected(self->chooser);
    if (!self->filling && place < self->views->len) {
        pick(self, place);
    }
}

static void move_to(ChfPanelPicker *self, guint place) {
    g_ptr_array_insert(self->views, (int)place, g_ptr_array_steal_index(self->views, self->place));
    pick(self, place);
}

static void move_earlier(gpointer self) {
    move_to(self, CHF_PANEL_PICKER(self)->place - 1);
}

static void move_later(gpointer self) {
    move_to(self, CHF_PANEL_PICKER(self)->place + 1);
}

static void remove_chart(gpointer data) {
    ChfPanelPicker *self = data;
    g_ptr_array_remove_index(self->views, self->place);
    pick(self, MIN(self->place, self->views->len - 1));
}

static GtkWidget *add_button(ChfPanelPicker *self, const char *icon, const char *name,
                             void (*func)(gpointer)) {
    GtkWidget *button = chf_ui_add(self, chf_ui_icon_button(icon, name));
    chf_ui_on_click(button, func, self, NULL);
    return button;
}

GtkWidget *chf_panel_picker_new(GPtrArray *views) {
    ChfPanelPicker *self = g_object_new(CHF_TYPE_PANEL_PICKER, "spacing", 2, NULL);
    self->views = g_ptr_array_ref(views);
    GtkStringList *letters = gtk_string_list_new(NULL);
    for (guint i = 0; i < views->len; i++) {
        gtk_string_list_take(letters, g_strdup_printf(_("Chart %c"), chf_figure_letter(i)));
    }
    self->chooser = GTK_DROP_DOWN(chf_ui_add(
        self, chf_ui_named(gtk_drop_down_new(G_LIST_MODEL(letters), NULL), _("Chart to edit"))));
    gtk_widget_set_hexpand(GTK_WIDGET(self->chooser), TRUE);
    self->earlier = add_button(self, "go-previous-symbolic", _("Move Chart Earlier"), move_earlier);
    self->later = add_button(self, "go-next-symbolic", _("Move Chart Later"), move_later);
    add_button(self, "user-trash-symbolic", _("Remove Chart"), remove_chart);
    pick(self, 0);
    g_signal_connect_object(self->chooser, "notify::selected", G_CALLBACK(on_chosen), self,
                            G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}

static void chf_panel_picker_finalize(GObject *object) {
    g_ptr_array_unref(CHF_PANEL_PICKER(object)->views);
    G_OBJECT_CLASS(chf_panel_picker_parent_class)->finalize(object);
}

static void chf_panel_picker_class_init(ChfPanelPickerClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = chf_panel_picker_finalize;
    chf_form_add_signal(CHF_TYPE_PANEL_PICKER);
}

static void chf_panel_picker_init(ChfPanelPicker *self) {
}
