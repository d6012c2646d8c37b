/* What the auction and the double auction share: many agents, each with a private value, who name
 * prices and say nothing. */
#pragma once

#include "core/chf-condition.h"
#include "core/chf-distribution.h"
#include "core/chf-number.h"
#include "core/chf-template.h"

#define MARKET_MAX_AGENTS 1000
/* How many earlier prices a view lists, so that prompts do not grow with the market. */
#define MARKET_MAX_SHOWN 20

/* These numbers are stored in project files. */
typedef enum {
    MARKET_BID,
    MARKET_ASK,
    MARKET_ACCEPT,
    MARKET_PASS,
    MARKET_STAY,
    MARKET_DROP,
    MARKET_SKIP, /* no move: the agent gave no usable reply */
    MARKET_BELL, /* no move: a round of an auction, or a period of trading, begins */
} MarketAction;

typedef struct {
    MarketAction action;
    guint agent;
    double price;  /* that it names, or NAN */
    double paid;   /* the price of the sale that it makes, or NAN */
    guint partner; /* in that sale */
    const char *thought;
} MarketMove;

static inline MarketMove chf_market_move(MarketAction action, guint agent, double price) {
    return (MarketMove){action, agent, price, .paid = NAN};
}

/* chf-markets.c */
extern const ChfChoice chf_market_actions[];
extern const ChfPromptFamily chf_market_prompts;
gboolean chf_market_check(const ChfCondition *condition, GError **error);
/* The names of the groups that have agents, and then NULL. Free only the list. */
const char **chf_market_list_groups(const ChfCondition *condition);
/* An agent's group's place in that list. */
guint chf_market_group_place(const ChfCondition *condition, guint agent);
/* Into rising order. */
void chf_market_sort(double *amounts, guint n);
/* The ends of a prior; where it has none, what one draw in a thousand passes. */
double chf_market_prior_low(const ChfDistribution *prior);
double chf_market_prior_high(const ChfDistribution *prior);

/* chf-markets-log.c */
void chf_market_log_begin(GByteArray *log, const double *values, guint n_agents);
void chf_market_log_add(GByteArray *log, const MarketMove *move);

typedef struct {
    ChfBlob blob;
    gsize at;
    guint n_agents;
    gboolean damaged;
} MarketLog;

MarketLog chf_market_log_open(const ChfCondition *condition, ChfBlob blob);
/* FALSE at the end, or once the log is `damaged`. The move borrows from the blob. */
gboolean chf_market_log_next(MarketLog *log, MarketMove *move);

static inline double chf_market_log_value(const MarketLog *log, guint agent) {
    return chf_blob_load_double(log->blob.data + agent * sizeof(double));
}

/* chf-markets-reply.c */
/* A question that offers the action `priced`, which is a bid, an ask or a drop, and the actions in
 * the bits of `others`. */
ChfQuestion *chf_market_ask(gint64 step, guint agent, const char *view_key, MarketAction priced,
                            guint others);
ChfVerdict chf_market_judge(const ChfQuestion *question, const ChfValue *reply);
/* The move in a reply that has been judged legal. It borrows the reply's text. */
MarketMove chf_market_read_move(const ChfQuestion *question, const ChfValue *reply);
