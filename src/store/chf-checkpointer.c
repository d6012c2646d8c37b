#include "store/chf-checkpointer.h"

#include "store/chf-sql.h"

#define FOLD_MICROSECONDS (2 * G_TIME_SPAN_SECOND)
#define FOLD_PAGES 256
#define RESTART_PAGES 2048
#define NEVER G_MAXINT64

struct ChfCheckpointer {
    ChfProject *writer;
    GThread *thread;
    int pages_when_asked; /* the writer's own */

    GMutex folding; /* for `project` */
    ChfProject *project;

    GMutex lock;
    GCond changed;
    gint64 due;
    gboolean closing;
};

static void ask_for(ChfCheckpointer *self, gint64 time) {
    g_mutex_lock(&self->lock);
    if (time < self->due) {
        self->due = time;
        g_cond_signal(&self->changed);
    }
    g_mutex_unlock(&self->lock);
}

/* Whether all of the log is folded in; a reader can be in the way. A failure loses nothing. */
static gboolean fold(ChfCheckpointer *self) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->folding);
    sqlite3 *db = self->project->db;
    int pages = 0;
    int folded = 0;
    int result = sqlite3_wal_checkpoint_v2(db, NULL, SQLITE_CHECKPOINT_PASSIVE, &pages, &folded);
    /* SQLite leaves this to the fold that catches up, for which the writer waits. */
    sqlite3_file *file = NULL;
    sqlite3_file_control(db, NULL, SQLITE_FCNTL_FILE_POINTER, (void *)&file);
    file->pMethods->xSync(file, SQLITE_SYNC_NORMAL);
    return result == SQLITE_OK && folded == pages;
}

/* The log starts afresh only if it is all folded in between two commits. */
static int on_commit(void *data, sqlite3 *db, const char *schema, int pages) {
    ChfCheckpointer *self = data;
    if (pages < self->pages_when_asked || (pages >= RESTART_PAGES && fold(self))) {
        self->pages_when_asked = 0;
    } else if (pages - self->pages_when_asked >= FOLD_PAGES) {
        self->pages_when_asked = pages;
        ask_for(self, 0);
    }
    ask_for(self, g_get_monotonic_time() + FOLD_MICROSECONDS);
    return SQLITE_OK;
}

/* FALSE at the end. */
static gboolean wait_until_due(ChfCheckpointer *self) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    for (gint64 now = 0; !self->closing && (now = g_get_monotonic_time()) < self->due;) {
        g_cond_wait_until(&self->changed, &self->lock, MIN(self->due, now + G_TIME_SPAN_HOUR));
    }
    self->due = NEVER;
    return !self->closing;
}

static gpointer serve(gpointer data) {
    ChfCheckpointer *self = data;
    while (wait_until_due(self)) {
        if (!fold(self)) {
            ask_for(self, g_get_monotonic_time() + FOLD_MICROSECONDS);
        }
    }
    return NULL;
}

ChfCheckpointer *chf_checkpointer_new(ChfProject *writer, GError **error) {
    ChfProject *project = chf_project_open(writer->path, error);
    if (project == NULL) {
        return NULL;
    }
    ChfCheckpointer *self = g_new0(ChfCheckpointer, 1);
    self->writer = writer;
    self->project = project;
    self->due = g_get_monotonic_time() + FOLD_MICROSECONDS;
    g_mutex_init(&self->folding);
    g_mutex_init(&self->lock);
    g_cond_init(&self->changed);
    self->thread = g_thread_new("chf-checkpoints", serve, self);
    sqlite3_wal_hook(writer->db, on_commit, self);
    return self;
}

void chf_checkpointer_free(ChfCheckpointer *self) {
    sqlite3_wal_hook(self->writer->db, NULL, NULL);
    g_mutex_lock(&self->lock);
    self->closing = TRUE;
    g_cond_signal(&self->changed);
    g_mutex_unlock(&self->lock);
    g_thread_join(self->thread);

    chf_project_close(self->project);
    g_mutex_clear(&self->folding);
    g_mutex_clear(&self->lock);
    g_cond_clear(&self->changed);
    g_free(self);
}
