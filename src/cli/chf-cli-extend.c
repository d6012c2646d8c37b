/* Gives a stored experiment more replications or levels, and plays them. */
#include "cli/chf-sitting.h"
#include "core/chf-error.h"
#include "core/chf-extension.h"

#include <glib/gi18n.h>

static ChfDesign *extend(const ChfDesign *design, gint64 replications, GStrv levels,
                         GError **error) {
    g_autoptr(JsonObject) json = chf_json_copy_object(design->json);
    if (replications != 0) {
        json_object_set_int_member(json, "replications", replications);
    }
    for (char **level = levels; level != NULL && *level != NULL; level++) {
        g_auto(GStrv) parts = g_strsplit(*level, "=", 2);
        if (g_strv_length(parts) < 2 || !g_utf8_validate(*level, -1, NULL)) {
            chf_refuse(error, _("--level takes FACTOR=LEVEL"));
            return NULL;
        }
        if (!chf_design_add_typed_level(json, parts[0], parts[1], error)) {
            return NULL;
        }
    }
    g_autoptr(ChfDesign) extended = chf_design_new(json, error);
    g_autoptr(GError) failure = NULL;
    if (extended != NULL && !chf_design_check_extends(design, extended, &failure)) {
        chf_refuse(error, "%s", failure->message);
        return NULL;
    }
    return g_steal_pointer(&extended);
}

gboolean chf_command_extend(const ChfCommand *command, char **arguments, GError **error) {
    g_auto(ChfSitting) sitting = chf_sitting_make();
    gint64 replications = 0;
    g_auto(GStrv) levels = NULL;
    const GOptionEntry options[] = {
        {"replications", 0, 0, G_OPTION_ARG_INT64, &replications,
         N_("The runs that each condition is to have in all"), "N"},
        {"level", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &levels, N_("Add a level to a factor"),
         N_("FACTOR=LEVEL")},
        CHF_SITTING_OPTIONS(sitting),
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) operands = chf_command_parse(command, options, arguments, error);
    if (operands == NULL || !chf_sitting_begin(&sitting, error)) {
        return FALSE;
    }
    if (replications == 0 && levels == NULL) {
        return chf_refuse(error, _("give --replications, --level or both"));
    }
    g_autoptr(ChfProject) project = NULL;
    g_autoptr(ChfExperiment) stored = chf_command_open(operands, FALSE, &project, error);
    g_autoptr(ChfDesign) design =
        stored != NULL && chf_design_check_not_imported(stored->design, error)
            ? extend(stored->design, replications, levels, error)
            : NULL;
    if (design == NULL) {
        return FALSE;
    }
    g_autoptr(GPtrArray) designs = g_ptr_array_new();
    g_ptr_array_add(designs, design);
    g_autoptr(ChfExperiment) experiment = chf_sitting_check_keys(&sitting, designs, error)
                                              ? chf_experiment_launch(project, design, error)
                                              : NULL;
    return experiment != NULL && chf_sitting_run(&sitting, project, experiment, error);
}
