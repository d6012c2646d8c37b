/* Fits a belief model, prints its check, and writes it or a design that uses it. */
#include "analysis/chf-belief-tables.h"
#include "analysis/chf-belief-text.h"
#include "cli/chf-cli-conditions.h"
#include "cli/chf-cli-report.h"
#include "cli/chf-cli.h"
#include "core/chf-error.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdio.h>

typedef struct {
    char *output, *design, *folder;
    GStrv conditions;
    gboolean words_only, excel;
} Options;

static void options_clear(Options *self) {
    g_free(self->output);
    g_free(self->design);
    g_free(self->folder);
    g_strfreev(self->conditions);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static ChfBeliefFit *fit_chosen(ChfProject *project, ChfExperiment *experiment,
                                const Options *options, GError **error) {
    g_autofree gboolean *chosen = NULL;
    if (options->conditions != NULL) {
        chosen = chf_command_choose_conditions(experiment->design, options->conditions, error);
        if (chosen == NULL) {
            return NULL;
        }
    }
    return chf_belief_fit_new(project, experiment, chosen, options->words_only, NULL, error);
}

static gboolean save_report(ChfProject *project, const ChfBeliefFit *fit, const Options *options,
                            GError **error) {
    gboolean saved = g_mkdir_with_parents(options->folder, 0777) == 0 ||
                     chf_refuse(error, "%s: %s", options->folder, g_strerror(errno));
    for (guint i = 0; saved && chf_belief_tables[i].key != NULL; i++) {
        g_autofree char *path =
            g_strdup_printf("%s/%s.csv", options->folder, chf_belief_tables[i].key);
        g_autofree char *text = chf_belief_table_text(fit, i, options->excel);
        saved = chf_command_save_text(project, path, text, error);
    }
    return saved;
}

static gboolean save(ChfProject *project, const ChfBeliefFit *fit, const Options *options,
                     GError **error) {
    g_autoptr(ChfDesign) design =
        options->design != NULL ? chf_belief_fit_design(fit, error) : NULL;
    return (options->design == NULL ||
            (design != NULL &&
             chf_command_save_json(project, options->design, design->json, error))) &&
           (options->output == NULL ||
            chf_command_save_json(project, options->output, fit->json, error)) &&
           (options->folder == NULL || save_report(project, fit, options, error));
}

static void print_check(const ChfBeliefFit *fit) {
    g_autofree char *account = chf_belief_account(fit);
    printf("%s\n%s\n", chf_belief_headline(fit, &(gboolean){0}), account);
    for (const ChfBeliefSection *section = chf_belief_sections; section->title != NULL; section++) {
        ChfTextTable table = section->make(fit);
        if (table.rows->len > 0) {
            chf_command_print_table(_(section->title), table);
        } else {
            chf_text_table_clear(&table);
        }
    }
}

gboolean chf_command_belief(const ChfCommand *command, char **arguments, GError **error) {
    g_auto(Options) options = {0};
    const GOptionEntry entries[] = {
        {"condition", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.conditions,
         N_("Learn from this condition; may be repeated (default: all)"), N_("LABEL")},
        {"words-only", 0, 0, G_OPTION_ARG_NONE, &options.words_only,
         N_("Read the messages, but not the claims")},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options.output, N_("Write the model"),
         N_("MODEL.json")},
        {"design", 0, 0, G_OPTION_ARG_FILENAME, &options.design,
         N_("Write the experiment’s design with a new seed and a referee that uses the model"),
         N_("DESIGN.json")},
        {"report", 0, 0, G_OPTION_ARG_FILENAME, &options.folder,
         N_("Write the check’s CSV tables into this folder"), N_("FOLDER")},
        {"excel", 0, 0, G_OPTION_ARG_NONE, &options.excel,
         N_("Add the byte-order mark that Excel needs")},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) operands = chf_command_parse(command, entries, arguments, error);
    g_autoptr(ChfProject) project = NULL;
    g_autoptr(ChfExperiment) experiment =
        operands != NULL ? chf_command_open(operands, TRUE, &project, error) : NULL;
    g_autoptr(ChfBeliefFit) fit =
        experiment != NULL ? fit_chosen(project, experiment, &options, error) : NULL;
    if (fit == NULL || !save(project, fit, &options, error)) {
        return FALSE;
    }
    print_check(fit);
    return TRUE;
}
