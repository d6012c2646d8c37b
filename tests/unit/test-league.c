/* How often a tournament's intervals hold the truth, in seeded experiments of real play. */
#include "analysis/chf-ranking.h"
#include "run/chf-play.h"

#define EXPERIMENTS 500
#define REPLICATIONS 30

/* In the order of their names. The twins are alike, but for their luck. */
enum { SOFT, TWIN, OTHER_TWIN };
enum { SCORE, LEAD, TWINS_LEAD, EDGE, GAIN, N_ESTIMATES };

static ChfDesign *new_design(void) {
    g_autoptr(JsonObject) json =
        chf_json_parse_object("{\"game\": \"bargaining\", \"rules\": {\"max_messages\": 4}, "
                              "\"tournament\": {}, \"agents\": {"
                              "\"soft\": {\"exponent\": 3, \"temperature\": 0.5},"
                              "\"twin 1\": {\"kind\": \"zero-intelligence\"}, \"twin 2\": "
                              "{\"kind\": \"zero-intelligence\"}}}",
                              -1, NULL);
    return chf_design_new(json, NULL);
}

static void read_estimates(const ChfLeague *league, ChfEstimate *estimates) {
    estimates[SCORE] = chf_league_score(league, CHF_BOTH_ROLES, SOFT);
    estimates[LEAD] = chf_league_lead(league, CHF_BOTH_ROLES, SOFT, TWIN);
    estimates[TWINS_LEAD] = chf_league_lead(league, CHF_BOTH_ROLES, TWIN, OTHER_TWIN);
    estimates[EDGE] = chf_league_edge(league, SOFT, TWIN);
    estimates[GAIN] = chf_league_gain(league, TWIN, SOFT, 0);
}

static void play_games(const ChfLeague *league, const GPtrArray *plays, ChfLeagueGame *games) {
    for (guint cell = 0; cell < plays->len; cell++) {
        gboolean ended = FALSE;
        ChfOutcome outcome;
        chf_play_start(plays->pdata[cell], league->replications + 1, NULL, NULL);
        g_assert_true(chf_play_run(plays->pdata[cell], &ended, NULL) && ended);
        chf_play_finish(plays->pdata[cell], &outcome);
        games[cell] = chf_league_game(league, &outcome);
    }
}

static double coverage(ChfEstimate estimates[][N_ESTIMATES], int which, double truth) {
    int held = 0;
    for (int i = 0; i < EXPERIMENTS; i++) {
        held += estimates[i][which].low <= truth && truth <= estimates[i][which].high;
    }
    return (double)held / EXPERIMENTS;
}

/* The first twin's games fail often, and more often as it sells, whatever they would have paid. */
static void spoil_games(const ChfLeague *league, ChfLeagueGame *games) {
    ChfStream stream = chf_stream_branch(1, league->replications);
    for (guint other = 0; other < league->n_entrants; other++) {
        for (guint opener = 0; opener < CHF_SEATS; opener++) {
            guint sells = chf_league_pairing(league, TWIN, other)->first_cell + opener;
            guint buys = chf_league_pairing(league, other, TWIN)->first_cell + opener;
            if (chf_random_unit(chf_random_at(stream, sells)) < 0.5) {
                games[sells] = (ChfLeagueGame){.stratum = -1};
            }
            if (chf_random_unit(chf_random_at(stream, buys)) < 0.2) {
                games[buys] = (ChfLeagueGame){.stratum = -1};
            }
        }
    }
}

static void check_coverage(ChfEstimate estimates[][N_ESTIMATES], const ChfEstimate *truths) {
    for (int which = 0; which < N_ESTIMATES; which++) {
        double held = coverage(estimates, which, truths[which].estimate);
        g_test_message("estimate %d: %.1f%%", which, 100 * held);
        g_assert_cmpfloat_with_epsilon(held, 0.95, 0.03);
    }
}

static void test_coverage(void) {
    static ChfEstimate estimates[EXPERIMENTS][N_ESTIMATES];
    static ChfEstimate despite_failures[EXPERIMENTS][N_ESTIMATES];
    g_autoptr(ChfDesign) design = new_design();
    g_autoptr(GPtrArray) plays = g_ptr_array_new_with_free_func((GDestroyNotify)chf_play_free);
    for (guint cell = 0; cell < design->conditions->len; cell++) {
        g_ptr_array_add(plays, chf_play_new(design->conditions->pdata[cell], NULL));
    }
    g_autofree ChfLeagueGame *games = g_new(ChfLeagueGame, design->conditions->len);
    g_autoptr(GPtrArray) pooled = chf_leagues_new(design);
    for (int experiment = 0; experiment < EXPERIMENTS; experiment++) {
        g_autoptr(GPtrArray) own = chf_leagues_new(design);
        g_autoptr(GPtrArray) spoilt = chf_leagues_new(design);
        for (int i = 0; i < REPLICATIONS; i++) {
            play_games(pooled->pdata[0], plays, games);
            chf_league_add(pooled->pdata[0], games);
            chf_league_add(own->pdata[0], games);
            spoil_games(pooled->pdata[0], games);
            chf_league_add(spoilt->pdata[0], games);
        }
        read_estimates(own->pdata[0], estimates[experiment]);
        read_estimates(spoilt->pdata[0], despite_failures[experiment]);
    }
    ChfEstimate truths[N_ESTIMATES];
    read_estimates(pooled->pdata[0], truths);
    truths[TWINS_LEAD].estimate = 0;
    check_coverage(estimates, truths);
    check_coverage(despite_failures, truths);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/league/coverage", test_coverage);
    return g_test_run();
}
