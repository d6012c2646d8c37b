/* Every figure of an experiment, for a submission. */
#pragma once

#include "charts/chf-saved-figure.h"

typedef struct {
    char *name; /* a chart's key or a saved figure's name */
    char *stem; /* the same, fit for a file's name, and like no other in the list */
    gboolean is_saved;
    GPtrArray *plots; /* ChfPlot; NULL if there is a `problem` */
    ChfFigure figure; /* of `plots`: at a saved figure's size, or else the default */
    char *problem;    /* why a saved figure cannot be drawn, or NULL */
} ChfGalleryFigure;

/* ChfGalleryFigure: the charts that apply, a tournament's, those of its scoring passes, and the
 * saved figures that use the experiment. Hold the project still first. */
GArray *chf_gallery_list(ChfProject *project, ChfExperiment *experiment, GError **error);
