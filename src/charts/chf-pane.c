#include "charts/chf-pane.h"

#include "charts/chf-guides.h"
#include "charts/chf-marks.h"
#include "charts/chf-network-plot.h"
#include "charts/chf-references.h"

#include <glib/gi18n.h>

static ChfText make_no_data(const ChfFrame *frame) {
    gboolean any_hidden = FALSE;
    for (guint i = 0; i < frame->plot->series->len; i++)
        any_hidden |= chf_frame_series(frame, i)->is_hidden;
    ChfText text =
        chf_text_make(any_hidden ? _("Hidden") : _("No data"), (ChfTextStyle){.size = frame->em});
    text.x = (frame->area.left + frame->area.right - text.width) / 2;
    text.y = (frame->area.top + frame->area.bottom - text.height) / 2;
    return text;
}

/* How many rows the guides' labels need shows only once the axes stand. */
static void place_axes(ChfPane *self, ChfBox room) {
    ChfBox rest = room;
    for (;;) {
        self->axes = chf_axes_make(&self->frame, rest);
        double bottom = chf_guides_place_labels(self->guide_labels, &self->frame, &room, rest.top);
        if (bottom <= rest.top)
            return;
        rest.top = bottom;
        chf_axes_clear(&self->axes);
    }
}

static ChfPane *finish(ChfPane *self) {
    if (!self->frame.has_data)
        self->no_data = make_no_data(&self->frame);
    return self;
}

ChfPane *chf_pane_new(const ChfFrame *frame, ChfBox room) {
    ChfPane *self = g_new0(ChfPane, 1);
    self->frame = *frame;
    self->guide_labels = chf_guides_make_labels(frame, &room);
    if (frame->plot->layout != NULL)
        chf_network_plot_place(&self->frame, room);
    else
        place_axes(self, room);
    double margin = 0;
    self->names = chf_references_place_names(&self->frame, &margin);
    /* On screen, the axes would jump as a chart is zoomed. */
    if (margin > 0 && !frame->is_live && frame->plot->layout == NULL) {
        chf_axes_clear(&self->axes);
        g_array_unref(self->names);
        room.right -= margin;
        place_axes(self, room);
        self->names = chf_references_place_names(&self->frame, &margin);
    }
    return finish(self);
}

ChfPane *chf_pane_new_panel(const ChfFrame *frame, ChfBox room, double depth) {
    ChfPane *self = g_new0(ChfPane, 1);
    self->frame = *frame;
    self->axes = chf_axes_make(&self->frame, room);
    ChfBox above = {self->frame.area.left, room.top - depth, self->frame.area.right, room.top};
    self->guide_labels = chf_guides_make_labels(frame, &above);
    chf_guides_place_labels(self->guide_labels, &self->frame, &above, room.top);
    for (guint i = 0; i < self->guide_labels->len; i++) {
        ChfText *label = &g_array_index(self->guide_labels, ChfText, i);
        if (label->y < above.top)
            chf_text_clear(label);
    }
    self->names = chf_references_place_names(&self->frame, &(double){0});
    return finish(self);
}

void chf_pane_free(ChfPane *self) {
    if (self->frame.plot->layout == NULL)
        chf_axes_clear(&self->axes);
    g_array_unref(self->guide_labels);
    g_array_unref(self->names);
    chf_text_clear(&self->no_data);
    g_free(self);
}

void chf_pane_paint(const ChfPane *self, cairo_t *cr) {
    const ChfFrame *frame = &self->frame;
    if (frame->plot->layout != NULL) {
        chf_network_plot_paint(frame, cr);
    } else {
        chf_axes_paint(&self->axes, frame, cr);
        chf_guides_paint_beneath(frame, cr);
        chf_marks_paint(frame, cr);
    }
    chf_references_paint(self->names, frame, cr);
    chf_guides_paint(self->guide_labels, frame, cr);
    chf_palette_use_ink(cr, CHF_INK_QUIET, frame->dark);
    chf_text_paint(&self->no_data, cr);
}
