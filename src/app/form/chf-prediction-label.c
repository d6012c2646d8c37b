#include "app/form/chf-prediction-label.h"

#include "app/model/chf-job.h"
#include "app/widgets/chf-ui.h"

#include <glib/gi18n.h>

#define KEY "chf-prediction"

typedef struct {
    ChfRuleContext *context;
    const ChfParam *param;
    JsonNode *value;
    char *text;              /* what a job found */
    gboolean busy, is_stale; /* one job at a time, however fast a slider moves */
} Prediction;

static void clear_prediction(gpointer data) {
    Prediction *self = data;
    chf_rule_context_free(self->context);
    g_clear_pointer(&self->value, json_node_unref);
    g_free(self->text);
}

static void free_prediction(gpointer data) {
    clear_prediction(data);
    g_free(data);
}

static gboolean predict_work(ChfProject *none, gpointer data, GCancellable *cancellable,
                             GError **error) {
    Prediction *job = data;
    job->text = chf_rule_context_predict(job->context, job->param, job->value);
    return TRUE;
}

static void predict_done(gpointer label, gpointer job, const GError *error) {
    Prediction *self = g_object_get_data(label, KEY);
    const char *text = ((Prediction *)job)->text;
    gtk_label_set_label(label, text != NULL ? text : _("No prediction for the rules as they are"));
    self->busy = FALSE;
    if (self->is_stale) {
        chf_prediction_labels_refresh(label);
    }
}

void chf_prediction_labels_refresh(GtkWidget *widget) {
    static const ChfJobType type = {predict_work, predict_done, clear_prediction,
                                    sizeof(Prediction)};
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL;
         child = gtk_widget_get_next_sibling(child)) {
        chf_prediction_labels_refresh(child);
    }
    Prediction *self = GTK_IS_LABEL(widget) ? g_object_get_data(G_OBJECT(widget), KEY) : NULL;
    if (self == NULL) {
        return;
    }
    self->is_stale = self->busy;
    if (!self->busy) {
        self->busy = TRUE;
        chf_job_start(&type, NULL, widget, NULL,
                      &(Prediction){chf_rule_context_copy(self->context, TRUE), self->param,
                                    chf_json_copy(self->value)});
    }
}

void chf_prediction_label_set(GtkWidget *label, JsonNode *value) {
    Prediction *self = g_object_get_data(G_OBJECT(label), KEY);
    g_clear_pointer(&self->value, json_node_unref);
    self->value = value != NULL ? chf_json_copy(value) : json_node_new(JSON_NODE_NULL);
    chf_prediction_labels_refresh(label);
}

GtkWidget *chf_prediction_label_new(const ChfRuleContext *context, const ChfParam *param,
                                    JsonNode *value) {
    GtkWidget *label = chf_ui_label(NULL, "prediction");
    Prediction self = {chf_rule_context_copy(context, FALSE), param};
    g_object_set_data_full(G_OBJECT(label), KEY, g_memdup2(&self, sizeof self), free_prediction);
    chf_prediction_label_set(label, value);
    return label;
}
