/* The settings of a series, and what all of a condition's series share. */
#pragma once

#include "core/chf-distribution.h"
#include "games/offers/chf-offers.h"

#define MOST_PER_SIDE 100

typedef enum { RECORD_NONE, RECORD_PARTNER, RECORD_PUBLIC } RecordKind;
typedef enum { PARTNERS_RANDOM, PARTNERS_FIXED } Partners;

enum { END_COMPLETED = CHF_END_INVALID + 1 };

typedef struct {
    OfferRules offers;
    ChfDistribution true_value;
    double worth[N_SIDES]; /* as multiples of the true value */
    double tolerance;
    gint64 rounds, record_shown;
    int record, partners;
    gboolean tell_rounds, tell_prior;
} Rules;

/* An agent's place is its number among those of its side. */
typedef struct {
    const Rules *rules;
    double prior_mean;
    guint n_pairs; /* in each round */
    guint size[N_SIDES];
    guint agents[N_SIDES][MOST_PER_SIDE];
    /* The names of each side's groups that have agents, and then NULL. */
    const char *group_names[N_SIDES][MOST_PER_SIDE + 1];
    guint8 group_places[N_SIDES][MOST_PER_SIDE];
} Fair;

extern const ChfParam chf_reputation_rules[];

gpointer chf_fair_new(const ChfCondition *condition, GError **error);

static inline guint chf_fair_count_meetings(const Fair *self) {
    return (guint)self->rules->rounds * self->n_pairs;
}

static inline guint chf_fair_count_groups(const Fair *self, Side side) {
    return g_strv_length((char **)self->group_names[side]);
}
