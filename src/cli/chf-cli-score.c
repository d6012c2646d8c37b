/* The command that runs scoring passes. */
#include "analysis/chf-pass-plan.h"
#include "analysis/chf-scores.h"
#include "cli/chf-sitting.h"
#include "core/chf-error.h"

#include <glib/gi18n.h>
#include <stdio.h>

/* A rubric whose name ends in .json is a file, beside the pass's. */
static gboolean take_in_rubric(JsonObject *json, const char *pass_path, GError **error) {
    const char *name = chf_json_as_string(json_object_get_member(json, "rubric"));
    if (name == NULL || !g_str_has_suffix(name, ".json")) {
        return TRUE;
    }
    g_autofree char *absolute = g_canonicalize_filename(pass_path, NULL);
    g_autofree char *folder = g_path_get_dirname(absolute);
    g_autofree char *path = g_canonicalize_filename(name, folder);
    JsonObject *rubric = chf_design_read_file(path, error);
    if (rubric == NULL) {
        g_prefix_error(error, "%s: ", name);
        return FALSE;
    }
    json_object_set_object_member(json, "rubric", rubric);
    return TRUE;
}

static ChfPass *read_pass(ChfExperiment *experiment, const char *path, GError **error) {
    g_autoptr(JsonObject) json = chf_design_read_file(path, error);
    ChfPass *pass = json != NULL && take_in_rubric(json, path, error)
                        ? chf_pass_new(experiment, json, error)
                        : NULL;
    if (pass == NULL) {
        g_prefix_error(error, "%s: ", path);
    }
    return pass;
}

static gboolean print_estimate(ChfProject *project, const ChfPass *wanted, const ChfPass *stored,
                               GError **error) {
    ChfPassProgress progress = {0};
    ChfPassPlan plan;
    if ((stored != NULL && !chf_pass_read_progress(project, stored, &progress, error)) ||
        (progress.frozen && !chf_pass_check_change(stored, wanted, error)) ||
        !chf_pass_plan(project, wanted, stored, &plan, error)) {
        return FALSE;
    }
    g_autofree char *cost = chf_span_describe_usd(plan.usd);
    printf(_("Pass: %s\nRuns left: %'ld\nCalls: %'.0f\nCost: %s\n"), wanted->name, (long)plan.runs,
           plan.calls, cost);
    return TRUE;
}

static gboolean print_preview(ChfProject *project, const ChfPass *pass, GError **error) {
    g_autoptr(GPtrArray) calls = chf_pass_preview(project, pass, error);
    if (calls != NULL && calls->len == 0) {
        printf("==== %s ====\n%s\n", pass->name,
               pass->scorer == CHF_SCORER_JUDGE ? _("No run was found with anything to judge.")
                                                : _("The keyword scorer sends nothing."));
    }
    for (guint i = 0; calls != NULL && i < calls->len; i++) {
        const ChfCall *call = calls->pdata[i];
        printf(_("==== %s: call %u of %u for one run ====\n"), pass->name, i + 1, calls->len);
        chf_command_print_messages(call->system, call->user);
    }
    return calls != NULL;
}

static gboolean print_gaps(ChfProject *project, ChfPass *pass, GError **error) {
    g_autoptr(ChfScores) scores = chf_scores_new(pass);
    if (!chf_scores_update(scores, project, error)) {
        return FALSE;
    }
    gint64 scored = 0;
    gint64 unscored = 0;
    gint64 too_long = 0;
    gint64 waiting = chf_design_count_runs(pass->subject->design);
    for (guint cell = 0; cell < pass->subject->design->conditions->len; cell++) {
        waiting -= scores->cells[cell].runs;
        too_long += scores->cells[cell].too_long;
        for (guint item = 0; item < pass->rubric->n_items; item++) {
            scored += scores->cells[cell].items[item].scored;
            unscored += scores->cells[cell].items[item].unscored;
        }
    }
    fprintf(stderr, _("Verdicts: %'ld. Unscored: %'ld.\n"), (long)scored, (long)unscored);
    if (too_long > 0) {
        fprintf(stderr, _("Runs too long to score: %'ld.\n"), (long)too_long);
    }
    if (waiting > 0) {
        fprintf(stderr, _("Runs left until the experiment has got further: %'ld.\n"),
                (long)waiting);
    }
    return TRUE;
}

static gboolean run_pass(const ChfSitting *sitting, ChfProject *project, const ChfPass *wanted,
                         const ChfPass *stored, GError **error) {
    g_autoptr(ChfPass) pass =
        chf_pass_save(project, wanted, stored != NULL ? stored->id : 0, error);
    return pass != NULL && chf_sitting_run(sitting, project, pass->scoring, error) &&
           print_gaps(project, pass, error);
}

/* The pass in the file, or else the one that is named, or else all. */
static GPtrArray *choose_passes(ChfProject *project, ChfExperiment *experiment, GPtrArray *stored,
                                const char *path, const char *name, GError **error) {
    if (path != NULL && name != NULL) {
        chf_refuse(error, _("give either a pass’s file or --pass"));
        return NULL;
    }
    if (path == NULL && name == NULL) {
        return stored->len > 0 ||
                       chf_refuse(error, _("“%s” has no scoring pass yet; give one’s file"),
                                  experiment->design->name)
                   ? g_ptr_array_ref(stored)
                   : NULL;
    }
    ChfPass *pass = path != NULL ? read_pass(experiment, path, error)
                                 : chf_command_load_pass(project, experiment, name, error);
    if (pass == NULL) {
        return NULL;
    }
    GPtrArray *passes = g_ptr_array_new_with_free_func((GDestroyNotify)chf_pass_unref);
    g_ptr_array_add(passes, pass);
    return passes;
}

static gboolean check_keys(const ChfSitting *sitting, GPtrArray *passes, GError **error) {
    g_autoptr(GPtrArray) designs = g_ptr_array_new();
    for (guint i = 0; i < passes->len; i++) {
        g_ptr_array_add(designs, ((ChfPass *)passes->pdata[i])->scoring->design);
    }
    return chf_sitting_check_keys(sitting, designs, error);
}

gboolean chf_command_score(const ChfCommand *command, char **arguments, GError **error) {
    g_auto(ChfSitting) sitting = chf_sitting_make();
    g_autofree char *name = NULL;
    gboolean estimate = FALSE;
    gboolean preview = FALSE;
    const GOptionEntry options[] = {
        CHF_SITTING_OPTIONS(sitting),
        {"pass", 0, 0, G_OPTION_ARG_FILENAME, &name, N_("Resume only this pass"), N_("PASS")},
        {"estimate", 0, 0, G_OPTION_ARG_NONE, &estimate,
         N_("Print the calls and cost that are left, and send nothing")},
        {"preview", 0, 0, G_OPTION_ARG_NONE, &preview,
         N_("Print what the judge would be sent for one run, and send nothing")},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) operands = chf_command_parse(command, options, arguments, error);
    gboolean only_reads = estimate || preview;
    g_autoptr(ChfProject) project = NULL;
    g_autoptr(ChfExperiment) experiment =
        operands != NULL && (only_reads || chf_sitting_begin(&sitting, error))
            ? chf_command_open(operands, only_reads, &project, error)
            : NULL;
    g_autoptr(GPtrArray) stored = experiment ? chf_passes_load(project, experiment, error) : NULL;
    g_autoptr(GPtrArray) passes =
        stored != NULL ? choose_passes(project, experiment, stored, operands[2], name, error)
                       : NULL;
    gboolean going = passes != NULL && (only_reads || check_keys(&sitting, passes, error));
    for (guint i = 0; going && i < passes->len; i++) {
        const ChfPass *pass = passes->pdata[i];
        const ChfPass *namesake = chf_passes_find(stored, pass->name);
        going = (!preview || print_preview(project, pass, error)) &&
                (!estimate || print_estimate(project, pass, namesake, error)) &&
                (only_reads || run_pass(&sitting, project, pass, namesake, error));
    }
    return going;
}
