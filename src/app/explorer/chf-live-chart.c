#include "app/explorer/chf-live-chart.h"

#include "app/model/chf-job.h"
#include "app/results/chf-chart-card.h"
#include "app/results/chf-mark-links.h"
#include "app/widgets/chf-ui.h"

#include <glib/gi18n.h>

struct _ChfLiveChart {
    AdwBin parent_instance;
    ChfChartView *chart;
    GtkWidget *status, *notice;

    ChfShelf *shelf;
    ChfView *view;
    GPtrArray *followed; /* ChfStudy */
    ChfPlot *plot;
    ChfOverlay *overlay; /* by which the plot's marks lead to their runs */
    gboolean is_plotting, is_stale, is_of_last_view;
};

G_DEFINE_FINAL_TYPE(ChfLiveChart, chf_live_chart, ADW_TYPE_BIN)

typedef struct {
    ChfView *view;
    ChfViewCache *cache;
    ChfPlot *plot;
    ChfOverlay *overlay;
} Plotting;

static void catch_up(ChfLiveChart *self);

static void set_of_last_view(ChfLiveChart *self, gboolean is_of_last_view) {
    self->is_of_last_view = is_of_last_view;
    (is_of_last_view ? gtk_widget_remove_css_class
                     : gtk_widget_add_css_class)(GTK_WIDGET(self->chart), "stale");
}

static void show_unfinished(ChfLiveChart *self) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; self->plot != NULL && i < self->followed->len; i++) {
        g_autofree char *line = chf_study_describe_unfinished(self->followed->pdata[i]);
        if (line != NULL) {
            g_string_append(g_string_append(text, text->len > 0 ? "\n" : ""), line);
        }
    }
    chf_ui_set_text(self->notice, text->str);
}

/* Takes `plot` and `overlay`. */
static void show_plot(ChfLiveChart *self, ChfPlot *plot, ChfOverlay *overlay, const char *status) {
    g_clear_pointer(&self->plot, chf_plot_unref);
    g_clear_pointer(&self->overlay, chf_overlay_unref);
    self->plot = plot;
    self->overlay = overlay;
    set_of_last_view(self, TRUE);
    chf_ui_set_text(self->status, status);
    show_unfinished(self);
    chf_chart_view_set_plot(self->chart, plot);
    g_signal_emit_by_name(self, "plotted");
}

static gboolean plot_work(ChfProject *project, gpointer job, GCancellable *cancellable,
                          GError **error) {
    Plotting *plotting = job;
    plotting->plot =
        chf_project_hold_still(project, error)
            ? chf_view_plot(plotting->view, plotting->cache, project, &plotting->overlay, error)
            : NULL;
    return plotting->plot != NULL;
}

static void plot_done(gpointer owner, gpointer job, const GError *error) {
    ChfLiveChart *self = owner;
    Plotting *plotting = job;
    self->is_plotting = FALSE;
    if (plotting->view == self->view) {
        g_autofree char *cause = error != NULL ? chf_ui_sentence(error->message) : NULL;
        show_plot(self, g_steal_pointer(&plotting->plot), g_steal_pointer(&plotting->overlay),
                  cause);
    }
    catch_up(self);
}

static void plot_clear(gpointer job) {
    Plotting *plotting = job;
    chf_view_unref(plotting->view);
    chf_view_cache_unref(plotting->cache);
    g_clear_pointer(&plotting->plot, chf_plot_unref);
    g_clear_pointer(&plotting->overlay, chf_overlay_unref);
}

/* One plotting at a time: changes that come meanwhile make one more. */
static void catch_up(ChfLiveChart *self) {
    static const ChfJobType type = {plot_work, plot_done, plot_clear, sizeof(Plotting)};
    if (self->is_stale && !self->is_plotting && self->view != NULL &&
        gtk_widget_get_mapped(GTK_WIDGET(self))) {
        self->is_stale = FALSE;
        self->is_plotting = TRUE;
        chf_job_start(
            &type, self->shelf->path, self, NULL,
            &(Plotting){chf_view_ref(self->view), chf_view_cache_ref(self->shelf->cache)});
    }
}

static void replot(ChfLiveChart *self) {
    self->is_stale = TRUE;
    catch_up(self);
}

static void follow(ChfLiveChart *self, ChfView *view) {
    for (guint i = 0; i < self->followed->len; i++) {
        g_signal_handlers_disconnect_by_data(self->followed->pdata[i], self);
    }
    g_ptr_array_set_size(self->followed, 0);
    g_clear_pointer(&self->view, chf_view_unref);
    self->view = view != NULL ? chf_view_ref(view) : NULL;
    for (guint i = 0; view != NULL && i < view->n_experiments; i++) {
        ChfStudy *study = chf_shelf_find_study(self->shelf, view->experiments[i]);
        if (study != NULL) {
            g_ptr_array_add(self->followed, g_object_ref(study));
            g_signal_connect_swapped(study, "progressed", G_CALLBACK(replot), self);
        }
    }
}

void chf_live_chart_show(ChfLiveChart *self, ChfView *view) {
    follow(self, view);
    if (view == NULL) {
        show_plot(self, NULL, NULL, _("Reading the runs…"));
    } else {
        set_of_last_view(self, FALSE);
        replot(self);
    }
}

/* With no name, the first. */
static const ChfExperiment *find_experiment(const ChfOverlay *overlay, const char *name) {
    for (guint i = 0; i < overlay->experiments->len; i++) {
        const ChfExperiment *experiment = overlay->experiments->pdata[i];
        if (name == NULL || g_str_equal(experiment->design->name, name)) {
            return experiment;
        }
    }
    return NULL;
}

/* In a view's plot every mark has a source. */
static void on_runs_activated(ChfLiveChart *self, const ChfMarkRuns *runs) {
    const ChfExperiment *experiment = find_experiment(self->overlay, runs->source->experiment);
    const ChfStudy *study =
        experiment != NULL ? chf_shelf_find_study(self->shelf, experiment->id) : NULL;
    if (study != NULL) {
        chf_mark_open(GTK_WIDGET(self), runs, study, experiment->design);
    } else {
        chf_ui_toast(self, _("Open the project again to see the runs of that experiment"));
    }
}

ChfChartView *chf_live_chart_get_chart(const ChfLiveChart *self) {
    return self->chart;
}

ChfPlot *chf_live_chart_get_plot(const ChfLiveChart *self) {
    return self->is_of_last_view ? self->plot : NULL;
}

gboolean chf_live_chart_has_failed(const ChfLiveChart *self) {
    return self->is_of_last_view && self->view != NULL && self->plot == NULL;
}

ChfLiveChart *chf_live_chart_new(ChfShelf *shelf) {
    ChfLiveChart *self = g_object_new(CHF_TYPE_LIVE_CHART, "hexpand", TRUE, NULL);
    self->shelf = g_object_ref(shelf);
    return self;
}

static void chf_live_chart_dispose(GObject *object) {
    follow(CHF_LIVE_CHART(object), NULL);
    G_OBJECT_CLASS(chf_live_chart_parent_class)->dispose(object);
}

static void chf_live_chart_finalize(GObject *object) {
    ChfLiveChart *self = CHF_LIVE_CHART(object);
    g_clear_pointer(&self->plot, chf_plot_unref);
    g_clear_pointer(&self->overlay, chf_overlay_unref);
    g_ptr_array_unref(self->followed);
    g_object_unref(self->shelf);
    G_OBJECT_CLASS(chf_live_chart_parent_class)->finalize(object);
}

static void chf_live_chart_class_init(ChfLiveChartClass *klass) {
    G_OBJECT_CLASS(klass)->dispose = chf_live_chart_dispose;
    G_OBJECT_CLASS(klass)->finalize = chf_live_chart_finalize;
    g_signal_new("plotted", CHF_TYPE_LIVE_CHART, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
}

static void chf_live_chart_init(ChfLiveChart *self) {
    self->followed = g_ptr_array_new_with_free_func(g_object_unref);
    self->chart = g_object_new(CHF_TYPE_CHART_VIEW, NULL);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    adw_bin_set_child(ADW_BIN(self), box);
    self->notice = chf_ui_add(box, chf_ui_label(NULL, "notice"));
    gtk_widget_set_visible(self->notice, FALSE);
    gtk_widget_set_vexpand(chf_ui_add(box, chf_chart_frame_new(self->chart, &self->status)), TRUE);
    g_signal_connect_object(self->chart, "runs-activated", G_CALLBACK(on_runs_activated), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_after(self, "map", G_CALLBACK(catch_up), NULL);
}
