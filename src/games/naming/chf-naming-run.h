/* A run as far as its steps are committed, in order. */
#pragma once

#include "games/naming/chf-crowd.h"
#include "games/naming/chf-naming-measures.h"

#define STILL_PLAYING (-1)

typedef struct Reporter Reporter;

typedef struct {
    const ChfCondition *condition;
    const Rules *rules;
    gint64 max_steps;
    guint32 quorum; /* how many must prefer a name; 0 without a threshold */
    ChfLexicon *lexicon;
    guint series_width;
    guint n_listed_names; /* the lexicon's size before any run */
    Cast cast;

    ChfRunStreams streams;
    ChfPairing pairing;
    Crowd crowd;
    Reporter *reporter; /* NULL without a sink */
    int end;
    gint64 step, skipped, repeated;
    gint64 peak_words, peak_names;
    gint64 verdicts[2], yeses[2]; /* by whether the name was known */
    gint64 twin_decisions, twin_outside;
    GPtrArray *coiners; /* by name: the ChfGroup that first had it for the first object */
    guint32 leaders[CHF_MAX_OBJECTS]; /* the last name to reach the quorum */

    GByteArray *series;
    gint64 next_sample, last_sample;
    gint64 next_look;                 /* that sample, or a census before it */
    gint64 successes, skipped_before; /* since, and up to, the last sample */
    ChfValue values[N_COLUMNS];
    GPtrArray *texts; /* of `values` */
} Run;

void chf_naming_run_init(Run *self, const ChfCondition *condition);
void chf_naming_run_clear(Run *self);
void chf_naming_run_start(Run *self, gint64 replication, const ChfMoveSink *sink);

/* Each of these is the next step. */
void chf_naming_run_commit(Run *self, const Exchange *exchange);
void chf_naming_run_skip(Run *self);

gboolean chf_naming_run_is_committed_name(const Run *self, guint32 name);

/* chf-naming-record.c */
guint chf_naming_series_width(const ChfCondition *condition);
void chf_naming_take_look(Run *self);
void chf_naming_write_outcome(Run *self, ChfOutcome *outcome);

static inline void chf_naming_run_close_step(Run *self) {
    if (G_UNLIKELY(++self->step == self->next_look)) {
        chf_naming_take_look(self);
        if (self->step == self->max_steps) {
            self->end = END_STEP_LIMIT;
        }
    }
}

/* chf-naming-scripted.c. Plays a run without models for some milliseconds. */
void chf_naming_play_scripts(Run *self);
