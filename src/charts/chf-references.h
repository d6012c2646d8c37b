/* The lines and marks that data is read against: what theory predicts, a frontier, a reserve. */
#pragma once

#include "charts/chf-frame.h"
#include "charts/chf-text.h"

/* Returns a ChfText for each reference that is named and has room, clear of the others and of as
 * many marks as can be. The frame must be placed. `margin` is the room right of the axes, for names
 * that would cover marks; it is set to what those need. */
GArray *chf_references_place_names(const ChfFrame *frame, double *margin);

/* Whether one of those names, within the axes, covers no mark or line. */
gboolean chf_references_name_is_clear(const ChfFrame *frame, const ChfText *name);

void chf_references_paint(const GArray *names, const ChfFrame *frame, cairo_t *cr);

/* Sets the pen for a reference's line, but for its colour. */
void chf_references_use_dashes(const ChfFrame *frame, guint pattern, cairo_t *cr);

void chf_references_paint_mark(const ChfFrame *frame, guint pattern, ChfPlace place, cairo_t *cr);

/* Reads the reference nearest to a place, and any others there; FALSE if none is within `reach`. */
gboolean chf_references_find(const ChfFrame *frame, ChfPlace place, double reach, ChfHit *hit);
