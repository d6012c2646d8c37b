/* Work that the window hands to another thread. Each job has its own connection, so whenever none
 * is at work the project is one complete file. The application outlives its jobs. */
#pragma once

#include "store/chf-project.h"

#include <gio/gio.h>

typedef struct {
    /* On another thread. `project` is NULL if no path was given. */
    gboolean (*work)(ChfProject *project, gpointer job, GCancellable *cancellable, GError **error);
    /* On the main thread, unless the job was cancelled. May be NULL. */
    void (*done)(gpointer owner, gpointer job, const GError *error);
    /* On the main thread. Frees what the job holds, but not the job. May be NULL. */
    GDestroyNotify clear;
    gsize size;
    /* Such jobs run one at a time, in the order they were started. */
    gboolean in_order;
} ChfJobType;

/* Copies `job`, taking what it holds, and keeps `owner`, a GObject, alive until the job is done. */
void chf_job_start(const ChfJobType *type, const char *path, gpointer owner,
                   GCancellable *cancellable, gconstpointer job);

/* Cancels the job that used `*cancellable`, and puts a fresh one there for the next. */
GCancellable *chf_cancellable_renew(GCancellable **cancellable);
void chf_cancellable_drop(GCancellable **cancellable);
