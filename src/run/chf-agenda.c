#include "run/chf-agenda.h"

#include "store/chf-journal.h"

#define ASSIGNMENT_MICROSECONDS 5000
#define MAX_ASSIGNED_RUNS 8192

typedef struct {
    const ChfCondition *condition;
    GArray *gaps; /* ChfRange */
    guint next_gap;
    gint64 journal_reach;
    gint64 runs_per_assignment;
} Cell;

struct ChfAgenda {
    GMutex lock;
    guint n_cells;
    Cell *cells;
};

GArray *chf_agenda_missing(ChfProject *project, const ChfExperiment *experiment, guint cell,
                           GError **error) {
    gint64 planned = chf_design_runs_of(experiment->design, cell);
    if (experiment->subject != NULL &&
        !chf_runs_unbroken(project, experiment->subject->design->conditions->pdata[cell], planned,
                           &planned, error)) {
        return NULL;
    }
    return chf_runs_missing(project, experiment->design->conditions->pdata[cell], planned, error);
}

ChfAgenda *chf_agenda_new(ChfProject *project, const ChfExperiment *experiment, GError **error) {
    const ChfDesign *design = experiment->design;
    ChfAgenda *self = g_new0(ChfAgenda, 1);
    g_mutex_init(&self->lock);
    self->n_cells = design->conditions->len;
    self->cells = g_new0(Cell, self->n_cells);
    for (guint i = 0; i < self->n_cells; i++) {
        Cell *cell = &self->cells[i];
        cell->condition = design->conditions->pdata[i];
        cell->runs_per_assignment = 1;
        cell->gaps = chf_agenda_missing(project, experiment, i, error);
        if (cell->gaps == NULL ||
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
    g_free(self->cells);
    g_free(self);
}

static ChfRange *gap_at(const Cell *cell, guint index) {
    return &g_array_index(cell->gaps, ChfRange, index);
}

gint64 chf_agenda_count(ChfAgenda *self, gboolean with_models) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    gint64 count = 0;
    for (const Cell *cell = self->cells; cell < self->cells + self->n_cells; cell++) {
        for (guint i = cell->next_gap;
             cell->condition->has_models == with_models && i < cell->gaps->len; i++) {
            count += gap_at(cell, i)->last - gap_at(cell, i)->first + 1;
        }
    }
    return count;
}

gboolean chf_agenda_take(ChfAgenda *self, gboolean with_models, ChfAssignment *assignment) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    Cell *oldest = NULL;
    for (Cell *cell = self->cells; cell < self->cells + self->n_cells; cell++) {
        if (cell->condition->has_models == with_models && cell->next_gap < cell->gaps->len &&
            (oldest == NULL ||
             gap_at(cell, cell->next_gap)->first < gap_at(oldest, oldest->next_gap)->first)) {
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
    gap->first = assignment->replications.last + 1;
    oldest->next_gap += gap->first > gap->last;
    return TRUE;
}

void chf_agenda_report(ChfAgenda *self, const ChfAssignment *assignment, gint64 microseconds) {
    gint64 runs = assignment->replications.last - assignment->replications.first + 1;
    gint64 fitting = runs * ASSIGNMENT_MICROSECONDS / MAX(microseconds, 1);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    self->cells[assignment->cell].runs_per_assignment =
        CLAMP(fitting, 1, MIN(8 * runs, MAX_ASSIGNED_RUNS));
}
