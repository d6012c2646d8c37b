/* A checked design and its conditions. Once stored it never changes, so threads share it. */
#pragma once

#include "core/chf-condition.h"

typedef struct {
    JsonObject *json; /* with every default resolved */
    const ChfGame *game;
    const char *name;
    gint64 seed;
    gint64 replications;
    double budget_usd;     /* NAN: no cap */
    GPtrArray *factors;    /* their names, as in `vary`; then a tournament's */
    GPtrArray *conditions; /* ChfCondition, sorted by their levels */
    gboolean imported;     /* its runs were played elsewhere, and no more can be */
} ChfDesign;

ChfDesign *chf_design_new(JsonObject *given, GError **error);

/* A design as it was stored. It takes `conditions` as they are, instead of deriving them anew. */
ChfDesign *chf_design_restore(JsonObject *stored, GPtrArray *conditions, GError **error);

/* For the caller to fill in. Takes `json`. */
ChfDesign *chf_design_new_empty(const ChfGame *game, JsonObject *json);

/* Puts a condition's levels in the order of the factors of a design's JSON, as its label has them.
 */
void chf_design_order_levels(JsonObject *json, JsonObject *varied);

gboolean chf_design_check_name(const char *name, GError **error);

ChfDesign *chf_design_ref(ChfDesign *self);
void chf_design_unref(ChfDesign *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfDesign, chf_design_unref)

/* The JSON in a design file of up to 4 MiB. */
JsonObject *chf_design_read_file(const char *path, GError **error);

/* The runs that a condition is to have. Imported conditions need not all have as many. */
gint64 chf_design_runs_of(const ChfDesign *self, guint cell);
gint64 chf_design_count_runs(const ChfDesign *self);

/* NULL if it has none of that identity. */
const ChfCondition *chf_design_find_condition(const ChfDesign *self, const char *identity);

/* A ChfModel for each entry of `models` that some agent uses; the array borrows them. */
GPtrArray *chf_design_models(const ChfDesign *self);

/* Fails with CHF_ERROR_FROZEN. */
gboolean chf_design_check_not_imported(const ChfDesign *self, GError **error);

/* How `after` differs, other than by more replications and levels; or NULL. */
char *chf_design_find_change(const ChfDesign *before, const ChfDesign *after);

/* Passes if `after` only adds replications and levels to `before`; else CHF_ERROR_FROZEN. */
gboolean chf_design_check_extends(const ChfDesign *before, const ChfDesign *after, GError **error);
