/* Export All: the folder that goes with a paper. */
#pragma once

#include "store/chf-project.h"

#include <gio/gio.h>

typedef struct {
    const char *const *names; /* of the experiments; NULL for all that have been run */
    gboolean for_excel;
    /* Told, on the writing thread, of each file as it is begun. May be NULL. */
    void (*on_file)(const char *name, gpointer data);
    gpointer data;
    GCancellable *cancellable; /* heeded between files; may be NULL */
} ChfSubmission;

/* Makes the folder whole or not at all, and refuses one that has anything in it. All of it comes
 * from one shared copy, which is among its files. Returns as chf_share_copy() does. */
GPtrArray *chf_submission_write(ChfProject *project, const char *path,
                                const ChfSubmission *submission, GError **error);
