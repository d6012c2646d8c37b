/* From a pass's JSON to the experiment that scores. */
#include "scoring/chf-pass-private.h"

#include "core/chf-error.h"
#include "core/chf-importer.h"
#include "core/chf-llm-agent.h"
#include "core/chf-model.h"
#include "core/chf-settings.h"
#include "llm/chf-prompts.h"
#include "scoring/chf-built-in-rubrics.h"
#include "scoring/chf-scoring-game.h"

#include <glib/gi18n.h>

static const ChfChoice scorers[] = {
    [CHF_SCORER_JUDGE] = {"judge", N_("A judge model")},
    [CHF_SCORER_KEYWORDS] = {"keywords", N_("Keywords")},
    {NULL},
};

const ChfParam chf_pass_params[] = {
    {"name", N_("Name"), N_("What the pass is called in this experiment"), CHF_PARAM_TEXT,
     CHF_PARAM_FIXED | CHF_PARAM_UNFROZEN, "\"\"", .offset = offsetof(ChfPass, name)},
    {"scorer", N_("Scorer"), N_("Keywords are free, and understand nothing"), CHF_PARAM_CHOICE,
     CHF_PARAM_FIXED, "\"judge\"", .choices = scorers, .offset = offsetof(ChfPass, scorer)},
    {"model", N_("Judge"), N_("One of those on the Models page"), CHF_PARAM_MODEL, CHF_PARAM_FIXED,
     "\"\"", .offset = offsetof(ChfPass, model)},
    {"budget_usd", N_("Spending cap"),
     N_("US dollars, for this pass alone. It pauses there; empty means no cap"), CHF_PARAM_NUMBER,
     CHF_PARAM_OPTIONAL | CHF_PARAM_FIXED | CHF_PARAM_UNFROZEN, "null", 0, 1e9, 1,
     .offset = offsetof(ChfPass, budget_usd)},
    {"temperature", N_("Temperature"), N_("Sent to the model exactly as given"), CHF_PARAM_NUMBER,
     CHF_PARAM_FIXED | CHF_PARAM_FOLDED, "0", 0, 10, 0.1, .offset = offsetof(ChfPass, temperature)},
    {"reasks", N_("Re-asks"), N_("How often a bad reply is asked again, with the reason"),
     CHF_PARAM_INTEGER, CHF_PARAM_FIXED | CHF_PARAM_FOLDED, "2", 0, 20, 1,
     .offset = offsetof(ChfPass, reasks)},
    {"verdicts_per_call", N_("Verdicts in a call"),
     N_("A run that needs more takes several calls, each with the whole transcript"),
     CHF_PARAM_INTEGER, CHF_PARAM_FIXED | CHF_PARAM_FOLDED, "24", 1, CHF_MAX_VERDICTS_PER_CALL, 1,
     .offset = offsetof(ChfPass, verdicts_per_call)},
    {"seed", N_("Seed"), N_("For the judge’s sampling"), CHF_PARAM_INTEGER,
     CHF_PARAM_FIXED | CHF_PARAM_FOLDED, "1", 0, 0x1p53 - 1, 1, .offset = offsetof(ChfPass, seed)},
    {NULL},
};

static void clear_pass(gpointer data) {
    ChfPass *self = data;
    g_clear_pointer(&self->scoring, chf_experiment_unref);
    g_clear_pointer(&self->rubric, chf_rubric_free);
    chf_experiment_unref(self->subject);
    json_object_unref(self->json);
}

ChfPass *chf_pass_ref(ChfPass *self) {
    return g_atomic_rc_box_acquire(self);
}

void chf_pass_unref(ChfPass *self) {
    g_atomic_rc_box_release_full(self, clear_pass);
}

static gboolean read_rubric(ChfPass *self, JsonObject *given, GError **error) {
    const ChfGame *game = self->subject->design->game;
    JsonNode *node = json_object_get_member(given, "rubric");
    const char *name = chf_json_as_string(node);
    if (name == NULL && chf_json_as_object(node) == NULL) {
        return chf_refuse_key(error, "rubric",
                              _("give the name of a built-in rubric, or a rubric in braces"));
    }
    g_autoptr(JsonObject) json =
        name != NULL ? chf_built_in_rubric(game, name, error) : json_node_dup_object(node);
    self->rubric = json != NULL ? chf_rubric_new(json, game, error) : NULL;
    if (self->rubric != NULL) {
        json_object_set_object_member(self->json, "rubric", json_object_ref(self->rubric->json));
    }
    return self->rubric != NULL;
}

static gboolean read_settings(ChfPass *self, JsonObject *given, GError **error) {
    JsonObject *json = self->json;
    if (!chf_params_resolve(chf_pass_params, given, "", json, error) ||
        !chf_settings_resolve_models(given, json, error) || !read_rubric(self, given, error) ||
        !chf_params_check_unknown(given, json, "", error)) {
        return FALSE;
    }
    chf_params_read(chf_pass_params, json, self);
    gboolean judged = self->scorer == CHF_SCORER_JUDGE;
    if (!json_object_has_member(given, "name")) {
        g_autofree char *name = g_strconcat(self->rubric->name, judged ? "" : "-keywords", NULL);
        json_object_set_string_member(json, "name", name);
    }
    JsonObject *models = json_object_get_object_member(json, "models");
    g_autoptr(GList) keys = json_object_get_members(models);
    if (*self->model == '\0' && g_list_length(keys) == 1) {
        json_object_set_string_member(json, "model", keys->data);
    }
    chf_params_read(chf_pass_params, json, self);
    if (judged && !json_object_has_member(models, self->model)) {
        return *self->model == '\0'
                   ? chf_refuse_key(error, "model",
                                    _("choose a model as the judge, or keywords as the scorer"))
                   : chf_refuse_key(error, "model", _("there is no model called “%s”"),
                                    self->model);
    }
    return chf_design_check_name(self->name, error) &&
           (judged || chf_rubric_has_keywords(self->rubric) ||
            chf_refuse_key(error, "scorer", _("no item of the rubric has keyword rules")));
}

/* All that the judge's calls depend on, but the rubric. */
static JsonObject *judge_settings(const ChfPass *self) {
    JsonObject *settings = json_object_new();
    g_autoptr(JsonObject) nothing = json_object_new();
    JsonObject *agent = json_object_new();
    chf_params_resolve(chf_llm_kind.params, nothing, "", agent, NULL);
    json_object_set_string_member(agent, "model", self->model);
    json_object_set_double_member(agent, "temperature", self->temperature);
    json_object_set_string_member(agent, "language", chf_languages[self->rubric->language].key);
    json_object_set_object_member(settings, "judge", agent);
    json_object_set_member(settings, "models", json_object_dup_member(self->json, "models"));
    return settings;
}

/* The keyword scorer has the group too, without a model, for the wording that a coder is shown. */
static ChfGroup *judge_group(const ChfPass *self, JsonObject *settings) {
    ChfGroup *group = g_new(ChfGroup, 1);
    *group = (ChfGroup){"judge", &chf_llm_kind, .count = 1, .params = g_new0(ChfLlmAgent, 1),
                        .edits = self->rubric->templates};
    chf_params_read(chf_llm_kind.params, json_object_get_object_member(settings, "judge"),
                    group->params);
    if (self->scorer == CHF_SCORER_JUDGE) {
        JsonObject *models = json_object_get_object_member(settings, "models");
        group->model = g_new0(ChfModel, 1);
        group->model->key = self->model;
        chf_params_read(chf_model_params, json_object_get_object_member(models, self->model),
                        group->model);
    }
    return group;
}

static ChfCondition *mirror(const ChfPass *self, const ChfCondition *scored, JsonObject *settings) {
    ChfScoringRules rules = {self->subject, scored, self->rubric, (guint)self->verdicts_per_call};
    ChfCondition condition = {
        .game = &chf_scoring_game,
        .varied = json_object_ref(scored->varied),
        .identity = g_strdup(scored->identity),
        .label = g_strdup(scored->label),
        .settings = json_object_ref(settings),
        .imported = scored->imported,
        .rules = g_memdup2(&rules, sizeof rules),
        .groups = judge_group(self, settings),
        .n_groups = 1,
        .n_agents = 1,
        .has_models = self->scorer == CHF_SCORER_JUDGE,
        .reasks = self->reasks,
        /* Not even the sampling seed depends on the condition. */
        .streams.agents = chf_stream_named((ChfStream)self->seed, "judge"),
    };
    return g_memdup2(&condition, sizeof condition);
}

static ChfExperiment *make_experiment(const ChfPass *self) {
    const ChfDesign *scored = self->subject->design;
    ChfDesign *design = chf_design_new_empty(&chf_scoring_game, json_object_ref(self->json));
    design->name = self->name;
    design->seed = self->seed;
    design->replications = scored->replications;
    design->budget_usd = self->budget_usd;
    g_ptr_array_extend(design->factors, scored->factors, NULL, NULL);
    g_autoptr(JsonObject) settings = judge_settings(self);
    for (guint i = 0; i < scored->conditions->len; i++) {
        g_ptr_array_add(design->conditions, mirror(self, scored->conditions->pdata[i], settings));
    }
    ChfExperiment *experiment = chf_experiment_new_empty();
    experiment->design = design;
    experiment->rules_version = chf_scoring_game.rules_version;
    experiment->subject = chf_experiment_ref(self->subject);
    experiment->fetch = chf_scoring_fetch;
    return experiment;
}

ChfPass *chf_pass_restore(ChfExperiment *subject, JsonObject *given, GError **error) {
    g_autoptr(ChfPass) self = g_atomic_rc_box_new0(ChfPass);
    self->subject = chf_experiment_ref(subject);
    self->json = json_object_new();
    if (!read_settings(self, given, error)) {
        return NULL;
    }
    self->scoring = make_experiment(self);
    return g_steal_pointer(&self);
}

ChfPass *chf_pass_new(ChfExperiment *subject, JsonObject *given, GError **error) {
    const char *untold = chf_why_untold(subject->design->conditions->pdata[0], CHF_UNTOLD_MOVES);
    if (untold != NULL) {
        chf_refuse(error, _("there is nothing to score: %s"), _(untold));
        return NULL;
    }
    g_autoptr(ChfPass) self = chf_pass_restore(subject, given, error);
    if (self == NULL) {
        return NULL;
    }
    self->scoring->prompts = chf_prompts_for_game(&chf_scoring_game);
    const ChfCondition *any = self->scoring->design->conditions->pdata[0];
    const ChfModel *model = any->groups->model;
    gboolean sound = model == NULL ||
                     (chf_model_check_cap(model, self->budget_usd, error) &&
                      chf_model_check_temperature(model, self->temperature, "temperature", error));
    return sound ? g_steal_pointer(&self) : NULL;
}

static const char *find_change(const ChfParam *params, JsonObject *before, JsonObject *after) {
    while (params->key != NULL && ((params->flags & CHF_PARAM_UNFROZEN) ||
                                   chf_json_equal(json_object_get_member(before, params->key),
                                                  json_object_get_member(after, params->key)))) {
        params++;
    }
    return params->key;
}

static JsonObject *judge_model(const ChfPass *self) {
    return json_object_get_object_member(json_object_get_object_member(self->json, "models"),
                                         self->model);
}

static char *name_change(const ChfPass *before, const ChfPass *after) {
    const char *key = find_change(chf_pass_params, before->json, after->json);
    if (key != NULL) {
        return g_strdup(key);
    }
    key = before->scorer == CHF_SCORER_JUDGE
              ? find_change(chf_model_params, judge_model(before), judge_model(after))
              : NULL;
    if (key != NULL) {
        return g_strjoin(".", "models", before->model, key, NULL);
    }
    /* As text, since the order of items and labels is part of the prompt. */
    g_autofree char *old = chf_json_object_text(before->rubric->json, CHF_JSON_COMPACT);
    g_autofree char *new = chf_json_object_text(after->rubric->json, CHF_JSON_COMPACT);
    return g_str_equal(old, new) ? NULL : g_strdup("rubric");
}

gboolean chf_pass_check_change(const ChfPass *before, const ChfPass *after, GError **error) {
    g_autofree char *path = name_change(before, after);
    if (path != NULL) {
        g_set_error(error, CHF_ERROR, CHF_ERROR_FROZEN,
                    _("“%s” has results, so only its address, pace, prices and cap can change, "
                      "but %s has changed"),
                    before->name, path);
    }
    return path == NULL;
}
