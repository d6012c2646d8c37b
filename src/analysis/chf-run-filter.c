#include "analysis/chf-run-filter.h"

#include "analysis/chf-search.h"

#include <glib/gi18n.h>

static gboolean add_criterion(ChfRunFilter *self, JsonObject *json, GError **error) {
    ChfCriterion *criterion = chf_criterion_new(self->fields, json, error);
    if (criterion != NULL) {
        g_ptr_array_add(self->criteria, criterion);
    }
    return criterion != NULL;
}

static gboolean add_shorthand(ChfRunFilter *self, JsonObject *json, const char *column,
                              GError **error) {
    JsonNode *value = chf_json_at(json, column);
    g_autoptr(JsonObject) criterion =
        value != NULL ? chf_criterion_json(column, "is", chf_json_copy(value)) : NULL;
    return criterion == NULL || add_criterion(self, criterion, error);
}

static gboolean is_set(JsonObject *json, const char *key) {
    return json != NULL && json_object_get_boolean_member_with_default(json, key, FALSE);
}

ChfRunFilter *chf_run_filter_new(ChfDesign *design, JsonObject *json, GError **error) {
    const char *words = chf_json_as_string(chf_json_at(json, "search"));
    const char *sort = chf_json_as_string(chf_json_at(json, "sort"));
    JsonArray *where = chf_json_as_array(chf_json_at(json, "where"));
    double limit = chf_json_as_number(chf_json_at(json, "limit"));
    g_autoptr(ChfRunFilter) self = g_atomic_rc_box_new(ChfRunFilter);
    *self = (ChfRunFilter){
        chf_design_ref(design),
        chf_run_fields_list(design),
        g_ptr_array_new_with_free_func((GDestroyNotify)chf_criterion_free),
        .starred = is_set(json, "starred"),
        .counted = is_set(json, "counted"),
        .descending = is_set(json, "descending"),
        .limit = limit >= 0 && limit < G_MAXUINT ? (guint)limit : G_MAXUINT,
    };
    g_autoptr(ChfSearch) search = chf_search_new(words, error);
    self->search = search != NULL && !chf_search_is_empty(search) ? g_strdup(words) : NULL;
    self->sort = search != NULL
                     ? chf_run_fields_find(self->fields, sort != NULL ? sort : "condition", error)
                     : NULL;
    gboolean sound = self->sort != NULL && add_shorthand(self, json, "condition", error) &&
                     add_shorthand(self, json, "replication", error);
    for (guint i = 0; sound && where != NULL && i < json_array_get_length(where); i++) {
        sound = add_criterion(self, chf_json_as_object(json_array_get_element(where, i)), error);
    }
    return sound ? g_steal_pointer(&self) : NULL;
}

static void clear_filter(gpointer data) {
    ChfRunFilter *self = data;
    g_ptr_array_unref(self->criteria);
    g_ptr_array_unref(self->fields);
    chf_design_unref(self->design);
    g_free(self->search);
}

ChfRunFilter *chf_run_filter_ref(ChfRunFilter *self) {
    return g_atomic_rc_box_acquire(self);
}

void chf_run_filter_unref(ChfRunFilter *self) {
    g_atomic_rc_box_release_full(self, clear_filter);
}

char *chf_run_filter_describe(const ChfRunFilter *self) {
    g_autoptr(GPtrArray) parts = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    if (self->starred) {
        g_ptr_array_add(parts, g_strdup(_("Starred")));
    }
    if (self->counted) {
        g_ptr_array_add(parts, g_strdup(_("Only runs that the estimates use")));
    }
    for (guint i = 0; i < self->criteria->len; i++) {
        g_ptr_array_add(parts, chf_criterion_describe(self->criteria->pdata[i]));
    }
    if (self->search != NULL) {
        g_ptr_array_add(parts, g_strdup_printf(_("Search: %s"), self->search));
    }
    if (self->sort->kind != CHF_RUN_FIELD_CONDITION || self->descending) {
        g_ptr_array_add(parts, g_strdup_printf(self->descending ? _("Sorted by %s, descending")
                                                                : _("Sorted by %s"),
                                               self->sort->label));
    }
    return g_strjoinv("; ", (char **)parts->pdata);
}
