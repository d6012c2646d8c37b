/* The options of `figure` that go into its views. */
#pragma once

#include "charts/chf-view.h"
#include "store/chf-project.h"

/* As on the command line: NULL where an option was left out. */
typedef struct {
    GStrv with, only, hidden, order;
    /* Each is given once for all the panels, or once for each. */
    GStrv against, colour, facet, title, x_label, y_label, x_range, y_range;
} ChfViewOptions;

void chf_view_options_clear(ChfViewOptions *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ChfViewOptions, chf_view_options_clear)

/* Appends its GOptionEntries. */
void chf_view_options_offer(ChfViewOptions *self, GArray *entries);

/* Replaces each of the ChfViews with one that has the options. */
gboolean chf_view_options_apply(const ChfViewOptions *self, GPtrArray *views, ChfProject *project,
                                GError **error);
