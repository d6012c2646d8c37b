/* The decisions of agents that were asked alike, at one temperature, counted run by run. */
#pragma once

#include "analysis/chf-stats.h"
#include "core/chf-twinning.h"

typedef struct ChfDecisions ChfDecisions;

ChfDecisions *chf_decisions_new(const ChfCondition *condition);
void chf_decisions_free(ChfDecisions *self);

/* `run` is any number above 0 that differs from that of the run before. */
void chf_decisions_add(ChfDecisions *self, gint64 run, const ChfDecision *decision);

gint64 chf_decisions_count(const ChfDecisions *self);
guint chf_decisions_count_runs(const ChfDecisions *self);

/* The game's fit to all of them. */
JsonObject *chf_decisions_fit(const ChfDecisions *self);

/* Nats per decision, on runs that were left out of the fit. */
typedef struct {
    ChfEstimate twin, table;
    ChfEstimate gain; /* the table's less the twin's */
} ChfLogLoss;

gboolean chf_decisions_hold_out(const ChfDecisions *self, ChfLogLoss *loss, GError **error);

typedef struct {
    guint rate;           /* a place in the game's `rates` */
    double at;            /* NAN for all of the rate's decisions */
    ChfEstimate observed; /* its n counts decisions */
    double fitted;
} ChfRate;

/* ChfRate: for each rate that has decisions, their total, and then each place along the axis. */
GArray *chf_decisions_rates(const ChfDecisions *self, JsonObject *fit, GError **error);
