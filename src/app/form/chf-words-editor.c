/* A list of words or phrases, one to a line, so that a whole list can be pasted. */
#include "app/form/chf-editor.h"
#include "app/widgets/chf-ui.h"
#include "core/chf-param-tables.h"

#include <glib/gi18n.h>

#define HANGING_INDENT 24 /* tells a line that wraps from the next entry */

static void on_typed(GtkTextBuffer *buffer, ChfEdit *edit) {
    g_autofree char *text = chf_text_buffer_text(buffer);
    g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", -1);
    JsonArray *words = json_array_new();
    for (char **line = lines; *line != NULL; line++) {
        if (*g_strstrip(*line) != '\0') {
            json_array_add_string_element(words, *line);
        }
    }
    edit->func(chf_json_take_array(words), edit->data);
}

GtkWidget *chf_words_editor_new(const ChfEditorSpec *spec, ChfEdit edit) {
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    g_autofree char *hint = g_strdup_printf(_("One to a line, up to %u"), (guint)spec->param->max);
    chf_ui_add(box, chf_ui_label(hint, "caption dim-label"));
    GtkWidget *view = chf_text_view_new(spec->name);
    gtk_text_view_set_indent(GTK_TEXT_VIEW(view), -HANGING_INDENT);
    gtk_text_view_set_editable(GTK_TEXT_VIEW(view), !spec->frozen);
    gtk_widget_set_vexpand(chf_ui_add(box, chf_text_view_frame(view)), TRUE);
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(view));
    g_auto(GStrv) words = chf_names_of(spec->value);
    g_autofree char *text = g_strjoinv("\n", words);
    gtk_text_buffer_set_text(buffer, text, -1);
    g_signal_connect(buffer, "changed", G_CALLBACK(on_typed), chf_editor_attach(box, edit));
    return box;
}
