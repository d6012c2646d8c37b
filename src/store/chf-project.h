/* A connection to a project file, for one thread at a time. Open one for each thread. */
#pragma once

#include "core/chf-json.h"

#define CHF_PROJECT_APPLICATION_ID 0x43484652 /* "CHFR" */
#define CHF_PROJECT_FORMAT 6

typedef struct ChfProject ChfProject;

/* A missing file, another kind of file or a newer format is CHF_ERROR_INPUT, and is not touched.
 * An older format is backed up, and brought up to date. */
ChfProject *chf_project_open(const char *path, GError **error);

/* Puts an empty project at `path`, whole or not at all, in place of whatever is there. */
gboolean chf_project_create(const char *path, GError **error);

ChfProject *chf_project_open_or_create(const char *path, GError **error);

/* A copy to work on, which is in no file of the user's and is gone once it is closed. */
ChfProject *chf_project_clone(ChfProject *self, GError **error);

/* As chf_project_create(), but with what `self` holds and no trace of what it held before. */
gboolean chf_project_save_compact(ChfProject *self, const char *path, GError **error);

/* Likewise, but page for page, as it is at one moment. */
gboolean chf_project_save_copy(ChfProject *self, const char *path, GError **error);

void chf_project_close(ChfProject *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfProject, chf_project_close)

const char *chf_project_path(const ChfProject *self);

/* Refuses to let an export take the place of the project itself. */
gboolean chf_project_check_output(const ChfProject *self, const char *path, GError **error);

/* Folds the write-ahead log into the file, so that a copy of the file alone is complete. FALSE
 * if a reader or the disk was in the way. */
gboolean chf_project_settle(ChfProject *self);

/* Until the connection closes, its reads see the project as it is now, whatever a run adds. */
gboolean chf_project_hold_still(ChfProject *self, GError **error);

/* Until the connection closes, no other may claim the experiment, in this program or another.
 * Without that, two runs would buy the same calls. */
gboolean chf_project_claim(ChfProject *self, gint64 experiment, GError **error);

/* By some other connection. */
gboolean chf_project_is_claimed(ChfProject *self, gint64 experiment);

/* A preference that was never saved is an empty object. */
JsonObject *chf_project_load_preference(ChfProject *self, const char *key, GError **error);
gboolean chf_project_save_preference(ChfProject *self, const char *key, JsonObject *value,
                                     GError **error);
