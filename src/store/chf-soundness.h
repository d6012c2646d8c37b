/* Whether a project, which may come from anyone and by any road, can be relied on. */
#pragma once

#include "store/chf-project.h"

/* That our tables are ordinary ones, with the columns and keys that the code counts on. A user may
 * have added others. It is quick, and is part of opening. */
gboolean chf_soundness_check_tables(ChfProject *project, GError **error);

/* That the file's pages hold together. It reads them all, so each file is checked only until it has
 * passed once. Every write begins with this. */
gboolean chf_soundness_check_once(ChfProject *project, GError **error);

/* Also that the indexes agree with their tables. */
gboolean chf_soundness_check_fully(ChfProject *project, GError **error);
