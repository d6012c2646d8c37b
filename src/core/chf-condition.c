#include "core/chf-condition.h"

#include "core/chf-error.h"
#include "core/chf-learner.h"
#include "core/chf-level-text.h"
#include "core/chf-llm-agent.h"
#include "core/chf-model.h"
#include "core/chf-number.h"
#include "core/chf-person.h"
#include "core/chf-prompt-sets.h"
#include "core/chf-settings.h"
#include "core/chf-twin.h"

#include <glib/gi18n.h>

const char *chf_factor_short_name(const char *factor) {
    gboolean prefixed = g_str_has_prefix(factor, "rules.") || g_str_has_prefix(factor, "agents.");
    return prefixed ? strchr(factor, '.') + 1 : factor;
}

static char *make_label(JsonObject *varied, JsonObject *settings) {
    GString *label = g_string_new(json_object_get_size(varied) == 0 ? "all" : NULL);
    CHF_JSON_FOREACH(varied, factor, level) {
        const ChfParam *param = chf_settings_find_param(settings, factor);
        g_autofree char *shares = chf_level_describe_shares(settings, factor, level);
        g_autofree char *text = shares != NULL ? g_strconcat("(", shares, ")", NULL)
                                : param != NULL && (param->flags & CHF_PARAM_ABRIDGED)
                                    ? chf_level_abridge(level)
                                    : chf_level_cell(settings, factor, level);
        g_string_append_printf(label, "%s%s=%s", label->len > 0 ? ", " : "",
                               chf_factor_short_name(factor), text);
    }
    return g_string_free(label, FALSE);
}

static gpointer read_params(const ChfParam *params, gsize size, JsonObject *values) {
    gpointer target = g_malloc0(size);
    if (params != NULL) {
        chf_params_read(params, values, target);
    }
    return target;
}

static ChfModel *read_model(const ChfCondition *self, const char *key, const char *path,
                            GError **error) {
    JsonObject *models = json_object_get_object_member(self->settings, "models");
    if (!json_object_has_member(models, key)) {
        chf_refuse_key(error, path, _("there is no model called “%s”"), key);
        return NULL;
    }
    ChfModel *model =
        read_params(chf_model_params, sizeof(ChfModel), json_object_get_object_member(models, key));
    model->key = key;
    return model;
}

static gboolean attach_model(ChfCondition *self, ChfGroup *group, GError **error) {
    const char *key = ((const ChfLlmAgent *)group->params)->model;
    g_autofree char *path = g_strconcat("agents.", group->name, ".model", NULL);
    if (g_strcmp0(key, "") == 0) {
        return chf_refuse_key(error, path, _("choose a model for this group"));
    }
    group->model = read_model(self, key, path, error);
    self->has_models |= group->count > 0;
    return group->model != NULL;
}

/* One that nothing would call needs no key or price. */
static gboolean attach_embedder(ChfCondition *self, GError **error) {
    const ChfParam *rule = chf_game_embedder_rule(self->game);
    if (rule == NULL || !self->has_models ||
        (rule->why_idle != NULL && rule->why_idle(self, NULL) != NULL)) {
        return TRUE;
    }
    const char *key = G_STRUCT_MEMBER(const char *, self->rules, rule->offset);
    if (*key == '\0') {
        return TRUE;
    }
    g_autofree char *path = chf_path_join("rules", rule->key);
    self->embedder = read_model(self, key, path, error);
    return self->embedder != NULL && chf_model_check_embeds(self->embedder, path, error);
}

static gboolean attach_edits(ChfCondition *self, ChfGroup *group, JsonObject *given,
                             GError **error) {
    const ChfLlmAgent *agent = group->params;
    JsonObject *set = chf_json_as_object(json_object_get_member(
        json_object_get_object_member(self->settings, "prompts"), agent->prompt));
    if (set == NULL && g_strcmp0(agent->prompt, CHF_STANDARD_PROMPT) != 0) {
        g_autofree char *path = g_strconcat("agents.", group->name, ".prompt", NULL);
        g_auto(GStrv) names =
            chf_prompt_sets_names(chf_json_as_object(chf_json_at(given, "prompts")));
        g_autofree char *list = g_strjoinv(", ", names);
        return chf_refuse_key(error, path, _("there is no prompt set called “%s”; the sets are %s"),
                              agent->prompt, list);
    }
    group->edits = chf_json_as_object(chf_json_at(set, chf_languages[agent->language].key));
    return TRUE;
}

static gboolean read_groups(ChfCondition *self, JsonObject *given, GError **error) {
    const ChfGame *game = self->game;
    JsonObject *agents = json_object_get_object_member(self->settings, "agents");
    g_autoptr(GList) names = g_list_sort(json_object_get_members(agents), (GCompareFunc)strcmp);
    self->groups = g_new0(ChfGroup, json_object_get_size(agents));
    for (GList *name = names; name != NULL; name = name->next) {
        JsonObject *values = json_object_get_object_member(agents, name->data);
        ChfGroup *group = &self->groups[self->n_groups++];
        group->name = name->data;
        group->kind = chf_game_find_kind(game, json_object_get_string_member(values, "kind"));
        if (game->roles != NULL) {
            group->role =
                chf_choices_find(game->roles, json_object_get_string_member(values, "role"));
        }
        chf_params_read(chf_count_params, values, group);
        group->params = read_params(group->kind->params, group->kind->params_size, values);
        group->group_params = read_params(game->group_params, game->group_params_size, values);
        group->first_agent = self->n_agents;
        self->n_agents += (guint)group->count;
        if (group->kind == &chf_llm_kind &&
            !(attach_model(self, group, error) && attach_edits(self, group, given, error))) {
            return FALSE;
        }
        if (group->kind == &chf_human_kind &&
            !(chf_person_attach(self, group, error) && attach_edits(self, group, given, error))) {
            return FALSE;
        }
        group->learner = group->kind == &chf_learner_kind ? chf_learner_new(group) : NULL;
        if (group->kind == &chf_twin_kind) {
            group->twin = chf_twin_load(self, group, error);
            if (group->twin == NULL) {
                return FALSE;
            }
        }
    }
    return TRUE;
}

static gboolean check_population(const ChfCondition *self, GError **error) {
    const ChfChoice *roles = self->game->roles;
    for (int role = 0; roles != NULL && roles[role].key != NULL; role++) {
        if (chf_condition_role_size(self, role) == 0) {
            return chf_refuse_key(error, "agents", _("no agent has the role “%s”"),
                                  roles[role].key);
        }
    }
    return (self->n_agents >= 2 && self->n_agents <= CHF_MAX_AGENTS) ||
           chf_refuse_key(error, "agents", _("the counts must add up to between 2 and 200,000"));
}

static gboolean prepare(ChfCondition *self, GError **error) {
    self->prepared = self->game->prepare != NULL ? self->game->prepare(self, error) : NULL;
    return self->game->prepare == NULL || self->prepared != NULL;
}

static gboolean uses_model(const ChfCondition *self, const char *key, gint64 least_count) {
    for (const ChfGroup *group = self->groups; group < self->groups + self->n_groups; group++) {
        if (group->model != NULL && group->count >= least_count &&
            g_str_equal(group->model->key, key)) {
            return TRUE;
        }
    }
    return self->embedder != NULL && g_str_equal(self->embedder->key, key);
}

gboolean chf_group_calls_model(const ChfGroup *group) {
    return group->model != NULL && group->count > 0 && group->model->api != CHF_API_PERSON;
}

gboolean chf_condition_calls_model(const ChfCondition *self, const char *key) {
    return uses_model(self, key, 1);
}

/* What does not bear on this condition must be free to change when the experiment is extended. */
static void drop_unrelated(ChfCondition *self) {
    json_object_remove_member(self->settings, "name");
    json_object_remove_member(self->settings, "replications");
    json_object_remove_member(self->settings, "budget_usd");
    json_object_remove_member(self->settings, "vary");
    JsonObject *models = json_object_get_object_member(self->settings, "models");
    g_autoptr(GList) keys = json_object_get_members(models);
    for (GList *key = keys; key != NULL; key = key->next) {
        if (!uses_model(self, key->data, 0)) {
            json_object_remove_member(models, key->data);
        }
    }
}

ChfCondition *chf_condition_new(JsonObject *varied, JsonObject *settings, GError **error) {
    JsonObject *resolved = chf_settings_resolve_condition(settings, error);
    if (resolved == NULL) {
        return NULL;
    }
    g_autoptr(ChfCondition) self = g_new0(ChfCondition, 1);
    self->settings = resolved;
    self->game = chf_settings_game(resolved);
    self->varied = chf_json_copy_object(varied);
    self->identity = chf_json_object_text(varied, CHF_JSON_CANONICAL);
    self->label = make_label(varied, resolved);

    ChfStream seed = (guint64)chf_json_as_number(chf_json_at(resolved, "seed"));
    self->streams.scenario = chf_stream_named(seed, "scenario");
    self->streams.agents = chf_stream_named(chf_stream_named(seed, "agents"), self->identity);

    self->rules = read_params(self->game->rules, self->game->rules_size,
                              json_object_get_object_member(resolved, "rules"));
    chf_params_read(chf_bad_reply_params, json_object_get_object_member(resolved, "on_bad_reply"),
                    self);
    if (!read_groups(self, settings, error) || !check_population(self, error) ||
        !attach_embedder(self, error) || !prepare(self, error) || !self->game->check(self, error) ||
        !chf_learners_settle(self, error)) {
        return NULL;
    }
    drop_unrelated(self);
    return g_steal_pointer(&self);
}

void chf_condition_free(ChfCondition *self) {
    g_clear_pointer(&self->prepared, self->game->release);
    for (guint i = 0; i < self->n_groups; i++) {
        g_free(self->groups[i].params);
        g_free(self->groups[i].group_params);
        g_free(self->groups[i].model);
        g_clear_pointer(&self->groups[i].twin, chf_twin_free);
        g_clear_pointer(&self->groups[i].learner, chf_learner_free);
    }
    g_free(self->groups);
    g_free(self->embedder);
    g_free(self->rules);
    g_free(self->label);
    g_free(self->identity);
    json_object_unref(self->varied);
    json_object_unref(self->settings);
    g_free(self);
}

const ChfGroup *chf_condition_group_of(const ChfCondition *self, guint agent) {
    const ChfGroup *group = self->groups;
    while (agent >= group->first_agent + group->count) {
        group++;
    }
    return group;
}

guint chf_condition_role_size(const ChfCondition *self, int role) {
    guint size = 0;
    for (guint i = 0; i < self->n_groups; i++) {
        size += self->groups[i].role == role ? (guint)self->groups[i].count : 0;
    }
    return size;
}

guint chf_condition_series_width(const ChfCondition *self) {
    return self->game->series_width != NULL ? self->game->series_width(self)
                                            : chf_columns_count(self->game->series_columns);
}

static const ChfChoice *played_with_person(const ChfCondition *self) {
    static const ChfChoice scripts = {"human-and-scripted", N_("A person and scripted agents")};
    static const ChfChoice models = {"human-and-llm", N_("A person and language models")};
    static const ChfChoice both = {"human-and-mixed",
                                   N_("A person, language models and scripted agents")};
    gboolean any_model = FALSE;
    gboolean any_script = FALSE;
    for (const ChfGroup *group = self->groups; group < self->groups + self->n_groups; group++) {
        any_model |= chf_group_calls_model(group);
        any_script |= group->model == NULL && group->count > 0;
    }
    return !any_model ? &scripts : any_script ? &both : &models;
}

static const ChfChoice *played_with_learners(const ChfCondition *self) {
    static const ChfChoice learners = {"learner", N_("Trained policies")};
    static const ChfChoice scripts = {"learner-and-scripted",
                                      N_("Trained policies and scripted agents")};
    static const ChfChoice models = {"llm-and-learner", N_("Language models and trained policies")};
    static const ChfChoice person = {"human-and-learner", N_("A person and trained policies")};
    if (self->has_models) {
        return self->person != NULL ? &person : &models;
    }
    for (const ChfGroup *group = self->groups; group < self->groups + self->n_groups; group++) {
        if (group->learner == NULL && group->count > 0) {
            return &scripts;
        }
    }
    return &learners;
}

const ChfChoice *chf_condition_played_by(const ChfCondition *self) {
    static const ChfChoice scripts = {"scripted", N_("Scripted agents")};
    static const ChfChoice models = {"llm", N_("Language models")};
    static const ChfChoice both = {"mixed", N_("Language models and scripted agents")};
    static const ChfChoice elsewhere = {"imported", N_("Imported results")};
    if (self->imported > 0) {
        return &elsewhere;
    }
    if (self->n_policies > 0) {
        return played_with_learners(self);
    }
    if (self->person != NULL) {
        return played_with_person(self);
    }
    static const ChfChoice twins = {"twin", N_("Fitted twins")};
    static const ChfChoice with_twins = {"llm-and-twin", N_("Language models and fitted twins")};
    if (chf_condition_has_twins(self)) {
        return self->has_models ? &with_twins : &twins;
    }
    for (guint i = 0; self->has_models && i < self->n_groups; i++) {
        if (self->groups[i].model == NULL && self->groups[i].count > 0) {
            return &both;
        }
    }
    return self->has_models ? &models : &scripts;
}

const char *chf_condition_agent_label(const ChfCondition *self, guint agent, GString *label) {
    const ChfGroup *group = chf_condition_group_of(self, agent);
    g_string_assign(label, group->name);
    if (group->count > 1) {
        g_string_append_c(label, '#');
        chf_number_append(label, agent - group->first_agent + 1);
    }
    return label->str;
}

const char *chf_idle_without_models(const ChfCondition *self, const ChfGroup *group) {
    return self->has_models ? NULL : N_("it concerns only language models, and none plays");
}

const char *chf_idle_when_alone_in_role(const ChfCondition *self, const ChfGroup *group) {
    gboolean alone = chf_game_draws_players(self->game) &&
                     chf_condition_role_size(self, group->role) == group->count;
    return alone ? N_("each run draws one agent per role, and no other group has this role") : NULL;
}

const char *chf_condition_why_idle(const ChfCondition *self, const char *path) {
    g_auto(GStrv) parts = g_strsplit(path, ".", 3);
    if (g_str_has_prefix(path, "models.") && !uses_model(self, parts[1], 1)) {
        return N_("no agent uses this model");
    }
    const ChfParam *param = chf_settings_find_param(self->settings, path);
    if (param == NULL) {
        return NULL;
    }
    const ChfGroup *owner = NULL;
    for (guint i = 0; i < self->n_groups && g_str_equal(parts[0], "agents"); i++) {
        owner = g_str_equal(self->groups[i].name, parts[1]) ? &self->groups[i] : owner;
    }
    if (owner != NULL && owner->count == 0 && param != chf_count_params) {
        return N_("the group has no agents");
    }
    return param->why_idle != NULL ? param->why_idle(self, owner) : NULL;
}

/* Looks for a member of `one` that `other` lacks or has otherwise. */
static char *find_change(JsonObject *settings, JsonObject *one, JsonObject *other,
                         const char *parent) {
    CHF_JSON_FOREACH(one, key, value) {
        g_autofree char *path = chf_path_join(parent, key);
        const ChfParam *param = chf_settings_find_param(settings, path);
        JsonNode *other_value = json_object_get_member(other, key);
        if (param == NULL && chf_json_as_object(value) && chf_json_as_object(other_value)) {
            char *inner = find_change(settings, json_node_get_object(value),
                                      json_node_get_object(other_value), path);
            if (inner != NULL) {
                return inner;
            }
        } else if ((param == NULL || !(param->flags & CHF_PARAM_UNFROZEN)) &&
                   !chf_json_equal(value, other_value)) {
            return g_steal_pointer(&path);
        }
    }
    return NULL;
}

char *chf_condition_find_change(const ChfCondition *before, const ChfCondition *after) {
    char *path = find_change(after->settings, after->settings, before->settings, "");
    return path != NULL ? path
                        : find_change(before->settings, before->settings, after->settings, "");
}
