#include "paper/chf-folder.h"

#include "core/chf-error.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

static gboolean refuse_creating(const ChfFolder *self, GError **error) {
    const char *cause = g_strerror(errno);
    g_autofree char *name = g_filename_display_name(self->path);
    return chf_refuse(error, _("%s cannot be created: %s"), name, cause);
}

gboolean chf_folder_begin(ChfFolder *self, const char *path, GError **error) {
    self->path = g_canonicalize_filename(path, NULL);
    g_autoptr(GDir) present = g_dir_open(self->path, 0, NULL);
    if (present != NULL ? g_dir_read_name(present) != NULL
                        : g_file_test(self->path, G_FILE_TEST_EXISTS)) {
        g_autofree char *name = g_filename_display_name(path);
        return chf_refuse(error, _("%s exists already; name a new folder"), name);
    }
    g_autofree char *unfinished = g_strconcat(self->path, ".unfinished-XXXXXX", NULL);
    if (g_mkdtemp_full(unfinished, 0777) == NULL) {
        return refuse_creating(self, error);
    }
    self->unfinished = g_steal_pointer(&unfinished);
    return TRUE;
}

gboolean chf_folder_finish(ChfFolder *self, GError **error) {
    if (g_rename(self->unfinished, self->path) != 0) {
        return refuse_creating(self, error);
    }
    g_clear_pointer(&self->unfinished, g_free);
    return TRUE;
}

static void remove_tree(const char *path) {
    g_autoptr(GDir) folder =
        g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
    for (const char *name = NULL; folder != NULL && (name = g_dir_read_name(folder)) != NULL;) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        remove_tree(child);
    }
    g_remove(path);
}

void chf_folder_clear(ChfFolder *self) {
    if (self->unfinished != NULL) {
        remove_tree(self->unfinished);
    }
    g_clear_pointer(&self->unfinished, g_free);
    g_clear_pointer(&self->path, g_free);
}

char *chf_folder_place(const ChfFolder *self, const char *name) {
    char *path = g_build_filename(self->unfinished, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_mkdir_with_parents(parent, 0777); /* writing the file reports a failure */
    return path;
}
