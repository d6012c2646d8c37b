#include "games/naming/chf-inventories.h"

#include <math.h>
#include <sys/mman.h>

#define CACHE_LINE 64
#define HUGE_PAGE (2 << 20)

/* Meetings land anywhere in a table, so with small pages each would have to look its page up. */
static gpointer new_table(gsize bytes, int filling) {
    gboolean is_large = bytes >= HUGE_PAGE;
    gpointer table = g_aligned_alloc(bytes, 1, is_large ? HUGE_PAGE : CACHE_LINE);
    if (is_large) {
        madvise(table, bytes, MADV_HUGEPAGE);
    }
    return memset(table, filling, bytes);
}

static guint32 *new_rows(gsize n_agents, gsize stride) {
    return new_table(n_agents * stride * sizeof(guint32), 0xff);
}

static void mark_names(const ChfInventories *self, guint32 agent) {
    for (guint32 place = 0; place < self->holders[agent].size; place++) {
        chf_inventories_mark(self, agent, chf_inventories_row(self, agent)[place]);
    }
}

static void unmark_names(const ChfInventories *self, guint32 agent) {
    for (guint32 place = 0; place < self->holders[agent].size; place++) {
        *chf_inventories_sieve(self, agent, chf_inventories_row(self, agent)[place]) = 0;
    }
}

/* A larger sieve lets less through, but is slower for its size. */
static void fit_sieves(ChfInventories *self) {
    g_aligned_free(self->sieves);
    self->sieve_bits = (gsize)1 << g_bit_storage(MAX(self->stride, 8 * CACHE_LINE) - 1);
    self->sieves = new_table(self->n_agents * self->sieve_bits / 8, 0);
    for (guint32 agent = 0; agent < self->n_agents; agent++) {
        mark_names(self, agent);
    }
}

/* An odd number of cache lines, or the rows' first lines would crowd a few of the cache's sets. */
static gsize stride_for(double names) {
    return ((gsize)ceil(names / CHF_INVENTORY_BLOCK) | 1) * CHF_INVENTORY_BLOCK;
}

void chf_inventories_init(ChfInventories *self, gsize n_agents, gboolean weighed) {
    *self = (ChfInventories){
        .n_agents = n_agents,
        .stride = CHF_INVENTORY_BLOCK,
        .rows = new_rows(n_agents, CHF_INVENTORY_BLOCK),
        .holders = g_new0(ChfHolder, n_agents),
        .weights = weighed ? g_new(double, (n_agents * CHF_INVENTORY_BLOCK)) : NULL,
        .uses = g_new0(ChfNameUse, n_agents),
        .n_uses = n_agents,
        .live = g_array_new(FALSE, FALSE, sizeof(guint32)),
        .n_log2_n = g_new0(double, n_agents + 1),
    };
    fit_sieves(self);
    for (gsize n = 2; n <= n_agents; n++) {
        self->n_log2_n[n] = (double)n * log2((double)n);
    }
}

void chf_inventories_clear(ChfInventories *self) {
    g_aligned_free(self->rows);
    g_aligned_free(self->sieves);
    g_free(self->weights);
    g_free(self->holders);
    g_free(self->uses);
    g_array_unref(self->live);
    g_free(self->n_log2_n);
}

void chf_inventories_empty(ChfInventories *self) {
    for (guint32 agent = 0; agent < self->n_agents; agent++) {
        unmark_names(self, agent);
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
    double *weights = self->weights != NULL ? g_new(double, (self->n_agents * stride)) : NULL;
    for (guint32 agent = 0; agent < self->n_agents; agent++) {
        gsize size = self->holders[agent].size;
        memcpy(rows + agent * stride, chf_inventories_row(self, agent), size * sizeof(guint32));
        if (weights != NULL) {
            memcpy(weights + agent * stride, chf_inventories_weights(self, agent),
                   size * sizeof(double));
        }
    }
    g_aligned_free(self->rows);
    g_free(self->weights);
    self->rows = rows;
    self->weights = weights;
    self->stride = stride;
    fit_sieves(self);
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

static void make_room_for(ChfInventories *self, guint32 name) {
    gsize n_uses = name + name / 8 + 1;
    self->uses = g_renew(ChfNameUse, self->uses, n_uses);
    memset(self->uses + self->n_uses, 0, (n_uses - self->n_uses) * sizeof(ChfNameUse));
    self->n_uses = n_uses;
}

void chf_inventories_coin(ChfInventories *self, guint32 agent, guint32 name) {
    if (name >= self->n_uses) {
        make_room_for(self, name);
    }
    if (self->uses[name].holders == 0) {
        /* A spelled name can die and be coined again, and must not be in `live` twice. */
        if (name >= self->n_agents && self->live->len > self->names) {
            forget_dead_names(self);
        }
        g_array_append_val(self->live, name);
        self->names++;
    }
    chf_inventories_learn(self, agent, name);
}

void chf_inventories_move_last(ChfInventories *self, guint32 agent, guint32 place) {
    gsize n_later = self->holders[agent].size - 1 - place;
    guint32 *names = chf_inventories_row(self, agent) + place;
    guint32 name = names[0];
    memmove(names, names + 1, n_later * sizeof(guint32));
    names[n_later] = name;
    if (self->weights != NULL) {
        double *weights = chf_inventories_weights(self, agent) + place;
        double weight = weights[0];
        memmove(weights, weights + 1, n_later * sizeof(double));
        weights[n_later] = weight;
    }
}

void chf_inventories_drop(ChfInventories *self, guint32 agent, guint32 place) {
    ChfHolder *holder = &self->holders[agent];
    guint32 *row = chf_inventories_row(self, agent);
    guint32 name = row[place];
    chf_inventories_move_last(self, agent, place);
    row[--holder->size] = CHF_NO_NAME;
    *chf_inventories_sieve(self, agent, name) = 0;
    mark_names(self, agent);
    self->names -= --self->uses[name].holders == 0;
    self->words--;
    if (holder->size == 0) {
        self->uses[name].preferrers--;
    } else if (holder->preferred == name) {
        chf_inventories_prefer(self, agent, row[0]);
    }
}

guint32 *chf_inventories_list_preferred(const ChfInventories *self) {
    guint32 *preferred = g_new(guint32, self->n_agents);
    for (guint32 agent = 0; agent < self->n_agents; agent++) {
        preferred[agent] = chf_inventories_preferred(self, agent);
    }
    return preferred;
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
