#include "run/chf-retraining.h"

#include "core/chf-error.h"
#include "core/chf-learner.h"
#include "learn/chf-learner-plan.h"
#include "store/chf-trainings.h"

#include <glib/gi18n.h>

typedef struct {
    const ChfCondition *condition;
    guint number, cell;
    GError *error;
} Trial;

typedef struct {
    const char *path;
    int has_failed; /* atomic */
} Trials;

static gboolean numbers_equal(const double *a, const double *b, int n) {
    gboolean equal = TRUE;
    for (int i = 0; i < n; i++) {
        equal &= a[i] == b[i] || (isnan(a[i]) && isnan(b[i]));
    }
    return equal;
}

static gboolean has_curve(const ChfTraining *training, const GArray *stored) {
    guint n_points = 0;
    const ChfTrainingPoint *points = chf_training_curve(training, &n_points);
    gboolean equal = n_points == stored->len;
    for (guint i = 0; equal && i < n_points; i++) {
        const ChfTrainingPoint *a = &points[i];
        const ChfTrainingPoint *b = &g_array_index(stored, ChfTrainingPoint, i);
        equal = a->games == b->games && a->stage == b->stage && a->round == b->round &&
                a->learner == b->learner && numbers_equal(a->payoff, b->payoff, CHF_N_SEATS) &&
                numbers_equal(a->gauges, b->gauges, CHF_MAX_GAUGES) &&
                numbers_equal(a->gain, b->gain, CHF_N_SEATS) &&
                numbers_equal(a->gain_error, b->gain_error, CHF_N_SEATS);
    }
    return equal;
}

static GBytes *weights_of(const ChfPolicy *policy) {
    gsize n_weights = chf_policy_count_weights(&policy->shape, policy->n_hidden);
    float *weights = g_new(float, n_weights);
    chf_policy_get_weights(policy, weights);
    return g_bytes_new_take(weights, n_weights * sizeof *weights);
}

static gboolean has_policies(const ChfTraining *training, const ChfCondition *trained,
                             guint number) {
    gboolean equal = TRUE;
    for (int side = 0; equal && side < CHF_N_SEATS; side++) {
        const ChfGroup *trainee = chf_condition_trainee(trained, side);
        if (trainee != NULL) {
            const ChfPolicy *policy = chf_learner_policy(trainee->learner, number);
            g_autoptr(GBytes) stored = policy != NULL ? weights_of(policy) : NULL;
            g_autoptr(GBytes) repeated = weights_of(chf_training_policy(training, side));
            equal = stored != NULL && g_bytes_equal(stored, repeated);
        }
    }
    return equal;
}

static gboolean repeat(const Trial *trial, Trials *all, GError **error) {
    g_autoptr(ChfProject) project = chf_project_open(all->path, error);
    g_autoptr(GPtrArray) curves =
        project != NULL ? chf_trainings_read_curves(project, trial->condition, error) : NULL;
    g_autoptr(ChfCondition) trained =
        curves != NULL ? chf_trainings_load_policies(project, trial->condition, error) : NULL;
    if (trained == NULL) {
        return FALSE;
    }
    ChfTrainingPlan plan = chf_training_plan_of(trial->condition, trial->number);
    g_autoptr(ChfTraining) training = chf_training_new(&plan);
    while (chf_training_step(training)) {
        if (g_atomic_int_get(&all->has_failed)) {
            return FALSE;
        }
    }
    const char *cause = !has_policies(training, trained, trial->number) ? _("its weights differ")
                        : !has_curve(training, curves->pdata[trial->number])
                            ? _("its curve differs")
                            : NULL;
    if (cause != NULL) {
        g_set_error(error, CHF_ERROR, CHF_ERROR_MISMATCH,
                    _("policy %u of “%s” does not train as stored: %s"), trial->number + 1,
                    trial->condition->label, cause);
    }
    return cause == NULL;
}

static void work(gpointer task, gpointer data) {
    Trial *trial = task;
    Trials *all = data;
    if (!g_atomic_int_get(&all->has_failed) && !repeat(trial, all, &trial->error)) {
        g_atomic_int_set(&all->has_failed, TRUE);
    }
}

/* Reads all that is stored of a condition's trainings, and adds a trial for each finished one. */
static gboolean survey(ChfProject *project, const ChfCondition *condition, guint cell,
                       GArray *trials, ChfRetraining *covered, GError **error) {
    gboolean finished[CHF_MAX_POLICIES];
    g_autoptr(GPtrArray) curves = chf_trainings_read_curves(project, condition, error);
    g_autoptr(ChfCondition) trained =
        curves != NULL ? chf_trainings_load_policies(project, condition, error) : NULL;
    if (trained == NULL || !chf_trainings_find_finished(project, condition, finished, error)) {
        return FALSE;
    }
    for (guint number = 0; number < condition->n_policies; number++) {
        if (finished[number]) {
            g_array_append_val(trials, ((Trial){condition, number, cell}));
            continue;
        }
        ChfTrainingPlan plan = chf_training_plan_of(condition, number);
        g_autoptr(ChfTraining) training = chf_trainings_resume(project, &plan, number, error);
        if (training == NULL) {
            return FALSE;
        }
        covered->unfinished += chf_training_work(training) > 0;
    }
    return TRUE;
}

static int by_number(gconstpointer one, gconstpointer other) {
    const Trial *a = one;
    const Trial *b = other;
    return a->number != b->number ? (int)a->number - (int)b->number : (int)a->cell - (int)b->cell;
}

gboolean chf_retrain(ChfProject *project, const ChfExperiment *experiment, gint64 most_games,
                     ChfRetraining *covered, GError **error) {
    g_autoptr(GArray) trials = g_array_new(FALSE, FALSE, sizeof(Trial));
    *covered = (ChfRetraining){0};
    for (guint cell = 0; cell < experiment->design->conditions->len; cell++) {
        const ChfCondition *condition = experiment->design->conditions->pdata[cell];
        if (chf_condition_trains(condition) &&
            !(chf_experiment_check_playable(experiment, error) &&
              survey(project, condition, cell, trials, covered, error))) {
            return FALSE;
        }
    }
    covered->finished = trials->len;
    g_array_sort(trials, by_number);
    Trials all = {chf_project_path(project)};
    GThreadPool *pool = g_thread_pool_new(work, &all, (int)g_get_num_processors(), TRUE, NULL);
    for (guint i = 0; i < trials->len; i++) {
        Trial *trial = &g_array_index(trials, Trial, i);
        ChfTrainingPlan plan = chf_training_plan_of(trial->condition, trial->number);
        gint64 games = chf_training_plan_work(&plan);
        if (games <= most_games) {
            most_games -= games;
            covered->repeated++;
            g_thread_pool_push(pool, trial, NULL);
        }
    }
    g_thread_pool_free(pool, FALSE, TRUE);
    gboolean told = FALSE;
    for (guint i = 0; i < trials->len; i++) {
        GError *failure = g_array_index(trials, Trial, i).error;
        if (failure != NULL) {
            g_propagate_error(told ? NULL : error, failure);
            told = TRUE;
        }
    }
    return !all.has_failed;
}
