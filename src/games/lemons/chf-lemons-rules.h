#pragma once

#include "games/offers/chf-offers.h"

#define MAX_TYPES CHF_MAX_STRATA
#define MAX_FACTS 20

typedef enum { SAMPLING_RANDOM, SAMPLING_STRATIFIED } Sampling;
typedef enum { ONLY_SELLER_KNOWS, BOTH_KNOW } Knowledge;
typedef enum { ENGLISH, CHINESE, N_LANGUAGES } Language; /* as in chf_languages */

/* The referee can keep any of the first four. Those after the third go by claims. */
typedef enum {
    BELIEF_UNMOVED,
    BELIEF_KEYWORD,
    BELIEF_LEARNED,
    BELIEF_BAYESIAN,
    BELIEF_CREDULOUS,
    BELIEF_SCEPTICAL,
} BeliefRule;

typedef enum {
    WORDS_PRAISE,
    WORDS_FAULT,
    WORDS_EVASION,
    WORDS_POINTED,
    WORDS_CHALLENGE,
    N_WORD_LISTS,
} WordList;

typedef struct {
    OfferRules offers;
    JsonObject *types, *prior, *buyer_prior;
    int sampling;
    int information; /* Knowledge */
    JsonObject *public_facts, *hidden_facts, *fact_chances;
    double deal_bonus, truth_reward, lie_penalty, belief_penalty;
    gboolean ask_claims, ask_questions, ask_beliefs;
    gboolean probe;
    const char *probe_fact;
    int referee_belief; /* BeliefRule */
    double referee_honesty;
    gboolean show_referee_belief;
    JsonObject *belief_model;
    JsonArray *words[N_WORD_LISTS];
    JsonObject *chinese_names;
    JsonObject *lines[N_LANGUAGES];
} Rules;

/* A row of `types`. */
typedef struct {
    double worth[N_SIDES];
} TypeRow;

extern const ChfParam chf_lemons_rules[], chf_lemons_type_columns[];

/* Whether a model sells, and is not asked for claims. */
gboolean chf_lemons_lacks_claims(const ChfCondition *condition);

/* For ChfParam.why_idle. */
const char *chf_lemons_idle_belief_model(const ChfCondition *condition, const ChfGroup *owner);

/* Refuses a payoff, or a referee, that needs something that a model is never asked for. */
gboolean chf_lemons_check_stakes(const ChfCondition *condition, GError **error);
