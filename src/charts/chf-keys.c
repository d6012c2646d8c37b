#include "charts/chf-keys.h"

#include "charts/chf-references.h"
#include "charts/chf-text.h"

/* In font sizes. */
#define FONT 0.9
#define LINE_LENGTH 2.0
#define LINE_WIDTH 0.14
#define MARKER_ROOM 1.0
#define INNER_GAP 0.4
#define GAP_BELOW 0.2
#define OUTER_GAP 1.0

static const ChfKey *key_at(const ChfFrame *frame, guint i) {
    return &g_array_index(frame->plot->keys, ChfKey, i);
}

static double indent_of(const ChfFrame *frame, guint i) {
    if (key_at(frame, i)->style == CHF_TRACK_POINTS && !key_at(frame, i)->is_hollow &&
        frame->marks_colours)
        return 0;
    return frame->em *
           (INNER_GAP + (key_at(frame, i)->style == CHF_TRACK_POINTS ? MARKER_ROOM : LINE_LENGTH));
}

GArray *chf_keys_make(const ChfFrame *frame, ChfBox *room) {
    GArray *labels = chf_text_array_new();
    double row = FONT * CHF_LINE_HEIGHT * frame->em;
    double left = room->left;
    gboolean is_wanted = frame->has_data || frame->plot->panels->len > 0;
    for (guint i = 0; frame->is_live && i < frame->plot->keys->len; i++)
        is_wanted |= key_at(frame, i)->is_hidden;
    for (guint i = 0; is_wanted && i < frame->plot->keys->len; i++) {
        double indent = indent_of(frame, i);
        ChfText label = chf_text_make(
            key_at(frame, i)->label,
            (ChfTextStyle){.size = FONT * frame->em,
                           .max_width = fmax(chf_box_width(room) - indent, frame->em)});
        if (i == 0 || left + indent + label.width > room->right) {
            left = room->left;
            room->top += row;
        }
        label.x = left + indent;
        label.y = room->top - row;
        left = label.x + label.width + OUTER_GAP * frame->em;
        g_array_append_val(labels, label);
    }
    room->top += labels->len > 0 ? GAP_BELOW * frame->em : 0;
    return labels;
}

void chf_keys_paint(const GArray *labels, const ChfFrame *frame, cairo_t *cr) {
    cairo_save(cr);
    for (guint i = 0; i < labels->len; i++) {
        const ChfText *label = &g_array_index(labels, ChfText, i);
        const ChfKey *key = key_at(frame, i);
        double left = label->x - indent_of(frame, i);
        double right = label->x - INNER_GAP * frame->em;
        double y = label->y + label->height / 2;
        chf_palette_use_ink(cr, key->is_hidden ? CHF_INK_QUIET : CHF_INK_TEXT, frame->dark);
        (key->is_hidden ? chf_text_paint_struck : chf_text_paint)(label, cr);
        if (key->is_hidden)
            continue;
        if (key->style == CHF_TRACK_REFERENCE)
            chf_references_use_dashes(frame, key->pattern, cr);
        else
            chf_palette_use_dashes(cr, key->pattern, LINE_WIDTH * frame->em);
        if (key->style != CHF_TRACK_POINTS) {
            cairo_move_to(cr, left, y);
            cairo_line_to(cr, right, y);
            cairo_stroke(cr);
        }
        if (key->is_hollow) {
            chf_references_paint_mark(frame, key->pattern, (ChfPlace){(left + right) / 2, y}, cr);
        } else if (!frame->marks_colours &&
                   (key->style == CHF_TRACK_POINTS || key->style == CHF_TRACK_PATH)) {
            chf_palette_trace_marker(cr, key->pattern, (left + right) / 2, y,
                                     CHF_MARKER_RADIUS * frame->em);
            cairo_fill(cr);
        }
    }
    cairo_restore(cr);
}

const char *chf_keys_label_at(const GArray *labels, const ChfFrame *frame, ChfPlace place) {
    int i = chf_text_array_find(labels, place.x, place.y, (INNER_GAP + MARKER_ROOM) * frame->em);
    return i >= 0 && !key_at(frame, i)->is_hollow ? key_at(frame, i)->label : NULL;
}
