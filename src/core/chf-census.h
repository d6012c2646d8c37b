/* What a population's run shows of itself when it is replayed, beyond its moves. All of it is
 * borrowed for the length of a call. */
#pragma once

#include "core/chf-network.h"
#include "core/chf-outcome.h"

typedef struct {
    guint32 id; /* the same throughout a run */
    const char *text;
    guint32 holders, preferrers;
} ChfNameCount;

#define CHF_CENSUS_NO_NAME G_MAXUINT32

/* The names for one object after a step. There is one for each object before the first step, and at
 * each sample of the series. */
struct ChfCensus {
    gint64 step;
    guint object;
    const ChfNameCount *names; /* those that anyone holds */
    guint n_names;
    const guint32 *preferred; /* by agent: a name's id, or CHF_CENSUS_NO_NAME */
    guint n_agents;
    const ChfNetwork *network; /* NULL for the complete graph */
};

/* A name from its coining until no one holds it. It is told at its death, or at the end of the run.
 * A name that is coined again has another life. */
struct ChfNameLife {
    guint object;
    const char *text;
    const char *coiner; /* an agent; NULL for a name that was there from the start */
    gint64 born;        /* a step, or 0 */
    gint64 died;        /* a step, or -1 */
    guint32 peak_holders;
    gint64 peak_step;
};
