/* A process loses its POSIX locks on a file when it closes any descriptor of that file, as GTK's
 * file chooser does to learn a file's type. Another program would then take a running project for
 * idle and delete its log, with the calls in it. So SQLite's locks are taken as
 * open-file-description locks instead, on one descriptor per file that only SQLite's own close()
 * lets go. */

#include "store/chf-locks.h"

#include <fcntl.h>
#include <glib.h>
#include <sqlite3.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    dev_t device;
    ino_t inode;
    int descriptor;
} Holder;

static GMutex lock;
static GArray *holders;

/* Sets `file` to the descriptor's file. Returns its place among the holders, or their count. */
static guint find_holder(int descriptor, Holder *file) {
    struct stat status = {0};
    fstat(descriptor, &status);
    *file = (Holder){status.st_dev, status.st_ino, -1};
    guint place = 0;
    while (place < holders->len && (g_array_index(holders, Holder, place).inode != file->inode ||
                                    g_array_index(holders, Holder, place).device != file->device)) {
        place++;
    }
    return place;
}

static int control_lock(int descriptor, int command, struct flock *range) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    Holder file;
    guint place = find_holder(descriptor, &file);
    if (place == holders->len) {
        file.descriptor = fcntl(descriptor, F_DUPFD_CLOEXEC, 3);
        if (file.descriptor < 0) {
            return -1;
        }
        g_array_append_val(holders, file);
    }
    range->l_pid = 0;
    return fcntl(g_array_index(holders, Holder, place).descriptor,
                 command == F_GETLK ? F_OFD_GETLK : F_OFD_SETLK, range);
}

static int control(int descriptor, int command, ...) {
    va_list arguments;
    va_start(arguments, command);
    int result = command == F_GETLK || command == F_SETLK
                     ? control_lock(descriptor, command, va_arg(arguments, struct flock *))
                     : fcntl(descriptor, command, va_arg(arguments, void *));
    va_end(arguments);
    return result;
}

/* SQLite closes a descriptor only when it means the file's locks to go. */
static int close_and_unlock(int descriptor) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    Holder file;
    guint place = find_holder(descriptor, &file);
    if (place < holders->len) {
        int held = g_array_index(holders, Holder, place).descriptor;
        fcntl(held, F_OFD_SETLK, &(struct flock){.l_type = F_UNLCK, .l_whence = SEEK_SET});
        close(held);
        g_array_remove_index_fast(holders, place);
    }
    return close(descriptor);
}

void chf_locks_protect(void) {
    static gsize done;
    if (g_once_init_enter(&done)) {
        holders = g_array_new(FALSE, FALSE, sizeof(Holder));
        sqlite3_vfs *system = sqlite3_vfs_find(NULL);
        system->xSetSystemCall(system, "fcntl", (sqlite3_syscall_ptr)control);
        system->xSetSystemCall(system, "close", (sqlite3_syscall_ptr)close_and_unlock);
        g_once_init_leave(&done, 1);
    }
}
