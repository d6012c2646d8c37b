/* What was said in recorded games, and the belief model that is learned from it. */
#pragma once

#include "learn/chf-regression.h"

#include <json-glib/json-glib.h>

#define CHF_MAX_CUES 3000

typedef struct ChfCorpus ChfCorpus;

/* It borrows `types`, which end with NULL. */
ChfCorpus *chf_corpus_new(const char *const *types, guint n_sources);
void chf_corpus_free(ChfCorpus *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfCorpus, chf_corpus_free)

/* A `source` has a mix of types of its own. Games of one `scenario` are never parted. */
void chf_corpus_begin_game(ChfCorpus *self, guint source, guint scenario, guint type);

/* A turn of that game, after which a belief was needed. Either text may be NULL. */
void chf_corpus_hear(ChfCorpus *self, const char *message, const char *claims);

/* The cues that it holds, each counted once for each game. */
gsize chf_corpus_size(const ChfCorpus *self);

typedef struct {
    const char *text; /* the corpus owns it */
    guint games;
    guint64 company; /* equal for cues that always came together */
    double weights[CHF_MAX_TYPES];
} ChfCue;

/* Chooses the penalty by cross-validation, and returns each ChfCue, commonest first. Unless they
 * clearly beat the mix of types alone there are none, and the penalty is NAN. */
GArray *chf_corpus_learn(const ChfCorpus *self, double *penalty, GCancellable *cancellable);

/* Adds what was learned to a model's JSON. */
void chf_corpus_write_model(const ChfCorpus *self, const GArray *cues, double penalty,
                            JsonObject *model);
