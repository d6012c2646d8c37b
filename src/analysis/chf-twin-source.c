#include "analysis/chf-twin-source.h"

#include "core/chf-error.h"
#include "core/chf-importer.h"
#include "core/chf-model.h"
#include "core/chf-twin.h"

#include <glib/gi18n.h>

#define CHECKSUM_DIGITS 16

static gboolean has_models(const ChfDesign *design) {
    gboolean any = FALSE;
    for (guint i = 0; i < design->conditions->len && !any; i++) {
        any = ((const ChfCondition *)design->conditions->pdata[i])->has_models;
    }
    return any;
}

gboolean chf_twin_source_wants(const ChfDesign *design, const ChfCondition *condition,
                               const ChfGroup *group) {
    return group->model != NULL ||
           (group->twin == NULL && condition->game->twinning->why_unfit(condition, group) == NULL &&
            !has_models(design));
}

static const char *why_unfit(const ChfCondition *condition, const ChfGroup *group) {
    return group->twin != NULL ? N_("its agents are twins already")
                               : condition->game->twinning->why_unfit(condition, group);
}

gboolean chf_twin_source_check(const ChfDesign *design, GError **error) {
    if (design->game->twinning == NULL) {
        return chf_refuse(error, _("the game “%s” has no twins"), design->game->key);
    }
    gboolean of_models = has_models(design);
    const char *why = NULL;
    for (guint i = 0; i < design->conditions->len; i++) {
        const ChfCondition *condition = design->conditions->pdata[i];
        for (guint j = 0; j < condition->n_groups; j++) {
            const ChfGroup *group = &condition->groups[j];
            if (group->count > 0 && (group->model != NULL || !of_models)) {
                why = why_unfit(condition, group);
                if (why == NULL) {
                    return TRUE;
                }
            }
        }
    }
    return chf_refuse(error, _("there is nothing to fit a twin to: %s"), _(why));
}

gboolean chf_twin_source_pools(const ChfGame *game, const char *key) {
    return g_str_equal(key, "count") || g_str_equal(key, "temperature") ||
           g_strv_contains(game->twinning->free_settings, key);
}

static JsonObject *settings_of(const ChfCondition *condition, const char *section,
                               const char *name) {
    return json_object_get_object_member(
        json_object_get_object_member(condition->settings, section), name);
}

static JsonObject *copy_binding(const ChfGame *game, JsonObject *settings) {
    JsonObject *copy = json_object_new();
    CHF_JSON_FOREACH(settings, key, value) {
        if (!chf_twin_source_pools(game, key)) {
            json_object_set_member(copy, key, chf_json_copy(value));
        }
    }
    return copy;
}

static JsonObject *copy_frozen(JsonObject *model) {
    JsonObject *copy = json_object_new();
    CHF_JSON_FOREACH(model, key, value) {
        if (!(chf_params_find(chf_model_params, key)->flags & CHF_PARAM_UNFROZEN)) {
            json_object_set_member(copy, key, chf_json_copy(value));
        }
    }
    return copy;
}

static char *sum_up_prompts(const ChfExperiment *experiment, const ChfGroup *group) {
    g_autofree char *stored = chf_json_object_text(experiment->prompts, CHF_JSON_CANONICAL);
    g_autofree char *edits =
        group->edits != NULL ? chf_json_object_text(group->edits, CHF_JSON_CANONICAL) : NULL;
    g_autofree char *both = g_strconcat(stored, edits, NULL);
    char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, both, -1);
    checksum[CHECKSUM_DIGITS] = '\0';
    return checksum;
}

const char *chf_twin_source_temperature_factor(const ChfDesign *design) {
    const char *found = NULL;
    for (guint i = 0; design->imported && i < design->factors->len; i++) {
        const char *factor = design->factors->pdata[i];
        found = chf_import_is_temperature(factor) ? factor : found;
    }
    for (guint i = 0; found != NULL && i < design->conditions->len; i++) {
        JsonObject *varied = ((const ChfCondition *)design->conditions->pdata[i])->varied;
        JsonNode *level = json_object_get_member(varied, found);
        gboolean fits =
            chf_param_check(chf_params_find(chf_twin_kind.params, "temperature"), level, "", NULL);
        found = fits ? found : NULL;
    }
    return found;
}

/* Nothing says what an imported factor means, so each level is another source. */
static JsonObject *copy_levels(const ChfDesign *design, const ChfCondition *condition) {
    JsonObject *levels = chf_json_copy_object(condition->varied);
    const char *temperature = chf_twin_source_temperature_factor(design);
    if (temperature != NULL) {
        json_object_remove_member(levels, temperature);
    }
    return levels;
}

JsonObject *chf_twin_source_describe(const ChfExperiment *experiment, const ChfCondition *condition,
                                     const ChfGroup *group) {
    const ChfGame *game = condition->game;
    JsonObject *source = json_object_new();
    if (condition->imported > 0) {
        json_object_set_object_member(source, "imported",
                                      copy_levels(experiment->design, condition));
    } else {
        json_object_set_object_member(
            source, "agent", copy_binding(game, settings_of(condition, "agents", group->name)));
    }
    if (group->model != NULL) {
        g_autofree char *prompts = sum_up_prompts(experiment, group);
        json_object_set_object_member(
            source, "model", copy_frozen(settings_of(condition, "models", group->model->key)));
        json_object_set_string_member(source, "prompts", prompts);
    }
    JsonObject *described = json_object_new();
    json_object_set_object_member(described, "source", source);
    json_object_set_object_member(
        described, "rules",
        copy_binding(game, json_object_get_object_member(condition->settings, "rules")));
    return described;
}

double chf_twin_source_temperature(const ChfDesign *design, const ChfCondition *condition,
                                   const ChfGroup *group) {
    if (design->imported) {
        const char *factor = chf_twin_source_temperature_factor(design);
        return factor != NULL
                   ? chf_json_as_number(json_object_get_member(condition->varied, factor))
                   : NAN;
    }
    return chf_json_as_number(
        chf_json_at(settings_of(condition, "agents", group->name), "temperature"));
}
