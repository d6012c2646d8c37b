/* The protocol of alternating offers between a seller and a buyer, whatever is being sold. */
#pragma once

#include "core/chf-condition.h"
#include "core/chf-template.h"

typedef enum { SELLER, BUYER, N_SIDES } Side;
typedef enum { OPENER_SELLER, OPENER_BUYER, OPENER_ALTERNATE } Opener;
typedef enum { CROSSING_MIDPOINT, CROSSING_STANDING } Crossing;
typedef enum { END_DEAL = CHF_END_INVALID + 1, END_WALK_AWAY, END_DEADLINE } End;

/* These numbers are stored in project files. */
typedef enum { ACTION_OFFER, ACTION_ACCEPT, ACTION_WALK, ACTION_SKIP } Action;

/* The first member of a game's rules. */
typedef struct {
    gint64 max_messages;
    int opener;
    int crossing_price;
    gboolean tell_deadline;
} OfferRules;

/* A game's first columns. */
enum {
    COLUMN_GOODS, /* the game's own */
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
    N_OFFER_COLUMNS,
};

typedef struct {
    Side side;
    Action action;
    double price; /* NAN unless it offers or accepts */
    const char *message, *thought;
    gboolean scripted; /* if so its words are not stored, as they can be made again */
} Turn;

/* What the side whose turn it is knows of where things stand. */
typedef struct {
    Side side;
    double reserve;
    double standing; /* the other side's offer, or NAN */
    gint64 message;  /* counted from 1 */
    gint64 max_messages;
} Position;

static inline Side other_side(Side side) {
    return side == SELLER ? BUYER : SELLER;
}

/* FALSE if either price is NAN. */
static inline gboolean is_at_least_as_good(Side side, double price, double than) {
    return side == SELLER ? price >= than : price <= than;
}

/* chf-offers.c */
extern const ChfChoice chf_offers_roles[], chf_offers_openers[], chf_offers_crossings[],
    chf_offers_ends[], chf_offers_actions[];
extern const ChfContest chf_offers_contest;
double chf_offers_expected_questions(const ChfCondition *condition, const ChfGroup *group);

/* chf-offers-reply.c */
enum { FIELD_THOUGHT, FIELD_MESSAGE, FIELD_ACTION, FIELD_PRICE };
/* A game may put fields of its own among these, as long as the last two stay last. */
extern const ChfField chf_offers_fields[];
ChfVerdict chf_offers_judge(const ChfQuestion *question, const ChfValue *reply);
/* The move in a reply that has been judged legal. It borrows the reply's text. */
Turn chf_offers_read_turn(const ChfQuestion *question, const ChfValue *reply);

/* chf-offers-view.c */
typedef struct {
    const Turn *turns;
    /* Adds to `moves` what else the viewer may see of a turn. May be NULL. */
    void (*annotate)(ChfPhrase *so_far, guint turn, Side viewer, gconstpointer data);
    gconstpointer data;
} History;

/* A question whose view has the `rules` of the protocol and the `situation`. */
ChfQuestion *chf_offers_ask(const OfferRules *rules, guint agent, const Position *position,
                            const History *history, const ChfField *fields);

/* chf-offers-moves.c */
/* A stored move's values. The second is for narration only: it is no column of the table. */
enum { MOVE_PRICE, MOVE_DEAL_PRICE };
void chf_offers_append_moves(GByteArray *blob, const Turn *turns, guint n_turns);
gboolean chf_offers_read_moves(const ChfOutcome *outcome, ChfBlob blob, const ChfMoveSink *sink);
/* Reads text that ends in a zero byte, and moves `at` past it. */
gboolean chf_offers_read_text(ChfBlob blob, gsize *at, const char **text);
char *chf_offers_narrate(const char *action_key, double price, double deal_price);

/* chf-offers-templates.c */
extern const ChfPromptFamily chf_offers_prompts;
