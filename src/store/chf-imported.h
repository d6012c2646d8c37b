/* Storing results that were played elsewhere. */
#pragma once

#include "core/chf-importer.h"
#include "store/chf-experiment.h"

/* Gives the runs of one of the design's conditions, in order. */
typedef void (*ChfImportedRuns)(const ChfCondition *condition, const ChfOutcomeSink *sink,
                                gconstpointer data);

/* Adds an experiment with all its runs, or else changes nothing. Refuses a name that is taken.
 * Gives the design's conditions their ids. */
ChfExperiment *chf_imported_store(ChfProject *project, const ChfDesign *design,
                                  ChfImportedRuns give_runs, gconstpointer data, GError **error);
