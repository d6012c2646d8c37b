#include "app/model/chf-job.h"

typedef struct {
    const ChfJobType *type;
    char *path;
    GObject *owner;
    GCancellable *cancellable;
    gpointer job;
    GError *error;
} Ticket;

static gboolean deliver(gpointer data) {
    Ticket *ticket = data;
    if (ticket->type->done != NULL && !g_cancellable_is_cancelled(ticket->cancellable)) {
        ticket->type->done(ticket->owner, ticket->job, ticket->error);
    }
    if (ticket->type->clear != NULL) {
        ticket->type->clear(ticket->job);
    }
    g_clear_error(&ticket->error);
    g_clear_object(&ticket->cancellable);
    g_object_unref(ticket->owner);
    g_free(ticket->job);
    g_free(ticket->path);
    g_free(ticket);
    g_application_release(g_application_get_default());
    return G_SOURCE_REMOVE;
}

/* Not a GTask: that could drop the last reference to a widget on the worker's thread. */
static void perform(gpointer data, gpointer unused) {
    Ticket *ticket = data;
    if (!g_cancellable_is_cancelled(ticket->cancellable)) {
        g_autoptr(ChfProject) project =
            ticket->path != NULL ? chf_project_open(ticket->path, &ticket->error) : NULL;
        if (ticket->error == NULL) {
            ticket->type->work(project, ticket->job, ticket->cancellable, &ticket->error);
        }
    }
    g_idle_add_full(G_PRIORITY_DEFAULT, deliver, ticket, NULL);
}

void chf_job_start(const ChfJobType *type, const char *path, gpointer owner,
                   GCancellable *cancellable, gconstpointer job) {
    static GThreadPool *ordered;
    static GThreadPool *unordered;
    if (ordered == NULL) {
        ordered = g_thread_pool_new(perform, NULL, 1, FALSE, NULL);
        unordered = g_thread_pool_new(perform, NULL, -1, FALSE, NULL);
    }
    Ticket ticket = {type, g_strdup(path), g_object_ref(owner),
                     cancellable != NULL ? g_object_ref(cancellable) : NULL,
                     g_memdup2(job, type->size)};
    g_application_hold(g_application_get_default());
    g_thread_pool_push(type->in_order ? ordered : unordered, g_memdup2(&ticket, sizeof ticket),
                       NULL);
}

GCancellable *chf_cancellable_renew(GCancellable **cancellable) {
    chf_cancellable_drop(cancellable);
    *cancellable = g_cancellable_new();
    return *cancellable;
}

void chf_cancellable_drop(GCancellable **cancellable) {
    g_cancellable_cancel(*cancellable);
    g_clear_object(cancellable);
}
