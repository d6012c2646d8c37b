/* A league's estimates. Each is a weighted sum of its conditions' ratios, and its interval comes
 * from how far each replication moves that sum. */
#include "analysis/chf-league.h"

#include <glib/gi18n.h>

#define ANYONE G_MAXUINT

/* A role's payoffs over the stakes, in one condition. */
typedef struct {
    guint cell;
    int role;
    gboolean is_strict;
    ChfSampling sampling; /* of the games that count */
    double payoffs[CHF_MAX_STRATA], stakes[CHF_MAX_STRATA];
    double stake, ratio; /* weighted; the second is NAN if there is no telling */
} Share;

typedef struct {
    gint64 games;
    double payoff, stake;
} Part;

static Part part_of(const Share *share, const ChfLeagueBatch *batch) {
    const ChfLeagueSums *sums = &batch->cells[share->cell];
    return (Part){share->is_strict ? batch->replications : sums->valid, sums->payoff[share->role],
                  sums->stake + (share->is_strict ? sums->lost_stake : 0)};
}

static Share share_of(const ChfLeague *league, guint cell, int role, gboolean is_strict) {
    Share share = {cell, role, is_strict, league->sampling};
    double payoff = 0;
    for (guint stratum = 0; stratum < share.sampling.n_strata; stratum++) {
        const GPtrArray *batches = league->batches[stratum];
        share.sampling.runs[stratum] = 0;
        for (guint i = 0; i < batches->len; i++) {
            Part part = part_of(&share, batches->pdata[i]);
            share.sampling.runs[stratum] += part.games;
            share.payoffs[stratum] += part.payoff;
            share.stakes[stratum] += part.stake;
        }
        payoff += chf_sampling_weight(&share.sampling, stratum) * share.payoffs[stratum];
        share.stake += chf_sampling_weight(&share.sampling, stratum) * share.stakes[stratum];
    }
    share.ratio =
        chf_sampling_is_whole(&share.sampling) && share.stake > 0 ? payoff / share.stake : NAN;
    return share;
}

typedef struct {
    double size;
    gboolean counts; /* the batch has a game that is in the sum */
} Influence;

/* A weighted sum of shares. */
typedef struct {
    const ChfLeague *league;
    double value;
    Influence *influences; /* of each batch, stratum after stratum */
    ChfJackknife jackknife;
    gboolean has_policies; /* in any of its conditions */
} Sum;

static Sum sum_new(const ChfLeague *league) {
    gsize n_batches = 0;
    for (guint stratum = 0; stratum < league->sampling.n_strata; stratum++) {
        n_batches += league->batches[stratum]->len;
    }
    return (Sum){league, 0, g_new0(Influence, n_batches + 1), {.may_share_policies = TRUE}};
}

static void add_to_jackknife(Sum *sum, const Share *share, double weight) {
    const ChfLeague *league = sum->league;
    double weights[CHF_MAX_STRATA];
    chf_sampling_weigh(&share->sampling, weights);
    chf_jackknife_add(&sum->jackknife,
                      chf_league_policy_sums(league, share->cell, share->is_strict), share->role,
                      weights, weight);
    sum->has_policies |=
        chf_condition_sampled_policies(
            league->design->conditions->pdata[league->first_cell + share->cell]) > 0;
}

static void add_share(Sum *sum, const Share *share, double weight) {
    if (sum->league->by_policy != NULL) {
        add_to_jackknife(sum, share, weight);
    }
    Influence *influence = sum->influences;
    sum->value += weight * share->ratio;
    for (guint stratum = 0; stratum < share->sampling.n_strata; stratum++) {
        const GPtrArray *batches = sum->league->batches[stratum];
        double games = (double)share->sampling.runs[stratum];
        double all = (double)sum->league->sampling.runs[stratum];
        double usual =
            (share->payoffs[stratum] - share->ratio * share->stakes[stratum]) / fmax(1, games);
        /* Residuals shrink with the few games that they are fitted to, not with all replications.
         */
        double scale = weight * chf_sampling_weight(&share->sampling, stratum) / share->stake *
                       (games > 1 ? sqrt(games / (games - 1) * (all - 1) / all) : 0);
        for (guint i = 0; i < batches->len; i++, influence++) {
            Part part = part_of(share, batches->pdata[i]);
            influence->size +=
                scale * (part.payoff - share->ratio * part.stake - (double)part.games * usual);
            influence->counts |= part.games > 0;
        }
    }
}

/* Adds a role's mean share over the pairings of `first` with `second`; either may be ANYONE. */
static void add_gain(Sum *sum, guint first, guint second, int role, gboolean is_strict,
                     double weight) {
    const ChfLeague *league = sum->league;
    g_autoptr(GArray) shares = g_array_new(FALSE, FALSE, sizeof(Share));
    for (guint pair = 0; pair < league->n_entrants * league->n_entrants; pair++) {
        const ChfPairing *pairing = &league->pairings[pair];
        gboolean is_meant = (first == ANYONE || first == pair / league->n_entrants) &&
                            (second == ANYONE || second == pair % league->n_entrants);
        for (guint i = 0; is_meant && i < pairing->n_cells; i++) {
            Share share =
                share_of(league, pairing->first_cell - league->first_cell + i, role, is_strict);
            if (!isnan(share.ratio)) {
                g_array_append_val(shares, share);
            }
        }
    }
    sum->value = shares->len > 0 ? sum->value : NAN;
    for (guint i = 0; i < shares->len; i++) {
        add_share(sum, &g_array_index(shares, Share, i), weight / shares->len);
    }
}

static void add_score(Sum *sum, int board, guint entrant, gboolean is_strict, double weight) {
    weight /= board == CHF_BOTH_ROLES ? CHF_SEATS : 1;
    if (board != 1) {
        add_gain(sum, entrant, ANYONE, 0, is_strict, weight);
    }
    if (board != 0) {
        add_gain(sum, ANYONE, entrant, 1, is_strict, weight);
    }
}

/* The same shares added in another order must not differ. */
static double without_dust(double share) {
    return fabs(share) < CHF_NEGLIGIBLE ? 0 : share;
}

static ChfEstimate why_missing(const ChfLeague *league, ChfGameCount count) {
    if (league->replications > 0 && !chf_sampling_is_whole(&league->sampling)) {
        return chf_sampling_lacks_stratum(0);
    }
    return chf_estimate_missing(0, count.games == 0    ? N_("no runs to estimate from")
                                   : count.invalid > 0 ? N_("too few valid games")
                                                       : N_("nothing was at stake"));
}

/* Frees the sum. `count` is of the games that it is about. */
static ChfEstimate finish(Sum sum, ChfGameCount count) {
    g_autofree Influence *influences = sum.influences;
    g_auto(ChfJackknife) jackknife = sum.jackknife;
    if (isnan(sum.value)) {
        return why_missing(sum.league, count);
    }
    ChfSampling of_batches = sum.league->sampling;
    ChfMoments moments[CHF_MAX_STRATA] = {0};
    const Influence *influence = influences;
    gint64 n = 0;
    for (guint stratum = 0; stratum < of_batches.n_strata; stratum++) {
        const GPtrArray *batches = sum.league->batches[stratum];
        of_batches.runs[stratum] = batches->len;
        for (guint i = 0; i < batches->len; i++, influence++) {
            if (influence->counts) {
                double size = without_dust(influence->size * batches->len) / batches->len;
                chf_moments_add(&moments[stratum], size / chf_sampling_weight(&of_batches, stratum),
                                0);
                n += ((const ChfLeagueBatch *)batches->pdata[i])->replications;
            }
        }
    }
    double value = without_dust(sum.value);
    ChfEstimate estimate = n > 1 ? chf_sampling_interval(&of_batches, value, moments)
                                 : chf_estimate_from_error(n, value, 0, 0);
    estimate.n = n;
    return sum.has_policies ? chf_jackknife_widen(&jackknife, estimate) : estimate;
}

static ChfEstimate score(const ChfLeague *self, int board, guint entrant, gboolean is_strict) {
    Sum sum = sum_new(self);
    add_score(&sum, board, entrant, is_strict, 1);
    return finish(sum, chf_league_count_games(self, board, entrant));
}

ChfEstimate chf_league_score(const ChfLeague *self, int board, guint entrant) {
    return score(self, board, entrant, FALSE);
}

ChfEstimate chf_league_strict_score(const ChfLeague *self, int board, guint entrant) {
    return score(self, board, entrant, TRUE);
}

ChfEstimate chf_league_lead(const ChfLeague *self, int board, guint one, guint other) {
    Sum sum = sum_new(self);
    add_score(&sum, board, one, FALSE, 1);
    add_score(&sum, board, other, FALSE, -1);
    return finish(sum, chf_league_count_games(self, board, one));
}

ChfEstimate chf_league_gain(const ChfLeague *self, guint first, guint second, int role) {
    Sum sum = sum_new(self);
    add_gain(&sum, first, second, role, FALSE, 1);
    return finish(sum, chf_league_pairing(self, first, second)->count);
}

ChfEstimate chf_league_edge(const ChfLeague *self, guint one, guint other) {
    Sum sum = sum_new(self);
    for (int role = 0; role < CHF_SEATS; role++) {
        double weight = (role == 0 ? 1.0 : -1.0) / CHF_SEATS;
        add_gain(&sum, one, other, role, FALSE, weight);
        add_gain(&sum, other, one, role, FALSE, -weight);
    }
    return finish(sum, chf_league_count_meetings(self, one, other));
}

guint chf_league_count_gaps(const ChfLeague *self) {
    guint gaps = 0;
    for (guint cell = 0; cell < self->n_cells; cell++) {
        gaps += isnan(share_of(self, cell, 0, FALSE).ratio) != 0;
    }
    return gaps;
}
