/* Where a network's agents are drawn. It is the same each time, and never changes once it is in a
 * plot, so all the frames of a run can share one. */
#pragma once

#include "core/chf-network.h"

typedef struct ChfLayout ChfLayout;

/* `network` was made from `description`, and is NULL for the complete graph. Neither is kept. It
 * can take half a second. */
ChfLayout *chf_layout_new(JsonObject *description, const ChfNetwork *network, guint n_agents);

/* Tells what to call the next `count` agents, under the pointer. */
void chf_layout_add_group(ChfLayout *self, const char *name, guint count);

ChfLayout *chf_layout_ref(ChfLayout *self);
void chf_layout_unref(ChfLayout *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfLayout, chf_layout_unref)

/* How many nodes and edges it has, its mean degree, and whether the edges are left out. */
char *chf_layout_describe(const ChfLayout *self);
