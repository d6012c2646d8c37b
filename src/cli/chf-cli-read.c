/* The commands that only read a project. */
#include "analysis/chf-tables.h"
#include "charts/chf-figure.h"
#include "charts/chf-recipe.h"
#include "charts/chf-score-plot.h"
#include "cli/chf-cli-league-chart.h"
#include "cli/chf-cli-run-chart.h"
#include "cli/chf-cli.h"
#include "core/chf-error.h"
#include "run/chf-replay.h"

#include <gio/gunixoutputstream.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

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
    } else {
        chf_refuse(error,
                   pass != NULL ? _("there is no table called “%s”; a pass has %s")
                                : _("there is no table called “%s”; this game has %s"),
                   name, keys->str);
    }
    return -1;
}

gboolean chf_command_export(const ChfCommand *command, char **arguments, GError **error) {
    g_autofree char *output = NULL;
    g_autofree char *pass_name = NULL;
    gboolean excel = FALSE;
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
         N_("Where to write (default: standard output)"), N_("FILE")},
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
    ChfTableOptions how = {table, excel, pass};
    if (output != NULL) {
        return chf_table_save(project, experiment, how, output, error);
    }
    /* Dying of a closed pipe, as after `| head`, would leave the log beside the project. */
    signal(SIGPIPE, SIG_IGN);
    g_autoptr(GOutputStream) stream = g_unix_output_stream_new(STDOUT_FILENO, FALSE);
    g_autoptr(GError) failure = NULL;
    if (!chf_table_write(project, experiment, how, stream, &failure) &&
        !g_error_matches(failure, G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    return TRUE;
}

static ChfPlot *plot_results(ChfProject *project, const ChfExperiment *experiment, const char *key,
                             GError **error) {
    int chart = chf_recipe_find_in(experiment->design, key, error);
    if (chart < 0) {
        chf_league_charts_mention(experiment->design, error);
        return NULL;
    }
    g_autoptr(ChfResults) results = chf_results_new(experiment->design, 1U << chart);
    return chf_results_update(results, project, error) ? chf_recipe_plot(results, chart) : NULL;
}

static ChfPlot *plot_scores(ChfProject *project, ChfExperiment *experiment, const char *pass_name,
                            const char *key, GError **error) {
    g_autoptr(ChfPass) pass = chf_command_load_pass(project, experiment, pass_name, error);
    int item = pass != NULL ? chf_score_plot_find(pass, key, error) : -1;
    g_autoptr(ChfScores) scores = item >= 0 ? chf_scores_new(pass) : NULL;
    return scores != NULL && chf_scores_update(scores, project, error)
               ? chf_score_plot(scores, item)
               : NULL;
}

static ChfPlot *plot_experiment(ChfProject *project, ChfExperiment *experiment, const char *key,
                                ChfRunChoice *run, GError **error) {
    const ChfGame *game = experiment->design->game;
    int run_chart = game->has_census ? chf_choices_find(chf_run_charts, key) : -1;
    if (run_chart >= 0) {
        return chf_run_choice_plot(run, project, experiment, run_chart, error);
    }
    const ChfChartRecipe *sketch = chf_run_choice_find_sketch(run, game, key);
    if (sketch != NULL) {
        return chf_run_choice_sketch(run, project, experiment, sketch, error);
    }
    int league_chart = chf_league_chart_find(experiment->design, key);
    g_autofree char *league = league_chart >= 0 ? g_steal_pointer(&run->condition) : NULL;
    if (!chf_run_choice_check_unused(run, error)) {
        return NULL;
    }
    return league_chart >= 0
               ? chf_league_chart_plot(project, experiment->design, league_chart, league, error)
               : plot_results(project, experiment, key, error);
}

gboolean chf_command_figure(const ChfCommand *command, char **arguments, GError **error) {
    g_autofree char *output = NULL;
    g_autofree char *pass_name = NULL;
    g_auto(ChfRunChoice) run = {0};
    ChfFigureSize size = CHF_FIGURE_SIZE_DEFAULT;
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_("A .png, .pdf or .svg file"),
         N_("FILE")},
        {"width-mm", 0, 0, G_OPTION_ARG_DOUBLE, &size.width_mm, N_("Width (default: 160)"), "W"},
        {"height-mm", 0, 0, G_OPTION_ARG_DOUBLE, &size.height_mm, N_("Height (default: 110)"), "H"},
        {"dpi", 0, 0, G_OPTION_ARG_DOUBLE, &size.dpi, N_("A PNG’s resolution (default: 300)"), "D"},
        {"pass", 0, 0, G_OPTION_ARG_FILENAME, &pass_name,
         N_("Draw this scoring pass’s item called CHART"), N_("PASS")},
        {"condition", 0, 0, G_OPTION_ARG_FILENAME, &run.condition,
         N_("For a chart of one run or a tournament: its condition, as in the tables (default: the "
            "first)"),
         N_("LABEL")},
        {"replication", 0, 0, G_OPTION_ARG_FILENAME, &run.replication,
         N_("Its replication (default: 1)"), "R"},
        {"object", 0, 0, G_OPTION_ARG_FILENAME, &run.object,
         N_("The object whose names are drawn (default: 1)"), "K"},
        {"step", 0, 0, G_OPTION_ARG_FILENAME, &run.step,
         N_("When the network is drawn (default: just before the winner has a majority)"), "S"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) operands = chf_command_parse(command, options, arguments, error);
    if (operands == NULL) {
        return FALSE;
    }
    if (output == NULL) {
        return chf_refuse(error, _("name the figure’s file with -o"));
    }
    g_autoptr(ChfProject) project = NULL;
    g_autoptr(ChfExperiment) experiment = chf_figure_check(output, &size, error)
                                              ? chf_command_open(operands, TRUE, &project, error)
                                              : NULL;
    if (experiment == NULL || !chf_project_check_output(project, output, error)) {
        return FALSE;
    }
    if (pass_name != NULL && !chf_run_choice_check_unused(&run, error)) {
        return FALSE;
    }
    g_autoptr(ChfPlot) plot = pass_name != NULL
                                  ? plot_scores(project, experiment, pass_name, operands[2], error)
                                  : plot_experiment(project, experiment, operands[2], &run, error);
    return plot != NULL && chf_figure_save(plot, output, &size, error);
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

static gboolean verify_experiment(ChfProject *project, const ChfListing *listing, GError **error) {
    g_autoptr(ChfExperiment) experiment = chf_experiment_load(project, listing->id, error);
    g_autoptr(GPtrArray) passes = verify_runs(project, experiment, listing->name, error)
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
    g_auto(GStrv) operands = chf_command_parse(command, NULL, arguments, error);
    g_autoptr(ChfProject) project = operands != NULL ? chf_project_open(operands[0], error) : NULL;
    g_autoptr(GPtrArray) listings = project != NULL ? chf_experiments_list(project, error) : NULL;
    gboolean sound = listings != NULL;
    for (guint i = 0; sound && i < listings->len; i++) {
        const ChfListing *listing = listings->pdata[i];
        sound = !listing->launched || verify_experiment(project, listing, error);
    }
    return sound;
}
