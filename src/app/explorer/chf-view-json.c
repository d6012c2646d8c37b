#include "app/explorer/chf-view-json.h"

#define ZOOM_DIGITS 4

JsonObject *chf_view_json_new_for_chart(const char *key) {
    JsonObject *view = json_object_new();
    json_object_set_string_member(view, "chart", key);
    return view;
}

void chf_view_json_add_experiment(JsonObject *view, gint64 id) {
    if (!json_object_has_member(view, "experiments")) {
        json_object_set_array_member(view, "experiments", json_array_new());
    }
    json_array_add_int_element(json_object_get_array_member(view, "experiments"), id);
}

void chf_view_json_set_text(JsonObject *view, const char *key, const char *text) {
    if (text != NULL) {
        json_object_set_string_member(view, key, text);
    } else {
        json_object_remove_member(view, key);
    }
}

void chf_view_json_set_texts(JsonObject *view, const char *key, const char *const *texts) {
    if (texts == NULL || texts[0] == NULL) {
        json_object_remove_member(view, key);
        return;
    }
    JsonArray *list = json_array_new();
    for (const char *const *text = texts; *text != NULL; text++) {
        json_array_add_string_element(list, *text);
    }
    json_object_set_array_member(view, key, list);
}

void chf_view_json_keep_levels(JsonObject *view, const char *factor, const char *const *levels) {
    if (!json_object_has_member(view, "only")) {
        json_object_set_object_member(view, "only", json_object_new());
    }
    JsonObject *only = json_object_get_object_member(view, "only");
    chf_view_json_set_texts(only, factor, levels);
    if (levels != NULL && levels[0] == NULL) {
        json_object_set_array_member(only, factor, json_array_new());
    }
    if (json_object_get_size(only) == 0) {
        json_object_remove_member(view, "only");
    }
}

JsonArray *chf_view_json_levels(JsonObject *view, const char *factor) {
    JsonObject *only = chf_json_as_object(chf_json_at(view, "only"));
    return only != NULL ? chf_json_as_array(json_object_get_member(only, factor)) : NULL;
}

void chf_view_json_set_ends(JsonObject *view, const char *key, JsonNode *low, JsonNode *high) {
    JsonArray *ends = json_array_new();
    json_array_add_element(ends, low);
    json_array_add_element(ends, high);
    json_object_set_array_member(view, key, ends);
    if (JSON_NODE_HOLDS_NULL(low) && JSON_NODE_HOLDS_NULL(high)) {
        json_object_remove_member(view, key);
    }
}

/* A zoom's end has more digits than can be seen or read. One near 0 keeps its own, for a log axis.
 */
static JsonNode *new_end(double end, double span) {
    if (isnan(end)) {
        return json_node_new(JSON_NODE_NULL);
    }
    double scale = pow(10, ZOOM_DIGITS - 1 - floor(log10(fmin(span, fabs(end)))));
    return chf_json_new_number(span > 0 && isfinite(end * scale) ? round(end * scale) / scale
                                                                 : end);
}

static void take_range(JsonObject *view, const char *key, ChfBounds range) {
    if (!isnan(range.low) || !isnan(range.high)) {
        double span = range.high - range.low;
        chf_view_json_set_ends(view, key, new_end(range.low, span), new_end(range.high, span));
    }
}

void chf_view_json_forget(JsonObject *view, const char *keys) {
    g_auto(GStrv) names = g_strsplit(keys, " ", -1);
    for (char **name = names; *name != NULL; name++) {
        json_object_remove_member(view, *name);
    }
}

void chf_view_json_take_changes(JsonObject *view, ChfChartView *chart) {
    ChfRestyle changes = chf_chart_view_get_changes(chart);
    take_range(view, "x_range", changes.x);
    take_range(view, "y_range", changes.y);
    if (changes.hidden != NULL) {
        chf_view_json_set_texts(view, "hidden", changes.hidden);
    }
}
