#include "analysis/chf-twin-design.h"

#include "analysis/chf-twin-source.h"
#include "core/chf-error.h"
#include "core/chf-factor.h"
#include "core/chf-level-text.h"
#include "core/chf-settings.h"

#include <glib/gi18n.h>

#define MOST_NAME_CHARACTERS 160

const ChfParam chf_twin_population_param = {
    "population",
    N_("Population"),
    N_("Of the new experiment, in which twins play. Left empty, it stays as it was"),
    CHF_PARAM_INTEGER,
    CHF_PARAM_OPTIONAL,
    "null",
    2,
    CHF_MAX_AGENTS,
    100};

typedef struct {
    const ChfFitting *fitting;
    const ChfGame *game;
    gint64 population;
    GPtrArray *trials; /* those in which every group has its twin */
    GPtrArray *merged; /* the names of the factors that do not stay */
    JsonObject *vary;
} Plan;

static gboolean is_scaled(const Plan *plan, const char *key) {
    return plan->population > 0 &&
           (g_str_equal(key, "count") || g_strv_contains(plan->game->twinning->scaled_rules, key));
}

static gboolean has_effect(const Plan *plan, const char *path) {
    gboolean any = FALSE;
    for (guint i = 0; i < plan->trials->len && !any; i++) {
        const ChfCondition *twinned = ((const ChfTwinTrial *)plan->trials->pdata[i])->twinned;
        any = chf_settings_find_param(twinned->settings, path) != NULL &&
              chf_condition_why_idle(twinned, path) == NULL;
    }
    return any;
}

static gboolean can_stay(const Plan *plan, const char *path) {
    g_auto(GStrv) parts = g_strsplit(path, ".", -1);
    guint n_parts = g_strv_length(parts);
    const char *key = g_str_has_prefix(path, "rules.")                    ? parts[1]
                      : g_str_has_prefix(path, "agents.") && n_parts == 3 ? parts[2]
                                                                          : NULL;
    return key != NULL && chf_twin_source_pools(plan->game, key) && !is_scaled(plan, key) &&
           has_effect(plan, path);
}

static JsonNode *list_levels(GPtrArray *levels) {
    JsonArray *list = json_array_new();
    for (guint i = 0; i < levels->len; i++) {
        json_array_add_element(list, chf_json_copy(levels->pdata[i]));
    }
    return chf_json_take_array(list);
}

static JsonNode *name_levels(JsonObject *levels) {
    JsonObject *factor = json_object_new();
    json_object_set_object_member(factor, "levels", levels);
    return chf_json_take_object(factor);
}

/* The factor with only its `played` levels; NULL if it cannot stay. */
static JsonNode *keep_factor(const Plan *plan, const char *name, JsonNode *given,
                             GPtrArray *played) {
    g_autoptr(ChfFactor) factor = chf_factor_new(name, given, NULL);
    gboolean sets_any = FALSE;
    for (guint i = 0; factor != NULL && i < factor->levels->len; i++) {
        CHF_JSON_FOREACH(g_array_index(factor->levels, ChfLevel, i).changes, path, value) {
            if (!can_stay(plan, path)) {
                return NULL;
            }
            sets_any = TRUE;
        }
    }
    JsonObject *named = chf_json_as_object(chf_json_at(chf_json_as_object(given), "levels"));
    if (!sets_any || named == NULL) {
        return sets_any ? list_levels(played) : NULL;
    }
    JsonObject *levels = json_object_new();
    for (guint i = 0; i < played->len; i++) {
        const char *label = json_node_get_string(played->pdata[i]);
        json_object_set_member(levels, label, chf_json_copy(json_object_get_member(named, label)));
    }
    return name_levels(levels);
}

/* Rounds the running total, so that the counts add up. */
static void scale_counts(const ChfCondition *condition, gint64 population, JsonObject *agents) {
    double scale = (double)population / condition->n_agents;
    for (guint i = 0; i < condition->n_groups; i++) {
        const ChfGroup *group = &condition->groups[i];
        double count = round((double)(group->first_agent + group->count) * scale) -
                       round(group->first_agent * scale);
        json_object_set_member(json_object_get_object_member(agents, group->name), "count",
                               chf_json_new_number(count));
    }
}

static JsonObject *settings_of(const Plan *plan, const ChfTwinTrial *trial) {
    JsonObject *settings = chf_json_copy_object(trial->twinned->settings);
    if (plan->population > 0) {
        scale_counts(trial->twinned, plan->population,
                     json_object_get_object_member(settings, "agents"));
        for (const char *const *key = plan->game->twinning->scaled_rules; *key != NULL; key++) {
            json_object_set_member(
                json_object_get_object_member(settings, "rules"), *key,
                chf_json_literal(chf_params_find(plan->game->rules, *key)->fallback));
        }
    }
    return settings;
}

static gboolean is_set_by(JsonObject *vary, const char *path) {
    gboolean any = FALSE;
    CHF_JSON_FOREACH(vary, name, given) {
        g_autoptr(ChfFactor) factor = chf_factor_new(name, given, NULL);
        for (guint i = 0; i < factor->levels->len; i++) {
            JsonObject *changes = g_array_index(factor->levels, ChfLevel, i).changes;
            any |= json_object_has_member(changes, path);
        }
    }
    return any;
}

static void add_changes(const Plan *plan, JsonObject *base, const char *parent, JsonObject *values,
                        JsonObject *changes) {
    CHF_JSON_FOREACH(values, key, value) {
        g_autofree char *path = chf_path_join(parent, key);
        if (!chf_json_equal(value, chf_json_at(base, path)) && has_effect(plan, path) &&
            !is_set_by(plan->vary, path)) {
            json_object_set_member(changes, path, chf_json_copy(value));
        }
    }
}

/* What a level must set to turn the base into a trial's settings. */
static JsonObject *list_changes(const Plan *plan, JsonObject *base, const ChfTwinTrial *trial) {
    g_autoptr(JsonObject) settings = settings_of(plan, trial);
    g_autoptr(JsonObject) absent = chf_json_parse_object("{\"count\": 0}", -1, NULL);
    JsonObject *changes = json_object_new();
    CHF_JSON_FOREACH(json_object_get_object_member(base, "agents"), name, group) {
        g_autofree char *path = chf_path_join("agents", name);
        JsonObject *values = chf_json_as_object(chf_json_at(settings, path));
        add_changes(plan, base, path, values != NULL ? values : absent, changes);
    }
    add_changes(plan, base, "rules", json_object_get_object_member(settings, "rules"), changes);
    return changes;
}

/* The first trial's settings, with the groups that only others have, empty. */
static JsonObject *make_base(const Plan *plan) {
    JsonObject *base = settings_of(plan, plan->trials->pdata[0]);
    JsonObject *agents = json_object_get_object_member(base, "agents");
    for (guint i = 1; i < plan->trials->len; i++) {
        JsonObject *settings = ((const ChfTwinTrial *)plan->trials->pdata[i])->twinned->settings;
        CHF_JSON_FOREACH(json_object_get_object_member(settings, "agents"), name, group) {
            if (!json_object_has_member(agents, name)) {
                json_object_set_member(agents, name, chf_json_copy(group));
                json_object_set_int_member(json_object_get_object_member(agents, name), "count", 0);
            }
        }
    }
    return base;
}

/* A count that was scaled is named as it now is. */
static char *label_level(const Plan *plan, const ChfTwinTrial *trial) {
    g_autoptr(JsonObject) settings = settings_of(plan, trial);
    GString *label = g_string_new(NULL);
    for (guint i = 0; i < plan->merged->len; i++) {
        const char *factor = plan->merged->pdata[i];
        const char *dot = strrchr(factor, '.');
        JsonNode *scaled =
            dot != NULL && is_scaled(plan, dot + 1) ? chf_json_at(settings, factor) : NULL;
        g_autofree char *level = chf_level_abridge(
            scaled != NULL ? scaled : json_object_get_member(trial->condition->varied, factor));
        g_string_append(label, i > 0 ? ", " : "");
        if (plan->merged->len > 1 || dot != NULL) {
            g_string_append_printf(label, "%s=", chf_factor_short_name(factor));
        }
        g_string_append(label, level);
    }
    return g_string_free(label, FALSE);
}

/* Levels that have come to be the same, as sizes do once they are scaled, are played once. */
static void merge_factors(const Plan *plan, JsonObject *base) {
    g_autoptr(JsonObject) levels = json_object_new();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < plan->trials->len; i++) {
        const ChfTwinTrial *trial = plan->trials->pdata[i];
        char *label = label_level(plan, trial);
        if (!g_hash_table_add(seen, label)) {
            continue;
        }
        g_autoptr(JsonObject) changes = list_changes(plan, base, trial);
        if (g_hash_table_add(seen, chf_json_object_text(changes, CHF_JSON_CANONICAL))) {
            json_object_set_object_member(levels, label, g_steal_pointer(&changes));
        }
    }
    if (json_object_get_size(levels) > 1) {
        const char *first = plan->merged->pdata[0];
        g_autoptr(GString) name =
            g_string_new(plan->merged->len == 1 && strchr(first, '.') == NULL ? first : "source");
        while (json_object_has_member(plan->vary, name->str)) {
            g_string_append_c(name, '_');
        }
        json_object_set_member(plan->vary, name->str, name_levels(g_steal_pointer(&levels)));
    }
}

static GPtrArray *list_played(const Plan *plan, const char *factor) {
    GPtrArray *levels = g_ptr_array_new();
    for (guint i = 0; i < plan->trials->len; i++) {
        JsonObject *varied = ((const ChfTwinTrial *)plan->trials->pdata[i])->condition->varied;
        JsonNode *level = json_object_get_member(varied, factor);
        if (!g_ptr_array_find_with_equal_func(levels, level, (GEqualFunc)chf_json_equal, NULL)) {
            g_ptr_array_add(levels, level);
        }
    }
    return levels;
}

static gboolean is_whole_cross(const Plan *plan, GPtrArray *factors) {
    double combinations = 1;
    for (guint i = 0; i < factors->len; i++) {
        g_autoptr(GPtrArray) levels = list_played(plan, factors->pdata[i]);
        combinations *= levels->len;
    }
    return combinations == plan->trials->len;
}

/* Imported conditions may differ in what their rows showed, which no factor sets. */
static gboolean are_set_alike(const ChfDesign *design) {
    gboolean alike = TRUE;
    for (guint i = 1; i < design->conditions->len && alike; i++) {
        g_autofree char *path =
            chf_condition_find_change(design->conditions->pdata[0], design->conditions->pdata[i]);
        alike = path == NULL;
    }
    return alike;
}

/* Factors can stay only if twins can play every combination of their levels. */
static void sort_factors(const Plan *plan) {
    const ChfDesign *source = plan->fitting->experiment->design;
    const ChfCondition *first = source->conditions->pdata[0];
    gboolean whole =
        is_whole_cross(plan, source->factors) && (!source->imported || are_set_alike(source));
    CHF_JSON_FOREACH(json_object_get_object_member(source->json, "vary"), name, given) {
        gboolean is_temperature = g_strcmp0(name, chf_twin_source_temperature_factor(source)) == 0;
        g_autoptr(GPtrArray) played = list_played(plan, name);
        g_autofree char *key =
            is_temperature ? g_strconcat("agents.", first->groups->name, ".temperature", NULL)
                           : g_strdup(name);
        JsonNode *kept = !whole           ? NULL
                         : is_temperature ? list_levels(played)
                                          : keep_factor(plan, name, given, played);
        if (kept != NULL) {
            json_object_set_member(plan->vary, key, kept);
        } else {
            g_ptr_array_add(plan->merged, (gpointer)name);
        }
    }
}

static char *name_design(const ChfDesign *source, gint64 population) {
    g_autofree char *stem = g_utf8_substring(
        source->name, 0, MIN(g_utf8_strlen(source->name, -1), MOST_NAME_CHARACTERS));
    return population > 0 ? g_strdup_printf("%s-twins-%ld", stem, (long)population)
                          : g_strdup_printf("%s-twins", stem);
}

ChfDesign *chf_twin_design_new(const ChfFitting *fitting, gint64 population, GError **error) {
    const ChfDesign *source = fitting->experiment->design;
    g_autoptr(GPtrArray) trials = g_ptr_array_new();
    g_autoptr(GPtrArray) merged = g_ptr_array_new();
    for (guint i = 0; i < fitting->n_trials; i++) {
        if (fitting->trials[i].twinned != NULL) {
            g_ptr_array_add(trials, &fitting->trials[i]);
        }
    }
    if (trials->len == 0) {
        chf_refuse(error, _("twins can play none of the conditions: %s"),
                   fitting->trials[0].why_left_out);
        return NULL;
    }
    Plan plan = {fitting, source->game, population, trials, merged, json_object_new()};
    g_autoptr(JsonObject) json = make_base(&plan);
    json_object_set_object_member(json, "vary", plan.vary);
    sort_factors(&plan);
    merge_factors(&plan, json);
    g_autofree char *title = name_design(source, population);
    json_object_set_string_member(json, "name", title);
    json_object_set_member(json, "replications", chf_json_new_number((double)source->replications));
    return chf_design_new(json, error);
}
