#include "app/results/chf-export.h"

#include "analysis/chf-twin-tables.h"
#include "app/form/chf-editor.h"
#include "app/form/chf-setting-row.h"
#include "app/model/chf-job.h"
#include "app/widgets/chf-dialogs.h"
#include "app/widgets/chf-ui.h"
#include "charts/chf-figure.h"

#include <glib/gi18n.h>

/* What is written is a table if there is an `experiment` or a `fitting`, a figure if a `plot`, and
 * else `text`. */
typedef struct {
    GtkWidget *parent;
    char *project, *path;
    ChfExperiment *experiment;
    ChfPass *pass; /* if the table is a pass's */
    ChfFitting *fitting;
    guint table; /* a ChfTable, or one of chf_twin_tables */
    ChfPlot *plot;
    ChfFigureSize size;
    char *text;
} Export;

static void export_clear(gpointer job) {
    Export *export = job;
    g_clear_pointer(&export->experiment, chf_experiment_unref);
    g_clear_pointer(&export->pass, chf_pass_unref);
    g_clear_pointer(&export->fitting, chf_fitting_unref);
    g_clear_pointer(&export->plot, chf_plot_unref);
    g_clear_object(&export->parent);
    g_free(export->project);
    g_free(export->path);
    g_free(export->text);
}

static void export_free(gpointer job) {
    export_clear(job);
    g_free(job);
}

static gboolean export_work(ChfProject *project, gpointer job, GCancellable *cancellable,
                            GError **error) {
    Export *export = job;
    if (export->fitting != NULL) {
        export->text = chf_twin_table_text(export->fitting, export->table);
    }
    if (export->experiment != NULL) {
        return chf_project_hold_still(project, error) &&
               chf_table_save(project, export->experiment,
                              (ChfTableOptions){export->table, .pass = export->pass}, export->path,
                              error);
    }
    return chf_project_check_output(project, export->path, error) &&
           (export->plot != NULL ? chf_figure_save(export->plot, export->path, &export->size, error)
                                 : g_file_set_contents(export->path, export->text, -1, error));
}

static void export_done(gpointer parent, gpointer job, const GError *error) {
    g_autofree char *name = g_filename_display_basename(((Export *)job)->path);
    g_autofree char *news = g_strdup_printf(_("Exported %s"), name);
    if (error != NULL) {
        chf_dialog_show_error(parent, _("Could Not Export"), error->message);
    } else {
        chf_ui_toast(parent, news);
    }
}

static void on_path_chosen(const char *path, gpointer data) {
    static const ChfJobType type = {export_work, export_done, export_clear, sizeof(Export)};
    Export *export = data;
    export->path = g_strdup(path);
    chf_job_start(&type, export->project, export->parent, NULL, export);
    *export = (Export){0};
}

static Export *export_new(GtkWidget *parent, const char *project) {
    return g_memdup2(
        &(Export){g_object_ref(GTK_WIDGET(gtk_widget_get_root(parent))), g_strdup(project)},
        sizeof(Export));
}

/* Takes `export`. */
static void ask_for_path(Export *export, const char *title, const char *name, const char *suffix) {
    chf_dialog_choose_file(export->parent, title, suffix, name,
                           (ChfChosen){on_path_chosen, export, export_free});
}

void chf_export_table(GtkWidget *parent, ChfStudy *study, ChfTable table) {
    g_autofree char *name = g_strjoin("-", study->name, chf_tables[table].key, NULL);
    Export *export = export_new(parent, study->path);
    export->experiment = chf_experiment_ref(study->experiment);
    export->table = table;
    ask_for_path(export, _("Export Table"), name, "csv");
}

void chf_export_pass_table(GtkWidget *parent, const char *project, ChfPass *pass, ChfTable table) {
    g_autofree char *name =
        g_strjoin("-", pass->subject->design->name, pass->name, chf_tables[table].key, NULL);
    Export *export = export_new(parent, project);
    export->experiment = chf_experiment_ref(pass->subject);
    export->pass = chf_pass_ref(pass);
    export->table = table;
    ask_for_path(export, _("Export Table"), name, "csv");
}

void chf_export_twin_table(GtkWidget *parent, const char *project, const char *name,
                           ChfFitting *fitting, guint table) {
    Export *export = export_new(parent, project);
    export->fitting = chf_fitting_ref(fitting);
    export->table = table;
    ask_for_path(export, _("Export Table"), name, "csv");
}

void chf_export_design(GtkWidget *parent, ChfStudy *study) {
    /* Edits that the results cannot take must not pass for the design behind them. */
    gboolean astray = chf_study_is_frozen(study) && study->design == NULL;
    g_autofree char *text = chf_json_object_text(
        astray ? study->experiment->design->json : study->draft, CHF_JSON_PRETTY);
    Export *export = export_new(parent, study->path);
    export->text = g_strconcat(text, "\n", NULL);
    ask_for_path(export, _("Export Design"), study->name, "json");
}

enum { FORMAT, WIDTH, HEIGHT, DPI, N_OPTIONS };

static const ChfChoice formats[] = {
    {"png", N_("PNG")}, {"pdf", N_("PDF")}, {"svg", N_("SVG")}, {NULL}};

static const ChfParam figure_options[] = {
    [FORMAT] = {"format", N_("Format"), N_("PDF and SVG stay sharp at any size"), CHF_PARAM_CHOICE,
                .choices = formats},
    [WIDTH] = {"width", N_("Width"), N_("In millimetres"), CHF_PARAM_NUMBER,
               .min = CHF_FIGURE_LEAST_MM, .max = CHF_FIGURE_MOST_MM, .step = 10},
    [HEIGHT] = {"height", N_("Height"), N_("In millimetres"), CHF_PARAM_NUMBER,
                .min = CHF_FIGURE_LEAST_MM, .max = CHF_FIGURE_MOST_MM, .step = 10},
    [DPI] = {"dpi", N_("Resolution"), N_("Of a PNG, in dots per inch"), CHF_PARAM_NUMBER,
             .min = CHF_FIGURE_LEAST_DPI, .max = CHF_FIGURE_MOST_DPI, .step = 50},
};

/* Kept from one export to the next, as a paper's figures are alike. */
static JsonNode *figure_values[N_OPTIONS];

typedef struct {
    GtkWindow *window;
    GtkWidget *status;
    Export *export;
    char *name;
} FigureDialog;

static void check_figure(gpointer data) {
    FigureDialog *self = data;
    g_autofree char *path =
        g_strconcat("figure.", json_node_get_string(figure_values[FORMAT]), NULL);
    g_autoptr(GError) error = NULL;
    self->export->size = (ChfFigureSize){
        chf_json_as_number(figure_values[WIDTH]), chf_json_as_number(figure_values[HEIGHT]),
        chf_json_as_number(figure_values[DPI]), CHF_FIGURE_SIZE_DEFAULT.font_pt};
    gtk_widget_set_sensitive(gtk_window_get_default_widget(self->window),
                             chf_figure_check(path, &self->export->size, &error));
    g_autofree char *mistake = error != NULL ? chf_ui_sentence(error->message) : NULL;
    chf_ui_set_text(self->status, mistake);
}

static void on_figure_accepted(gpointer data) {
    FigureDialog *self = data;
    g_autofree char *name = g_steal_pointer(&self->name);
    Export *export = g_steal_pointer(&self->export);
    gtk_window_destroy(self->window);
    ask_for_path(export, _("Export Figure"), name, json_node_get_string(figure_values[FORMAT]));
}

static void free_figure_dialog(gpointer data) {
    FigureDialog *self = data;
    g_clear_pointer(&self->export, export_free);
    g_free(self->name);
    g_free(self);
}

void chf_export_plot(GtkWidget *parent, const char *project, const char *name, ChfPlot *plot) {
    if (figure_values[FORMAT] == NULL) {
        figure_values[FORMAT] = chf_json_new_string(formats[0].key);
        figure_values[WIDTH] = chf_json_new_number(CHF_FIGURE_SIZE_DEFAULT.width_mm);
        figure_values[HEIGHT] = chf_json_new_number(CHF_FIGURE_SIZE_DEFAULT.height_mm);
        figure_values[DPI] = chf_json_new_number(CHF_FIGURE_SIZE_DEFAULT.dpi);
    }
    GtkWidget *content = NULL;
    FigureDialog *self = g_new(FigureDialog, 1);
    self->name = g_strdup(name);
    self->export = export_new(parent, project);
    self->export->plot = chf_plot_ref(plot);
    self->window = chf_dialog_new(parent, _("Export Figure"), _("Export…"), 460, -1, &content);
    g_object_set_data_full(G_OBJECT(self->window), "chf-dialog", self, free_figure_dialog);
    chf_ui_on_click(gtk_window_get_default_widget(self->window), on_figure_accepted, self, NULL);

    GtkListBox *list = GTK_LIST_BOX(chf_ui_add(content, chf_ui_boxed_list()));
    for (int i = 0; i < N_OPTIONS; i++) {
        const ChfParam *option = &figure_options[i];
        GtkWidget *row = chf_setting_row_new(_(option->label), _(option->help));
        chf_setting_row_add(
            row, chf_editor_new(&(ChfEditorSpec){option, figure_values[i], _(option->label)},
                                chf_edit_into(&figure_values[i], check_figure, self)));
        gtk_list_box_append(list, row);
    }
    self->status = chf_ui_add(content, chf_ui_label(NULL, "error"));
    check_figure(self);
    gtk_window_present(self->window);
}
