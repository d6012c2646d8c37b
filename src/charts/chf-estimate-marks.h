/* The markers and whiskers of CHF_MARK_ESTIMATES. */
#pragma once

#include "charts/chf-frame.h"

void chf_estimate_marks_paint(const ChfFrame *frame, cairo_t *cr);
