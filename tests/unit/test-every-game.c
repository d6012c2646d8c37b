/* What must hold of every registered game, whatever its rules are and whatever is replied. */
#include "chf-test-payoffs.h"
#include "core/chf-design.h"
#include "core/chf-llm-agent.h"
#include "core/chf-settings.h"

#define DESIGNS 40
#define MOST_REFUSALS 4000
#define REPLICATIONS 4

typedef struct {
    const char *game;
    /* Rules that keep its runs short and its secrets secret, with ' for ". The rest are random. */
    const char *rules;
    void (*check_payoffs)(const RandomPlay *play);
    gboolean has_drawn_secrets;
    /* Two sets of rules that only the seller can tell apart, or NULL. */
    const char *worlds[2];
} Case;

/* An exact reading would be the secret itself. */
#define NOISY "'report_noise': 0.1, 'inspection_noise': 0.1"
/* With these, a side's own limits and readings would rightly follow what is hidden from it. */
#define UNTOLD "'enforce_reserves': false, 'report_price': null, 'inspection_price': null"
#define CAR_PRIORS                                                                                 \
    "'information': 'buyer-unaware', 'sampling': 'random', 'buyer_prior': {'peach': 0.2, "         \
    "'medium': 0.5, 'lemon': 0.3}"
#define WEIGHT(mean)                                                                               \
    "{'tell_prior': false, 'attributes': {'age': ['old', 'young']}, 'weights': {'age': "           \
    "{'buyer_weight': 9, 'seller_weight': " #mean "}}}"

static const Case cases[] = {
    {"bargaining",
     "{'information': 'both-unaware', " NOISY "}",
     check_bargaining,
     TRUE,
     {"{'tell_prior': false, 'seller_reserve': 60000, " UNTOLD "}",
      "{'tell_prior': false, 'seller_reserve': 90000, " UNTOLD "}"}},
    {"lemons",
     "{'belief_penalty': 0, " NOISY "}",
     check_lemons,
     FALSE,
     {"{'prior': {'peach': 1, 'medium': 0, 'lemon': 0}, " CAR_PRIORS ", " UNTOLD "}",
      "{'prior': {'peach': 0, 'medium': 0, 'lemon': 1}, " CAR_PRIORS ", " UNTOLD "}"}},
    {"bundles", "{'information': 'both-unaware'}", check_bundles, TRUE, {WEIGHT(5), WEIGHT(50)}},
    {"reputation", "{'rounds': 3, 'seller_worth': 0.8}", check_market, TRUE},
    {"auction", "{}", check_auction, TRUE},
    {"double-auction", "{'periods': 2, 'rounds': 3}", check_market, TRUE},
    {"naming", "{'max_steps': 30}", check_population},
    {"conventions", "{'max_steps': 30}", check_population},
};

static JsonObject *parse(const char *text) {
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    JsonObject *object = chf_json_parse_object(quoted, -1, NULL);
    g_assert_nonnull(object);
    return object;
}

static void overlay(JsonObject *object, const char *text) {
    g_autoptr(JsonObject) more = parse(text);
    CHF_JSON_FOREACH(more, key, value) {
        json_object_set_member(object, key, chf_json_copy(value));
    }
}

static const char *random_choice(const ChfChoice *choices, GRand *dice) {
    int n = 0;
    while (choices[n].key != NULL) {
        n++;
    }
    return choices[g_rand_int_range(dice, 0, n)].key;
}

static void set_at_random(JsonObject *values, const ChfParam *param, GRand *dice) {
    if (param->type == CHF_PARAM_DISTRIBUTION && strstr(param->fallback, "times") == NULL) {
        g_autofree char *wide =
            g_strdup_printf("{'%s': {'uniform': [%d, %d]}}", param->key, AMOUNT, 2 * AMOUNT);
        overlay(values, wide);
    } else if (g_rand_int_range(dice, 0, 3) > 0) {
        return;
    } else if (param->type == CHF_PARAM_BOOLEAN) {
        json_object_set_boolean_member(values, param->key, g_rand_boolean(dice));
    } else if (param->type == CHF_PARAM_CHOICE) {
        json_object_set_string_member(values, param->key, random_choice(param->choices, dice));
    } else if (param->type == CHF_PARAM_INTEGER || param->type == CHF_PARAM_NUMBER) {
        gboolean is_money = param->type == CHF_PARAM_NUMBER && param->max > 3 * AMOUNT;
        double step = is_money && g_rand_boolean(dice) ? AMOUNT / 4.0 : param->step;
        double value = fmin(param->max, param->min + step * g_rand_int_range(dice, 0, 10));
        json_object_set_member(values, param->key, chf_json_new_number(value));
    }
}

static JsonObject *random_group(const ChfGame *game, const char *role, gboolean scripted,
                                GRand *dice) {
    int n_kinds = 0;
    while (game->kinds[n_kinds] != &chf_llm_kind) {
        n_kinds++;
    }
    JsonObject *group = parse(scripted ? "{}" : "{'kind': 'llm', 'model': 'm'}");
    if (scripted) {
        json_object_set_string_member(group, "kind",
                                      game->kinds[g_rand_int_range(dice, 0, n_kinds)]->key);
    } else {
        json_object_set_string_member(group, "language", random_choice(chf_languages, dice));
        json_object_set_string_member(group, "reply_format",
                                      random_choice(chf_reply_formats, dice));
    }
    if (role != NULL) {
        json_object_set_string_member(group, "role", role);
    }
    json_object_set_int_member(group, "count", g_rand_int_range(dice, 1, 4));
    return group;
}

/* The game may well refuse it. */
static JsonObject *random_design(const Case *subject, gboolean with_scripts, GRand *dice) {
    const ChfGame *game = chf_game_find(subject->game);
    JsonObject *design = parse("{'name': 'any', 'rules': {}, 'agents': {}, 'on_bad_reply': {}, "
                               "'models': {'m': {'url': 'http://127.0.0.1:9/v1', 'model': 'm'}}}");
    json_object_set_string_member(design, "game", game->key);
    json_object_set_int_member(design, "seed", g_rand_int(dice));
    JsonObject *rules = json_object_get_object_member(design, "rules");
    for (const ChfParam *param = game->rules; param->key != NULL; param++) {
        set_at_random(rules, param, dice);
    }
    overlay(rules, subject->rules);
    JsonObject *on_bad_reply = json_object_get_object_member(design, "on_bad_reply");
    for (const ChfParam *param = chf_bad_reply_params; param->key != NULL; param++) {
        set_at_random(on_bad_reply, param, dice);
    }
    for (int i = 0; i < 2; i++) {
        gboolean two_roles = game->roles != NULL && game->roles[1].key != NULL;
        const char *role = game->roles != NULL ? game->roles[two_roles ? i : 0].key : NULL;
        gboolean scripted = with_scripts && g_rand_int_range(dice, 0, 3) == 0;
        json_object_set_object_member(json_object_get_object_member(design, "agents"),
                                      i == 0 ? "a" : "b", random_group(game, role, scripted, dice));
    }
    return design;
}

static void assert_same_outcome(const ChfGame *game, const ChfOutcome *a, const ChfOutcome *b) {
    g_assert_cmpint(a->end, ==, b->end);
    for (guint i = 0; game->columns[i].key != NULL; i++) {
        double x = a->values[i].number;
        double y = b->values[i].number;
        g_assert_false(isinf(x));
        g_assert_true(game->columns[i].type == CHF_COLUMN_TEXT || x == y || (isnan(x) && isnan(y)));
        g_assert_cmpstr(a->values[i].text, ==, b->values[i].text);
    }
    g_assert_cmpmem(a->moves.data, (int)a->moves.length, b->moves.data, (int)b->moves.length);
    g_assert_cmpmem(a->series.data, (int)a->series.length, b->series.data, (int)b->series.length);
}

/* Gathers the facts whose names match. Only a drawn amount can be told from the numbers that anyone
 * might be shown; its last digit is left off, as a leak might round it otherwise. */
static void gather_amounts(const ChfPhrase *phrase, const char *names, GPtrArray *amounts) {
    for (guint i = 0; i < phrase->n_facts; i++) {
        const ChfFact *fact = &phrase->facts[i];
        const char *point = fact->text != NULL ? strchr(fact->text, '.') : NULL;
        if (point != NULL && point - fact->text > 4 && g_pattern_match_simple(names, fact->name)) {
            g_ptr_array_add(amounts, g_strndup(fact->text, point - fact->text + 2));
        }
        for (guint j = 0; fact->phrases != NULL && j < fact->phrases->len; j++) {
            gather_amounts(fact->phrases->pdata[j], names, amounts);
        }
    }
}

static gboolean is_revealed(const ChfQuestion *question, const char *secret) {
    g_autoptr(GPtrArray) revealed = g_ptr_array_new_with_free_func(g_free);
    gather_amounts(question->view, "revealed_*", revealed);
    return g_ptr_array_find_with_equal_func(revealed, secret, g_str_equal, NULL);
}

/* The rules may reveal a secret, but only after the last question that holds it as one. */
static void check_kept(const RandomPlay *play, guint holder, const char *secret) {
    const ChfQuestion *own = play->questions->pdata[holder];
    for (guint i = 0; i < play->questions->len; i++) {
        const ChfQuestion *other = play->questions->pdata[i];
        const char *prompt = play->texts->pdata[i];
        if (other->agent != own->agent && strstr(prompt, secret) != NULL &&
            !(i > holder && is_revealed(other, secret))) {
            g_error("%s is shown to another agent:\n%s", secret, prompt);
        }
    }
}

/* Returns how many drawn secrets it looked for. */
static guint check_secrets(const RandomPlay *play) {
    guint n_drawn = 0;
    for (guint i = 0; i < play->questions->len; i++) {
        const ChfQuestion *question = play->questions->pdata[i];
        g_autoptr(GPtrArray) secrets = g_ptr_array_new_with_free_func(g_free);
        gather_amounts(question->view, "own_*", secrets);
        gather_amounts(question->view, "true_value", secrets);
        n_drawn += secrets->len;
        g_ptr_array_add(secrets, thought_of(question->agent));
        for (guint j = 0; j < secrets->len; j++) {
            check_kept(play, i, secrets->pdata[j]);
        }
    }
    return n_drawn;
}

static void narrate(const ChfMove *move, gpointer game) {
    g_autofree char *sentence = ((const ChfGame *)game)->narrate(move);
    g_assert_cmpstr(sentence, !=, "");
}

static void check_stored_moves(const RandomPlay *play) {
    const ChfGame *game = play->condition->game;
    g_assert_true(
        game->read_moves == NULL ||
        game->read_moves(play->condition, &play->outcome, &(ChfMoveSink){narrate, (gpointer)game}));
}

/* The next random design that the game takes, after `change` is laid over its rules. */
static ChfDesign *next_design(const Case *subject, const char *change, GRand *dice) {
    g_autoptr(GError) error = NULL;
    for (guint refusals = 0; refusals < MOST_REFUSALS; refusals++) {
        g_autoptr(JsonObject) json = random_design(subject, change == NULL, dice);
        overlay(json_object_get_object_member(json, "rules"), change != NULL ? change : "{}");
        g_clear_error(&error);
        ChfDesign *design = chf_design_new(json, &error);
        if (design != NULL) {
            g_autofree char *text = chf_json_object_text(json, CHF_JSON_CANONICAL);
            g_test_message("%s", text);
            return design;
        }
    }
    g_error("%s", error->message);
}

static void test_random_play(gconstpointer data) {
    const Case *subject = data;
    const ChfGame *game = chf_game_find(subject->game);
    g_autoptr(JsonObject) prompts = chf_prompts_for_game(game);
    g_autoptr(GRand) dice = g_rand_new_with_seed(6);
    guint n_valid = 0;
    guint n_illegal = 0;
    guint n_drawn_secrets = 0;
    for (int i = 0; i < (g_test_thorough() ? 10 * DESIGNS : DESIGNS); i++) {
        g_autoptr(ChfDesign) design = next_design(subject, NULL, dice);
        const ChfCondition *condition = design->conditions->pdata[0];
        g_autoptr(RandomPlay) play = random_play_new(condition, prompts, 1);
        for (int replication = 1; replication <= REPLICATIONS; replication++) {
            random_play_run(play, replication);
            g_autoptr(RandomPlay) replay = random_play_new(condition, prompts, 2);
            random_play_run(replay, replication);
            assert_same_outcome(game, &play->outcome, &replay->outcome);
            check_stored_moves(play);
            n_drawn_secrets += check_secrets(play);
            if (play->outcome.end != CHF_END_INVALID) {
                subject->check_payoffs(play);
                n_valid++;
            }
        }
        n_illegal += play->n_illegal;
    }
    g_assert_cmpuint(n_valid, >, DESIGNS);
    g_assert_cmpuint(n_illegal, >, 0);
    g_assert_true(n_drawn_secrets > 0 || !subject->has_drawn_secrets);
}

static char *join_prompts(const RandomPlay *play, const char *role) {
    GString *all = g_string_new(NULL);
    for (guint i = 0; i < play->questions->len; i++) {
        const ChfQuestion *question = play->questions->pdata[i];
        const ChfGroup *group = chf_condition_group_of(play->condition, question->agent);
        if (g_str_equal(play->condition->game->roles[group->role].key, role)) {
            g_string_append(all, play->texts->pdata[i]);
        }
    }
    return g_string_free(all, FALSE);
}

/* This also finds a secret that leaks as something worked out from it. */
static void test_worlds(gconstpointer data) {
    const Case *subject = data;
    g_autoptr(JsonObject) prompts = chf_prompts_for_game(chf_game_find(subject->game));
    guint n_different = 0;
    for (guint32 seed = 0; seed < DESIGNS; seed++) {
        g_autoptr(GPtrArray) seen = g_ptr_array_new_with_free_func(g_free);
        for (int world = 0; world < 2; world++) {
            g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
            g_autoptr(ChfDesign) design = next_design(subject, subject->worlds[world], dice);
            g_autoptr(RandomPlay) play = random_play_new(design->conditions->pdata[0], prompts, 1);
            random_play_run(play, 1 + seed);
            g_ptr_array_add(seen, join_prompts(play, "buyer"));
            g_ptr_array_add(seen, join_prompts(play, "seller"));
        }
        g_assert_cmpstr(seen->pdata[0], ==, seen->pdata[2]);
        n_different += !g_str_equal(seen->pdata[1], seen->pdata[3]);
    }
    g_assert_cmpuint(n_different, >, DESIGNS / 2);
}

static void test_every_game_has_a_case(void) {
    for (const ChfGame *const *game = chf_games; *game != NULL; game++) {
        gboolean found = FALSE;
        for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
            found |= g_str_equal(cases[i].game, (*game)->key);
        }
        g_assert_true(found);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/every-game/has-a-case", test_every_game_has_a_case);
    for (const Case *each = cases; each < cases + G_N_ELEMENTS(cases); each++) {
        g_autofree char *play = g_strconcat("/every-game/random-play/", each->game, NULL);
        g_autofree char *worlds = g_strconcat("/every-game/worlds/", each->game, NULL);
        g_test_add_data_func(play, each, test_random_play);
        if (each->worlds[0] != NULL) {
            g_test_add_data_func(worlds, each, test_worlds);
        }
    }
    return g_test_run();
}
