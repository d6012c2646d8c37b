/* A copy of a project for other people, with nothing in it of where it was run. */
#pragma once

#include "store/chf-project.h"

#include <gio/gio.h>

/* Stands for a server's address. No such host can exist. */
#define CHF_REMOVED_ADDRESS "https://address-removed.invalid"

/* Writes the experiments of those names, or with NULL all that have been run, to `path`, whole or
 * not at all and in place of whatever is there. It works during a run. Returns the names of the
 * saved figures that went with an experiment which was left out, or NULL after a failure. */
GPtrArray *chf_share_copy(ChfProject *project, const char *const *names, const char *path,
                          GCancellable *cancellable, GError **error);

/* Those names in a sentence; NULL if there are none. */
char *chf_share_describe_loss(const GPtrArray *lost_figures);
