#include "charts/chf-pane.h"

#include "charts/chf-axes.h"
#include "charts/chf-guides.h"
#include "charts/chf-hits.h"
#include "charts/chf-marks.h"
#include "charts/chf-network-plot.h"
#include "charts/chf-references.h"

#include <glib/gi18n.h>

struct ChfPane {
    ChfFrame frame;
    ChfText heading, no_data;
    GArray *guide_labels, *names;
    ChfAxes axes;
    ChfHits *hits;
};

static ChfText make_no_data(const ChfFrame *frame) {
    ChfText text = chf_text_make(_("No data"), (ChfTextStyle){.size = frame->em});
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

ChfPane *chf_pane_new(const ChfFrame *frame, const char *heading, ChfBox room) {
    ChfPane *self = g_new0(ChfPane, 1);
    self->frame = *frame;
    self->heading = chf_text_make(heading, (ChfTextStyle){.size = frame->em,
                                                          .bold = TRUE,
                                                          .max_width = chf_box_width(&room),
                                                          .cut_middle = TRUE});
    self->heading.y = room.top;
    room.top += self->heading.height;
    self->guide_labels = chf_guides_make_labels(frame, &room);
    if (frame->plot->layout != NULL)
        chf_network_plot_place(&self->frame, room);
    else
        place_axes(self, room);
    self->heading.x =
        fmin((self->frame.area.left + self->frame.area.right - self->heading.width) / 2,
             room.right - self->heading.width);
    self->names = chf_references_place_names(&self->frame);
    if (!frame->has_data)
        self->no_data = make_no_data(&self->frame);
    self->hits = chf_hits_new(&self->frame);
    return self;
}

void chf_pane_free(ChfPane *self) {
    chf_hits_free(self->hits);
    if (self->frame.plot->layout == NULL)
        chf_axes_clear(&self->axes);
    g_array_unref(self->guide_labels);
    g_array_unref(self->names);
    chf_text_clear(&self->no_data);
    chf_text_clear(&self->heading);
    g_free(self);
}

void chf_pane_paint(const ChfPane *self, cairo_t *cr) {
    const ChfFrame *frame = &self->frame;
    chf_palette_use_ink(cr, CHF_INK_TEXT, frame->dark);
    chf_text_paint(&self->heading, cr);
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

gboolean chf_pane_hit(const ChfPane *self, double x, double y, ChfHit *hit) {
    return chf_hits_find(self->hits, x, y, hit);
}
