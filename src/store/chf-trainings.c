#include "store/chf-trainings.h"

#include "core/chf-learner.h"
#include "store/chf-sql.h"

#include <glib/gi18n.h>

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

/* A point's `measures`. */
typedef struct {
    double payoff[CHF_N_SEATS], gain[CHF_N_SEATS], gain_error[CHF_N_SEATS], gauges[CHF_MAX_GAUGES];
} Measures;

static gboolean say_damaged(ChfProject *project, const ChfCondition *condition, gint64 policy,
                            GError **error) {
    g_autofree char *cause = g_strdup_printf(_("the training of policy %ld of “%s” cannot be read"),
                                             (long)policy, condition->label);
    return chf_sql_damaged(project, cause, error);
}

static gboolean is_policy_of(const ChfCondition *condition, gint64 policy) {
    return policy >= 1 && policy <= condition->n_policies;
}

static gboolean read_point(sqlite3_stmt *row, ChfTrainingPoint *point) {
    gboolean has_learner = sqlite3_column_type(row, 5) != SQLITE_NULL;
    *point = (ChfTrainingPoint){
        .games = sqlite3_column_int64(row, 2),
        .stage = chf_choices_find(chf_training_stages, (const char *)sqlite3_column_text(row, 3)),
        .round = sqlite3_column_int(row, 4),
        .learner = has_learner ? sqlite3_column_int(row, 5) : CHF_NO_SIDE,
    };
    const void *blob = sqlite3_column_blob(row, 6);
    Measures measures;
    if (sqlite3_column_bytes(row, 6) != sizeof measures) {
        return FALSE;
    }
    memcpy(&measures, blob, sizeof measures);
    gboolean sound = point->games >= 0 && point->stage >= 0 && point->round >= 0 &&
                     point->learner >= CHF_NO_SIDE && point->learner < CHF_N_SEATS;
    for (int side = 0; side < CHF_N_SEATS; side++) {
        sound &= !isinf(point->payoff[side] = measures.payoff[side]);
        sound &= !isinf(point->gain[side] = measures.gain[side]);
        sound &= !isinf(point->gain_error[side] = measures.gain_error[side]);
    }
    for (int gauge = 0; gauge < CHF_MAX_GAUGES; gauge++) {
        sound &= !isinf(point->gauges[gauge] = measures.gauges[gauge]);
    }
    return sound;
}

GPtrArray *chf_trainings_read_curves(ChfProject *project, const ChfCondition *condition,
                                     GError **error) {
    g_autoptr(GPtrArray) curves = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint i = 0; i < condition->n_policies; i++) {
        g_ptr_array_add(curves, g_array_new(FALSE, FALSE, sizeof(ChfTrainingPoint)));
    }
    g_autoptr(sqlite3_stmt) row =
        chf_sql_prepare(project, error,
                        "SELECT policy, point, games, stage, round, learner, measures FROM "
                        "training_points WHERE condition = ? ORDER BY policy, point",
                        "i", condition->id);
    while (chf_sql_next(row)) {
        gint64 policy = sqlite3_column_int64(row, 0);
        GArray *curve = is_policy_of(condition, policy) ? curves->pdata[policy - 1] : NULL;
        ChfTrainingPoint point;
        if (curve == NULL || sqlite3_column_int64(row, 1) != curve->len + 1 ||
            !read_point(row, &point)) {
            say_damaged(project, condition, policy, error);
            return NULL;
        }
        g_array_append_val(curve, point);
    }
    return chf_sql_done(project, row, error) ? g_steal_pointer(&curves) : NULL;
}

static ChfPolicy *read_policy(sqlite3_stmt *row, const ChfPolicyShape *shape) {
    const void *blob = sqlite3_column_blob(row, 2);
    gsize size = (gsize)sqlite3_column_bytes(row, 2);
    gint64 hidden = sqlite3_column_int64(row, 1);
    g_autofree float *aligned = g_memdup2(blob, size);
    return size % sizeof(float) == 0 && hidden > 0 && hidden <= CHF_MAX_HIDDEN
               ? chf_policy_from_weights(shape, (guint)hidden, aligned, size / sizeof(float))
               : NULL;
}

static gboolean fill_slots(ChfProject *project, const ChfCondition *condition, int side,
                           GError **error) {
    const ChfGroup *trainee = chf_condition_trainee(condition, side);
    if (trainee == NULL) {
        return TRUE;
    }
    ChfPolicyShape shape = {0};
    condition->game->learning->shape(condition, side, &shape);
    g_autoptr(sqlite3_stmt) row = chf_sql_prepare(
        project, error,
        "SELECT t.policy, hidden_units, weights FROM trainings t LEFT JOIN policies p ON "
        "p.condition = t.condition AND p.policy = t.policy AND role = ? WHERE t.condition = ? AND "
        "finished",
        "ti", condition->game->roles[side].key, condition->id);
    while (chf_sql_next(row)) {
        gint64 number = sqlite3_column_int64(row, 0);
        ChfPolicy *policy = is_policy_of(condition, number) ? read_policy(row, &shape) : NULL;
        if (policy == NULL) {
            return say_damaged(project, condition, number, error);
        }
        chf_learner_fill(trainee->learner, (guint)number - 1, policy);
    }
    return chf_sql_done(project, row, error);
}

ChfCondition *chf_trainings_load_policies(ChfProject *project, const ChfCondition *condition,
                                          GError **error) {
    g_autoptr(ChfCondition) copy = chf_condition_new(condition->varied, condition->settings, error);
    if (copy == NULL) {
        return NULL;
    }
    copy->id = condition->id;
    copy->of_pilot = condition->of_pilot;
    gboolean filled = TRUE;
    for (int side = 0; filled && side < CHF_N_SEATS; side++) {
        filled = fill_slots(project, copy, side, error);
    }
    return filled ? g_steal_pointer(&copy) : NULL;
}

gboolean chf_trainings_find_finished(ChfProject *project, const ChfCondition *condition,
                                     gboolean *finished, GError **error) {
    memset(finished, 0, condition->n_policies * sizeof *finished);
    g_autoptr(sqlite3_stmt) row = chf_sql_prepare(
        project, error, "SELECT policy FROM trainings WHERE condition = ? AND finished", "i",
        condition->id);
    while (chf_sql_next(row)) {
        gint64 policy = sqlite3_column_int64(row, 0);
        if (!is_policy_of(condition, policy)) {
            return say_damaged(project, condition, policy, error);
        }
        finished[policy - 1] = TRUE;
    }
    return chf_sql_done(project, row, error);
}

ChfTraining *chf_trainings_resume(ChfProject *project, const ChfTrainingPlan *plan, guint number,
                                  GError **error) {
    g_autoptr(sqlite3_stmt) row = chf_sql_prepare(
        project, error,
        "SELECT checkpoint FROM trainings WHERE condition = ? AND policy = ? AND NOT finished",
        "ii", plan->condition->id, (gint64)number + 1);
    if (!chf_sql_next(row)) {
        return chf_sql_done(project, row, error) ? chf_training_new(plan) : NULL;
    }
    const void *blob = sqlite3_column_blob(row, 0);
    g_autoptr(GBytes) checkpoint = g_bytes_new(blob, (gsize)sqlite3_column_bytes(row, 0));
    ChfTraining *training = chf_training_restore(plan, checkpoint, NULL);
    if (training == NULL) {
        say_damaged(project, plan->condition, (gint64)number + 1, error);
    }
    return training;
}

ChfMilestone *chf_milestone_new(const ChfTrainingPlan *plan, guint number,
                                const ChfTraining *training, guint first_point) {
    ChfMilestone self = {plan->condition,
                         number,
                         chf_training_games(training),
                         chf_training_decisions(training),
                         chf_training_work(training),
                         first_point,
                         g_array_new(FALSE, FALSE, sizeof(ChfTrainingPoint))};
    guint n_points = 0;
    const ChfTrainingPoint *curve = chf_training_curve(training, &n_points);
    if (n_points > first_point) {
        g_array_append_vals(self.points, curve + first_point, n_points - first_point);
    }
    self.checkpoint = chf_training_is_finished(training) ? NULL : chf_training_save(training);
    for (int side = 0; self.checkpoint == NULL && side < CHF_N_SEATS; side++) {
        if (plan->sides[side].settings != NULL) {
            self.policies[side] = chf_policy_copy(chf_training_policy(training, side));
        }
    }
    return g_memdup2(&self, sizeof self);
}

void chf_milestone_free(ChfMilestone *self) {
    for (int side = 0; side < CHF_N_SEATS; side++) {
        g_clear_pointer(&self->policies[side], chf_policy_free);
    }
    g_clear_pointer(&self->checkpoint, g_bytes_unref);
    g_array_unref(self->points);
    g_free(self);
}

gsize chf_milestone_bytes(const ChfMilestone *self) {
    gsize bytes = self->checkpoint != NULL ? g_bytes_get_size(self->checkpoint) : 0;
    for (int side = 0; side < CHF_N_SEATS; side++) {
        bytes += self->policies[side] != NULL ? self->policies[side]->n_padded * sizeof(float) : 0;
    }
    return bytes;
}

/* Runs a statement whose last parameter is the blob, which may be NULL. */
static gboolean run_with_blob(ChfProject *project, sqlite3_stmt *statement, const void *blob,
                              gsize size, GError **error) {
    if (statement != NULL) {
        sqlite3_bind_blob(statement, sqlite3_bind_parameter_count(statement), blob, (int)size,
                          SQLITE_STATIC);
    }
    chf_sql_next(statement);
    return chf_sql_done(project, statement, error);
}

static gboolean write_point(const ChfMilestone *self, guint index, ChfProject *project,
                            GError **error) {
    const ChfTrainingPoint *point = &g_array_index(self->points, ChfTrainingPoint, index);
    Measures measures;
    memcpy(measures.payoff, point->payoff, sizeof measures.payoff);
    memcpy(measures.gain, point->gain, sizeof measures.gain);
    memcpy(measures.gain_error, point->gain_error, sizeof measures.gain_error);
    memcpy(measures.gauges, point->gauges, sizeof measures.gauges);
    g_autoptr(sqlite3_stmt) insert = chf_sql_prepare(
        project, error,
        "REPLACE INTO training_points (condition, policy, point, games, stage, round, learner, "
        "measures) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        "iiiitid", self->condition->id, (gint64)self->number + 1,
        (gint64)self->first_point + index + 1, point->games, chf_training_stages[point->stage].key,
        (gint64)point->round, point->learner != CHF_NO_SIDE ? (double)point->learner : NAN);
    return run_with_blob(project, insert, &measures, sizeof measures, error);
}

static gboolean write_policy(const ChfMilestone *self, int side, ChfProject *project,
                             GError **error) {
    const ChfPolicy *policy = self->policies[side];
    gsize n_weights = chf_policy_count_weights(&policy->shape, policy->n_hidden);
    g_autofree float *weights = g_new(float, n_weights);
    chf_policy_get_weights(policy, weights);
    g_autoptr(sqlite3_stmt) insert =
        chf_sql_prepare(project, error,
                        "INSERT INTO policies (condition, policy, role, hidden_units, weights) "
                        "VALUES (?, ?, ?, ?, ?)",
                        "iiti", self->condition->id, (gint64)self->number + 1,
                        self->condition->game->roles[side].key, (gint64)policy->n_hidden);
    return run_with_blob(project, insert, weights, n_weights * sizeof *weights, error);
}

gboolean chf_milestone_write(const ChfMilestone *self, ChfProject *project, GError **error) {
    gsize size = 0;
    const void *checkpoint = self->checkpoint ? g_bytes_get_data(self->checkpoint, &size) : NULL;
    g_autoptr(sqlite3_stmt) insert = chf_sql_prepare(
        project, error,
        "REPLACE INTO trainings (condition, policy, games, decisions, work, finished, checkpoint) "
        "VALUES (?, ?, ?, ?, ?, ?, ?)",
        "iiiiii", self->condition->id, (gint64)self->number + 1, self->games, self->decisions,
        self->work, (gint64)(self->checkpoint == NULL));
    gboolean written = run_with_blob(project, insert, checkpoint, size, error);
    for (guint i = 0; written && i < self->points->len; i++) {
        written = write_point(self, i, project, error);
    }
    for (int side = 0; written && side < CHF_N_SEATS; side++) {
        written = self->policies[side] == NULL || write_policy(self, side, project, error);
    }
    return written;
}

gboolean chf_trainings_delete(ChfProject *project, gint64 experiment, GError **error) {
    static const char *const tables[] = {"trainings", "training_points", "policies"};
    gboolean deleted = TRUE;
    for (gsize i = 0; deleted && i < G_N_ELEMENTS(tables); i++) {
        g_autofree char *sql = g_strdup_printf(
            "DELETE FROM %s WHERE condition IN (SELECT id FROM conditions WHERE experiment = ?)",
            tables[i]);
        deleted = chf_sql_run(project, error, sql, "i", experiment);
    }
    return deleted;
}
