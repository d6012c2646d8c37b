#include "llm/chf-throttle.h"

#include <math.h>

#define FIRST_DELAY_SECONDS 0.5
#define LONGEST_DELAY_SECONDS 8.0
#define LATENCY_WEIGHT 0.25
#define JITTER 0.25
#define CALLS_IN_AN_OUTAGE 4
/* A window grows by this share, or by one call if that is more, for each window of answers. */
#define RECOVERY 0.05
/* The clock that wakes the sender is this coarse, so a start may make up for so much. */
#define SLACK_MICROSECONDS 2000

ChfThrottle chf_throttle_make(guint most, double per_minute) {
    gint64 interval = isnan(per_minute) ? 0 : (gint64)ceil(60.0 * G_USEC_PER_SEC / per_minute);
    return (ChfThrottle){.most = most, .window = most, .interval = interval};
}

gint64 chf_throttle_next_start(const ChfThrottle *self) {
    /* A few calls are enough to learn that a server is back, and each may be billed. */
    double room = self->failed_rounds > 1 ? fmin(self->window, CALLS_IN_AN_OUTAGE) : self->window;
    return self->in_flight + 1 > room ? G_MAXINT64 : MAX(self->next_start, self->held_until);
}

guint chf_throttle_start(ChfThrottle *self, gint64 now) {
    self->in_flight++;
    self->next_start = MAX(self->next_start, now - SLACK_MICROSECONDS) + self->interval;
    return self->round;
}

void chf_throttle_release(ChfThrottle *self) {
    self->in_flight--;
}

void chf_throttle_answered(ChfThrottle *self) {
    self->failed_rounds = 0;
    self->is_limited = FALSE;
    self->has_answered = TRUE;
    self->window = fmin(self->window + fmax(1 / self->window, RECOVERY), self->most);
}

/* It falls at once and rises slowly, so that one slow answer makes no room. */
void chf_throttle_time(ChfThrottle *self, double latency_ms) {
    double latency = 1000 * latency_ms;
    self->latency = fmin(latency, self->latency + LATENCY_WEIGHT * (latency - self->latency));
}

guint chf_throttle_room(const ChfThrottle *self) {
    double by_rate = self->interval > 0 ? self->latency / (double)self->interval : INFINITY;
    return self->has_answered && self->failed_rounds == 0 ? (guint)fmin(self->window, by_rate) : 0;
}

/* The jitter keeps clients that failed together from coming back together. A server that names a
 * wait is believed once; if it fails again, the wait grows all the same. */
static gint64 delay_of(const ChfSetback *setback, guint times) {
    double doubled =
        fmin(ldexp(FIRST_DELAY_SECONDS, (int)MIN(times, 16) - 1), LONGEST_DELAY_SECONDS);
    double own =
        setback->retry_after >= 0 && times <= 1 ? 0 : doubled * (1 - JITTER * setback->chance);
    double asked = setback->retry_after + JITTER * setback->chance * fmin(setback->retry_after, 1);
    return (gint64)ceil(fmax(own, fmin(asked, G_MAXINT32)) * G_USEC_PER_SEC);
}

gint64 chf_throttle_failed(ChfThrottle *self, const ChfSetback *setback, gint64 now) {
    self->is_limited |= setback->slow_down;
    if (setback->round == self->round) {
        self->round++;
        self->failed_rounds++;
        if (setback->slow_down) {
            self->window = fmax(fmin(self->window, self->in_flight) / 2, 1);
        }
    }
    /* One stray fault holds up only its own call. */
    if (setback->slow_down || setback->retry_after >= 0 || self->failed_rounds > 1) {
        self->held_until =
            MAX(self->held_until, now + delay_of(setback, MAX(self->failed_rounds, 1)));
    }
    return now + delay_of(setback, setback->slow_down ? 1 : setback->failures);
}
