/* Whether a run holds all the words of a search: in what was said, thought and answered, in its
 * ending or labelled text columns, or as its number. There is no index: runs are read as they are
 * stored. */
#pragma once

#include "core/chf-design.h"
#include "store/chf-runs.h"

typedef struct ChfRunSearch ChfRunSearch;

ChfRunSearch *chf_run_search_new(ChfProject *project, const char *words, GError **error);
void chf_run_search_free(ChfRunSearch *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfRunSearch, chf_run_search_free)

/* What it needs of each run, for chf_runs_read(). */
guint64 chf_run_search_parts(const ChfGame *game);

/* Sets `found`. */
gboolean chf_run_search_test(ChfRunSearch *self, const ChfCondition *condition,
                             const ChfOutcome *outcome, gboolean *found, GError **error);

/* What a user might expect a search of this design to reach, and it does not; translated. */
const char *chf_run_search_caveat(const ChfDesign *design);
