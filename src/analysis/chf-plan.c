#include "analysis/chf-plan.h"

#include "core/chf-model.h"
#include "core/chf-settings.h"
#include "run/chf-play.h"

#define SHORT_PROMPT_TOKENS 150
#define SHORT_REPLY_TOKENS 10
#define LONG_PROMPT_TOKENS 900

#define PREVIEW_CONDITIONS 21
#define PREVIEW_RUNS 400
#define PREVIEW_MICROSECONDS 150000
#define PREVIEW_PATIENCE_MICROSECONDS 3000000

ChfPlan chf_plan_estimate(const ChfDesign *design) {
    ChfPlan plan = {0};
    for (guint i = 0; i < design->conditions->len; i++) {
        const ChfCondition *condition = design->conditions->pdata[i];
        for (guint j = 0; j < condition->n_groups; j++) {
            const ChfGroup *group = &condition->groups[j];
            const ChfModel *model = group->model;
            if (model != NULL && group->count > 0) {
                double calls = (double)(design->replications * group->count) *
                               design->game->expected_questions(condition, group);
                plan.calls += calls;
                plan.low_usd +=
                    calls * chf_model_cost(model, SHORT_PROMPT_TOKENS, SHORT_REPLY_TOKENS);
                plan.high_usd +=
                    calls * chf_model_cost(model, LONG_PROMPT_TOKENS, (double)model->max_tokens);
            }
        }
    }
    return plan;
}

static ChfCondition *with_stand_ins(const ChfCondition *condition, GError **error) {
    g_autoptr(JsonObject) settings = chf_json_copy_object(condition->settings);
    g_autoptr(JsonNode) script = chf_json_new_string(condition->game->kinds[0]->key);
    for (guint i = 0; i < condition->n_groups; i++) {
        if (condition->groups[i].model != NULL) {
            chf_settings_change_kind(settings, condition->groups[i].name, script);
        }
    }
    return chf_condition_new(condition->varied, settings, error);
}

static ChfDesign *scripted_design(const ChfDesign *design, GError **error) {
    g_autoptr(GPtrArray) conditions =
        g_ptr_array_new_with_free_func((GDestroyNotify)chf_condition_free);
    guint n_shown = MIN(design->conditions->len, PREVIEW_CONDITIONS);
    for (guint i = 0; i < n_shown; i++) {
        guint pick = i * (design->conditions->len - 1) / MAX(n_shown - 1, 1);
        ChfCondition *condition = with_stand_ins(design->conditions->pdata[pick], error);
        if (condition == NULL) {
            return NULL;
        }
        g_ptr_array_add(conditions, condition);
    }
    return chf_design_restore(design->json, g_steal_pointer(&conditions), error);
}

static void preview_condition(ChfResults *results, guint cell, GCancellable *cancellable) {
    guint n_cells = results->design->conditions->len;
    gint64 began = g_get_monotonic_time();
    g_autoptr(ChfPlay) play = chf_play_new(results->design->conditions->pdata[cell], NULL);
    gint64 replication = 1;
    chf_play_start(play, replication, NULL, NULL);
    while (!g_cancellable_is_cancelled(cancellable)) {
        ChfProgress progress = CHF_PROGRESS_BUSY;
        chf_play_advance(play, &progress, NULL);
        gint64 spent = (g_get_monotonic_time() - began) * n_cells;
        if (progress == CHF_PROGRESS_ENDED) {
            ChfOutcome outcome;
            chf_play_finish(play, &outcome);
            chf_results_add(results, cell, &outcome);
            if (replication == PREVIEW_RUNS || spent > PREVIEW_MICROSECONDS) {
                return;
            }
            chf_play_start(play, ++replication, NULL, NULL);
        } else if (spent > PREVIEW_PATIENCE_MICROSECONDS) {
            return;
        }
    }
}

ChfResults *chf_plan_preview(const ChfDesign *design, GCancellable *cancellable, GError **error) {
    g_autoptr(ChfDesign) scripted = scripted_design(design, error);
    if (scripted == NULL) {
        return NULL;
    }
    ChfResults *results = chf_results_new(scripted, 1);
    for (guint cell = 0; cell < scripted->conditions->len; cell++) {
        preview_condition(results, cell, cancellable);
    }
    return results;
}
