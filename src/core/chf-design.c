#include "core/chf-design.h"

#include "core/chf-error.h"
#include "core/chf-factor.h"
#include "core/chf-llm-agent.h"
#include "core/chf-model.h"
#include "core/chf-person.h"
#include "core/chf-settings.h"
#include "core/chf-sweep.h"
#include "core/chf-tournament.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

#define MAX_FILE_BYTES (4 << 20)
#define MAX_NAME_CHARACTERS 200

static void clear_design(gpointer data) {
    ChfDesign *self = data;
    g_ptr_array_unref(self->conditions);
    g_ptr_array_unref(self->factors);
    json_object_unref(self->json);
}

ChfDesign *chf_design_new_empty(const ChfGame *game, JsonObject *json) {
    ChfDesign *self = g_atomic_rc_box_new0(ChfDesign);
    self->json = json;
    self->game = game;
    self->conditions = g_ptr_array_new_with_free_func((GDestroyNotify)chf_condition_free);
    self->factors = g_ptr_array_new();
    return self;
}

static void list_factors(JsonObject *json, GPtrArray *factors) {
    JsonObject *vary = chf_json_as_object(chf_json_at(json, "vary"));
    if (vary != NULL) {
        CHF_JSON_FOREACH(vary, factor, levels) {
            g_ptr_array_add(factors, (gpointer)factor);
        }
    }
    if (chf_is_tournament(json)) {
        chf_tournament_list_factors(chf_settings_game(json), factors);
    }
}

void chf_design_order_levels(JsonObject *json, JsonObject *varied) {
    g_autoptr(GPtrArray) factors = g_ptr_array_new();
    list_factors(json, factors);
    for (guint i = 0; i < factors->len; i++) {
        JsonNode *level = json_object_dup_member(varied, factors->pdata[i]);
        if (level != NULL) {
            json_object_remove_member(varied, factors->pdata[i]);
            json_object_set_member(varied, factors->pdata[i], level);
        }
    }
}

static ChfDesign *design_without_conditions(JsonObject *given, GError **error) {
    JsonObject *resolved = chf_settings_resolve(given, error);
    if (resolved == NULL) {
        return NULL;
    }
    ChfDesign *self = chf_design_new_empty(chf_settings_game(resolved), resolved);
    chf_params_read(chf_design_params, resolved, self);
    list_factors(resolved, self->factors);
    return self;
}

static int compare_conditions(gconstpointer a, gconstpointer b, gpointer data) {
    JsonObject *a_levels = (*(ChfCondition *const *)a)->varied;
    JsonObject *b_levels = (*(ChfCondition *const *)b)->varied;
    GPtrArray *factors = data;
    int order = 0;
    for (guint i = 0; order == 0 && i < factors->len; i++) {
        order = chf_level_compare(json_object_get_member(a_levels, factors->pdata[i]),
                                  json_object_get_member(b_levels, factors->pdata[i]));
    }
    return order;
}

/* Whoever left `agents` out and has a factor add groups does not expect the default ones too. */
static gboolean check_default_groups(const ChfDesign *self, GError **error) {
    JsonObject *defaults = json_object_get_object_member(self->json, "agents");
    CHF_JSON_FOREACH(json_object_get_object_member(self->json, "vary"), name, given) {
        g_autoptr(ChfFactor) factor = chf_factor_new(name, given, NULL);
        for (guint i = 0; i < factor->levels->len; i++) {
            JsonObject *changes = g_array_index(factor->levels, ChfLevel, i).changes;
            CHF_JSON_FOREACH(changes, path, value) {
                g_auto(GStrv) parts = g_strsplit(path, ".", -1);
                if (g_strv_length(parts) == 2 && g_str_equal(parts[0], "agents") &&
                    !json_object_has_member(defaults, parts[1])) {
                    return chf_refuse_key(error, "agents",
                                          _("a factor adds the group “%s”, so say which others "
                                            "there are, or give {} for none"),
                                          parts[1]);
                }
            }
        }
    }
    return TRUE;
}

static gboolean check_model_group(const ChfDesign *self, const ChfGroup *group, GError **error) {
    const ChfModel *model = group->model;
    g_autofree char *path = g_strconcat("agents.", group->name, ".temperature", NULL);
    return chf_model_check_cap(model, self->budget_usd, error) &&
           chf_model_check_temperature(model, ((const ChfLlmAgent *)group->params)->temperature,
                                       path, error);
}

/* These rest on addresses and prices, so they bind a design that is to be run, not a stored one. */
static gboolean check_model_groups(const ChfDesign *self, GError **error) {
    for (guint i = 0; i < self->conditions->len; i++) {
        const ChfCondition *condition = self->conditions->pdata[i];
        for (guint j = 0; j < condition->n_groups; j++) {
            const ChfGroup *group = &condition->groups[j];
            if (chf_group_calls_model(group) && !check_model_group(self, group, error)) {
                if (chf_is_tournament(self->json)) {
                    chf_tournament_blame(self->game, condition->varied, error);
                }
                return FALSE;
            }
        }
        if (condition->embedder != NULL &&
            !chf_model_check_cap(condition->embedder, self->budget_usd, error)) {
            return FALSE;
        }
    }
    return TRUE;
}

gboolean chf_design_check_name(const char *name, GError **error) {
    return (name[strspn(name, " ")] != '\0' && strpbrk(name, "\r\n") == NULL &&
            g_utf8_strlen(name, -1) <= MAX_NAME_CHARACTERS) ||
           chf_refuse_key(error, "name", _("must be 1 to 200 characters on one line"));
}

ChfDesign *chf_design_new(JsonObject *given, GError **error) {
    g_autoptr(ChfDesign) self = design_without_conditions(given, error);
    if (self == NULL) {
        return NULL;
    }
    if (!chf_design_check_name(self->name, error) ||
        !chf_sweep_expand(self->json, self->conditions, error) ||
        !check_model_groups(self, error) || !chf_people_check(self->conditions, error) ||
        (!json_object_has_member(given, "agents") && !check_default_groups(self, error))) {
        return NULL;
    }
    g_ptr_array_sort_with_data(self->conditions, compare_conditions, self->factors);
    return g_steal_pointer(&self);
}

ChfDesign *chf_design_restore(JsonObject *stored, GPtrArray *conditions, GError **error) {
    g_autoptr(ChfDesign) self = design_without_conditions(stored, error);
    if (self == NULL) {
        g_ptr_array_unref(conditions);
        return NULL;
    }
    g_ptr_array_extend_and_steal(self->conditions, conditions);
    gboolean is_tournament = chf_is_tournament(self->json);
    gboolean whole = self->conditions->len > 0;
    for (guint i = 0; i < self->conditions->len; i++) {
        const ChfCondition *condition = self->conditions->pdata[i];
        whole &= condition->game == self->game &&
                 (condition->imported <= 0 || self->game->importer != NULL);
        self->imported |= condition->imported > 0;
        for (guint factor = 0; factor < self->factors->len; factor++) {
            whole &= json_object_has_member(condition->varied, self->factors->pdata[factor]);
        }
        for (int role = 0; whole && is_tournament && role < CHF_SEATS; role++) {
            whole = chf_tournament_entrant(condition, role) != NULL;
        }
    }
    if (!whole) {
        chf_refuse(error, _("its conditions do not belong to its design"));
        return NULL;
    }
    g_ptr_array_sort_with_data(self->conditions, compare_conditions, self->factors);
    return g_steal_pointer(&self);
}

ChfDesign *chf_design_ref(ChfDesign *self) {
    return g_atomic_rc_box_acquire(self);
}

void chf_design_unref(ChfDesign *self) {
    g_atomic_rc_box_release_full(self, clear_design);
}

JsonObject *chf_design_read_file(const char *path, GError **error) {
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GError) failure = NULL;
    g_autoptr(GFileInputStream) stream = g_file_read(file, NULL, &failure);
    g_autofree char *text = g_malloc(MAX_FILE_BYTES + 1);
    gsize length = 0;
    if (stream == NULL || !g_input_stream_read_all(G_INPUT_STREAM(stream), text, MAX_FILE_BYTES + 1,
                                                   &length, NULL, &failure)) {
        chf_refuse(error, "%s", failure->message);
        return NULL;
    }
    if (length > MAX_FILE_BYTES) {
        chf_refuse(error, _("the file can be at most 4 MiB"));
        return NULL;
    }
    return chf_json_parse_object(text, (gssize)length, error);
}

gint64 chf_design_runs_of(const ChfDesign *self, guint cell) {
    const ChfCondition *condition = self->conditions->pdata[cell];
    return condition->imported > 0 ? condition->imported : self->replications;
}

gint64 chf_design_count_runs(const ChfDesign *self) {
    gint64 runs = 0;
    for (guint cell = 0; cell < self->conditions->len; cell++) {
        runs += chf_design_runs_of(self, cell);
    }
    return runs;
}

const ChfCondition *chf_design_find_condition(const ChfDesign *self, const char *identity) {
    for (guint i = 0; i < self->conditions->len; i++) {
        const ChfCondition *condition = self->conditions->pdata[i];
        if (g_str_equal(condition->identity, identity)) {
            return condition;
        }
    }
    return NULL;
}

GPtrArray *chf_design_models(const ChfDesign *self) {
    GPtrArray *models = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < self->conditions->len; i++) {
        const ChfCondition *condition = self->conditions->pdata[i];
        for (guint j = 0; j < condition->n_groups; j++) {
            const ChfGroup *group = &condition->groups[j];
            if (chf_group_calls_model(group) &&
                g_hash_table_add(seen, (gpointer)group->model->key)) {
                g_ptr_array_add(models, group->model);
            }
        }
        if (condition->embedder != NULL &&
            g_hash_table_add(seen, (gpointer)condition->embedder->key)) {
            g_ptr_array_add(models, condition->embedder);
        }
    }
    return models;
}

char *chf_design_find_change(const ChfDesign *before, const ChfDesign *after) {
    if (before->game != after->game) {
        return g_strdup_printf(_("%s has changed"), "game");
    }
    if (after->replications < before->replications) {
        return g_strdup_printf(_("it has %lu replications, and this design has fewer"),
                               (gulong)before->replications);
    }
    for (guint i = 0; i < before->conditions->len; i++) {
        const ChfCondition *old = before->conditions->pdata[i];
        const ChfCondition *new = chf_design_find_condition(after, old->identity);
        if (new == NULL) {
            return g_strdup_printf(chf_is_tournament(before->json)
                                       ? _("the tournament no longer has the condition “%s”")
                                       : _("“vary” no longer gives the condition “%s”"),
                                   old->label);
        }
        g_autofree char *path = chf_condition_find_change(old, new);
        if (path != NULL && chf_is_tournament(before->json)) {
            return g_strdup_printf(_("%s has changed in the condition “%s”"), path, old->label);
        }
        if (path != NULL) {
            return g_strdup_printf(_("%s has changed"), path);
        }
    }
    return NULL;
}

gboolean chf_design_check_not_imported(const ChfDesign *self, GError **error) {
    if (self->imported) {
        g_set_error(error, CHF_ERROR, CHF_ERROR_FROZEN,
                    _("“%s” holds imported results, so no runs can be played in it"), self->name);
    }
    return !self->imported;
}

gboolean chf_design_check_extends(const ChfDesign *before, const ChfDesign *after, GError **error) {
    if (!chf_design_check_not_imported(before, error)) {
        return FALSE;
    }
    g_autofree char *change = chf_design_find_change(before, after);
    if (change != NULL) {
        g_set_error(error, CHF_ERROR, CHF_ERROR_FROZEN,
                    _("“%s” has results, so it can only gain replications and levels, but %s"),
                    before->name, change);
    }
    return change == NULL;
}
