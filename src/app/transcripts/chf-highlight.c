#include "app/transcripts/chf-highlight.h"

#include "app/widgets/chf-ui.h"

#define LEAD_BYTES 60

static void highlight_label(GtkLabel *label, const ChfSearch *search, gsize from) {
    g_autoptr(GArray) hits = chf_search_hits(search, gtk_label_get_text(label) + from);
    g_autoptr(PangoAttrList) marks = hits->len > 0 ? pango_attr_list_new() : NULL;
    for (guint i = 0; i < hits->len; i++) {
        /* Black on yellow, in a light theme and a dark one. */
        PangoAttribute *colours[] = {pango_attr_background_new(0xf9f9, 0xe2e2, 0x5c5c),
                                     pango_attr_foreground_new(0, 0, 0)};
        for (gsize j = 0; j < G_N_ELEMENTS(colours); j++) {
            colours[j]->start_index = (guint)from + g_array_index(hits, ChfHit, i).start;
            colours[j]->end_index = (guint)from + g_array_index(hits, ChfHit, i).end;
            pango_attr_list_insert(marks, colours[j]);
        }
    }
    gtk_label_set_attributes(label, marks);
}

GtkWidget *chf_highlight(GtkWidget *widget, const ChfSearch *search, gsize from) {
    if (GTK_IS_LABEL(widget)) {
        highlight_label(GTK_LABEL(widget), search, from);
    } else if (widget != NULL) {
        for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL;
             child = gtk_widget_get_next_sibling(child)) {
            chf_highlight(child, search, 0);
        }
    }
    return widget;
}

char *chf_excerpt_with_hit(const char *text, const ChfSearch *search, guint room) {
    g_autoptr(GArray) hits = chf_search_hits(search, text);
    const ChfHit *first = hits->len > 0 ? &g_array_index(hits, ChfHit, 0) : NULL;
    if (first == NULL || first->end <= room || first->start <= LEAD_BYTES) {
        return chf_ui_excerpt(text);
    }
    g_autofree char *rest =
        chf_ui_excerpt(g_utf8_find_prev_char(text, text + first->start - LEAD_BYTES));
    return g_strconcat("…", rest, NULL);
}
