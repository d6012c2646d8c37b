#include "analysis/chf-league.h"

#include "core/chf-level-text.h"
#include "core/chf-llm-agent.h"
#include "store/chf-runs.h"

#include <glib/gi18n.h>

/* The most that are held at a time while stored runs are read. */
#define GAMES_IN_HAND 200000

/* Past this many replications of a stratum, they share batches, so that memory stops growing. */
#define MOST_BATCHES 1000

static const ChfCondition *condition_at(const ChfLeague *self, guint cell) {
    return self->design->conditions->pdata[self->first_cell + cell];
}

static void free_league(gpointer data) {
    ChfLeague *self = data;
    chf_design_unref(self->design);
    g_free(self->entrants);
    g_free(self->pairings);
    g_clear_pointer(&self->by_policy, g_ptr_array_unref);
    for (guint stratum = 0; stratum < self->sampling.n_strata; stratum++) {
        g_ptr_array_unref(self->batches[stratum]);
    }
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

static void prepare_for_policies(ChfLeague *self) {
    for (guint cell = 0; cell < self->n_cells; cell++) {
        self->policies =
            chf_policy_use_join(self->policies, chf_policy_use_of(condition_at(self, cell)));
    }
    if (self->policies.most == 0 && !self->policies.any_lone_trained) {
        return;
    }
    self->by_policy = g_ptr_array_new_with_free_func((GDestroyNotify)chf_policy_sums_free);
    for (guint i = 0; i < 2 * self->n_cells; i++) {
        guint own = chf_condition_sampled_policies(condition_at(self, i / 2));
        g_ptr_array_add(self->by_policy,
                        chf_policy_sums_new_for(own > 0 ? own : MAX(self->policies.most, 1),
                                                self->sampling.n_strata, CHF_SUMS_OF_RATIO));
    }
}

static ChfLeague *new_league(ChfDesign *design, guint first_cell, guint n_cells) {
    ChfLeague *self = g_new(ChfLeague, 1);
    *self = (ChfLeague){chf_design_ref(design), first_cell, n_cells};
    self->sampling = chf_sampling_make(condition_at(self, 0));
    list_entrants(self);
    prepare_for_policies(self);
    gsize n_pairs = (gsize)self->n_entrants * self->n_entrants;
    self->pairings = g_new0(ChfPairing, n_pairs);
    for (guint stratum = 0; stratum < self->sampling.n_strata; stratum++) {
        self->batches[stratum] = g_ptr_array_new_with_free_func(g_free);
    }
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

static ChfLeagueBatch *next_batch(ChfLeague *self, int stratum) {
    GPtrArray *batches = self->batches[stratum];
    guint place = (guint)(self->sampling.runs[stratum]++ % MOST_BATCHES);
    if (place == batches->len) {
        g_ptr_array_add(batches,
                        g_malloc0(sizeof(ChfLeagueBatch) + self->n_cells * sizeof(ChfLeagueSums)));
    }
    return batches->pdata[place];
}

/* `stake` stands in for an invalid game's. */
static void add_by_policy(ChfLeague *self, guint cell, const ChfLeagueGame *game, guint stratum,
                          double stake) {
    gboolean is_valid = game->stratum >= 0;
    for (int is_strict = !is_valid; is_strict <= TRUE; is_strict++) {
        ChfPolicySums *sums = chf_league_policy_sums(self, cell, is_strict);
        chf_policy_sums_count(sums, self->replications, stratum);
        for (guint role = 0; role < CHF_SEATS; role++) {
            chf_policy_sums_add(sums, role, self->replications, stratum, game->payoff[role],
                                is_valid ? game->stake : stake);
        }
    }
}

void chf_league_add(ChfLeague *self, const ChfLeagueGame *games) {
    int stratum = -1;
    double stake = 0; /* the same in all games but a person's, so their mean */
    guint n_valid = 0;
    for (guint pair = 0; pair < self->n_entrants * self->n_entrants; pair++) {
        ChfPairing *pairing = &self->pairings[pair];
        for (guint i = 0; i < pairing->n_cells; i++) {
            const ChfLeagueGame *game = &games[pairing->first_cell - self->first_cell + i];
            pairing->count.games++;
            pairing->count.invalid += game->stratum < 0;
            if (game->stratum >= 0) {
                stratum = game->stratum;
                stake += (game->stake - stake) / ++n_valid;
            }
        }
    }
    self->replications++;
    /* With no valid game, nothing tells what was at stake. */
    if (n_valid == 0) {
        return;
    }
    ChfLeagueBatch *batch = next_batch(self, stratum);
    batch->replications++;
    for (guint cell = 0; cell < self->n_cells; cell++) {
        ChfLeagueSums *sums = &batch->cells[cell];
        sums->valid += games[cell].stratum >= 0;
        sums->payoff[0] += games[cell].payoff[0];
        sums->payoff[1] += games[cell].payoff[1];
        sums->stake += games[cell].stake;
        sums->lost_stake += games[cell].stratum >= 0 ? 0 : stake;
        if (self->by_policy != NULL) {
            add_by_policy(self, cell, &games[cell], stratum, stake);
        }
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

gboolean chf_league_are_rivals(const ChfLeague *self, guint one, guint other) {
    return one != other && chf_league_pairing(self, one, other)->n_cells > 0 &&
           chf_league_pairing(self, other, one)->n_cells > 0;
}

/* Of a league whose conditions differ in that. NULL if it has no learner. */
static const ChfChoice *played_with_learners(const ChfLeague *self, gboolean has_person) {
    static const ChfChoice scripts = {"learner-and-scripted",
                                      N_("Trained policies and scripted agents")};
    static const ChfChoice models = {"llm-and-learner",
                                     N_("Language models, trained policies and any scripts")};
    static const ChfChoice person = {"human-and-learner",
                                     N_("A person, trained policies and any other agents")};
    gboolean any_learner = FALSE;
    gboolean any_model = FALSE;
    for (guint cell = 0; cell < self->n_cells; cell++) {
        any_learner |= condition_at(self, cell)->n_policies > 0;
        any_model |= condition_at(self, cell)->has_models;
    }
    return !any_learner ? NULL : has_person ? &person : any_model ? &models : &scripts;
}

const ChfChoice *chf_league_played_by(const ChfLeague *self) {
    static const ChfChoice mixed = {"mixed", N_("Language models and scripted agents")};
    static const ChfChoice with_person = {"human-and-mixed",
                                          N_("A person, language models and scripted agents")};
    const ChfCondition *sample = condition_at(self, 0);
    for (guint cell = 1; cell < self->n_cells && sample->person == NULL; cell++) {
        sample = condition_at(self, cell);
    }
    const ChfChoice *players = chf_condition_played_by(sample);
    for (guint cell = 0; cell < self->n_cells; cell++) {
        /* "human-and-llm" covers "llm", and so on. */
        if (!g_str_has_suffix(players->key,
                              chf_condition_played_by(condition_at(self, cell))->key)) {
            players = played_with_learners(self, sample->person != NULL);
            return players != NULL ? players : sample->person != NULL ? &with_person : &mixed;
        }
    }
    return players;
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
