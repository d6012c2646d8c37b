/* Edits to the JSON of a view, which docs/views.md describes. */
#pragma once

#include "app/widgets/chf-chart-view.h"
#include "core/chf-json.h"

JsonObject *chf_view_json_new_for_chart(const char *key);

void chf_view_json_add_experiment(JsonObject *view, gint64 id);

/* NULL, or no strings, removes the key. */
void chf_view_json_set_text(JsonObject *view, const char *key, const char *text);
void chf_view_json_set_texts(JsonObject *view, const char *key, const char *const *texts);

/* Filters by a factor; with NULL, no longer. */
void chf_view_json_keep_levels(JsonObject *view, const char *factor, const char *const *levels);

/* The levels that it keeps, or NULL for all. */
JsonArray *chf_view_json_levels(JsonObject *view, const char *factor);

/* Takes the ends of a range. One that is null is left free. */
void chf_view_json_set_ends(JsonObject *view, const char *key, JsonNode *low, JsonNode *high);

/* `keys` are separated by spaces. */
void chf_view_json_forget(JsonObject *view, const char *keys);

/* Adds the zoom and the hidden series that the user chose in a chart of the view. */
void chf_view_json_take_changes(JsonObject *view, ChfChartView *chart);
