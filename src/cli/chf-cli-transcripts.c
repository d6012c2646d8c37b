/* The commands that find runs: to write them out, or to star them. */
#include "analysis/chf-run-search.h"
#include "analysis/chf-transcript-export.h"
#include "analysis/chf-transcript.h"
#include "cli/chf-cli.h"
#include "core/chf-error.h"
#include "store/chf-stars.h"

#include <glib/gi18n.h>
#include <stdio.h>

typedef struct {
    char *search, *condition, *replication, *sort, *limit;
    GStrv where;
    gboolean starred, descending;

    ChfProject *project;
    ChfRunList *list;
} Choice;

static void choice_clear(Choice *self) {
    g_clear_pointer(&self->list, chf_run_list_unref);
    g_clear_pointer(&self->project, chf_project_close);
    g_strfreev(self->where);
    g_free(self->search);
    g_free(self->condition);
    g_free(self->replication);
    g_free(self->sort);
    g_free(self->limit);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Choice, choice_clear)

/* `own` are the command's other options. */
static GStrv parse(Choice *self, const ChfCommand *command, const GOptionEntry *own,
                   char **arguments, GError **error) {
    const GOptionEntry shared[] = {
        {"search", 0, 0, G_OPTION_ARG_FILENAME, &self->search,
         N_("Only runs with all these words, or \"phrases\""), N_("WORDS")},
        {"where", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->where,
         N_("Only runs that pass a test such as price>=40, end!=deal or, for missing, price="),
         N_("TEST")},
        {"condition", 0, 0, G_OPTION_ARG_FILENAME, &self->condition, N_("Only this condition"),
         N_("LABEL")},
        {"replication", 0, 0, G_OPTION_ARG_FILENAME, &self->replication,
         N_("Only this replication"), N_("R")},
        {"starred", 0, 0, G_OPTION_ARG_NONE, &self->starred, N_("Only starred runs")},
        {"sort", 0, 0, G_OPTION_ARG_FILENAME, &self->sort, N_("Sort by a column of the runs table"),
         N_("COLUMN")},
        {"descending", 0, 0, G_OPTION_ARG_NONE, &self->descending, N_("Put the highest first")},
        {"limit", 0, 0, G_OPTION_ARG_FILENAME, &self->limit, N_("Only the first so many"), N_("N")},
    };
    g_autoptr(GArray) options = g_array_new(TRUE, FALSE, sizeof(GOptionEntry));
    g_array_append_vals(options, shared, G_N_ELEMENTS(shared));
    for (; own->long_name != NULL; own++) {
        g_array_append_vals(options, own, 1);
    }
    return chf_command_parse(command, &g_array_index(options, GOptionEntry, 0), arguments, error);
}

/* Leaves `number` as it is, without a `text`. */
static gboolean read_count(const char *option, const char *text, gint64 most, gint64 *number,
                           GError **error) {
    return text == NULL || g_ascii_string_to_signed(text, 10, 1, most, number, NULL) ||
           chf_refuse(error, _("%s must be a whole number from 1 to %ld"), option, (long)most);
}

static JsonObject *write_filter(const Choice *self, GError **error) {
    g_autoptr(JsonObject) json = json_object_new();
    const char *const texts[][2] = {{"search", self->search},
                                    {"condition", self->condition},
                                    {"replication", self->replication},
                                    {"sort", self->sort}};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        if (texts[i][1] != NULL) {
            json_object_set_string_member(json, texts[i][0], texts[i][1]);
        }
    }
    json_object_set_boolean_member(json, "starred", self->starred);
    json_object_set_boolean_member(json, "descending", self->descending);
    JsonArray *where = json_array_new();
    json_object_set_array_member(json, "where", where);
    for (char **test = self->where; test != NULL && *test != NULL; test++) {
        g_autoptr(JsonObject) criterion = chf_criterion_parse(*test, error);
        if (criterion == NULL) {
            return NULL;
        }
        chf_criteria_add(where, criterion);
    }
    gint64 limit = G_MAXINT32;
    if (!read_count("--limit", self->limit, G_MAXINT32, &limit, error)) {
        return NULL;
    }
    json_object_set_int_member(json, "limit", limit);
    return g_steal_pointer(&json);
}

static gboolean find(Choice *self, char **operands, gboolean only_reads, GError **error) {
    g_autoptr(JsonObject) json = write_filter(self, error);
    g_autoptr(ChfExperiment) experiment =
        json != NULL ? chf_command_open(operands, only_reads, &self->project, error) : NULL;
    g_autoptr(ChfRunFilter) filter =
        experiment != NULL ? chf_run_filter_new(experiment->design, json, error) : NULL;
    self->list =
        filter != NULL ? chf_run_list_find(self->project, experiment, filter, NULL, error) : NULL;
    const char *caveat = self->list != NULL && filter->search != NULL
                             ? chf_run_search_caveat(experiment->design)
                             : NULL;
    if (caveat != NULL) {
        fprintf(stderr, "%s\n", caveat);
    }
    return self->list != NULL;
}

static gboolean read_format(const char *name, const char *output, ChfTranscriptFormat *format,
                            GError **error) {
    const char *dot = output != NULL ? strrchr(output, '.') : NULL;
    g_autofree char *key = g_ascii_strdown(name != NULL     ? name
                                           : output == NULL ? "csv"
                                           : dot != NULL    ? dot + 1
                                                            : "",
                                           -1);
    int place = chf_choices_find(chf_transcript_formats, key);
    *format = MAX(place, 0);
    return place >= 0 ||
           chf_refuse(error,
                      name != NULL
                          ? _("--format is md, jsonl or csv")
                          : _("end the file’s name in .md, .jsonl or .csv, or give --format"));
}

typedef struct {
    const ChfTranscriptExport *export;
    ChfProject *project;
} Printing;

static gboolean print_runs(GOutputStream *stream, gpointer data, GError **error) {
    const Printing *printing = data;
    return chf_transcript_export_write(printing->export, printing->project, stream, NULL, error);
}

gboolean chf_command_transcripts(const ChfCommand *command, char **arguments, GError **error) {
    g_autofree char *output = NULL;
    g_autofree char *format = NULL;
    g_autofree char *viewer = NULL;
    g_autofree char *steps = NULL;
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
         N_("Where to write (default: standard output)"), N_("FILE")},
        {"format", 0, 0, G_OPTION_ARG_FILENAME, &format,
         N_("md, jsonl, or csv for a list (default: the file’s suffix, or csv)"), N_("FORMAT")},
        {"seen-by", 0, 0, G_OPTION_ARG_FILENAME, &viewer,
         N_("Write Markdown of only what this agent saw"), N_("AGENT")},
        {"steps", 0, 0, G_OPTION_ARG_FILENAME, &steps,
         N_("How many of a population’s scripted steps to write of each run (default: 200)"),
         N_("N")},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(Choice) choice = {0};
    g_auto(GStrv) operands = parse(&choice, command, options, arguments, error);
    ChfTranscriptExport export = {.viewer = viewer, .scripted_steps = CHF_DEFAULT_SCRIPTED_STEPS};
    if (operands == NULL || !read_format(format, output, &export.format, error) ||
        !read_count("--steps", steps, CHF_TRANSCRIPT_MAX_STEPS, &export.scripted_steps, error) ||
        !find(&choice, operands, TRUE, error)) {
        return FALSE;
    }
    export.list = choice.list;
    if (!chf_transcript_export_check(&export, error) ||
        !(output != NULL
              ? chf_transcript_export_save(&export, choice.project, output, NULL, error)
              : chf_command_print(print_runs, &(Printing){&export, choice.project}, error))) {
        return FALSE;
    }
    guint n_runs = choice.list->runs->len;
    fprintf(stderr, ngettext("%u run\n", "%u runs\n", n_runs), n_runs);
    return TRUE;
}

gboolean chf_command_star(const ChfCommand *command, char **arguments, GError **error) {
    gboolean removes = FALSE;
    const GOptionEntry options[] = {
        {"remove", 0, 0, G_OPTION_ARG_NONE, &removes, N_("Take their stars away")},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(Choice) choice = {0};
    g_auto(GStrv) operands = parse(&choice, command, options, arguments, error);
    if (operands == NULL || !find(&choice, operands, FALSE, error)) {
        return FALSE;
    }
    const ChfRunList *list = choice.list;
    if (list->filter->criteria->len == 0 && list->filter->search == NULL && !choice.starred &&
        choice.limit == NULL) {
        return chf_refuse(error, _("say which runs, with --replication, --condition, --where, "
                                   "--search, --starred or --limit"));
    }
    guint n_runs = list->runs->len;
    if (n_runs == 0) {
        return chf_refuse(error, _("no finished run matches"));
    }
    g_autofree gint64 *runs = g_new(gint64, n_runs);
    for (guint i = 0; i < n_runs; i++) {
        runs[i] = chf_found_run_id(chf_run_list_at(list, i), list->experiment);
    }
    if (!chf_stars_write(choice.project, runs, n_runs, !removes, error)) {
        return FALSE;
    }
    fprintf(stderr,
            removes ? ngettext("Unstarred %u run\n", "Unstarred %u runs\n", n_runs)
                    : ngettext("Starred %u run\n", "Starred %u runs\n", n_runs),
            n_runs);
    return TRUE;
}
