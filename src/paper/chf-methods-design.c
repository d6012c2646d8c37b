/* The factors, rules and agents in words, from their descriptors. */
#include "analysis/chf-prose.h"
#include "core/chf-level-text.h"
#include "core/chf-settings.h"
#include "core/chf-tournament.h"
#include "paper/chf-methods-private.h"

#include <glib/gi18n.h>

#define MOST_LISTED 24
#define LONGEST_VALUE 120

GPtrArray *chf_alternatives_new(void) {
    return g_ptr_array_new_with_free_func(g_free);
}

void chf_alternatives_add(GPtrArray *self, char *text) {
    if (g_ptr_array_find_with_equal_func(self, text, g_str_equal, NULL)) {
        g_free(text);
    } else {
        g_ptr_array_add(self, text);
    }
}

char *chf_alternatives_join(GPtrArray *self) {
    if (self->len < 2 || self->len > MOST_LISTED) {
        return chf_prose_join(self, _(", "), MOST_LISTED);
    }
    g_autoptr(GPtrArray) first = g_ptr_array_new();
    g_ptr_array_extend(first, self, NULL, NULL);
    const char *last = g_ptr_array_remove_index(first, first->len - 1);
    g_autofree char *joined = chf_prose_join(first, _(", "), MOST_LISTED);
    return g_strdup_printf(_("%s or %s"), joined, last);
}

void chf_methods_say_factors(GString *text, const ChfDesign *design) {
    g_autoptr(GPtrArray) factors = chf_alternatives_new();
    for (guint i = 0; i < design->factors->len; i++) {
        const char *factor = design->factors->pdata[i];
        g_autoptr(GPtrArray) levels = chf_alternatives_new();
        for (guint cell = 0; cell < design->conditions->len; cell++) {
            const ChfCondition *condition = design->conditions->pdata[cell];
            JsonNode *level = json_object_get_member(condition->varied, factor);
            if (level != NULL) {
                chf_alternatives_add(levels, chf_level_describe(design->json, factor, level));
            }
        }
        g_autofree char *name = chf_factor_describe(design->json, factor);
        g_autofree char *listed = chf_alternatives_join(levels);
        g_ptr_array_add(factors, g_strdup_printf(_("%s (%s)"), name, listed));
    }
    guint n = design->conditions->len;
    g_autofree char *joined = chf_prose_join(factors, _("; "), G_MAXUINT);
    if (factors->len == 0) {
        chf_prose_say(text, "%s", _("There was one condition."));
    } else {
        chf_prose_say(text,
                      ngettext("There was %u condition, given by %s.",
                               "There were %u conditions, given by %s.", n),
                      n, joined);
    }
}

/* A section of one condition's settings. */
typedef struct {
    const ChfCondition *condition;
    const char *path;
} Section;

static char *label_within_sentence(const ChfParam *param) {
    char *label = g_strdup(_(param->label));
    if (label[0] != '\0' && !g_ascii_isupper(label[1])) {
        label[0] = g_ascii_tolower(label[0]);
    }
    return label;
}

/* NULL where it has no effect, or is an unchanged default that the form too keeps out of the way.
 */
static char *describe_setting(const GArray *sections, const ChfParam *param) {
    g_autoptr(GPtrArray) values = chf_alternatives_new();
    gboolean matters = FALSE;
    gboolean is_long = FALSE;
    for (guint i = 0; i < sections->len; i++) {
        const Section *section = &g_array_index(sections, Section, i);
        JsonObject *settings = section->condition->settings;
        g_autofree char *path = chf_path_join(section->path, param->key);
        JsonNode *value = chf_json_at(settings, path);
        if (value == NULL || chf_condition_why_idle(section->condition, path) != NULL) {
            continue;
        }
        g_autoptr(JsonNode) usual = chf_settings_default(section->condition->game, param);
        g_autofree char *exact = chf_json_display(value);
        gboolean is_empty = g_strv_contains((const char *[]){"", "null", "{}", "[]", NULL}, exact);
        matters |= !chf_json_equal(value, usual) || !(is_empty || param->flags & CHF_PARAM_FOLDED);
        char *words = chf_level_describe(settings, path, value);
        is_long |= !is_empty && (param->flags & CHF_PARAM_PROSE || strchr("{[", *words) != NULL ||
                                 g_utf8_strlen(words, -1) > LONGEST_VALUE);
        chf_alternatives_add(values, words);
    }
    g_autofree char *label = label_within_sentence(param);
    g_autofree char *listed = chf_alternatives_join(values);
    return !matters  ? NULL
           : is_long ? g_strdup_printf(values->len > 1 ? _("%s varied as in the design file")
                                                       : _("%s as in the design file"),
                                       label)
                     : g_strdup_printf(_("%s = %s"), label, listed);
}

static void list_settings(GPtrArray *list, const GArray *sections, const ChfParam *params) {
    for (const ChfParam *param = params; param != NULL && param->key != NULL; param++) {
        char *setting = describe_setting(sections, param);
        if (setting != NULL) {
            g_ptr_array_add(list, setting);
        }
    }
}

void chf_methods_say_rules(GString *text, const ChfDesign *design) {
    g_autoptr(GArray) sections = g_array_new(FALSE, FALSE, sizeof(Section));
    for (guint i = 0; i < design->conditions->len; i++) {
        g_array_append_val(sections, ((Section){design->conditions->pdata[i], "rules"}));
    }
    g_autoptr(GPtrArray) settings = chf_alternatives_new();
    list_settings(settings, sections, design->game->rules);
    g_autofree char *listed = chf_prose_join(settings, _("; "), G_MAXUINT);
    chf_prose_say(text, _("The rules were these: %s."), listed);
}

static const char *name_of(const ChfDesign *design, const ChfCondition *condition,
                           const ChfGroup *group) {
    return chf_is_tournament(design->json) ? chf_tournament_entrant(condition, group->role)
                                           : group->name;
}

/* Says all that the conditions have of the group of that name and kind. */
static void say_group(GString *text, const ChfDesign *design, const char *name,
                      const ChfAgentKind *kind) {
    g_autoptr(GArray) sections = g_array_new(FALSE, FALSE, sizeof(Section));
    g_autoptr(GStringChunk) paths = g_string_chunk_new(64);
    g_autoptr(GPtrArray) counts = chf_alternatives_new();
    g_autoptr(GPtrArray) roles = chf_alternatives_new();
    for (guint i = 0; i < design->conditions->len; i++) {
        const ChfCondition *condition = design->conditions->pdata[i];
        for (const ChfGroup *group = condition->groups;
             group < condition->groups + condition->n_groups; group++) {
            if (group->kind != kind || !g_str_equal(name_of(design, condition, group), name)) {
                continue;
            }
            g_autofree char *path = chf_path_join("agents", group->name);
            g_array_append_val(sections,
                               ((Section){condition, g_string_chunk_insert_const(paths, path)}));
            chf_alternatives_add(counts, g_strdup_printf("%ld", (long)group->count));
            if (design->game->roles != NULL &&
                !g_str_equal(design->game->roles[group->role].key, name)) {
                chf_alternatives_add(roles,
                                     g_utf8_strdown(_(design->game->roles[group->role].label), -1));
            }
        }
    }
    if (sections->len == 0) {
        return;
    }
    g_autoptr(GPtrArray) settings = chf_alternatives_new();
    g_autofree char *count = chf_alternatives_join(counts);
    g_autofree char *role = chf_alternatives_join(roles);
    g_ptr_array_add(settings, g_strdup_printf(_("agents = %s"), count));
    if (roles->len > 0) {
        g_ptr_array_add(settings, g_strdup_printf(_("role = %s"), role));
    }
    list_settings(settings, sections, kind->params);
    list_settings(settings, sections, design->game->group_params);
    g_autofree char *listed = chf_prose_join(settings, _("; "), G_MAXUINT);
    chf_prose_say(text,
                  sections->len < design->conditions->len && !chf_is_tournament(design->json)
                      ? _("In some conditions the group “%s” was of the kind “%s” (%s).")
                      : _("The group “%s” was of the kind “%s” (%s)."),
                  name, _(kind->label), listed);
}

void chf_methods_say_agents(GString *text, const ChfDesign *design) {
    g_autoptr(GPtrArray) names = chf_alternatives_new();
    for (guint i = 0; i < design->conditions->len; i++) {
        const ChfCondition *condition = design->conditions->pdata[i];
        for (guint group = 0; group < condition->n_groups; group++) {
            chf_alternatives_add(names,
                                 g_strdup(name_of(design, condition, &condition->groups[group])));
        }
    }
    for (guint i = 0; i < names->len; i++) {
        for (const ChfAgentKind *const *kind = design->game->kinds; *kind != NULL; kind++) {
            say_group(text, design, names->pdata[i], *kind);
        }
    }
}
