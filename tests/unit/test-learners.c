/* What learners see and may do, in every game that has them. */
#include "chf-test-design.h"
#include "core/chf-learner.h"
#include "games/offers/chf-offers-outlook.h"
#include "learn/chf-learner-plan.h"

#define GAMES 12
#define MAX_DECISIONS 40
#define LEARNERS "'seller': {'kind': 'learner'}, 'buyer': {'kind': 'learner'}"

/* The options from here on are prices that go by the other side's offer. */
#define FIRST_MARKUP 44

static ChfDesign *design_of(const char *game, const char *rules, const char *agents) {
    g_autofree char *text =
        g_strdup_printf("{'game': '%s', 'rules': {%s}, 'agents': {%s}}", game, rules, agents);
    return chf_test_design(text);
}

typedef struct {
    guint length;
    int sides[MAX_DECISIONS];
    ChfExample examples[MAX_DECISIONS];
    ChfEpisode episode;
} Trace;

static void note(int side, const char *agent, const ChfExample *example, gpointer data) {
    Trace *trace = data;
    g_assert_cmpuint(trace->length, <, MAX_DECISIONS);
    trace->sides[trace->length] = side;
    trace->examples[trace->length++] = *example;
}

/* Evenly among the allowed options below `limit`. */
static guint8 draw_option(guint64 allowed, guint limit, GRand *dice) {
    for (;;) {
        guint option = g_rand_int_range(dice, 0, (int)limit);
        if (allowed == 0 || (allowed >> option & 1)) {
            return allowed != 0 ? (guint8)option : 0;
        }
    }
}

/* On the scenario of that replication. The same seed makes the same choices among the same options.
 */
static void play(const ChfCondition *condition, gpointer arena, gint64 replication, guint32 seed,
                 guint limit, Trace *trace) {
    const ChfLearning *learning = condition->game->learning;
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
    *trace = (Trace){.episode.truth = {CHF_NO_TRUTH, CHF_NO_TRUTH}};
    learning->start(arena, chf_condition_streams(condition, replication), replication,
                    condition->n_policies == 0 ? BUYER : CHF_NO_SIDE);
    ChfExample example = {0};
    for (int side = 0; (side = learning->next(arena, &example.sight)) != CHF_NO_SIDE;) {
        ChfPolicyShape shape;
        learning->shape(condition, side, &shape);
        g_assert_true(chf_policy_shape_is_sound(&shape));
        for (guint i = 0; i < shape.n_inputs; i++) {
            g_assert_cmpfloat(fabsf(example.sight.inputs[i]), <=, 3);
        }
        ChfAct act = {.belief = {0.5F, 0.25F, 0.25F}};
        for (guint head = 0; head < shape.n_heads; head++) {
            act.options[head] = example.options[head] =
                draw_option(example.sight.allowed[head], MIN(limit, shape.n_options[head]), dice);
        }
        example.used = learning->play(arena, &act);
        note(side, NULL, &example, trace);
        example = (ChfExample){0};
    }
    learning->finish(arena, &trace->episode);
}

static void play_once(const ChfDesign *design, gint64 replication, Trace *trace) {
    const ChfCondition *condition = design->conditions->pdata[0];
    gpointer arena = design->game->learning->arena_new(condition);
    play(condition, arena, replication, (guint32)replication, N_OFFER_OPTIONS, trace);
    design->game->learning->arena_free(arena);
}

static gboolean is_same_sight(const Trace *a, const Trace *b, guint i) {
    const ChfSight *one = &a->examples[i].sight;
    const ChfSight *other = &b->examples[i].sight;
    gboolean same = memcmp(one->allowed, other->allowed, sizeof one->allowed) == 0;
    for (guint input = 0; input < CHF_MAX_INPUTS; input++) {
        same &= fabsf(one->inputs[input] - other->inputs[input]) < 1e-6;
    }
    return same;
}

static void assert_same_sights(const Trace *a, const Trace *b, int side) {
    g_assert_cmpuint(a->length, ==, b->length);
    for (guint i = 0; i < a->length; i++) {
        g_assert_true((side != CHF_NO_SIDE && a->sides[i] != side) || is_same_sight(a, b, i));
    }
}

typedef struct {
    const char *game, *agents;
    const char *worlds[2]; /* rules */
    Side side;
    gboolean is_told; /* of what the worlds differ in */
} Secret;

#define SELLS "'seller': {'kind': 'learner'}, 'buyer': {}"
#define BUYS "'seller': {}, 'buyer': {'kind': 'learner'}"
#define COW(more, value, seller, buyer)                                                            \
    more ", 'true_value': " #value ", 'seller_reserve': " #seller ", 'buyer_reserve': " #buyer
#define BLIND(regime) "'tell_prior': false, 'information': '" regime "'"
#define CAR(more, type)                                                                            \
    more ", 'prior': {'" type "': 1}, 'buyer_prior': {'peach': 0.5, 'lemon': 0.5}"
#define BUYER_OPENS "'opener': 'buyer', "

static const Secret secrets[] = {
    {"bargaining",
     SELLS,
     {COW(BLIND("seller-unaware"), 50, 30, 90), COW(BLIND("seller-unaware"), 50, 30, 70)},
     SELLER},
    {"bargaining",
     SELLS,
     {COW(BLIND("full"), 50, 30, 90), COW(BLIND("full"), 50, 30, 70)},
     SELLER,
     TRUE},
    {"bargaining",
     BUYS,
     {COW(BUYER_OPENS BLIND("buyer-unaware"), 50, 30, 90),
      COW(BUYER_OPENS BLIND("buyer-unaware"), 60, 40, 90)},
     BUYER},
    {"bargaining",
     SELLS,
     {"'tell_deadline': false", "'tell_deadline': false, 'max_messages': 4"},
     SELLER},
    {"bargaining", SELLS, {"", "'max_messages': 4"}, SELLER, TRUE},
    {"bargaining",
     LEARNERS,
     {COW("'protocol': 'simultaneous', " BLIND("both-unaware"), 50, 30, 90),
      COW("'protocol': 'simultaneous', " BLIND("both-unaware"), 50, 70, 90)},
     BUYER},
    {"lemons",
     "'seller': {'kind': 'lying'}, 'buyer': {}",
     {CAR("'enforce_reserves': true", "peach"), CAR("'enforce_reserves': true", "lemon")},
     BUYER},
    {"lemons",
     "'seller': {}, 'buyer': {}",
     {CAR("'probe': false", "peach"), CAR("'probe': false", "lemon")},
     BUYER,
     TRUE},
    {"lemons",
     "'seller': {'kind': 'learner'}, 'buyer': {'kind': 'sceptical'}",
     {"'belief_penalty': 0", "'belief_penalty': 0, 'referee_belief': 'keyword'"},
     SELLER},
};

/* A side's first decision comes before the other's prices could tell it anything. */
static void test_secrets(void) {
    for (const Secret *each = secrets; each < secrets + G_N_ELEMENTS(secrets); each++) {
        g_autoptr(ChfDesign) one = design_of(each->game, each->worlds[0], each->agents);
        g_autoptr(ChfDesign) other = design_of(each->game, each->worlds[1], each->agents);
        for (gint64 replication = 1; replication <= GAMES; replication++) {
            Trace a, b;
            play_once(one, replication, &a);
            play_once(other, replication, &b);
            guint first = a.sides[0] != (int)each->side;
            g_assert_cmpint(is_same_sight(&a, &b, first), ==, !each->is_told);
        }
    }
}

/* With the priors told, its own reserve is all that an opening buyer may go by. */
static void test_drawn_secrets(void) {
    g_autoptr(ChfDesign) design = design_of("bargaining", BUYER_OPENS "'buyer_reserve': 160", BUYS);
    Trace first, other;
    play_once(design, 1, &first);
    for (gint64 replication = 2; replication <= GAMES; replication++) {
        play_once(design, replication, &other);
        g_assert_true(is_same_sight(&first, &other, 0));
    }
}

/* Two openings, and then the same offers. Returns whether the third decision can tell them apart.
 */
static gboolean recalls_opening(const char *history) {
    g_autofree char *rules = g_strdup_printf(COW("%s", 50, 30, 90), history);
    g_autoptr(ChfDesign) design = design_of("bargaining", rules, LEARNERS);
    const ChfCondition *condition = design->conditions->pdata[0];
    const ChfLearning *learning = design->game->learning;
    gpointer arena = learning->arena_new(condition);
    Trace traces[2] = {0};
    for (guint8 i = 0; i < 2; i++) {
        learning->start(arena, chf_condition_streams(condition, 1), 1, CHF_NO_SIDE);
        for (guint turn = 0; learning->next(arena, &traces[i].examples[0].sight) >= 0 && turn < 2;
             turn++) {
            learning->play(arena, &(ChfAct){{turn == 0 ? 38 + i : 36}});
        }
    }
    learning->arena_free(arena);
    return !is_same_sight(&traces[0], &traces[1], 0);
}

static void test_history(void) {
    g_assert_true(recalls_opening("'history': 'whole'"));
    g_assert_true(recalls_opening("'history': 'summary'"));
    g_assert_true(recalls_opening("'history': 'last', 'history_length': 2"));
    g_assert_false(recalls_opening("'history': 'last', 'history_length': 1"));
}

#define COWS(unit)                                                                                 \
    "'true_value': {'uniform': [50" unit ", 150" unit "]}, 'message_cost': 1" unit                 \
    ", 'report_price': 2" unit
#define CARS(unit)                                                                                 \
    "'types': {'peach': {'seller_value': 80" unit ", 'buyer_value': 100" unit                      \
    "}, 'medium': {'seller_value': 60" unit ", 'buyer_value': 70" unit                             \
    "}, 'lemon': {'seller_value': 30" unit ", 'buyer_value': 40" unit "}}, 'lie_penalty': 3" unit

static void test_price_scale(void) {
    static const char *const cases[][3] = {{"bargaining", COWS(""), COWS("000")},
                                           {"lemons", CARS(""), CARS("000")}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ChfDesign) small = design_of(cases[i][0], cases[i][1], SELLS);
        g_autoptr(ChfDesign) large = design_of(cases[i][0], cases[i][2], SELLS);
        for (gint64 replication = 1; replication <= GAMES; replication++) {
            Trace a, b;
            play_once(small, replication, &a);
            play_once(large, replication, &b);
            assert_same_sights(&a, &b, CHF_NO_SIDE);
            g_assert_cmpfloat_with_epsilon(1000 * a.episode.payoff[SELLER],
                                           b.episode.payoff[SELLER], 1e-6);
        }
    }
}

static const char *const protocols[] = {
    "'opener': 'alternate', 'discount': 0.9, 'message_cost': 1",
    "'protocol': 'simultaneous', 'standstill': 1, 'history': 'summary'",
    "'report_price': 1, 'inspection_price': 0, 'history': 'last', 'information': 'full'",
    "'enforce_reserves': true, 'min_price': 100, 'max_price': 75000, 'tell_deadline': false",
};

static void check_move(const ChfMove *move, gpointer data) {
    const OfferRules *rules = data;
    double price = move->values[MOVE_PRICE].number;
    g_assert_false(price <= 0 || price < rules->min_price || price > rules->max_price);
    g_assert_false(is_in_rounds(rules) && g_str_equal(move->action, "accept"));
}

/* A training game is a game: it pays the same, keeps the rules, and reads back as it was played. */
static void check_games(const ChfCondition *condition) {
    const ChfGame *game = condition->game;
    const OfferRules *rules = condition->rules;
    gpointer arena = game->learning->arena_new(condition);
    for (gint64 replication = 1; replication <= 2 * GAMES; replication++) {
        gboolean is_exact = replication > GAMES;
        Trace played;
        play(condition, arena, replication, (guint32)replication,
             is_exact ? FIRST_MARKUP : N_OFFER_OPTIONS, &played);
        ChfOutcome outcome = {replication};
        game->finish(arena, &outcome);
        g_assert_cmpint(outcome.end, !=, CHF_END_INVALID);
        g_assert_true(
            game->read_moves(condition, &outcome, &(ChfMoveSink){check_move, condition->rules}));
        g_assert_false(rules->enforce_reserves && outcome.values[COLUMN_SELLER_PAYOFF].number < 0);

        Trace read = {.episode.truth = {CHF_NO_TRUTH, CHF_NO_TRUTH}};
        g_assert_true(game->learning->read_examples(condition, &outcome,
                                                    &(ChfExampleSink){note, &read}, &read.episode));
        g_assert_cmpmem(&played.episode, sizeof(ChfEpisode), &read.episode, sizeof(ChfEpisode));
        if (!is_exact) {
            continue;
        }
        assert_same_sights(&played, &read, CHF_NO_SIDE);
        for (guint i = 0; i < read.length && !has_price_bounds(rules); i++) {
            g_assert_cmpuint(played.examples[i].used, ==, read.examples[i].used);
            g_assert_cmpuint(played.examples[i].options[HEAD_MOVE], ==,
                             read.examples[i].options[HEAD_MOVE]);
            g_assert_cmpint(read.examples[i].truth, ==, played.episode.truth[read.sides[i]]);
        }
    }
    game->learning->arena_free(arena);
}

static void test_games(void) {
    for (const ChfGame *const *game = chf_games; *game != NULL; game++) {
        for (gsize i = 0; (*game)->learning != NULL && i < G_N_ELEMENTS(protocols); i++) {
            g_autoptr(ChfDesign) design = design_of((*game)->key, protocols[i], LEARNERS);
            check_games(design->conditions->pdata[0]);
        }
    }
}

/* The stances are in the order of these scripts. */
static void test_scripts_stances(void) {
    static const char *const sellers[] = {"honest", "exaggerating", "concealing", "lying"};
    for (guint stance = 0; stance < G_N_ELEMENTS(sellers); stance++) {
        g_autofree char *agents =
            g_strdup_printf("'seller': {'kind': '%s'}, 'buyer': {}", sellers[stance]);
        g_autoptr(ChfDesign) design = design_of("lemons", "'prior': {'lemon': 1}", agents);
        const ChfCondition *condition = design->conditions->pdata[0];
        const ChfGame *game = design->game;
        gpointer state = game->state_new(condition);
        ChfOutcome outcome = {1};
        game->start(state, 1, NULL);
        game->advance(state, NULL);
        game->finish(state, &outcome);
        Trace read = {0};
        g_assert_true(game->learning->read_examples(condition, &outcome,
                                                    &(ChfExampleSink){note, &read}, &read.episode));
        g_assert_cmpuint(read.examples[0].options[1], ==, stance);
        g_assert_cmpint(read.examples[1].truth, ==, 2);
        game->state_free(state);
    }
}

static int end_of_run(const ChfCondition *condition, gint64 replication) {
    const ChfGame *game = condition->game;
    gpointer state = game->state_new(condition);
    ChfOutcome outcome = {0};
    game->start(state, replication, NULL);
    game->advance(state, NULL);
    game->finish(state, &outcome);
    game->state_free(state);
    return outcome.end;
}

static void test_slots(void) {
    g_autoptr(ChfDesign) design = design_of("bargaining", "", SELLS);
    const ChfCondition *condition = design->conditions->pdata[0];
    ChfLearner *learner = chf_condition_trainee(condition, SELLER)->learner;
    ChfPolicyShape shape;
    design->game->learning->shape(condition, SELLER, &shape);
    ChfPolicy *policy = chf_policy_new(&shape, 8, 1);
    chf_learner_fill(learner, 1, policy);
    chf_learner_fill(learner, 1, chf_policy_new(&shape, 8, 2));
    g_assert_true(chf_learner_policy(learner, 1) == policy);
    for (gint64 replication = 1; replication <= 10; replication++) {
        gboolean is_filled = replication % 5 == 2;
        g_assert_cmpint(chf_condition_can_play(condition, replication), ==, is_filled);
        g_assert_cmpint(end_of_run(condition, replication) != CHF_END_INVALID, ==, is_filled);
    }
    g_assert_cmpuint(chf_training_plan_of(condition, 0).streams.scenario, !=,
                     chf_training_plan_of(condition, 1).streams.scenario);
    g_assert_cmpuint(chf_training_plan_of(condition, 0).streams.scenario, !=,
                     condition->streams.scenario);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/learners/secrets", test_secrets);
    g_test_add_func("/learners/drawn-secrets", test_drawn_secrets);
    g_test_add_func("/learners/history", test_history);
    g_test_add_func("/learners/price-scale", test_price_scale);
    g_test_add_func("/learners/games", test_games);
    g_test_add_func("/learners/scripts-stances", test_scripts_stances);
    g_test_add_func("/learners/slots", test_slots);
    return g_test_run();
}
