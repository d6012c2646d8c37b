/* When the next call may go to a server: how many at once, how many a minute, and how long to hold
 * off while it fails. Times are on the monotonic clock. */
#pragma once

#include <glib.h>

typedef struct {
    guint most, in_flight;
    double window;     /* how many it is now thought to take at once */
    gint64 interval;   /* between two starts */
    gint64 next_start; /* by that interval */
    gint64 held_until;
    double latency; /* of recent answers */
    /* Calls that were in flight together fail together, and count as one round. */
    guint round;
    guint failed_rounds; /* since the last answer */
    gboolean is_limited; /* a rate limit was among them */
    gboolean has_answered;
} ChfThrottle;

/* `per_minute` may be NAN. */
ChfThrottle chf_throttle_make(guint most, double per_minute);

/* G_MAXINT64 while it is full. */
gint64 chf_throttle_next_start(const ChfThrottle *self);

/* Takes a slot, and returns the call's round. */
guint chf_throttle_start(ChfThrottle *self, gint64 now);
void chf_throttle_release(ChfThrottle *self);

void chf_throttle_answered(ChfThrottle *self);
void chf_throttle_time(ChfThrottle *self, double latency_ms);

/* How many calls it could keep in flight without holding one up; 0 unless the server is answering.
 */
guint chf_throttle_room(const ChfThrottle *self);

typedef struct {
    guint round;
    guint failures;     /* of this call, with this one */
    gboolean slow_down; /* the server is rate-limited or overloaded */
    double retry_after; /* seconds; negative if none were asked for */
    double chance;      /* from 0 to 1, for the jitter */
} ChfSetback;

/* Call it while the call still has its slot. Returns when the call may be sent again. */
gint64 chf_throttle_failed(ChfThrottle *self, const ChfSetback *setback, gint64 now);
