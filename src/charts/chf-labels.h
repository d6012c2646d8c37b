/* Shortens a set of labels so that they can still be told apart. */
#pragma once

#include "charts/chf-text.h"

/* Returns the labels (one or more, valid UTF-8) without the words that all begin or end with. */
GPtrArray *chf_labels_trim(const GPtrArray *labels);

/* Returns a ChfText for each of the `chosen` (guint) among `labels`. If an ellipsis would make two
 * read the same, each is given its number. */
GArray *chf_labels_fit(const GPtrArray *labels, const GArray *chosen, ChfTextStyle style);

gboolean chf_labels_are_shortened(const GArray *texts);
