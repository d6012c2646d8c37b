#include "core/chf-distribution.h"
#include "core/chf-error.h"
#include "core/chf-random.h"

#include <math.h>

static gboolean read_text(const char *text, ChfDistribution *out, GError **error) {
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    g_autoptr(JsonNode) node = chf_json_literal(quoted);
    return chf_distribution_read(node, "value", "rules.reserve", out, error);
}

static void test_quantiles(void) {
    static const struct {
        const char *text;
        double probability, expected;
    } cases[] = {
        {"42", 0.9, 42},
        {"{'uniform': [50, 150]}", 0.25, 75},
        {"{'times': 'value', 'uniform': [1, 2]}", 0.5, 15},
        {"{'normal': [100, 10]}", 0.975, 119.59963985},
        {"{'normal': [100, 0]}", 0.975, 100},
        {"{'normal': [0, 1]}", 0.95, 1.95996398}, /* cut at 0, it is the half-normal */
        {"{'lognormal': [1, 2]}", 0.841344746068543, 20.08553692},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        ChfDistribution given;
        g_assert_true(read_text(cases[i].text, &given, NULL));
        double value = chf_distribution_quantile(&given, cases[i].probability, 10);
        g_assert_cmpfloat_with_epsilon(value, cases[i].expected, 1e-7);
    }
}

static void test_extreme_draws_are_amounts(void) {
    static const char *const texts[] = {"{'normal': [1, 1000]}", "{'normal': [1000, 1]}",
                                        "{'lognormal': [25, 5]}", "{'uniform': [0, 1e12]}"};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        ChfDistribution prior;
        g_assert_true(read_text(texts[i], &prior, NULL));
        double least = chf_distribution_quantile(&prior, chf_random_unit(0), 1);
        double most = chf_distribution_quantile(&prior, chf_random_unit(G_MAXUINT64), 1);
        g_assert_true(least >= 0 && least < most && isfinite(most));
    }
}

static void test_refusals(void) {
    static const char *const texts[] = {
        "-1",
        "'5'",
        "null",
        "[1, 2]",
        "{}",
        "{'times': 'value'}",
        "{'uniform': [2, 1]}",
        "{'uniform': [1]}",
        "{'uniform': [1, 2, 3]}",
        "{'uniform': [1, '2']}",
        "{'normal': [1, -1]}",
        "{'lognormal': [800, 1]}",
        "{'beta': [1, 2]}",
        "{'uniform': [1, 2], 'normal': [1, 2]}",
        "{'uniform': [1, 2], 'times': 'other'}",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(read_text(texts[i], &(ChfDistribution){0}, &error));
        g_assert_cmpstr(chf_error_path(error), ==, "rules.reserve");
    }
}

static void test_tempering(void) {
    static const struct {
        double temperature, weights[3], chances[3];
    } cases[] = {
        {1, {1, 3, 4}, {0.125, 0.375, 0.5}},   {0.5, {1, 2, 2}, {1.0 / 9, 4.0 / 9, 4.0 / 9}},
        {2, {1, 9, 36}, {0.1, 0.3, 0.6}},      {0, {5, 4.999, 5}, {0.5, 0, 0.5}},
        {1e-9, {1e300, 1e-300, 1}, {1, 0, 0}},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        double weights[] = {cases[i].weights[0], cases[i].weights[1], cases[i].weights[2]};
        chf_weights_temper(weights, 3, cases[i].temperature);
        for (int j = 0; j < 3; j++) {
            g_assert_cmpfloat_with_epsilon(weights[j], cases[i].chances[j], 1e-12);
        }
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/distribution/quantiles", test_quantiles);
    g_test_add_func("/distribution/extremes", test_extreme_draws_are_amounts);
    g_test_add_func("/distribution/refusals", test_refusals);
    g_test_add_func("/distribution/tempering", test_tempering);
    return g_test_run();
}
