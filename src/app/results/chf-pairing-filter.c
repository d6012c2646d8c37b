#include "app/results/chf-pairing-filter.h"

#include "app/explorer/chf-view-json.h"
#include "app/model/chf-job.h"
#include "app/widgets/chf-ui.h"
#include "charts/chf-view-plot.h"
#include "core/chf-tournament.h"

#include <glib/gi18n.h>

#define NAME_WIDTH 20 /* characters */

struct _ChfPairingFilter {
    GtkBox parent_instance;
    GtkWidget *labels[CHF_SEATS], *choosers[CHF_SEATS], *notice;

    char *project;
    gint64 experiment;
    ChfViewCache *cache;
    ChfReport *report;
    GArray *cells; /* with `plots`; both NULL while nothing is left out */
    GPtrArray *plots;
    GCancellable *working;
    gboolean is_stale, filling_choosers;
};

G_DEFINE_FINAL_TYPE(ChfPairingFilter, chf_pairing_filter, GTK_TYPE_BOX)

typedef struct {
    gint64 experiment;
    ChfViewCache *cache;
    GPtrArray *views; /* ChfView, for each of the game's charts */
    GArray *cells;
    GPtrArray *plots;
} Plotting;

static void replot(ChfPairingFilter *self);

static gboolean plot_work(ChfProject *project, gpointer job, GCancellable *cancellable,
                          GError **error) {
    Plotting *plotting = job;
    if (!chf_project_hold_still(project, error) ||
        !chf_view_cache_gather(plotting->cache, project, plotting->experiment,
                               CHF_WANT_ALL & ~CHF_WANT_SUMMARY, error)) {
        return FALSE;
    }
    /* A chart that applies to none of these pairings is refused, and so left out. */
    for (guint i = 0; i < plotting->views->len; i++) {
        plotting->plots->pdata[i] =
            chf_view_plot(plotting->views->pdata[i], plotting->cache, project, NULL, NULL);
    }
    return TRUE;
}

static void forget_plots(ChfPairingFilter *self) {
    g_clear_pointer(&self->cells, g_array_unref);
    g_clear_pointer(&self->plots, g_ptr_array_unref);
    chf_ui_set_text(self->notice, NULL);
}

static void plot_done(gpointer owner, gpointer job, const GError *error) {
    ChfPairingFilter *self = owner;
    Plotting *plotting = job;
    g_clear_object(&self->working);
    forget_plots(self);
    if (error != NULL) {
        chf_ui_set_text(self->notice, error->message);
    } else {
        self->cells = g_steal_pointer(&plotting->cells);
        self->plots = g_steal_pointer(&plotting->plots);
    }
    g_signal_emit_by_name(self, "changed");
    if (self->is_stale) {
        replot(self);
    }
}

static void plot_clear(gpointer job) {
    Plotting *plotting = job;
    chf_view_cache_unref(plotting->cache);
    g_ptr_array_unref(plotting->views);
    g_clear_pointer(&plotting->cells, g_array_unref);
    g_clear_pointer(&plotting->plots, g_ptr_array_unref);
}

/* NULL for all. */
static const char *chosen_entrant(const ChfPairingFilter *self, int role) {
    GtkDropDown *chooser = GTK_DROP_DOWN(self->choosers[role]);
    return gtk_drop_down_get_selected(chooser) > 0
               ? gtk_string_object_get_string(gtk_drop_down_get_selected_item(chooser))
               : NULL;
}

static gboolean is_chosen(const ChfPairingFilter *self, const ChfCondition *condition, int role) {
    const char *name = chosen_entrant(self, role);
    return name == NULL || g_str_equal(name, chf_tournament_entrant(condition, role));
}

/* The entrants who are left to compare take the colours. */
static void narrow(const ChfPairingFilter *self, JsonObject *json) {
    const ChfGame *game = self->report->design->game;
    g_autoptr(ChfView) plain =
        chf_view_new_for_chart(self->experiment, json_object_get_string_member(json, "chart"));
    for (int role = 0; role < CHF_SEATS; role++) {
        const char *name = chosen_entrant(self, role);
        if (name != NULL) {
            chf_view_json_keep_levels(json, game->roles[role].key, (const char *[]){name, NULL});
        } else if (chf_view_takes_colour(plain, game)) {
            chf_view_json_set_text(json, "colour", game->roles[role].key);
        }
    }
}

static GPtrArray *list_views(const ChfPairingFilter *self) {
    GPtrArray *views = g_ptr_array_new_with_free_func((GDestroyNotify)chf_view_unref);
    for (const ChfChartRecipe *recipe = self->report->design->game->charts; recipe->key != NULL;
         recipe++) {
        g_autoptr(JsonObject) json = chf_view_json_new_for_chart(recipe->key);
        chf_view_json_add_experiment(json, self->experiment);
        narrow(self, json);
        g_ptr_array_add(views, chf_view_new(json, NULL));
    }
    return views;
}

static void replot(ChfPairingFilter *self) {
    static const ChfJobType type = {plot_work, plot_done, plot_clear, sizeof(Plotting)};
    if (self->filling_choosers || self->report == NULL) {
        return;
    }
    ChfDesign *design = self->report->design;
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint cell = 0; cell < design->conditions->len; cell++) {
        const ChfCondition *condition = design->conditions->pdata[cell];
        if (is_chosen(self, condition, 0) && is_chosen(self, condition, 1)) {
            g_array_append_val(cells, cell);
        }
    }
    self->is_stale = FALSE;
    chf_cancellable_drop(&self->working);
    if (cells->len > 0 && cells->len < design->conditions->len) {
        chf_job_start(&type, self->project, self, chf_cancellable_renew(&self->working),
                      &(Plotting){self->experiment, chf_view_cache_ref(self->cache),
                                  list_views(self), g_steal_pointer(&cells),
                                  chf_report_new_plots(design->game)});
        return;
    }
    forget_plots(self);
    chf_ui_set_text(self->notice,
                    cells->len == 0 ? _("These two do not meet, so all pairings are shown") : NULL);
    g_signal_emit_by_name(self, "changed");
}

static void offer_entrants(ChfPairingFilter *self, const ChfDesign *design, int role) {
    g_autoptr(GtkStringList) names = gtk_string_list_new((const char *[]){_("All"), NULL});
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint cell = 0; cell < design->conditions->len; cell++) {
        g_hash_table_add(seen,
                         (gpointer)chf_tournament_entrant(design->conditions->pdata[cell], role));
    }
    g_autoptr(GList) sorted =
        g_list_sort(g_hash_table_get_keys(seen), (GCompareFunc)g_utf8_collate);
    for (GList *name = sorted; name != NULL; name = name->next) {
        gtk_string_list_append(names, name->data);
    }
    const char *label = _(design->game->roles[role].label);
    g_autofree char *name = g_strdup_printf(_("%s to show"), label);
    gtk_label_set_text(GTK_LABEL(self->labels[role]), label);
    self->filling_choosers = TRUE;
    gtk_drop_down_set_model(GTK_DROP_DOWN(chf_ui_named(self->choosers[role], name)),
                            G_LIST_MODEL(names));
    self->filling_choosers = FALSE;
}

void chf_pairing_filter_follow(ChfPairingFilter *self, const ChfStudy *study, ChfReport *report) {
    g_autoptr(ChfReport) before = g_steal_pointer(&self->report);
    g_free(self->project);
    self->project = study != NULL ? g_strdup(study->path) : NULL;
    self->experiment = study != NULL ? study->experiment->id : 0;
    self->report = report != NULL ? chf_report_ref(report) : NULL;
    gboolean applies = report != NULL && report->leagues != NULL;
    gtk_widget_set_visible(GTK_WIDGET(self), applies);
    if (!applies || before == NULL || before->design != report->design) {
        chf_cancellable_drop(&self->working);
        forget_plots(self);
        g_clear_pointer(&self->cache, chf_view_cache_unref);
        self->cache = applies ? chf_view_cache_new() : NULL;
        for (int role = 0; applies && role < CHF_SEATS; role++) {
            offer_entrants(self, report->design, role);
        }
    } else if (before != report && self->working != NULL) {
        self->is_stale = TRUE;
    } else if (before != report && self->plots != NULL) {
        replot(self);
    }
}

GPtrArray *chf_pairing_filter_plots(const ChfPairingFilter *self) {
    return self->plots != NULL ? self->plots : self->report->plots;
}

const GArray *chf_pairing_filter_cells(const ChfPairingFilter *self) {
    return self->cells;
}

void chf_pairing_filter_narrow(const ChfPairingFilter *self, JsonObject *view) {
    if (self->cells != NULL) {
        narrow(self, view);
    }
}

static void chf_pairing_filter_dispose(GObject *object) {
    ChfPairingFilter *self = CHF_PAIRING_FILTER(object);
    chf_cancellable_drop(&self->working);
    g_clear_pointer(&self->report, chf_report_unref);
    g_clear_pointer(&self->cells, g_array_unref);
    g_clear_pointer(&self->plots, g_ptr_array_unref);
    g_clear_pointer(&self->cache, chf_view_cache_unref);
    g_clear_pointer(&self->project, g_free);
    G_OBJECT_CLASS(chf_pairing_filter_parent_class)->dispose(object);
}

static void chf_pairing_filter_class_init(ChfPairingFilterClass *klass) {
    G_OBJECT_CLASS(klass)->dispose = chf_pairing_filter_dispose;
    g_signal_new("changed", CHF_TYPE_PAIRING_FILTER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
}

static void chf_pairing_filter_init(ChfPairingFilter *self) {
    g_object_set(self, "spacing", 12, "visible", FALSE, NULL);
    for (int role = 0; role < CHF_SEATS; role++) {
        self->labels[role] = chf_ui_add(self, gtk_label_new(NULL));
        self->choosers[role] = chf_ui_add(self, gtk_drop_down_new(NULL, NULL));
        chf_ui_keep_within(GTK_DROP_DOWN(self->choosers[role]), NAME_WIDTH);
        g_signal_connect_swapped(self->choosers[role], "notify::selected", G_CALLBACK(replot),
                                 self);
    }
    self->notice = chf_ui_add(self, chf_ui_label(NULL, "caption dim-label"));
}
