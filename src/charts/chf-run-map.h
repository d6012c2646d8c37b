/* A run's network, laid out once and coloured by name at any moment. */
#pragma once

#include "analysis/chf-chronicle.h"
#include "charts/chf-plot.h"

typedef struct ChfRunMap ChfRunMap;

/* Keeps a reference to `chronicle`. A large network's layout takes a while. */
ChfRunMap *chf_run_map_new(ChfChronicle *chronicle);
void chf_run_map_free(ChfRunMap *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfRunMap, chf_run_map_free)

ChfPlot *chf_run_map_plot(const ChfRunMap *self, guint moment);
