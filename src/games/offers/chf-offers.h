/* The protocol of offers between a seller and a buyer, whatever is being sold. */
#pragma once

#include "core/chf-condition.h"
#include "core/chf-template.h"

typedef enum { SELLER, BUYER, N_SIDES } Side;
typedef enum { OPENER_SELLER, OPENER_BUYER, OPENER_ALTERNATE } Opener;
typedef enum { CROSSING_MIDPOINT, CROSSING_STANDING } Crossing;
typedef enum { PROTOCOL_ALTERNATING, PROTOCOL_SIMULTANEOUS } Protocol;
typedef enum { HISTORY_WHOLE, HISTORY_LAST, HISTORY_SUMMARY } HistoryMode;
typedef enum {
    END_DEAL = CHF_END_INVALID + 1,
    END_WALK_AWAY,
    END_DEADLINE,
    END_STANDSTILL,
    END_NO_DEAL, /* an imported game, of which no more is known */
} End;

/* These numbers are stored in project files. A purchase is no turn: its side then moves again. */
typedef enum { ACTION_OFFER, ACTION_ACCEPT, ACTION_WALK, ACTION_SKIP, ACTION_PURCHASE } Action;
typedef enum { TOOL_REPORT, TOOL_INSPECTION, N_TOOLS } Tool;

/* The first member of a game's rules. */
typedef struct {
    gint64 max_messages, max_rounds; /* see chf_offers_max_turns() */
    int protocol;
    int opener;
    int crossing_price;
    int history;
    gint64 history_length;
    gint64 standstill; /* 0 for never */
    double discount, message_cost;
    double min_price, max_price; /* NAN for none */
    double tool_price[N_TOOLS];  /* NAN where it is not on offer */
    double tool_noise[N_TOOLS];
    gboolean enforce_reserves;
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
    N_PLAIN_COLUMNS,                        /* the rest are only in games that can have tools */
    COLUMN_SELLER_REPORT = N_PLAIN_COLUMNS, /* these four are by tool, and then by side */
    COLUMN_BUYER_REPORT,
    COLUMN_SELLER_INSPECTION,
    COLUMN_BUYER_INSPECTION,
    COLUMN_SELLER_USED_TOOLS,
    COLUMN_BUYER_USED_TOOLS,
    COLUMN_SELLER_SPENT,
    COLUMN_BUYER_SPENT,
    N_OFFER_COLUMNS,
};

typedef struct {
    Tool tool;
    gint64 step; /* of the turn that it came before */
    double reading;
    const char *thought;
} Purchase;

/* What one side has bought, in order. */
typedef struct {
    Purchase purchases[N_TOOLS];
    guint n_purchases;
} Kit;

typedef struct {
    Side side;
    Action action;
    double price;  /* NAN unless it offers or accepts */
    guint64 terms; /* what else is offered, in the game's own encoding; 0 where only price is */
    const char *message, *thought;
    gboolean scripted; /* if so its words are not stored, as they can be made again */
    Tool tool;         /* of ACTION_PURCHASE */
    const Kit *kit;    /* its side's, if that bought anything just before this turn */
} Turn;

/* What the side whose turn it is knows of where things stand. A round is two messages, of which the
 * seller's is the odd one. */
typedef struct {
    Side side;
    guint n_seen; /* the turns that are out in the open: in rounds, those of earlier rounds */
    double reserve;
    double standing;     /* the offer that may be accepted, or NAN; in rounds there is none */
    gint64 message;      /* counted from 1 */
    gint64 max_messages; /* as chf_offers_max_turns() */
    double own;          /* its latest offer, or NAN */
    double other, other_before; /* the other side's latest two that it has seen, or NAN */
    const OfferRules *rules;
    const Kit *kit;
    gboolean terms_barred; /* the standing offer's terms take it past an enforced reserve */
    gboolean stands_still; /* each side's latest offer repeats its one before */
} Position;

static inline gboolean is_in_rounds(const OfferRules *rules) {
    return rules->protocol == PROTOCOL_SIMULTANEOUS;
}

static inline gint64 chf_offers_max_turns(const OfferRules *rules) {
    return is_in_rounds(rules) ? N_SIDES * rules->max_rounds : rules->max_messages;
}

static inline gboolean has_price_bounds(const OfferRules *rules) {
    return !isnan(rules->min_price) || !isnan(rules->max_price);
}

/* The nearest price that the public bounds allow. */
static inline double within_bounds(const OfferRules *rules, double price) {
    return price < rules->min_price   ? rules->min_price
           : price > rules->max_price ? rules->max_price
                                      : price;
}

static inline gboolean has_tools(const OfferRules *rules) {
    return !isnan(rules->tool_price[TOOL_REPORT]) || !isnan(rules->tool_price[TOOL_INSPECTION]);
}

/* If so, it would be false to say that with no deal a side earns nothing. */
static inline gboolean has_costs(const OfferRules *rules) {
    return rules->message_cost > 0 || has_tools(rules);
}

/* NAN unless the tool has been bought. */
static inline double reading_of(const Kit *kit, Tool tool) {
    for (guint i = 0; i < kit->n_purchases; i++) {
        if (kit->purchases[i].tool == tool) {
            return kit->purchases[i].reading;
        }
    }
    return NAN;
}

static inline gboolean can_buy(const Position *position, Tool tool) {
    return !isnan(position->rules->tool_price[tool]) && isnan(reading_of(position->kit, tool));
}

static inline gboolean is_script(const ChfGroup *group) {
    return group->model == NULL && group->learner == NULL;
}

static inline Side other_side(Side side) {
    return side == SELLER ? BUYER : SELLER;
}

/* FALSE if either price is NAN. */
static inline gboolean is_at_least_as_good(Side side, double price, double than) {
    return side == SELLER ? price >= than : price <= than;
}

/* chf-offers.c */
extern const ChfChoice chf_offers_roles[], chf_offers_openers[], chf_offers_crossings[],
    chf_offers_protocols[], chf_offers_histories[], chf_offers_ends[], chf_offers_importable_ends[],
    chf_offers_actions[], chf_offers_tools[];
extern const ChfContest chf_offers_contest;
double chf_offers_expected_questions(const ChfCondition *condition, const ChfGroup *group);
/* Every game's check() calls it. It also switches off the rules that the game does not list. */
gboolean chf_offers_check(const ChfCondition *condition, GError **error);

/* chf-offers-reply.c */
enum { FIELD_THOUGHT, FIELD_MESSAGE, FIELD_ACTION, FIELD_PRICE };
/* A game may put fields of its own among these, as long as the last two stay last. */
extern const ChfField chf_offers_fields[];
/* Lets the question's replies name a tool. */
void chf_offers_admit_tools(ChfQuestion *question);
ChfVerdict chf_offers_judge(const ChfQuestion *question, const ChfValue *reply);
/* The move in a reply that has been judged legal. It borrows the reply's text. */
Turn chf_offers_read_turn(const ChfQuestion *question, const ChfValue *reply);

/* chf-offers-view.c */
typedef struct {
    const Turn *turns;
    /* Adds to `moves` what else the viewer may see of a turn that is shown. May be NULL. */
    void (*annotate)(ChfPhrase *so_far, guint turn, Side viewer, gconstpointer data);
    gconstpointer data;
    /* Likewise, after the summary of a side's first and latest offers. May be NULL. */
    void (*sum_up)(ChfPhrase *so_far, const Turn *first, const Turn *latest, gconstpointer data);
} History;

/* How many of the first `n_seen` turns the rule `history` leaves out or sums up. */
guint chf_offers_count_hidden(const OfferRules *rules, guint n_seen);

/* A question whose view has the `rules` of the protocol and the `situation`. Where reserves are
 * enforced, the agent is bound by the position's. */
ChfQuestion *chf_offers_ask(const OfferRules *rules, guint agent, const Position *position,
                            const History *history, const ChfField *fields);
/* Adds the reply form `key` to the view's rules, with the `move` that the protocol allows. */
ChfPhrase *chf_offers_show_form(ChfQuestion *question, const OfferRules *rules, const char *key);
/* Adds `no_deal`: what a side then earns. */
void chf_offers_show_no_deal(ChfQuestion *question, const OfferRules *rules);

/* chf-offers-told.c */
/* Refuses a prompt set that would keep `rule` from its group, by leaving {rules} out. */
gboolean chf_offers_check_told(const ChfCondition *condition, const char *rule, GError **error);
/* Likewise, for each of the protocol's rules that is not at its default. */
gboolean chf_offers_check_prompts(const ChfCondition *condition, GError **error);

/* chf-offers-moves.c */
/* A stored move's values. The last is for narration only: it is no column of the table. */
enum { MOVE_PRICE, MOVE_READING, MOVE_DEAL_PRICE };
/* A purchase is handed over before the turn of the same step, and is its own agent's audience. */
gboolean chf_offers_is_purchase(const ChfMove *move);
void chf_offers_append_moves(GByteArray *blob, const Turn *turns, guint n_turns);
gboolean chf_offers_read_moves(const ChfOutcome *outcome, ChfBlob blob, const ChfMoveSink *sink);
/* Reads the turn at `at`, even a skipped one, and moves past it and any purchases before it. The
 * turn borrows its text, and has no `scripted`, `terms` or `kit`. FALSE at the end or at damage. */
gboolean chf_offers_next_turn(ChfBlob blob, gsize *at, Turn *turn);
/* Reads text that ends in a zero byte, and moves `at` past it. */
gboolean chf_offers_read_text(ChfBlob blob, gsize *at, const char **text);
/* `figure` is the move's price, or a purchase's reading. */
char *chf_offers_narrate(const char *action_key, double figure, double deal_price);
/* For a move whose values begin with MOVE_PRICE and MOVE_READING. */
char *chf_offers_narrate_move(const ChfMove *move, double deal_price, gboolean in_rounds);

/* chf-offers-templates.c */
extern const ChfPromptFamily chf_offers_prompts;
