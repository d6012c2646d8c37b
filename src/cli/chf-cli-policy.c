/* Makes files of policies: by imitating an experiment's agents, or from what it trained. */
#include "analysis/chf-imitation-fit.h"
#include "analysis/chf-trained-policies.h"
#include "cli/chf-sitting.h"
#include "core/chf-error.h"
#include "core/chf-policy-file.h"
#include "core/chf-policy-set.h"

#include <glib/gi18n.h>
#include <stdio.h>

#define NOT_GIVEN G_MININT64

typedef struct {
    char *output, *role, *group, *name;
    GStrv conditions;
} Options;

static void options_clear(Options *self) {
    g_free(self->output);
    g_free(self->role);
    g_free(self->group);
    g_free(self->name);
    g_strfreev(self->conditions);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static GOptionEntry output_option(Options *options) {
    return (GOptionEntry){"output",
                          'o',
                          0,
                          G_OPTION_ARG_FILENAME,
                          &options->output,
                          N_("Write the policies, for a learner’s “policy” to name"),
                          N_("POLICY.json")};
}

static GOptionEntry name_option(Options *options) {
    return (GOptionEntry){
        "name", 0, 0, G_OPTION_ARG_FILENAME, &options->name, N_("What to call them"), N_("NAME")};
}

static gboolean check_output(ChfProject *project, const Options *options, GError **error) {
    return (options->name == NULL || chf_design_check_name(options->name, error)) &&
           (options->output == NULL || chf_project_check_output(project, options->output, error));
}

static gboolean hand_over(JsonObject *set, const Options *options, GError **error) {
    if (options->name != NULL) {
        json_object_set_string_member(set, "name", options->name);
    }
    if (options->output != NULL && !chf_policy_file_write(set, options->output, error)) {
        return FALSE;
    }
    g_autofree char *description = chf_policy_set_describe(set);
    printf("%s\n%s\n", json_object_get_string_member(set, "name"), description);
    return TRUE;
}

/* All of them, without `labels`. */
static GPtrArray *find_conditions(const ChfDesign *design, GStrv labels, GError **error) {
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < design->conditions->len; i++) {
        ChfCondition *condition = design->conditions->pdata[i];
        g_hash_table_add(known, condition->label);
        if (labels == NULL || g_strv_contains((const char *const *)labels, condition->label)) {
            g_ptr_array_add(found, condition);
        }
    }
    for (; labels != NULL && *labels != NULL; labels++) {
        if (!g_hash_table_contains(known, *labels)) {
            chf_refuse(error, _("there is no condition “%s”; the first is “%s”"), *labels,
                       ((const ChfCondition *)design->conditions->pdata[0])->label);
            return NULL;
        }
    }
    return g_steal_pointer(&found);
}

/* Leaves `side` as it is, without a `role`. */
static gboolean read_role(const ChfGame *game, const char *role, int *side, GError **error) {
    if (role != NULL) {
        *side = chf_choices_find(game->roles, role);
    }
    return role == NULL || *side != CHF_NO_SIDE ||
           chf_refuse(error, _("--role must be %s or %s"), game->roles[0].key, game->roles[1].key);
}

/* A group tells its role, unless it plays both. */
static gboolean find_side(const ChfDesign *design, const Options *options, int *side,
                          GError **error) {
    const ChfChoice *roles = design->game->roles;
    gboolean plays[CHF_N_SEATS] = {FALSE};
    for (int i = 0; options->group != NULL && i < CHF_N_SEATS; i++) {
        g_auto(GStrv) groups = chf_imitation_list_groups(design, i);
        plays[i] = g_strv_contains((const char *const *)groups, options->group);
    }
    if (options->group != NULL && !plays[0] && !plays[1]) {
        return chf_refuse(error, _("no group called “%s” plays"), options->group);
    }
    *side = plays[0] != plays[1] ? plays[1] : CHF_NO_SIDE;
    return read_role(design->game, options->role, side, error) &&
           (*side != CHF_NO_SIDE ||
            chf_refuse(error, _("say whose moves to imitate, with --role %s or --role %s"),
                       roles[0].key, roles[1].key));
}

static JsonObject *write_settings(const ChfImitationSettings *given) {
    JsonObject *json = json_object_new();
    json_object_set_boolean_member(json, "weighted", given->weighted);
    for (const ChfParam *param = chf_imitation_params; param->key != NULL; param++) {
        if (param->type == CHF_PARAM_INTEGER &&
            G_STRUCT_MEMBER(gint64, given, param->offset) != NOT_GIVEN) {
            json_object_set_int_member(json, param->key,
                                       G_STRUCT_MEMBER(gint64, given, param->offset));
        }
    }
    return json;
}

gboolean chf_command_imitate(const ChfCommand *command, char **arguments, GError **error) {
    g_auto(Options) options = {0};
    ChfImitationSettings given = {FALSE, NOT_GIVEN, NOT_GIVEN, NOT_GIVEN, NOT_GIVEN};
    int jobs = (int)g_get_num_processors();
    const GOptionEntry entries[] = {
        {"role", 0, 0, G_OPTION_ARG_FILENAME, &options.role, N_("Imitate whoever played this role"),
         N_("ROLE")},
        {"group", 0, 0, G_OPTION_ARG_FILENAME, &options.group,
         N_("Imitate only this group, or entrant"), N_("GROUP")},
        {"condition", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.conditions,
         N_("Only in this condition; may be repeated"), N_("LABEL")},
        {"weighted", 0, 0, G_OPTION_ARG_NONE, &given.weighted,
         N_("Favour the moves that earned more")},
        output_option(&options),
        name_option(&options),
        {"policies", 0, 0, G_OPTION_ARG_INT64, &given.policies, N_("How many to fit (default: 5)"),
         "N"},
        {"hidden-units", 0, 0, G_OPTION_ARG_INT64, &given.hidden_units,
         N_("In each of a policy’s two layers (default: 32)"), "N"},
        {"steps", 0, 0, G_OPTION_ARG_INT64, &given.steps, N_("Of 64 moves each (default: 10000)"),
         "N"},
        {"seed", 0, 0, G_OPTION_ARG_INT64, &given.seed,
         N_("For the weights, and for which games are held out (default: 1)"), "N"},
        chf_jobs_option(&jobs),
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) operands = chf_command_parse(command, entries, arguments, error);
    g_autoptr(ChfProject) project = NULL;
    g_autoptr(ChfExperiment) experiment = operands != NULL && chf_jobs_check(jobs, error)
                                              ? chf_command_open(operands, TRUE, &project, error)
                                              : NULL;
    int side = CHF_NO_SIDE;
    if (experiment == NULL || !check_output(project, &options, error) ||
        !chf_imitation_check_source(experiment->design, error) ||
        !find_side(experiment->design, &options, &side, error)) {
        return FALSE;
    }
    g_autoptr(GPtrArray) conditions =
        find_conditions(experiment->design, options.conditions, error);
    g_autoptr(JsonObject) settings = write_settings(&given);
    g_autoptr(ChfImitationFit) fit =
        conditions != NULL ? chf_imitation_fit_new(project, experiment,
                                                   &(ChfImitated){side, options.group, conditions},
                                                   settings, (guint)jobs, NULL, error)
                           : NULL;
    if (fit == NULL || !hand_over(fit->set, &options, error)) {
        return FALSE;
    }
    printf("\n%s\n%s\n", fit->verdict, fit->check);
    return TRUE;
}

static GArray *find_trained(const ChfDesign *design, const Options *options, GError **error) {
    g_autoptr(GArray) all = chf_trained_list(design, CHF_NO_SIDE);
    if (all->len == 0) {
        chf_refuse(error, _("no learner trains in “%s”"), design->name);
        return NULL;
    }
    int side = CHF_NO_SIDE;
    g_autoptr(GPtrArray) conditions = read_role(design->game, options->role, &side, error)
                                          ? find_conditions(design, options->conditions, error)
                                          : NULL;
    if (conditions == NULL) {
        return NULL;
    }
    GArray *found = g_array_new(FALSE, FALSE, sizeof(ChfTrained));
    for (guint i = 0; i < all->len; i++) {
        const ChfTrained *trained = &g_array_index(all, ChfTrained, i);
        if ((side == CHF_NO_SIDE || trained->group->role == side) &&
            g_ptr_array_find(conditions, trained->condition, NULL)) {
            g_array_append_vals(found, trained, 1);
        }
    }
    return found;
}

gboolean chf_command_policy(const ChfCommand *command, char **arguments, GError **error) {
    g_auto(Options) options = {0};
    const GOptionEntry entries[] = {
        {"role", 0, 0, G_OPTION_ARG_FILENAME, &options.role,
         N_("That of the learner, where both sides trained"), N_("ROLE")},
        {"condition", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.conditions,
         N_("The one in which it trained, where there are several"), N_("LABEL")},
        output_option(&options),
        name_option(&options),
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) operands = chf_command_parse(command, entries, arguments, error);
    g_autoptr(ChfProject) project = NULL;
    g_autoptr(ChfExperiment) experiment =
        operands != NULL ? chf_command_open(operands, TRUE, &project, error) : NULL;
    g_autoptr(GArray) found = experiment != NULL && check_output(project, &options, error)
                                  ? find_trained(experiment->design, &options, error)
                                  : NULL;
    if (found == NULL) {
        return FALSE;
    }
    if (found->len == 0) {
        return chf_refuse(error, _("no learner of that role trains in that condition"));
    }
    if (found->len == 1) {
        g_autoptr(JsonObject) set =
            chf_trained_policies(project, experiment, g_array_index(found, ChfTrained, 0), error);
        return set != NULL && hand_over(set, &options, error);
    }
    if (options.output != NULL) {
        return chf_refuse(error,
                          _("%u learners trained; choose one with --role and --condition, or "
                            "leave out -o to list them"),
                          found->len);
    }
    for (guint i = 0; i < found->len; i++) {
        const ChfTrained *trained = &g_array_index(found, ChfTrained, i);
        g_autofree char *label = g_shell_quote(trained->condition->label);
        printf("--role %s --condition %s\n",
               experiment->design->game->roles[trained->group->role].key, label);
    }
    return TRUE;
}
