#pragma once

#include "core/chf-distribution.h"
#include "games/offers/chf-offers-tactics.h"

typedef enum { BOTH_UNAWARE, FULL_INFORMATION, BUYER_UNAWARE, SELLER_UNAWARE } Information;

#define COLUMN_TRUE_VALUE COLUMN_GOODS

typedef struct {
    OfferRules offers;
    ChfDistribution true_value;
    ChfDistribution reserve[N_SIDES];
    int information;
    gboolean tell_prior;
} Rules;

typedef struct {
    ChfAgentKind kind;
    Turn (*decide)(const Tactic *tactic, const Position *position, ChfStream stream);
} ScriptedKind;

static inline gboolean knows_other_reserve(const Rules *rules, Side side) {
    return rules->information == FULL_INFORMATION ||
           rules->information == (side == SELLER ? BUYER_UNAWARE : SELLER_UNAWARE);
}

/* chf-bargaining-agents.c */
extern const ScriptedKind chf_time_dependent_kind, chf_zero_intelligence_kind;

/* chf-bargaining-state.c */
gpointer chf_bargaining_state_new(const ChfCondition *condition);
void chf_bargaining_state_free(gpointer data);
void chf_bargaining_start(gpointer data, gint64 replication, const ChfMoveSink *sink);
ChfProgress chf_bargaining_advance(gpointer data, GPtrArray *questions);
void chf_bargaining_answer(gpointer data, const ChfQuestion *question, const ChfValue *reply);
void chf_bargaining_finish(gpointer data, ChfOutcome *outcome);

/* chf-bargaining-view.c */
typedef struct {
    double true_value;
    double reserve[N_SIDES];
} Scenario;

ChfQuestion *chf_bargaining_ask(const Rules *rules, const Scenario *scenario, guint agent,
                                const Position *position, const Turn *history);
gboolean chf_bargaining_knows(const ChfCondition *condition, const ChfOutcome *outcome,
                              const char *agent, int column);

/* chf-bargaining-templates.c */
extern const ChfTemplate chf_bargaining_templates[];
