/* What running an experiment, a pilot and a scoring pass have in common. */
#pragma once

#include "run/chf-seat.h"

#include <gio/gio.h>

#define CHF_POLL_MILLISECONDS 300

/* Why one of them stopped short, unless the user asked it to. */
typedef struct {
    GError *cause;         /* or NULL */
    gboolean blames_model; /* its key, its address or its server */
    double cap_usd;        /* that was in force */
} ChfStop;

void chf_stop_clear(ChfStop *self);

/* What the user has agreed to, in order to go on. */
typedef enum { CHF_CONSENT_NONE, CHF_CONSENT_NEW_MODEL, CHF_CONSENT_WITHOUT_SHARDS } ChfConsent;

typedef struct {
    GCancellable *pause; /* borrowed */
    ChfConsent consent;
    gboolean lacks_key; /* set by playing */
    ChfSeat *seat;      /* borrowed; or NULL */
} ChfSitting;

/* In a job: finds the keys, and plays until the end or a pause. */
gboolean chf_sitting_play(ChfSitting *self, ChfProject *project, ChfExperiment *experiment,
                          GError **error);

/* `played` is NULL if it was never launched, and `error` if it finished. */
ChfStop chf_sitting_explain(const ChfSitting *self, const ChfExperiment *played,
                            const GError *error);

/* Counting a long journal takes a while, so each look at the progress is followed by a rest. */
typedef struct {
    gboolean busy;
    gint64 began_at, rest_until;
} ChfPace;

/* FALSE if a look is under way. */
gboolean chf_pace_begin(ChfPace *self);
void chf_pace_end(ChfPace *self);
gboolean chf_pace_is_rested(const ChfPace *self);
