#include "app/transcripts/chf-time-slider.h"

#include "app/widgets/chf-ui.h"
#include "charts/chf-run-plots.h"

#include <glib/gi18n.h>

#define PLAYING_MS 12000
#define LONGEST_FRAME_MS 300
#define FRAMES_PER_PAGE 10

struct _ChfTimeSlider {
    GtkBox parent_instance;
    GtkWidget *button, *scale;
    GtkAdjustment *position; /* a place in `frames` */
    const ChfChronicle *chronicle;
    GArray *frames;
    guint timer;
    gboolean untouched; /* it shows the turning point, but would play from the start */
};

G_DEFINE_FINAL_TYPE(ChfTimeSlider, chf_time_slider, GTK_TYPE_BOX)

static guint current_frame(ChfTimeSlider *self) {
    return (guint)lround(gtk_adjustment_get_value(self->position));
}

guint chf_time_slider_moment(ChfTimeSlider *self) {
    return g_array_index(self->frames, guint, current_frame(self));
}

static void show_button(ChfTimeSlider *self) {
    gboolean playing = self->timer != 0;
    const char *name = playing ? _("Pause Playback") : _("Play");
    gtk_button_set_icon_name(GTK_BUTTON(self->button), playing ? "media-playback-pause-symbolic"
                                                               : "media-playback-start-symbolic");
    gtk_widget_set_tooltip_text(chf_ui_named(self->button, name), name);
}

void chf_time_slider_pause(ChfTimeSlider *self) {
    g_clear_handle_id(&self->timer, g_source_remove);
    show_button(self);
}

static gboolean is_at_end(ChfTimeSlider *self) {
    return current_frame(self) + 1 >= self->frames->len;
}

static gboolean on_tick(gpointer data) {
    ChfTimeSlider *self = data;
    gtk_adjustment_set_value(self->position, current_frame(self) + 1);
    if (is_at_end(self)) {
        chf_time_slider_pause(self);
    }
    return G_SOURCE_CONTINUE;
}

static void on_clicked(ChfTimeSlider *self) {
    if (self->timer != 0 || self->chronicle == NULL) {
        chf_time_slider_pause(self);
        return;
    }
    if (self->untouched || is_at_end(self)) {
        self->untouched = FALSE;
        gtk_adjustment_set_value(self->position, 0);
    }
    self->timer =
        g_timeout_add(MIN(PLAYING_MS / self->frames->len, LONGEST_FRAME_MS), on_tick, self);
    show_button(self);
}

static void on_moved(ChfTimeSlider *self) {
    if (self->chronicle == NULL) {
        return;
    }
    self->untouched = FALSE;
    g_autofree char *step = g_strdup_printf(
        _("Step %'ld"),
        (long)chf_chronicle_moment(self->chronicle, chf_time_slider_moment(self))->step);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->scale), GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT,
                                   step, -1);
    g_signal_emit_by_name(self, "moved");
}

static gboolean on_dragged(ChfTimeSlider *self) {
    chf_time_slider_pause(self);
    return FALSE;
}

void chf_time_slider_set_run(ChfTimeSlider *self, const ChfChronicle *chronicle) {
    chf_time_slider_pause(self);
    self->chronicle = NULL;
    g_clear_pointer(&self->frames, g_array_unref);
    if (chronicle == NULL) {
        return;
    }
    self->frames = chf_stream_frames(chronicle);
    guint turning_point = chf_chronicle_turning_point(chronicle);
    guint first = 0;
    while (g_array_index(self->frames, guint, first) < turning_point) {
        first++;
    }
    gtk_adjustment_configure(self->position, first, 0, self->frames->len - 1, 1, FRAMES_PER_PAGE,
                             0);
    self->chronicle = chronicle;
    on_moved(self);
    self->untouched = TRUE;
}

static void chf_time_slider_finalize(GObject *object) {
    ChfTimeSlider *self = CHF_TIME_SLIDER(object);
    g_clear_handle_id(&self->timer, g_source_remove);
    g_clear_pointer(&self->frames, g_array_unref);
    G_OBJECT_CLASS(chf_time_slider_parent_class)->finalize(object);
}

static void chf_time_slider_class_init(ChfTimeSliderClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = chf_time_slider_finalize;
    g_signal_new("moved", CHF_TYPE_TIME_SLIDER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
}

static void chf_time_slider_init(ChfTimeSlider *self) {
    self->button = chf_ui_add(self, chf_ui_styled(gtk_button_new(), "circular"));
    self->scale =
        chf_ui_add(self, chf_ui_named(gtk_scale_new(GTK_ORIENTATION_HORIZONTAL, NULL), _("Time")));
    self->position = gtk_range_get_adjustment(GTK_RANGE(self->scale));
    gtk_range_set_round_digits(GTK_RANGE(self->scale), 0);
    gtk_widget_set_hexpand(self->scale, TRUE);
    show_button(self);
    g_signal_connect_swapped(self->button, "clicked", G_CALLBACK(on_clicked), self);
    g_signal_connect_swapped(self->scale, "value-changed", G_CALLBACK(on_moved), self);
    g_signal_connect_swapped(self->scale, "change-value", G_CALLBACK(on_dragged), self);
    g_signal_connect(self, "unmap", G_CALLBACK(chf_time_slider_pause), NULL);
}
