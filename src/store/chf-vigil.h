/* Watches that a running project stays where it is. SQLite would go on writing to a file that has
 * been removed, and all of it would be gone at the end. */
#pragma once

#include "store/chf-project.h"

typedef struct ChfVigil ChfVigil;

/* Borrows a connection, to copy from if need be. */
ChfVigil *chf_vigil_new(ChfProject *project);

/* Fails once the file or its log has been moved, removed or replaced. It does not use the
 * connection. */
gboolean chf_vigil_check(ChfVigil *self, GError **error);

/* Once the writer has finished, and before the connection closes. If the project went astray, it
 * sees that all results are in some file, and fails with a message that says which. */
gboolean chf_vigil_finish(ChfVigil *self, GError **error);
