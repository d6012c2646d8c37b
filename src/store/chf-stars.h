/* The runs that a user has starred. */
#pragma once

#include "store/chf-experiment.h"

/* A set of the gint64s that chf_run_id() gives. */
GHashTable *chf_stars_new(void);
GHashTable *chf_stars_read(ChfProject *project, const ChfExperiment *experiment, GError **error);

/* `runs` are chf_run_id()s of finished runs. All are changed, or none. */
gboolean chf_stars_write(ChfProject *project, const gint64 *runs, guint n_runs, gboolean starred,
                         GError **error);
