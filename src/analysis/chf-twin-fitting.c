#include "analysis/chf-twin-fitting.h"

#include "analysis/chf-twin-source.h"
#include "analysis/chf-twin-trial.h"
#include "core/chf-agent-label.h"
#include "core/chf-error.h"
#include "core/chf-level-text.h"
#include "core/chf-model.h"
#include "core/chf-twin.h"
#include "run/chf-replay.h"
#include "store/chf-quality.h"
#include "store/chf-runs.h"

#include <glib/gi18n.h>

#define MOST_RUNS 2000
#define ENOUGH_STEPS 5e6
#define MOST_TWINS 100
/* Temperatures that have moved by steps are rounded to this many parts of 1. */
#define TEMPERATURE_PARTS 1e8

static void clear_fit(gpointer data) {
    ChfFitCheck *fit = data;
    chf_decisions_free(fit->decisions);
    g_clear_pointer(&fit->rates, g_array_unref);
}

static void free_twin(gpointer data) {
    ChfFittedTwin *twin = data;
    g_array_unref(twin->fits);
    json_object_unref(twin->json);
    g_free(twin);
}

static void clear_fitting(gpointer data) {
    ChfFitting *self = data;
    for (guint i = 0; i < self->n_trials; i++) {
        chf_twin_trial_clear(&self->trials[i]);
    }
    g_free(self->trials);
    g_ptr_array_unref(self->twins);
    chf_experiment_unref(self->experiment);
}

ChfFitting *chf_fitting_ref(ChfFitting *self) {
    return g_atomic_rc_box_acquire(self);
}

void chf_fitting_unref(ChfFitting *self) {
    g_atomic_rc_box_release_full(self, clear_fitting);
}

static ChfFittedTwin *find_twin(ChfFitting *self, GHashTable *by_source,
                                const ChfCondition *condition, const ChfGroup *group) {
    g_autoptr(JsonObject) source = chf_twin_source_describe(self->experiment, condition, group);
    g_autofree char *identity = chf_json_object_text(source, CHF_JSON_CANONICAL);
    ChfFittedTwin *twin = g_hash_table_lookup(by_source, identity);
    if (twin == NULL) {
        twin = g_new(ChfFittedTwin, 1);
        *twin = (ChfFittedTwin){g_steal_pointer(&source),
                                .fits = g_array_new(FALSE, FALSE, sizeof(ChfFitCheck)),
                                .condition = condition, .group = group, .fewest_agents = G_MAXUINT};
        g_array_set_clear_func(twin->fits, clear_fit);
        g_ptr_array_add(self->twins, twin);
        g_hash_table_insert(by_source, g_steal_pointer(&identity), twin);
    }
    return twin;
}

static gboolean cast_twins(ChfFitting *self, GError **error) {
    const ChfDesign *design = self->experiment->design;
    g_autoptr(GHashTable) by_source = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->trials = g_new(ChfTwinTrial, design->conditions->len);
    self->n_trials = 0;
    while (self->n_trials < design->conditions->len && self->twins->len <= MOST_TWINS) {
        ChfTwinTrial *trial = &self->trials[self->n_trials];
        const ChfCondition *condition = design->conditions->pdata[self->n_trials++];
        *trial = chf_twin_trial_make(condition);
        for (guint i = 0; i < condition->n_groups; i++) {
            const ChfGroup *group = &condition->groups[i];
            if (chf_twin_source_wants(design, condition, group) &&
                design->game->twinning->why_unfit(condition, group) == NULL) {
                trial->twins[i] = find_twin(self, by_source, condition, group);
            }
        }
    }
    return self->twins->len <= MOST_TWINS ||
           chf_refuse(error, _("its agents are asked in more than 100 ways, and each would need a "
                               "twin of its own"));
}

typedef struct {
    ChfFitting *fitting;
    ChfTwinTrial *trial;
    ChfReplayer *replayer;
    GCancellable *cancellable;
    double *temperatures; /* by group */
    gpointer reader;
    gboolean has_too_many_temperatures;
} Harvest;

/* NULL if there would be too many. */
static ChfDecisions *decisions_at(ChfFittedTwin *twin, double temperature) {
    guint place = 0;
    for (; place < twin->fits->len; place++) {
        const ChfFitCheck *fit = &g_array_index(twin->fits, ChfFitCheck, place);
        if (chf_same_temperature(fit->temperature, temperature)) {
            return fit->decisions;
        }
        if (fit->temperature > temperature) {
            break;
        }
    }
    if (twin->fits->len == CHF_TWIN_MAX_TEMPERATURES) {
        return NULL;
    }
    ChfFitCheck fit = {round(temperature * TEMPERATURE_PARTS) / TEMPERATURE_PARTS,
                       chf_decisions_new(twin->condition)};
    g_array_insert_val(twin->fits, place, fit);
    return fit.decisions;
}

static void on_decision(const ChfDecision *decision, gpointer data) {
    Harvest *harvest = data;
    const ChfCondition *condition = harvest->trial->condition;
    guint group = chf_agent_label_group(condition, decision->agent);
    ChfFittedTwin *twin = harvest->trial->twins[group];
    if (twin == NULL) {
        return;
    }
    ChfDecisions *decisions = decisions_at(
        twin, isnan(decision->temperature) ? harvest->temperatures[group] : decision->temperature);
    if (decisions == NULL) {
        harvest->has_too_many_temperatures = TRUE;
        return;
    }
    gint64 run = harvest->fitting->runs_read;
    chf_decisions_add(decisions, run, decision);
    twin->runs += twin->last_run != run;
    twin->last_run = run;
    twin->fewest_agents = MIN(twin->fewest_agents, condition->n_agents);
    twin->most_agents = MAX(twin->most_agents, condition->n_agents);
}

static void on_move(const ChfMove *move, gpointer data) {
    Harvest *harvest = data;
    chf_fitting_twinning(harvest->fitting)
        ->read(harvest->reader, move, &(ChfDecisionSink){on_decision, harvest});
}

static gboolean harvest_run(const ChfOutcome *outcome, gpointer data, GError **error) {
    Harvest *harvest = data;
    const ChfTwinning *twinning = chf_fitting_twinning(harvest->fitting);
    ChfTwinTrial *trial = harvest->trial;
    if (trial->real.steps >= ENOUGH_STEPS) {
        return TRUE;
    }
    harvest->fitting->runs_read++;
    if (outcome->end == CHF_END_INVALID) {
        harvest->fitting->invalid++;
        return TRUE;
    }
    chf_run_sample_add(&trial->real, trial->condition, outcome, INFINITY);
    harvest->reader = twinning->reader_new != NULL ? twinning->reader_new(trial->condition) : NULL;
    gboolean read =
        !g_cancellable_set_error_if_cancelled(harvest->cancellable, error) &&
        chf_replayer_moves(harvest->replayer, outcome, &(ChfMoveSink){on_move, harvest}, error);
    if (twinning->reader_free != NULL) {
        twinning->reader_free(harvest->reader);
    }
    return read && (!harvest->has_too_many_temperatures ||
                    chf_refuse(error, _("its agents played at more than 200 temperatures")));
}

static gboolean harvest_condition(ChfFitting *self, ChfProject *project, ChfTwinTrial *trial,
                                  GCancellable *cancellable, GError **error) {
    const ChfCondition *condition = trial->condition;
    g_autofree double *temperatures = g_new(double, condition->n_groups);
    gboolean any = FALSE;
    for (guint i = 0; i < condition->n_groups; i++) {
        temperatures[i] =
            chf_twin_source_temperature(self->experiment->design, condition, &condition->groups[i]);
        any |= trial->twins[i] != NULL && condition->groups[i].count > 0;
    }
    if (!any) {
        return TRUE;
    }
    g_autoptr(ChfReplayer) replayer = chf_replayer_new(project, self->experiment, condition);
    ChfRange runs = {1};
    return chf_runs_unbroken(project, condition,
                             MIN(self->experiment->design->replications, MOST_RUNS), &runs.last,
                             error) &&
           chf_runs_read(project, condition, runs, CHF_READ_ALL, harvest_run,
                         &(Harvest){self, trial, replayer, cancellable, temperatures}, error);
}

static void drop_empty_twins(ChfFitting *self) {
    for (ChfTwinTrial *trial = self->trials; trial < self->trials + self->n_trials; trial++) {
        for (guint i = 0; i < trial->condition->n_groups; i++) {
            if (trial->twins[i] != NULL && trial->twins[i]->runs == 0) {
                trial->twins[i] = NULL;
            }
        }
    }
    for (guint i = self->twins->len; i > 0; i--) {
        if (((ChfFittedTwin *)self->twins->pdata[i - 1])->runs == 0) {
            g_ptr_array_remove_index(self->twins, i - 1);
        }
    }
}

static gboolean has_one_level(const ChfFitting *self, const ChfFittedTwin *twin, const char *factor,
                              JsonNode *level) {
    gboolean same = TRUE;
    for (const ChfTwinTrial *trial = self->trials; trial < self->trials + self->n_trials; trial++) {
        for (guint i = 0; i < trial->condition->n_groups; i++) {
            same &= trial->twins[i] != twin ||
                    chf_json_equal(json_object_get_member(trial->condition->varied, factor), level);
        }
    }
    return same;
}

/* "persona=eager": the levels that all of the twin's conditions share. */
static char *list_own_levels(const ChfFitting *self, const ChfFittedTwin *twin) {
    GString *label = g_string_new(NULL);
    CHF_JSON_FOREACH(twin->condition->varied, factor, level) {
        if (has_one_level(self, twin, factor, level)) {
            g_autofree char *text = chf_level_abridge(level);
            g_string_append_printf(label, "%s%s=%s", label->len > 0 ? ", " : "",
                                   chf_factor_short_name(factor), text);
        }
    }
    return g_string_free(label, FALSE);
}

enum { DETAIL_LEVELS = 1, DETAIL_GROUP = 2, DETAIL_NUMBER = 4 };

static char *spell_name(const ChfFitting *self, guint place, int detail) {
    const ChfFittedTwin *twin = self->twins->pdata[place];
    const ChfGroup *group = twin->group;
    const ChfDesign *design = self->experiment->design;
    const char *stem = group->model != NULL ? group->model->model
                       : design->imported   ? design->name
                                            : group->name;
    g_autofree char *levels = detail & DETAIL_LEVELS ? list_own_levels(self, twin) : g_strdup("");
    g_autofree char *number = g_strdup_printf(" #%u", place + 1);
    g_autofree char *details =
        g_strconcat(detail & DETAIL_GROUP ? group->name : "",
                    (detail & DETAIL_GROUP) && *levels != '\0' ? ", " : "", levels, NULL);
    return detail == DETAIL_NUMBER ? g_strconcat(stem, number, NULL)
           : *details != '\0'      ? g_strdup_printf("%s (%s)", stem, details)
                                   : g_strdup(stem);
}

/* The least that tells the twins apart. */
static int choose_detail(const ChfFitting *self) {
    GPtrArray *twins = self->twins;
    for (int detail = 0;; detail++) {
        g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        for (guint i = 0; i < twins->len; i++) {
            g_hash_table_add(names, spell_name(self, i, detail));
        }
        if (detail == DETAIL_NUMBER || g_hash_table_size(names) == twins->len) {
            return detail;
        }
    }
}

static void set_count(JsonObject *object, const char *key, gint64 count) {
    json_object_set_member(object, key, chf_json_new_number((double)count));
}

static gboolean fit_twin(ChfFittedTwin *twin, const ChfDesign *design, const char *name,
                         GCancellable *cancellable, GError **error) {
    g_autoptr(JsonObject) source = g_steal_pointer(&twin->json);
    JsonObject *json = twin->json = json_object_new();
    json_object_set_string_member(json, "name", name);
    twin->name = json_object_get_string_member(json, "name");
    json_object_set_string_member(json, "game", design->game->key);
    json_object_set_string_member(json, "experiment", design->name);
    CHF_JSON_FOREACH(source, key, value) {
        json_object_set_member(json, key, chf_json_copy(value));
    }
    const ChfTwinning *twinning = design->game->twinning;
    const char *caveat =
        twinning->caveat != NULL ? twinning->caveat(twin->condition, twin->group) : NULL;
    if (caveat != NULL) {
        json_object_set_string_member(json, "caveat", caveat);
    }
    set_count(json, "fewest_agents", twin->fewest_agents);
    set_count(json, "most_agents", twin->most_agents);
    set_count(json, "runs", twin->runs);
    g_autoptr(JsonArray) fits = json_array_new();
    gint64 total = 0;
    for (guint i = 0; i < twin->fits->len; i++) {
        ChfFitCheck *check = &g_array_index(twin->fits, ChfFitCheck, i);
        JsonObject *fit = chf_decisions_fit(check->decisions);
        JsonObject *entry = json_object_new();
        json_array_add_object_element(fits, entry);
        json_object_set_member(entry, "temperature", chf_twin_temperature_node(check->temperature));
        set_count(entry, "runs", chf_decisions_count_runs(check->decisions));
        set_count(entry, "decisions", chf_decisions_count(check->decisions));
        json_object_set_object_member(entry, "fit", fit);
        total += chf_decisions_count(check->decisions);
        check->rates = chf_decisions_rates(check->decisions, fit, error);
        if (check->rates == NULL || g_cancellable_set_error_if_cancelled(cancellable, error) ||
            !chf_decisions_hold_out(check->decisions, &check->loss, error)) {
            return FALSE;
        }
    }
    set_count(json, "decisions", total);
    json_object_set_array_member(json, "fits", g_steal_pointer(&fits));
    return TRUE;
}

static gboolean fit_twins(ChfFitting *self, GCancellable *cancellable, GError **error) {
    drop_empty_twins(self);
    int detail = choose_detail(self);
    for (guint i = 0; i < self->twins->len; i++) {
        g_autofree char *name = spell_name(self, i, detail);
        if (!fit_twin(self->twins->pdata[i], self->experiment->design, name, cancellable, error)) {
            return FALSE;
        }
    }
    return self->twins->len > 0 ||
           chf_refuse(error, _("there is nothing to fit a twin to: no valid run has a decision"));
}

static gboolean check_one_model(ChfProject *project, const ChfExperiment *experiment,
                                GError **error) {
    g_autoptr(ChfAudit) audit = chf_audit_new(experiment);
    g_autoptr(GArray) qualities = chf_audit_update(audit, project, error);
    return qualities != NULL &&
           (!chf_quality_has_renamed_model(
                &g_array_index(qualities, ChfQuality, qualities->len - 1)) ||
            chf_refuse(error, _("a server changed its model during this experiment, and a twin "
                                "would blend the two")));
}

ChfFitting *chf_fitting_new(ChfProject *project, ChfExperiment *experiment,
                            GCancellable *cancellable, GError **error) {
    g_autoptr(ChfFitting) self = g_atomic_rc_box_new0(ChfFitting);
    self->experiment = chf_experiment_ref(experiment);
    self->twins = g_ptr_array_new_with_free_func(free_twin);
    gboolean sound = chf_twin_source_check(experiment->design, error) &&
                     check_one_model(project, experiment, error) && cast_twins(self, error);
    for (guint i = 0; sound && i < self->n_trials; i++) {
        sound = harvest_condition(self, project, &self->trials[i], cancellable, error);
    }
    sound = sound && fit_twins(self, cancellable, error);
    for (guint i = 0; sound && i < self->n_trials; i++) {
        sound = chf_twin_trial_play(&self->trials[i], experiment->design, cancellable, error);
    }
    return sound ? g_steal_pointer(&self) : NULL;
}
