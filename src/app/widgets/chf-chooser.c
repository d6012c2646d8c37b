#include "app/widgets/chf-chooser.h"

#include "app/widgets/chf-ui.h"

#define WIDTH 30 /* characters */

struct _ChfChooser {
    GtkBox parent_instance;
    GtkDropDown *list;
    GStrv texts;
    gboolean is_quiet;
};

G_DEFINE_FINAL_TYPE(ChfChooser, chf_chooser, GTK_TYPE_BOX)

guint chf_chooser_get(ChfChooser *self) {
    guint place = gtk_drop_down_get_selected(self->list);
    return place != GTK_INVALID_LIST_POSITION ? place : 0;
}

void chf_chooser_set(ChfChooser *self, guint place) {
    self->is_quiet = TRUE;
    gtk_drop_down_set_selected(self->list, place);
    self->is_quiet = FALSE;
}

void chf_chooser_offer(ChfChooser *self, const char *const *texts) {
    if (g_strv_equal((const char *const *)self->texts, texts)) {
        return;
    }
    guint kept = 0;
    for (guint i = 0; texts[i] != NULL; i++) {
        kept = g_strcmp0(texts[i], self->texts[chf_chooser_get(self)]) == 0 ? i : kept;
    }
    g_strfreev(self->texts);
    self->texts = g_strdupv((char **)texts);
    g_autoptr(GtkStringList) model = gtk_string_list_new(texts);
    self->is_quiet = TRUE;
    gtk_drop_down_set_model(self->list, G_LIST_MODEL(model));
    chf_chooser_set(self, kept);
}

static void on_selected(ChfChooser *self) {
    if (!self->is_quiet) {
        g_signal_emit_by_name(self, "chosen");
    }
}

static void chf_chooser_finalize(GObject *object) {
    g_strfreev(CHF_CHOOSER(object)->texts);
    G_OBJECT_CLASS(chf_chooser_parent_class)->finalize(object);
}

static void chf_chooser_class_init(ChfChooserClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = chf_chooser_finalize;
    g_signal_new("chosen", CHF_TYPE_CHOOSER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
}

static void chf_chooser_init(ChfChooser *self) {
    self->texts = g_new0(char *, 1);
}

ChfChooser *chf_chooser_new(const char *label, GCallback on_chosen, gpointer data) {
    ChfChooser *self =
        g_object_new(CHF_TYPE_CHOOSER, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 3, NULL);
    chf_ui_add(self, chf_ui_line(label, "caption dim-label"));
    self->list =
        GTK_DROP_DOWN(chf_ui_add(self, chf_ui_named(gtk_drop_down_new(NULL, NULL), label)));
    chf_ui_keep_within(self->list, WIDTH);
    g_signal_connect_object(self->list, "notify::selected", G_CALLBACK(on_selected), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_swapped(self, "chosen", on_chosen, data);
    return self;
}
