/* A belief model in use. Its JSON must have passed chf_belief_json_check(). */
#pragma once

#include "core/chf-condition.h"

typedef struct ChfBeliefModel ChfBeliefModel;

/* Puts the weights in the order of `types`. Refuses other types than its own, and a
 * `prior` that allows for one that it never met. */
ChfBeliefModel *chf_belief_model_load(JsonObject *json, const char *const *types,
                                      const double *prior, const char *path, GError **error);
void chf_belief_model_free(ChfBeliefModel *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfBeliefModel, chf_belief_model_free)

gboolean chf_belief_model_reads_claims(const ChfBeliefModel *self);

/* Refuses a condition whose scenarios are those that the model learned from. */
gboolean chf_belief_model_check_unseen(JsonObject *json, const ChfCondition *condition,
                                       GError **error);

/* Follows one game at a time. It remembers texts, so that scripted play seldom reads any. */
typedef struct ChfListener ChfListener;

/* It borrows the model. */
ChfListener *chf_listener_new(const ChfBeliefModel *model);
void chf_listener_free(ChfListener *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfListener, chf_listener_free)

void chf_listener_start(ChfListener *self);
/* Either text may be NULL. A cue counts once in a game, however often it is said. */
void chf_listener_hear(ChfListener *self, const char *message, const char *claims);
/* The prior times the likelihood ratios of all that it has heard. */
void chf_listener_believe(const ChfListener *self, const double *prior, double *belief);
