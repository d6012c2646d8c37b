/* What theory predicts from a rule's value, worked out on another thread. */
#pragma once

#include "analysis/chf-rule-context.h"

#include <gtk/gtk.h>

GtkWidget *chf_prediction_label_new(const ChfRuleContext *context, const ChfParam *param,
                                    JsonNode *value);
void chf_prediction_label_set(GtkWidget *label, JsonNode *value);

/* Brings every such label within `widget` up to date, after some other rule has changed. */
void chf_prediction_labels_refresh(GtkWidget *widget);
