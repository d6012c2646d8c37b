/* What trades have brought out about each seller. */
#pragma once

#include "games/reputation/chf-meeting.h"

typedef struct Entry Entry;

struct Entry {
    Meeting trade;
    const Entry *earlier; /* in the same record, or NULL */
};

/* One seller's, as one buyer can see it. */
typedef struct {
    guint trades, true_claims, false_claims;
    const Entry *latest;
} Record;

typedef struct {
    const Fair *fair;
    Record *records;
    Entry *entries; /* at each meeting's number */
} RecordBook;

void chf_record_book_init(RecordBook *self, const Fair *fair);
void chf_record_book_clear(RecordBook *self);
void chf_record_book_erase(RecordBook *self);

/* The record that a meeting's two agents see. */
const Record *chf_record_book_find(const RecordBook *self, const Meeting *meeting);

/* Does nothing for a meeting that reveals nothing. */
void chf_record_book_enter(RecordBook *self, const Meeting *meeting);

static inline gboolean chf_meeting_reveals(const Meeting *self, const Fair *fair) {
    return self->end == MEETING_DEAL && fair->rules->record != RECORD_NONE;
}
