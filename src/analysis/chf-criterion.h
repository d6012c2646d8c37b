/* One test of a run, from JSON such as
 *
 *     {"column": "price", "low": 40, "below": 50}    "low" and "high" include their bounds, and
 *                                                    "above" and "below" do not
 *     {"column": "end", "is": ["deal", "deadline"]}  or "is_not"; one value or several, and null
 *                                                    for missing
 *
 * A condition goes by its label or by its place. */
#pragma once

#include "analysis/chf-run-fields.h"

typedef struct {
    JsonObject *json;
    const ChfRunField *field;
    GArray *values; /* ChfValue; NULL in a range */
    gboolean is_negated;
    double low, high; /* infinite where there is no bound */
    gboolean leaves_out_low, leaves_out_high;
} ChfCriterion;

/* It borrows from `fields`. */
ChfCriterion *chf_criterion_new(GPtrArray *fields, JsonObject *json, GError **error);
void chf_criterion_free(ChfCriterion *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfCriterion, chf_criterion_free)

gboolean chf_criterion_holds(const ChfCriterion *self, ChfValue value);

/* For a criterion about a field of conditions. */
gboolean chf_criterion_holds_in(const ChfCriterion *self, const ChfCondition *condition);

/* "40 ≤ Price < 50" */
char *chf_criterion_describe(const ChfCriterion *self);

/* The JSON of a criterion. Takes `value`. */
JsonObject *chf_criterion_json(const char *column, const char *test, JsonNode *value);

/* Adds a copy of a criterion's JSON to a list of them. A run cannot have two values in a column, so
 * a second "is" adds to the first. */
void chf_criteria_add(JsonArray *criteria, JsonObject *criterion);

/* The JSON for a text such as "price>=40", "end!=invalid" or, for missing, "price=". */
JsonObject *chf_criterion_parse(const char *text, GError **error);
