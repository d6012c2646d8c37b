#include "store/chf-vigil.h"

#include "core/chf-error.h"
#include "store/chf-sql.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

struct ChfVigil {
    ChfProject *project;
    char *path, *log;
    int file; /* to learn whether it still has a name */
    gboolean has_seen_log, has_lost_log;
};

ChfVigil *chf_vigil_new(ChfProject *project) {
    const char *path = sqlite3_db_filename(project->db, "main");
    ChfVigil self = {project, g_strdup(path), g_strconcat(path, "-wal", NULL),
                     g_open(path, O_RDONLY | O_CLOEXEC, 0)};
    return g_memdup2(&self, sizeof self);
}

static gboolean is_in_place(const ChfVigil *self) {
    GStatBuf there;
    return g_stat(self->path, &there) == 0 && there.st_dev == self->project->device &&
           there.st_ino == self->project->inode;
}

gboolean chf_vigil_check(ChfVigil *self, GError **error) {
    gboolean has_log = g_file_test(self->log, G_FILE_TEST_EXISTS);
    self->has_lost_log |= self->has_seen_log && !has_log;
    self->has_seen_log |= has_log;
    if (self->has_lost_log || !is_in_place(self)) {
        g_set_error_literal(error, CHF_ERROR, CHF_ERROR_STORAGE,
                            _("the project’s files have gone"));
        return FALSE;
    }
    return TRUE;
}

static char *save_elsewhere(const ChfVigil *self, const char *folder, GError **error) {
    g_autofree char *stem = g_path_get_basename(self->path);
    if (g_str_has_suffix(stem, ".chaffer")) {
        *strrchr(stem, '.') = '\0';
    }
    g_autofree char *path = g_strdup_printf("%s/%s-rescued.chaffer", folder, stem);
    for (guint number = 2; g_file_test(path, G_FILE_TEST_EXISTS); number++) {
        g_free(path);
        path = g_strdup_printf("%s/%s-rescued-%u.chaffer", folder, stem, number);
    }
    return chf_project_save_copy(self->project, path, error) ? g_steal_pointer(&path) : NULL;
}

static char *rescue(const ChfVigil *self, const char *name) {
    if (!g_file_test(self->path, G_FILE_TEST_EXISTS) &&
        chf_project_save_copy(self->project, self->path, NULL)) {
        return g_strdup_printf(
            _("%s was removed during the run, and has been put back with all its results"), name);
    }
    g_autoptr(GError) failure = NULL;
    g_autofree char *own_folder = g_path_get_dirname(self->path);
    g_autofree char *saved = save_elsewhere(self, own_folder, NULL);
    if (saved == NULL) {
        g_autofree char *folder = g_build_filename(g_get_user_data_dir(), "chaffer", NULL);
        g_mkdir_with_parents(folder, 0700);
        saved = save_elsewhere(self, folder, &failure);
    }
    g_autofree char *shown = saved != NULL ? g_filename_display_name(saved) : NULL;
    return saved != NULL
               ? g_strdup_printf(_("%s was removed or replaced during the run; it is saved, with "
                                   "all its results, as %s"),
                                 name, shown)
               : g_strdup_printf(_("%s was removed during the run, and cannot be saved: %s"), name,
                                 failure->message);
}

/* NFS and FUSE hide a removed file under another name, until its last user closes it. */
static gboolean is_doomed(const ChfVigil *self) {
    g_autofree char *link = g_strdup_printf("/proc/self/fd/%d", self->file);
    g_autofree char *path = g_file_read_link(link, NULL);
    g_autofree char *name = g_path_get_basename(path != NULL ? path : "");
    return g_str_has_prefix(name, ".nfs") || g_str_has_prefix(name, ".fuse_hidden");
}

/* The writer has folded the log in, unless a reader was in its way. */
static gboolean is_whole_elsewhere(const ChfVigil *self) {
    struct stat file = {0};
    return fstat(self->file, &file) == 0 && file.st_nlink > 0 && !is_doomed(self) &&
           chf_project_settle(self->project);
}

static char *account(const ChfVigil *self) {
    g_autofree char *name = g_filename_display_name(self->project->path);
    if (is_in_place(self) && !self->has_lost_log) {
        return NULL;
    }
    if (!is_whole_elsewhere(self)) {
        return rescue(self, name);
    }
    if (is_in_place(self)) {
        return g_strdup_printf(_("the -wal file beside %s was removed during the run; the project "
                                 "has all its results"),
                               name);
    }
    if (!g_file_test(self->path, G_FILE_TEST_EXISTS)) {
        chf_project_remove_log(self->path);
    }
    return g_strdup_printf(_("%s was moved or renamed during the run; it has all its results, so "
                             "go on with it where it is now"),
                           name);
}

gboolean chf_vigil_finish(ChfVigil *self, GError **error) {
    g_autofree char *message = account(self);
    if (message != NULL) {
        g_set_error_literal(error, CHF_ERROR, CHF_ERROR_STORAGE, message);
    }
    close(self->file);
    g_free(self->path);
    g_free(self->log);
    g_free(self);
    return message == NULL;
}
