#include "core/chf-person.h"

#include "core/chf-error.h"
#include "core/chf-model.h"
#include "core/chf-prompt-sets.h"

#include <glib/gi18n.h>

#define MAX_NAME_CHARACTERS 100

static const ChfParam params[] = {
    {"participant", N_("Participant"), N_("A name or code, kept with each move. It may be empty"),
     CHF_PARAM_TEXT, 0, "\"\"", .offset = offsetof(ChfPerson, participant)},
    {"language", N_("Language"), N_("The language of the briefing"), CHF_PARAM_CHOICE, 0, "\"en\"",
     .choices = chf_languages, .offset = offsetof(ChfPerson, agent.language)},
    {"own_scenarios", N_("Own scenarios"),
     N_("Draw values that no other condition has, so that nobody can have seen them"),
     CHF_PARAM_BOOLEAN, CHF_PARAM_FOLDED | CHF_PARAM_FIXED, "true",
     .offset = offsetof(ChfPerson, own_scenarios)},
    {"persona", N_("Persona"), N_("Who the person is asked to be"), CHF_PARAM_TEXT,
     CHF_PARAM_PROSE | CHF_PARAM_FOLDED, "\"\"", .offset = offsetof(ChfPerson, agent.persona)},
    {"strategy", N_("Strategy hint"), N_("Advice on how to play"), CHF_PARAM_TEXT,
     CHF_PARAM_PROSE | CHF_PARAM_ABRIDGED | CHF_PARAM_FOLDED, "\"\"",
     .offset = offsetof(ChfPerson, agent.strategy)},
    {"prompt", N_("Prompt set"), N_("The built-in wording, or one of your own"),
     CHF_PARAM_PROMPT_SET, CHF_PARAM_FOLDED, "\"" CHF_STANDARD_PROMPT "\"",
     .offset = offsetof(ChfPerson, agent.prompt)},
    {NULL},
};

const ChfAgentKind chf_human_kind = {"human", N_("Person"), params, sizeof(ChfPerson)};

static const ChfPerson *person_of(const ChfCondition *condition) {
    return condition->person->params;
}

const char *chf_person_name(const ChfCondition *condition) {
    return person_of(condition)->participant;
}

static gboolean refuse(GError **error, const ChfGroup *group, const char *key, const char *cause) {
    g_autofree char *path = g_strjoin(".", "agents", group->name, key, NULL);
    return chf_refuse_key(error, path, "%s", cause);
}

gboolean chf_person_attach(ChfCondition *condition, ChfGroup *group, GError **error) {
    ChfPerson *person = group->params;
    const char *name = person->participant;
    person->agent.model = person->agent.examples = "";
    person->agent.temperature = NAN;
    ChfModel model = {"", CHF_API_PERSON, "", *name != '\0' ? name : "person"};
    group->model = g_memdup2(&model, sizeof model);
    if (g_utf8_strlen(name, -1) > MAX_NAME_CHARACTERS || strpbrk(name, "\r\n") != NULL) {
        return refuse(error, group, "participant", _("must be at most 100 characters on one line"));
    }
    if (group->count == 0) {
        return TRUE;
    }
    if (group->count > 1 || condition->person != NULL) {
        return refuse(error, group, group->count > 1 ? "count" : "kind",
                      _("a game can seat only one person, as two at one screen would see each "
                        "other’s secrets"));
    }
    condition->person = group;
    condition->has_models = TRUE;
    if (person->own_scenarios) {
        ChfStream own = chf_stream_named(condition->streams.scenario, condition->identity);
        condition->streams.scenario =
            chf_stream_branch(chf_stream_named(own, name), (guint64)group->role);
    }
    return TRUE;
}

guint chf_people_count(GPtrArray *conditions) {
    guint count = 0;
    for (guint i = 0; i < conditions->len; i++) {
        count += ((const ChfCondition *)conditions->pdata[i])->person != NULL;
    }
    return count;
}

gboolean chf_people_check(GPtrArray *conditions, GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < conditions->len; i++) {
        const ChfCondition *condition = conditions->pdata[i];
        if (condition->person != NULL &&
            !g_hash_table_add(seen, g_strdup_printf("%" G_GUINT64_FORMAT " %s",
                                                    condition->streams.scenario,
                                                    chf_person_name(condition)))) {
            return refuse(error, condition->person, "own_scenarios",
                          _("one person would play the same scenarios in two conditions, and know "
                            "their secrets; turn this on, or give each condition its own "
                            "participant"));
        }
    }
    return TRUE;
}
