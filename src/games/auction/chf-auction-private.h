#pragma once

#include "games/markets/chf-markets.h"

#define SECTION_BIDS N_("Bids")
#define SECTION_SALE N_("Sale")
#define SECTION_GROUPS N_("Groups")

typedef enum { FIRST_PRICE, SECOND_PRICE, ENGLISH } AuctionFormat;
enum { END_SOLD = CHF_END_INVALID + 1, END_UNSOLD };

typedef struct {
    ChfDistribution value;
    int format;
    gboolean tell_prior;
    double reserve_price; /* NAN for none, as is: */
    double increment;
    gint64 max_rounds;
} AuctionRules;

/* A condition's `prepared`. */
typedef struct {
    const AuctionRules *rules;
    const char **groups;
    guint n_bidders;
    double reserve; /* 0 for none */
    double increment;
    double expected_revenue; /* in equilibrium */
} Auction;

enum {
    COLUMN_PRICE,
    COLUMN_REVENUE,
    COLUMN_WINNER_AGENT,
    COLUMN_WINNER_GROUP,
    COLUMN_WINNER_VALUE,
    COLUMN_HIGHEST_VALUE,
    COLUMN_SURPLUS,
    COLUMN_HIGHEST_WON,
    COLUMN_LOSS_MAKING,
    COLUMN_EQUILIBRIUM_REVENUE,
    COLUMN_REVENUE_GAP,
    COLUMN_ROUNDS,
    /* These are sums over bidders, so a group has its part of each. */
    COLUMN_BIDDERS,
    COLUMN_PASSES,
    COLUMN_ENTRANTS,
    COLUMN_OVERBIDS,
    COLUMN_WINS,
    COLUMN_BIDDERS_PAYOFF,
    COLUMN_SUM_OF_BIDS,
    COLUMN_SUM_OF_VALUES,
    COLUMN_LOSING_BIDS,
    COLUMN_LOSING_VALUES,
    COLUMN_SUM_OF_GAPS,
    COLUMN_COMPARED_BIDS,
    COLUMN_SKIPPED,
    N_AUCTION_COLUMNS,
};

/* chf-auction-theory.c */
/* The risk-neutral symmetric equilibrium. NAN below the reserve price. */
double chf_auction_equilibrium_bid(const Auction *auction, double value);
double chf_auction_equilibrium_revenue(const Auction *auction, double highest, double second);
double chf_auction_expected_revenue(const Auction *auction);

/* chf-auction-agents.c */
typedef struct {
    ChfAgentKind kind;
    /* Its sealed bid, or where it leaves the clock; `chance` is its own draw. */
    double (*limit)(const Auction *auction, gconstpointer params, double value, double chance);
} BidderKind;

extern const BidderKind chf_auction_equilibrium_kind, chf_auction_truthful_kind,
    chf_auction_shader_kind, chf_auction_random_kind;

/* chf-auction-state.c */
/* Where the clock stands after a round: the reserve price after round 0, and infinity after the
 * last. Sealed bids are a single, last round. */
double chf_auction_clock(const Auction *auction, gint64 round);
gpointer chf_auction_state_new(const ChfCondition *condition);
void chf_auction_state_free(gpointer data);
void chf_auction_start(gpointer data, gint64 replication, const ChfMoveSink *sink);
ChfProgress chf_auction_advance(gpointer data, GPtrArray *questions);
void chf_auction_answer(gpointer data, const ChfQuestion *question, const ChfValue *reply);
void chf_auction_finish(gpointer data, ChfOutcome *outcome);

/* chf-auction-view.c */
/* What every bidder knows as a round opens. */
typedef struct {
    gint64 round;
    guint n_left;
    guint n_exits;
    double *exits; /* the prices at which bidders dropped out, rising */
} Saleroom;

ChfQuestion *chf_auction_ask(const Auction *auction, const Saleroom *room, guint agent,
                             double value);
extern const ChfTemplate chf_auction_templates[];

/* chf-auction-moves.c */
extern const ChfColumn chf_auction_move_columns[];
gboolean chf_auction_read_moves(const ChfCondition *condition, const ChfOutcome *outcome,
                                const ChfMoveSink *sink);
char *chf_auction_narrate(const ChfMove *move);
gboolean chf_auction_knows(const ChfCondition *condition, const ChfOutcome *outcome,
                           const char *agent, int column);

/* Whether it is the bidder's last. */
static inline gboolean chf_auction_move_is_final(const MarketMove *move) {
    return move->action != MARKET_BELL && (move->action != MARKET_STAY || !isnan(move->paid));
}

/* chf-auction-measures.c */
extern const ChfColumn chf_auction_columns[];
extern const ChfMetric chf_auction_metrics[];
/* The text of the winner's label is kept in `label`. */
void chf_auction_measure(const ChfCondition *condition, const ChfOutcome *outcome, GString *label,
                         ChfValue *values);

/* chf-auction-charts.c */
extern const ChfChartRecipe chf_auction_charts[];
