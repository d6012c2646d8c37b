#include "run/chf-agenda.h"

#include "core/chf-learner.h"
#include "core/chf-person.h"
#include "store/chf-journal.h"
#include "store/chf-trainings.h"

#define ASSIGNMENT_MICROSECONDS 5000
/* Each such assignment may have to load its policies. */
#define TRAINED_ASSIGNMENT_MICROSECONDS 50000
/* For the same reason a shard, whose runs of such a condition lie apart, stays with it so long. */
#define TRAINED_TURN_REPLICATIONS 1024
#define MAX_ASSIGNED_RUNS 8192

typedef struct {
    const ChfCondition *condition;
    GArray *gaps; /* ChfRange */
    ChfLane lane;
    guint participant; /* the first cell that has the same one */
    guint next_gap;
    gint64 journal_reach;
    gint64 runs_per_assignment, turn_replications;
    guint untrained; /* policies */
} Cell;

struct ChfAgenda {
    GMutex lock;
    gint64 replications;
    guint n_cells;
    Cell *cells;
    GArray *trainings; /* ChfAssignment */
    guint next_training;
};

static gboolean list_trainings(ChfAgenda *self, ChfProject *project,
                               const ChfExperiment *experiment, guint cell, GError **error) {
    ChfShard shard = experiment->shard;
    const ChfCondition *condition = self->cells[cell].condition;
    gboolean finished[CHF_MAX_POLICIES];
    if (!chf_condition_trains(condition)) {
        return TRUE;
    }
    if (!chf_trainings_find_finished(project, condition, finished, error)) {
        return FALSE;
    }
    for (guint policy = 0; policy < condition->n_policies; policy++) {
        if (!finished[policy] &&
            (shard.count == 0 ||
             chf_shard_trainer(experiment->design, shard.count, cell, policy) == shard.number)) {
            ChfAssignment training = {condition, .policy = policy, .cell = cell};
            g_array_append_val(self->trainings, training);
            self->cells[cell].untrained++;
        }
    }
    return TRUE;
}

static GArray *keep_own(const ChfExperiment *experiment, guint cell, const GArray *gaps) {
    ChfShard shard = experiment->shard;
    GArray *own = g_array_new(FALSE, FALSE, sizeof(ChfRange));
    for (guint i = 0; i < gaps->len; i++) {
        ChfRange gap = g_array_index(gaps, ChfRange, i);
        for (gint64 first = gap.first, last = 0; first <= gap.last; first = last + 1) {
            if (chf_shard_owner(experiment->design, shard.count, cell, first, &last) ==
                shard.number) {
                g_array_append_vals(own, &(ChfRange){first, MIN(last, gap.last)}, 1);
            }
        }
    }
    return own;
}

GArray *chf_agenda_missing(ChfProject *project, const ChfExperiment *experiment, guint cell,
                           GError **error) {
    gint64 planned = chf_design_runs_of(experiment->design, cell);
    if (experiment->subject != NULL &&
        !chf_runs_unbroken(project, experiment->subject->design->conditions->pdata[cell], planned,
                           &planned, error)) {
        return NULL;
    }
    g_autoptr(GArray) gaps =
        chf_runs_missing(project, experiment->design->conditions->pdata[cell], planned, error);
    return gaps != NULL && experiment->shard.count > 0 ? keep_own(experiment, cell, gaps)
                                                       : g_steal_pointer(&gaps);
}

ChfAgenda *chf_agenda_new(ChfProject *project, const ChfExperiment *experiment, GError **error) {
    const ChfDesign *design = experiment->design;
    ChfAgenda *self = g_new0(ChfAgenda, 1);
    g_mutex_init(&self->lock);
    self->n_cells = design->conditions->len;
    self->cells = g_new0(Cell, self->n_cells);
    self->trainings = g_array_new(FALSE, FALSE, sizeof(ChfAssignment));
    self->replications = design->replications;
    g_autoptr(GHashTable) participants = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < self->n_cells; i++) {
        Cell *cell = &self->cells[i];
        cell->condition = design->conditions->pdata[i];
        cell->lane = cell->condition->has_models ? CHF_LANE_MODELS : CHF_LANE_SCRIPTS;
        if (cell->condition->person != NULL) {
            const char *name = chf_person_name(cell->condition);
            const Cell *first = g_hash_table_lookup(participants, name);
            cell->lane = CHF_LANE_PERSON;
            cell->participant = first != NULL ? first->participant : i;
            g_hash_table_insert(participants, (gpointer)name, cell);
        }
        cell->runs_per_assignment = 1;
        cell->turn_replications =
            experiment->shard.count > 0 && chf_condition_trains(cell->condition)
                ? TRAINED_TURN_REPLICATIONS
                : 1;
        cell->gaps = chf_agenda_missing(project, experiment, i, error);
        if (cell->gaps == NULL || !list_trainings(self, project, experiment, i, error) ||
            !chf_journal_reach(project, cell->condition, &cell->journal_reach, error)) {
            chf_agenda_free(self);
            return NULL;
        }
    }
    return self;
}

void chf_agenda_free(ChfAgenda *self) {
    for (guint i = 0; i < self->n_cells; i++) {
        g_clear_pointer(&self->cells[i].gaps, g_array_unref);
    }
    g_mutex_clear(&self->lock);
    g_array_unref(self->trainings);
    g_free(self->cells);
    g_free(self);
}

static ChfRange *gap_at(const Cell *cell, guint index) {
    return &g_array_index(cell->gaps, ChfRange, index);
}

static gint64 count_left(const Cell *cell) {
    gint64 count = 0;
    for (guint i = cell->next_gap; i < cell->gaps->len; i++) {
        count += gap_at(cell, i)->last - gap_at(cell, i)->first + 1;
    }
    return count;
}

gint64 chf_agenda_count(ChfAgenda *self, ChfLane lane) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    gint64 count = 0;
    for (const Cell *cell = self->cells; cell < self->cells + self->n_cells; cell++) {
        count += cell->lane == lane ? count_left(cell) : 0;
    }
    return count;
}

/* In a fixed order a person would know the condition, and practice would favour the later ones. */
static guint64 lot_of(const Cell *cell, gint64 replication) {
    return chf_random_at(chf_stream_named(cell->condition->streams.agents, "order"), replication);
}

static gint64 turn_of(const Cell *cell) {
    gint64 next = gap_at(cell, cell->next_gap)->first;
    return next - next % cell->turn_replications;
}

static gboolean comes_before(const Cell *cell, const Cell *other) {
    gint64 own = turn_of(cell);
    gint64 others = turn_of(other);
    if (cell->participant != other->participant) {
        return cell->participant < other->participant;
    }
    return own != others ? own < others
                         : cell->lane == CHF_LANE_PERSON && lot_of(cell, own) < lot_of(other, own);
}

static void number_game(const ChfAgenda *self, const Cell *taken, ChfAssignment *game) {
    game->number = 1;
    for (const Cell *cell = self->cells; cell < self->cells + self->n_cells; cell++) {
        if (cell->lane == CHF_LANE_PERSON && cell->participant == taken->participant) {
            game->count += self->replications;
            game->number += self->replications - count_left(cell);
        }
    }
}

gboolean chf_agenda_take(ChfAgenda *self, ChfLane lane, ChfAssignment *assignment) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    Cell *oldest = NULL;
    for (Cell *cell = self->cells; cell < self->cells + self->n_cells; cell++) {
        if (cell->lane == lane && cell->untrained == 0 && cell->next_gap < cell->gaps->len &&
            (oldest == NULL || comes_before(cell, oldest))) {
            oldest = cell;
        }
    }
    if (oldest == NULL) {
        return FALSE;
    }
    ChfRange *gap = gap_at(oldest, oldest->next_gap);
    *assignment = (ChfAssignment){
        .condition = oldest->condition,
        .replications = {gap->first, MIN(gap->last, gap->first + oldest->runs_per_assignment - 1)},
        .has_journal = gap->first <= oldest->journal_reach,
        .cell = (guint)(oldest - self->cells),
    };
    if (lane == CHF_LANE_PERSON) {
        number_game(self, oldest, assignment);
    }
    gap->first = assignment->replications.last + 1;
    oldest->next_gap += gap->first > gap->last;
    return TRUE;
}

void chf_agenda_report(ChfAgenda *self, const ChfAssignment *assignment, gint64 microseconds) {
    gint64 runs = assignment->replications.last - assignment->replications.first + 1;
    gint64 wanted = chf_condition_trains(assignment->condition) ? TRAINED_ASSIGNMENT_MICROSECONDS
                                                                : ASSIGNMENT_MICROSECONDS;
    gint64 fitting = runs * wanted / MAX(microseconds, 1);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    self->cells[assignment->cell].runs_per_assignment =
        CLAMP(fitting, 1, MIN(8 * runs, MAX_ASSIGNED_RUNS));
}

gint64 chf_agenda_count_trainings(ChfAgenda *self) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    return self->trainings->len - self->next_training;
}

gboolean chf_agenda_take_training(ChfAgenda *self, ChfAssignment *training) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    if (self->next_training == self->trainings->len) {
        return FALSE;
    }
    *training = g_array_index(self->trainings, ChfAssignment, self->next_training++);
    return TRUE;
}

gboolean chf_agenda_report_trained(ChfAgenda *self, const ChfAssignment *training) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    return --self->cells[training->cell].untrained == 0;
}
