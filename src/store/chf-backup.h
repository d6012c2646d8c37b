/* Copies of a whole project, which can be made while it runs. */
#pragma once

#include "store/chf-project.h"

/* Refuses a damaged project, so that it never takes the place of a sound copy. */
gboolean chf_backup_save(ChfProject *project, const char *path, GError **error);

/* Saves NAME.format-N.bak beside a project of that format, numbered if there is one already.
 * Returns its path. */
char *chf_backup_before_migration(ChfProject *project, gint64 format, GError **error);
