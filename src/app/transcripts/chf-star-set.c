#include "app/transcripts/chf-star-set.h"

#include "app/model/chf-job.h"
#include "app/widgets/chf-ui.h"
#include "store/chf-stars.h"

#include <glib/gi18n.h>

struct _ChfStarSet {
    GObject parent_instance;
    char *path;
    ChfExperiment *experiment;
    GHashTable *runs;
    GCancellable *loading;
};

G_DEFINE_FINAL_TYPE(ChfStarSet, chf_star_set, G_TYPE_OBJECT)

typedef struct {
    const ChfExperiment *experiment;
    GHashTable *runs;
} Load;

static gboolean load_work(ChfProject *project, gpointer job, GCancellable *cancellable,
                          GError **error) {
    Load *load = job;
    load->runs = chf_stars_read(project, load->experiment, error);
    return load->runs != NULL;
}

static void load_done(gpointer owner, gpointer job, const GError *error) {
    ChfStarSet *self = owner;
    if (error != NULL) {
        g_signal_emit_by_name(self, "failed", error->message);
        return;
    }
    g_hash_table_unref(self->runs);
    self->runs = g_steal_pointer(&((Load *)job)->runs);
    g_signal_emit_by_name(self, "changed");
}

static void load_clear(gpointer job) {
    g_clear_pointer(&((Load *)job)->runs, g_hash_table_unref);
}

void chf_star_set_load(ChfStarSet *self) {
    static const ChfJobType type = {load_work, load_done, load_clear, sizeof(Load), TRUE};
    chf_job_start(&type, self->path, self, chf_cancellable_renew(&self->loading),
                  &(Load){self->experiment});
}

typedef struct {
    gint64 run;
    gboolean starred;
} Change;

static gboolean save_work(ChfProject *project, gpointer job, GCancellable *cancellable,
                          GError **error) {
    const Change *change = job;
    return chf_stars_write(project, &change->run, 1, change->starred, error);
}

static void save_done(gpointer self, gpointer job, const GError *error) {
    if (error != NULL) {
        g_signal_emit_by_name(self, "failed", error->message);
    }
    chf_star_set_load(self);
}

void chf_star_set_toggle(ChfStarSet *self, gint64 run) {
    static const ChfJobType type = {save_work, save_done, NULL, sizeof(Change), TRUE};
    Change change = {run, !g_hash_table_remove(self->runs, &run)};
    if (change.starred) {
        g_hash_table_add(self->runs, g_memdup2(&run, sizeof run));
    }
    /* What is on its way was read before this change. */
    chf_cancellable_drop(&self->loading);
    chf_job_start(&type, self->path, self, NULL, &change);
    g_signal_emit_by_name(self, "changed");
}

static gint64 *run_of(gpointer button) {
    return g_object_get_data(button, "chf-run");
}

static void update_button(GtkToggleButton *button, ChfStarSet *stars) {
    gboolean starred = g_hash_table_contains(stars->runs, run_of(button));
    gtk_toggle_button_set_active(button, starred);
    gtk_image_set_from_icon_name(GTK_IMAGE(gtk_button_get_child(GTK_BUTTON(button))),
                                 starred ? "starred-symbolic" : "non-starred-symbolic");
}

static void on_stars_changed(GtkToggleButton *button, ChfStarSet *stars) {
    if (gtk_toggle_button_get_active(button) !=
        g_hash_table_contains(stars->runs, run_of(button))) {
        update_button(button, stars);
    }
}

static void on_toggled(GtkToggleButton *button, ChfStarSet *stars) {
    if (gtk_toggle_button_get_active(button) !=
        g_hash_table_contains(stars->runs, run_of(button))) {
        chf_star_set_toggle(stars, *run_of(button));
        update_button(button, stars);
    }
}

/* To set a tooltip's text is to ask the display where the pointer is, and a list has 200 stars. */
static gboolean show_tip(GtkWidget *button, int x, int y, gboolean by_key, GtkTooltip *tip) {
    gtk_tooltip_set_text(tip, _("Star (Ctrl+D)"));
    return TRUE;
}

GtkWidget *chf_star_button_new(ChfStarSet *stars, gint64 run, const char *accessible_name) {
    GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", gtk_image_new(), "valign",
                                     GTK_ALIGN_CENTER, "has-tooltip", TRUE, NULL);
    g_signal_connect(button, "query-tooltip", G_CALLBACK(show_tip), NULL);
    g_object_set_data_full(G_OBJECT(button), "chf-run", g_memdup2(&run, sizeof run), g_free);
    update_button(GTK_TOGGLE_BUTTON(button), stars);
    g_signal_connect_object(button, "toggled", G_CALLBACK(on_toggled), stars, 0);
    g_signal_connect_object(stars, "changed", G_CALLBACK(on_stars_changed), button,
                            G_CONNECT_SWAPPED);
    return chf_ui_named(chf_ui_styled(button, "flat star"), accessible_name);
}

ChfStarSet *chf_star_set_new(const char *path, ChfExperiment *experiment) {
    ChfStarSet *self = g_object_new(CHF_TYPE_STAR_SET, NULL);
    self->path = g_strdup(path);
    self->experiment = chf_experiment_ref(experiment);
    return self;
}

static void chf_star_set_finalize(GObject *object) {
    ChfStarSet *self = CHF_STAR_SET(object);
    g_clear_object(&self->loading);
    g_hash_table_unref(self->runs);
    chf_experiment_unref(self->experiment);
    g_free(self->path);
    G_OBJECT_CLASS(chf_star_set_parent_class)->finalize(object);
}

static void chf_star_set_class_init(ChfStarSetClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = chf_star_set_finalize;
    g_signal_new("changed", CHF_TYPE_STAR_SET, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
    g_signal_new("failed", CHF_TYPE_STAR_SET, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 1, G_TYPE_STRING);
}

static void chf_star_set_init(ChfStarSet *self) {
    self->runs = chf_stars_new();
}
