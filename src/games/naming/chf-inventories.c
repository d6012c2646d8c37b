#include "games/naming/chf-inventories.h"

#include <math.h>

#define CACHE_LINE 64

static guint32 *new_rows(gsize n_agents, gsize stride) {
    guint32 *rows = g_aligned_alloc(n_agents * stride, sizeof(guint32), CACHE_LINE);
    return memset(rows, 0xff, n_agents * stride * sizeof(guint32));
}

/* An odd number of cache lines, or the rows' first lines would crowd a few of the cache's sets. */
static gsize stride_for(double names) {
    return ((gsize)ceil(names / CHF_INVENTORY_BLOCK) | 1) * CHF_INVENTORY_BLOCK;
}

void chf_inventories_init(ChfInventories *self, gsize n_agents, gsize n_names) {
    *self = (ChfInventories){
        .n_agents = n_agents,
        .stride = CHF_INVENTORY_BLOCK,
        .rows = new_rows(n_agents, CHF_INVENTORY_BLOCK),
        .holders = g_new0(ChfHolder, n_agents),
        .uses = g_new0(ChfNameUse, n_names),
        .n_uses = n_names,
        .live = g_array_new(FALSE, FALSE, sizeof(guint32)),
        .n_log2_n = g_new0(double, n_agents + 1),
    };
    for (gsize n = 2; n <= n_agents; n++) {
        self->n_log2_n[n] = (double)n * log2((double)n);
    }
}

void chf_inventories_clear(ChfInventories *self) {
    g_aligned_free(self->rows);
    g_free(self->holders);
    g_free(self->uses);
    g_array_unref(self->live);
    g_free(self->n_log2_n);
}

void chf_inventories_empty(ChfInventories *self) {
    for (guint32 agent = 0; agent < self->n_agents; agent++) {
        memset(chf_inventories_row(self, agent), 0xff, self->holders[agent].size * sizeof(guint32));
        self->holders[agent].size = 0;
    }
    memset(self->uses, 0, self->n_uses * sizeof(ChfNameUse));
    g_array_set_size(self->live, 0);
    self->words = self->names = 0;
}

/* With fresh names the longest inventory reaches about 2.3 sqrt(N), so one widening is the rule. */
void chf_inventories_widen(ChfInventories *self) {
    double likely = fmin(2.6 * sqrt((double)self->n_agents), (double)self->names);
    gsize stride = stride_for(fmax(likely, 1.25 * (double)self->stride));
    guint32 *rows = new_rows(self->n_agents, stride);
    for (guint32 agent = 0; agent < self->n_agents; agent++) {
        memcpy(rows + agent * stride, chf_inventories_row(self, agent),
               self->holders[agent].size * sizeof(guint32));
    }
    g_aligned_free(self->rows);
    self->rows = rows;
    self->stride = stride;
}

static void forget_dead_names(ChfInventories *self) {
    guint kept = 0;
    for (guint i = 0; i < self->live->len; i++) {
        guint32 name = g_array_index(self->live, guint32, i);
        g_array_index(self->live, guint32, kept) = name;
        kept += self->uses[name].holders > 0;
    }
    g_array_set_size(self->live, kept);
}

void chf_inventories_coin(ChfInventories *self, guint32 agent, guint32 name) {
    if (self->uses[name].holders == 0) {
        /* A listed name can die and be coined again, and must not be in `live` twice. */
        if (name >= self->n_agents && self->live->len > self->names) {
            forget_dead_names(self);
        }
        g_array_append_val(self->live, name);
        self->names++;
    }
    chf_inventories_learn(self, agent, name);
}

void chf_inventories_census(ChfInventories *self, double *consensus, double *entropy) {
    if (self->live->len > self->names) {
        forget_dead_names(self);
    }
    guint32 most = 0;
    double sum = 0;
    for (guint i = 0; i < self->live->len; i++) {
        ChfNameUse use = self->uses[g_array_index(self->live, guint32, i)];
        most = MAX(most, use.preferrers);
        sum += self->n_log2_n[use.holders];
    }
    double words = (double)self->words;
    *consensus = (double)most / (double)self->n_agents;
    *entropy = self->names == 0 ? NAN : self->names == 1 ? 0 : log2(words) - sum / words;
}
