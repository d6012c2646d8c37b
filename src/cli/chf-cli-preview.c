/* Prints what a design's models would be sent, or the templates that it is made from. */
#include "cli/chf-cli.h"
#include "core/chf-design.h"
#include "core/chf-error.h"
#include "core/chf-template.h"
#include "llm/chf-preview.h"
#include "llm/chf-prompts.h"

#include <glib/gi18n.h>
#include <stdio.h>

#define CONDITIONS_LISTED 20

static const ChfCondition *find_condition(const ChfDesign *design, const char *wanted,
                                          GError **error) {
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < design->conditions->len; i++) {
        const ChfCondition *condition = design->conditions->pdata[i];
        g_autofree char *number = g_strdup_printf("%u", i + 1);
        if (wanted != NULL ? g_str_equal(wanted, number) || g_str_equal(wanted, condition->label)
                           : condition->has_models) {
            return condition;
        }
        if (i < CONDITIONS_LISTED) {
            g_string_append_printf(list, "\n  %s  %s", number, condition->label);
        }
    }
    if (wanted == NULL) {
        return design->conditions->pdata[0];
    }
    chf_refuse(error, _("--condition takes a label, or a number from 1 to %u:%s"),
               design->conditions->len, list->str);
    return NULL;
}

static GPtrArray *find_groups(const ChfCondition *condition, const char *wanted, GError **error) {
    g_autoptr(GPtrArray) groups = g_ptr_array_new();
    g_autoptr(GString) names = g_string_new(NULL);
    for (ChfGroup *group = condition->groups; group < condition->groups + condition->n_groups;
         group++) {
        if (group->model != NULL) {
            g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "", group->name);
            if (wanted == NULL || g_str_equal(wanted, group->name)) {
                g_ptr_array_add(groups, group);
            }
        }
    }
    if (names->len == 0) {
        chf_refuse(error, _("no language model plays in the condition “%s”, so nothing is sent"),
                   condition->label);
    } else if (groups->len == 0) {
        chf_refuse(error, _("there is no group of models called “%s”; there are %s"), wanted,
                   names->str);
    }
    return groups->len > 0 ? g_steal_pointer(&groups) : NULL;
}

static void print_samples(const ChfGroup *group, GPtrArray *samples) {
    if (samples->len == 0) {
        printf("\n==== %s ====\n%s\n", group->name, chf_preview_why_empty(group));
    }
    for (guint i = 0; i < samples->len; i++) {
        const ChfSample *sample = samples->pdata[i];
        g_autofree char *place = chf_sample_describe(sample);
        printf("\n==== %s: %s ====\n%s\n", group->name, _(chf_sample_kinds[sample->kind].label),
               place);
        chf_command_print_messages(sample->system, sample->user);
    }
}

static JsonObject *samples_as_json(GPtrArray *samples) {
    JsonObject *all = json_object_new();
    for (guint i = 0; i < samples->len; i++) {
        const ChfSample *sample = samples->pdata[i];
        JsonObject *one = json_object_new();
        json_object_set_int_member(one, "replication", sample->replication);
        json_object_set_int_member(one, "step", sample->step);
        json_object_set_string_member(one, "agent", sample->agent);
        json_object_set_string_member(one, "system", sample->system);
        json_object_set_string_member(one, "user", sample->user);
        json_object_set_array_member(one, "stand_ins", json_array_ref(sample->stand_ins));
        json_object_set_object_member(all, chf_sample_kinds[sample->kind].key, one);
    }
    return all;
}

static void print_preview(const ChfDesign *design, const ChfCondition *condition, GPtrArray *groups,
                          JsonObject *prompts, gboolean as_json) {
    g_autoptr(JsonObject) by_group = json_object_new();
    guint place = 0;
    g_ptr_array_find(design->conditions, condition, &place);
    if (!as_json) {
        printf(_("Condition %u of %u: %s\n"), place + 1, design->conditions->len, condition->label);
    }
    for (guint i = 0; i < groups->len; i++) {
        const ChfGroup *group = groups->pdata[i];
        g_autoptr(GPtrArray) samples = chf_preview_group(condition, prompts, group);
        if (as_json) {
            json_object_set_object_member(by_group, group->name, samples_as_json(samples));
        } else {
            print_samples(group, samples);
        }
    }
    if (as_json) {
        g_autoptr(JsonObject) all = json_object_new();
        json_object_set_string_member(all, "condition", condition->label);
        json_object_set_object_member(all, "groups", g_steal_pointer(&by_group));
        chf_command_print_json(all);
    }
}

static void print_templates(const ChfGame *game, JsonObject *prompts) {
    g_autoptr(GPtrArray) templates = chf_templates_list(game);
    g_autoptr(JsonObject) all = json_object_new();
    for (guint i = 0; i < templates->len; i++) {
        const ChfTemplate *template = templates->pdata[i];
        JsonObject *entry = json_object_new();
        JsonObject *placeholders = json_object_new();
        g_autofree char *title = chf_template_title(template);
        json_object_set_string_member(entry, "title", title);
        for (const ChfPlaceholder *each = template->placeholders; each && each->name; each++) {
            json_object_set_string_member(placeholders, each->name, _(each->help));
        }
        json_object_set_object_member(entry, "placeholders", placeholders);
        CHF_JSON_FOREACH(prompts, language, texts) {
            json_object_set_member(
                entry, language,
                json_object_dup_member(json_node_get_object(texts), template->key));
        }
        json_object_set_object_member(all, template->key, entry);
    }
    chf_command_print_json(all);
}

gboolean chf_command_preview(const ChfCommand *command, char **arguments, GError **error) {
    g_autofree char *wanted_condition = NULL;
    g_autofree char *wanted_group = NULL;
    gboolean as_json = FALSE;
    gboolean templates = FALSE;
    const GOptionEntry options[] = {
        {"condition", 'c', 0, G_OPTION_ARG_FILENAME, &wanted_condition,
         N_("Its label or number (default: the first in which a model plays)"), N_("CONDITION")},
        {"group", 'g', 0, G_OPTION_ARG_FILENAME, &wanted_group, N_("Show only this group"),
         N_("GROUP")},
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Write JSON, with the stand-in moves")},
        {"templates", 0, 0, G_OPTION_ARG_NONE, &templates,
         N_("List the game’s built-in templates and their placeholders instead")},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) operands = chf_command_parse(command, options, arguments, error);
    if (operands == NULL) {
        return FALSE;
    }
    g_autoptr(ChfDesign) design = chf_command_read_design(operands[0], error);
    if (design == NULL) {
        return FALSE;
    }
    g_autoptr(JsonObject) prompts = chf_prompts_for_game(design->game);
    if (templates) {
        print_templates(design->game, prompts);
        return TRUE;
    }
    const ChfCondition *condition = find_condition(design, wanted_condition, error);
    g_autoptr(GPtrArray) groups = condition ? find_groups(condition, wanted_group, error) : NULL;
    if (groups != NULL) {
        print_preview(design, condition, groups, prompts, as_json);
    }
    return groups != NULL;
}
