/* The names along an axis of categories. Where they are crowded they shrink, turn upwards, are cut
 * short, and at last only every so many is shown. */
#pragma once

#include "charts/chf-frame.h"
#include "charts/chf-text.h"

typedef struct {
    GArray *texts; /* ChfText */
    guint stride;  /* text i names category i × stride */
    gboolean upwards;
    double depth; /* how far they reach from the axis */
} ChfCategoryNames;

/* For an axis of `length`, along the bottom or up the side. */
ChfCategoryNames chf_category_names_make(char **all, const ChfScale *scale, gboolean level,
                                         double length, double most_depth, double em);
void chf_category_names_clear(ChfCategoryNames *self);

/* `edge` is the y below which they go, or the x to whose left they go. */
void chf_category_names_place(ChfCategoryNames *self, const ChfScale *scale, gboolean level,
                              double edge);
void chf_category_names_paint(const ChfCategoryNames *self, cairo_t *cr);
