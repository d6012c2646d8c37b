/* A claim is a lock on a byte of the project that SQLite never locks. It leaves no file, and the
 * kernel frees it on any exit. */
#include "core/chf-error.h"
#include "store/chf-sql.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define FIRST_BYTE ((off_t)1 << 40)

static struct flock byte_of(gint64 experiment) {
    return (struct flock){.l_type = F_WRLCK,
                          .l_whence = SEEK_SET,
                          .l_start = FIRST_BYTE + (experiment & G_MAXUINT32),
                          .l_len = 1};
}

static gboolean open_claims(ChfProject *self) {
    self->claims = self->claims >= 0 ? self->claims : g_open(self->path, O_RDWR | O_CLOEXEC, 0);
    return self->claims >= 0;
}

gboolean chf_project_claim(ChfProject *self, gint64 experiment, GError **error) {
    struct flock byte = byte_of(experiment);
    if (self->is_private || (open_claims(self) && fcntl(self->claims, F_OFD_SETLK, &byte) == 0)) {
        return TRUE;
    }
    int cause = errno;
    if (self->claims >= 0 && (cause == EAGAIN || cause == EACCES)) {
        return chf_refuse(error, _("the experiment is being run by another window or program"));
    }
    g_autofree char *name = g_filename_display_name(self->path);
    g_set_error(error, CHF_ERROR, CHF_ERROR_STORAGE,
                cause == EACCES || cause == EROFS
                    ? _("%s is read-only, or its folder is; work on a copy")
                    : _("%s cannot be used: %s"),
                name, g_strerror(cause));
    return FALSE;
}

gboolean chf_project_is_claimed(ChfProject *self, gint64 experiment) {
    struct flock byte = byte_of(experiment);
    return open_claims(self) && fcntl(self->claims, F_OFD_GETLK, &byte) == 0 &&
           byte.l_type != F_UNLCK;
}
