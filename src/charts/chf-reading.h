/* A mark's values in words, for whoever points at it. */
#pragma once

#include "charts/chf-frame.h"

char *chf_reading_of_value(const ChfFrame *frame, const ChfSeries *series, gsize i);
char *chf_reading_of_fit(const ChfSeries *series);
/* At a place on it. */
char *chf_reading_of_reference(const ChfFrame *frame, const ChfReference *reference,
                               ChfPlace place);
