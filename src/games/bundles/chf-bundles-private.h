#pragma once

#include "games/bundles/chf-valuations.h"
#include "games/offers/chf-offers-haggle.h"

enum {
    COLUMN_BUNDLE = COLUMN_GOODS,
    COLUMN_EFFICIENT_BUNDLE = N_PLAIN_COLUMNS,
    COLUMN_SELLER_BASE,
    COLUMN_BUYER_BASE,
    COLUMN_SELLER_WEIGHTS,
    COLUMN_BUYER_WEIGHTS,
    COLUMN_PARETO_OPTIMAL,
    COLUMN_EFFICIENT_ATTRIBUTES,
    COLUMN_FRONTIER_DISTANCE,
    COLUMN_NASH_DISTANCE,
    N_COLUMNS,
};

/* chf-bundles-agents.c */
typedef struct {
    ChfAgentKind kind;
    Turn (*decide)(const Haggle *haggle, const Valuations *valuations);
} ScriptedKind;

extern const ChfAgentKind *const chf_bundles_kinds[];

/* chf-bundles-charts.c */
extern const ChfChartRecipe chf_bundles_charts[], chf_bundles_run_charts[];

/* chf-bundles-moves.c */
/* A move's values. The last is for narration only: it is no column of the table. */
enum {
    VALUE_PRICE,
    VALUE_BUNDLE,
    VALUE_SELLER_PAYOFF,
    VALUE_BUYER_PAYOFF,
    VALUE_DEAL_PRICE,
    N_VALUES
};
extern const ChfColumn chf_bundles_move_columns[];
void chf_bundles_write_moves(GByteArray *blob, const Turn *turns, guint n_turns);
gboolean chf_bundles_read_moves(const ChfCondition *condition, const ChfOutcome *outcome,
                                const ChfMoveSink *sink);
char *chf_bundles_narrate(const ChfMove *move);

/* chf-bundles-reply.c */
/* A question's `limits`, where reserves are enforced. */
typedef struct {
    Valuations valuations;
    Side side;
} Veto;

void chf_bundles_lay_out_fields(Catalogue *catalogue);
ChfVerdict chf_bundles_judge(const ChfQuestion *question, const ChfValue *reply);
/* The reply's options; where it names none, the standing offer's. */
Bundle chf_bundles_read_bundle(const ChfQuestion *question, const ChfValue *reply);

/* chf-bundles-state.c */
gpointer chf_bundles_state_new(const ChfCondition *condition);
void chf_bundles_state_free(gpointer data);
void chf_bundles_start(gpointer data, gint64 replication, const ChfMoveSink *sink);
ChfProgress chf_bundles_advance(gpointer data, GPtrArray *questions);
void chf_bundles_answer(gpointer data, const ChfQuestion *question, const ChfValue *reply);
void chf_bundles_finish(gpointer data, ChfOutcome *outcome);

/* chf-bundles-templates.c */
extern const ChfTemplate chf_bundles_templates[];

/* chf-bundles-view.c */
ChfQuestion *chf_bundles_ask(const Haggle *haggle, const Valuations *valuations);
gboolean chf_bundles_knows(const ChfCondition *condition, const ChfOutcome *outcome,
                           const char *agent, int column);
