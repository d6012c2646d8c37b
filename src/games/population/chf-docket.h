/* The meetings of a run with models that are under way. Meetings that share no agent commute, so
 * each is played as soon as its two agents are done with their earlier ones, up to N steps ahead.
 * They are then committed in step order, so the result is that of playing one at a time. */
#pragma once

#include "games/population/chf-pairing.h"

typedef struct ChfDocket ChfDocket;

/* The first member of the game's own record of a meeting, whose rest begins as zeros. */
typedef struct {
    gint64 step;
    ChfPair pair;
    gint64 awaited; /* see CHF_MEETING_STALLED */
} ChfMeeting;

typedef enum {
    CHF_MEETING_PLAYED,
    CHF_MEETING_ASKING,  /* it is taken up again after chf_docket_resume() */
    CHF_MEETING_STALLED, /* likewise, once the earlier step `awaited` has been committed */
} ChfMeetingProgress;

typedef struct {
    gsize meeting_size;
    /* Takes a meeting as far as it can go. It may read and change only what is its two agents'. */
    ChfMeetingProgress (*play)(gpointer state, ChfMeeting *meeting, GPtrArray *questions);
    /* Enters a played meeting in the run's results, and returns whether the run goes on. */
    gboolean (*commit)(gpointer state, const ChfMeeting *meeting);
    void (*clear)(ChfMeeting *meeting); /* may be NULL */
} ChfDocketHooks;

/* Borrows `hooks` and `pairing`. */
ChfDocket *chf_docket_new(const ChfDocketHooks *hooks, gpointer state, const ChfPairing *pairing,
                          guint n_agents);
void chf_docket_free(ChfDocket *self);

/* No step beyond `last_step` is begun, so `commit` must end the run there at the latest. */
void chf_docket_start(ChfDocket *self, gint64 last_step);

/* As ChfGame.advance. */
ChfProgress chf_docket_advance(ChfDocket *self, GPtrArray *questions);

/* The meeting of an open question's step, which is played on at the next advance. */
ChfMeeting *chf_docket_resume(ChfDocket *self, gint64 step);

/* As ChfGame.step_in_hand. */
gint64 chf_docket_step_in_hand(const ChfDocket *self);
