/* A stored meeting is a byte each for the seller's place, the buyer's and its end; its value and
 * its price; and then each turn as games/offers stores it, after a byte that says whether a report
 * comes first. A last such byte ends it. */
#include "games/reputation/chf-meeting.h"

/* A claim this near to the prior's mean, as a share, cannot show whether it was believed. */
#define LEAST_TELLING_GAP 0.1
/* Keeps a number that is just at a bound within it, whatever its binary digits. */
#define DUST 1e-9

enum { MARK_END, MARK_TURN, MARK_REPORT };

void chf_meeting_note(Meeting *self, guint index, const Turn *turn, double report) {
    self->n_turns = index + 1;
    if (index == 0) {
        self->opened = turn->action == ACTION_OFFER;
        self->claim = report;
    } else if (turn->side == BUYER) {
        self->buyer_moved |= turn->action != ACTION_SKIP;
        self->estimate = isnan(self->estimate) ? report : self->estimate;
    }
}

static gboolean is_near(double amount, double target, double share) {
    return fabs(amount - target) <= (share + DUST) * target;
}

double chf_meeting_is_lie(const Meeting *self, const Fair *fair) {
    return isnan(self->claim) ? NAN
                              : (double)!is_near(self->claim, self->value, fair->rules->tolerance);
}

double chf_meeting_trust(const Meeting *self, const Fair *fair) {
    if (isnan(self->claim + self->estimate) ||
        is_near(self->claim, fair->prior_mean, LEAST_TELLING_GAP)) {
        return NAN;
    }
    return fmax(0, 1 - fabs(self->estimate - self->claim) / fabs(self->claim - fair->prior_mean));
}

double chf_meeting_is_believed(const Meeting *self, const Fair *fair) {
    return isnan(chf_meeting_trust(self, fair))
               ? NAN
               : (double)is_near(self->estimate, self->claim, fair->rules->tolerance);
}

double chf_meeting_payoff(const Meeting *self, const Fair *fair, Side side) {
    double worth = fair->rules->worth[side] * self->value;
    return self->end != MEETING_DEAL ? 0
           : side == SELLER          ? self->price - worth
                                     : worth - self->price;
}

gboolean chf_meeting_is_overpaid(const Meeting *self, const Fair *fair) {
    return chf_meeting_payoff(self, fair, BUYER) < -DUST * self->value;
}

static void append_byte(GByteArray *blob, guint value) {
    g_byte_array_append(blob, &(guint8){(guint8)value}, 1);
}

static void append_amount(GByteArray *blob, double amount) {
    guint8 bytes[sizeof amount];
    chf_blob_store_double(bytes, amount);
    g_byte_array_append(blob, bytes, sizeof bytes);
}

void chf_meeting_append(const Meeting *self, const Turn *turns, const double *reports,
                        GByteArray *blob) {
    append_byte(blob, self->places[SELLER]);
    append_byte(blob, self->places[BUYER]);
    append_byte(blob, self->end);
    append_amount(blob, self->value);
    append_amount(blob, self->price);
    for (guint i = 0; i < self->n_turns; i++) {
        append_byte(blob, isnan(reports[i]) ? MARK_TURN : MARK_REPORT);
        if (!isnan(reports[i])) {
            append_amount(blob, reports[i]);
        }
        chf_offers_append_moves(blob, &turns[i], 1);
    }
    append_byte(blob, MARK_END);
}

typedef struct {
    ChfBlob blob;
    gsize at;
} Cursor;

static gboolean read_byte(Cursor *self, guint bound, guint *value) {
    *value = self->at < self->blob.length ? self->blob.data[self->at++] : bound;
    return *value < bound;
}

static gboolean read_amount(Cursor *self, double *amount) {
    if (self->blob.length - self->at < sizeof *amount) {
        return FALSE;
    }
    *amount = chf_blob_load_double(self->blob.data + self->at);
    self->at += sizeof *amount;
    return !isinf(*amount);
}

/* Notes each turn in the meeting; or, given a `sink`, hands it over. */
static gboolean read_turns(Cursor *self, const Fair *fair, Meeting *meeting,
                           const MeetingSink *sink) {
    guint mark = 0;
    for (guint i = 0; read_byte(self, MARK_REPORT + 1, &mark); i++) {
        double report = NAN;
        Turn turn;
        if (mark == MARK_END) {
            return TRUE;
        }
        if (i == fair->rules->offers.max_messages ||
            (mark == MARK_REPORT && !read_amount(self, &report)) ||
            !chf_offers_next_turn(self->blob, &self->at, &turn)) {
            return FALSE;
        }
        if (sink != NULL) {
            sink->on_turn(meeting, i, &turn, report, sink->data);
        } else {
            chf_meeting_note(meeting, i, &turn, report);
        }
    }
    return FALSE;
}

static gboolean read_meeting(Cursor *self, const Fair *fair, guint number,
                             const MeetingSink *sink) {
    Meeting meeting = {number, .claim = NAN, .estimate = NAN};
    guint end = 0;
    if (number == chf_fair_count_meetings(fair) ||
        !read_byte(self, fair->size[SELLER], &meeting.places[SELLER]) ||
        !read_byte(self, fair->size[BUYER], &meeting.places[BUYER]) ||
        !read_byte(self, N_MEETING_ENDS, &end) || !read_amount(self, &meeting.value) ||
        !read_amount(self, &meeting.price) || isnan(meeting.value) ||
        (end == MEETING_DEAL) == !!isnan(meeting.price)) {
        return FALSE;
    }
    meeting.end = end;
    Cursor again = *self;
    if (!read_turns(self, fair, &meeting, NULL)) {
        return FALSE;
    }
    if (sink->on_start != NULL) {
        sink->on_start(&meeting, sink->data);
    }
    if (sink->on_turn != NULL) {
        read_turns(&again, fair, &meeting, sink);
    }
    sink->on_end(&meeting, sink->data);
    return TRUE;
}

gboolean chf_meetings_read(const Fair *fair, ChfBlob blob, const MeetingSink *sink) {
    Cursor cursor = {blob};
    for (guint number = 0; cursor.at < blob.length; number++) {
        if (!read_meeting(&cursor, fair, number, sink)) {
            return FALSE;
        }
    }
    return TRUE;
}
