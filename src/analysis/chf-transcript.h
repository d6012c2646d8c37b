/* One finished run, made ready to be read. */
#pragma once

#include "core/chf-audience.h"
#include "llm/chf-call.h"
#include "store/chf-experiment.h"

#include <gio/gio.h>

#define CHF_TRANSCRIPT_MAX_STEPS 100000

/* One agent's calls at one step, among the transcript's. */
typedef struct {
    guint first, count;
} ChfCallStretch;

/* One agent's turn, or an announcement; see chf-audience.h. Its text belongs to the transcript. */
typedef struct {
    gint64 step;
    const char *agent;
    const char *audience; /* NULL where no move was played, as is `sentence` */
    const char *sentence;
    const char *own_sentence;   /* as the agent saw it; NULL if no different */
    const char *heard_sentence; /* as its audience did, likewise */
    const char *topic;
    const char *message, *thought;
    ChfRemark *remarks; /* see chf-remarks.h for who may see them */
    guint n_remarks;
    ChfCallStretch calls;
    ChfCallStretch audience_calls; /* where the audience was asked, but has no move of its own */
} ChfTurn;

typedef struct {
    ChfExperiment *experiment;
    const ChfCondition *condition;
    ChfOutcome outcome;    /* without its blobs */
    GArray *turns;         /* ChfTurn */
    GPtrArray *calls;      /* ChfCall, without those past the end or embeddings that came */
    GPtrArray *agents;     /* the labels of those who took part, sorted */
    gboolean shortened;    /* it had more than CHF_TRANSCRIPT_MAX_STEPS */
    gint64 abridged_after; /* the step after which some without a call were left out, or 0 */

    ChfValue values[CHF_MAX_COLUMNS];
    GStringChunk *texts;
} ChfTranscript;

ChfTranscript *chf_transcript_load(ChfProject *project, ChfExperiment *experiment,
                                   const ChfCondition *condition, gint64 replication,
                                   GCancellable *cancellable, GError **error);
/* In a game that stores no moves, as it may have millions, this keeps after the first
 * `scripted_steps` only the steps that have a call. */
ChfTranscript *chf_transcript_load_abridged(ChfProject *project, ChfExperiment *experiment,
                                            const ChfCondition *condition, gint64 replication,
                                            gint64 scripted_steps, GCancellable *cancellable,
                                            GError **error);
ChfTranscript *chf_transcript_ref(ChfTranscript *self);
void chf_transcript_unref(ChfTranscript *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfTranscript, chf_transcript_unref)

/* A sentence on the moves that it lacks, or NULL if it has all. */
char *chf_transcript_describe_lack(const ChfTranscript *self);

/* A text column that lists named values, as "a=b; c=d". */
typedef struct {
    const char *title; /* translated */
    GStrv entries;     /* "a: b" */
} ChfFactSheet;

/* Whether it is an agent's move that no other agent saw. */
gboolean chf_turn_is_private(const ChfTurn *turn);

/* In these five, `viewer` is an agent's label, or NULL for the referee, who sees everything. */
gboolean chf_turn_is_seen_by(const ChfTurn *turn, const char *viewer);
gboolean chf_turn_shows_secrets_to(const ChfTurn *turn, const char *viewer);
const char *chf_turn_sentence(const ChfTurn *turn, const char *viewer);
/* The run's values that the viewer knew: the single ones in words, and each ChfFactSheet. */
char *chf_transcript_facts(const ChfTranscript *self, const char *viewer);
GPtrArray *chf_transcript_sheets(const ChfTranscript *self, const char *viewer);

/* Why a call's reply was not played, in words; NULL if no reason was noted. */
const char *chf_transcript_reason(const ChfTranscript *self, const ChfCall *call);

/* Where a decision was asked for several times over, the valid answers in their order; else NULL.
 */
char *chf_transcript_votes(const ChfTranscript *self, ChfCallStretch calls);
