#include "analysis/chf-plan.h"

#include "core/chf-learner.h"
#include "core/chf-llm-agent.h"
#include "core/chf-model.h"
#include "core/chf-settings.h"
#include "learn/chf-learner-plan.h"
#include "run/chf-play.h"

#define SHORT_PROMPT_TOKENS 150
#define SHORT_REPLY_TOKENS 10
#define LONG_PROMPT_TOKENS 900
#define EMBEDDINGS_PER_QUESTION 2
#define EMBEDDED_TOKENS 15
#define BYTES_PER_TOKEN 3

#define TIMED_CONDITIONS 4
#define TIMED_MICROSECONDS 50000

#define PREVIEW_CONDITIONS 21
#define PREVIEW_RUNS 400
#define PREVIEW_MICROSECONDS 150000
#define PREVIEW_PATIENCE_MICROSECONDS 3000000

/* The bytes that a group's own texts add to its prompts, at most. */
static double own_bytes(const ChfGroup *group) {
    const ChfLlmAgent *agent = group->params;
    g_autofree char *edits =
        group->edits != NULL ? chf_json_object_text(group->edits, CHF_JSON_COMPACT) : g_strdup("");
    return (double)(strlen(agent->persona) + strlen(agent->strategy) + strlen(agent->examples) +
                    strlen(edits));
}

static void add_embeddings(ChfPlan *plan, const ChfModel *embedder, double questions) {
    if (embedder != NULL) {
        double calls = EMBEDDINGS_PER_QUESTION * questions;
        plan->calls += calls;
        plan->low_usd += calls * chf_model_cost(embedder, EMBEDDED_TOKENS, 0);
        plan->high_usd += calls * chf_model_cost(embedder, SHORT_PROMPT_TOKENS, 0);
    }
}

void chf_plan_add_trainings(ChfPlan *plan, const ChfCondition *condition) {
    if (chf_condition_trains(condition)) {
        ChfTrainingPlan each = chf_training_plan_of(condition, 0);
        plan->trainings += condition->n_policies;
        plan->training_games += condition->n_policies * chf_training_plan_games(&each);
        plan->training_work += condition->n_policies * chf_training_plan_work(&each);
    }
}

ChfPlan chf_plan_count_trainings(const ChfDesign *design) {
    ChfPlan plan = {0};
    for (guint i = 0; i < design->conditions->len; i++) {
        chf_plan_add_trainings(&plan, design->conditions->pdata[i]);
    }
    return plan;
}

ChfPlan chf_plan_estimate(const ChfDesign *design) {
    ChfPlan plan = chf_plan_count_trainings(design);
    for (guint i = 0; i < design->conditions->len; i++) {
        const ChfCondition *condition = design->conditions->pdata[i];
        for (guint j = 0; j < condition->n_groups; j++) {
            const ChfGroup *group = &condition->groups[j];
            const ChfModel *model = group->model;
            if (chf_group_calls_model(group)) {
                double calls = (double)(design->replications * group->count) *
                               design->game->expected_questions(condition, group);
                plan.calls += calls;
                add_embeddings(&plan, condition->embedder, calls);
                plan.low_usd +=
                    calls * chf_model_cost(model, SHORT_PROMPT_TOKENS, SHORT_REPLY_TOKENS);
                plan.high_usd +=
                    calls * chf_model_cost(model,
                                           LONG_PROMPT_TOKENS + own_bytes(group) / BYTES_PER_TOKEN,
                                           (double)model->max_tokens);
            }
        }
    }
    return plan;
}

static double time_training(const ChfTrainingPlan *plan) {
    g_autoptr(ChfTraining) training = chf_training_new(plan);
    gint64 began = g_get_monotonic_time();
    while (chf_training_step(training) && (chf_training_games(training) == 0 ||
                                           g_get_monotonic_time() - began < TIMED_MICROSECONDS)) {
    }
    return (double)(g_get_monotonic_time() - began) / G_USEC_PER_SEC /
           (double)chf_training_work(training) * (double)chf_training_plan_work(plan);
}

double chf_plan_time_training(const ChfDesign *design, GCancellable *cancellable) {
    g_autoptr(GPtrArray) training = g_ptr_array_new();
    for (guint i = 0; i < design->conditions->len; i++) {
        if (chf_condition_trains(design->conditions->pdata[i])) {
            g_ptr_array_add(training, design->conditions->pdata[i]);
        }
    }
    guint n_timed = MIN(training->len, TIMED_CONDITIONS);
    double seconds = 0;
    double work = 0;
    for (guint i = 0; i < n_timed && !g_cancellable_is_cancelled(cancellable); i++) {
        ChfTrainingPlan each =
            chf_training_plan_of(training->pdata[i * (training->len - 1) / MAX(n_timed - 1, 1)], 0);
        seconds += time_training(&each);
        work += (double)chf_training_plan_work(&each);
    }
    ChfPlan plan = chf_plan_count_trainings(design);
    return work > 0 ? seconds / work * (double)plan.training_work /
                          (double)MIN(plan.trainings, g_get_num_processors())
                    : 0;
}

static guint count_users(GPtrArray *conditions, const ChfModel *model) {
    guint users = 0;
    for (guint i = 0; i < conditions->len; i++) {
        users += chf_condition_calls_model(conditions->pdata[i], model->key);
    }
    return users;
}

/* For each condition in turn, each factor's level, as the first place in this list that has it. */
static guint *number_levels(const ChfDesign *design, GPtrArray *conditions) {
    guint n_factors = design->factors->len;
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint *levels = g_new0(guint, (gsize)conditions->len * n_factors + 1);
    for (guint i = 0; i < conditions->len * n_factors; i++) {
        const ChfCondition *condition = conditions->pdata[i / n_factors];
        g_autofree char *level = chf_json_display(
            json_object_get_member(condition->varied, design->factors->pdata[i % n_factors]));
        g_autofree char *key = g_strdup_printf("%u %s", i % n_factors, level);
        const guint *first = g_hash_table_lookup(places, key);
        levels[i] = first != NULL ? *first : i;
        g_hash_table_insert(places, g_steal_pointer(&key), &levels[i]);
    }
    return levels;
}

/* Each pick has the levels that were picked least, and of those lies nearest to an even spread,
 * which alone would fall in step with the last factor. */
static void pick_balanced(const ChfDesign *design, GPtrArray *candidates, guint n_picks,
                          GPtrArray *picked) {
    guint n_factors = design->factors->len;
    g_autofree guint *levels = number_levels(design, candidates);
    g_autofree guint *counts = g_new0(guint, (gsize)candidates->len * n_factors + 1);
    g_autofree gboolean *taken = g_new0(gboolean, candidates->len + 1);
    for (guint pick = 0; pick < n_picks; pick++) {
        guint even = pick * (candidates->len - 1) / MAX(n_picks - 1, 1);
        guint best = 0;
        guint64 least = G_MAXUINT64;
        for (guint i = 0; i < candidates->len; i++) {
            guint64 cost = MAX(i, even) - MIN(i, even);
            for (guint factor = 0; factor < n_factors; factor++) {
                cost += (guint64)counts[levels[i * n_factors + factor]] * candidates->len;
            }
            if (!taken[i] && cost < least) {
                least = cost;
                best = i;
            }
        }
        taken[best] = TRUE;
        for (guint factor = 0; factor < n_factors; factor++) {
            counts[levels[best * n_factors + factor]]++;
        }
        g_ptr_array_add(picked, candidates->pdata[best]);
    }
}

/* Some of the conditions that have models, and one more for each model that those miss. */
static GPtrArray *pick_conditions(const ChfDesign *design, GPtrArray *models, guint most) {
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    for (guint i = 0; i < design->conditions->len; i++) {
        if (((const ChfCondition *)design->conditions->pdata[i])->has_models) {
            g_ptr_array_add(candidates, design->conditions->pdata[i]);
        }
    }
    GPtrArray *picked = g_ptr_array_new();
    pick_balanced(design, candidates, MIN(candidates->len, most), picked);
    for (guint i = 0; i < models->len; i++) {
        const ChfModel *model = models->pdata[i];
        for (guint j = 0; count_users(picked, model) == 0; j++) {
            if (chf_condition_calls_model(candidates->pdata[j], model->key)) {
                g_ptr_array_add(picked, candidates->pdata[j]);
            }
        }
    }
    return picked;
}

GPtrArray *chf_plan_pilot(const ChfDesign *design, guint runs, gint64 *replications) {
    g_autoptr(GPtrArray) models = chf_design_models(design);
    GPtrArray *picked = pick_conditions(design, models, runs);
    *replications = MIN((runs - 1) / MAX(MIN(picked->len, runs), 1) + 1, design->replications);
    for (guint i = 0; i < models->len; i++) {
        /* A range takes two runs. */
        *replications = MAX(*replications, count_users(picked, models->pdata[i]) > 1 ? 1 : 2);
    }
    return picked;
}

ChfCondition *chf_plan_stand_in(const ChfCondition *condition, GError **error) {
    g_autoptr(JsonObject) settings = chf_json_copy_object(condition->settings);
    const ChfGame *game = condition->game;
    for (const ChfGroup *group = condition->groups; group < condition->groups + condition->n_groups;
         group++) {
        if (group->model != NULL || chf_group_trains(group)) {
            const char *role = game->roles != NULL ? game->roles[group->role].key : NULL;
            g_autoptr(JsonNode) script =
                chf_json_new_string(chf_game_default_kind(game, role)->key);
            chf_settings_change_kind(settings, group->name, script);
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
        ChfCondition *condition = chf_plan_stand_in(design->conditions->pdata[pick], error);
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
    ChfChartKind kind = results->design->game->charts[chf_chart_main(results->design)].kind;
    gint64 most = kind == CHF_CHART_SKETCH ? 1 : PREVIEW_RUNS;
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
            if (replication == most || spent > PREVIEW_MICROSECONDS) {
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
    ChfResults *results = chf_results_new(scripted, 1U << chf_chart_main(scripted));
    for (guint cell = 0; cell < scripted->conditions->len; cell++) {
        preview_condition(results, cell, cancellable);
    }
    return results;
}
