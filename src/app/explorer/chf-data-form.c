#include "app/explorer/chf-data-form.h"

#include "app/explorer/chf-form-parts.h"
#include "app/explorer/chf-level-filter.h"
#include "app/explorer/chf-view-json.h"
#include "app/widgets/chf-ui.h"
#include "charts/chf-recipe.h"

#include <glib/gi18n.h>

/* What names series or places on an axis is out of date once they are others. */
#define OF_SERIES "hidden order"

typedef struct {
    const char *key, *label;
    const char *unset;    /* the choice that leaves the key out, or NULL */
    const char *outdates; /* the keys that go when it changes */
} Choice;

static const Choice metric_choice = {"metric", N_("Metric"), NULL, "title y_label y_range"};
static const Choice against_choice = {"against", N_("Against"), N_("Each condition"),
                                      "title x_label x_range " OF_SERIES};
static const Choice colour_choice = {"colour", N_("Colour by"), N_("Automatic"), OF_SERIES};
static const Choice facet_choice = {"facet", N_("Panels by"), N_("None"), OF_SERIES};

struct _ChfDataForm {
    GtkBox parent_instance;
    GtkWidget *factor_box, *others_box;
    ChfCheckList *others;

    ChfView *view; /* as it was at first: only its kind counts */
    JsonObject *json;
    ChfExperiment *first;
    GPtrArray *candidates; /* ChfExperiment, in the order of `others` */
};

G_DEFINE_FINAL_TYPE(ChfDataForm, chf_data_form, GTK_TYPE_BOX)

static void on_chosen(GtkDropDown *chooser, GParamSpec *property, ChfDataForm *self) {
    const Choice *choice = g_object_get_data(G_OBJECT(chooser), "chf-choice");
    const GPtrArray *keys = g_object_get_data(G_OBJECT(chooser), "chf-keys");
    guint chosen = gtk_drop_down_get_selected(chooser);
    if (chosen < keys->len) {
        chf_view_json_set_text(self->json, choice->key, keys->pdata[chosen]);
        chf_view_json_forget(self->json, choice->outdates);
        g_signal_emit_by_name(self, "changed");
    }
}

typedef struct {
    const Choice *choice;
    GPtrArray *keys;
    GtkStringList *labels;
} Offer;

static void offer(Offer *self, const char *key, const char *label) {
    g_ptr_array_add(self->keys, g_strdup(key));
    gtk_string_list_append(self->labels, label);
}

static Offer begin_offer(const Choice *choice) {
    Offer self = {choice, g_ptr_array_new_with_free_func(g_free), gtk_string_list_new(NULL)};
    if (choice->unset != NULL) {
        offer(&self, NULL, _(choice->unset));
    }
    return self;
}

static const char *chosen_key(const ChfDataForm *self, const Choice *choice) {
    return chf_json_as_string(chf_json_at(self->json, choice->key));
}

/* A key that is set but not on offer is listed as it is, so that the form tells no lie. */
static void add_chooser(ChfDataForm *self, Offer made) {
    const char *key = chosen_key(self, made.choice);
    guint chosen = 0;
    while (chosen < made.keys->len && g_strcmp0(made.keys->pdata[chosen], key) != 0) {
        chosen++;
    }
    if (chosen == made.keys->len) {
        offer(&made, key, key);
    }
    GtkWidget *chooser = gtk_drop_down_new(G_LIST_MODEL(made.labels), NULL);
    chf_ui_keep_narrow(GTK_DROP_DOWN(chooser));
    gtk_drop_down_set_selected(GTK_DROP_DOWN(chooser), chosen);
    g_object_set_data(G_OBJECT(chooser), "chf-choice", (gpointer)made.choice);
    g_object_set_data_full(G_OBJECT(chooser), "chf-keys", made.keys,
                           (GDestroyNotify)g_ptr_array_unref);
    g_signal_connect_object(chooser, "notify::selected", G_CALLBACK(on_chosen), self, 0);
    const char *label = _(made.choice->label);
    chf_form_add_field(self->factor_box, label, chf_ui_named(chooser, label));
}

static void add_metric_chooser(ChfDataForm *self, const ChfOverlay *overlay) {
    g_autoptr(GArray) metrics = chf_overlay_list_metrics(overlay);
    Offer made = begin_offer(&metric_choice);
    for (guint i = 0; i < metrics->len; i++) {
        const ChfOverlayMetric *metric = &g_array_index(metrics, ChfOverlayMetric, i);
        offer(&made, metric->key, metric->label);
    }
    add_chooser(self, made);
}

static gboolean varies(const ChfOverlayFactor *factor) {
    return factor->levels->len > 1;
}

static void add_factor_chooser(ChfDataForm *self, const ChfOverlay *overlay, const Choice *choice) {
    Offer made = begin_offer(choice);
    for (guint i = 0; i < overlay->factors->len; i++) {
        const ChfOverlayFactor *factor = overlay->factors->pdata[i];
        if (varies(factor)) {
            offer(&made, factor->key, factor->label);
        }
    }
    add_chooser(self, made);
}

static void on_filtered(ChfDataForm *self) {
    g_signal_emit_by_name(self, "changed");
}

static void add_factor_controls(ChfDataForm *self, const ChfOverlay *overlay) {
    const ChfGame *game = overlay->design->game;
    gboolean has_factors = overlay->design->conditions->len > 1;
    chf_ui_empty(self->factor_box);
    if (self->view->metric != NULL) {
        add_metric_chooser(self, overlay);
        add_factor_chooser(self, overlay, &against_choice);
    }
    if (has_factors && chf_view_takes_colour(self->view, game)) {
        add_factor_chooser(self, overlay, &colour_choice);
        add_factor_chooser(self, overlay, &facet_choice);
    }
    for (guint i = 0; i < overlay->factors->len; i++) {
        const ChfOverlayFactor *factor = overlay->factors->pdata[i];
        /* Experiments have a list of their own. */
        if (chf_view_json_levels(self->json, factor->key) != NULL || (i > 0 && varies(factor))) {
            g_signal_connect_object(
                chf_ui_add(self->factor_box, chf_level_filter_new(factor, self->json)), "changed",
                G_CALLBACK(on_filtered), self, G_CONNECT_SWAPPED);
        }
    }
    gtk_widget_set_visible(self->factor_box, gtk_widget_get_first_child(self->factor_box) != NULL);
}

static GPtrArray *list_experiments(const ChfDataForm *self) {
    GPtrArray *experiments = g_ptr_array_new();
    g_ptr_array_add(experiments, self->first);
    for (guint i = 0; i < self->candidates->len; i++) {
        if (chf_check_list_is_checked(self->others, i)) {
            g_ptr_array_add(experiments, self->candidates->pdata[i]);
        }
    }
    return experiments;
}

/* NULL if they cannot be overlaid, which the chart then says. */
static ChfOverlay *new_overlay(const GPtrArray *experiments) {
    return chf_overlay_new((ChfExperiment **)experiments->pdata, experiments->len, NULL);
}

static void forget_lost_factors(ChfDataForm *self, const ChfOverlay *overlay) {
    const Choice *choices[] = {&against_choice, &colour_choice, &facet_choice};
    for (gsize i = 0; i < G_N_ELEMENTS(choices); i++) {
        const char *key = chosen_key(self, choices[i]);
        const ChfOverlayFactor *factor =
            key != NULL ? chf_overlay_find_factor(overlay, key, NULL) : NULL;
        if (key != NULL && (factor == NULL || !varies(factor))) {
            chf_view_json_forget(self->json, choices[i]->key);
            chf_view_json_forget(self->json, choices[i]->outdates);
        }
    }
    chf_level_filter_prune(overlay, self->json);
}

static void count_others(ChfDataForm *self, const GPtrArray *experiments) {
    chf_form_set_count(self->others_box, experiments->len - 1, self->candidates->len);
}

static void on_others_changed(ChfDataForm *self) {
    g_autoptr(GPtrArray) experiments = list_experiments(self);
    chf_view_json_forget(self->json, "experiments " OF_SERIES);
    for (guint i = 0; i < experiments->len; i++) {
        chf_view_json_add_experiment(self->json, ((ChfExperiment *)experiments->pdata[i])->id);
    }
    count_others(self, experiments);
    g_autoptr(ChfOverlay) overlay = new_overlay(experiments);
    if (overlay != NULL) {
        forget_lost_factors(self, overlay);
        add_factor_controls(self, overlay);
    }
    g_signal_emit_by_name(self, "changed");
}

static void add_others(ChfDataForm *self, GListModel *studies) {
    self->others = chf_check_list_new();
    for (guint i = 0; i < g_list_model_get_n_items(studies); i++) {
        g_autoptr(ChfStudy) study = g_list_model_get_item(studies, i);
        if (chf_study_is_frozen(study) && study->experiment != self->first &&
            study->experiment->design->game == self->first->design->game) {
            g_ptr_array_add(self->candidates, chf_experiment_ref(study->experiment));
            chf_check_list_append(self->others, study->name,
                                  chf_view_uses(self->view, study->experiment->id));
        }
    }
    g_signal_connect_swapped(self->others, "changed", G_CALLBACK(on_others_changed), self);
    self->others_box = chf_form_add_fold(self, _("Overlay experiments"), GTK_WIDGET(self->others));
    gtk_widget_set_visible(self->others_box, self->candidates->len > 0);
}

GtkWidget *chf_data_form_new(ChfShelf *shelf, ChfView *view, JsonObject *json) {
    ChfDataForm *self = g_object_new(CHF_TYPE_DATA_FORM, NULL);
    const ChfStudy *study = chf_shelf_find_study(shelf, view->experiments[0]);
    /* A tournament's own charts show all its pairings, of one experiment. */
    if (study == NULL ||
        (view->chart != NULL && chf_recipe_find(study->game, view->chart, NULL) < 0)) {
        gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
        return GTK_WIDGET(self);
    }
    self->view = chf_view_ref(view);
    self->json = json_object_ref(json);
    self->first = chf_experiment_ref(study->experiment);
    add_others(self, shelf->studies);
    g_autoptr(GPtrArray) experiments = list_experiments(self);
    g_autoptr(ChfOverlay) overlay = new_overlay(experiments);
    count_others(self, experiments);
    if (overlay != NULL) {
        add_factor_controls(self, overlay);
    }
    return GTK_WIDGET(self);
}

JsonObject *chf_data_form_propose(ChfExperiment *experiment, const char *section, GError **error) {
    g_autoptr(ChfOverlay) overlay = chf_overlay_new(&experiment, 1, error);
    if (overlay == NULL) {
        return NULL;
    }
    JsonObject *json = json_object_new();
    chf_view_json_add_experiment(json, experiment->id);
    g_autoptr(GArray) metrics = chf_overlay_list_metrics(overlay);
    for (guint i = metrics->len; i-- > 0;) {
        const ChfOverlayMetric *metric = &g_array_index(metrics, ChfOverlayMetric, i);
        if (g_strcmp0(overlay->design->game->metrics[metric->measure.metric].section, section) ==
                0 ||
            (i == 0 && !json_object_has_member(json, metric_choice.key))) {
            chf_view_json_set_text(json, metric_choice.key, metric->key);
        }
    }
    for (guint i = overlay->factors->len; i-- > 0;) {
        const ChfOverlayFactor *factor = overlay->factors->pdata[i];
        if (varies(factor)) {
            chf_view_json_set_text(json, against_choice.key, factor->key);
        }
    }
    return json;
}

static void chf_data_form_finalize(GObject *object) {
    ChfDataForm *self = CHF_DATA_FORM(object);
    g_clear_pointer(&self->view, chf_view_unref);
    g_clear_pointer(&self->json, json_object_unref);
    g_clear_pointer(&self->first, chf_experiment_unref);
    g_ptr_array_unref(self->candidates);
    G_OBJECT_CLASS(chf_data_form_parent_class)->finalize(object);
}

static void chf_data_form_class_init(ChfDataFormClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = chf_data_form_finalize;
    chf_form_add_signal(CHF_TYPE_DATA_FORM);
}

static void chf_data_form_init(ChfDataForm *self) {
    chf_form_stack(self);
    self->candidates = g_ptr_array_new_with_free_func((GDestroyNotify)chf_experiment_unref);
    self->factor_box = chf_ui_add(self, chf_form_stack(g_object_new(GTK_TYPE_BOX, NULL)));
}
