#include "app/results/chf-power-dialog.h"

#include "analysis/chf-comparison-text.h"
#include "app/model/chf-job.h"
#include "app/widgets/chf-chooser.h"
#include "app/widgets/chf-dialogs.h"
#include "app/widgets/chf-ui.h"
#include "core/chf-number.h"

#include <glib/gi18n.h>

typedef struct {
    GtkWindow *window;
    ChfChooser *metric, *pair;
    GtkWidget *difference, *observed, *advice, *doubt;

    char *project;
    ChfCompareSpec spec;
    GCancellable *reading;
    ChfComparisons *comparisons; /* NULL while they are read */
    ChfPowerRequest request;
} Dialog;

static void free_dialog(gpointer data) {
    Dialog *self = data;
    g_free(self->project);
    chf_compare_spec_clear(&self->spec);
    g_clear_pointer(&self->comparisons, chf_comparisons_unref);
    g_free(self);
}

static void show_words(Dialog *self, const char *advice, const char *doubt) {
    chf_ui_set_text(self->advice, advice);
    chf_ui_set_text(self->doubt, doubt);
}

/* An empty field stands for the observed difference. */
static gboolean read_difference(Dialog *self) {
    g_autofree char *text =
        g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->difference))));
    char *end = NULL;
    double number = g_strtod(text, &end);
    self->request.difference = *text != '\0' ? number : NAN;
    return *text == '\0' || (*end == '\0' && isfinite(number) && number > 0);
}

static char *describe_observed(const ChfContrast *pilot) {
    const ChfEstimate *effect = &pilot->effect;
    g_autofree char *estimate = chf_number_brief(effect->estimate);
    g_autofree char *low = chf_number_brief(effect->low);
    g_autofree char *high = chf_number_brief(effect->high);
    return g_strdup_printf(pilot->is_share ? _("Observed: %s, with a 95%% interval from %s to %s. "
                                               "Here 0.1 is 10 percentage points.")
                                           : _("Observed: %s, with a 95%% interval from %s to %s"),
                           estimate, low, high);
}

static void show_advice(Dialog *self) {
    if (self->comparisons == NULL) {
        return;
    }
    const ChfContrast *pilot =
        &g_array_index(self->comparisons->rows, ChfComparison, chf_chooser_get(self->pair))
             .contrast;
    g_autofree char *observed = isnan(pilot->effect.low) ? NULL : describe_observed(pilot);
    chf_ui_set_text(self->observed, observed);
    if (!read_difference(self)) {
        show_words(self, NULL, _("The difference must be a number above 0."));
        return;
    }
    ChfPower power = chf_power_plan(pilot, self->request.difference, self->request.n_tests);
    g_autofree char *advice = chf_power_describe(&power, &self->request);
    g_autofree char *doubt = chf_power_describe_doubt(&power, &self->request, pilot);
    show_words(self, advice, doubt);
}

static void on_compared(gpointer window, const ChfCompared *compared, const GError *error) {
    Dialog *self = g_object_get_data(window, "chf-dialog");
    if (compared->measures != NULL) {
        chf_chooser_offer(self->metric, (const char *const *)compared->measures);
        chf_chooser_set(self->metric, self->spec.measure);
    }
    if (error != NULL) {
        g_autofree char *sentence = chf_ui_sentence(error->message);
        show_words(self, NULL, sentence);
        return;
    }
    self->comparisons = chf_comparisons_ref(compared->comparisons);
    self->request = compared->power;
    const GArray *rows = self->comparisons->rows;
    g_auto(GStrv) names = g_new0(char *, rows->len + 1);
    for (guint i = 0; i < rows->len; i++) {
        names[i] = chf_compare_family_name_pair(self->comparisons->family,
                                                &g_array_index(rows, ChfComparison, i).pair);
    }
    chf_chooser_offer(self->pair, (const char *const *)names);
    show_advice(self);
}

static void start_reading(Dialog *self) {
    g_clear_pointer(&self->comparisons, chf_comparisons_unref);
    chf_ui_set_text(self->observed, NULL);
    show_words(self, NULL, _("Reading the runs…"));
    chf_comparing_start(self->project, &self->spec, on_compared, self->window,
                        chf_cancellable_renew(&self->reading));
}

/* A difference is in its metric's units. */
static void on_metric_chosen(Dialog *self) {
    self->spec.measure = chf_chooser_get(self->metric);
    start_reading(self);
    gtk_editable_set_text(GTK_EDITABLE(self->difference), "");
}

static void on_unmapped(Dialog *self) {
    chf_cancellable_drop(&self->reading);
}

void chf_power_dialog_show(GtkWidget *parent, const char *project, const ChfCompareSpec *spec) {
    GtkWidget *box = NULL;
    Dialog *self = g_new0(Dialog, 1);
    self->project = g_strdup(project);
    self->spec = chf_compare_spec_copy(spec);
    self->window = chf_dialog_new(parent, _("Replications for 80% Power"), NULL, 560, 460, &box);
    g_object_set_data_full(G_OBJECT(self->window), "chf-dialog", self, free_dialog);
    g_signal_connect_swapped(self->window, "unmap", G_CALLBACK(on_unmapped), self);

    self->metric = chf_chooser_new(_("Metric to plan for"), G_CALLBACK(on_metric_chosen), self);
    self->pair = chf_chooser_new(_("Conditions"), G_CALLBACK(show_advice), self);
    chf_ui_add(box, GTK_WIDGET(self->metric));
    chf_ui_add(box, GTK_WIDGET(self->pair));
    GtkWidget *field = chf_ui_add(box, gtk_box_new(GTK_ORIENTATION_VERTICAL, 3));
    const char *label = _("Smallest difference that would matter, in the metric’s units");
    chf_ui_add(field, chf_ui_label(label, "caption dim-label"));
    self->difference = chf_ui_add(field, chf_ui_named(gtk_entry_new(), label));
    gtk_entry_set_placeholder_text(GTK_ENTRY(self->difference), _("The observed one"));
    g_signal_connect_swapped(self->difference, "changed", G_CALLBACK(show_advice), self);
    self->observed = chf_ui_add(field, chf_ui_label(NULL, "caption dim-label numeric"));
    self->advice = chf_ui_add(box, chf_ui_label(NULL, "title-4"));
    self->doubt = chf_ui_add(box, chf_ui_label(NULL, NULL));
    start_reading(self);
    gtk_window_present(self->window);
}
