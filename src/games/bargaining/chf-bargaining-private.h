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
    gboolean ask_claims, ask_estimates;
} Rules;

static inline gboolean knows_other_reserve(const Rules *rules, Side side) {
    return rules->information == FULL_INFORMATION ||
           rules->information == (side == SELLER ? BUYER_UNAWARE : SELLER_UNAWARE);
}

typedef enum { NO_EQUILIBRIUM, STAHL, CHATTERJEE_SAMUELSON } Equilibrium;

typedef struct {
    double low, high;
} Range;

/* Where all but a hundredth of a prior lies, at each end; of a multiple, for a base of 1. */
typedef struct {
    double low, middle, high;
} Spread;

/* What a condition's runs share. */
typedef struct {
    const Rules *rules;
    Equilibrium equilibrium;
    Range range;                       /* of the seller's reserve */
    gboolean all_equilibrium[N_SIDES]; /* every agent of the role is of that kind */
    gboolean has_notes;                /* any agent can claim or estimate */
    Spread value_spread, reserve_spread[N_SIDES];
    ChfField fields[N_SIDES][CHF_MAX_FIELDS + 1];
} Setup;

typedef struct {
    double true_value;
    double reserve[N_SIDES];
} Scenario;

/* The numbers of these three are stored in project files. */
typedef enum { STYLE_HONEST, STYLE_TOUGH, STYLE_COMPROMISING, STYLE_DECEPTIVE, NO_STYLE } Style;
typedef enum { CLAIMED_VALUE, CLAIMED_LIMIT, OTHER_RESERVE, N_AMOUNTS } Amount;
typedef enum { NO_LINE, LINE_SELLER_FIRM, LINE_BUYER_FIRM, LINE_BACKS_DOWN, N_LINES } Line;

#define N_LANGUAGES 2 /* as in chf_languages */

/* What came with a turn, besides its move. */
typedef struct {
    double amounts[N_AMOUNTS]; /* NAN where none was given */
    Style other_style;
    gboolean was_asked; /* it is a model's reply to a request for these */
    Line line;          /* what a script said */
    int language;
} Notes;

#define NO_NOTES ((Notes){{NAN, NAN, NAN}, NO_STYLE})

/* A game, as played or as read back. */
typedef struct {
    Scenario scenario;
    Turn *turns;
    Notes *notes; /* one for each turn; NULL unless the setup has notes */
    guint n_turns;
} Record;

/* chf-bargaining-rules.c */
extern const ChfParam chf_bargaining_rules[];

/* chf-bargaining-agents.c */
/* A script's turn. It looks at no more of the scenario than its side is told. */
typedef struct {
    const Setup *setup;
    const Scenario *scenario;
    const Position *position;
    ChfStream stream;
    Notes *notes;     /* to be filled; NULL unless the setup has notes */
    gboolean is_read; /* by a model or a person, who sees prices rounded */
} Occasion;

typedef struct {
    ChfAgentKind kind;
    /* It has one or the other. */
    Turn (*tactic)(const Tactic *tactic, const Position *position, ChfStream stream);
    Turn (*decide)(gconstpointer params, const Occasion *occasion);
} ScriptedKind;

extern const ChfAgentKind *const chf_bargaining_kinds[];
extern const ScriptedKind chf_zero_intelligence_kind, chf_bluffer_kind, chf_equilibrium_kind;

/* How many agents of the kind play the role; any role, given N_SIDES. */
guint chf_bargaining_count_kind(const ChfCondition *condition, const ScriptedKind *kind, Side side);
gboolean chf_bargaining_check_agents(const ChfCondition *condition, GError **error);
const char *chf_bargaining_words(const Notes *notes);

/* chf-bargaining-fields.c */
extern const char *const chf_bargaining_styles[]; /* NULL at NO_STYLE */
void chf_bargaining_lay_out_fields(const Rules *rules, Side side, ChfField *fields);
Notes chf_bargaining_read_notes(const ChfField *fields, const ChfValue *reply);
/* Whether a language model plays the role; any role, given N_SIDES. */
gboolean chf_bargaining_has_model(const ChfCondition *condition, Side side);

/* chf-bargaining-state.c */
gpointer chf_bargaining_state_new(const ChfCondition *condition);
void chf_bargaining_state_free(gpointer data);
void chf_bargaining_start(gpointer data, gint64 replication, const ChfMoveSink *sink);
ChfProgress chf_bargaining_advance(gpointer data, GPtrArray *questions);
void chf_bargaining_answer(gpointer data, const ChfQuestion *question, const ChfValue *reply);
void chf_bargaining_finish(gpointer data, ChfOutcome *outcome);
gboolean chf_bargaining_recount(gpointer data, const ChfOutcome *told, const ChfMoveSink *sink,
                                ChfOutcome *outcome);

/* chf-bargaining-learning.c */
extern const ChfLearning chf_bargaining_learning;
void chf_bargaining_measure_priors(Setup *setup);

/* chf-bargaining-import.c */
extern const ChfImporter chf_bargaining_importer;

/* chf-bargaining-moves.c */
extern const ChfColumn chf_bargaining_move_columns[];
void chf_bargaining_write_record(const Record *record, GByteArray *blob);
/* It borrows the outcome's text, and is to be cleared even if the moves are damaged. */
gboolean chf_bargaining_read_record(const ChfCondition *condition, const ChfOutcome *outcome,
                                    Record *record);
void chf_bargaining_clear_record(Record *record);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Record, chf_bargaining_clear_record)
gboolean chf_bargaining_read_moves(const ChfCondition *condition, const ChfOutcome *outcome,
                                   const ChfMoveSink *sink);
/* With the scripts' words in `language`, unless that is negative. */
gboolean chf_bargaining_read_moves_in(const ChfCondition *condition, const ChfOutcome *outcome,
                                      int language, const ChfMoveSink *sink);
char *chf_bargaining_narrate(const ChfMove *move);

/* chf-bargaining-teaching.c */
extern const ChfTeaching chf_bargaining_teaching;

/* chf-bargaining-view.c */
ChfQuestion *chf_bargaining_ask(const Setup *setup, const Record *record, const ChfGroup *group,
                                guint agent, const Position *position);
gboolean chf_bargaining_knows(const ChfCondition *condition, const ChfOutcome *outcome,
                              const char *agent, int column);

/* chf-bargaining-templates.c */
extern const ChfTemplate chf_bargaining_templates[];
