#include "app/results/chf-mark-links.h"

#include "app/widgets/chf-page.h"

static JsonObject *add_clause(JsonArray *where, const char *column) {
    JsonObject *clause = json_object_new();
    json_object_set_string_member(clause, "column", column);
    json_array_add_object_element(where, clause);
    return clause;
}

static void add_requirement(JsonArray *where, const ChfClause *given) {
    JsonObject *clause = add_clause(where, given->column);
    if (given->is != NULL) {
        json_object_set_string_member(clause, "is", given->is);
        return;
    }
    if (isfinite(given->low)) {
        json_object_set_double_member(clause, "low", given->low);
    }
    if (isfinite(given->high)) {
        json_object_set_double_member(clause, "high", given->high);
    }
    if (!isfinite(given->low) && !isfinite(given->high)) {
        json_object_set_null_member(clause, "is_not");
    }
}

/* By their labels, as the experiment may have gained conditions since the chart was drawn. */
static JsonArray *list_conditions(const ChfMarkRuns *runs, const ChfDesign *design) {
    gboolean is_pooled = runs->source != NULL && !runs->is_one;
    JsonArray *labels = json_array_new();
    for (guint i = 0; i < (is_pooled ? runs->source->conditions->len : 1); i++) {
        guint cell =
            is_pooled ? g_array_index(runs->source->conditions, guint, i) : runs->condition;
        json_array_add_string_element(labels,
                                      ((ChfCondition *)design->conditions->pdata[cell])->label);
    }
    return labels;
}

static char *write_filter(const ChfMarkRuns *runs, const ChfDesign *design) {
    g_autoptr(JsonObject) filter = json_object_new();
    json_object_set_array_member(filter, "condition", list_conditions(runs, design));
    if (runs->is_one) {
        json_object_set_int_member(filter, "replication", runs->replication);
        return chf_json_object_text(filter, CHF_JSON_COMPACT);
    }
    JsonArray *where = json_array_new();
    json_object_set_boolean_member(filter, "counted", TRUE);
    json_object_set_array_member(filter, "where", where);
    gboolean names_end = FALSE;
    for (guint i = 0; i < runs->where.count; i++) {
        const ChfClause *clause = &runs->where.clauses[i];
        add_requirement(where, clause);
        names_end |= clause->is != NULL && g_str_equal(clause->column, "end");
    }
    if (!runs->has_invalid && !names_end) {
        json_object_set_string_member(add_clause(where, "end"), "is_not", "invalid");
    }
    return chf_json_object_text(filter, CHF_JSON_COMPACT);
}

void chf_mark_open(GtkWidget *chart, const ChfMarkRuns *runs, const ChfStudy *study,
                   const ChfDesign *design) {
    gboolean is_on_show = study == chf_page_find_study(chart) &&
                          study->experiment->design->conditions->len == design->conditions->len;
    if (runs->is_one && is_on_show) {
        gtk_widget_activate_action(chart, "win.show-run", "(uu)", runs->condition,
                                   runs->replication);
        return;
    }
    g_autofree char *filter = write_filter(runs, design);
    gtk_widget_activate_action(chart, "win.show-runs", "(ss)", study->name, filter);
}
