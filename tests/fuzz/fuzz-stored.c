/* Reads any bytes as the stored moves of a run of each game, in every way that they are read. */
#include "../unit/chf-test-design.h"
#include "chf-fuzz.h"
#include "learn/chf-believing.h"
#include "learn/chf-learning.h"

static const char *const designs[] = {
    "{'game': 'bargaining', 'agents': {'seller': {'kind': 'bluffer'}, 'buyer': {}}}",
    "{'game': 'bargaining', 'rules': {'protocol': 'simultaneous'}}",
    "{'game': 'lemons', 'rules': {'probe': true, 'referee_belief': 'keyword'}}",
    "{'game': 'bundles'}",
    "{'game': 'reputation'}",
    "{'game': 'auction', 'rules': {'format': 'english'}}",
    "{'game': 'double-auction'}",
};

static void assert_text(const char *text) {
    g_assert_true(text == NULL || g_utf8_validate(text, -1, NULL));
}

static void take_move(const ChfMove *move, gpointer game) {
    g_autofree char *sentence = ((const ChfGame *)game)->narrate(move);
    assert_text(sentence);
    assert_text(move->agent);
    assert_text(move->message);
    assert_text(move->thought);
    for (guint i = 0; i < move->n_remarks; i++) {
        assert_text(move->remarks[i].subject);
        assert_text(move->remarks[i].text);
    }
}

static void take_point(gpointer data, guint track, double x, double y) {
}

static void take_example(int side, const char *agent, const ChfExample *example, gpointer data) {
    assert_text(agent);
}

static void take_saying(const char *message, const char *claims, gpointer data) {
    assert_text(message);
    assert_text(claims);
}

static void trace(const ChfChartRecipe *chart, const ChfCondition *condition,
                  const ChfOutcome *outcome) {
    for (; chart != NULL && chart->key != NULL; chart++) {
        if (chart->trace != NULL && (chart->why_not == NULL || chart->why_not(condition) == NULL)) {
            chart->trace(condition, outcome, &(ChfTracer){take_point});
        }
    }
}

static void check(const ChfCondition *condition, ChfOutcome outcome) {
    const ChfGame *game = condition->game;
    game->read_moves(condition, &outcome, &(ChfMoveSink){take_move, (gpointer)game});
    trace(game->charts, condition, &outcome);
    trace(game->run_charts, condition, &outcome);
    for (const ChfMetric *metric = game->metrics; metric->key != NULL; metric++) {
        if (metric->apportion != NULL) {
            metric->apportion(condition, &outcome, metric->column, (double[CHF_MAX_COLUMNS]){0});
        }
    }
    if (game->learning != NULL) {
        game->learning->read_examples(condition, &outcome, &(ChfExampleSink){take_example},
                                      &(ChfEpisode){0});
    }
    if (game->believing != NULL) {
        game->believing->retell(condition, &outcome,
                                &(ChfHearing){take_saying, NULL, (double[CHF_MAX_STRATA]){0}});
    }
    if (game->remeasure != NULL) {
        ChfValue values[CHF_MAX_COLUMNS];
        outcome.values =
            memcpy(values, outcome.values, chf_columns_count(game->columns) * sizeof *values);
        game->remeasure(condition, &outcome, values);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static struct {
        ChfDesign *design;
        gpointer state;
        ChfOutcome outcome;
    } played[G_N_ELEMENTS(designs)];
    for (gsize i = 0; i < G_N_ELEMENTS(designs); i++) {
        if (played[i].design == NULL) {
            const ChfGame *game = (played[i].design = chf_test_design(designs[i]))->game;
            played[i].state = game->state_new(played[i].design->conditions->pdata[0]);
            game->start(played[i].state, 1, NULL);
            while (game->advance(played[i].state, NULL) != CHF_PROGRESS_ENDED) {
            }
            played[i].outcome.replication = 1;
            game->finish(played[i].state, &played[i].outcome);
        }
        played[i].outcome.moves = (ChfBlob){data, size};
        check(played[i].design->conditions->pdata[0], played[i].outcome);
    }
    return 0;
}
