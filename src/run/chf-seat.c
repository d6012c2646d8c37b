#include "run/chf-seat.h"

#include "core/chf-error.h"

#include <glib/gi18n.h>

struct ChfSeat {
    void (*on_change)(gpointer data);
    gpointer data;

    GMutex lock; /* for what follows */
    ChfSeatSetup setup;
    ChfAssignment game;
    ChfScene *scene;
    GQueue open;   /* the calls to be answered; the scene asks the first */
    ChfCall *last; /* what the scenes need of the last that was answered in this game, or NULL */
    gint64 asked_at;
    gboolean holds_next, closed;
};

ChfSeat *chf_seat_new(void (*on_change)(gpointer data), gpointer data) {
    ChfSeat *self = g_new0(ChfSeat, 1);
    self->on_change = on_change;
    self->data = data;
    g_mutex_init(&self->lock);
    return self;
}

void chf_seat_free(ChfSeat *self) {
    g_clear_pointer(&self->scene, chf_scene_unref);
    g_clear_pointer(&self->last, chf_call_free);
    g_mutex_clear(&self->lock);
    g_free(self);
}

ChfScene *chf_seat_look(ChfSeat *self) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    return self->scene != NULL ? chf_scene_ref(self->scene) : NULL;
}

/* These three are under the lock. */
static void show(ChfSeat *self, ChfSceneState state, gboolean has_next) {
    g_clear_pointer(&self->scene, chf_scene_unref);
    self->scene =
        chf_scene_new(state, self->setup.experiment, &self->game,
                      state == CHF_SCENE_ASKING ? g_queue_peek_head(&self->open) : self->last);
    self->scene->has_next = has_next;
    self->asked_at = g_get_monotonic_time();
    if (self->on_change != NULL) {
        self->on_change(self->data);
    }
}

static void show_next_question(ChfSeat *self) {
    show(self, g_queue_is_empty(&self->open) ? CHF_SCENE_WAITING : CHF_SCENE_ASKING, FALSE);
}

static void remember(ChfSeat *self, const ChfCall *call) {
    g_clear_pointer(&self->last, chf_call_free);
    if (call != NULL) {
        self->last = chf_call_copy_request(call);
        self->last->response = g_strdup(call->response);
    }
}

void chf_seat_begin(ChfSeat *self, const ChfSeatSetup *setup, const ChfAssignment *game,
                    GPtrArray *journal) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    self->setup = *setup;
    self->game = *game;
    remember(self, chf_scene_last_call(journal));
    show_next_question(self);
}

void chf_seat_ask(ChfSeat *self, ChfCall *call) {
    g_mutex_lock(&self->lock);
    gboolean closed = self->closed;
    if (!closed) {
        g_queue_push_tail(&self->open, call);
    }
    if (self->open.length == 1) {
        show_next_question(self);
    }
    g_mutex_unlock(&self->lock);
    if (closed) {
        chf_call_free(call);
        self->setup.on_return(self->setup.owner, NULL);
    }
}

typedef struct {
    ChfSeatSetup setup;
    ChfCall *call;
} Answer;

static void on_journaled(const GError *failure, gpointer data) {
    g_autofree Answer *answer = data;
    answer->setup.on_written(failure, answer->setup.data);
    if (failure != NULL) {
        g_clear_pointer(&answer->call, chf_call_free);
    }
    answer->setup.on_return(answer->setup.owner, answer->call);
}

gboolean chf_seat_answer(ChfSeat *self, const ChfScene *scene, ChfEntry *entry, GError **error) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    ChfCall *call = g_queue_peek_head(&self->open);
    entry->blamed = -1;
    if (call == NULL || scene != self->scene) {
        return chf_refuse(error, _("That question is no longer open."));
    }
    if (!chf_entry_read(entry, self->game.condition, self->setup.experiment->prompts, call,
                        error)) {
        return FALSE;
    }
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    call->returned_at = g_date_time_format_iso8601(now);
    call->latency_ms = (double)(g_get_monotonic_time() - self->asked_at) / 1000;
    call->cost_usd = 0;
    remember(self, g_queue_pop_head(&self->open));
    show_next_question(self);
    chf_writer_put_call(self->setup.writer, call, on_journaled,
                        g_memdup2(&(Answer){self->setup, call}, sizeof(Answer)));
    return TRUE;
}

void chf_seat_end(ChfSeat *self, gboolean has_next) {
    g_mutex_lock(&self->lock);
    /* A person who was asked nothing need not wait to see the outcome. */
    gboolean took_part = self->last != NULL;
    gboolean holds = took_part && has_next && !self->closed;
    self->holds_next = holds;
    if (took_part || !has_next) {
        show(self, CHF_SCENE_OVER, has_next);
    }
    g_mutex_unlock(&self->lock);
    if (!holds) {
        self->setup.on_return(self->setup.owner, NULL);
    }
}

void chf_seat_go_on(ChfSeat *self, const ChfScene *scene) {
    g_mutex_lock(&self->lock);
    gboolean held = self->holds_next && scene == self->scene;
    self->holds_next &= !held;
    g_mutex_unlock(&self->lock);
    if (held) {
        self->setup.on_return(self->setup.owner, NULL);
    }
}

void chf_seat_withdraw(ChfSeat *self, gboolean for_good) {
    g_mutex_lock(&self->lock);
    guint waiting = self->open.length + self->holds_next;
    ChfSeatSetup setup = self->setup;
    self->closed |= for_good;
    self->holds_next = FALSE;
    g_queue_clear_full(&self->open, (GDestroyNotify)chf_call_free);
    g_mutex_unlock(&self->lock);
    for (; waiting > 0; waiting--) {
        setup.on_return(setup.owner, NULL);
    }
}
