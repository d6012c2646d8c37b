#include "analysis/chf-criterion.h"

#include "core/chf-error.h"
#include "core/chf-number.h"

#include <glib/gi18n.h>

#define LONGEST_EXACT_BOUND 12 /* characters */
#define MOST_NAMED 3           /* values, in a description */

static double read_number(const char *text) {
    char *end = NULL;
    double number = text != NULL ? g_ascii_strtod(text, &end) : NAN;
    return isfinite(number) && end != text && *end == '\0' ? number : NAN;
}

static gboolean is_missing(ChfValue value) {
    return isnan(value.number) && (value.text == NULL || *value.text == '\0');
}

static gboolean are_equal(ChfValue wanted, ChfValue value) {
    return is_missing(wanted) ? is_missing(value)
                              : wanted.number == value.number ||
                                    (value.text != NULL && g_str_equal(wanted.text, value.text));
}

static ChfValue value_of_level(const ChfRunField *field, const char *level) {
    return (ChfValue){field->is_numeric ? read_number(level) : NAN, level};
}

/* Its place among the field's values, or -1. */
static int find_value(const ChfRunField *field, ChfValue wanted) {
    for (guint i = 0; field->values != NULL && i < field->values->len; i++) {
        if (are_equal(wanted, value_of_level(field, field->values->pdata[i]))) {
            return (int)i;
        }
    }
    return -1;
}

static gboolean refuse_number(const ChfRunField *field, const char *text, GError **error) {
    return chf_refuse(error, _("%s is a number, and “%s” is none"), field->key, text);
}

static gboolean add_value(ChfCriterion *self, JsonNode *node, GError **error) {
    const ChfRunField *field = self->field;
    double place = field->kind == CHF_RUN_FIELD_CONDITION ? chf_json_as_number(node) : NAN;
    char *text = JSON_NODE_HOLDS_NULL(node) ? NULL
                 : place >= 0 && place < field->values->len
                     ? g_strdup(field->values->pdata[(guint)place])
                     : chf_json_display(node);
    ChfValue value = value_of_level(field, text);
    g_array_append_val(self->values, value);
    if (is_missing(value)) {
        return TRUE;
    }
    if (field->values != NULL && find_value(field, value) < 0) {
        g_autofree char *all = g_strjoinv("”, “", (char **)field->values->pdata);
        return chf_refuse(error, _("%s is never “%s”; it can be “%s”"), field->key, text, all);
    }
    return !field->is_numeric || !isnan(value.number) || refuse_number(field, text, error);
}

static void clear_value(gpointer value) {
    g_free((char *)((ChfValue *)value)->text);
}

static gboolean read_values(ChfCriterion *self, JsonNode *given, GError **error) {
    JsonArray *several = chf_json_as_array(given);
    self->values = g_array_new(FALSE, FALSE, sizeof(ChfValue));
    g_array_set_clear_func(self->values, clear_value);
    gboolean sound = several != NULL || add_value(self, given, error);
    for (guint i = 0; sound && several != NULL && i < json_array_get_length(several); i++) {
        sound = add_value(self, json_array_get_element(several, i), error);
    }
    return sound;
}

/* Leaves `bound` as it is, if the criterion lacks it. */
static gboolean read_bound(const ChfCriterion *self, const char *key, double *bound,
                           GError **error) {
    JsonNode *node = json_object_get_member(self->json, key);
    if (node == NULL || JSON_NODE_HOLDS_NULL(node)) {
        return TRUE;
    }
    g_autofree char *text = chf_json_display(node);
    *bound = read_number(text);
    return !isnan(*bound) || refuse_number(self->field, text, error);
}

static gboolean read_range(ChfCriterion *self, GError **error) {
    self->leaves_out_low = json_object_has_member(self->json, "above");
    self->leaves_out_high = json_object_has_member(self->json, "below");
    if (!self->field->is_numeric) {
        return chf_refuse(error, _("%s is text, so it has no range"), self->field->key);
    }
    return read_bound(self, self->leaves_out_low ? "above" : "low", &self->low, error) &&
           read_bound(self, self->leaves_out_high ? "below" : "high", &self->high, error) &&
           (self->low <= self->high || chf_refuse(error, _("the range ends before it begins")));
}

ChfCriterion *chf_criterion_new(GPtrArray *fields, JsonObject *json, GError **error) {
    const ChfRunField *field =
        chf_run_fields_find(fields, chf_json_as_string(chf_json_at(json, "column")), error);
    if (field == NULL) {
        return NULL;
    }
    g_autoptr(ChfCriterion) self = g_new(ChfCriterion, 1);
    *self = (ChfCriterion){chf_json_copy_object(json), field, .low = -INFINITY, .high = INFINITY,
                           .is_negated = json_object_has_member(json, "is_not")};
    JsonNode *values = json_object_get_member(json, self->is_negated ? "is_not" : "is");
    gboolean sound = values != NULL ? read_values(self, values, error) : read_range(self, error);
    return sound ? g_steal_pointer(&self) : NULL;
}

void chf_criterion_free(ChfCriterion *self) {
    g_clear_pointer(&self->values, g_array_unref);
    json_object_unref(self->json);
    g_free(self);
}

gboolean chf_criterion_holds(const ChfCriterion *self, ChfValue value) {
    if (self->values == NULL) {
        return (self->leaves_out_low ? value.number > self->low : value.number >= self->low) &&
               (self->leaves_out_high ? value.number < self->high : value.number <= self->high);
    }
    for (guint i = 0; i < self->values->len; i++) {
        if (are_equal(g_array_index(self->values, ChfValue, i), value)) {
            return !self->is_negated;
        }
    }
    return self->is_negated;
}

gboolean chf_criterion_holds_in(const ChfCriterion *self, const ChfCondition *condition) {
    g_autofree char *level = chf_run_field_level(self->field, condition);
    return chf_criterion_holds(self, value_of_level(self->field, level));
}

/* Exactly, if it could have been typed; a bound from a chart is some run's value in full. */
static char *describe_bound(double bound) {
    g_autofree char *exact = chf_number_text(isfinite(bound) ? bound : 0);
    return strlen(exact) <= LONGEST_EXACT_BOUND ? g_steal_pointer(&exact) : chf_number_brief(bound);
}

static char *describe_range(const ChfCriterion *self) {
    const char *label = self->field->label;
    g_autofree char *low = describe_bound(self->low);
    g_autofree char *high = describe_bound(self->high);
    if (self->low == self->high && !self->leaves_out_low && !self->leaves_out_high) {
        return g_strdup_printf(_("%s is %s"), label, low);
    }
    const char *to_high = self->leaves_out_high ? "<" : "≤";
    return isinf(self->low) && isinf(self->high) ? g_strdup_printf(_("%s is not missing"), label)
           : isinf(self->low)                    ? g_strjoin(" ", label, to_high, high, NULL)
           : isinf(self->high)
               ? g_strjoin(" ", label, self->leaves_out_low ? ">" : "≥", low, NULL)
               : g_strjoin(" ", low, self->leaves_out_low ? "<" : "≤", label, to_high, high, NULL);
}

char *chf_criterion_describe(const ChfCriterion *self) {
    if (self->values == NULL) {
        return describe_range(self);
    }
    const ChfRunField *field = self->field;
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < MIN(self->values->len, MOST_NAMED); i++) {
        ChfValue value = g_array_index(self->values, ChfValue, i);
        int place = find_value(field, value);
        g_string_append(names, i > 0 ? _(" or ") : "");
        g_string_append(names, place >= 0          ? field->names->pdata[place]
                               : is_missing(value) ? _("missing")
                                                   : value.text);
    }
    if (self->values->len > MOST_NAMED) {
        g_string_append_printf(names, _(" or %u more"), self->values->len - MOST_NAMED);
    }
    return field->kind == CHF_RUN_FIELD_CONDITION && !self->is_negated
               ? g_strdup(names->str)
               : g_strdup_printf(self->is_negated ? _("%s is not %s") : _("%s is %s"), field->label,
                                 names->str);
}

JsonObject *chf_criterion_json(const char *column, const char *test, JsonNode *value) {
    JsonObject *json = json_object_new();
    json_object_set_string_member(json, "column", column);
    json_object_set_member(json, test, value);
    return json;
}

static void append_values(JsonArray *values, JsonNode *given) {
    JsonArray *several = chf_json_as_array(given);
    for (guint i = 0; i < (several != NULL ? json_array_get_length(several) : 1); i++) {
        json_array_add_element(
            values, chf_json_copy(several != NULL ? json_array_get_element(several, i) : given));
    }
}

void chf_criteria_add(JsonArray *criteria, JsonObject *criterion) {
    JsonNode *added = json_object_get_member(criterion, "is");
    for (guint i = 0; added != NULL && i < json_array_get_length(criteria); i++) {
        JsonObject *earlier = json_array_get_object_element(criteria, i);
        if (json_object_has_member(earlier, "is") &&
            chf_json_equal(chf_json_at(earlier, "column"), chf_json_at(criterion, "column"))) {
            JsonArray *either = json_array_new();
            append_values(either, json_object_get_member(earlier, "is"));
            append_values(either, added);
            json_object_set_array_member(earlier, "is", either);
            return;
        }
    }
    json_array_add_object_element(criteria, chf_json_copy_object(criterion));
}

JsonObject *chf_criterion_parse(const char *text, GError **error) {
    static const char *const tests[][2] = {{"!=", "is_not"}, {">=", "low"}, {"<=", "high"},
                                           {"==", "is"},     {"=", "is"},   {">", "above"},
                                           {"<", "below"}};
    gsize sign = strcspn(text, "!<>=");
    for (gsize i = 0; i < G_N_ELEMENTS(tests) && g_utf8_validate(text, -1, NULL); i++) {
        if (g_str_has_prefix(text + sign, tests[i][0])) {
            g_autofree char *column = g_strstrip(g_strndup(text, sign));
            g_autofree char *value = g_strstrip(g_strdup(text + sign + strlen(tests[i][0])));
            return chf_criterion_json(column, tests[i][1], chf_json_new_string(value));
        }
    }
    g_autofree char *shown = g_utf8_make_valid(text, -1);
    chf_refuse(error, _("“%s” is no test; write a column, one of = != < <= > >=, and a value"),
               shown);
    return NULL;
}
