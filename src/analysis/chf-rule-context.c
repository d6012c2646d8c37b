#include "analysis/chf-rule-context.h"

#include "core/chf-condition.h"
#include "core/chf-factor.h"
#include "core/chf-param-tables.h"
#include "core/chf-settings.h"

#include <glib/gi18n.h>

#define MOST_CONDITIONS 64
#define MOST_PREDICTIONS 3

static JsonObject *hold(JsonObject *object, gboolean deep) {
    return object == NULL ? NULL : deep ? chf_json_copy_object(object) : json_object_ref(object);
}

ChfRuleContext *chf_rule_context_copy(const ChfRuleContext *self, gboolean deep) {
    ChfRuleContext copy = {hold(self->design, deep), g_strdup(self->factor),
                           hold(self->changes, deep)};
    return g_memdup2(&copy, sizeof copy);
}

void chf_rule_context_free(ChfRuleContext *self) {
    json_object_unref(self->design);
    g_clear_pointer(&self->changes, json_object_unref);
    g_free(self->factor);
    g_free(self);
}

/* Returns whether any of the changes is to a rule. With no `settings`, it only looks. */
static gboolean change_rules(JsonObject *settings, JsonObject *changes) {
    gboolean any = FALSE;
    CHF_JSON_FOREACH(changes, path, value) {
        any |= g_str_has_prefix(path, "rules.");
        if (settings != NULL && g_str_has_prefix(path, "rules.")) {
            chf_json_put(settings, path, chf_json_copy(value));
        }
    }
    return any;
}

/* The agents are left to their defaults, so that a mistake among them does not matter here. */
static JsonObject *new_settings(const ChfRuleContext *self) {
    JsonObject *settings = json_object_new();
    json_object_set_member(settings, "game", chf_json_copy(chf_json_at(self->design, "game")));
    json_object_set_member(settings, "rules", chf_json_copy(chf_json_at(self->design, "rules")));
    if (self->changes != NULL) {
        change_rules(settings, self->changes);
    }
    return settings;
}

/* The other factors that change some rule. */
static GPtrArray *find_factors(const ChfRuleContext *self, double *n_conditions) {
    GPtrArray *factors = g_ptr_array_new_with_free_func((GDestroyNotify)chf_factor_free);
    *n_conditions = 1;
    CHF_JSON_FOREACH(json_object_get_object_member(self->design, "vary"), name, given) {
        g_autoptr(ChfFactor) factor =
            g_strcmp0(name, self->factor) != 0 ? chf_factor_new(name, given, NULL) : NULL;
        gboolean matters = FALSE;
        for (guint i = 0; factor != NULL && i < factor->levels->len; i++) {
            matters |= change_rules(NULL, g_array_index(factor->levels, ChfLevel, i).changes);
        }
        if (matters) {
            *n_conditions *= factor->levels->len;
            g_ptr_array_add(factors, g_steal_pointer(&factor));
        }
    }
    return factors;
}

/* `index` counts the combinations of the factors' levels. */
static ChfCondition *new_condition(const ChfRuleContext *self, GPtrArray *factors, guint index,
                                   const ChfParam *param, JsonNode *value) {
    g_autoptr(JsonObject) settings = new_settings(self);
    g_autoptr(JsonObject) none = json_object_new();
    for (guint i = 0; factors != NULL && i < factors->len; i++) {
        GArray *levels = ((const ChfFactor *)factors->pdata[i])->levels;
        change_rules(settings, g_array_index(levels, ChfLevel, index % levels->len).changes);
        index /= levels->len;
    }
    if (value != NULL) {
        json_object_set_member(json_object_get_object_member(settings, "rules"), param->key,
                               chf_json_copy(value));
    }
    return chf_condition_new(none, settings, NULL);
}

JsonObject *chf_rule_context_in_effect(const ChfRuleContext *self, const ChfParam *param,
                                       JsonNode *value) {
    if (param->in_effect == NULL) {
        return NULL;
    }
    g_autoptr(ChfCondition) condition = new_condition(self, NULL, 0, param, value);
    /* A rule that every level replaces need not fit the others. */
    if (condition == NULL) {
        g_autoptr(GPtrArray) factors = find_factors(self, &(double){0});
        condition = new_condition(self, factors, 0, param, value);
    }
    return condition != NULL ? param->in_effect(condition) : NULL;
}

GStrv chf_rule_context_names(const ChfRuleContext *self, const char *key) {
    const ChfParam *table = chf_params_find(chf_settings_game(self->design)->rules, key);
    JsonObject *in_effect = chf_rule_context_in_effect(self, table, NULL);
    g_autoptr(JsonNode) ordered = in_effect != NULL ? chf_json_take_object(in_effect) : NULL;
    g_autoptr(JsonObject) settings = new_settings(self);
    JsonObject *rules = json_object_get_object_member(settings, "rules");
    return chf_names_of(ordered != NULL ? ordered : json_object_get_member(rules, key));
}

char *chf_rule_context_predict(const ChfRuleContext *self, const ChfParam *param, JsonNode *value) {
    double n_conditions = 0;
    g_autoptr(GPtrArray) factors = find_factors(self, &n_conditions);
    if (n_conditions > MOST_CONDITIONS) {
        return g_strdup(_("Too many other rules are varied to predict from this one."));
    }
    g_autoptr(GPtrArray) distinct = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    for (guint i = 0; i < n_conditions; i++) {
        g_autoptr(ChfCondition) condition = new_condition(self, factors, i, param, value);
        g_autofree char *prediction = condition != NULL ? param->predict(condition) : NULL;
        if (prediction == NULL) {
            return NULL;
        }
        if (!g_ptr_array_find_with_equal_func(distinct, prediction, g_str_equal, NULL)) {
            g_ptr_array_add(distinct, g_steal_pointer(&prediction));
        }
    }
    g_autofree char *lines = g_strjoinv("\n", (char **)distinct->pdata);
    return distinct->len == 1 ? g_steal_pointer(&lines)
           : distinct->len <= MOST_PREDICTIONS
               ? g_strdup_printf(_("It depends on what else is varied:\n%s"), lines)
               : g_strdup(_("The prediction depends on what else is varied."));
}
