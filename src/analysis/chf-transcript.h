/* One finished run, made ready to be read. */
#pragma once

#include "llm/chf-call.h"
#include "store/chf-experiment.h"

#define CHF_TRANSCRIPT_MAX_STEPS 100000

/* One agent's turn. Its text belongs to the transcript. */
typedef struct {
    gint64 step;
    const char *agent;
    const char *audience; /* NULL where no move was played */
    const char *sentence; /* NULL where no reply could be used either */
    const char *message, *thought;
    ChfRemark *remarks; /* see chf-remarks.h for who may see them */
    guint n_remarks;
    guint first_call, n_calls; /* its stretch of the transcript's `calls` */
} ChfTurn;

typedef struct {
    ChfExperiment *experiment;
    const ChfCondition *condition;
    ChfOutcome outcome; /* without its blobs */
    GArray *turns;      /* ChfTurn */
    GPtrArray *calls;   /* ChfCall */
    GPtrArray *agents;  /* the labels of those who took part, sorted */
    gboolean shortened; /* it had more than CHF_TRANSCRIPT_MAX_STEPS */

    ChfValue values[CHF_MAX_COLUMNS];
    GStringChunk *texts;
} ChfTranscript;

ChfTranscript *chf_transcript_load(ChfProject *project, ChfExperiment *experiment,
                                   const ChfCondition *condition, gint64 replication,
                                   GError **error);
ChfTranscript *chf_transcript_ref(ChfTranscript *self);
void chf_transcript_unref(ChfTranscript *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfTranscript, chf_transcript_unref)

/* A text column that lists named values, as "a=b; c=d". */
typedef struct {
    const char *title; /* translated */
    GStrv entries;     /* "a: b" */
} ChfFactSheet;

/* In these four, `viewer` is an agent's label, or NULL for the referee, who sees everything. */
gboolean chf_turn_is_seen_by(const ChfTurn *turn, const char *viewer);
gboolean chf_turn_shows_secrets_to(const ChfTurn *turn, const char *viewer);
/* The run's values that the viewer knew: the single ones in words, and each ChfFactSheet. */
char *chf_transcript_facts(const ChfTranscript *self, const char *viewer);
GPtrArray *chf_transcript_sheets(const ChfTranscript *self, const char *viewer);

/* Why a call's reply was not played, in words; NULL if no reason was noted. */
const char *chf_transcript_reason(const ChfTranscript *self, const ChfCall *call);
