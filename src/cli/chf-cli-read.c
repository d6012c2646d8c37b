/* The commands that only read a project. */
#include "analysis/chf-tables.h"
#include "cli/chf-cli.h"
#include "core/chf-error.h"
#include "run/chf-replay.h"
#include "run/chf-retraining.h"
#include "store/chf-soundness.h"

#include <glib/gi18n.h>
#include <stdio.h>

/* Some seconds of training. */
#define GAMES_RETRAINED_UNASKED 2000000

/* `pass` is NULL for the experiment's own tables. */
static int find_table(const char *name, const ChfDesign *design, const ChfPass *pass,
                      GError **error) {
    g_autoptr(GString) keys = g_string_new(NULL);
    int wanted = chf_choices_find(chf_tables, name);
    for (int table = 0; chf_tables[table].key != NULL; table++) {
        if (pass != NULL ? chf_table_is_of_passes(table) : chf_table_exists(table, design)) {
            if (table == wanted) {
                return table;
            }
            g_string_append_printf(keys, "%s%s", table > 0 ? ", " : "", chf_tables[table].key);
        }
    }
    if (wanted >= 0 && chf_table_is_of_passes(wanted)) {
        chf_refuse(error, _("“%s” is a table of a scoring pass; name one with --pass"), name);
    } else if (wanted >= 0 && pass == NULL && chf_table_is_of_tournaments(wanted)) {
        chf_refuse(error, _("“%s” is a table of a tournament, and this experiment is none"), name);
    } else if (wanted == CHF_TABLE_TRAINING && pass == NULL) {
        chf_refuse(error, _("there is no table “%s”, as no learner trains in this experiment"),
                   name);
    } else {
        chf_refuse(error,
                   pass != NULL ? _("there is no table called “%s”; a pass has %s")
                                : _("there is no table called “%s”; this game has %s"),
                   name, keys->str);
    }
    return -1;
}

typedef struct {
    ChfProject *project;
    const ChfExperiment *experiment;
    ChfTableOptions how;
} Printing;

static gboolean print_table(GOutputStream *stream, gpointer data, GError **error) {
    const Printing *table = data;
    return chf_table_write(table->project, table->experiment, table->how, stream, error);
}

gboolean chf_command_wants_latex(const char *output) {
    const char *suffix = output != NULL ? strrchr(output, '.') : NULL;
    return suffix != NULL && g_ascii_strcasecmp(suffix, ".tex") == 0;
}

static gboolean check_format(ChfTableOptions how, GError **error) {
    if (how.as_latex && !chf_table_has_latex(how.table)) {
        return chf_refuse(error,
                          _("only summary, comparisons and ranking can be written as LaTeX"));
    }
    if (how.as_latex && how.byte_order_mark) {
        return chf_refuse(error, _("--excel is for CSV, not for LaTeX"));
    }
    return how.metrics == NULL || (how.as_latex && chf_table_takes_metrics(how)) ||
           chf_refuse(error, _("--metric is for an experiment’s summary or comparisons as LaTeX, "
                               "with -o FILE.tex"));
}

gboolean chf_command_export(const ChfCommand *command, char **arguments, GError **error) {
    g_autofree char *output = NULL;
    g_autofree char *pass_name = NULL;
    g_auto(GStrv) metrics = NULL;
    gboolean excel = FALSE;
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
         N_("Where to write (default: standard output); a .tex file gets LaTeX"), N_("FILE")},
        {"metric", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &metrics,
         N_("A metric to show in LaTeX (default: all)"), N_("METRIC")},
        {"excel", 0, 0, G_OPTION_ARG_NONE, &excel, N_("Add the byte-order mark that Excel needs")},
        {"pass", 0, 0, G_OPTION_ARG_FILENAME, &pass_name, N_("Write this scoring pass’s table"),
         N_("PASS")},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) operands = chf_command_parse(command, options, arguments, error);
    g_autoptr(ChfProject) project = NULL;
    g_autoptr(ChfExperiment) experiment =
        operands ? chf_command_open(operands, TRUE, &project, error) : NULL;
    if (experiment == NULL) {
        return FALSE;
    }
    g_autoptr(ChfPass) pass =
        pass_name != NULL ? chf_command_load_pass(project, experiment, pass_name, error) : NULL;
    int table = pass_name == NULL || pass != NULL
                    ? find_table(operands[2], experiment->design, pass, error)
                    : -1;
    if (table < 0) {
        return FALSE;
    }
    ChfTableOptions how = {table, excel, pass, chf_command_wants_latex(output),
                           (const char *const *)metrics};
    if (!check_format(how, error)) {
        return FALSE;
    }
    if (output != NULL) {
        return chf_table_save(project, experiment, how, output, error);
    }
    return chf_command_print(print_table, &(Printing){project, experiment, how}, error);
}

static gboolean verify_runs(ChfProject *project, const ChfExperiment *experiment, const char *name,
                            GError **error) {
    gint64 n_runs = 0;
    if (experiment == NULL || !chf_verify(chf_project_path(project), experiment, &n_runs, error)) {
        g_prefix_error(error, "%s: ", name);
        return FALSE;
    }
    printf(ngettext("%s: %ld run replays exactly as stored\n",
                    "%s: %ld runs replay exactly as stored\n", (gulong)n_runs),
           name, (long)n_runs);
    return TRUE;
}

static gboolean verify_trainings(ChfProject *project, const ChfExperiment *experiment,
                                 gboolean repeats_all, GError **error) {
    const char *name = experiment->design->name;
    ChfRetraining covered;
    if (!chf_retrain(project, experiment, repeats_all ? G_MAXINT64 : GAMES_RETRAINED_UNASKED,
                     &covered, error)) {
        g_prefix_error(error, "%s: ", name);
        return FALSE;
    }
    if (covered.repeated > 0) {
        printf(ngettext("%s: %ld training repeats exactly as stored\n",
                        "%s: %ld trainings repeat exactly as stored\n", (gulong)covered.repeated),
               name, (long)covered.repeated);
    }
    long skipped = (long)(covered.finished - covered.repeated);
    if (skipped > 0) {
        printf(
            ngettext("%s: %ld training was not repeated, to save time; --retrain repeats all\n",
                     "%s: %ld trainings were not repeated, to save time; --retrain repeats all\n",
                     skipped),
            name, skipped);
    }
    if (covered.unfinished > 0) {
        printf(ngettext("%s: %ld unfinished training can be resumed, and was not repeated\n",
                        "%s: %ld unfinished trainings can be resumed, and were not repeated\n",
                        (gulong)covered.unfinished),
               name, (long)covered.unfinished);
    }
    return TRUE;
}

static gboolean verify_experiment(ChfProject *project, const ChfListing *listing, gboolean retrains,
                                  GError **error) {
    g_autoptr(ChfExperiment) experiment = chf_experiment_load(project, listing->id, error);
    g_autoptr(GPtrArray) passes = verify_runs(project, experiment, listing->name, error) &&
                                          verify_trainings(project, experiment, retrains, error)
                                      ? chf_passes_load(project, experiment, error)
                                      : NULL;
    gboolean sound = passes != NULL;
    for (guint i = 0; sound && i < passes->len; i++) {
        const ChfPass *pass = passes->pdata[i];
        g_autofree char *name = g_strdup_printf(_("%s, scoring “%s”"), listing->name, pass->name);
        sound = verify_runs(project, pass->scoring, name, error);
    }
    return sound;
}

gboolean chf_command_verify(const ChfCommand *command, char **arguments, GError **error) {
    gboolean retrains = FALSE;
    const GOptionEntry options[] = {
        {"retrain", 0, 0, G_OPTION_ARG_NONE, &retrains,
         N_("Repeat every training, however long that takes")},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) operands = chf_command_parse(command, options, arguments, error);
    g_autoptr(ChfProject) project = operands != NULL ? chf_project_open(operands[0], error) : NULL;
    g_autoptr(GPtrArray) listings = project != NULL && chf_soundness_check_fully(project, error)
                                        ? chf_experiments_list(project, error)
                                        : NULL;
    gboolean sound = listings != NULL;
    for (guint i = 0; sound && i < listings->len; i++) {
        const ChfListing *listing = listings->pdata[i];
        sound = !listing->launched || verify_experiment(project, listing, retrains, error);
    }
    return sound;
}
