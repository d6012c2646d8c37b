/* The commands that play runs. */
#include "analysis/chf-forecast.h"
#include "analysis/chf-pilot.h"
#include "analysis/chf-twin-note.h"
#include "cli/chf-sitting.h"
#include "core/chf-error.h"

#include <glib/gi18n.h>
#include <stdio.h>

typedef struct {
    const char *path;
    ChfSitting *sitting;
    ChfShard shard;
    int pilot_runs; /* 0 for the experiment itself */
} Request;

static gboolean run_pilot(ChfProject *project, const ChfDesign *design, Request *request,
                          GError **error) {
    g_autoptr(ChfExperiment) pilot =
        chf_pilot_launch(project, design, (guint)request->pilot_runs, error);
    g_auto(ChfForecast) forecast = {0};
    if (pilot == NULL || !chf_sitting_run(request->sitting, project, pilot, error) ||
        !chf_forecast_read(project, design, &forecast, error)) {
        return FALSE;
    }
    g_autofree char *calls = chf_span_describe_count(forecast.calls);
    g_autofree char *cost = chf_span_describe_usd(forecast.usd);
    g_autofree char *time = chf_span_describe_time(forecast.seconds);
    printf(_("Runs left: %'ld\nCalls: %s\nCost: %s\nTime: %s\n"), (long)forecast.runs, calls, cost,
           time);
    return TRUE;
}

static gboolean run_design(Request *request, const char *design_path, GError **error) {
    g_autoptr(ChfDesign) design = chf_command_read_design(design_path, error);
    if (design == NULL) {
        return FALSE;
    }
    g_autoptr(GPtrArray) designs = g_ptr_array_new();
    g_ptr_array_add(designs, design);
    if ((request->pilot_runs > 0 && !chf_pilot_check(design, error)) ||
        (request->shard.count > 0 && !chf_shard_check_design(design, error)) ||
        !chf_sitting_check_keys(request->sitting, designs, error)) {
        return FALSE;
    }
    g_autofree char *warning = chf_twins_warn(design);
    if (warning != NULL) {
        fprintf(stderr, "%s: %s\n", design->name, warning);
    }
    g_autoptr(ChfProject) project = chf_project_open_or_create(request->path, error);
    if (project != NULL && request->pilot_runs > 0) {
        return run_pilot(project, design, request, error);
    }
    g_autoptr(ChfExperiment) experiment =
        project != NULL ? chf_experiment_launch_shard(project, design, request->shard, error)
                        : NULL;
    return experiment != NULL && chf_sitting_run(request->sitting, project, experiment, error);
}

/* An address or a price that was corrected in the window applies here too. Other edits there ask
 * for runs that nobody has started. */
static ChfExperiment *load_to_resume(ChfProject *project, const ChfListing *listing,
                                     GError **error) {
    g_autoptr(ChfExperiment) stored = chf_experiment_load(project, listing->id, error);
    if (stored == NULL || !listing->has_draft) {
        return g_steal_pointer(&stored);
    }
    g_autoptr(ChfDesign) edited = chf_design_new(listing->json, NULL);
    if (edited != NULL && chf_design_count_runs(edited) == listing->planned &&
        chf_design_check_extends(stored->design, edited, NULL)) {
        return chf_experiment_launch(project, edited, error);
    }
    fprintf(stderr,
            _("%s: resuming as it was last run, without the edits since made in the window\n"),
            listing->name);
    return g_steal_pointer(&stored);
}

static GPtrArray *load_unfinished(ChfProject *project, GError **error) {
    g_autoptr(GPtrArray) listings = chf_experiments_list(project, error);
    g_autoptr(GPtrArray) unfinished =
        g_ptr_array_new_with_free_func((GDestroyNotify)chf_experiment_unref);
    for (guint i = 0; listings != NULL && i < listings->len; i++) {
        const ChfListing *listing = listings->pdata[i];
        if (!listing->launched) {
            fprintf(stderr, _("%s: a draft that was never started, and is left as it is\n"),
                    listing->name);
        } else if (listing->finished < listing->planned) {
            ChfExperiment *experiment = load_to_resume(project, listing, error);
            if (experiment == NULL) {
                return NULL;
            }
            g_ptr_array_add(unfinished, experiment);
        }
    }
    return listings != NULL ? g_steal_pointer(&unfinished) : NULL;
}

static gboolean resume_all(Request *request, GError **error) {
    g_autoptr(ChfProject) project = chf_project_open(request->path, error);
    g_autoptr(GPtrArray) unfinished = project != NULL ? load_unfinished(project, error) : NULL;
    if (unfinished == NULL) {
        return FALSE;
    }
    g_autoptr(GPtrArray) designs = g_ptr_array_new();
    for (guint i = 0; i < unfinished->len; i++) {
        g_ptr_array_add(designs, ((ChfExperiment *)unfinished->pdata[i])->design);
    }
    if (unfinished->len == 0) {
        fprintf(stderr, "%s\n", _("Nothing is unfinished."));
    }
    gboolean going = chf_sitting_check_keys(request->sitting, designs, error);
    /* An experiment that waits for a person holds up no other. */
    g_autoptr(GError) cause = NULL;
    for (guint i = 0; going && i < unfinished->len; i++) {
        g_autoptr(GError) stop = NULL;
        if (!chf_sitting_run(request->sitting, project, unfinished->pdata[i], &stop)) {
            going = g_error_matches(stop, CHF_ERROR, CHF_ERROR_PERSON);
            g_clear_error(&cause);
            cause = g_steal_pointer(&stop);
        }
    }
    if (cause != NULL) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return FALSE;
    }
    return going;
}

static gboolean play(const ChfCommand *command, char **arguments, gboolean pilot, GError **error) {
    g_auto(ChfSitting) sitting = chf_sitting_make();
    Request request = {.sitting = &sitting, .pilot_runs = pilot ? CHF_PILOT_RUNS : 0};
    g_autofree char *shard = NULL;
    const GOptionEntry options[] = {
        CHF_SITTING_OPTIONS(sitting),
        pilot ? (GOptionEntry){"runs", 0, 0, G_OPTION_ARG_INT, &request.pilot_runs,
                               N_("About how many runs to play (default: 8)"), "N"}
              : (GOptionEntry){"play", 0, 0, G_OPTION_ARG_NONE, &sitting.takes_seat,
                               N_("Take a person’s seat, and read its moves from standard input")},
        pilot ? (GOptionEntry)G_OPTION_ENTRY_NULL
              : (GOptionEntry){"shard", 0, 0, G_OPTION_ARG_STRING, &shard,
                               N_("Run only the I-th of N parts, for merging later"), "I/N"},
        {"without-shards", 0, 0, G_OPTION_ARG_NONE, &sitting.without_shards,
         N_("Buy the runs of shards that have not been merged")},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) operands = chf_command_parse(command, options, arguments, error);
    if (operands == NULL || !chf_sitting_begin(&sitting, error)) {
        return FALSE;
    }
    if (pilot && (request.pilot_runs < 2 || request.pilot_runs > CHF_PILOT_MAX_RUNS)) {
        return chf_refuse(error, _("--runs must be from 2 to %d"), CHF_PILOT_MAX_RUNS);
    }
    if (shard != NULL && operands[1] == NULL) {
        return chf_refuse(error,
                          _("--shard needs a design; without both, a shard resumes as it began"));
    }
    if (shard != NULL && !chf_shard_parse(shard, &request.shard, error)) {
        return FALSE;
    }
    request.path = operands[0];
    return operands[1] != NULL ? run_design(&request, operands[1], error)
                               : resume_all(&request, error);
}

gboolean chf_command_run(const ChfCommand *command, char **arguments, GError **error) {
    return play(command, arguments, FALSE, error);
}

gboolean chf_command_pilot(const ChfCommand *command, char **arguments, GError **error) {
    return play(command, arguments, TRUE, error);
}
