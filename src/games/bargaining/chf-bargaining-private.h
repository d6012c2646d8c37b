#pragma once

#include "core/chf-condition.h"
#include "core/chf-distribution.h"
#include "core/chf-template.h"

typedef enum { SELLER, BUYER, N_SIDES } Side;
typedef enum { OPENER_SELLER, OPENER_BUYER, OPENER_ALTERNATE } Opener;
typedef enum { CROSSING_MIDPOINT, CROSSING_STANDING } Crossing;
typedef enum { BOTH_UNAWARE, FULL_INFORMATION, BUYER_UNAWARE, SELLER_UNAWARE } Information;
typedef enum { END_DEAL = CHF_END_INVALID + 1, END_WALK_AWAY, END_DEADLINE } End;

/* These numbers are stored in project files. */
typedef enum { ACTION_OFFER, ACTION_ACCEPT, ACTION_WALK, ACTION_SKIP } Action;

enum {
    COLUMN_TRUE_VALUE,
    COLUMN_SELLER_RESERVE,
    COLUMN_BUYER_RESERVE,
    COLUMN_MESSAGES,
    COLUMN_PRICE,
    COLUMN_SELLER_SHARE,
    COLUMN_SELLER_PAYOFF,
    COLUMN_BUYER_PAYOFF,
    COLUMN_SURPLUS,
    COLUMN_POSSIBLE_SURPLUS,
    COLUMN_LOSS_MAKING,
    COLUMN_SKIPPED,
    COLUMN_REPEATED,
    COLUMN_SELLER_AGENT,
    COLUMN_BUYER_AGENT,
    N_COLUMNS,
};

enum { FIELD_THOUGHT, FIELD_MESSAGE, FIELD_ACTION, FIELD_PRICE };

typedef struct {
    ChfDistribution true_value;
    ChfDistribution reserve[N_SIDES];
    gint64 max_messages;
    int opener;
    int crossing_price;
    int information;
    gboolean tell_prior;
    gboolean tell_deadline;
} Rules;

typedef struct {
    Side side;
    Action action;
    double price; /* NAN unless it offers or accepts */
    const char *message, *thought;
    gboolean scripted;
} Turn;

/* What the side whose turn it is knows of where things stand. */
typedef struct {
    Side side;
    double reserve;
    double standing; /* the other side's offer, or NAN */
    gint64 message;  /* counted from 1 */
    gint64 max_messages;
} Position;

typedef struct {
    ChfAgentKind kind;
    Turn (*decide)(gconstpointer params, const Position *position, ChfStream stream);
} ScriptedKind;

static inline Side other_side(Side side) {
    return side == SELLER ? BUYER : SELLER;
}

/* FALSE if either price is NAN. */
static inline gboolean is_at_least_as_good(Side side, double price, double than) {
    return side == SELLER ? price >= than : price <= than;
}

static inline gboolean knows_other_reserve(const Rules *rules, Side side) {
    return rules->information == FULL_INFORMATION ||
           rules->information == (side == SELLER ? BUYER_UNAWARE : SELLER_UNAWARE);
}

/* chf-bargaining-agents.c */
extern const ScriptedKind chf_time_dependent_kind, chf_zero_intelligence_kind;
gboolean chf_bargaining_check(const ChfCondition *condition, GError **error);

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

/* chf-bargaining-reply.c */
extern const ChfField chf_bargaining_fields[];
ChfVerdict chf_bargaining_judge(const ChfQuestion *question, const ChfValue *reply);
/* The move in a reply that has been judged legal. It borrows the reply's text. */
Turn chf_bargaining_read_turn(const ChfQuestion *question, const ChfValue *reply);

/* chf-bargaining-moves.c */
extern const ChfChoice chf_bargaining_actions[];
void chf_bargaining_write_moves(GByteArray *blob, const Turn *turns, guint n_turns);
gboolean chf_bargaining_read_moves(const ChfCondition *condition, const ChfOutcome *outcome,
                                   const ChfMoveSink *sink);
char *chf_bargaining_narrate(const ChfMove *move);

/* chf-bargaining-templates.c */
extern const ChfTemplate chf_bargaining_templates[];
