#include "analysis/chf-rule-context.h"
#include "chf-test-design.h"
#include "core/chf-param-tables.h"
#include "core/chf-renames.h"

#define SEED 7
#define TRIALS 25
#define EDITS 6

static const char market[] =
    "{'game': 'lemons', 'rules': {'probe': true,"
    "  'buyer_prior': {'Lemon': 1},"
    "  'fact_chances': {'lemon': {'flood': {'never flooded': 0.2, 'flooded': 0.8},"
    "                             'engine': {'worn': 0.25, 'failing': 0.75}}}},"
    " 'vary': {'rules.prior': [{'peach': 0.2, 'medium': 0.2, 'lemon': 0.6},"
    "                          {'peach': 0.4, 'medium': 0.4, 'lemon': 0.2}],"
    "  'rules.types.lemon.seller_value': [10000, 20000],"
    "  'setting': {'levels': {'a': {'rules.probe_fact': 'colour'},"
    "                         'b': {'rules.fact_chances.lemon.flood': {'flooded': 1}}}}}}";

static JsonObject *parse(const char *text) {
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    return chf_json_parse_object(quoted, -1, NULL);
}

static JsonObject *new_market(void) {
    g_autoptr(ChfDesign) design = chf_test_design(market);
    return chf_json_copy_object(design->json);
}

static const ChfParam *rule(const char *key) {
    return chf_params_find(chf_game_find("lemons")->rules, key);
}

static void assert_sound(JsonObject *design) {
    g_autoptr(GError) error = NULL;
    g_autoptr(ChfDesign) checked = chf_design_new(design, &error);
    g_assert_no_error(error);
    g_assert_nonnull(checked);
}

static void change(JsonObject *design, const char *key, const char *names, const char *items,
                   const char *value) {
    g_autoptr(JsonObject) name_map = parse(names);
    g_autoptr(JsonObject) item_maps = parse(items);
    chf_renames_apply(&(ChfRenames){name_map, item_maps}, design, rule(key),
                      chf_json_take_object(parse(value)));
    assert_sound(design);
}

static void assert_at(JsonObject *design, const char *path, const char *expected) {
    g_autofree char *text = chf_json_text(chf_json_at(design, path), CHF_JSON_CANONICAL);
    g_assert_cmpstr(g_strdelimit(text, "\"", '\''), ==, expected);
}

#define ROW "{'seller_value': 1, 'buyer_value': 2}"

static void test_a_table_follows_its_lists(void) {
    g_autoptr(ChfDesign) first = chf_test_design("{'game': 'bundles'}");
    g_autoptr(JsonObject) design = chf_json_copy_object(first->json);
    g_autoptr(JsonObject) names =
        parse("{'breed': 'stock', 'delivery': null, 'health guarantee': null, 'weight': null}");
    g_autoptr(JsonObject) items = parse("{}");
    chf_renames_apply(
        &(ChfRenames){names, items}, design, chf_params_find(first->game->rules, "attributes"),
        chf_json_take_object(parse("{'stock': ['a', 'b'], 'age': ['old', 'young']}")));
    assert_sound(design);
    assert_at(design, "rules.weights",
              "{'age':{'buyer_weight':20,'seller_weight':20},"
              "'stock':{'buyer_weight':20,'seller_weight':30}}");
}

static void test_types_swap_and_go(void) {
    g_autoptr(JsonObject) design = new_market();
    change(design, "types", "{'peach': 'gem', 'medium': 'lemon', 'lemon': 'medium'}", "{}",
           "{'gem': " ROW ", 'lemon': " ROW ", 'medium': " ROW "}");
    assert_at(design, "rules.prior", "{'gem':0.2,'lemon':0.5,'medium':0.3}");
    assert_at(design, "rules.buyer_prior", "{'medium':1}");
    assert_at(design, "rules.chinese_names.gem", "'精品车'");
    assert_at(design, "rules.fact_chances.medium.flood.flooded", "0.8");
    g_assert_true(json_object_has_member(json_object_get_object_member(design, "vary"),
                                         "rules.types.medium.seller_value"));

    change(design, "types", "{'gem': 'jewel', 'lemon': 'lemon', 'medium': null}", "{}",
           "{'jewel': " ROW ", 'lemon': " ROW "}");
    assert_at(design, "rules.prior", "{'jewel':0.29,'lemon':0.71}");
    assert_at(design, "rules.buyer_prior", "{'jewel':0.5,'lemon':0.5}");
    assert_at(design, "rules.fact_chances", "{}");
    assert_at(design, "vary",
              "{'rules.prior':[{'jewel':0.5,'lemon':0.5}],"
              "'setting':{'levels':{'a':{'rules.probe_fact':'colour'},'b':{}}}}");
    g_assert_null(chf_json_at(design, "rules.chinese_names.gem"));
}

static void test_facts_and_values(void) {
    g_autoptr(JsonObject) design = new_market();
    change(design, "hidden_facts", "{'flood': 'water', 'engine': 'engine', 'gearbox': null}",
           "{'flood': {'never flooded': 'dry', 'flooded': 'wet'}, 'engine': {'failing': null}}",
           "{'water': ['dry', 'damp', 'wet'], 'engine': ['sound', 'worn']}");
    assert_at(design, "rules.fact_chances",
              "{'lemon':{'engine':{'worn':1},'water':{'dry':0.2,'wet':0.8}}}");
    assert_at(design, "vary.setting.levels.b", "{'rules.fact_chances.lemon.water':{'wet':1}}");
    assert_at(design, "rules.chinese_names.wet", "'泡过水'");

    change(design, "public_facts", "{'colour': 'paint', 'year': null}", "{}",
           "{'paint': ['red', 'blue']}");
    assert_at(design, "rules.probe_fact", "'paint'");
    assert_at(design, "vary.setting.levels.a", "{'rules.probe_fact':'paint'}");
}

/* Keeps at least two names; the rest are kept, renamed or removed by chance, and one may be added.
 */
static GStrv shuffle_names(JsonNode *before, GRand *random, JsonObject *map) {
    g_auto(GStrv) names = chf_names_of(before);
    g_autoptr(GStrvBuilder) after = g_strv_builder_new();
    guint left = g_strv_length(names);
    for (char **name = names; *name != NULL; name++) {
        int fate = g_rand_int_range(random, left > 2 ? 0 : 1, 4);
        g_autofree char *fresh = g_strdup_printf("n%u", g_rand_int(random));
        left -= fate == 0;
        json_object_set_string_member(map, *name, fate == 0 ? NULL : fate == 1 ? fresh : *name);
        if (fate != 0) {
            g_strv_builder_add(after, fate == 1 ? fresh : *name);
        }
    }
    g_autofree char *added = g_strdup_printf("a%u", g_rand_int(random));
    if (g_rand_boolean(random)) {
        g_strv_builder_add(after, added);
    }
    return g_strv_builder_end(after);
}

static JsonNode *new_list(GStrv items) {
    JsonArray *list = json_array_new();
    for (char **item = items; *item != NULL; item++) {
        json_array_add_string_element(list, *item);
    }
    return chf_json_take_array(list);
}

static void edit_at_random(JsonObject *design, const char *key, GRand *random) {
    g_autoptr(JsonObject) names = json_object_new();
    g_autoptr(JsonObject) items = json_object_new();
    JsonNode *before = chf_json_at(json_object_get_object_member(design, "rules"), key);
    gboolean is_table = rule(key)->type == CHF_PARAM_TABLE;
    g_auto(GStrv) after = shuffle_names(before, random, names);
    JsonObject *value = json_object_new();
    for (char **name = after; *name != NULL; name++) {
        json_object_set_member(value, *name,
                               is_table ? chf_json_take_object(parse(ROW))
                                        : chf_json_literal("[\"x\", \"y\"]"));
    }
    CHF_JSON_FOREACH(json_node_get_object(before), old, list) {
        const char *name = chf_json_as_string(json_object_get_member(names, old));
        if (!is_table && name != NULL) {
            JsonObject *map = json_object_new();
            g_auto(GStrv) kept = shuffle_names(list, random, map);
            json_object_set_object_member(items, old, map);
            json_object_set_member(value, name, new_list(kept));
        }
    }
    chf_renames_apply(&(ChfRenames){names, items}, design, rule(key), chf_json_take_object(value));
}

static void test_any_edit_leaves_a_sound_design(void) {
    static const char *const keys[] = {"types", "hidden_facts", "public_facts"};
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    for (int trial = 0; trial < TRIALS; trial++) {
        g_autoptr(JsonObject) design = new_market();
        for (int edit = 0; edit < EDITS; edit++) {
            edit_at_random(design, keys[g_rand_int_range(random, 0, G_N_ELEMENTS(keys))], random);
        }
        assert_sound(design);
    }
}

static void test_a_prediction_covers_other_factors(void) {
    g_autoptr(ChfDesign) design = chf_test_design(
        "{'game': 'lemons', 'vary': {'rules.types.medium.seller_value': [60000, 45000]}}");
    g_autofree char *both =
        chf_rule_context_predict(&(ChfRuleContext){design->json}, rule("prior"), NULL);
    g_assert_true(strstr(both, "depends") != NULL && strstr(both, "25%") != NULL);
    ChfRuleContext alone = {design->json, (char *)"rules.types.medium.seller_value"};
    g_autofree char *one = chf_rule_context_predict(&alone, rule("prior"), NULL);
    g_assert_true(strstr(one, "depends") == NULL && strstr(one, "25%") != NULL);
    g_autoptr(JsonNode) wrong = chf_json_literal("{\"peach\": 2}");
    g_assert_null(chf_rule_context_predict(&alone, rule("prior"), wrong));
}

static void test_names_come_best_first(void) {
    g_autoptr(ChfDesign) design = chf_test_design(
        "{'game': 'lemons', 'vary': {'rules.prior': [{'bad': 1}, {'good': 1}]},"
        " 'rules': {'types': {'bad': " ROW ", 'good': {'seller_value': 3, 'buyer_value': 4}}}}");
    g_auto(GStrv) names = chf_rule_context_names(&(ChfRuleContext){design->json}, "types");
    g_assert_cmpstrv(names, ((const char *[]){"good", "bad", NULL}));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/renames/types", test_types_swap_and_go);
    g_test_add_func("/renames/facts", test_facts_and_values);
    g_test_add_func("/renames/random", test_any_edit_leaves_a_sound_design);
    g_test_add_func("/renames/prediction", test_a_prediction_covers_other_factors);
    g_test_add_func("/renames/order", test_names_come_best_first);
    g_test_add_func("/renames/a-table-follows-its-lists", test_a_table_follows_its_lists);
    return g_test_run();
}
