#include "analysis/chf-transcript-export.h"

#include "analysis/chf-csv.h"
#include "analysis/chf-json-lines.h"
#include "analysis/chf-markdown.h"
#include "core/chf-error.h"
#include "core/chf-level-text.h"
#include "core/chf-whole-file.h"
#include "store/chf-stars.h"

#include <glib/gi18n.h>

#define BUFFER_BYTES 65536

const ChfChoice chf_transcript_formats[] = {
    [CHF_TRANSCRIPTS_MARKDOWN] = {"md", N_("Markdown")},
    [CHF_TRANSCRIPTS_JSON_LINES] = {"jsonl", N_("JSON Lines")},
    [CHF_TRANSCRIPTS_LIST] = {"csv", N_("CSV")},
    {NULL},
};

static gboolean has_agent(const ChfCondition *condition, const char *agent) {
    g_autoptr(GString) label = g_string_new(NULL);
    const char *mark = strchr(agent, '#');
    guint64 number = mark != NULL ? g_ascii_strtoull(mark + 1, NULL, 10) : 1;
    for (const ChfGroup *group = condition->groups; group < condition->groups + condition->n_groups;
         group++) {
        if (number >= 1 && number <= (guint64)group->count &&
            g_str_equal(agent, chf_condition_agent_label(
                                   condition, group->first_agent + (guint)number - 1, label))) {
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean check_viewer(const ChfDesign *design, const char *viewer, GError **error) {
    for (guint i = 0; i < design->conditions->len; i++) {
        if (has_agent(design->conditions->pdata[i], viewer)) {
            return TRUE;
        }
    }
    g_autoptr(GString) label = g_string_new(NULL);
    return chf_refuse(error, _("there is no agent called “%s”; one is “%s”"), viewer,
                      chf_condition_agent_label(design->conditions->pdata[0], 0, label));
}

gboolean chf_transcript_export_check(const ChfTranscriptExport *self, GError **error) {
    if (self->format != CHF_TRANSCRIPTS_MARKDOWN) {
        return self->viewer == NULL ||
               chf_refuse(error, _("only Markdown can be written as one agent saw it"));
    }
    if (self->list->runs->len > CHF_MARKDOWN_MOST_RUNS) {
        return chf_refuse(error,
                          _("a Markdown file holds at most %'d runs, and these are %'u; narrow the "
                            "list, or export JSON Lines"),
                          CHF_MARKDOWN_MOST_RUNS, self->list->runs->len);
    }
    return self->viewer == NULL ||
           check_viewer(self->list->experiment->design, self->viewer, error);
}

typedef struct {
    const ChfTranscriptExport *export;
    ChfProject *project;
    GCancellable *cancellable;
    GHashTable *stars;
} Writing;

static gboolean is_starred(const Writing *self, const ChfFoundRun *run) {
    gint64 id = chf_found_run_id(run, self->export->list->experiment);
    return g_hash_table_contains(self->stars, &id);
}

/* An agent's copy does not say how its runs were chosen, nor in its headings what condition each is
 * of or how it ended: any of these could tell what the agent did not know. */
static void begin_markdown(GString *out, const ChfTranscriptExport *export) {
    const ChfRunList *list = export->list;
    const ChfDesign *design = list->experiment->design;
    guint n_runs = list->runs->len;
    g_autoptr(GString) about = g_string_new(NULL);
    const char *game = _(design->game->label);
    if (n_runs < list->n_matching) {
        g_string_printf(about, _("%s: the first %u of %u runs."), game, n_runs, list->n_matching);
    } else {
        g_string_printf(about, ngettext("%s: %u run.", "%s: %u runs.", n_runs), game, n_runs);
    }
    g_string_append_printf(g_string_append_c(about, ' '), _("As seen by %s."),
                           export->viewer != NULL ? export->viewer : _("the referee"));
    g_autofree char *filter = chf_run_filter_describe(list->filter);
    if (export->viewer == NULL && *filter != '\0') {
        g_string_append_printf(about, " %s.", filter);
    }
    if (((const ChfCondition *)design->conditions->pdata[0])->of_pilot) {
        g_string_append_printf(about, " %s",
                               _("These are the pilot’s runs. They are in no result."));
    }
    chf_markdown_append_text(g_string_append(out, "# "), design->name);
    chf_markdown_append_text(g_string_append(out, "\n\n"), about->str);
    g_string_append(out, "\n\n");
}

static void append_heading(GString *out, const Writing *self, const ChfFoundRun *run) {
    const ChfExperiment *experiment = self->export->list->experiment;
    const ChfCondition *condition = chf_found_run_condition(run, experiment);
    gboolean is_referee = self->export->viewer == NULL;
    gboolean has_factors = experiment->design->factors->len > 0;
    g_autofree char *title = is_referee    ? chf_found_run_describe(run, condition->game)
                             : has_factors ? g_strdup_printf(_("Run %u of condition %u"),
                                                             run->replication, run->cell + 1U)
                                           : g_strdup_printf(_("Run %u"), run->replication);
    chf_markdown_append_text(g_string_append(out, "## "), title);
    g_string_append(out, is_starred(self, run) ? " ★\n\n" : "\n\n");
    if (is_referee) {
        g_autofree char *levels = chf_condition_describe(condition, " · ");
        g_autofree char *line = g_strjoin(" · ", _(chf_condition_played_by(condition)->label),
                                          has_factors ? levels : NULL, NULL);
        chf_markdown_append_text(out, line);
        g_string_append(out, "\n\n");
    }
}

static gboolean append_markdown(GString *out, const Writing *self, const ChfFoundRun *run,
                                GError **error) {
    ChfExperiment *experiment = self->export->list->experiment;
    g_autoptr(ChfTranscript) transcript = chf_transcript_load_abridged(
        self->project, experiment, chf_found_run_condition(run, experiment), run->replication,
        self->export->scripted_steps, self->cancellable, error);
    if (transcript != NULL) {
        append_heading(out, self, run);
        chf_markdown_append_run(out, transcript, self->export->viewer);
    }
    return transcript != NULL;
}

/* The header, without a `run`. */
static void append_listing(GString *out, const Writing *self, const ChfFoundRun *run) {
    const ChfRunList *list = self->export->list;
    const ChfRunField *sort = list->filter->sort;
    if (run == NULL) {
        g_string_append(out, "condition,replication,end,starred,");
    } else {
        const ChfCondition *condition = chf_found_run_condition(run, list->experiment);
        chf_csv_text(out, condition->label);
        chf_csv_number(out, run->replication);
        chf_csv_text(out, condition->game->ends[run->end].key);
        chf_csv_number(out, is_starred(self, run));
    }
    if (sort->kind == CHF_RUN_FIELD_COLUMN && run == NULL) {
        chf_csv_text(out, sort->key);
    } else if (sort->kind == CHF_RUN_FIELD_COLUMN && (sort->is_numeric || isnan(run->key))) {
        chf_csv_number(out, run->key);
    } else if (sort->kind == CHF_RUN_FIELD_COLUMN) {
        chf_csv_text(out, list->texts->pdata[(guint)run->key]);
    }
    g_string_append(g_string_truncate(out, out->len - 1), "\r\n");
}

static gboolean flush(GString *out, GOutputStream *stream, GError **error) {
    gboolean written = g_output_stream_write_all(stream, out->str, out->len, NULL, NULL, error);
    g_string_truncate(out, 0);
    return written;
}

static gboolean write_runs(GOutputStream *stream, gpointer data, GError **error) {
    Writing *self = data;
    const ChfTranscriptExport *export = self->export;
    const ChfRunList *list = export->list;
    g_autoptr(GHashTable) stars = chf_stars_read(self->project, list->experiment, error);
    g_autoptr(ChfJsonLines) lines = chf_json_lines_new(self->project, list->experiment, stars,
                                                       export->scripted_steps, self->cancellable);
    g_autoptr(GString) out = g_string_new(NULL);
    self->stars = stars;
    if (export->format == CHF_TRANSCRIPTS_MARKDOWN) {
        begin_markdown(out, export);
    } else if (export->format == CHF_TRANSCRIPTS_LIST) {
        append_listing(out, self, NULL);
    }
    gboolean going = stars != NULL;
    for (guint i = 0; going && i < list->runs->len; i++) {
        const ChfFoundRun *run = chf_run_list_at(list, i);
        if (export->format == CHF_TRANSCRIPTS_LIST) {
            append_listing(out, self, run);
        } else {
            going = export->format == CHF_TRANSCRIPTS_MARKDOWN
                        ? append_markdown(out, self, run, error)
                        : chf_json_lines_append(lines, out, run, error);
        }
        going = going && !g_cancellable_set_error_if_cancelled(self->cancellable, error) &&
                (out->len < BUFFER_BYTES || flush(out, stream, error));
    }
    return going && flush(out, stream, error);
}

gboolean chf_transcript_export_write(const ChfTranscriptExport *self, ChfProject *project,
                                     GOutputStream *stream, GCancellable *cancellable,
                                     GError **error) {
    return write_runs(stream, &(Writing){self, project, cancellable}, error);
}

gboolean chf_transcript_export_save(const ChfTranscriptExport *self, ChfProject *project,
                                    const char *path, GCancellable *cancellable, GError **error) {
    return chf_project_check_output(project, path, error) &&
           chf_whole_file_write(path, write_runs, &(Writing){self, project, cancellable}, error);
}

/* Markdown is of the starred runs, and JSON Lines of all. */
static gboolean save_usual(ChfProject *project, ChfExperiment *experiment,
                           ChfTranscriptFormat format, const char *path, GCancellable *cancellable,
                           GError **error) {
    g_autoptr(JsonObject) json = json_object_new();
    json_object_set_boolean_member(json, "starred", format == CHF_TRANSCRIPTS_MARKDOWN);
    g_autoptr(ChfRunFilter) filter = chf_run_filter_new(experiment->design, json, NULL);
    g_autoptr(ChfRunList) list = chf_run_list_find(project, experiment, filter, cancellable, error);
    ChfTranscriptExport export = {list, format, .scripted_steps = CHF_DEFAULT_SCRIPTED_STEPS};
    return list != NULL && ((filter->starred && list->runs->len == 0) ||
                            chf_transcript_export_save(&export, project, path, cancellable, error));
}

gboolean chf_transcripts_save_json_lines(ChfProject *project, ChfExperiment *experiment,
                                         const char *path, GCancellable *cancellable,
                                         GError **error) {
    return save_usual(project, experiment, CHF_TRANSCRIPTS_JSON_LINES, path, cancellable, error);
}

gboolean chf_transcripts_save_starred(ChfProject *project, ChfExperiment *experiment,
                                      const char *path, GCancellable *cancellable, GError **error) {
    return save_usual(project, experiment, CHF_TRANSCRIPTS_MARKDOWN, path, cancellable, error);
}
