/* The names that each agent holds, and the rule by which a meeting changes them. The functions
 * that run at every step are inline. */
#pragma once

#include "core/chf-random.h"

#include <string.h>

#define CHF_NO_NAME G_MAXUINT32

/* A row is searched this many names at a time, so its unused places hold CHF_NO_NAME. */
#define CHF_INVENTORY_BLOCK 16

typedef struct {
    guint32 size;
    guint32 preferred; /* the name of its last success, else its first */
} ChfHolder;

typedef struct {
    guint32 holders;
    guint32 preferrers;
} ChfNameUse;

typedef struct {
    gsize n_agents;
    gsize stride;    /* the places in each agent's row */
    guint32 *rows;   /* one flat array keeps a meeting to two or three cache lines */
    double *weights; /* laid out as `rows`, and set by whoever adds a name; or NULL */
    /* Each agent has a sieve of `sieve_bits`, in which its names' bits are set. It spares most
     * searches of a row, as most names that an agent hears are new to it. */
    guint64 *sieves;
    gsize sieve_bits; /* a power of two */
    ChfHolder *holders;
    ChfNameUse *uses; /* by name */
    GArray *live; /* guint32: every name in use, and some that have died since the last census */
    gsize n_uses; /* how many names there is room for */
    double *n_log2_n; /* for each count of holders */
    gint64 words, names;
} ChfInventories;

void chf_inventories_init(ChfInventories *self, gsize n_agents, gboolean weighed);
void chf_inventories_clear(ChfInventories *self);
void chf_inventories_empty(ChfInventories *self);
void chf_inventories_widen(ChfInventories *self);

/* Gives a name to an agent who has none. */
void chf_inventories_coin(ChfInventories *self, guint32 agent, guint32 name);

/* Takes away the name at a place of the agent's row, and keeps the order of the rest. */
void chf_inventories_drop(ChfInventories *self, guint32 agent, guint32 place);
void chf_inventories_move_last(ChfInventories *self, guint32 agent, guint32 place);

/* chf_inventories_preferred() of each agent. */
guint32 *chf_inventories_list_preferred(const ChfInventories *self);

/* The largest share of agents with one preferred name, and the entropy of the names held, in bits.
 */
void chf_inventories_census(ChfInventories *self, double *consensus, double *entropy);

static inline guint32 *chf_inventories_row(const ChfInventories *self, guint32 agent) {
    return self->rows + agent * self->stride;
}

static inline double *chf_inventories_weights(const ChfInventories *self, guint32 agent) {
    return self->weights + agent * self->stride;
}

/* The word that has the name's bit. */
static inline guint64 *chf_inventories_sieve(const ChfInventories *self, guint32 agent,
                                             guint32 name) {
    return self->sieves + (agent * self->sieve_bits + (name & (self->sieve_bits - 1))) / 64;
}

static inline void chf_inventories_mark(const ChfInventories *self, guint32 agent, guint32 name) {
    *chf_inventories_sieve(self, agent, name) |= (guint64)1 << name % 64;
}

/* For a name that the agent holds. */
static inline guint32 chf_inventories_place(const ChfInventories *self, guint32 agent,
                                            guint32 name) {
    const guint32 *row = chf_inventories_row(self, agent);
    guint32 place = 0;
    while (row[place] != name) {
        place++;
    }
    return place;
}

static inline guint32 chf_inventories_preferred(const ChfInventories *self, guint32 agent) {
    return self->holders[agent].size > 0 ? self->holders[agent].preferred : CHF_NO_NAME;
}

/* One of the agent's names, each as likely. */
static inline guint32 chf_inventories_pick(const ChfInventories *self, guint32 agent,
                                           guint64 random) {
    return chf_inventories_row(self, agent)[chf_random_below(random, self->holders[agent].size)];
}

static inline gboolean chf_inventories_holds(const ChfInventories *self, guint32 agent,
                                             guint32 name) {
    typedef guint32 Lanes __attribute__((vector_size(16), may_alias));
    typedef guint64 Halves __attribute__((vector_size(16)));
    if ((*chf_inventories_sieve(self, agent, name) >> name % 64 & 1) == 0) {
        return FALSE;
    }
    const Lanes *block = (const Lanes *)chf_inventories_row(self, agent);
    Lanes found = {0};
    gint64 left = self->holders[agent].size;
    do {
        found |= (Lanes)((block[0] == name) | (block[1] == name) | (block[2] == name) |
                         (block[3] == name));
        block += 4;
        left -= CHF_INVENTORY_BLOCK;
    } while (left > 0);
    return (((Halves)found)[0] | ((Halves)found)[1]) != 0;
}

/* For a name that the agent lacks, where its row is neither full nor empty. */
static inline void chf_inventories_append(ChfInventories *self, guint32 agent, guint32 name) {
    chf_inventories_row(self, agent)[self->holders[agent].size++] = name;
    chf_inventories_mark(self, agent, name);
    self->uses[name].holders++;
    self->words++;
}

/* For a name that the agent lacks. */
static inline void chf_inventories_learn(ChfInventories *self, guint32 agent, guint32 name) {
    ChfHolder *holder = &self->holders[agent];
    if (G_UNLIKELY(holder->size == self->stride)) {
        chf_inventories_widen(self);
    } else if (G_UNLIKELY(holder->size == 0)) {
        holder->preferred = name;
        self->uses[name].preferrers++;
    }
    chf_inventories_append(self, agent, name);
}

/* For a name that the agent holds. */
static inline void chf_inventories_prefer(ChfInventories *self, guint32 agent, guint32 name) {
    self->uses[self->holders[agent].preferred].preferrers--;
    self->uses[name].preferrers++;
    self->holders[agent].preferred = name;
}

/* Likewise. */
static inline void chf_inventories_collapse(ChfInventories *self, guint32 agent, guint32 name) {
    ChfHolder *holder = &self->holders[agent];
    guint32 size = holder->size;
    if (size == 1) {
        return;
    }
    guint32 *row = chf_inventories_row(self, agent);
    ChfNameUse *uses = self->uses;
    gint64 died = 0;
    uses[name].holders++; /* so that the loop can drop every name alike */
    for (guint32 i = 0; i < size; i++) {
        died += --uses[row[i]].holders == 0;
        *chf_inventories_sieve(self, agent, row[i]) = 0;
        row[i] = CHF_NO_NAME;
    }
    row[0] = name;
    chf_inventories_mark(self, agent, name);
    chf_inventories_prefer(self, agent, name);
    holder->size = 1;
    self->names -= died;
    self->words -= size - 1;
}

/* The minimal rule. Returns whether the listener, whose row is neither full nor empty, knew the
 * name. */
static inline gboolean chf_inventories_meet(ChfInventories *self, guint32 speaker, guint32 listener,
                                            guint32 name) {
    if (!chf_inventories_holds(self, listener, name)) {
        chf_inventories_append(self, listener, name);
        return FALSE;
    }
    chf_inventories_collapse(self, speaker, name);
    chf_inventories_collapse(self, listener, name);
    return TRUE;
}

static inline gboolean chf_inventories_agree(const ChfInventories *self) {
    return self->names == 1 && self->words == (gint64)self->n_agents;
}
