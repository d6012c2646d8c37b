/* `figures`: looks after a project's saved figures. */
#include "charts/chf-saved-figure.h"
#include "cli/chf-cli.h"

#include <glib/gi18n.h>
#include <stdio.h>

static void describe_view(const ChfView *view, ChfProject *project, GString *text) {
    g_string_append(text, view->chart != NULL ? view->chart : view->metric);
    if (view->against != NULL) {
        g_string_append_printf(text, _(" against %s"), view->against);
    }
    for (guint i = 0; i < view->n_experiments; i++) {
        g_autofree char *name = chf_experiment_find_name(project, view->experiments[i], NULL);
        g_string_append(g_string_append(text, i == 0 ? " (" : ", "), name != NULL ? name : "?");
    }
    g_string_append_c(text, ')');
}

static gboolean list_figures(ChfProject *project, GError **error) {
    g_autoptr(GPtrArray) figures = chf_saved_figures_load(project, error);
    for (guint i = 0; figures != NULL && i < figures->len; i++) {
        const ChfSavedFigure *figure = figures->pdata[i];
        g_autoptr(GString) text = g_string_new(NULL);
        for (guint j = 0; j < figure->views->len; j++) {
            describe_view(figure->views->pdata[j], project,
                          g_string_append(text, j > 0 ? "; " : ""));
        }
        if (figure->damage != NULL) {
            g_string_append_printf(text, _("cannot be read: %s"), figure->damage);
        } else if (figure->lost_experiment) {
            g_string_append_printf(text, "\t%s", _("without an experiment that was deleted"));
        }
        printf("%s\t%s\n", figure->name, text->str);
    }
    return figures != NULL;
}

static gboolean show_figure(const ChfSavedFigure *figure, ChfProject *project, GError **error) {
    g_autoptr(JsonObject) json = chf_saved_figure_check_sound(figure, error)
                                     ? chf_saved_figure_to_json(figure, project, error)
                                     : NULL;
    if (json != NULL) {
        chf_command_print_json(json);
    }
    return json != NULL;
}

gboolean chf_command_figures(const ChfCommand *command, char **arguments, GError **error) {
    enum { LIST, SHOW, RENAME, DELETE };
    static const ChfChoice verbs[] = {
        [LIST] = {"list"}, [SHOW] = {"show"}, [RENAME] = {"rename"}, [DELETE] = {"delete"}, {NULL}};
    static const guint n_operands[] = {[LIST] = 2, [SHOW] = 3, [RENAME] = 4, [DELETE] = 3};
    g_auto(GStrv) operands = chf_command_parse(command, NULL, arguments, error);
    if (operands == NULL) {
        return FALSE;
    }
    int verb = chf_choices_find(verbs, operands[0]);
    if (verb < 0 || g_strv_length(operands) != n_operands[verb]) {
        return chf_command_refuse_usage(command, error);
    }
    g_autoptr(ChfProject) project = chf_project_open(operands[1], error);
    if (project == NULL || verb == LIST) {
        return project != NULL && list_figures(project, error);
    }
    g_autoptr(ChfSavedFigure) figure = chf_saved_figure_load(project, operands[2], error);
    return figure != NULL &&
           (verb == SHOW     ? show_figure(figure, project, error)
            : verb == RENAME ? chf_figures_rename(project, figure->id, operands[3], error)
                             : chf_figures_delete(project, figure->id, error));
}
