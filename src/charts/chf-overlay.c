#include "charts/chf-overlay.h"

#include "analysis/chf-grouping.h"
#include "analysis/chf-prose.h"
#include "charts/chf-recipe.h"
#include "core/chf-error.h"
#include "core/chf-factor.h"
#include "core/chf-level-text.h"
#include "core/chf-person.h"
#include "core/chf-twin.h"

#include <glib/gi18n.h>

#define MOST_LISTED 24

static const ChfDesign *design_at(const ChfOverlay *self, guint place) {
    return ((const ChfExperiment *)self->experiments->pdata[place])->design;
}

static const char *name_players(const ChfCondition *condition) {
    const char *key = chf_condition_played_by(condition)->key;
    return condition->imported > 0              ? _("imported")
           : condition->person != NULL          ? _("a person")
           : chf_condition_has_twins(condition) ? _("twins")
           : condition->n_policies > 0          ? _("trained policies")
           : g_str_equal(key, "scripted")       ? _("scripted")
           : g_str_equal(key, "llm")            ? _("models")
                                                : _("models and scripts");
}

/* Beside other results, a reader must see which are of scripts. */
static char *label_experiment(const ChfDesign *design) {
    const char *players = name_players(design->conditions->pdata[0]);
    for (guint cell = 1; cell < design->conditions->len; cell++) {
        if (name_players(design->conditions->pdata[cell]) != players) {
            return g_strdup_printf(_("%s (%s)"), design->name, _("mixed"));
        }
    }
    return g_strdup_printf(_("%s (%s)"), design->name, players);
}

/* Whether an experiment that does not vary the factor has it as a setting with some effect. Going
 * by each condition would cut a line in two where the setting is idle at one end. */
static gboolean has_setting(const ChfDesign *design, const char *factor) {
    for (guint cell = 0; strchr(factor, '.') != NULL && cell < design->conditions->len; cell++) {
        const ChfCondition *condition = design->conditions->pdata[cell];
        if (condition->imported == 0 && chf_json_at(condition->settings, factor) != NULL &&
            chf_condition_why_idle(condition, factor) == NULL) {
            return TRUE;
        }
    }
    return FALSE;
}

/* It borrows all but `varied`. `is_set` tells, by factor, whether its settings give a level. */
static ChfCondition *relabel(const ChfCondition *condition, const GPtrArray *factors,
                             const gboolean *is_set, const char *experiment, gint64 id) {
    ChfCondition *copy = g_memdup2(condition, sizeof *condition);
    copy->id = id;
    copy->varied = json_object_new();
    json_object_set_string_member(copy->varied, factors->pdata[0], experiment);
    for (guint i = 1; i < factors->len; i++) {
        JsonNode *level = json_object_get_member(condition->varied, factors->pdata[i]);
        if (level == NULL && is_set[i]) {
            level = chf_json_at(condition->settings, factors->pdata[i]);
        }
        if (level != NULL) {
            json_object_set_member(copy->varied, factors->pdata[i], chf_json_copy(level));
        }
    }
    return copy;
}

static void free_relabelled(gpointer data) {
    json_object_unref(((ChfCondition *)data)->varied);
    g_free(data);
}

/* Ids give colours their order, so each experiment's are moved past those of the ones before. */
static ChfDesign *join_designs(const ChfOverlay *self, const GPtrArray *factors) {
    ChfDesign *joined =
        chf_design_new_empty(design_at(self, 0)->game, json_object_ref(design_at(self, 0)->json));
    g_ptr_array_extend(joined->factors, (GPtrArray *)factors, NULL, NULL);
    g_ptr_array_set_free_func(joined->conditions, free_relabelled);
    for (guint place = 0; place < self->experiments->len; place++) {
        const ChfDesign *design = design_at(self, place);
        g_autofree char *label = label_experiment(design);
        g_autofree gboolean *is_set = g_new0(gboolean, factors->len);
        for (guint i = 1; i < factors->len; i++) {
            is_set[i] = has_setting(design, factors->pdata[i]);
        }
        for (guint cell = 0; cell < design->conditions->len; cell++) {
            const ChfCondition *condition = design->conditions->pdata[cell];
            gint64 id = (gint64)place << 32 | (guint32)condition->id;
            g_ptr_array_add(joined->conditions, relabel(condition, factors, is_set, label, id));
        }
    }
    return joined;
}

static void clear_level(gpointer data) {
    ChfOverlayLevel *level = data;
    g_free(level->key);
    g_free(level->label);
}

static void free_factor(gpointer data) {
    ChfOverlayFactor *factor = data;
    g_free(factor->label);
    g_array_unref(factor->levels);
    g_free(factor->level_of);
    g_free(factor);
}

static ChfOverlayFactor *add_factor(ChfOverlay *self, const char *key) {
    ChfOverlayFactor *factor = g_new(ChfOverlayFactor, 1);
    *factor = (ChfOverlayFactor){key, chf_factor_describe(self->design->json, key),
                                 g_array_new(FALSE, FALSE, sizeof(ChfOverlayLevel))};
    g_array_set_clear_func(factor->levels, clear_level);
    g_ptr_array_add(self->factors, factor);
    return factor;
}

static void add_experiments(ChfOverlay *self, const char *key) {
    ChfOverlayFactor *factor = add_factor(self, key);
    factor->level_of = g_new(guint, self->design->conditions->len);
    guint *next = factor->level_of;
    for (guint place = 0; place < self->experiments->len; place++) {
        const ChfExperiment *experiment = self->experiments->pdata[place];
        ChfOverlayLevel level = {g_strdup_printf("%" G_GINT64_FORMAT, experiment->id),
                                 label_experiment(experiment->design), NAN};
        g_array_append_val(factor->levels, level);
        for (guint cell = 0; cell < experiment->design->conditions->len; cell++) {
            *next++ = place;
        }
    }
}

/* Levels that share a key, as different models under one name do, go by their labels. */
static void tell_keys_apart(GArray *levels) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) shared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < levels->len; i++) {
        char *key = g_array_index(levels, ChfOverlayLevel, i).key;
        if (!g_hash_table_add(seen, key)) {
            g_hash_table_add(shared, g_strdup(key));
        }
    }
    for (guint i = 0; i < levels->len; i++) {
        ChfOverlayLevel *level = &g_array_index(levels, ChfOverlayLevel, i);
        if (g_hash_table_contains(shared, level->key)) {
            g_free(level->key);
            level->key = g_strdup(level->label);
        }
    }
}

static void add_varied(ChfOverlay *self, const char *key) {
    ChfOverlayFactor *factor = add_factor(self, key);
    g_auto(ChfGrouping) levels = chf_grouping_by(self->design, key, NULL);
    factor->level_of = g_steal_pointer(&levels.of);
    for (guint i = 0; i < levels.count; i++) {
        const ChfCondition *condition = self->design->conditions->pdata[levels.first[i]];
        ChfOverlayLevel level = {chf_grouping_level_key(condition, key),
                                 chf_grouping_level_label(condition, key),
                                 chf_grouping_level_number(condition, key)};
        g_array_append_val(factor->levels, level);
    }
    tell_keys_apart(factor->levels);
}

/* The experiment's own factor comes first, under a name that no other has. */
static GPtrArray *list_factors(const ChfOverlay *self) {
    GPtrArray *factors = g_ptr_array_new();
    for (guint place = 0; place < self->experiments->len; place++) {
        const GPtrArray *own = design_at(self, place)->factors;
        for (guint i = 0; i < own->len; i++) {
            if (!g_ptr_array_find_with_equal_func(factors, own->pdata[i], g_str_equal, NULL)) {
                g_ptr_array_add(factors, own->pdata[i]);
            }
        }
    }
    g_autoptr(GString) key = g_string_new("experiment");
    while (g_ptr_array_find_with_equal_func(factors, key->str, g_str_equal, NULL)) {
        g_string_prepend(key, "chaffer_");
    }
    g_ptr_array_insert(factors, 0, (gpointer)g_intern_string(key->str));
    return factors;
}

static gboolean check_experiments(ChfExperiment *const *experiments, guint count, GError **error) {
    const ChfDesign *first = experiments[0]->design;
    guint n_conditions = 0;
    for (guint i = 0; i < count; i++) {
        const ChfDesign *design = experiments[i]->design;
        if (design->game != first->game) {
            return chf_refuse(error,
                              _("“%s” and “%s” are of different games, and cannot be overlaid"),
                              first->name, design->name);
        }
        n_conditions += design->conditions->len;
    }
    return count == 1 || n_conditions <= CHF_MAX_CONDITIONS ||
           chf_refuse(error, _("overlaid experiments can have at most 2,000 conditions in all"));
}

ChfOverlay *chf_overlay_new(ChfExperiment *const *experiments, guint count, GError **error) {
    g_return_val_if_fail(count > 0, NULL);
    if (!check_experiments(experiments, count, error)) {
        return NULL;
    }
    ChfOverlay *self = g_atomic_rc_box_new0(ChfOverlay);
    self->experiments = g_ptr_array_new_with_free_func((GDestroyNotify)chf_experiment_unref);
    for (guint i = 0; i < count; i++) {
        g_ptr_array_add(self->experiments, chf_experiment_ref(experiments[i]));
    }
    g_autoptr(GPtrArray) factors = list_factors(self);
    self->design = count > 1 ? join_designs(self, factors) : chf_design_ref(experiments[0]->design);
    self->factors = g_ptr_array_new_with_free_func(free_factor);
    add_experiments(self, factors->pdata[0]);
    for (guint i = 1; i < factors->len; i++) {
        add_varied(self, factors->pdata[i]);
    }
    return self;
}

static void clear_overlay(gpointer data) {
    ChfOverlay *self = data;
    g_ptr_array_unref(self->factors);
    chf_design_unref(self->design);
    g_ptr_array_unref(self->experiments);
}

void chf_overlay_unref(ChfOverlay *self) {
    g_atomic_rc_box_release_full(self, clear_overlay);
}

ChfExperiment *chf_overlay_locate(const ChfOverlay *self, guint condition, guint *cell) {
    guint place = 0;
    for (*cell = condition;
         place + 1 < self->experiments->len && *cell >= design_at(self, place)->conditions->len;
         place++) {
        *cell -= design_at(self, place)->conditions->len;
    }
    return self->experiments->pdata[place];
}

const ChfOverlayFactor *chf_overlay_find_factor(const ChfOverlay *self, const char *name,
                                                GError **error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const ChfOverlayFactor *found = NULL;
    for (guint i = 0; i < self->factors->len; i++) {
        const ChfOverlayFactor *factor = self->factors->pdata[i];
        if (g_str_equal(factor->key, name)) {
            return factor;
        }
        found = g_str_equal(chf_factor_short_name(factor->key), name) ? factor : found;
        g_ptr_array_add(names, (gpointer)chf_factor_short_name(factor->key));
    }
    if (found == NULL) {
        g_autofree char *list = chf_prose_join(names, ", ", MOST_LISTED);
        chf_refuse(error, _("there is no factor called “%s”; there are %s"), name, list);
    }
    return found;
}

int chf_overlay_find_level(const ChfOverlayFactor *factor, const char *name, GError **error) {
    char *end = NULL;
    double number = g_ascii_strtod(name, &end);
    number = end != name && *end == '\0' ? number : NAN;
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    int found = -1;
    for (guint i = 0; i < factor->levels->len; i++) {
        const ChfOverlayLevel *level = &g_array_index(factor->levels, ChfOverlayLevel, i);
        if (g_str_equal(level->key, name)) {
            return (int)i;
        }
        found = level->number == number || g_str_equal(level->label, name) ? (int)i : found;
        g_ptr_array_add(keys, level->label);
    }
    if (found < 0) {
        g_autofree char *list = chf_prose_join(keys, "; ", MOST_LISTED);
        chf_refuse(error, _("the factor “%s” has no level “%s”; it has %s"),
                   chf_factor_short_name(factor->key), name, list);
    }
    return found;
}

static void clear_metric(gpointer data) {
    ChfOverlayMetric *metric = data;
    g_free(metric->key);
    g_free(metric->label);
}

GArray *chf_overlay_list_metrics(const ChfOverlay *self) {
    const ChfGame *game = self->design->game;
    g_autoptr(GArray) measures = chf_design_measures(self->design);
    GArray *metrics = g_array_new(FALSE, FALSE, sizeof(ChfOverlayMetric));
    g_array_set_clear_func(metrics, clear_metric);
    for (guint i = 0; i < measures->len; i++) {
        const ChfMeasure *measure = &g_array_index(measures, ChfMeasure, i);
        ChfOverlayMetric metric = {chf_measure_key(measure, game),
                                   chf_measure_describe(measure, game), *measure};
        g_array_append_val(metrics, metric);
    }
    return metrics;
}
