/* The rows of scoring passes. Each is an experiment of its own that is in no list. */
#pragma once

#include "store/chf-experiment.h"

typedef struct {
    gint64 id;
    JsonObject *json, *prompts;
    gint64 rules_version;
    GHashTable *conditions; /* from an identity to a pointer to its id */
} ChfStoredPass;

/* An experiment's ChfStoredPasses, oldest first; or with an `id`, that one alone. */
GPtrArray *chf_passes_read(ChfProject *project, gint64 experiment, gint64 id, GError **error);

typedef struct {
    gint64 experiment;
    const ChfDesign *design;
    const char *codebook;
    /* Whether the pass that is stored may become this one, though it has results. */
    gboolean (*check_change)(gconstpointer data, gint64 id, ChfProject *project, GError **error);
    gconstpointer data;
} ChfPassToStore;

/* Claims the pass `*id` and replaces it; with 0, adds one and sets `*id`. */
gboolean chf_passes_store(ChfProject *project, const ChfPassToStore *pass, gint64 *id,
                          GError **error);

gboolean chf_passes_delete(ChfProject *project, gint64 id, GError **error);
