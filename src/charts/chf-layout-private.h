#pragma once

#include "charts/chf-frame.h"
#include "charts/chf-layout.h"
#include "core/chf-edges.h"

typedef struct {
    char *name;
    guint count;
} ChfLayoutGroup;

struct ChfLayout {
    guint n_agents;
    ChfPlace *places;     /* by agent, from 0 to `width` and `height` */
    double width, height; /* above 0 */
    double spacing;       /* the usual distance from an agent to the nearest */
    gboolean is_circle, is_grid;
    GArray *edges; /* those that are drawn: all, or none */
    guint64 n_edges;
    guint32 *degrees;   /* by agent */
    guint32 *community; /* by agent, or NULL */
    GArray *groups;     /* ChfLayoutGroup */
};

/* An order of the agents in which their groups are mixed. The factor is a prime. */
static inline guint32 chf_layout_mix(const ChfLayout *self, guint32 agent) {
    return (guint32)(agent * G_GUINT64_CONSTANT(2654435761) % self->n_agents);
}
