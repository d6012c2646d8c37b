/* The commands that make what goes with a paper, and copies of a project. */
#include "cli/chf-cli.h"
#include "core/chf-error.h"
#include "paper/chf-methods.h"
#include "paper/chf-submission.h"
#include "store/chf-backup.h"
#include "store/chf-share.h"

#include <glib/gi18n.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static GOptionEntry only_option(GStrv *names) {
    return (GOptionEntry){"only",
                          0,
                          0,
                          G_OPTION_ARG_FILENAME_ARRAY,
                          names,
                          N_("Take this experiment, and not all that have been run"),
                          N_("EXPERIMENT")};
}

static sigset_t stop_signals;

static gpointer await_signal(gpointer cancellable) {
    int number = 0;
    sigwait(&stop_signals, &number);
    g_cancellable_cancel(cancellable);
    /* A second one ends the program at once. */
    pthread_sigmask(SIG_UNBLOCK, &stop_signals, NULL);
    pause();
    return NULL;
}

GCancellable *chf_command_cancel_on_signals(void) {
    static GCancellable *cancellable;
    cancellable = g_cancellable_new();
    sigemptyset(&stop_signals);
    sigaddset(&stop_signals, SIGINT);
    sigaddset(&stop_signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &stop_signals, NULL);
    g_thread_unref(g_thread_new("signals", await_signal, cancellable));
    return cancellable;
}

/* Takes `lost_figures`, which is NULL after a failure. */
static gboolean report(GPtrArray *lost_figures) {
    g_autoptr(GPtrArray) taken = lost_figures;
    g_autofree char *loss = taken != NULL ? chf_share_describe_loss(taken) : NULL;
    if (loss != NULL) {
        fprintf(stderr, "%s\n", loss);
    }
    return taken != NULL;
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
    GCancellable *cancellable = chf_command_cancel_on_signals();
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
    return report(
        chf_share_copy(project, (const char *const *)names, operands[1], cancellable, error));
}

gboolean chf_command_backup(const ChfCommand *command, char **arguments, GError **error) {
    gboolean replace = FALSE;
    const GOptionEntry options[] = {
        {"replace", 0, 0, G_OPTION_ARG_NONE, &replace, N_("Write over COPY if it exists")},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) operands = chf_command_parse(command, options, arguments, error);
    g_autoptr(ChfProject) project = operands != NULL ? chf_project_open(operands[0], error) : NULL;
    return project != NULL &&
           (replace || !g_file_test(operands[1], G_FILE_TEST_EXISTS) ||
            chf_refuse(error, _("%s exists already; to write over it, add --replace"),
                       operands[1])) &&
           chf_backup_save(project, operands[1], error);
}

gboolean chf_command_export_all(const ChfCommand *command, char **arguments, GError **error) {
    g_auto(GStrv) names = NULL;
    ChfSubmission submission = {.cancellable = chf_command_cancel_on_signals()};
    const GOptionEntry options[] = {
        only_option(&names),
        {"excel", 0, 0, G_OPTION_ARG_NONE, &submission.for_excel,
         N_("Begin each CSV file with a byte-order mark")},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) operands = chf_command_parse(command, options, arguments, error);
    g_autoptr(ChfProject) project = operands != NULL ? chf_project_open(operands[0], error) : NULL;
    submission.names = (const char *const *)names;
    return project != NULL &&
           report(chf_submission_write(project, operands[1], &submission, error));
}
