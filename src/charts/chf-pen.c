#include "charts/chf-pen.h"

#define BORDER 2.0 /* in font sizes */

ChfPen chf_pen_make(const ChfFrame *frame, cairo_t *cr) {
    const ChfBox *area = &frame->area;
    double gap = BORDER * frame->em;
    cairo_new_sub_path(cr);
    return (ChfPen){
        cr, {area->left - gap, area->top - gap, area->right + gap, area->bottom + gap}, {NAN, NAN}};
}

static void line_within(const ChfPen *self, ChfPlace place) {
    const ChfBox *border = &self->border;
    cairo_line_to(self->cr, CLAMP(place.x, border->left, border->right),
                  CLAMP(place.y, border->top, border->bottom));
}

/* Moving its ends to the border would tilt a line, unless it is first split where it crosses. */
static void trace_crossings(const ChfPen *self, ChfPlace from, ChfPlace to) {
    const ChfBox *border = &self->border;
    double shares[] = {
        (border->left - from.x) / (to.x - from.x), (border->right - from.x) / (to.x - from.x),
        (border->top - from.y) / (to.y - from.y), (border->bottom - from.y) / (to.y - from.y)};
    for (double reached = 0; reached < 1;) {
        double next = 1;
        for (gsize i = 0; i < G_N_ELEMENTS(shares); i++)
            next = shares[i] > reached && shares[i] < next ? shares[i] : next;
        if (next < 1)
            line_within(self, chf_place_between(from, to, next));
        reached = next;
    }
}

void chf_pen_to(ChfPen *self, ChfPlace place) {
    if (isnan(place.x + place.y)) {
        cairo_new_sub_path(self->cr);
    } else {
        trace_crossings(self, self->last, place);
        line_within(self, place);
    }
    self->last = place;
}
