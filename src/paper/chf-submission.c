#include "paper/chf-submission.h"

#include "analysis/chf-comparison-csv.h"
#include "analysis/chf-latex-tables.h"
#include "analysis/chf-table-list.h"
#include "analysis/chf-trained-policies.h"
#include "analysis/chf-transcript-export.h"
#include "charts/chf-gallery.h"
#include "core/chf-error.h"
#include "core/chf-file-name.h"
#include "paper/chf-folder.h"
#include "paper/chf-methods.h"
#include "paper/chf-prompt-samples.h"
#include "store/chf-share.h"

#include <glib/gi18n.h>

#define RECORD "record.chaffer"
#define MOST_SCRIPTED_MOVES 100000

typedef struct {
    const ChfSubmission *options;
    ChfFolder folder;
    ChfProject *record;
    GString *contents, *omissions; /* for the README */
    GHashTable *saved_figures;     /* the names of those that are written */

    /* The experiment in hand. */
    ChfExperiment *experiment;
    GPtrArray *passes;
    char *home;
} Writing;

/* Returns the path for the file of that relative name, or NULL if the work is cancelled. */
static G_GNUC_PRINTF(3, 4) char *begin_file(const Writing *self, GError **error, const char *format,
                                            ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *name = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (g_cancellable_set_error_if_cancelled(self->options->cancellable, error)) {
        return NULL;
    }
    if (self->options->on_file != NULL) {
        self->options->on_file(name, self->options->data);
    }
    return chf_folder_place(&self->folder, name);
}

/* Takes `text`, which is NULL after a failure. An empty one makes no file. */
static gboolean write_text(const Writing *self, const char *name, char *text, GError **error) {
    g_autofree char *taken = text;
    if (taken == NULL || *taken == '\0') {
        return taken != NULL;
    }
    g_autofree char *whole = g_strconcat(g_strchomp(taken), "\n", NULL);
    g_autofree char *path = begin_file(self, error, "%s/%s", self->home, name);
    return path != NULL && g_file_set_contents(path, whole, -1, error);
}

static gboolean write_json(const Writing *self, const char *name, JsonObject *json,
                           GError **error) {
    return write_text(self, name, chf_json_object_text(json, CHF_JSON_PRETTY), error);
}

static gboolean puts_questions(const ChfDesign *design) {
    gboolean any = FALSE;
    for (guint i = 0; i < design->conditions->len; i++) {
        any |= ((const ChfCondition *)design->conditions->pdata[i])->has_models;
    }
    return any;
}

static gboolean write_prompts(const Writing *self, const ChfExperiment *experiment,
                              const char *prefix, GError **error) {
    g_autofree char *templates = g_strconcat("prompts/", prefix, "templates.json", NULL);
    g_autofree char *samples = g_strconcat("prompts/", prefix, "as-sent.txt", NULL);
    return !puts_questions(experiment->design) ||
           (write_json(self, templates, experiment->prompts, error) &&
            write_text(self, samples, chf_prompt_samples(self->record, experiment, error), error));
}

static gboolean write_designs(const Writing *self, GError **error) {
    const ChfDesign *design = self->experiment->design;
    gboolean going = design->imported || (write_json(self, "design.json", design->json, error) &&
                                          write_prompts(self, self->experiment, "", error));
    for (guint i = 0; going && i < self->passes->len; i++) {
        const ChfPass *pass = self->passes->pdata[i];
        g_autofree char *name = g_strdup_printf("pass%u.json", i + 1);
        g_autofree char *prefix = g_strdup_printf("pass%u-", i + 1);
        going =
            write_json(self, name, pass->json, error) &&
            (pass->scorer != CHF_SCORER_JUDGE || write_prompts(self, pass->scoring, prefix, error));
    }
    return going;
}

static gboolean write_policy_set(const Writing *self, ChfTrained trained, GError **error) {
    const ChfDesign *design = self->experiment->design;
    guint cell = 0;
    g_ptr_array_find(design->conditions, trained.condition, &cell);
    g_autofree char *name = g_strdup_printf("policies/%u-%s.json", cell + 1,
                                            design->game->roles[trained.group->role].key);
    g_autoptr(GError) failure = NULL;
    g_autoptr(JsonObject) set =
        chf_trained_policies(self->record, self->experiment, trained, &failure);
    if (g_error_matches(failure, CHF_ERROR, CHF_ERROR_INPUT)) {
        g_string_append_printf(self->omissions, _("- %s/%s: %s\n"), self->home, name,
                               failure->message);
        return TRUE;
    }
    if (set == NULL) {
        g_propagate_error(error, g_steal_pointer(&failure));
    }
    return set != NULL && write_json(self, name, set, error);
}

static gboolean write_policies(const Writing *self, GError **error) {
    g_autoptr(GArray) trained = chf_trained_list(self->experiment->design, CHF_NO_SIDE);
    gboolean going = TRUE;
    for (guint i = 0; going && i < trained->len; i++) {
        going = write_policy_set(self, g_array_index(trained, ChfTrained, i), error);
    }
    return going;
}

static double expected_moves(const ChfDesign *design) {
    double moves = 0;
    for (guint i = 0; i < design->conditions->len; i++) {
        const ChfCondition *condition = design->conditions->pdata[i];
        for (const ChfGroup *group = condition->groups;
             group < condition->groups + condition->n_groups; group++) {
            moves += design->game->expected_questions(condition, group) * (double)group->count;
        }
    }
    return moves * (double)design->replications;
}

/* Scripts' moves can run to gigabytes, and the record gives them again exactly. */
static gboolean wants_moves(const ChfDesign *design) {
    return design->imported || puts_questions(design) ||
           (design->game->read_moves != NULL && expected_moves(design) <= MOST_SCRIPTED_MOVES);
}

/* They are the slowest table, so one reading serves both their forms. */
static gboolean save_comparisons(const Writing *self, ChfComparisons **comparisons,
                                 ChfTableOptions options, const char *path, GError **error) {
    if (*comparisons == NULL || (*comparisons)->family->choice.pass != options.pass) {
        g_clear_pointer(comparisons, chf_comparisons_unref);
        *comparisons = chf_comparisons_read_default(self->record, self->experiment->design,
                                                    options.pass, NULL, error);
    }
    g_autofree char *text = *comparisons == NULL ? NULL
                            : options.as_latex
                                ? chf_latex_comparisons(*comparisons)
                                : chf_comparisons_csv_text(*comparisons, options.byte_order_mark);
    return text != NULL && g_file_set_contents(path, text, -1, error);
}

static gboolean write_tables(const Writing *self, GError **error) {
    const ChfDesign *design = self->experiment->design;
    g_autoptr(GArray) files = chf_table_files_list(design, self->passes);
    g_autoptr(ChfComparisons) comparisons = NULL;
    gboolean going = TRUE;
    for (guint i = 0; going && i < files->len; i++) {
        ChfTableFile *file = &g_array_index(files, ChfTableFile, i);
        if (file->options.table == CHF_TABLE_MOVES && !wants_moves(design)) {
            g_string_append_printf(self->omissions,
                                   _("- The scripts’ moves and transcripts in “%s”, which are "
                                     "many. Chaffer gives them again from the record.\n"),
                                   design->name);
            continue;
        }
        g_autofree char *path =
            begin_file(self, error, "%s/%s/%s", self->home,
                       g_str_has_suffix(file->name, ".tex") ? "tables" : "data", file->name);
        file->options.byte_order_mark = self->options->for_excel;
        going = path != NULL &&
                (file->options.table == CHF_TABLE_COMPARISONS
                     ? save_comparisons(self, &comparisons, file->options, path, error)
                     : chf_table_save(self->record, self->experiment, file->options, path, error));
    }
    return going;
}

static gboolean write_transcripts(const Writing *self, GError **error) {
    GCancellable *cancellable = self->options->cancellable;
    g_autofree char *starred = begin_file(self, error, "%s/starred.md", self->home);
    if (starred == NULL || !chf_transcripts_save_starred(self->record, self->experiment, starred,
                                                         cancellable, error)) {
        return FALSE;
    }
    if (!wants_moves(self->experiment->design)) {
        return TRUE;
    }
    g_autofree char *all = begin_file(self, error, "%s/data/transcripts.jsonl", self->home);
    return all != NULL &&
           chf_transcripts_save_json_lines(self->record, self->experiment, all, cancellable, error);
}

static gboolean write_figure(const Writing *self, const ChfGalleryFigure *figure, GError **error) {
    g_autoptr(GError) unfit = NULL;
    if (figure->problem != NULL ||
        !chf_figure_check_whole(&figure->figure, CHF_FIGURE_PNG, &unfit)) {
        g_string_append_printf(self->omissions, _("- The figure “%s”: %s\n"), figure->name,
                               unfit != NULL ? unfit->message : figure->problem);
        return TRUE;
    }
    g_autofree char *stem =
        figure->is_saved
            ? g_strdup_printf("figures/%u-%s", g_hash_table_size(self->saved_figures), figure->stem)
            : g_strdup_printf("%s/figures/%s", self->home, figure->stem);
    g_autofree char *pdf = begin_file(self, error, "%s.pdf", stem);
    g_autofree char *png = pdf != NULL ? begin_file(self, error, "%s.png", stem) : NULL;
    return png != NULL &&
           chf_figure_write(&figure->figure, pdf,
                            self->options->for_excel ? CHF_FIGURE_FOR_EXCEL : 0, error) &&
           chf_figure_write(&figure->figure, png, CHF_FIGURE_ALONE, error);
}

static gboolean write_figures(const Writing *self, GError **error) {
    g_autoptr(GArray) figures = chf_gallery_list(self->record, self->experiment, error);
    gboolean going = figures != NULL;
    for (guint i = 0; going && i < figures->len; i++) {
        const ChfGalleryFigure *figure = &g_array_index(figures, ChfGalleryFigure, i);
        if (!figure->is_saved || g_hash_table_add(self->saved_figures, g_strdup(figure->name))) {
            going = write_figure(self, figure, error);
        }
    }
    return going;
}

static gboolean write_experiment(Writing *self, gint64 id, guint number, GError **error) {
    g_autoptr(ChfExperiment) experiment = chf_experiment_load(self->record, id, error);
    g_autoptr(GPtrArray) passes =
        experiment != NULL ? chf_passes_load(self->record, experiment, error) : NULL;
    if (passes == NULL) {
        return FALSE;
    }
    g_autofree char *stem = chf_file_stem(experiment->design->name);
    g_autofree char *home = g_strdup_printf("%u-%s", number, stem);
    self->experiment = experiment;
    self->passes = passes;
    self->home = home;
    g_string_append_printf(self->contents, _("%s/: the experiment “%s”\n"), home,
                           experiment->design->name);
    gboolean written = write_text(self, "methods.txt",
                                  chf_methods_write(self->record, experiment, error), error) &&
                       write_designs(self, error) && write_policies(self, error) &&
                       write_tables(self, error) && write_transcripts(self, error) &&
                       write_figures(self, error);
    if (!written) {
        g_prefix_error(error, "%s: ", experiment->design->name);
    }
    return written;
}

static gboolean write_readme(const Writing *self, GError **error) {
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *day = g_date_time_format(now, "%F");
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, _("Exported by Chaffer %s on %s.\n\n"), CHF_VERSION, day);
    g_string_append(text, _("record.chaffer: the project from which every file here was made. "
                            "Chaffer opens it, and “chaffer-cli verify record.chaffer” replays all "
                            "its runs offline.\n"));
    if (g_hash_table_size(self->saved_figures) > 0) {
        g_string_append(text, _("figures/: the saved figures\n"));
    }
    g_string_append_printf(
        text, "%s\n%s", self->contents->str,
        _("An experiment’s folder holds:\n"
          "- methods.txt: a draft of the methods\n"
          "- design.json: every setting; and pass1.json and so on for its scoring passes\n"
          "- figures/: each chart as PDF and PNG, with the data that it plots and a draft caption\n"
          "- data/: tidy CSV, whose columns codebook.csv explains, and transcripts as JSON Lines\n"
          "- tables/: LaTeX\n"
          "- policies/: where learners trained, their policies, by condition and role\n"
          "- starred.md: the runs that have a star, if any do\n"
          "- prompts/: where models played, the templates and each group’s first request\n"));
    if (self->omissions->len > 0) {
        g_string_append_printf(text, "\n%s\n%s", _("Left out:"), self->omissions->str);
    }
    g_autofree char *path = begin_file(self, error, "README.txt");
    return path != NULL && g_file_set_contents(path, text->str, -1, error);
}

static GPtrArray *fill(Writing *self, ChfProject *project, GError **error) {
    g_autofree char *path = begin_file(self, error, RECORD);
    g_autoptr(GPtrArray) lost_figures =
        path != NULL
            ? chf_share_copy(project, self->options->names, path, self->options->cancellable, error)
            : NULL;
    g_autoptr(ChfProject) record = lost_figures != NULL ? chf_project_open(path, error) : NULL;
    g_autoptr(GPtrArray) listings = record != NULL ? chf_experiments_list(record, error) : NULL;
    gboolean going = listings != NULL;
    self->record = record;
    for (guint i = 0; going && i < listings->len; i++) {
        going = write_experiment(self, ((ChfListing *)listings->pdata[i])->id, i + 1, error);
    }
    return going && write_readme(self, error) ? g_steal_pointer(&lost_figures) : NULL;
}

GPtrArray *chf_submission_write(ChfProject *project, const char *path,
                                const ChfSubmission *submission, GError **error) {
    g_autoptr(GString) contents = g_string_new(NULL);
    g_autoptr(GString) omissions = g_string_new(NULL);
    g_autoptr(GHashTable) saved_figures =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Writing self = {submission, .contents = contents, .omissions = omissions,
                    .saved_figures = saved_figures};
    g_autoptr(GPtrArray) lost_figures =
        chf_folder_begin(&self.folder, path, error) ? fill(&self, project, error) : NULL;
    gboolean written = lost_figures != NULL && chf_folder_finish(&self.folder, error);
    chf_folder_clear(&self.folder);
    return written ? g_steal_pointer(&lost_figures) : NULL;
}
