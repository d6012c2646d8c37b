/* The commands that make what goes with a paper. */
#include "cli/chf-cli.h"
#include "core/chf-error.h"
#include "paper/chf-methods.h"
#include "paper/chf-submission.h"
#include "store/chf-share.h"

#include <glib/gi18n.h>
#include <stdio.h>

static GOptionEntry only_option(GStrv *names) {
    return (GOptionEntry){"only",
                          0,
                          0,
                          G_OPTION_ARG_FILENAME_ARRAY,
                          names,
                          N_("Take this experiment, and not all that have been run"),
                          N_("EXPERIMENT")};
}

gboolean chf_command_methods(const ChfCommand *command, char **arguments, GError **error) {
    g_auto(GStrv) operands = chf_command_parse(command, NULL, arguments, error);
    g_autoptr(ChfProject) project = NULL;
    g_autoptr(ChfExperiment) experiment =
        operands != NULL ? chf_command_open(operands, TRUE, &project, error) : NULL;
    g_autofree char *text = experiment ? chf_methods_write(project, experiment, error) : NULL;
    if (text != NULL) {
        fputs(text, stdout);
    }
    return text != NULL;
}

gboolean chf_command_share(const ChfCommand *command, char **arguments, GError **error) {
    g_auto(GStrv) names = NULL;
    const GOptionEntry options[] = {only_option(&names), G_OPTION_ENTRY_NULL};
    g_auto(GStrv) operands = chf_command_parse(command, options, arguments, error);
    g_autoptr(ChfProject) project = operands != NULL ? chf_project_open(operands[0], error) : NULL;
    if (project == NULL) {
        return FALSE;
    }
    if (g_file_test(operands[1], G_FILE_TEST_EXISTS)) {
        g_autofree char *name = g_filename_display_name(operands[1]);
        return chf_refuse(error, _("%s exists already"), name);
    }
    return chf_share_copy(project, (const char *const *)names, operands[1], error);
}

gboolean chf_command_export_all(const ChfCommand *command, char **arguments, GError **error) {
    g_auto(GStrv) names = NULL;
    ChfSubmission submission = {0};
    const GOptionEntry options[] = {
        only_option(&names),
        {"excel", 0, 0, G_OPTION_ARG_NONE, &submission.for_excel,
         N_("Begin each CSV file with a byte-order mark")},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) operands = chf_command_parse(command, options, arguments, error);
    g_autoptr(ChfProject) project = operands != NULL ? chf_project_open(operands[0], error) : NULL;
    submission.names = (const char *const *)names;
    return project != NULL && chf_submission_write(project, operands[1], &submission, error);
}
