#include "analysis/chf-twin-trial.h"

#include "analysis/chf-twin-source.h"
#include "core/chf-error.h"
#include "core/chf-learner.h"
#include "core/chf-settings.h"
#include "core/chf-twin.h"
#include "run/chf-play.h"

#include <glib/gi18n.h>

#define RUNS 400
#define ENOUGH_STEPS 2e7
#define GOLDEN_RATIO 1.618033988749895

ChfTwinTrial chf_twin_trial_make(const ChfCondition *condition) {
    return (ChfTwinTrial){condition, .twins = g_new0(ChfFittedTwin *, condition->n_groups),
                          .real = chf_run_sample_make(), .twin = chf_run_sample_make()};
}

void chf_twin_trial_clear(ChfTwinTrial *self) {
    g_clear_pointer(&self->twinned, chf_condition_free);
    g_clear_pointer(&self->comparisons, g_array_unref);
    chf_run_sample_clear(&self->real);
    chf_run_sample_clear(&self->twin);
    g_free((gpointer)self->twins);
    g_free(self->why_left_out);
}

static gboolean was_fitted_at(const ChfFittedTwin *twin, double temperature) {
    gboolean found = FALSE;
    for (guint i = 0; twin != NULL && i < twin->fits->len; i++) {
        found |= chf_same_temperature(g_array_index(twin->fits, ChfFitCheck, i).temperature,
                                      temperature);
    }
    return found;
}

static gboolean replace_group(const ChfTwinTrial *self, const ChfDesign *design, guint place,
                              JsonObject *settings, GError **error) {
    const ChfCondition *condition = self->condition;
    const ChfGroup *group = &condition->groups[place];
    const ChfFittedTwin *twin = self->twins[place];
    double temperature = chf_twin_source_temperature(design, condition, group);
    gboolean fitted = was_fitted_at(twin, temperature);
    if (!fitted && group->count > 0) {
        const char *why = condition->game->twinning->why_unfit(condition, group);
        return why != NULL ? chf_refuse(error, "%s", _(why))
                           : chf_refuse(error, _("no valid run has a decision of the group “%s”"),
                                        group->name);
    }
    /* A group without agents may stay, as long as it needs no model. */
    g_autoptr(JsonNode) kind = chf_json_new_string(
        fitted ? chf_twin_kind.key : chf_game_default_kind(condition->game, NULL)->key);
    chf_settings_change_kind(settings, group->name, kind);
    if (fitted) {
        JsonObject *values = json_object_get_object_member(
            json_object_get_object_member(settings, "agents"), group->name);
        json_object_set_object_member(values, "twin", chf_json_copy_object(twin->json));
        json_object_set_member(values, "temperature", chf_twin_temperature_node(temperature));
    }
    return TRUE;
}

static ChfCondition *replace_agents(const ChfTwinTrial *self, const ChfDesign *design,
                                    GError **error) {
    const ChfCondition *condition = self->condition;
    g_autoptr(JsonObject) settings = chf_json_copy_object(condition->settings);
    json_object_remove_member(settings, "models");
    json_object_remove_member(settings, "prompts");
    for (const ChfParam *rule = condition->game->rules; rule->key != NULL; rule++) {
        if (rule->type == CHF_PARAM_MODEL) {
            json_object_remove_member(json_object_get_object_member(settings, "rules"), rule->key);
        }
    }
    for (guint i = 0; i < condition->n_groups; i++) {
        if (chf_twin_source_wants(design, condition, &condition->groups[i]) &&
            !replace_group(self, design, i, settings, error)) {
            return NULL;
        }
    }
    g_autoptr(ChfCondition) twinned = chf_condition_new(condition->varied, settings, error);
    if (twinned != NULL && chf_condition_trains(twinned)) {
        chf_refuse(error, _("a learner would have to train against the twin first"));
        return NULL;
    }
    return g_steal_pointer(&twinned);
}

/* Imported runs may have been cut off anywhere, and the twin's are cut off alike. Multiples of the
 * golden ratio spread evenly, however few runs are played. */
static double choose_limit(const GArray *limits, gint64 run) {
    double point = fmod((double)run * GOLDEN_RATIO, 1);
    for (guint i = 0; i < limits->len; i++) {
        if (g_array_index(limits, ChfEnded, i).share.estimate >= point) {
            return g_array_index(limits, ChfEnded, i).time;
        }
    }
    return INFINITY;
}

static gboolean play_run(ChfTwinTrial *self, ChfPlay *play, gint64 replication, double limit,
                         GCancellable *cancellable, GError **error) {
    chf_play_start(play, replication, NULL, NULL);
    for (ChfProgress progress = CHF_PROGRESS_BUSY; progress == CHF_PROGRESS_BUSY;) {
        if (g_cancellable_set_error_if_cancelled(cancellable, error) ||
            !chf_play_advance(play, &progress, error)) {
            return FALSE;
        }
    }
    ChfOutcome outcome;
    chf_play_finish(play, &outcome);
    chf_run_sample_add(&self->twin, self->twinned, &outcome, limit);
    return TRUE;
}

gboolean chf_twin_trial_play(ChfTwinTrial *self, const ChfDesign *design, GCancellable *cancellable,
                             GError **error) {
    g_autoptr(GError) refusal = NULL;
    self->twinned = replace_agents(self, design, &refusal);
    if (self->twinned == NULL) {
        self->why_left_out = g_strdup(refusal->message);
        return TRUE;
    }
    if (self->real.durations->len == 0) {
        return TRUE;
    }
    g_autoptr(ChfPlay) play = chf_play_new(self->twinned, NULL);
    g_autoptr(GArray) limits = chf_run_sample_limits(&self->real);
    for (gint64 run = 1; run <= RUNS && self->twin.steps < ENOUGH_STEPS; run++) {
        if (!play_run(self, play, run, choose_limit(limits, run), cancellable, error)) {
            return FALSE;
        }
    }
    self->comparisons = chf_run_samples_compare(self->condition, &self->real, &self->twin);
    return TRUE;
}
