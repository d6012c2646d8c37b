/* Finds the mark under the pointer. */
#pragma once

#include "charts/chf-frame.h"

/* The frame must be placed. */
gboolean chf_hits_find(const ChfFrame *frame, double x, double y, ChfHit *hit);
