/* The commands that show rubrics and keep scoring passes. */
#include "cli/chf-cli.h"
#include "core/chf-error.h"
#include "core/chf-settings.h"
#include "scoring/chf-built-in-rubrics.h"
#include "scoring/chf-coding.h"

#include <glib/gi18n.h>
#include <stdio.h>

gboolean chf_command_rubric(const ChfCommand *command, char **arguments, GError **error) {
    g_auto(GStrv) operands = chf_command_parse(command, NULL, arguments, error);
    if (operands == NULL) {
        return FALSE;
    }
    const ChfGame *game = chf_game_find(operands[0]);
    if (game == NULL) {
        return chf_settings_refuse_game(error);
    }
    if (operands[1] != NULL) {
        g_autoptr(JsonObject) rubric = chf_built_in_rubric(game, operands[1], error);
        if (rubric != NULL) {
            chf_command_print_json(rubric);
        }
        return rubric != NULL;
    }
    g_autoptr(GPtrArray) rubrics = chf_built_in_rubrics(game, 0);
    for (guint i = 0; i < rubrics->len; i++) {
        printf("%s\t%s\n", json_object_get_string_member(rubrics->pdata[i], "name"),
               json_object_get_string_member(rubrics->pdata[i], "description"));
    }
    if (rubrics->len == 0) {
        fprintf(stderr, "%s\n", _("This game has no built-in rubric."));
    }
    return TRUE;
}

ChfPass *chf_command_load_pass(ChfProject *project, ChfExperiment *experiment, const char *name,
                               GError **error) {
    g_autoptr(GPtrArray) passes = chf_passes_load(project, experiment, error);
    ChfPass *pass = passes != NULL ? chf_passes_find(passes, name) : NULL;
    if (passes == NULL || pass != NULL) {
        return pass != NULL ? chf_pass_ref(pass) : NULL;
    }
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < passes->len; i++) {
        g_string_append_printf(names, "%s“%s”", i > 0 ? ", " : "",
                               ((ChfPass *)passes->pdata[i])->name);
    }
    chf_refuse(error, _("there is no pass called “%s”; the experiment has %s"), name,
               names->len > 0 ? names->str : _("none"));
    return NULL;
}

static gboolean list_passes(ChfProject *project, ChfExperiment *experiment, GError **error) {
    g_autoptr(GPtrArray) passes = chf_passes_load(project, experiment, error);
    for (guint i = 0; passes != NULL && i < passes->len; i++) {
        const ChfPass *pass = passes->pdata[i];
        ChfPassProgress progress;
        if (!chf_pass_read_progress(project, pass, &progress, error)) {
            return FALSE;
        }
        g_autofree char *runs = chf_tally_describe(&progress.tally, progress.ready);
        g_autofree char *spend = chf_spend_describe(&progress.tally.spend, pass->scoring->design);
        printf("%s\t%s\t%s\n", pass->name, runs, spend);
    }
    return passes != NULL;
}

/* A person's codes cannot be bought again. */
static gboolean check_no_codes_go(ChfProject *project, const ChfPass *pass, GError **error) {
    gint64 coded = 0;
    return chf_codes_count_unshared(project, pass->id, &coded, error) &&
           (coded == 0 ||
            chf_refuse(error,
                       _("the codes of %ld of its runs would go with “%s”; first add another pass "
                         "with its rubric to keep them, or give --with-codes"),
                       (long)coded, pass->name));
}

gboolean chf_command_pass(const ChfCommand *command, char **arguments, GError **error) {
    enum { LIST, SHOW, DELETE };
    static const ChfChoice verbs[] = {
        [LIST] = {"list"}, [SHOW] = {"show"}, [DELETE] = {"delete"}, {NULL}};
    gboolean with_codes = FALSE;
    const GOptionEntry options[] = {
        {"with-codes", 0, 0, G_OPTION_ARG_NONE, &with_codes,
         N_("Delete the pass though a person’s codes go with it")},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) operands = chf_command_parse(command, options, arguments, error);
    if (operands == NULL) {
        return FALSE;
    }
    int verb = chf_choices_find(verbs, operands[0]);
    if (verb < 0 || (verb == LIST) != (operands[3] == NULL)) {
        return chf_command_refuse_usage(command, error);
    }
    g_autoptr(ChfProject) project = NULL;
    g_autoptr(ChfExperiment) experiment =
        chf_command_open(operands + 1, verb != DELETE, &project, error);
    if (experiment == NULL || verb == LIST) {
        return experiment != NULL && list_passes(project, experiment, error);
    }
    g_autoptr(ChfPass) pass = chf_command_load_pass(project, experiment, operands[3], error);
    if (pass != NULL && verb == SHOW) {
        chf_command_print_json(pass->json);
        return TRUE;
    }
    return pass != NULL && (with_codes || check_no_codes_go(project, pass, error)) &&
           chf_pass_delete(project, pass->id, error);
}
