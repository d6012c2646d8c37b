/* The double auction's own interface. */
#pragma once

#include "games/markets/chf-markets.h"
#include "games/offers/chf-offers.h"

#define PIT_SECTION_PRICES N_("Prices")
#define PIT_SECTION_GAINS N_("Gains")
#define PIT_SECTION_GROUPS N_("Groups")

enum { PIT_END_CLOSED = CHF_END_INVALID + 1 };

typedef struct {
    ChfDistribution value[N_SIDES]; /* a seller's is its cost */
    gint64 periods, rounds;
    double min_price, max_price; /* NAN for the ends of the priors */
    gboolean tell_prior;
} PitRules;

/* A condition's `prepared`. */
typedef struct {
    const PitRules *rules;
    const char **groups;
    guint n_traders[N_SIDES];
    double min_price, max_price;
    const ChfGroup *group_of[]; /* for each agent */
} Pit;

static inline Side chf_pit_side_of(const Pit *pit, guint agent) {
    return (Side)pit->group_of[agent]->role;
}

static inline double chf_pit_gain(Side side, double value, double price) {
    return side == SELLER ? price - value : value - price;
}

enum {
    PIT_TRADES,
    PIT_EQUILIBRIUM_TRADES,
    PIT_MEAN_PRICE,
    PIT_EQUILIBRIUM_PRICE,
    PIT_PRICE_GAP,
    PIT_ALPHA,
    PIT_SELLER_PAYOFF,
    PIT_BUYER_PAYOFF,
    PIT_LOSS_MAKING_TRADES,
    PIT_TOP_GROUP,
    PIT_SKIPPED,
    /* These are sums over traders, so a group has its part of each. */
    PIT_SURPLUS,
    PIT_POSSIBLE_SURPLUS,
    PIT_UNITS,
    PIT_UNITS_TRADED,
    PIT_UNITS_AT_A_LOSS,
    N_PIT_COLUMNS,
};

/* chf-pit-equilibrium.c */
/* One period's. */
typedef struct {
    double *curves[N_SIDES]; /* each side's values, rising */
    guint trades;
    double price; /* the middle of the range that clears the market; NAN with no trades */
} Clearing;

/* `room` holds a number for each agent, and the curves borrow it. */
Clearing chf_pit_clear(const Pit *pit, const MarketLog *log, double *room);

/* chf-pit-agents.c */
/* What a script knows on its turn. */
typedef struct {
    Side side;
    double value;
    double time;       /* from 0 in a period's first round to 1 in its last */
    double last_price; /* the mean of the latest period before this that had trades, or NAN */
    double chance;     /* its own draw */
} Outlook;

typedef struct {
    ChfAgentKind kind;
    double (*quote)(const Pit *pit, const Outlook *outlook);
} TraderKind;

extern const TraderKind chf_pit_random_kind, chf_pit_unconstrained_kind, chf_pit_truthful_kind,
    chf_pit_adaptive_kind;

/* chf-pit-state.c */
gpointer chf_pit_state_new(const ChfCondition *condition);
void chf_pit_state_free(gpointer data);
void chf_pit_start(gpointer data, gint64 replication, const ChfMoveSink *sink);
ChfProgress chf_pit_advance(gpointer data, GPtrArray *questions);
void chf_pit_answer(gpointer data, const ChfQuestion *question, const ChfValue *reply);
void chf_pit_finish(gpointer data, ChfOutcome *outcome);

/* chf-pit-view.c */
typedef struct {
    gint64 period;
    double price;
    guint traders[N_SIDES];
} PitTrade;

/* What every trader can see. */
typedef struct {
    gint64 step, period, round;
    double quote[N_SIDES]; /* the standing ask and bid, or NAN */
    guint quoter[N_SIDES];
    guint n_left[N_SIDES];
    guint n_trades;                  /* in all periods */
    PitTrade tape[MARKET_MAX_SHOWN]; /* the latest, in a ring */
} Board;

/* The legal quotes of a side; there are none if `least` is above `most`. */
void chf_pit_find_range(const Pit *pit, const Board *board, Side side, double *least, double *most);
ChfQuestion *chf_pit_ask(const Pit *pit, const Board *board, guint agent, double value);
extern const ChfTemplate chf_pit_templates[];

/* chf-pit-moves.c */
extern const ChfColumn chf_pit_move_columns[];
gboolean chf_pit_read_moves(const ChfCondition *condition, const ChfOutcome *outcome,
                            const ChfMoveSink *sink);
char *chf_pit_narrate(const ChfMove *move);
gboolean chf_pit_knows(const ChfCondition *condition, const ChfOutcome *outcome, const char *agent,
                       int column);

/* chf-pit-measures.c */
extern const ChfColumn chf_pit_columns[];
extern const ChfMetric chf_pit_metrics[];
void chf_pit_measure(const ChfCondition *condition, const ChfOutcome *outcome, ChfValue *values);

/* chf-pit-charts.c */
extern const ChfChartRecipe chf_pit_charts[], chf_pit_run_charts[];
