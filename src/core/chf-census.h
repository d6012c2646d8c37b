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

/* The names for one object after a step. There is one for each object before the first step, at
 * each sample of the series, and where the sink asks for one. */
struct ChfCensus {
    gint64 step;
    guint object;
    const ChfNameCount *names; /* those that anyone holds */
    guint n_names;
    const guint32 *preferred; /* by agent: a name's id, or CHF_CENSUS_NO_NAME */
    guint n_agents;
    const ChfNetwork *network;   /* NULL for the complete graph */
    JsonObject *network_setting; /* which describes it; it is the condition's */
    const char *topic;           /* the object's description, where there are several */
};

/* `sink` may be NULL. */
static inline gint64 chf_census_next_wanted(const ChfMoveSink *sink, gint64 step) {
    return sink != NULL && sink->next_census != NULL ? sink->next_census(step, sink->data)
                                                     : G_MAXINT64;
}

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
