/* `compare` and `power`. */
#include "analysis/chf-comparison-csv.h"
#include "analysis/chf-latex-tables.h"
#include "charts/chf-figure.h"
#include "charts/chf-forest-plot.h"
#include "cli/chf-cli.h"
#include "core/chf-error.h"

#include <glib/gi18n.h>

#define N_SHARED_OPTIONS 8

typedef struct {
    GStrv metrics;
    char *family, *factor, *baseline, *other_name, *pass_name, *output;
    gboolean excel;

    GStrv operands;
    ChfProject *project;
    ChfExperiment *experiment, *other;
} Request;

static void request_clear(Request *self) {
    g_strfreev(self->metrics);
    g_free(self->family);
    g_free(self->factor);
    g_free(self->baseline);
    g_free(self->other_name);
    g_free(self->pass_name);
    g_free(self->output);
    g_strfreev(self->operands);
    g_clear_pointer(&self->experiment, chf_experiment_unref);
    g_clear_pointer(&self->other, chf_experiment_unref);
    g_clear_pointer(&self->project, chf_project_close);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

/* `options` begins with room for the shared ones. */
static gboolean parse(Request *self, const ChfCommand *command, GOptionEntry *options,
                      char **arguments, GError **error) {
    const GOptionEntry shared[N_SHARED_OPTIONS] = {
        {"metric", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (gpointer)&self->metrics,
         N_("A metric of the summary; may be repeated"), N_("METRIC")},
        {"family", 0, 0, G_OPTION_ARG_FILENAME, &self->family,
         N_("Which pairs: one-factor (the default), baseline or all"), N_("FAMILY")},
        {"factor", 0, 0, G_OPTION_ARG_FILENAME, &self->factor,
         N_("Only pairs that differ in just this factor"), N_("FACTOR")},
        {"baseline", 0, 0, G_OPTION_ARG_FILENAME, &self->baseline,
         N_("Each condition against this one, as the tables name it"), N_("LABEL")},
        {"with", 0, 0, G_OPTION_ARG_FILENAME, &self->other_name,
         N_("Against the conditions of another experiment of the same game"), N_("EXPERIMENT")},
        {"pass", 0, 0, G_OPTION_ARG_FILENAME, &self->pass_name,
         N_("Compare this scoring pass’s labels; a metric is then ITEM or ITEM.LABEL"), N_("PASS")},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &self->output,
         N_("Where to write (default: standard output)"), N_("FILE")},
        {"excel", 0, 0, G_OPTION_ARG_NONE, &self->excel,
         N_("Add the byte-order mark that Excel needs")},
    };
    memcpy(options, shared, sizeof shared);
    self->operands = chf_command_parse(command, options, arguments, error);
    return self->operands != NULL;
}

static gboolean find_baseline(const ChfDesign *design, const char *label, guint *place,
                              GError **error) {
    for (*place = 0; *place < design->conditions->len; ++*place) {
        const ChfCondition *condition = design->conditions->pdata[*place];
        if (label == NULL || g_str_equal(condition->label, label)) {
            return TRUE;
        }
    }
    return chf_refuse(error, _("“%s” has no condition called “%s”; its first is “%s”"),
                      design->name, label,
                      ((const ChfCondition *)design->conditions->pdata[0])->label);
}

static gboolean choose_kind(const Request *self, ChfFamilyKind *kind, GError **error) {
    int found = self->family != NULL     ? chf_choices_find(chf_family_kinds, self->family)
                : self->baseline != NULL ? CHF_FAMILY_BASELINE
                                         : CHF_FAMILY_ONE_FACTOR;
    if (found < 0) {
        return chf_refuse(error, _("--family is one-factor, baseline or all, and not “%s”"),
                          self->family);
    }
    *kind = found;
    if (self->baseline != NULL && found != CHF_FAMILY_BASELINE) {
        return chf_refuse(error, _("--baseline does not go with --family %s"), self->family);
    }
    return self->factor == NULL || (found == CHF_FAMILY_ONE_FACTOR && self->other_name == NULL) ||
           chf_refuse(error, _("--factor goes only with the one-factor family of one experiment"));
}

static ChfCompareFamily *open_family(Request *self, GError **error) {
    ChfFamilyChoice choice = {.factor = self->factor};
    if (!choose_kind(self, &choice.kind, error)) {
        return NULL;
    }
    self->experiment = chf_command_open(self->operands, TRUE, &self->project, error);
    if (self->experiment == NULL) {
        return NULL;
    }
    if (self->other_name != NULL) {
        self->other = chf_experiment_load_by_name(self->project, self->other_name, error);
        if (self->other == NULL || (self->other->id == self->experiment->id &&
                                    !chf_refuse(error, _("--with must name another experiment")))) {
            return NULL;
        }
        choice.other = self->other->design;
    }
    g_autoptr(ChfPass) pass = NULL;
    g_autoptr(GPtrArray) others = NULL;
    if (self->pass_name != NULL) {
        choice.pass = pass =
            chf_command_load_pass(self->project, self->experiment, self->pass_name, error);
        if (pass == NULL) {
            return NULL;
        }
    }
    if (pass != NULL && self->other != NULL) {
        others = chf_passes_load(self->project, self->other, error);
        if (others == NULL) {
            return NULL;
        }
        choice.other_pass = chf_passes_find(others, pass->name);
    }
    ChfDesign *design = self->experiment->design;
    return find_baseline(choice.other != NULL ? choice.other : design, self->baseline,
                         &choice.baseline, error)
               ? chf_compare_family_new(design, choice, error)
               : NULL;
}

static ChfComparisons *compare(const Request *self, ChfCompareFamily *family, GError **error) {
    if (family == NULL ||
        (self->output != NULL && !chf_project_check_output(self->project, self->output, error))) {
        return NULL;
    }
    g_autoptr(GArray) measures = chf_compared_measures(family->design, family->choice.pass,
                                                       (const char *const *)self->metrics, error);
    g_autoptr(ChfComparisons) comparisons =
        measures != NULL ? chf_comparisons_read(self->project, family, measures, NULL, error)
                         : NULL;
    return comparisons != NULL && chf_comparisons_check_any(comparisons, error)
               ? g_steal_pointer(&comparisons)
               : NULL;
}

static gboolean write_text(GOutputStream *stream, gpointer text, GError **error) {
    return g_output_stream_write_all(stream, text, strlen(text), NULL, NULL, error);
}

static gboolean put(const Request *self, char *text, GError **error) {
    return self->output != NULL ? chf_whole_file_write(self->output, write_text, text, error)
                                : chf_command_print(write_text, text, error);
}

static gboolean draw(const Request *self, const ChfComparisons *comparisons, ChfFigureSize size,
                     GError **error) {
    const ChfComparison *rows = (gpointer)comparisons->rows->data;
    guint count = comparisons->rows->len;
    const ChfMeasure *last = &rows[count - 1].measure;
    if (rows->measure.metric != last->metric || rows->measure.category != last->category ||
        rows->measure.value != last->value) {
        return chf_refuse(error, _("a figure shows one metric; name a single row of the summary "
                                   "with --metric"));
    }
    if (count > CHF_FOREST_MOST_ROWS) {
        return chf_refuse(error, _("a figure has room for %d pairs, and this family has %'u"),
                          CHF_FOREST_MOST_ROWS, count);
    }
    g_autoptr(ChfPlot) plot = chf_forest_plot(comparisons, 0, count);
    return chf_figure_write(&(ChfFigure){&plot, 1, size}, self->output,
                            self->excel ? CHF_FIGURE_FOR_EXCEL : 0, error);
}

gboolean chf_command_compare(const ChfCommand *command, char **arguments, GError **error) {
    g_auto(Request) request = {0};
    ChfFigureSize size = CHF_FIGURE_SIZE_DEFAULT;
    size.height_mm = 0;
    GOptionEntry options[] = {
        [N_SHARED_OPTIONS] = {"width-mm", 0, 0, G_OPTION_ARG_DOUBLE, &size.width_mm,
                              N_("Of the forest plot that a .png, .pdf, .svg or .eps file gets"),
                              "W"},
        {"height-mm", 0, 0, G_OPTION_ARG_DOUBLE, &size.height_mm, N_("Its height"), "H"},
        {"font-pt", 0, 0, G_OPTION_ARG_DOUBLE, &size.font_pt, N_("The size of its text"), "PT"},
        {"dpi", 0, 0, G_OPTION_ARG_DOUBLE, &size.dpi, N_("A PNG’s resolution (default: 300)"), "D"},
        G_OPTION_ENTRY_NULL,
    };
    if (!parse(&request, command, options, arguments, error)) {
        return FALSE;
    }
    g_autoptr(ChfCompareFamily) family = open_family(&request, error);
    g_autoptr(ChfComparisons) comparisons = compare(&request, family, error);
    if (comparisons == NULL) {
        return FALSE;
    }
    if (request.output != NULL && chf_figure_format_of(request.output) >= 0) {
        return draw(&request, comparisons, size, error);
    }
    g_autofree char *text = chf_command_wants_latex(request.output)
                                ? chf_latex_comparisons(comparisons)
                                : chf_comparisons_csv_text(comparisons, request.excel);
    return put(&request, text, error);
}

/* The experiment may be a draft. */
static ChfCompareFamily *open_pilot(Request *self, ChfPowerRequest *power, GError **error) {
    if (self->family != NULL || self->factor != NULL || self->baseline != NULL ||
        self->other_name != NULL) {
        chf_refuse(error, _("--pilot takes all pairs of the pilot’s conditions, and no family"));
        return NULL;
    }
    if (self->pass_name != NULL) {
        chf_refuse(error, _("a pilot is not scored, so --pilot does not go with --pass"));
        return NULL;
    }
    self->project = chf_project_open(self->operands[0], error);
    g_autoptr(GPtrArray) listings =
        self->project != NULL ? chf_experiments_list(self->project, error) : NULL;
    for (guint i = 0; listings != NULL && i < listings->len; i++) {
        const ChfListing *listing = listings->pdata[i];
        if (g_str_equal(listing->name, self->operands[1])) {
            g_autoptr(ChfDesign) design = chf_design_new(listing->json, error);
            return design != NULL
                       ? chf_power_request_read_pilot(self->project, design, power, error)
                       : NULL;
        }
    }
    if (listings != NULL) {
        chf_refuse(error, _("there is no experiment called “%s”"), self->operands[1]);
    }
    return NULL;
}

static gboolean read_difference(const char *text, double *difference, GError **error) {
    char *end = NULL;
    *difference = text != NULL ? g_ascii_strtod(text, &end) : NAN;
    return text == NULL || (*end == '\0' && isfinite(*difference) && *difference > 0) ||
           chf_refuse(error, _("--difference must be a number above 0, such as 0.05, and not “%s”"),
                      text);
}

gboolean chf_command_power(const ChfCommand *command, char **arguments, GError **error) {
    g_auto(Request) request = {0};
    g_autofree char *named = NULL;
    gboolean of_pilot = FALSE;
    GOptionEntry options[] = {
        [N_SHARED_OPTIONS] = {"difference", 0, 0, G_OPTION_ARG_FILENAME, &named,
                              N_("The smallest that would matter, in the metric’s units (default: "
                                 "the observed one)"),
                              "D"},
        {"pilot", 0, 0, G_OPTION_ARG_NONE, &of_pilot,
         N_("Judge from the experiment’s last pilot, and not from its own runs")},
        G_OPTION_ENTRY_NULL,
    };
    double difference = NAN;
    if (!parse(&request, command, options, arguments, error) ||
        !read_difference(named, &difference, error)) {
        return FALSE;
    }
    if (request.metrics == NULL || g_strv_length(request.metrics) != 1) {
        return chf_refuse(error, _("name one metric with --metric"));
    }
    ChfPowerRequest power = {0};
    g_autoptr(ChfCompareFamily) family =
        of_pilot ? open_pilot(&request, &power, error) : open_family(&request, error);
    g_autoptr(ChfComparisons) comparisons = compare(&request, family, error);
    if (comparisons == NULL ||
        (!of_pilot && !chf_power_request_read(request.project, family, request.experiment,
                                              request.other, &power, error))) {
        return FALSE;
    }
    power.difference = difference;
    g_autofree char *text = chf_power_csv_text(comparisons, power, request.excel);
    return put(&request, text, error);
}
