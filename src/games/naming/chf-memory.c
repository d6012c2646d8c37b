#include "games/naming/chf-memory.h"

#include "core/chf-distribution.h"

#define FAINTEST_WEIGHT 0.1

guint32 chf_memory_pick(const Rules *rules, const ChfInventories *inventories, guint32 agent,
                        double temperature, guint64 random, GArray *scratch) {
    guint32 size = inventories->holders[agent].size;
    const double *weights = chf_inventories_weights(inventories, agent);
    double sharpness = rules->pick == PICK_FAMILIAR ? 0 : temperature;
    if (sharpness != 1) {
        g_array_append_vals(g_array_set_size(scratch, 0), weights, size);
        chf_weights_temper((gpointer)scratch->data, size, sharpness);
        weights = (gpointer)scratch->data;
    }
    double total = 0;
    for (guint32 place = 0; place < size; place++) {
        total += weights[place];
    }
    double target = chf_random_unit(random) * total;
    guint32 place = 0;
    double sum = weights[0];
    while (sum < target && place + 1 < size) {
        sum += weights[++place];
    }
    return chf_inventories_row(inventories, agent)[place];
}

void chf_memory_fade(const Rules *rules, ChfInventories *inventories, guint32 agent) {
    double *weights = chf_inventories_weights(inventories, agent);
    for (guint32 place = 0; place < inventories->holders[agent].size; place++) {
        weights[place] *= 1 - rules->forgetting;
    }
}

void chf_memory_succeed(const Rules *rules, ChfInventories *inventories, guint32 agent,
                        guint32 name) {
    if (inventories->weights != NULL) {
        double *weights = chf_inventories_weights(inventories, agent);
        guint32 place = chf_inventories_place(inventories, agent, name);
        weights[rules->on_success == SUCCESS_KEEP ? place : 0] = weights[place] + 1;
    }
    if (rules->on_success == SUCCESS_KEEP) {
        chf_inventories_prefer(inventories, agent, name);
    } else {
        chf_inventories_collapse(inventories, agent, name);
    }
}

/* Of those that weigh the same, the one held longest. */
static guint32 lightest_place(const ChfInventories *inventories, guint32 agent) {
    const double *weights = chf_inventories_weights(inventories, agent);
    guint32 lightest = 0;
    for (guint32 place = 1; place < inventories->holders[agent].size; place++) {
        lightest = weights[place] < weights[lightest] ? place : lightest;
    }
    return lightest;
}

static void drop_faint(ChfInventories *inventories, guint32 agent) {
    while (inventories->holders[agent].size > 1) {
        guint32 place = lightest_place(inventories, agent);
        if (chf_inventories_weights(inventories, agent)[place] >= FAINTEST_WEIGHT) {
            return;
        }
        chf_inventories_drop(inventories, agent, place);
    }
}

void chf_memory_forget(const Rules *rules, ChfInventories *inventories, guint32 agent,
                       guint32 name) {
    gboolean overfull = inventories->holders[agent].size > rules->memory_size;
    if (rules->memory == MEMORY_WEIGHTED) {
        drop_faint(inventories, agent);
    } else if (rules->memory == MEMORY_TOP && overfull) {
        chf_inventories_drop(inventories, agent, lightest_place(inventories, agent));
    } else if (rules->memory == MEMORY_LAST) {
        chf_inventories_move_last(inventories, agent,
                                  chf_inventories_place(inventories, agent, name));
        if (overfull) {
            chf_inventories_drop(inventories, agent, 0);
        }
    }
}
