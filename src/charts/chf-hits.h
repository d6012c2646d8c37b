/* Finds the mark under the pointer, in a time that does not grow with the number of points. */
#pragma once

#include "charts/chf-frame.h"

typedef struct ChfHits ChfHits;

/* The frame must be placed, and must outlive the result. */
ChfHits *chf_hits_new(const ChfFrame *frame);
void chf_hits_free(ChfHits *hits);

gboolean chf_hits_find(const ChfHits *hits, double x, double y, ChfHit *hit);
