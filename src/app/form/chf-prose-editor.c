/* Text of many lines, in a box that grows with it. */
#include "app/form/chf-editor.h"
#include "app/widgets/chf-ui.h"

#define MARGIN 8
#define LINE_GAP 4 /* tells a new line from one that wraps */
#define LEAST_HEIGHT 52
#define MOST_HEIGHT 220

GtkWidget *chf_text_view_new(const char *name) {
    return chf_ui_named(g_object_new(GTK_TYPE_TEXT_VIEW, "wrap-mode", GTK_WRAP_WORD_CHAR,
                                     "accepts-tab", FALSE, "pixels-below-lines", LINE_GAP,
                                     "left-margin", MARGIN, "right-margin", MARGIN, "top-margin",
                                     MARGIN, "bottom-margin", MARGIN, NULL),
                        name);
}

GtkWidget *chf_text_view_frame(GtkWidget *view) {
    GtkWidget *frame =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "has-frame",
                     TRUE, "overflow", GTK_OVERFLOW_HIDDEN, "hexpand", TRUE, "child", view, NULL);
    return chf_ui_styled(frame, "card");
}

char *chf_text_buffer_text(GtkTextBuffer *buffer) {
    char *text = NULL;
    g_object_get(buffer, "text", &text, NULL);
    return text;
}

static void on_typed(GtkTextBuffer *buffer, ChfEdit *edit) {
    g_autofree char *text = chf_text_buffer_text(buffer);
    edit->func(chf_json_new_string(text), edit->data);
}

static gboolean measure_again(gpointer view) {
    gtk_widget_queue_resize(view);
    return G_SOURCE_REMOVE;
}

/* A text view learns its height only while it is being laid out, too late for that frame. */
static void on_height_changed(GtkWidget *view) {
    g_idle_add_full(G_PRIORITY_DEFAULT_IDLE, measure_again, g_object_ref(view), g_object_unref);
}

/* GTK keeps the wheel even where there is nothing to scroll, which would stop the form. */
static void on_range_changed(GtkAdjustment *range, GtkWidget *frame) {
    chf_ui_heed_wheel(frame, gtk_adjustment_get_upper(range) > gtk_adjustment_get_page_size(range));
}

GtkWidget *chf_prose_editor_new(const ChfEditorSpec *spec, ChfEdit edit) {
    GtkWidget *view = chf_text_view_new(spec->name);
    GtkWidget *frame = chf_text_view_frame(view);
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(view));
    g_autofree char *text = spec->value != NULL ? chf_json_display(spec->value) : g_strdup("");
    gtk_text_buffer_set_text(buffer, text, -1);
    g_object_set(frame, "propagate-natural-height", TRUE, "min-content-height", LEAST_HEIGHT,
                 "max-content-height", MOST_HEIGHT, NULL);
    GtkAdjustment *range = gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(frame));
    g_signal_connect_object(range, "notify::upper", G_CALLBACK(on_height_changed), view,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(range, "changed", G_CALLBACK(on_range_changed), frame, 0);
    g_signal_connect(buffer, "changed", G_CALLBACK(on_typed), chf_editor_attach(frame, edit));
    return frame;
}
