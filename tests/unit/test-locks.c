
#include "store/chf-project.h"

#include <fcntl.h>
#include <glib/gstdio.h>

/* Asks as another program would, and in closing the file does what a file chooser does. */
static gboolean is_locked(const char *path) {
    struct flock range = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    int descriptor = g_open(path, O_RDWR, 0);
    g_assert_cmpint(fcntl(descriptor, F_OFD_GETLK, &range), ==, 0);
    g_close(descriptor, NULL);
    return range.l_type != F_UNLCK;
}

static void test_locks_last_until_the_last_connection_closes(void) {
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = g_build_filename(folder, "study.chaffer", NULL);
    g_autofree char *log_index = g_strconcat(path, "-shm", NULL);
    ChfProject *first = chf_project_open_or_create(path, NULL);
    ChfProject *second = chf_project_open(path, NULL);
    for (int look = 0; look < 2; look++) {
        g_assert_true(is_locked(path) && is_locked(log_index));
    }
    chf_project_close(first);
    g_assert_true(is_locked(path) && is_locked(log_index));
    chf_project_close(second);
    g_assert_false(is_locked(path));
    g_assert_cmpint(g_unlink(path), ==, 0);
    g_assert_cmpint(g_rmdir(folder), ==, 0);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/locks/outlast-other-descriptors",
                    test_locks_last_until_the_last_connection_closes);
    return g_test_run();
}
