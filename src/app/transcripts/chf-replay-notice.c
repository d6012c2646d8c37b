#include "app/transcripts/chf-replay-notice.h"

#include "app/widgets/chf-ui.h"

#include <glib/gi18n.h>

#define DELAY_MS 150

struct _ChfReplayNotice {
    GtkBox parent_instance;
    GtkWidget *notice, *spinner, *text;
    guint delay;
};

G_DEFINE_FINAL_TYPE(ChfReplayNotice, chf_replay_notice, GTK_TYPE_BOX)

/* With no text, it shows the child. */
static void show(ChfReplayNotice *self, const char *text, gboolean working) {
    chf_ui_set_text(self->text, text);
    g_object_set(self->spinner, "visible", working, "spinning", working, NULL);
    gtk_widget_set_visible(self->notice, text != NULL);
    gtk_widget_set_visible(gtk_widget_get_next_sibling(self->notice), text == NULL);
}

static gboolean on_delay_over(gpointer data) {
    ChfReplayNotice *self = data;
    self->delay = 0;
    show(self, _("Replaying the run…"), TRUE);
    return G_SOURCE_REMOVE;
}

void chf_replay_notice_begin(ChfReplayNotice *self) {
    if (self->delay == 0) {
        self->delay = g_timeout_add(DELAY_MS, on_delay_over, self);
    }
}

void chf_replay_notice_end(ChfReplayNotice *self, const GError *error) {
    g_autofree char *text = error != NULL ? chf_ui_sentence(error->message) : NULL;
    g_clear_handle_id(&self->delay, g_source_remove);
    show(self, text, FALSE);
}

static void chf_replay_notice_dispose(GObject *object) {
    g_clear_handle_id(&CHF_REPLAY_NOTICE(object)->delay, g_source_remove);
    G_OBJECT_CLASS(chf_replay_notice_parent_class)->dispose(object);
}

static void chf_replay_notice_class_init(ChfReplayNoticeClass *klass) {
    G_OBJECT_CLASS(klass)->dispose = chf_replay_notice_dispose;
}

static void chf_replay_notice_init(ChfReplayNotice *self) {
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "vexpand", TRUE, NULL);
    self->notice =
        chf_ui_add(self, chf_ui_styled(gtk_box_new(GTK_ORIENTATION_VERTICAL, 12), "padded"));
    g_object_set(self->notice, "visible", FALSE, "vexpand", TRUE, "valign", GTK_ALIGN_CENTER,
                 "halign", GTK_ALIGN_CENTER, NULL);
    self->spinner = chf_ui_add(self->notice, chf_ui_named(gtk_spinner_new(), _("Replaying")));
    gtk_widget_set_size_request(self->spinner, 32, 32);
    self->text = chf_ui_add(self->notice, chf_ui_label(NULL, "dim-label"));
}
