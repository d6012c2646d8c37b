/* The naming game's settings. */
#pragma once

#include "core/chf-condition.h"

#define CHF_MAX_OBJECTS 20

typedef enum { ASK_SPEAKER, ASK_LISTENER, ASK_BOTH } Ask;
typedef enum { SUCCESS_COLLAPSE, SUCCESS_KEEP } OnSuccess;
typedef enum { MEMORY_ALL, MEMORY_LAST, MEMORY_WEIGHTED, MEMORY_TOP } Memory;
typedef enum { PICK_RANDOM, PICK_FAMILIAR } Pick;
typedef enum { HISTORY_NONE, HISTORY_LAST, HISTORY_SIMILAR } HistoryRule;

typedef struct {
    JsonObject *name_prior, *network;
    JsonArray *objects;
    const char *embedding_model;
    gint64 max_steps; /* 0: scaled to the population */
    gint64 memory_size, history_size, votes;
    double consensus; /* NAN: every agent holds the same single name */
    double forgetting;
    int ask, on_success, memory, pick, history;
    gboolean interaction;
} Rules;

extern const ChfParam chf_naming_rules[];

static inline guint chf_naming_count_objects(const Rules *rules) {
    return json_array_get_length(rules->objects);
}

/* Whether a name is said in proportion to its weight. */
static inline gboolean chf_naming_picks_by_weight(const Rules *rules) {
    return rules->on_success == SUCCESS_KEEP || rules->memory == MEMORY_WEIGHTED;
}

static inline gboolean chf_naming_needs_weights(const Rules *rules) {
    return chf_naming_picks_by_weight(rules) || rules->memory == MEMORY_TOP ||
           rules->pick == PICK_FAMILIAR;
}

/* For ChfParam.why_idle. */
const char *chf_naming_idle_in_control(const ChfCondition *condition, const ChfGroup *owner);

gint64 chf_naming_max_steps(const ChfCondition *condition);
double chf_naming_run_bytes(const ChfCondition *condition);
gboolean chf_naming_check_rules(const ChfCondition *condition, GError **error);
