/* The runs that were drawn for blind coding, and a person's labels for them. They belong to a
 * pass's experiment and codebook; `pass` is its id. */
#pragma once

#include "store/chf-project.h"

typedef struct {
    gint64 number;      /* its place in the sample, from 1 */
    JsonObject *labels; /* NULL until one is given */
    gboolean done;      /* it lacks no label */

    gint64 condition, replication; /* not for a coder's eyes; the first is an id */
} ChfCodedRun;

/* ChfCodedRun, by number. */
GArray *chf_codes_read(ChfProject *project, gint64 pass, GError **error);

/* The runs with labels that deleting the pass would lose, as no other has its codebook. */
gboolean chf_codes_count_unshared(ChfProject *project, gint64 pass, gint64 *count, GError **error);

/* Adds ChfCodedRuns that have their numbers and no labels. */
gboolean chf_codes_add(ChfProject *project, gint64 pass, const ChfCodedRun *runs, guint n_runs,
                       GError **error);

/* Replaces the labels of the runs with these numbers, all or none. */
gboolean chf_codes_write(ChfProject *project, gint64 pass, const gint64 *numbers,
                         JsonObject *const *labels, guint n_runs, GError **error);
