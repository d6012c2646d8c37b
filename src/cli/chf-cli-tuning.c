/* Exports fine-tuning data. Its options are made from their descriptors. */
#include "cli/chf-cli.h"
#include "core/chf-error.h"
#include "paper/tuning/chf-tuning.h"

#include <glib/gi18n.h>
#include <stdio.h>

#define MOST_OPTIONS 16

typedef struct {
    GOptionEntry entries[MOST_OPTIONS + 1];
    char *names[MOST_OPTIONS], *hints[MOST_OPTIONS], *texts[MOST_OPTIONS];
    gboolean flags[MOST_OPTIONS];
} Options;

static void options_clear(Options *self) {
    for (int i = 0; i < MOST_OPTIONS; i++) {
        g_free(self->names[i]);
        g_free(self->hints[i]);
        g_free(self->texts[i]);
    }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static char *option_name(const char *key) {
    return g_strdelimit(g_strdup(key), "_", '-');
}

static char *hint_for(const ChfParam *param) {
    if (param->choices == NULL) {
        return param->type == CHF_PARAM_CHOICE ? g_ascii_strup(param->key, -1) : g_strdup("N");
    }
    GString *hint = g_string_new(NULL);
    for (const ChfChoice *choice = param->choices; choice->key != NULL; choice++) {
        g_string_append(g_string_append(hint, hint->len > 0 ? "|" : ""), choice->key);
    }
    return g_string_free(hint, FALSE);
}

static void describe_options(Options *self) {
    const ChfParam *params = chf_tuning_params(NULL);
    for (int i = 0; params[i].key != NULL; i++) {
        gboolean is_flag = params[i].type == CHF_PARAM_BOOLEAN;
        self->names[i] = option_name(params[i].key);
        self->hints[i] = is_flag ? NULL : hint_for(&params[i]);
        self->entries[i] = (GOptionEntry){
            self->names[i],
            .arg = is_flag ? G_OPTION_ARG_NONE : G_OPTION_ARG_STRING,
            is_flag ? (gpointer)&self->flags[i] : (gpointer)&self->texts[i],
            params[i].help,
            self->hints[i],
        };
    }
}

/* What is no number stays text, for the descriptor to refuse. */
static JsonNode *value_of(const char *text) {
    char *end = NULL;
    double number = g_ascii_strtod(text, &end);
    return *text != '\0' && *end == '\0' && isfinite(number) ? chf_json_new_number(number)
                                                             : chf_json_new_string(text);
}

static gboolean read_options(const Options *self, const ChfDesign *design,
                             ChfTuningOptions *options, GError **error) {
    const ChfParam *params = chf_tuning_params(NULL);
    g_autoptr(JsonObject) given = json_object_new();
    for (int i = 0; params[i].key != NULL; i++) {
        if (self->flags[i] || self->texts[i] != NULL) {
            json_object_set_member(given, params[i].key,
                                   self->flags[i] ? chf_json_literal("true")
                                                  : value_of(self->texts[i]));
        }
    }
    g_autoptr(GError) failure = NULL;
    if (chf_tuning_options_read(options, design, given, &failure)) {
        return TRUE;
    }
    if (chf_error_path(failure) == NULL) {
        return chf_refuse(error, "%s", failure->message);
    }
    g_autofree char *name = option_name(chf_error_path(failure));
    return chf_refuse(error, "--%s: %s", name, chf_error_cause(failure));
}

gboolean chf_command_export_tuning(const ChfCommand *command, char **arguments, GError **error) {
    ChfTuningExport export = {.cancellable = chf_command_cancel_on_signals()};
    g_auto(Options) given = {0};
    describe_options(&given);
    g_auto(GStrv) operands = chf_command_parse(command, given.entries, arguments, error);
    g_autoptr(ChfProject) project = NULL;
    g_autoptr(ChfExperiment) experiment =
        operands != NULL ? chf_command_open(operands, TRUE, &project, error) : NULL;
    g_auto(ChfTuningOptions) options = {0};
    if (experiment == NULL || !read_options(&given, experiment->design, &options, error)) {
        return FALSE;
    }
    export.options = &options;
    export.folder = operands[2];
    ChfTuningCounts counts;
    if (!chf_tuning_export(project, experiment, &export, &counts, error)) {
        return FALSE;
    }
    g_autofree char *manifest = chf_tuning_manifest(experiment, &options, &counts);
    g_autofree char *notes = chf_tuning_notes(&counts);
    fputs(manifest, stdout);
    if (notes != NULL) {
        fprintf(stderr, "%s\n", notes);
    }
    return TRUE;
}
