#include "analysis/chf-ranking.h"

#include "analysis/chf-prose.h"

#include <glib/gi18n.h>

const ChfChoice *chf_board_name(const ChfGame *game, int board) {
    static const ChfChoice both = {"both", N_("Both roles")};
    return board == CHF_BOTH_ROLES ? &both : &game->roles[board];
}

double chf_difference_is_clear(const ChfEstimate *difference) {
    return difference->estimate == 0 ? 0
           : isnan(difference->low)  ? NAN
                                     : (double)(difference->low > 0);
}

static gboolean is_above(double one, double other) {
    return one - other > CHF_NEGLIGIBLE * fmax(fabs(one), fabs(other));
}

static int compare_scores(gconstpointer a, gconstpointer b) {
    double a_score = ((const ChfStanding *)a)->score.estimate;
    double b_score = ((const ChfStanding *)b)->score.estimate;
    if (isnan(a_score) || isnan(b_score)) {
        return !isnan(b_score) - !isnan(a_score);
    }
    return is_above(b_score, a_score) - is_above(a_score, b_score);
}

static void add_board(GArray *ranking, const ChfLeague *league, int board) {
    g_autoptr(GArray) standings = g_array_new(FALSE, FALSE, sizeof(ChfStanding));
    for (guint i = 0; i < league->n_entrants; i++) {
        if (league->entrants[i].plays[board]) {
            ChfStanding standing = {board,
                                    i,
                                    league->entrants[i].name,
                                    .score = chf_league_score(league, board, i),
                                    .strict_score = chf_league_strict_score(league, board, i),
                                    .count = chf_league_count_games(league, board, i),
                                    .lead = chf_estimate_missing(0, NULL)};
            g_array_append_val(standings, standing);
        }
    }
    g_array_sort(standings, compare_scores);
    ChfStanding *all = (gpointer)standings->data;
    if (standings->len > 0) {
        all->is_first = TRUE;
    }
    for (guint i = 0; i < standings->len && !isnan(all[i].score.estimate); i++) {
        all[i].rank = i > 0 && compare_scores(&all[i - 1], &all[i]) == 0 ? all[i - 1].rank : i + 1;
        if (i + 1 < standings->len && !isnan(all[i + 1].score.estimate)) {
            all[i].next = all[i + 1].name;
            all[i].lead = chf_league_lead(league, board, all[i].entrant, all[i + 1].entrant);
        }
    }
    if (board != CHF_BOTH_ROLES || standings->len > 1) {
        g_array_append_vals(ranking, all, standings->len);
    }
}

GArray *chf_ranking_new(const ChfLeague *league) {
    GArray *ranking = g_array_new(FALSE, FALSE, sizeof(ChfStanding));
    add_board(ranking, league, CHF_BOTH_ROLES);
    for (int role = 0; role < CHF_SEATS; role++) {
        add_board(ranking, league, role);
    }
    return ranking;
}

static gboolean rests_on_invalid_games(const ChfLeague *league) {
    g_autoptr(GArray) ranking = chf_ranking_new(league);
    const ChfStanding *all = (gpointer)ranking->data;
    gboolean rests = FALSE;
    for (guint i = 0; i + 1 < ranking->len; i++) {
        rests |= all[i].next != NULL &&
                 is_above(all[i + 1].strict_score.estimate, all[i].strict_score.estimate);
    }
    return rests;
}

static void say_invalid(GString *note, const ChfLeague *league) {
    ChfGameCount all = {0};
    for (guint pair = 0; pair < league->n_entrants * league->n_entrants; pair++) {
        all.games += league->pairings[pair].count.games;
        all.invalid += league->pairings[pair].count.invalid;
    }
    if (all.invalid > 0) {
        chf_prose_say(note,
                      ngettext("%ld of the %ld games is invalid, and left out.",
                               "%ld of the %ld games are invalid, and left out.",
                               (gulong)all.invalid),
                      (long)all.invalid, (long)all.games);
    }
    if (all.invalid > 0 && rests_on_invalid_games(league)) {
        chf_prose_say(note, _("If they paid neither side, the ranking would change."));
    }
    if (all.invalid > 0 && chf_league_count_gaps(league) > 0) {
        chf_prose_say(note, _("Some pairings have too few valid games to count, so scores may be "
                              "against different opponents."));
    }
}

char *chf_ranking_note(const ChfLeague *league) {
    GString *note = g_string_new(NULL);
    gboolean any_person = FALSE;
    gboolean same_field = TRUE;
    for (guint i = 0; i < league->n_entrants; i++) {
        any_person |= league->entrants[i].is_person;
        same_field &= !league->entrants[i].plays[CHF_BOTH_ROLES] ||
                      chf_league_pairing(league, i, i)->n_cells > 0;
    }
    chf_prose_say(note, _("Payoffs are shares of what was at stake, over all valid games, with a "
                          "deal or without."));
    if (league->replications < league->design->replications) {
        chf_prose_say(note,
                      _("Unfinished: every pairing has played the first %ld of %ld replications."),
                      (long)league->replications, (long)league->design->replications);
    }
    say_invalid(note, league);
    if (league->sampling.strata != NULL) {
        chf_prose_say(note, _("Strata are reweighted to the true mix."));
    }
    chf_policy_use_say(league->policies, note);
    if (league->policies.most > 0) {
        chf_prose_say(note, _("Intervals that rest on such runs are across the policies."));
    }
    if (!same_field) {
        chf_prose_say(
            note, _("An entrant that does not meet itself has other opponents than its rivals."));
    }
    if (any_person) {
        chf_prose_say(note, _("A person plays scenarios of its own, drawn in the same way."));
    }
    return g_string_free(note, FALSE);
}
