#include "core/chf-error.h"
#include "paper/chf-folder.h"
#include "paper/tuning/chf-preferences.h"
#include "store/chf-runs.h"

#include <glib/gi18n.h>

/* About so many runs are in memory at once; but always a whole scenario. */
#define RUNS_AT_ONCE 128

typedef enum { FILE_SFT, FILE_PAIRS, N_FILES } File;

const char *const chf_tuning_splits[] = {[CHF_SPLIT_TRAIN] = "train", [CHF_SPLIT_TEST] = "test"};

typedef struct {
    const ChfTuningExport *export;
    ChfTuningCounts *counts;
    ChfExchangeSource *source;
    ChfFolder folder;
    GOutputStream *files[N_FILES][CHF_N_SPLITS]; /* NULL where it only counts */
    GString *line;

    /* Of the replications in hand. */
    const ChfCondition *condition;
    gint64 first;
    GPtrArray *scenarios; /* a list of ChfExchange for each */
} Writing;

static void clear_writing(Writing *self) {
    for (int i = 0; i < N_FILES * CHF_N_SPLITS; i++) {
        g_clear_object(&self->files[i / CHF_N_SPLITS][i % CHF_N_SPLITS]);
    }
    chf_folder_clear(&self->folder);
    chf_exchange_source_free(self->source);
    g_string_free(self->line, TRUE);
    g_ptr_array_unref(self->scenarios);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Writing, clear_writing)

/* Multiples of the golden ratio are spread evenly at any length, and fall in step with no cycle of
 * openers, strata or policies. A scenario keeps its side whatever the filters or later runs. */
static ChfTuningSplit split_of(gint64 replication, double test_share) {
    guint64 place = (guint64)replication * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
    return ldexp((double)place, -64) < test_share ? CHF_SPLIT_TEST : CHF_SPLIT_TRAIN;
}

static void append_message(GString *line, const char *before, const char *role,
                           const char *content) {
    g_string_append_printf(line, "%s{\"role\":\"%s\",\"content\":", before, role);
    chf_json_append_string(line, content);
    g_string_append_c(line, '}');
}

static void begin_line(GString *line, const ChfExchange *exchange) {
    append_message(g_string_truncate(line, 0), "{\"prompt\":[", "system", exchange->system);
    append_message(line, ",", "user", exchange->user);
}

static gboolean end_line(Writing *self, GOutputStream *file, GError **error) {
    g_string_append(self->line, "]}\n");
    self->counts->bytes += (gint64)self->line->len;
    return file == NULL ||
           g_output_stream_write_all(file, self->line->str, self->line->len, NULL, NULL, error);
}

static gboolean write_scenario(Writing *self, gint64 replication, GPtrArray *exchanges,
                               GError **error) {
    const ChfTuningOptions *options = self->export->options;
    ChfTuningCounts *counts = self->counts;
    ChfTuningSplit split = split_of(replication, options->test_share);
    g_autoptr(GArray) pairs = chf_preferences_find(exchanges, options->prefer_lower, &counts->ties);
    counts->scenarios_read++;
    counts->scenarios[split] += exchanges->len > 0;
    counts->examples[split] += exchanges->len;
    counts->pairs[split] += pairs->len;
    gboolean going = TRUE;
    for (guint i = 0; going && i < exchanges->len; i++) {
        const ChfExchange *exchange = exchanges->pdata[i];
        counts->standstills_broken += exchange->breaks_standstill;
        begin_line(self->line, exchange);
        append_message(self->line, "],\"completion\":[", "assistant", exchange->reply);
        going = end_line(self, self->files[FILE_SFT][split], error);
    }
    for (guint i = 0; going && i < pairs->len; i++) {
        const ChfPreference *pair = &g_array_index(pairs, ChfPreference, i);
        begin_line(self->line, pair->chosen);
        append_message(self->line, "],\"chosen\":[", "assistant", pair->chosen->reply);
        append_message(self->line, "],\"rejected\":[", "assistant", pair->rejected->reply);
        going = end_line(self, self->files[FILE_PAIRS][split], error);
    }
    return going;
}

static gboolean gather_run(const ChfOutcome *outcome, gpointer data, GError **error) {
    Writing *self = data;
    return !g_cancellable_set_error_if_cancelled(self->export->cancellable, error) &&
           chf_exchange_source_read(self->source, self->condition, outcome,
                                    self->scenarios->pdata[outcome->replication - self->first],
                                    error);
}

static gboolean write_range(Writing *self, ChfProject *project, GPtrArray *conditions,
                            ChfRange range, GError **error) {
    self->first = range.first;
    g_ptr_array_set_size(self->scenarios, 0);
    for (gint64 replication = range.first; replication <= range.last; replication++) {
        g_ptr_array_add(self->scenarios, chf_exchanges_new());
    }
    gboolean going = !g_cancellable_set_error_if_cancelled(self->export->cancellable, error);
    for (guint i = 0; going && i < conditions->len; i++) {
        self->condition = conditions->pdata[i];
        going =
            chf_runs_read(project, self->condition, range, CHF_READ_ALL, gather_run, self, error);
    }
    for (guint i = 0; going && i < self->scenarios->len; i++) {
        going = write_scenario(self, range.first + i, self->scenarios->pdata[i], error);
    }
    if (self->export->on_progress != NULL) {
        self->export->on_progress(self->counts, self->export->data);
    }
    return going;
}

static gboolean open_files(Writing *self, GError **error) {
    gboolean going = chf_folder_begin(&self->folder, self->export->folder, error);
    for (int i = 0; going && i < N_FILES * CHF_N_SPLITS; i++) {
        g_autofree char *name =
            g_strdup_printf("%s-%s.jsonl", i / CHF_N_SPLITS == FILE_SFT ? "sft" : "pairs",
                            chf_tuning_splits[i % CHF_N_SPLITS]);
        g_autofree char *path = chf_folder_place(&self->folder, name);
        g_autoptr(GFile) file = g_file_new_for_path(path);
        g_autoptr(GFileOutputStream) stream = g_file_create(file, G_FILE_CREATE_NONE, NULL, error);
        going = stream != NULL;
        self->files[i / CHF_N_SPLITS][i % CHF_N_SPLITS] =
            going ? g_buffered_output_stream_new_sized(G_OUTPUT_STREAM(stream), 1 << 16) : NULL;
    }
    return going;
}

static gboolean finish_files(Writing *self, const ChfExperiment *experiment, GError **error) {
    const ChfTuningCounts *counts = self->counts;
    if (counts->examples[CHF_SPLIT_TRAIN] + counts->examples[CHF_SPLIT_TEST] == 0) {
        g_autofree char *notes = chf_tuning_notes(counts);
        return chf_refuse(error, _("there is nothing to export. %s"), notes);
    }
    gboolean going = TRUE;
    for (int i = 0; going && i < N_FILES * CHF_N_SPLITS; i++) {
        going = g_output_stream_close(self->files[i / CHF_N_SPLITS][i % CHF_N_SPLITS], NULL, error);
    }
    g_autofree char *path = chf_folder_place(&self->folder, "manifest.json");
    g_autofree char *manifest = chf_tuning_manifest(experiment, self->export->options, counts);
    return going && g_file_set_contents(path, manifest, -1, error) &&
           chf_folder_finish(&self->folder, error);
}

gboolean chf_tuning_export(ChfProject *project, const ChfExperiment *experiment,
                           const ChfTuningExport *export, ChfTuningCounts *counts, GError **error) {
    const ChfDesign *design = experiment->design;
    gint64 wanted = export->options->scenarios;
    gint64 last = wanted > 0 ? MIN(wanted, design->replications) : design->replications;
    *counts = (ChfTuningCounts){.scenarios_planned = last};
    g_auto(Writing) self = {
        export,
        counts,
        chf_exchange_source_new(project, experiment, export->options, counts),
        .line = g_string_new(NULL),
        .scenarios = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
    };
    gboolean going = chf_experiment_check_playable(experiment, error) &&
                     (export->folder == NULL || open_files(&self, error));
    gint64 stride = MAX(1, RUNS_AT_ONCE / design->conditions->len);
    for (gint64 first = 1; going && first <= last; first += stride) {
        going = write_range(&self, project, design->conditions,
                            (ChfRange){first, MIN(first + stride - 1, last)}, error);
    }
    return going && (export->folder == NULL || finish_files(&self, experiment, error));
}
