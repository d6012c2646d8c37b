#include "app/run/chf-watched-chart.h"

#include "app/widgets/chf-chart-view.h"
#include "app/widgets/chf-ui.h"
#include "core/chf-learner.h"

#include <glib/gi18n.h>

#define LEAST_HEIGHT 180
#define LEAST_HEIGHT_OF_CURVES 250

struct _ChfWatchedChart {
    GtkBox parent_instance;
    GtkDropDown *chooser;
    ChfChartView *chart;

    ChfReport *report;
    GPtrArray *curves;  /* ChfChartRecipe: the choices, but for the main chart, which is the last */
    gconstpointer kept; /* the user's last choice of those */
};

G_DEFINE_FINAL_TYPE(ChfWatchedChart, chf_watched_chart, GTK_TYPE_BOX)

static void show_chosen(ChfWatchedChart *self) {
    if (self->report == NULL) {
        chf_chart_view_set_plot(self->chart, NULL);
        return;
    }
    guint chosen = gtk_drop_down_get_selected(self->chooser);
    const ChfChartRecipe *recipe = chosen < self->curves->len ? self->curves->pdata[chosen] : NULL;
    chf_chart_view_set_plot(
        self->chart, recipe != NULL
                         ? self->report->plots->pdata[recipe - self->report->design->game->charts]
                         : chf_report_main_plot(self->report));
}

/* The payoff of a side that learns. */
static guint find_first_choice(const ChfWatchedChart *self, const ChfDesign *design) {
    for (guint i = 0; i < self->curves->len; i++) {
        const ChfChartRecipe *recipe = self->curves->pdata[i];
        for (guint cell = 0; recipe->x == CHF_TRAINING_PAYOFF && cell < design->conditions->len;
             cell++) {
            if (chf_condition_trainee(design->conditions->pdata[cell], recipe->y) != NULL) {
                return i;
            }
        }
    }
    return 0;
}

static void on_chosen(ChfWatchedChart *self) {
    guint chosen = gtk_drop_down_get_selected(self->chooser);
    if (self->report != NULL) {
        self->kept = chosen < self->curves->len ? self->curves->pdata[chosen] : NULL;
        show_chosen(self);
    }
}

static void offer_charts(ChfWatchedChart *self, const ChfReport *report) {
    g_autoptr(GtkStringList) titles = gtk_string_list_new(NULL);
    g_ptr_array_set_size(self->curves, 0);
    for (guint i = 0; i < report->plots->len; i++) {
        const ChfChartRecipe *recipe = &report->design->game->charts[i];
        if (recipe->kind == CHF_CHART_TRAINING && report->plots->pdata[i] != NULL) {
            g_ptr_array_add(self->curves, (gpointer)recipe);
            gtk_string_list_append(titles, _(recipe->title));
        }
    }
    gtk_string_list_append(titles, _("Results so far"));
    gtk_drop_down_set_model(self->chooser, G_LIST_MODEL(titles));
    guint chosen = find_first_choice(self, report->design);
    g_ptr_array_find(self->curves, self->kept, &chosen);
    gtk_drop_down_set_selected(self->chooser, chosen);
    gtk_widget_set_visible(GTK_WIDGET(self->chooser), self->curves->len > 0);
    gtk_widget_set_size_request(GTK_WIDGET(self->chart), -1,
                                self->curves->len > 0 ? LEAST_HEIGHT_OF_CURVES : LEAST_HEIGHT);
}

void chf_watched_chart_show(ChfWatchedChart *self, ChfReport *report) {
    g_autoptr(ChfReport) before = g_steal_pointer(&self->report);
    if (report == NULL) {
        gtk_widget_set_visible(GTK_WIDGET(self->chooser), FALSE);
    } else if (before == NULL || before->design != report->design) {
        offer_charts(self, report);
    }
    self->report = report != NULL ? chf_report_ref(report) : NULL;
    show_chosen(self);
}

static void chf_watched_chart_finalize(GObject *object) {
    ChfWatchedChart *self = CHF_WATCHED_CHART(object);
    g_clear_pointer(&self->report, chf_report_unref);
    g_ptr_array_unref(self->curves);
    G_OBJECT_CLASS(chf_watched_chart_parent_class)->finalize(object);
}

static void chf_watched_chart_class_init(ChfWatchedChartClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = chf_watched_chart_finalize;
}

static void chf_watched_chart_init(ChfWatchedChart *self) {
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
    chf_ui_styled(GTK_WIDGET(self), "card chart-card");
    self->curves = g_ptr_array_new();
    self->chooser = GTK_DROP_DOWN(
        chf_ui_add(self, chf_ui_named(g_object_new(GTK_TYPE_DROP_DOWN, "visible", FALSE, "halign",
                                                   GTK_ALIGN_START, NULL),
                                      _("Chart to watch"))));
    self->chart =
        CHF_CHART_VIEW(chf_ui_add(self, g_object_new(CHF_TYPE_CHART_VIEW, "vexpand", TRUE,
                                                     "height-request", LEAST_HEIGHT, NULL)));
    g_signal_connect_object(self->chooser, "notify::selected", G_CALLBACK(on_chosen), self,
                            G_CONNECT_SWAPPED);
}
