/* A folder that is filled under another name, and takes its own only once it is whole. */
#pragma once

#include <glib.h>

typedef struct {
    char *path, *unfinished;
} ChfFolder;

/* Refuses a path at which there is anything but an empty folder. */
gboolean chf_folder_begin(ChfFolder *self, const char *path, GError **error);
gboolean chf_folder_finish(ChfFolder *self, GError **error);

/* Removes what was written, unless the folder was finished. */
void chf_folder_clear(ChfFolder *self);

/* Where to write the file of that relative name, whose own folders it makes. */
char *chf_folder_place(const ChfFolder *self, const char *name);
