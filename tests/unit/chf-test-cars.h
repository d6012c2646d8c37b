/* The questions of the used-car market, for the reply reader. */
#pragma once

#include "chf-test-design.h"

/* `side` is "buyer", "seller" or "odd-seller", whose facts have awkward names. */
static inline const ChfQuestion *chf_test_car_question(const char *side) {
    static const char *const rules[] = {
        "'opener': 'buyer'",
        "'opener': 'seller'",
        "'hidden_facts': {'price': ['fair', 'high'], 'message': ['A+', 'A', 'A-'], "
        "'Owners, past': ['1', '2'], 'кузов': ['целый', 'ржавый']}, "
        "'chinese_names': {'price': '价格', 'fair': '合理'}",
    };
    /* A question borrows its fields from its design and its game, which are kept. */
    static struct {
        ChfDesign *design;
        gpointer state;
        GPtrArray *questions;
    } games[G_N_ELEMENTS(rules)];
    int i = g_str_equal(side, "buyer") ? 0 : g_str_equal(side, "seller") ? 1 : 2;
    if (games[i].design == NULL) {
        g_autofree char *text =
            g_strdup_printf("{'game': 'lemons', 'rules': {%s}, 'models': {'unused': {}}, "
                            "'agents': {'seller': {'kind': 'llm'}, 'buyer': {'kind': 'llm'}}}",
                            rules[i]);
        games[i].design = chf_test_design(text);
        const ChfGame *game = games[i].design->game;
        games[i].state = game->state_new(games[i].design->conditions->pdata[0]);
        games[i].questions = g_ptr_array_new();
        game->start(games[i].state, 1, NULL);
        g_assert_cmpint(game->advance(games[i].state, games[i].questions), ==,
                        CHF_PROGRESS_WAITING);
    }
    ChfQuestion *question = games[i].questions->pdata[0];
    question->standing = 80000;
    return question;
}
