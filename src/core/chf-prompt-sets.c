#include "core/chf-prompt-sets.h"

#include "core/chf-error.h"
#include "core/chf-llm-agent.h"
#include "core/chf-settings.h"
#include "core/chf-template.h"

#include <glib/gi18n.h>

/* Each condition that uses a set stores it. */
#define MAX_SET_BYTES 60000

static gboolean resolve_edits(JsonObject *given, const char *path, JsonObject *edits, gsize *bytes,
                              GError **error) {
    CHF_JSON_FOREACH(given, key, lines) {
        g_autofree char *text = chf_template_text(lines);
        if (text == NULL || strlen(text) > CHF_TEXT_MAX_BYTES) {
            g_autofree char *blamed = chf_path_join(path, key);
            return chf_refuse_key(error, blamed,
                                  _("must be text, or a list of lines, of up to 20,000 bytes"));
        }
        *bytes += strlen(text);
        json_object_set_string_member(edits, key, text);
    }
    return TRUE;
}

static gboolean refuse_language(const char *path, GError **error) {
    g_autoptr(GString) keys = g_string_new(NULL);
    for (const ChfChoice *language = chf_languages; language->key != NULL; language++) {
        g_string_append_printf(keys, "%s%s", keys->len > 0 ? ", " : "", language->key);
    }
    return chf_refuse_key(error, path, _("unknown language; the languages are %s"), keys->str);
}

static gboolean resolve_set(const char *name, JsonNode *given, JsonObject *set, GError **error) {
    g_autofree char *path = chf_path_join("prompts", name);
    if (g_str_equal(name, CHF_STANDARD_PROMPT)) {
        return chf_refuse_key(error, path,
                              _("this name means the built-in wording; give the set another"));
    }
    if (!chf_settings_check_name(name, path, error) ||
        chf_param_object(given, path, error) == NULL) {
        return FALSE;
    }
    gsize bytes = 0;
    CHF_JSON_FOREACH(json_node_get_object(given), language, node) {
        g_autofree char *inner = chf_path_join(path, language);
        if (chf_choices_find(chf_languages, language) < 0) {
            return refuse_language(inner, error);
        }
        JsonObject *edits = json_object_new();
        json_object_set_object_member(set, language, edits);
        if (chf_param_object(node, inner, error) == NULL ||
            !resolve_edits(json_node_get_object(node), inner, edits, &bytes, error)) {
            return FALSE;
        }
    }
    return bytes <= MAX_SET_BYTES ||
           chf_refuse_key(error, path, _("a set’s edits can add up to at most 60,000 bytes"));
}

JsonObject *chf_prompt_set_resolve(const char *name, JsonNode *given, GError **error) {
    g_autoptr(JsonObject) set = json_object_new();
    return resolve_set(name, given, set, error) ? g_steal_pointer(&set) : NULL;
}

GStrv chf_prompt_sets_names(JsonObject *sets) {
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_strv_builder_add(names, CHF_STANDARD_PROMPT);
    g_autoptr(GList) keys = sets != NULL ? json_object_get_members(sets) : NULL;
    for (GList *key = keys; key != NULL; key = key->next) {
        g_strv_builder_add(names, key->data);
    }
    return g_strv_builder_end(names);
}

static gboolean check_edit(GPtrArray *templates, const char *key, const char *text,
                           const char *path, GError **error) {
    g_autoptr(GString) keys = g_string_new(NULL);
    for (guint i = 0; i < templates->len; i++) {
        const ChfTemplate *template = templates->pdata[i];
        if (g_str_equal(template->key, key)) {
            return chf_template_check(template, text, path, error);
        }
        g_string_append(g_string_append(keys, i > 0 ? ", " : ""), template->key);
    }
    return chf_refuse_key(error, path, _("unknown template; the templates are %s"), keys->str);
}

gboolean chf_prompt_sets_check(const ChfGame *game, JsonObject *sets, GError **error) {
    g_autoptr(GPtrArray) templates = chf_templates_list(game);
    CHF_JSON_FOREACH(sets, name, set) {
        CHF_JSON_FOREACH(json_node_get_object(set), language, edits) {
            CHF_JSON_FOREACH(json_node_get_object(edits), key, text) {
                g_autofree char *path = g_strjoin(".", "prompts", name, language, key, NULL);
                if (!check_edit(templates, key, json_node_get_string(text), path, error)) {
                    return FALSE;
                }
            }
        }
    }
    return TRUE;
}

static const char *edit_of(const ChfGroup *group, const char *key) {
    return group->edits != NULL ? chf_json_as_string(json_object_get_member(group->edits, key))
                                : NULL;
}

/* The templates that the group's reply format leaves, and its role unless it `roams`. */
static GPtrArray *templates_of(const ChfGame *game, const ChfGroup *group, gboolean roams) {
    const char *role = game->roles != NULL ? game->roles[group->role].key : NULL;
    const char *format = chf_reply_formats[((const ChfLlmAgent *)group->params)->reply_format].key;
    GPtrArray *templates = chf_templates_list(game);
    for (guint i = templates->len; i-- > 0;) {
        const ChfTemplate *template = templates->pdata[i];
        if ((!roams && template->role != NULL && g_strcmp0(template->role, role) != 0) ||
            (template->format != NULL && !g_str_equal(template->format, format))) {
            g_ptr_array_remove_index_fast(templates, i);
        }
    }
    return templates;
}

/* Every built-in system message uses each of the agent's texts. */
static gboolean is_told(GPtrArray *templates, const ChfGroup *group, const char *name) {
    const char *heading = edit_of(group, name);
    gboolean told = FALSE;
    for (guint i = 0; i < templates->len && !told; i++) {
        const ChfTemplate *template = templates->pdata[i];
        const char *edit = edit_of(group, template->key);
        told = edit != NULL
                   ? chf_template_is_message(template) && chf_template_text_uses(edit, name)
                   : g_str_has_suffix(template->key, ".system");
    }
    return told && (heading == NULL || chf_template_text_uses(heading, name));
}

static gboolean check_group(const ChfGame *game, const ChfGroup *group, gboolean roams,
                            GError **error) {
    const ChfLlmAgent *agent = group->params;
    g_autoptr(GPtrArray) templates = templates_of(game, group, FALSE);
    g_autoptr(GPtrArray) ever_sent = templates_of(game, group, roams);
    gboolean edited = FALSE;
    for (guint i = 0; i < ever_sent->len && !edited; i++) {
        edited = edit_of(group, ((const ChfTemplate *)ever_sent->pdata[i])->key) != NULL;
    }
    if (!edited) {
        g_autofree char *path = g_strjoin(".", "agents", group->name, "prompt", NULL);
        return chf_refuse_key(error, path,
                              _("the set “%s” edits nothing that this group is sent, in “%s” with "
                                "the reply format “%s”, so it would be the same as “standard”"),
                              agent->prompt, chf_languages[agent->language].key,
                              chf_reply_formats[agent->reply_format].key);
    }
    const char *texts[][2] = {
        {"persona", agent->persona}, {"strategy", agent->strategy}, {"examples", agent->examples}};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        if (*texts[i][1] != '\0' && !is_told(templates, group, texts[i][0])) {
            g_autofree char *path = g_strjoin(".", "agents", group->name, texts[i][0], NULL);
            return chf_refuse_key(error, path,
                                  _("it would never be sent, as the set “%s” leaves {%s} out of "
                                    "this group’s templates in “%s”"),
                                  agent->prompt, texts[i][0], chf_languages[agent->language].key);
        }
    }
    return TRUE;
}

gboolean chf_prompt_sets_check_use(const ChfCondition *condition, const gboolean *roams,
                                   GError **error) {
    for (guint i = 0; i < condition->n_groups; i++) {
        const ChfGroup *group = &condition->groups[i];
        if (group->model != NULL && group->count > 0 &&
            !g_str_equal(((const ChfLlmAgent *)group->params)->prompt, CHF_STANDARD_PROMPT) &&
            !check_group(condition->game, group, roams != NULL && roams[group->role], error)) {
            return FALSE;
        }
    }
    return TRUE;
}
