/* Storing results that were played elsewhere. */
#pragma once

#include "store/chf-batch.h"
#include "store/chf-experiment.h"

/* Adds an experiment with all its runs, a ChfBatch for each condition, or else changes nothing.
 * Refuses a name that is taken. Gives the design's conditions their ids. */
ChfExperiment *chf_imported_store(ChfProject *project, const ChfDesign *design, GPtrArray *batches,
                                  GError **error);
