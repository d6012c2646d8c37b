/* The command that takes results from a CSV file. */
#include "cli/chf-cli.h"
#include "core/chf-error.h"
#include "run/chf-import.h"

#include <glib/gi18n.h>
#include <stdio.h>

typedef struct {
    char *game;
    GStrv columns, factors, rules;
} Options;

static void options_clear(Options *self) {
    g_free(self->game);
    g_strfreev(self->columns);
    g_strfreev(self->factors);
    g_strfreev(self->rules);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

/* Reads an option's KEY=VALUE texts into `values`, which has a place for each of `keys`. */
static gboolean read_pairs(const char *option, GStrv pairs, const char *const *keys,
                           const char **values, GError **error) {
    for (; pairs != NULL && *pairs != NULL; pairs++) {
        const char *equals = strchr(*pairs, '=');
        g_autofree char *key = g_strndup(*pairs, equals != NULL ? equals - *pairs : 0);
        guint place = 0;
        while (keys[place] != NULL && !g_str_equal(keys[place], key)) {
            place++;
        }
        if (keys[place] == NULL) {
            g_autofree char *list = g_strjoinv(", ", (GStrv)keys);
            return chf_refuse(error, _("%s %s: expected one of %s, then “=” and its value"), option,
                              *pairs, list);
        }
        if (values[place] != NULL) {
            return chf_refuse(error, _("%s %s is given twice"), option, key);
        }
        values[place] = equals + 1;
    }
    return TRUE;
}

static gboolean set_rules(ChfImportPlan *plan, GStrv pairs, GError **error) {
    const char *const *keys = plan->game->importer->rules;
    if (pairs != NULL && *keys == NULL) {
        return chf_refuse(error, _("--rule: no rule bears on this game’s imported results"));
    }
    g_autofree const char **values = g_new0(const char *, g_strv_length((GStrv)keys) + 1);
    if (!read_pairs("--rule", pairs, keys, values, error)) {
        return FALSE;
    }
    for (guint i = 0; keys[i] != NULL; i++) {
        if (values[i] != NULL) {
            const ChfParam *param = chf_params_find(plan->game->rules, keys[i]);
            json_object_set_member(plan->rules, keys[i], chf_import_read_rule(param, values[i]));
        }
    }
    return TRUE;
}

static gboolean match_columns(ChfImportPlan *plan, const ChfDelimited *table, GStrv pairs,
                              GError **error) {
    const char *keys[CHF_IMPORT_MAX_COLUMNS + 1] = {NULL};
    const char *headings[CHF_IMPORT_MAX_COLUMNS] = {NULL};
    for (guint i = 0; i < chf_columns_count(plan->game->importer->columns); i++) {
        keys[i] = plan->game->importer->columns[i].key;
    }
    if (!read_pairs("--column", pairs, keys, headings, error)) {
        return FALSE;
    }
    const ChfImporter *importer = plan->game->importer;
    for (guint i = 0; keys[i] != NULL; i++) {
        if (!chf_importer_requires(importer, i) && (headings[i] == NULL || *headings[i] == '\0')) {
            plan->columns[i] =
                headings[i] == NULL ? chf_import_guess_column(table, importer, i) : -1;
            continue;
        }
        g_autoptr(GError) failure = NULL;
        plan->columns[i] =
            chf_delimited_find(table, headings[i] != NULL ? headings[i] : keys[i], &failure);
        if (plan->columns[i] < 0) {
            return chf_refuse(error, _("%s. Name the right one with --column %s=HEADING"),
                              failure->message, keys[i]);
        }
    }
    for (guint i = 0; keys[i] != NULL; i++) {
        if (headings[i] == NULL && !chf_importer_requires(importer, i) && plan->columns[i] >= 0) {
            fprintf(stderr, _("Reading “%s” as %s; to leave it out, give --column %s=\n"),
                    chf_delimited_heading(table, (guint)plan->columns[i]), keys[i], keys[i]);
        }
    }
    return TRUE;
}

static gboolean match_factors(ChfImportPlan *plan, const ChfDelimited *table, GStrv names,
                              GError **error) {
    for (; names != NULL && *names != NULL; names++) {
        if (plan->n_factors == CHF_IMPORT_MAX_FACTORS) {
            return chf_refuse(error, _("there can be at most %d factors"), CHF_IMPORT_MAX_FACTORS);
        }
        int column = chf_delimited_find(table, *names, error);
        if (column < 0) {
            return FALSE;
        }
        plan->factors[plan->n_factors++] = (ChfImportFactor){(guint)column, *names};
    }
    return TRUE;
}

static gboolean check_texts(const char *name, const Options *options, GError **error) {
    gboolean valid = g_utf8_validate(name, -1, NULL);
    const GStrv lists[] = {options->columns, options->factors, options->rules};
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++) {
        for (GStrv text = lists[i]; text != NULL && *text != NULL; text++) {
            valid &= g_utf8_validate(*text, -1, NULL);
        }
    }
    return (valid || chf_refuse(error, _("names, headings and rules must be given in UTF-8"))) &&
           (options->game != NULL || chf_refuse(error, _("name the game with --game")));
}

static ChfImport *read_file(const char *name, const char *path, const Options *options,
                            GError **error) {
    g_autoptr(JsonObject) rules = json_object_new();
    ChfImportPlan plan = {name, chf_import_find_game(options->game, error), .rules = rules};
    if (plan.game == NULL || !set_rules(&plan, options->rules, error)) {
        return NULL;
    }
    g_autoptr(ChfDelimited) table = chf_delimited_load(path, CHF_DELIMITED_HEADED, error);
    return table != NULL && match_columns(&plan, table, options->columns, error) &&
                   match_factors(&plan, table, options->factors, error)
               ? chf_import_new(table, &plan, NULL, error)
               : NULL;
}

gboolean chf_command_import(const ChfCommand *command, char **arguments, GError **error) {
    g_auto(Options) given = {0};
    const GOptionEntry options[] = {
        {"game", 0, 0, G_OPTION_ARG_FILENAME, &given.game, N_("The game that was played"),
         N_("GAME")},
        {"column", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &given.columns,
         N_("The file’s heading for one of the game’s columns"), N_("OURS=THEIRS")},
        {"factor", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &given.factors,
         N_("A column whose values are conditions"), N_("COLUMN")},
        {"rule", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &given.rules,
         N_("A rule that the rows cannot show"), N_("KEY=VALUE")},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) operands = chf_command_parse(command, options, arguments, error);
    g_autoptr(ChfImport) import = operands != NULL && check_texts(operands[1], &given, error)
                                      ? read_file(operands[1], operands[2], &given, error)
                                      : NULL;
    g_autoptr(ChfProject) project =
        import != NULL ? chf_project_open_or_create(operands[0], error) : NULL;
    g_autoptr(ChfExperiment) experiment =
        project != NULL ? chf_import_store(import, project, error) : NULL;
    if (experiment != NULL) {
        g_autofree char *summary = chf_import_describe(import);
        fprintf(stderr, _("%s: imported %s\n"), operands[1], summary);
    }
    return experiment != NULL;
}
