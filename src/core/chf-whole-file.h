/* Writing a file whole or not at all, without holding it in memory. */
#pragma once

#include <gio/gio.h>

typedef gboolean (*ChfStreamWriter)(GOutputStream *stream, gpointer data, GError **error);

/* The file takes its name only once all of it is on the disk, so a failure or a crash leaves what
 * was there. A place that cannot be written to is CHF_ERROR_INPUT. */
gboolean chf_whole_file_write(const char *path, ChfStreamWriter write, gpointer data,
                              GError **error);
