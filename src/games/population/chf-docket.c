#include "games/population/chf-docket.h"

/* More than the calls that can be in flight gains nothing, and open questions take memory. */
#define MOST_AHEAD 16384
#define MEETINGS_PER_ADVANCE 2000

typedef enum { BLOCKED, READY, ASKING, STALLED, PLAYED } Stage;

typedef struct {
    Stage stage;
    int blockers;        /* how many of its agents have an earlier meeting to play */
    gint64 followers[2]; /* the next steps of its speaker and its listener, or 0 */
    GSList *stalled;     /* the entries that await it */
} Entry;

struct ChfDocket {
    const ChfDocketHooks *hooks;
    gpointer state;
    const ChfPairing *pairing;
    guint n_agents, size;

    /* The steps after `committed`, up to `opened`, lie in these two rings. */
    Entry *entries;
    char *meetings;
    gint64 committed, opened, last_step;
    gboolean ended;

    gint64 *latest; /* by agent: its last opened step */
    GQueue ready;   /* of entries */
};

static Entry *entry_at(const ChfDocket *self, gint64 step) {
    return &self->entries[step % self->size];
}

static ChfMeeting *meeting_of(const ChfDocket *self, const Entry *entry) {
    return (gpointer)(self->meetings + (entry - self->entries) * self->hooks->meeting_size);
}

static void clear_meeting(const ChfDocket *self, gint64 step) {
    g_slist_free(entry_at(self, step)->stalled);
    if (self->hooks->clear != NULL) {
        self->hooks->clear(meeting_of(self, entry_at(self, step)));
    }
}

static void drop_open_meetings(ChfDocket *self) {
    for (; self->opened > self->committed; self->opened--) {
        clear_meeting(self, self->opened);
    }
    g_queue_clear(&self->ready);
}

ChfDocket *chf_docket_new(const ChfDocketHooks *hooks, gpointer state, const ChfPairing *pairing,
                          guint n_agents) {
    guint size = MIN(n_agents, MOST_AHEAD);
    ChfDocket self = {hooks,
                      state,
                      pairing,
                      n_agents,
                      size,
                      .entries = g_new(Entry, size),
                      .meetings = g_malloc_n(size, hooks->meeting_size),
                      .latest = g_new(gint64, n_agents)};
    return g_memdup2(&self, sizeof self);
}

void chf_docket_free(ChfDocket *self) {
    drop_open_meetings(self);
    g_free(self->entries);
    g_free(self->meetings);
    g_free(self->latest);
    g_free(self);
}

void chf_docket_start(ChfDocket *self, gint64 last_step) {
    drop_open_meetings(self);
    memset(self->latest, 0, self->n_agents * sizeof(gint64));
    self->committed = self->opened = 0;
    self->last_step = last_step;
    self->ended = FALSE;
}

static void make_ready(ChfDocket *self, Entry *entry) {
    entry->stage = READY;
    g_queue_push_tail(&self->ready, entry);
}

static void queue_behind_latest(ChfDocket *self, guint32 agent, gint64 step) {
    Entry *before = entry_at(self, self->latest[agent]);
    if (self->latest[agent] > self->committed && before->stage != PLAYED) {
        before->followers[meeting_of(self, before)->pair.listener == agent] = step;
        entry_at(self, step)->blockers++;
    }
    self->latest[agent] = step;
}

static void open_meetings(ChfDocket *self) {
    while (self->opened < MIN(self->committed + self->size, self->last_step)) {
        gint64 step = ++self->opened;
        Entry *entry = entry_at(self, step);
        ChfMeeting *meeting = memset(meeting_of(self, entry), 0, self->hooks->meeting_size);
        *meeting = (ChfMeeting){step, chf_pairing_at(self->pairing, step)};
        *entry = (Entry){BLOCKED};
        queue_behind_latest(self, meeting->pair.speaker, step);
        queue_behind_latest(self, meeting->pair.listener, step);
        if (entry->blockers == 0) {
            make_ready(self, entry);
        }
    }
}

static void play(ChfDocket *self, Entry *entry, GPtrArray *questions) {
    ChfMeeting *meeting = meeting_of(self, entry);
    switch (self->hooks->play(self->state, meeting, questions)) {
    case CHF_MEETING_ASKING:
        entry->stage = ASKING;
        break;
    case CHF_MEETING_STALLED:
        entry->stage = STALLED;
        entry_at(self, meeting->awaited)->stalled =
            g_slist_prepend(entry_at(self, meeting->awaited)->stalled, entry);
        break;
    case CHF_MEETING_PLAYED:
        entry->stage = PLAYED;
        for (int side = 0; side < 2; side++) {
            Entry *follower = entry_at(self, entry->followers[side]);
            if (entry->followers[side] != 0 && --follower->blockers == 0) {
                make_ready(self, follower);
            }
        }
        break;
    }
}

static void commit_played(ChfDocket *self) {
    while (!self->ended && self->committed < self->opened &&
           entry_at(self, self->committed + 1)->stage == PLAYED) {
        const Entry *entry = entry_at(self, self->committed + 1);
        self->ended = !self->hooks->commit(self->state, meeting_of(self, entry));
        for (const GSList *stalled = entry->stalled; stalled != NULL; stalled = stalled->next) {
            make_ready(self, stalled->data);
        }
        clear_meeting(self, ++self->committed);
    }
}

ChfProgress chf_docket_advance(ChfDocket *self, GPtrArray *questions) {
    for (int i = 0; i < MEETINGS_PER_ADVANCE && !self->ended; i++) {
        if (g_queue_is_empty(&self->ready)) {
            commit_played(self);
            open_meetings(self);
        }
        if (self->ended) {
            break;
        }
        if (g_queue_is_empty(&self->ready)) {
            return CHF_PROGRESS_WAITING;
        }
        play(self, g_queue_pop_head(&self->ready), questions);
    }
    return self->ended ? CHF_PROGRESS_ENDED : CHF_PROGRESS_BUSY;
}

ChfMeeting *chf_docket_resume(ChfDocket *self, gint64 step) {
    Entry *entry = entry_at(self, step);
    if (entry->stage == ASKING) {
        make_ready(self, entry);
    }
    return meeting_of(self, entry);
}

gint64 chf_docket_step_in_hand(const ChfDocket *self) {
    return self->committed + !self->ended;
}
