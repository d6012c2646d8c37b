#include "app/design/chf-network-pictures.h"

#include "app/model/chf-draft-network.h"
#include "app/model/chf-draft.h"
#include "app/model/chf-job.h"
#include "app/widgets/chf-chart-view.h"
#include "app/widgets/chf-ui.h"
#include "charts/chf-network-plot.h"
#include "core/chf-level-text.h"
#include "core/chf-network-embedded.h"
#include "core/chf-network-param.h"
#include "core/chf-settings.h"

#include <glib/gi18n.h>

#define MOST_PICTURES 3
#define HEIGHT 230

typedef struct {
    ChfChartView *views[MOST_PICTURES];
    GtkWidget *remark;
    GCancellable *drawing;
} Pictures;

typedef struct {
    ChfDesign *design; /* or else, as it has a mistake: */
    JsonObject *draft;
    char *path;
    ChfPlot *plots[MOST_PICTURES];
    guint n_networks;
} Job;

/* `settings` gives the groups, if they are as many as the nodes. */
static ChfPlot *plot_network(JsonObject *settings, JsonObject *description, guint n_nodes,
                             ChfStream stream) {
    g_autoptr(ChfNetwork) network = chf_network_new(description, n_nodes, stream);
    g_autoptr(ChfLayout) layout = chf_layout_new(description, network, n_nodes);
    JsonObject *agents = chf_draft_section(settings, "agents");
    g_autoptr(GList) names =
        chf_draft_count_agents(settings) == n_nodes
            ? g_list_sort(json_object_get_members(agents), (GCompareFunc)strcmp)
            : NULL;
    for (GList *name = names; name != NULL; name = name->next) {
        JsonObject *group = json_object_get_object_member(agents, name->data);
        chf_layout_add_group(layout, name->data,
                             (guint)chf_json_as_number(chf_json_at(group, "count")));
    }
    ChfPlot *plot = chf_network_plot_groups(layout);
    plot->note = chf_layout_describe(layout);
    return plot;
}

/* An imported network is shown even where it does not fit, as that is when one wants to see it. */
static void plot_draft(Job *job) {
    JsonNode *value = chf_json_at(job->draft, job->path);
    if (!chf_param_check_network(value, "", NULL)) {
        return;
    }
    JsonObject *description = json_node_get_object(value);
    gboolean imported = chf_network_kind(description) == CHF_NETWORK_FILE;
    guint n_nodes =
        imported ? chf_embedded_network_nodes(description) : chf_draft_count_agents(job->draft);
    if (imported || (n_nodes >= 2 && n_nodes <= CHF_MAX_AGENTS &&
                     chf_network_check(description, n_nodes, "", NULL))) {
        job->plots[job->n_networks++] = plot_network(job->draft, description, n_nodes, 0);
    }
}

static GPtrArray *list_distinct(const ChfDesign *design, const char *path) {
    GPtrArray *conditions = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < design->conditions->len; i++) {
        ChfCondition *condition = design->conditions->pdata[i];
        JsonNode *value = chf_json_at(condition->settings, path);
        g_autofree char *label = chf_network_label(value);
        /* Complete graphs differ in nothing that a picture would tell. */
        guint size = chf_network_is_complete(json_node_get_object(value)) ? 0 : condition->n_agents;
        if (g_hash_table_add(seen, g_strdup_printf("%u %s", size, label))) {
            g_ptr_array_add(conditions, condition);
        }
    }
    return conditions;
}

/* A number says nothing without its factor, but a network's name does. */
static char *make_title(const ChfCondition *condition) {
    g_autofree char *levels = chf_condition_list_levels(condition);
    return g_ascii_isdigit(*levels) ? chf_condition_describe(condition, ", ")
                                    : g_steal_pointer(&levels);
}

static void plot_design(Job *job, GCancellable *cancellable) {
    g_autoptr(GPtrArray) conditions = list_distinct(job->design, job->path);
    guint n_shown = MIN(conditions->len, MOST_PICTURES);
    job->n_networks = conditions->len;
    for (guint i = 0; i < n_shown && !g_cancellable_is_cancelled(cancellable); i++) {
        const ChfCondition *condition =
            conditions->pdata[i * (conditions->len - 1) / MAX(n_shown - 1, 1)];
        job->plots[i] = plot_network(
            condition->settings, json_node_get_object(chf_json_at(condition->settings, job->path)),
            condition->n_agents, chf_network_stream(chf_condition_streams(condition, 1)));
        job->plots[i]->title = n_shown > 1 ? make_title(condition) : NULL;
    }
}

static gboolean draw_work(ChfProject *none, gpointer data, GCancellable *cancellable,
                          GError **error) {
    Job *job = data;
    if (job->design != NULL) {
        plot_design(job, cancellable);
    } else {
        plot_draft(job);
    }
    return TRUE;
}

static void draw_done(gpointer box, gpointer data, const GError *error) {
    const Pictures *self = g_object_get_data(box, "chf-pictures");
    const Job *job = data;
    /* The last sound picture stays, faintly, so that the form does not jump. */
    gtk_widget_set_opacity(box, job->n_networks > 0 ? 1 : 0.3);
    for (guint i = 0; job->n_networks > 0 && i < MOST_PICTURES; i++) {
        chf_chart_view_set_plot(self->views[i], job->plots[i]);
        gtk_widget_set_visible(GTK_WIDGET(self->views[i]), job->plots[i] != NULL);
        if (job->plots[i] != NULL && job->plots[i]->title == NULL) {
            g_autofree char *name =
                g_strdup_printf(_("Picture of the network. %s"), job->plots[i]->note);
            chf_ui_named(GTK_WIDGET(self->views[i]), name);
        }
    }
    g_autofree char *remark =
        g_strdup_printf(_("%u of the %u networks are shown"), MOST_PICTURES, job->n_networks);
    chf_ui_set_text(self->remark, job->n_networks > MOST_PICTURES ? remark : NULL);
}

static void draw_clear(gpointer data) {
    Job *job = data;
    g_clear_pointer(&job->design, chf_design_unref);
    g_clear_pointer(&job->draft, json_object_unref);
    g_free(job->path);
    for (guint i = 0; i < MOST_PICTURES; i++) {
        g_clear_pointer(&job->plots[i], chf_plot_unref);
    }
}

void chf_network_pictures_show(GtkWidget *pictures, const ChfStudy *study, const char *path) {
    static const ChfJobType type = {draw_work, draw_done, draw_clear, sizeof(Job)};
    Pictures *self = g_object_get_data(G_OBJECT(pictures), "chf-pictures");
    Job job = {study->design != NULL ? chf_design_ref(study->design) : NULL,
               study->design == NULL ? chf_json_copy_object(study->draft) : NULL, g_strdup(path)};
    chf_job_start(&type, NULL, pictures, chf_cancellable_renew(&self->drawing), &job);
}

static void free_pictures(gpointer data) {
    chf_cancellable_drop(&((Pictures *)data)->drawing);
    g_free(data);
}

GtkWidget *chf_network_pictures_new(void) {
    Pictures *self = g_new0(Pictures, 1);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    GtkWidget *line =
        chf_ui_add(box, g_object_new(GTK_TYPE_BOX, "spacing", 10, "homogeneous", TRUE, NULL));
    for (guint i = 0; i < MOST_PICTURES; i++) {
        GtkWidget *view =
            g_object_new(CHF_TYPE_CHART_VIEW, "height-request", HEIGHT, "visible", i == 0, NULL);
        self->views[i] = CHF_CHART_VIEW(chf_ui_add(
            line, chf_ui_styled(chf_ui_named(view, _("Picture of the network")), "card")));
    }
    self->remark = chf_ui_add(box, chf_ui_label(NULL, "caption dim-label"));
    g_object_set_data_full(G_OBJECT(box), "chf-pictures", self, free_pictures);
    return box;
}
