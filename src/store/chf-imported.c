#include "store/chf-imported.h"

#include "core/chf-error.h"
#include "store/chf-experiment-private.h"
#include "store/chf-sql.h"
#include "store/chf-writer.h"

#include <glib/gi18n.h>

/* A run takes far more room with all its columns than in its file. */
#define BATCH_BYTES (4 << 20)

static gboolean mark_conditions(ChfProject *project, gint64 id, const ChfDesign *design,
                                GError **error) {
    gboolean going = TRUE;
    for (guint i = 0; going && i < design->conditions->len; i++) {
        ChfCondition *condition = design->conditions->pdata[i];
        going = chf_sql_integer(project, &condition->id, error,
                                "SELECT id FROM conditions WHERE experiment = ? AND identity = ?",
                                "it", id, condition->identity) &&
                chf_sql_run(project, error,
                            "UPDATE conditions SET imported = ?, imported_columns = ? WHERE id = ?",
                            "iti", condition->imported, condition->imported_columns, condition->id);
    }
    return going;
}

typedef struct {
    ChfProject *project;
    ChfBatch *batch;
    GError *failure;
} Intake;

static void flush(Intake *self) {
    if (self->failure == NULL) {
        chf_writer_write_now(self->project, self->batch, &self->failure);
    }
    g_clear_pointer(&self->batch, chf_batch_free);
}

static void take_run(const ChfOutcome *outcome, gpointer data) {
    Intake *self = data;
    const ChfCondition *condition = self->batch->condition;
    if (chf_batch_bytes(self->batch) > BATCH_BYTES) {
        flush(self);
        self->batch = chf_batch_new(condition, 1);
    }
    chf_batch_add(self->batch, outcome);
}

static gboolean write_runs(ChfProject *project, const ChfDesign *design, ChfImportedRuns give_runs,
                           gconstpointer data, GError **error) {
    Intake intake = {project};
    for (guint i = 0; intake.failure == NULL && i < design->conditions->len; i++) {
        intake.batch = chf_batch_new(design->conditions->pdata[i], 1);
        give_runs(design->conditions->pdata[i], &(ChfOutcomeSink){take_run, &intake}, data);
        flush(&intake);
    }
    if (intake.failure != NULL) {
        g_propagate_error(error, intake.failure);
    }
    return intake.failure == NULL;
}

static gboolean add(ChfProject *project, const ChfDesign *design, gint64 *id, GError **error) {
    return chf_experiment_find_id(project, design->name, id, error) &&
           (*id == 0 || chf_refuse(error, _("the project has an experiment called “%s” already"),
                                   design->name)) &&
           chf_experiment_insert(project, design->name, id, error) &&
           chf_experiment_start_afresh(project, *id, design->game, FALSE, error) &&
           chf_experiment_store_design(project, *id, design, error) &&
           mark_conditions(project, *id, design, error);
}

ChfExperiment *chf_imported_store(ChfProject *project, const ChfDesign *design,
                                  ChfImportedRuns give_runs, gconstpointer data, GError **error) {
    gint64 id = 0;
    gboolean stored = chf_sql_begin(project, error) &&
                      chf_sql_end(project,
                                  add(project, design, &id, error) &&
                                      write_runs(project, design, give_runs, data, error),
                                  error);
    return stored ? chf_experiment_load(project, id, error) : NULL;
}
