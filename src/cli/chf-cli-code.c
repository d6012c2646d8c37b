/* The command that hands out a blind sample as JSON, and takes the same JSON back with its labels.
 */
#include "cli/chf-cli.h"
#include "core/chf-error.h"
#include "scoring/chf-coding.h"

#include <glib/gi18n.h>
#include <stdio.h>

#define CHECK_LENGTH 12

/* A run as it is handed out. */
typedef struct {
    ChfSheet *sheet;
    char *text;
    char *check; /* tells it from a run of the same number in another sample */
} Form;

static void form_clear(Form *self) {
    g_clear_pointer(&self->sheet, chf_sheet_free);
    g_free(self->text);
    g_free(self->check);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Form, form_clear)

static gboolean form_load(Form *self, ChfProject *project, const ChfPass *pass,
                          const ChfCodedRun *run, GError **error) {
    self->sheet = chf_coding_load(project, pass, run, error);
    if (self->sheet == NULL) {
        return FALSE;
    }
    GString *instructions = g_string_new(NULL);
    g_autoptr(GString) transcript = g_string_new("\n\n");
    chf_coding_word(pass, self->sheet, instructions, transcript);
    self->text = g_string_free(g_string_append(instructions, transcript->str), FALSE);
    self->check = g_compute_checksum_for_string(G_CHECKSUM_SHA256, self->text, -1);
    self->check[CHECK_LENGTH] = '\0';
    return TRUE;
}

/* A line of the file for each line of the text and each label, to be read and filled in. */
static void append_form(GString *out, const Form *form, gint64 number) {
    g_string_append_printf(out, "  \"%ld\": {\n    \"check\": \"%s\",\n    \"text\": [",
                           (long)number, form->check);
    g_auto(GStrv) lines = g_strsplit(form->text, "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        chf_json_append_string(g_string_append(out, line > lines ? ",\n      " : "\n      "),
                               *line);
    }
    g_autoptr(JsonObject) labels = chf_sheet_write_labels(form->sheet);
    g_autoptr(GString) pretty = g_string_new(NULL);
    g_autofree char *text = chf_json_object_text(labels, CHF_JSON_PRETTY);
    g_string_replace(g_string_append(pretty, text), "\n", "\n    ", 0);
    g_string_append_printf(out, "\n    ],\n    \"labels\": %s\n  }", pretty->str);
}

static gboolean print_sample(ChfProject *project, const ChfPass *pass, GArray *sample,
                             GError **error) {
    if (sample->len == 0) {
        return chf_refuse(error, _("the sample is empty; draw some runs with --sample"));
    }
    g_autoptr(GString) out = g_string_new("{\n");
    for (guint i = 0; i < sample->len; i++) {
        const ChfCodedRun *run = &g_array_index(sample, ChfCodedRun, i);
        g_auto(Form) form = {0};
        if (!form_load(&form, project, pass, run, error)) {
            return FALSE;
        }
        append_form(g_string_append(out, i > 0 ? ",\n" : ""), &form, run->number);
    }
    printf("%s\n}\n", out->str);
    return TRUE;
}

/* The run's labels with those of the file laid over them. */
static JsonObject *read_form(ChfProject *project, const ChfPass *pass, const ChfCodedRun *run,
                             JsonObject *given, GError **error) {
    g_auto(Form) form = {0};
    JsonObject *labels = chf_json_as_object(chf_json_at(given, "labels"));
    if (!form_load(&form, project, pass, run, error)) {
        return NULL;
    }
    if (g_strcmp0(chf_json_as_string(chf_json_at(given, "check")), form.check) != 0) {
        chf_refuse(error, _("its “check” is not that of this sample’s run"));
        return NULL;
    }
    if (labels == NULL) {
        chf_refuse(error, _("its “%s” is missing"), "labels");
        return NULL;
    }
    /* A blank in an old copy of the file must not wipe out a code that was given since. */
    g_autoptr(JsonObject) filled = json_object_new();
    CHF_JSON_FOREACH(labels, key, label) {
        if (!JSON_NODE_HOLDS_NULL(label)) {
            json_object_set_member(filled, key, chf_json_copy(label));
        }
    }
    return chf_sheet_read_labels(form.sheet, filled, error) ? chf_sheet_write_labels(form.sheet)
                                                            : NULL;
}

static gboolean store_codes(ChfProject *project, const ChfPass *pass, GArray *sample,
                            JsonObject *file, GError **error) {
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(gint64));
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func((GDestroyNotify)json_object_unref);
    CHF_JSON_FOREACH(file, key, node) {
        guint64 place = 0;
        if (sample->len == 0 ||
            !g_ascii_string_to_unsigned(key, 10, 1, sample->len, &place, NULL)) {
            return chf_refuse(error, _("the sample has no run “%s”"), key);
        }
        const ChfCodedRun *run = &g_array_index(sample, ChfCodedRun, place - 1);
        JsonObject *merged = read_form(project, pass, run, chf_json_as_object(node), error);
        if (merged == NULL) {
            g_prefix_error(error, _("run %s: "), key);
            return FALSE;
        }
        g_array_append_val(numbers, run->number);
        g_ptr_array_add(labels, merged);
    }
    return chf_coding_save(project, pass, (gpointer)numbers->data, (gpointer)labels->pdata,
                           labels->len, error);
}

static gboolean print_count(ChfProject *project, const ChfPass *pass, GError **error) {
    g_autoptr(GArray) sample = chf_coding_sample(project, pass, error);
    guint done = 0;
    for (guint i = 0; sample != NULL && i < sample->len; i++) {
        done += g_array_index(sample, ChfCodedRun, i).done;
    }
    if (sample != NULL) {
        fprintf(stderr, _("Runs in the sample: %'u. Coded in full: %'u.\n"), sample->len, done);
    }
    return sample != NULL;
}

static gboolean take_file(ChfProject *project, const ChfPass *pass, GArray *sample,
                          const char *path, GError **error) {
    g_autoptr(JsonObject) file = chf_design_read_file(path, error);
    if (file == NULL || !store_codes(project, pass, sample, file, error)) {
        g_prefix_error(error, "%s: ", path);
        return FALSE;
    }
    return TRUE;
}

gboolean chf_command_code(const ChfCommand *command, char **arguments, GError **error) {
    int size = 0;
    const GOptionEntry options[] = {
        {"sample", 0, 0, G_OPTION_ARG_INT, &size,
         N_("First draw runs until the sample has so many"), "N"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) operands = chf_command_parse(command, options, arguments, error);
    if (operands == NULL) {
        return FALSE;
    }
    if (size < 0 || (size > 0 && operands[3] != NULL)) {
        return chf_refuse(error, _("--sample takes a number of runs, and no file of codes"));
    }
    g_autoptr(ChfProject) project = NULL;
    g_autoptr(ChfExperiment) experiment = chf_command_open(operands, FALSE, &project, error);
    g_autoptr(ChfPass) pass =
        experiment != NULL ? chf_command_load_pass(project, experiment, operands[2], error) : NULL;
    g_autoptr(GArray) sample = pass != NULL && chf_coding_extend(project, pass, (guint)size, error)
                                   ? chf_coding_sample(project, pass, error)
                                   : NULL;
    return sample != NULL &&
           (operands[3] != NULL ? take_file(project, pass, sample, operands[3], error)
                                : print_sample(project, pass, sample, error)) &&
           print_count(project, pass, error);
}
