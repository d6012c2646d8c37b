#include "analysis/chf-league.h"

#include "core/chf-level-text.h"
#include "core/chf-llm-agent.h"
#include "store/chf-runs.h"

#include <glib/gi18n.h>

/* The most that are held at a time while stored runs are read. */
#define GAMES_IN_HAND 200000

/* What is kept for each ordered pair of entrants; a score is that of an entrant with itself. */
enum {
    SUM_GAIN,                            /* for each role */
    SUM_LEAD = SUM_GAIN + CHF_SEATS,     /* for each board */
    SUM_VALID = SUM_LEAD + CHF_N_BOARDS, /* for each board */
    SUM_EDGE = SUM_VALID + CHF_N_BOARDS,
    N_SUMS,
};

/* One for each stratum. */
static ChfMoments *moments_of(const ChfLeague *self, int sum, guint one, guint other) {
    gsize place = ((gsize)sum * self->n_entrants + one) * self->n_entrants + other;
    return &self->moments[place * self->sampling.n_strata];
}

static const ChfCondition *condition_at(const ChfLeague *self, guint cell) {
    return self->design->conditions->pdata[self->first_cell + cell];
}

static void free_league(gpointer data) {
    ChfLeague *self = data;
    chf_design_unref(self->design);
    g_free(self->entrants);
    g_free(self->pairings);
    g_free(self->moments);
    g_free(self);
}

static guint find_entrant(const ChfLeague *self, const char *name) {
    guint place = 0;
    while (place < self->n_entrants && !g_str_equal(self->entrants[place].name, name)) {
        place++;
    }
    return place;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const ChfEntrant *)a)->name, ((const ChfEntrant *)b)->name);
}

static void list_entrants(ChfLeague *self) {
    self->entrants = g_new0(ChfEntrant, (gsize)self->n_cells * CHF_SEATS);
    for (guint cell = 0; cell < self->n_cells; cell++) {
        const ChfCondition *condition = condition_at(self, cell);
        for (guint i = 0; i < MIN(condition->n_groups, CHF_SEATS); i++) {
            const ChfGroup *group = &condition->groups[i];
            const char *name = chf_tournament_entrant(condition, group->role);
            guint place = find_entrant(self, name);
            ChfEntrant *entrant = &self->entrants[place];
            self->n_entrants = MAX(self->n_entrants, place + 1);
            entrant->name = name;
            entrant->is_person = group->kind == &chf_human_kind;
            entrant->plays[group->role] = TRUE;
            entrant->plays[CHF_BOTH_ROLES] = entrant->plays[0] && entrant->plays[1];
        }
    }
    qsort(self->entrants, self->n_entrants, sizeof(ChfEntrant), compare_names);
}

static ChfLeague *new_league(ChfDesign *design, guint first_cell, guint n_cells) {
    ChfLeague *self = g_new(ChfLeague, 1);
    *self = (ChfLeague){chf_design_ref(design), first_cell, n_cells};
    self->sampling = chf_sampling_make(condition_at(self, 0));
    list_entrants(self);
    gsize n_pairs = (gsize)self->n_entrants * self->n_entrants;
    self->pairings = g_new0(ChfPairing, n_pairs);
    self->moments = g_new0(ChfMoments, N_SUMS * n_pairs * self->sampling.n_strata);
    for (guint cell = n_cells; cell-- > 0;) {
        const ChfCondition *condition = condition_at(self, cell);
        ChfPairing *pairing =
            chf_league_pairing(self, find_entrant(self, chf_tournament_entrant(condition, 0)),
                               find_entrant(self, chf_tournament_entrant(condition, 1)));
        pairing->first_cell = first_cell + cell;
        pairing->n_cells++;
    }
    return self;
}

static gboolean share_league(const ChfDesign *design, guint one, guint other) {
    JsonObject *levels = ((const ChfCondition *)design->conditions->pdata[one])->varied;
    JsonObject *others = ((const ChfCondition *)design->conditions->pdata[other])->varied;
    CHF_JSON_FOREACH(json_object_get_object_member(design->json, "vary"), factor, given) {
        if (!chf_json_equal(json_object_get_member(levels, factor),
                            json_object_get_member(others, factor))) {
            return FALSE;
        }
    }
    return TRUE;
}

/* Conditions are sorted by the other factors first, and by the opener last. */
GPtrArray *chf_leagues_new(ChfDesign *design) {
    GPtrArray *leagues = g_ptr_array_new_with_free_func(free_league);
    for (guint first = 0, end = 1; end <= design->conditions->len; end++) {
        if (end == design->conditions->len || !share_league(design, first, end)) {
            g_ptr_array_add(leagues, new_league(design, first, end - first));
            first = end;
        }
    }
    return leagues;
}

ChfLeagueGame chf_league_game(const ChfLeague *self, const ChfOutcome *outcome) {
    const ChfContest *contest = self->design->game->contest;
    const ChfValue *values = outcome->values;
    ChfSampling uncounted = self->sampling;
    int stratum = outcome->end != CHF_END_INVALID ? chf_sampling_add(&uncounted, outcome) : -1;
    ChfLeagueGame game = {{values[contest->payoff[0]].number, values[contest->payoff[1]].number},
                          values[contest->stake].number,
                          stratum};
    return stratum >= 0 && isfinite(game.payoff[0] + game.payoff[1] + game.stake)
               ? game
               : (ChfLeagueGame){.stratum = -1};
}

/* Means over some games of one replication. */
typedef struct {
    double payoff;
    double stake; /* an invalid game's is taken to be the replication's */
    double valid; /* the share of them that are valid */
} Mean;

static void add_part(Mean *mean, Mean part, double of) {
    mean->payoff += part.payoff / of;
    mean->stake += part.stake / of;
    mean->valid += part.valid / of;
}

typedef struct {
    ChfLeague *league;
    const ChfLeagueGame *games;
    int stratum;
    double stake; /* the same in all its games but a person's, so their mean */
} Round;

static Mean gain_in(const Round *round, guint first, guint second, int role) {
    const ChfPairing *pairing = chf_league_pairing(round->league, first, second);
    const ChfLeagueGame *games = round->games + (pairing->first_cell - round->league->first_cell);
    Mean mean = {0};
    for (guint i = 0; i < pairing->n_cells; i++) {
        double stake = games[i].stratum >= 0 ? games[i].stake : round->stake;
        add_part(&mean, (Mean){games[i].payoff[role], stake, games[i].stratum >= 0},
                 pairing->n_cells);
    }
    return mean;
}

static Mean score_in(const Round *round, guint entrant, int role) {
    Mean sum = {0};
    guint opponents = 0;
    for (guint other = 0; other < round->league->n_entrants; other++) {
        guint first = role == 0 ? entrant : other;
        guint second = role == 0 ? other : entrant;
        if (chf_league_pairing(round->league, first, second)->n_cells > 0) {
            add_part(&sum, gain_in(round, first, second, role), 1);
            opponents++;
        }
    }
    Mean mean = {0};
    add_part(&mean, sum, MAX(opponents, 1));
    return mean;
}

static void note(const Round *round, int sum, guint one, guint other, double payoff, double stake) {
    chf_moments_add(&moments_of(round->league, sum, one, other)[round->stratum], payoff, stake);
}

/* The same payoffs added in another order must not differ, however steadily. */
static double difference(double a, double b) {
    return fabs(a - b) > CHF_NEGLIGIBLE * fmax(fabs(a), fabs(b)) ? a - b : 0;
}

static void note_pairings(const Round *round) {
    const ChfLeague *league = round->league;
    for (guint one = 0; one < league->n_entrants; one++) {
        for (guint other = 0; other < league->n_entrants; other++) {
            if (chf_league_pairing(league, one, other)->n_cells == 0) {
                continue;
            }
            Mean gains[CHF_SEATS];
            for (int role = 0; role < CHF_SEATS; role++) {
                gains[role] = gain_in(round, one, other, role);
                note(round, SUM_GAIN + role, one, other, gains[role].payoff, gains[role].stake);
            }
            if (chf_league_are_rivals(league, one, other)) {
                Mean reversed = gain_in(round, other, one, 1);
                double theirs = gains[1].payoff + gain_in(round, other, one, 0).payoff;
                note(round, SUM_EDGE, one, other,
                     difference(gains[0].payoff + reversed.payoff, theirs),
                     gains[0].stake + reversed.stake);
            }
        }
    }
}

/* Scores have one denominator, so that a lead is exactly their difference. */
static void note_board(const Round *round, int board, const Mean *scores) {
    const ChfLeague *league = round->league;
    for (guint one = 0; one < league->n_entrants; one++) {
        note(round, SUM_LEAD + board, one, one, scores[one].payoff, round->stake);
        note(round, SUM_VALID + board, one, one, scores[one].payoff,
             scores[one].valid * round->stake);
        for (guint other = 0; other < one; other++) {
            note(round, SUM_LEAD + board, one, other,
                 difference(scores[one].payoff, scores[other].payoff), round->stake);
        }
    }
}

static void note_scores(const Round *round) {
    guint n = round->league->n_entrants;
    g_autofree Mean *scores = g_new(Mean, n);
    g_autofree Mean *overall = g_new0(Mean, n);
    for (int role = 0; role < CHF_SEATS; role++) {
        for (guint entrant = 0; entrant < n; entrant++) {
            scores[entrant] = score_in(round, entrant, role);
            add_part(&overall[entrant], scores[entrant], CHF_SEATS);
        }
        note_board(round, role, scores);
    }
    note_board(round, CHF_BOTH_ROLES, overall);
}

void chf_league_add(ChfLeague *self, const ChfLeagueGame *games) {
    Round round = {self, games};
    guint n_valid = 0;
    for (guint pair = 0; pair < self->n_entrants * self->n_entrants; pair++) {
        ChfPairing *pairing = &self->pairings[pair];
        for (guint i = 0; i < pairing->n_cells; i++) {
            const ChfLeagueGame *game = &games[pairing->first_cell - self->first_cell + i];
            pairing->count.games++;
            pairing->count.invalid += game->stratum < 0;
            if (game->stratum >= 0) {
                round.stratum = game->stratum;
                round.stake += (game->stake - round.stake) / ++n_valid;
            }
        }
    }
    self->replications++;
    /* With no valid game, nothing tells what was at stake. */
    if (n_valid > 0) {
        self->sampling.runs[round.stratum]++;
        note_pairings(&round);
        note_scores(&round);
    }
}

typedef struct {
    const ChfLeague *league;
    ChfLeagueGame *games; /* of the condition, in the first replication that is wanted */
    gint64 n_read;
} Reading;

static gboolean keep_game(const ChfOutcome *outcome, gpointer data, GError **error) {
    Reading *reading = data;
    const ChfLeague *league = reading->league;
    if (outcome->replication == league->replications + reading->n_read + 1) {
        reading->games[reading->n_read++ * league->n_cells] = chf_league_game(league, outcome);
    }
    return TRUE;
}

gboolean chf_league_update(ChfLeague *self, ChfProject *project, GError **error) {
    const ChfContest *contest = self->design->game->contest;
    guint64 parts = CHF_READ_COLUMN(contest->payoff[0]) | CHF_READ_COLUMN(contest->payoff[1]) |
                    CHF_READ_COLUMN(contest->stake) | chf_sampling_parts(&self->sampling);
    gint64 batch = MIN(GAMES_IN_HAND / self->n_cells, self->design->replications);
    g_autofree ChfLeagueGame *games = g_new(ChfLeagueGame, batch * self->n_cells);
    for (gint64 n_whole = batch; n_whole == batch;) {
        n_whole = MIN(batch, self->design->replications - self->replications);
        for (guint cell = 0; cell < self->n_cells && n_whole > 0; cell++) {
            Reading reading = {self, games + cell};
            ChfRange wanted = {self->replications + 1, self->replications + n_whole};
            if (!chf_runs_read(project, condition_at(self, cell), wanted, parts, keep_game,
                               &reading, error)) {
                return FALSE;
            }
            n_whole = reading.n_read;
        }
        for (gint64 i = 0; i < n_whole; i++) {
            chf_league_add(self, games + i * self->n_cells);
        }
    }
    return TRUE;
}

static ChfEstimate estimate(const ChfLeague *self, int sum, guint one, guint other) {
    return chf_sampling_ratio(&self->sampling, moments_of(self, sum, one, other));
}

/* What was never played to an end has no value, not one of 0. */
static ChfEstimate if_played(ChfEstimate value, ChfGameCount count) {
    return count.games > 0 && count.invalid == count.games
               ? chf_estimate_missing(0, N_("no valid games"))
               : value;
}

static void add_count(ChfGameCount *sum, const ChfLeague *self, guint first, guint second) {
    sum->games += chf_league_pairing(self, first, second)->count.games;
    sum->invalid += chf_league_pairing(self, first, second)->count.invalid;
}

ChfGameCount chf_league_count_meetings(const ChfLeague *self, guint one, guint other) {
    ChfGameCount count = {0};
    add_count(&count, self, one, other);
    add_count(&count, self, other, one);
    return count;
}

ChfGameCount chf_league_count_games(const ChfLeague *self, int board, guint entrant) {
    ChfGameCount count = {0};
    for (guint other = 0; other < self->n_entrants; other++) {
        if (board != 1) {
            add_count(&count, self, entrant, other);
        }
        if (board == 1 || (board == CHF_BOTH_ROLES && other != entrant)) {
            add_count(&count, self, other, entrant);
        }
    }
    return count;
}

ChfEstimate chf_league_score(const ChfLeague *self, int board, guint entrant) {
    return if_played(estimate(self, SUM_LEAD + board, entrant, entrant),
                     chf_league_count_games(self, board, entrant));
}

ChfEstimate chf_league_valid_score(const ChfLeague *self, int board, guint entrant) {
    return estimate(self, SUM_VALID + board, entrant, entrant);
}

ChfEstimate chf_league_lead(const ChfLeague *self, int board, guint one, guint other) {
    ChfEstimate lead = estimate(self, SUM_LEAD + board, MAX(one, other), MIN(one, other));
    return one > other ? lead
                       : (ChfEstimate){lead.n, 0 - lead.estimate, -lead.high, -lead.low, lead.note};
}

ChfEstimate chf_league_gain(const ChfLeague *self, guint first, guint second, int role) {
    return if_played(estimate(self, SUM_GAIN + role, first, second),
                     chf_league_pairing(self, first, second)->count);
}

gboolean chf_league_are_rivals(const ChfLeague *self, guint one, guint other) {
    return one != other && chf_league_pairing(self, one, other)->n_cells > 0 &&
           chf_league_pairing(self, other, one)->n_cells > 0;
}

ChfEstimate chf_league_edge(const ChfLeague *self, guint one, guint other) {
    return if_played(estimate(self, SUM_EDGE, one, other),
                     chf_league_count_meetings(self, one, other));
}

const ChfChoice *chf_league_played_by(const ChfLeague *self) {
    static const ChfChoice mixed = {"mixed", N_("Language models and scripted agents")};
    static const ChfChoice with_person = {"mixed", N_("A person and other agents")};
    gboolean any_person = FALSE;
    for (guint i = 0; i < self->n_entrants; i++) {
        any_person |= self->entrants[i].is_person;
    }
    const ChfChoice *first = chf_condition_played_by(condition_at(self, 0));
    for (guint cell = 1; cell < self->n_cells; cell++) {
        if (chf_condition_played_by(condition_at(self, cell)) != first) {
            return any_person ? &with_person : &mixed;
        }
    }
    return first;
}

/* A copy of its first condition that has only the other factors' levels, and borrows all else. */
static ChfCondition with_other_levels(const ChfLeague *self, JsonObject *levels) {
    ChfCondition condition = *condition_at(self, 0);
    CHF_JSON_FOREACH(json_object_get_object_member(self->design->json, "vary"), factor, given) {
        json_object_set_member(levels, factor, json_object_dup_member(condition.varied, factor));
    }
    condition.varied = levels;
    condition.settings = self->design->json;
    return condition;
}

char *chf_league_describe(const ChfLeague *self) {
    g_autoptr(JsonObject) levels = json_object_new();
    ChfCondition condition = with_other_levels(self, levels);
    return json_object_get_size(levels) > 0 ? chf_condition_describe(&condition, ", ") : NULL;
}

char *chf_league_label(const ChfLeague *self) {
    const ChfCondition *condition = condition_at(self, 0);
    const ChfChoice *roles = self->design->game->roles;
    g_autofree char *pairing =
        g_strdup_printf(", %s=%s, %s=%s", roles[0].key, chf_tournament_entrant(condition, 0),
                        roles[1].key, chf_tournament_entrant(condition, 1));
    const char *end = g_strrstr(condition->label, pairing);
    return end != NULL ? g_strndup(condition->label, end - condition->label) : g_strdup("all");
}
