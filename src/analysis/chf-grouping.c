#include "analysis/chf-grouping.h"

#include "analysis/chf-prose.h"
#include "core/chf-level-text.h"

#include <glib/gi18n.h>

typedef struct {
    guint first;
    double number; /* of its level, if it has a single one; or INFINITY */
    gint64 oldest;
    guint place;
} Group;

char *chf_grouping_level_key(const ChfCondition *condition, const char *factor) {
    JsonNode *level = json_object_get_member(condition->varied, factor);
    char *key = level != NULL ? chf_level_cell(condition->settings, factor, level) : g_strdup("");
    if (level != NULL && *key == '\0') {
        g_free(key);
        return g_strdup("\"\"");
    }
    return key;
}

double chf_grouping_level_number(const ChfCondition *condition, const char *factor) {
    return chf_json_as_number(json_object_get_member(condition->varied, factor));
}

char *chf_grouping_label(const ChfCondition *condition, GPtrArray *factors) {
    /* Levels are read by their places, so a dash keeps that of one which is not set. */
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    guint last_set = 0;
    guint n_set = 0;
    for (guint i = 0; i < factors->len; i++) {
        if (json_object_has_member(condition->varied, factors->pdata[i])) {
            last_set = i;
            n_set++;
        }
    }
    for (guint i = 0; n_set > 0 && n_set <= last_set && i <= last_set; i++) {
        JsonNode *level = json_object_get_member(condition->varied, factors->pdata[i]);
        g_ptr_array_add(
            texts, level != NULL ? chf_level_describe(condition->settings, factors->pdata[i], level)
                                 : g_strdup("–"));
    }
    g_autofree char *label = texts->len > 0 ? chf_prose_join(texts, "; ", texts->len)
                                            : chf_condition_list_some_levels(condition, factors);
    return *label != '\0' ? g_steal_pointer(&label) : g_strdup(_("(not set)"));
}

char *chf_grouping_level_label(const ChfCondition *condition, const char *factor) {
    g_autoptr(GPtrArray) factors = g_ptr_array_new();
    g_ptr_array_add(factors, (gpointer)factor);
    return chf_grouping_label(condition, factors);
}

static char *identify(const ChfCondition *condition, const GPtrArray *factors) {
    GString *identity = g_string_new(NULL);
    for (guint i = 0; i < factors->len; i++) {
        g_autofree char *key = chf_grouping_level_key(condition, factors->pdata[i]);
        chf_json_append_string(identity, key);
        /* Two experiments may give one name to different models. */
        if (chf_json_as_string(json_object_get_member(condition->varied, factors->pdata[i])) !=
            NULL) {
            g_autofree char *label = chf_grouping_level_label(condition, factors->pdata[i]);
            chf_json_append_string(identity, label);
        }
    }
    return g_string_free(identity, FALSE);
}

static int compare_levels(gconstpointer a, gconstpointer b) {
    double one = (*(Group *const *)a)->number;
    double other = (*(Group *const *)b)->number;
    return (one > other) - (one < other);
}

static int compare_ages(gconstpointer a, gconstpointer b) {
    gint64 one = (*(Group *const *)a)->oldest;
    gint64 other = (*(Group *const *)b)->oldest;
    return (one > other) - (one < other);
}

static Group *new_group(const ChfCondition *condition, guint cell, const GPtrArray *factors) {
    double number =
        factors->len == 1 ? chf_grouping_level_number(condition, factors->pdata[0]) : NAN;
    return g_memdup2(&(Group){cell, isnan(number) ? INFINITY : number, condition->id},
                     sizeof(Group));
}

ChfGrouping chf_grouping_make(const ChfDesign *design, const GPtrArray *factors,
                              const gboolean *counted) {
    guint n_cells = design->conditions->len;
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree Group **group_of = g_new0(Group *, n_cells);
    for (guint cell = 0; cell < n_cells; cell++) {
        if (counted != NULL && !counted[cell]) {
            continue;
        }
        const ChfCondition *condition = design->conditions->pdata[cell];
        g_autofree char *identity = identify(condition, factors);
        Group *group = g_hash_table_lookup(known, identity);
        if (group == NULL) {
            group = new_group(condition, cell, factors);
            g_ptr_array_add(groups, group);
            g_hash_table_insert(known, g_steal_pointer(&identity), group);
        }
        group->oldest = MIN(group->oldest, condition->id);
        group_of[cell] = group;
    }
    ChfGrouping self = {groups->len, g_new(guint, n_cells), g_new(guint, groups->len),
                        g_new(guint, groups->len)};
    g_ptr_array_sort(groups, compare_levels);
    for (guint place = 0; place < groups->len; place++) {
        Group *group = groups->pdata[place];
        group->place = place;
        self.first[place] = group->first;
    }
    g_ptr_array_sort(groups, compare_ages);
    for (guint i = 0; i < groups->len; i++) {
        self.seniority[((Group *)groups->pdata[i])->place] = i;
    }
    for (guint cell = 0; cell < n_cells; cell++) {
        self.of[cell] = group_of[cell] != NULL ? group_of[cell]->place : CHF_NO_GROUP;
    }
    return self;
}

ChfGrouping chf_grouping_by(const ChfDesign *design, const char *factor, const gboolean *counted) {
    g_autoptr(GPtrArray) factors = g_ptr_array_new();
    g_ptr_array_add(factors, (gpointer)factor);
    return chf_grouping_make(design, factors, counted);
}

void chf_grouping_clear(ChfGrouping *self) {
    g_free(self->of);
    g_free(self->first);
    g_free(self->seniority);
    *self = (ChfGrouping){0};
}
