#include "core/chf-factor.h"

#include "core/chf-error.h"
#include "core/chf-level-text.h"

#include <glib/gi18n.h>

static void clear_level(gpointer data) {
    ChfLevel *level = data;
    json_node_unref(level->value);
    json_object_unref(level->changes);
}

static void add_value(ChfFactor *self, JsonNode *value) {
    ChfLevel level = {value, json_object_new()};
    json_object_set_member(level.changes, self->name, chf_json_copy(value));
    g_array_append_val(self->levels, level);
}

static gboolean check_size(double n_levels, const char *path, GError **error) {
    if (n_levels < 1) {
        return chf_refuse_key(error, path, _("there are no levels, so there would be no runs"));
    }
    return n_levels <= CHF_MAX_CONDITIONS ||
           chf_refuse_key(error, path, _("there can be at most 2,000 levels"));
}

static gboolean read_list(ChfFactor *self, JsonArray *list, const char *path, GError **error) {
    if (!check_size(json_array_get_length(list), path, error)) {
        return FALSE;
    }
    for (guint i = 0; i < json_array_get_length(list); i++) {
        add_value(self, chf_json_copy(json_array_get_element(list, i)));
    }
    return TRUE;
}

static gboolean is_whole_at(double value, double scale) {
    return round(value * scale) / scale == value;
}

static gboolean read_range(ChfFactor *self, JsonObject *range, const char *path, GError **error) {
    double from = chf_json_as_number(chf_json_at(range, "from"));
    double to = chf_json_as_number(chf_json_at(range, "to"));
    double step = chf_json_as_number(chf_json_at(range, "step"));
    if (isnan(from) || isnan(to) || isnan(step) || json_object_get_size(range) != 3) {
        return chf_refuse_key(error, path,
                              _("a range has the three numbers “from”, “to” and “step”, and "
                                "nothing else"));
    }
    if (step == 0) {
        return chf_refuse_key(error, path, _("the step must not be zero"));
    }
    if ((to - from) / step < 0) {
        return chf_refuse_key(error, path, _("the step leads away from “to”"));
    }
    /* Counting in whole units of the last decimal place gives 0.3, not 0.30000000000000004. */
    double scale = 1;
    while (scale < 1e15 &&
           !(is_whole_at(from, scale) && is_whole_at(to, scale) && is_whole_at(step, scale))) {
        scale *= 10;
    }
    double first = round(from * scale);
    double stride = round(step * scale);
    double n_levels = floor((round(to * scale) - first) / stride) + 1;
    if (!check_size(n_levels, path, error)) {
        return FALSE;
    }
    for (int i = 0; i < (int)n_levels; i++) {
        add_value(self, chf_json_new_number((first + i * stride) / scale));
    }
    return TRUE;
}

static gboolean read_named(ChfFactor *self, JsonObject *given, const char *path, GError **error) {
    const char *expected = _("expected {\"levels\": {label: {path: value, …}, …}}");
    JsonObject *levels = chf_json_as_object(chf_json_at(given, "levels"));
    if (levels == NULL || json_object_get_size(given) != 1) {
        return chf_refuse_key(error, path, "%s", expected);
    }
    CHF_JSON_FOREACH(levels, label, changes) {
        if (*label == '\0' || !JSON_NODE_HOLDS_OBJECT(changes)) {
            return chf_refuse_key(error, path, "%s", expected);
        }
        ChfLevel level = {chf_json_new_string(label),
                          chf_json_copy_object(json_node_get_object(changes))};
        g_array_append_val(self->levels, level);
    }
    return check_size(self->levels->len, path, error);
}

static gboolean check_distinct(const ChfFactor *self, const char *path, GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < self->levels->len; i++) {
        char *text = chf_json_display(g_array_index(self->levels, ChfLevel, i).value);
        if (!g_hash_table_add(seen, text)) {
            g_autofree char *shown =
                chf_level_abridge(g_array_index(self->levels, ChfLevel, i).value);
            return chf_refuse_key(error, path, _("the level %s is there twice"), shown);
        }
    }
    return TRUE;
}

ChfFactor *chf_factor_new(const char *name, JsonNode *given, GError **error) {
    g_autoptr(ChfFactor) self = g_new0(ChfFactor, 1);
    self->name = g_strdup(name);
    self->levels = g_array_new(FALSE, FALSE, sizeof(ChfLevel));
    g_array_set_clear_func(self->levels, clear_level);

    g_autofree char *path = chf_path_join("vary", name);
    JsonObject *object = chf_json_as_object(given);
    gboolean read = FALSE;
    if (JSON_NODE_HOLDS_ARRAY(given)) {
        read = read_list(self, json_node_get_array(given), path, error);
    } else if (object == NULL) {
        chf_refuse_key(error, path, _("expected a list of values, a range or named levels"));
    } else if (json_object_has_member(object, "levels")) {
        read = read_named(self, object, path, error);
    } else {
        read = read_range(self, object, path, error);
    }
    return read && check_distinct(self, path, error) ? g_steal_pointer(&self) : NULL;
}

void chf_factor_free(ChfFactor *self) {
    g_array_unref(self->levels);
    g_free(self->name);
    g_free(self);
}

int chf_level_compare(JsonNode *a, JsonNode *b) {
    double a_number = chf_json_as_number(a);
    double b_number = chf_json_as_number(b);
    if (!isnan(a_number) || !isnan(b_number)) {
        return isnan(b_number) || a_number < b_number ? -1 : a_number != b_number;
    }
    g_autofree char *a_text = chf_json_display(a);
    g_autofree char *b_text = chf_json_display(b);
    return strcmp(a_text, b_text);
}
