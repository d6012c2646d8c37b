#include "analysis/chf-plan.h"
#include "analysis/chf-preview-text.h"
#include "chf-test-design.h"
#include "core/chf-data.h"

static void test_estimate(void) {
    g_autoptr(ChfDesign) design = chf_test_design(
        "{'game': 'bargaining', 'replications': 10, 'agents': {'seller': {}, 'buyer': {}}, "
        "'models': {'m': {'usd_per_million_input': 1, 'usd_per_million_output': 2}}, "
        "'vary': {'agents.seller.kind': ['llm', 'time-dependent']}}");
    ChfPlan plan = chf_plan_estimate(design);
    g_assert_cmpint(chf_design_count_runs(design), ==, 20);
    /* Ten runs have a model, which sends one to five of their messages. */
    g_assert_true(plan.calls >= 10 && plan.calls <= 50);
    g_assert_true(plan.low_usd > 0 && plan.low_usd < plan.high_usd);
}

static void test_unknown_price_is_not_free(void) {
    g_autoptr(ChfDesign) design = chf_test_design(
        "{'game': 'naming', 'models': {'m': {}}, 'agents': {'a': {'kind': 'llm', 'count': 5}}}");
    ChfPlan plan = chf_plan_estimate(design);
    g_assert_cmpfloat(plan.calls, >, 0);
    g_assert_true(isnan(plan.low_usd) && isnan(plan.high_usd));
}

static void assert_previewed_by_scripts(JsonObject *json) {
    g_autoptr(GError) error = NULL;
    chf_json_put(json, "models.unused", chf_json_take_object(json_object_new()));
    g_autoptr(ChfDesign) design = chf_design_new(json, &error);
    g_assert_no_error(error);
    g_autoptr(ChfResults) preview = chf_plan_preview(design, NULL, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(preview->design->conditions->len, ==, MIN(design->conditions->len, 21));
    for (guint i = 0; i < preview->design->conditions->len; i++) {
        g_assert_false(((ChfCondition *)preview->design->conditions->pdata[i])->has_models);
        g_assert_cmpint(preview->cells[i].runs, >, 0);
    }
}

static void test_shipped_designs_have_previews(gconstpointer folder) {
    g_auto(GStrv) files = chf_data_list(folder);
    g_assert_nonnull(files[0]);
    for (char **file = files; *file != NULL; file++) {
        g_autofree char *path = g_strconcat(folder, "/", *file, NULL);
        g_autoptr(JsonObject) json = chf_data_load(path);
        assert_previewed_by_scripts(json);
    }
}

static void assert_preview_says(const char *json, gboolean has_runs, const char *pattern) {
    g_autoptr(ChfDesign) design = chf_test_design(json);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    if (!has_runs) {
        g_cancellable_cancel(cancellable); /* as if its patience had run out */
    }
    g_autoptr(ChfResults) preview = chf_plan_preview(design, cancellable, NULL);
    g_autofree char *text = chf_preview_describe(preview, design);
    g_test_message("%s", text);
    g_assert_true(g_pattern_match_simple(pattern, text));
    g_assert_cmpint(chf_preview_has_runs(preview), ==, has_runs);
}

static void test_preview_says_what_it_leaves_out(void) {
    assert_preview_says("{'game': 'naming'}", FALSE, "Nothing to preview: *too long.");
    assert_preview_says("{'game': 'naming', 'vary': {'rules.interaction': [true, false]}}", TRUE,
                        "*per condition. 1 condition is left out: *");
    assert_preview_says("{'game': 'naming', 'models': {'m': {}}, 'agents': {'a': {'kind': 'llm'}}, "
                        "'vary': {'agents.a.count': {'from': 2, 'to': 31, 'step': 1}}}",
                        TRUE,
                        "Simple scripts stand in for the models*Only 21 of the 30 conditions*");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/plan/estimate", test_estimate);
    g_test_add_func("/plan/unknown-price", test_unknown_price_is_not_free);
    g_test_add_data_func("/plan/preview/presets", "presets", test_shipped_designs_have_previews);
    g_test_add_data_func("/plan/preview/example", "example", test_shipped_designs_have_previews);
    g_test_add_func("/plan/preview/note", test_preview_says_what_it_leaves_out);
    return g_test_run();
}
