/* The kind of agent that plays a fit to another's recorded decisions. A game with a ChfTwinning
 * lists it among its kinds, and finds each such group's fits in ChfGroup.twin. */
#pragma once

#include "core/chf-twinning.h"

#define CHF_TWIN_MAX_TEMPERATURES 200

typedef struct {
    JsonObject *twin;   /* the fits, and where they came from */
    double temperature; /* NAN: the only one that was fitted */
} ChfTwinAgent;

extern const ChfAgentKind chf_twin_kind;

typedef struct {
    double temperature; /* NAN where the source had none */
    gpointer loaded;    /* by ChfTwinning.load */
} ChfTwinFit;

struct ChfTwin {
    const ChfTwinning *twinning;
    const ChfTwinFit *fit; /* the one for the group's temperature */
    guint n_fits;
    ChfTwinFit fits[]; /* coldest first */
};

/* Checks the shape of a twin's JSON, but not what is inside each fit. */
gboolean chf_twin_check(JsonNode *value, const char *path, GError **error);

/* Refuses a twin of another game, and a temperature that was not fitted. */
ChfTwin *chf_twin_load(const ChfCondition *condition, const ChfGroup *group, GError **error);
void chf_twin_free(ChfTwin *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfTwin, chf_twin_free)

/* Whether two temperatures are one, but for the rounding of repeated steps. */
static inline gboolean chf_same_temperature(double a, double b) {
    return fabs(a - b) < 1e-7 || (isnan(a) && isnan(b));
}

/* A number, or null for NAN. */
JsonNode *chf_twin_temperature_node(double temperature);

/* For a temperature that moves in a run. Unless it is the same, the decision is out of range. */
const ChfTwinFit *chf_twin_nearest(const ChfTwin *self, double temperature);

/* "0.2, 0.7, 1.2", of a checked twin; NULL if its source had no temperature. */
char *chf_twin_list_temperatures(JsonObject *twin);

gboolean chf_condition_has_twins(const ChfCondition *condition);
