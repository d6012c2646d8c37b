/* A belief model learned from three quarters of an experiment's scenarios, and how it does on the
 * rest. It never changes, so threads share it. */
#pragma once

#include "analysis/chf-stats.h"
#include "learn/chf-corpus.h"
#include "store/chf-experiment.h"

typedef enum { CHF_BY_PRIOR, CHF_BY_KEYWORDS, CHF_BY_MODEL, CHF_N_BELIEFS } ChfBeliefBy;
typedef enum { CHF_CROSS_ENTROPY, CHF_BRIER, CHF_ACCURACY, CHF_N_BELIEF_SCORES } ChfBeliefScore;

/* A game that the model did not see, at the listener's last turn. */
typedef struct {
    guint cell; /* its condition's place in the design */
    guint replication, type;
    double weight; /* the games of the true mix that it stands for */
    double beliefs[CHF_N_BELIEFS][CHF_MAX_TYPES];
} ChfHeldOut;

typedef struct {
    ChfExperiment *experiment;
    GArray *cells;            /* guint: the conditions that it learned from */
    const char *const *types; /* the order of every belief and weight here */
    guint n_types;
    gint64 n_learned, n_invalid;
    gboolean is_cut_short; /* there were more runs than it reads */
    ChfCorpus *corpus;
    GArray *cues;     /* ChfCue */
    GArray *held_out; /* ChfHeldOut, by cell */
    JsonObject *json;
} ChfBeliefFit;

/* Why none of a condition's runs can be learned from, untranslated; NULL if they can. */
const char *chf_belief_fit_why_not(const ChfCondition *condition);

/* `chosen` has a flag for each condition; NULL takes all that can be learned from. */
ChfBeliefFit *chf_belief_fit_new(ChfProject *project, ChfExperiment *experiment,
                                 const gboolean *chosen, gboolean words_only,
                                 GCancellable *cancellable, GError **error);
ChfBeliefFit *chf_belief_fit_ref(ChfBeliefFit *self);
void chf_belief_fit_unref(ChfBeliefFit *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfBeliefFit, chf_belief_fit_unref)

/* The experiment's design with the next seed, and a referee that believes by the model. */
ChfDesign *chf_belief_fit_design(const ChfBeliefFit *self, GError **error);
