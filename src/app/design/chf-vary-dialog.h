/* The dialogs that edit a study's `vary`. */
#pragma once

#include "app/model/chf-study.h"

#include <gtk/gtk.h>

/* A list of values, or a range, for the one setting at `path`. */
void chf_vary_dialog_show(GtkWidget *parent, ChfStudy *study, const char *path);

/* A factor whose named levels each set several values. `name` is NULL for a new one. */
void chf_factor_dialog_show(GtkWidget *parent, ChfStudy *study, const char *name);

/* The descriptor to edit a path's values with. A whole group, or part of a value, is edited as
 * JSON. */
const ChfParam *chf_vary_param(JsonObject *draft, const char *path);

/* A likely next level after `value`. */
JsonNode *chf_vary_suggest_after(const ChfParam *param, JsonNode *value);
