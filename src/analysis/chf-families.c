#include "analysis/chf-families.h"

static char *identify_family(const ChfCondition *condition, const char *factor) {
    g_autoptr(JsonObject) others = chf_json_copy_object(condition->varied);
    if (factor != NULL) {
        json_object_remove_member(others, factor);
    }
    return chf_json_object_text(others, CHF_JSON_CANONICAL);
}

GPtrArray *chf_families_new(const ChfDesign *design, const char *factor, const gboolean *chosen) {
    GPtrArray *families = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint cell = 0; cell < design->conditions->len; cell++) {
        if (chosen != NULL && !chosen[cell]) {
            continue;
        }
        g_autofree char *identity = identify_family(design->conditions->pdata[cell], factor);
        GArray *family = g_hash_table_lookup(known, identity);
        if (family == NULL) {
            family = g_array_new(FALSE, FALSE, sizeof(guint));
            g_ptr_array_add(families, family);
            g_hash_table_insert(known, g_steal_pointer(&identity), family);
        }
        g_array_append_val(family, cell);
    }
    return families;
}
