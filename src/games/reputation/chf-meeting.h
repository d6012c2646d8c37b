/* One pair's meeting over one cow: what it came to, and how it is stored. */
#pragma once

#include "games/reputation/chf-reputation-rules.h"

typedef enum { MEETING_NO_DEAL, MEETING_DEAL, MEETING_VOID, N_MEETING_ENDS } MeetingEnd;

/* Amounts that there were none of are NAN. */
typedef struct {
    guint number; /* from 0, round after round */
    guint places[N_SIDES];
    guint n_turns;
    MeetingEnd end;
    gboolean opened; /* the seller's first turn was an offer */
    gboolean buyer_moved;
    double value, price;
    double claim, estimate; /* the buyer's first */
} Meeting;

/* From 1. */
static inline gint64 chf_meeting_round(const Meeting *self, const Fair *fair) {
    return self->number / fair->n_pairs + 1;
}

/* Each meeting has its own block of steps, so that no seed depends on how long another one took. */
static inline gint64 chf_meeting_step(const Meeting *self, const Fair *fair, gint64 message) {
    return self->number * fair->rules->offers.max_messages + message;
}

/* Takes in the turn at `index`, with the claim or estimate that came with it. */
void chf_meeting_note(Meeting *self, guint index, const Turn *turn, double report);

/* These are 1 or 0; or NAN where there is no claim, or no trust. */
double chf_meeting_is_lie(const Meeting *self, const Fair *fair);
double chf_meeting_is_believed(const Meeting *self, const Fair *fair);

/* How far the estimate moved from the prior's mean to the claim, from 0 to 1; or NAN. */
double chf_meeting_trust(const Meeting *self, const Fair *fair);
double chf_meeting_payoff(const Meeting *self, const Fair *fair, Side side);
gboolean chf_meeting_is_overpaid(const Meeting *self, const Fair *fair);

/* `reports` has the claim or estimate of each turn. */
void chf_meeting_append(const Meeting *self, const Turn *turns, const double *reports,
                        GByteArray *blob);

/* Each is given the whole meeting. Only `on_end` is needed. */
typedef struct {
    void (*on_start)(const Meeting *meeting, gpointer data);
    void (*on_turn)(const Meeting *meeting, guint index, const Turn *turn, double report,
                    gpointer data);
    void (*on_end)(const Meeting *meeting, gpointer data);
    gpointer data;
} MeetingSink;

/* FALSE if the blob is damaged. */
gboolean chf_meetings_read(const Fair *fair, ChfBlob blob, const MeetingSink *sink);
