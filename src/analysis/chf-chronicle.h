/* Who preferred which name for one object, at each census of one run. It never changes, so threads
 * share it. */
#pragma once

#include "core/chf-census.h"
#include "store/chf-experiment.h"

#include <gio/gio.h>

/* An agent's camp is the place of its name among the chronicle's `names`, or one of these. */
enum {
    CHF_MOST_NAMED_CAMPS = 7,
    CHF_CAMP_OTHER = CHF_MOST_NAMED_CAMPS,
    CHF_CAMP_NONE,
    CHF_N_CAMPS
};

typedef struct {
    gint64 step;
    guint32 sizes[CHF_N_CAMPS];
    guint8 *camps; /* by agent */
} ChfMoment;

typedef struct {
    ChfExperiment *experiment;
    const ChfCondition *condition;
    gint64 replication;
    int end;
    double twin_outside; /* the share of twins' decisions that were out of range, or NAN */

    guint object;
    GPtrArray *topics; /* for each object, its description; that of a lone one may be NULL */
    guint n_agents;
    /* The leader at the end, and then those that were ever most preferred. */
    GPtrArray *names;
    guint n_other_names; /* the rest of those that anyone preferred at a census */
    GArray *moments;     /* ChfMoment, by step; at least one */
    ChfNetwork *network; /* NULL for the complete graph */
    JsonObject *network_setting;
} ChfChronicle;

typedef struct {
    const ChfCondition *condition;
    gint64 replication;
    guint object; /* from 0 */
    gint64 step;  /* one that must be among the moments, if the run gets there */
} ChfChronicleSubject;

/* Replays a finished run of a game that has a census. */
ChfChronicle *chf_chronicle_load(ChfProject *project, ChfExperiment *experiment,
                                 ChfChronicleSubject subject, GCancellable *cancellable,
                                 GError **error);
ChfChronicle *chf_chronicle_ref(ChfChronicle *self);
void chf_chronicle_unref(ChfChronicle *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfChronicle, chf_chronicle_unref)

static inline const ChfMoment *chf_chronicle_moment(const ChfChronicle *self, guint moment) {
    return &g_array_index(self->moments, ChfMoment, moment);
}

static inline gint64 chf_chronicle_last_step(const ChfChronicle *self) {
    return chf_chronicle_moment(self, self->moments->len - 1)->step;
}

/* The last moment that is not after `step`. */
guint chf_chronicle_moment_at(const ChfChronicle *self, gint64 step);

/* The last moment before the final leader first had over half of the agents; the run's last if it
 * never had, or had from the start. */
guint chf_chronicle_turning_point(const ChfChronicle *self);

/* Gathers a run's censuses. */
typedef struct ChfChronicler ChfChronicler;

ChfChronicler *chf_chronicler_new(guint object);
void chf_chronicler_free(ChfChronicler *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfChronicler, chf_chronicler_free)

void chf_chronicler_add(ChfChronicler *self, const ChfCensus *census);

/* Once, at the end. It leaves the run's experiment, condition, replication and end unset. */
ChfChronicle *chf_chronicler_finish(ChfChronicler *self, GError **error);
