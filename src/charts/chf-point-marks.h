/* The marks of CHF_MARK_POINTS: markers, or bins where too many are in view. */
#pragma once

#include "charts/chf-frame.h"

void chf_point_marks_paint(const ChfFrame *frame, cairo_t *cr);
