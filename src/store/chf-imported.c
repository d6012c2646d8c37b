#include "store/chf-imported.h"

#include "core/chf-error.h"
#include "store/chf-experiment-private.h"
#include "store/chf-sql.h"
#include "store/chf-writer.h"

#include <glib/gi18n.h>

static gboolean mark_conditions(ChfProject *project, gint64 id, const ChfDesign *design,
                                GError **error) {
    gboolean going = TRUE;
    for (guint i = 0; going && i < design->conditions->len; i++) {
        ChfCondition *condition = design->conditions->pdata[i];
        going = chf_sql_integer(project, &condition->id, error,
                                "SELECT id FROM conditions WHERE experiment = ? AND identity = ?",
                                "it", id, condition->identity) &&
                chf_sql_run(project, error, "UPDATE conditions SET imported = ? WHERE id = ?", "ii",
                            condition->imported, condition->id);
    }
    return going;
}

static gboolean add(ChfProject *project, const ChfDesign *design, GPtrArray *batches, gint64 *id,
                    GError **error) {
    return chf_experiment_find_id(project, design->name, id, error) &&
           (*id == 0 || chf_refuse(error, _("the project has an experiment called “%s” already"),
                                   design->name)) &&
           chf_experiment_insert(project, design->name, id, error) &&
           chf_experiment_start_afresh(project, *id, design->game, FALSE, error) &&
           chf_experiment_store_design(project, *id, design, error) &&
           mark_conditions(project, *id, design, error) &&
           chf_writer_write_now(project, batches, error);
}

ChfExperiment *chf_imported_store(ChfProject *project, const ChfDesign *design, GPtrArray *batches,
                                  GError **error) {
    gint64 id = 0;
    gboolean stored = chf_sql_begin(project, error) &&
                      chf_sql_end(project, add(project, design, batches, &id, error), error);
    return stored ? chf_experiment_load(project, id, error) : NULL;
}
