/* The commands that take an experiment to a cluster and back. */
#include "cli/chf-sitting.h"
#include "core/chf-error.h"
#include "paper/chf-cluster.h"
#include "store/chf-merge.h"

#include <glib/gi18n.h>
#include <stdio.h>

enum { SHARDS, CORES, HOURS, N_SETTINGS };

/* With any edits that were made in the window since it was last run. */
static ChfDesign *read_stored_design(const char *path, const char *name, GError **error) {
    g_autoptr(ChfProject) project = chf_project_open(path, error);
    g_autoptr(GPtrArray) listings = project != NULL ? chf_experiments_list(project, error) : NULL;
    for (guint i = 0; listings != NULL && i < listings->len; i++) {
        const ChfListing *listing = listings->pdata[i];
        if (g_strcmp0(listing->name, name) == 0) {
            return chf_cluster_design(project, listing->id, listing->json, error);
        }
    }
    if (listings != NULL) {
        chf_refuse(error, _("there is no experiment called “%s”"), name);
    }
    return NULL;
}

gboolean chf_command_export_cluster(const ChfCommand *command, char **arguments, GError **error) {
    gint64 values[N_SETTINGS];
    GOptionEntry options[N_SETTINGS + 1] = {0};
    for (int i = 0; i < N_SETTINGS; i++) {
        const ChfParam *param = &chf_cluster_params[i];
        values[i] = g_ascii_strtoll(param->fallback, NULL, 10);
        options[i] =
            (GOptionEntry){param->key, 0, 0, G_OPTION_ARG_INT64, &values[i], param->help, "N"};
    }
    g_auto(GStrv) operands = chf_command_parse(command, options, arguments, error);
    if (operands == NULL) {
        return FALSE;
    }
    g_autoptr(JsonObject) given = json_object_new();
    for (int i = 0; i < N_SETTINGS; i++) {
        json_object_set_int_member(given, chf_cluster_params[i].key, values[i]);
    }
    g_autoptr(ChfDesign) design = operands[2] != NULL
                                      ? read_stored_design(operands[0], operands[1], error)
                                      : chf_command_read_design(operands[0], error);
    return design != NULL &&
           chf_cluster_export(design, given, operands[g_strv_length(operands) - 1], error);
}

gboolean chf_command_merge(const ChfCommand *command, char **arguments, GError **error) {
    ChfMergeOrder order = {.cancellable = chf_command_cancel_on_signals()};
    const GOptionEntry options[] = {chf_new_model_option(&order.accept_new_model),
                                    G_OPTION_ENTRY_NULL};
    g_auto(GStrv) operands = chf_command_parse(command, options, arguments, error);
    if (operands == NULL) {
        return FALSE;
    }
    order.paths = (const char *const *)operands + 1;
    g_autoptr(GArray) results = chf_merge(operands[0], &order, error);
    gboolean is_whole = results != NULL;
    for (guint i = 0; results != NULL && i < results->len; i++) {
        const ChfMerged *merged = &g_array_index(results, ChfMerged, i);
        fprintf(stderr, "%s\n", merged->summary);
        is_whole &= merged->is_whole;
    }
    if (results != NULL && !is_whole) {
        g_set_error_literal(error, CHF_ERROR, CHF_ERROR_SHARDS, _("some shards are not yet in"));
    }
    return is_whole;
}
