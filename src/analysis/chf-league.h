/* What a tournament's games add up to. All its pairings play the same scenarios, so the unit is the
 * replication, and only those count that every pairing has finished, from the first without a gap.
 */
#pragma once

#include "analysis/chf-policy-sums.h"
#include "analysis/chf-policy-text.h"
#include "core/chf-design.h"
#include "core/chf-tournament.h"
#include "store/chf-project.h"

/* Entrants are ranked in each role, and over both. */
#define CHF_BOTH_ROLES CHF_SEATS
#define CHF_N_BOARDS (CHF_SEATS + 1)

typedef struct {
    gint64 games, invalid;
} ChfGameCount;

typedef struct {
    guint first_cell, n_cells; /* its conditions in the design: one for each opener, or none */
    ChfGameCount count;
} ChfPairing;

typedef struct {
    const char *name;
    gboolean plays[CHF_N_BOARDS];
    gboolean is_person;
} ChfEntrant;

/* Over some games of one condition. */
typedef struct {
    gint64 valid;
    double payoff[CHF_SEATS], stake; /* of the valid ones */
    double lost_stake;               /* of the others */
} ChfLeagueSums;

/* One replication of a stratum; or several, in a long tournament. */
typedef struct {
    gint64 replications;
    ChfLeagueSums cells[];
} ChfLeagueBatch;

/* The tournament of one combination of the other factors' levels. */
typedef struct {
    ChfDesign *design;
    guint first_cell, n_cells;
    ChfEntrant *entrants; /* by name */
    guint n_entrants;
    ChfPairing *pairings; /* see chf_league_pairing() */
    gint64 replications;  /* that have been added */
    ChfSampling sampling; /* counts those with a valid game */
    GPtrArray *batches[CHF_MAX_STRATA];
    GPtrArray *by_policy; /* see chf_league_policy_sums(); NULL if no policies are sampled */
    ChfPolicyUse policies;
} ChfLeague;

/* A condition's payoffs and stakes, with a slot for each role. If it has no policies, its games go
 * with those of the conditions that have most. */
static inline ChfPolicySums *chf_league_policy_sums(const ChfLeague *self, guint cell,
                                                    gboolean is_strict) {
    return self->by_policy->pdata[2 * cell + is_strict];
}

/* Each ChfLeague of a tournament's design, with nothing added. */
GPtrArray *chf_leagues_new(ChfDesign *design);

static inline ChfPairing *chf_league_pairing(const ChfLeague *self, guint first, guint second) {
    return &self->pairings[first * self->n_entrants + second];
}

/* What it keeps of a run. */
typedef struct {
    double payoff[CHF_SEATS], stake;
    int stratum; /* -1 if the run is invalid, and then the rest is 0 */
} ChfLeagueGame;

ChfLeagueGame chf_league_game(const ChfLeague *self, const ChfOutcome *outcome);

/* Adds the next replication: a game for each of its conditions. */
void chf_league_add(ChfLeague *self, const ChfLeagueGame *games);

/* Adds the stored replications that are not in yet. */
gboolean chf_league_update(ChfLeague *self, ChfProject *project, GError **error);

/* An entrant's games that count for a board, and two entrants' with each other. */
ChfGameCount chf_league_count_games(const ChfLeague *self, int board, guint entrant);
ChfGameCount chf_league_count_meetings(const ChfLeague *self, guint one, guint other);

/* Whether two different entrants meet in both roles. */
gboolean chf_league_are_rivals(const ChfLeague *self, guint one, guint other);

/* chf-league-scores.c. Each condition gives a role's payoffs over the stakes, in its valid games.
 * These are means of such shares, so that failures shift no weight between opponents, roles or
 * openers. */
ChfEstimate chf_league_score(const ChfLeague *self, int board, guint entrant);
/* The same if an invalid game paid neither side. */
ChfEstimate chf_league_strict_score(const ChfLeague *self, int board, guint entrant);
/* `one`'s score less `other`'s. */
ChfEstimate chf_league_lead(const ChfLeague *self, int board, guint one, guint other);
/* What a role gains where `first` has the first role and `second` the other. */
ChfEstimate chf_league_gain(const ChfLeague *self, guint first, guint second, int role);
/* `one`'s gain less its rival's, in their games with each other. */
ChfEstimate chf_league_edge(const ChfLeague *self, guint one, guint other);
/* How many of its conditions give no share, and so are in no mean. */
guint chf_league_count_gaps(const ChfLeague *self);

/* As chf_condition_played_by(), over all its conditions. */
const ChfChoice *chf_league_played_by(const ChfLeague *self);

/* The label of its conditions, and their levels in words, as far as the other factors go. The words
 * are NULL if there are none. */
char *chf_league_label(const ChfLeague *self);
char *chf_league_describe(const ChfLeague *self);
