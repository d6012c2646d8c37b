#include "app/widgets/chf-check-list.h"

#include "app/widgets/chf-ui.h"

#define MOST_ROWS_UNSCROLLED 8
#define SCROLLED_HEIGHT 255 /* half a row shows that there are more */

struct _ChfCheckList {
    AdwBin parent_instance;
    GtkListView *list;
    GtkStringList *labels; /* the list's */
    GArray *checked;       /* gboolean */
};

G_DEFINE_FINAL_TYPE(ChfCheckList, chf_check_list, ADW_TYPE_BIN)

gboolean chf_check_list_is_checked(const ChfCheckList *self, guint place) {
    return g_array_index(self->checked, gboolean, place);
}

void chf_check_list_append(ChfCheckList *self, const char *label, gboolean is_checked) {
    g_array_append_val(self->checked, is_checked);
    gtk_string_list_append(self->labels, label);
    if (self->checked->len == MOST_ROWS_UNSCROLLED + 1) {
        g_object_set(adw_bin_get_child(ADW_BIN(self)), "vscrollbar-policy", GTK_POLICY_AUTOMATIC,
                     "overlay-scrolling", FALSE, "min-content-height", SCROLLED_HEIGHT, NULL);
    }
}

static void on_toggled(GtkCheckButton *box, GtkListItem *item) {
    ChfCheckList *self = g_object_get_data(G_OBJECT(box), "chf-list");
    gboolean *is_checked =
        &g_array_index(self->checked, gboolean, gtk_list_item_get_position(item));
    if (*is_checked != gtk_check_button_get_active(box)) {
        *is_checked = !*is_checked;
        g_signal_emit_by_name(self, "changed");
    }
}

static void set_up_row(ChfCheckList *self, GtkListItem *item) {
    GtkWidget *box = g_object_new(GTK_TYPE_CHECK_BUTTON, "child", chf_ui_line(NULL, NULL), NULL);
    g_object_set_data(G_OBJECT(box), "chf-list", self);
    g_signal_connect_object(box, "toggled", G_CALLBACK(on_toggled), item, 0);
    gtk_list_item_set_child(item, box);
    gtk_list_item_set_activatable(item, FALSE);
}

static void bind_row(ChfCheckList *self, GtkListItem *item) {
    const char *label = gtk_string_object_get_string(gtk_list_item_get_item(item));
    GtkCheckButton *box = GTK_CHECK_BUTTON(chf_ui_named(gtk_list_item_get_child(item), label));
    chf_ui_set_line(gtk_check_button_get_child(box), label);
    gtk_check_button_set_active(box,
                                chf_check_list_is_checked(self, gtk_list_item_get_position(item)));
}

/* A new factory has each row bound again. */
static void make_rows(ChfCheckList *self) {
    g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
    g_signal_connect_swapped(factory, "setup", G_CALLBACK(set_up_row), self);
    g_signal_connect_swapped(factory, "bind", G_CALLBACK(bind_row), self);
    gtk_list_view_set_factory(self->list, factory);
}

void chf_check_list_check_all(ChfCheckList *self, gboolean is_checked) {
    for (guint i = 0; i < self->checked->len; i++) {
        g_array_index(self->checked, gboolean, i) = is_checked;
    }
    make_rows(self);
    g_signal_emit_by_name(self, "changed");
}

ChfCheckList *chf_check_list_new(void) {
    return g_object_new(CHF_TYPE_CHECK_LIST, NULL);
}

static void chf_check_list_finalize(GObject *object) {
    g_array_unref(CHF_CHECK_LIST(object)->checked);
    G_OBJECT_CLASS(chf_check_list_parent_class)->finalize(object);
}

static void chf_check_list_class_init(ChfCheckListClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = chf_check_list_finalize;
    g_signal_new("changed", CHF_TYPE_CHECK_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
}

static void chf_check_list_init(ChfCheckList *self) {
    self->checked = g_array_new(FALSE, FALSE, sizeof(gboolean));
    self->labels = gtk_string_list_new(NULL);
    GtkNoSelection *rows = gtk_no_selection_new(G_LIST_MODEL(self->labels));
    self->list = GTK_LIST_VIEW(
        chf_ui_styled(gtk_list_view_new(GTK_SELECTION_MODEL(rows), NULL), "plain-list"));
    adw_bin_set_child(ADW_BIN(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                                  GTK_POLICY_NEVER, "vscrollbar-policy",
                                                  GTK_POLICY_NEVER, "child", self->list, NULL));
    make_rows(self);
}
