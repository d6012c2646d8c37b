#include "core/chf-whole-file.h"

#include "core/chf-error.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixoutputstream.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

static gboolean fail(const char *path, gboolean is_bad_input, GError **error) {
    int cause = errno;
    g_autofree char *name = g_filename_display_name(path);
    g_set_error(error, CHF_ERROR, is_bad_input ? CHF_ERROR_INPUT : CHF_ERROR_STORAGE,
                _("cannot write “%s”: %s"), name, g_strerror(cause));
    return FALSE;
}

/* A pipe or a device has no old contents to keep, and must not be renamed over. */
static gboolean write_in_place(const char *path, ChfStreamWriter write, gpointer data,
                               GError **error) {
    int fd = g_open(path, O_WRONLY | O_CLOEXEC, 0);
    if (fd < 0) {
        return fail(path, TRUE, error);
    }
    g_autoptr(GOutputStream) stream = g_unix_output_stream_new(fd, TRUE);
    return write(stream, data, error);
}

/* g_file_replace() will not do: it writes a new file, or a linked one, in place. */
gboolean chf_whole_file_write(const char *path, ChfStreamWriter write, gpointer data,
                              GError **error) {
    GStatBuf old;
    gboolean exists = g_stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        return write_in_place(path, write, data, error);
    }
    g_autofree char *linked = exists ? realpath(path, NULL) : NULL;
    const char *target = linked != NULL ? linked : path;
    g_autofree char *folder = g_path_get_dirname(target);
    g_autofree char *draft = g_build_filename(folder, ".chaffer-XXXXXX", NULL);
    int fd = !exists || g_access(target, W_OK) == 0
                 ? g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, exists ? old.st_mode & 0777 : 0666)
                 : -1;
    if (fd < 0) {
        return fail(path, TRUE, error);
    }
    g_autoptr(GOutputStream) stream = g_unix_output_stream_new(fd, TRUE);
    gboolean written =
        write(stream, data, error) &&
        ((g_fsync(fd) == 0 && g_rename(draft, target) == 0) || fail(path, FALSE, error));
    if (!written) {
        g_unlink(draft);
    }
    return written;
}
