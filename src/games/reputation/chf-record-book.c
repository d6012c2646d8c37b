#include "games/reputation/chf-record-book.h"

static gsize records_per_seller(const Fair *fair) {
    return fair->rules->record == RECORD_PARTNER ? fair->size[BUYER] : 1;
}

void chf_record_book_init(RecordBook *self, const Fair *fair) {
    self->fair = fair;
    self->records = g_new(Record, fair->size[SELLER] * records_per_seller(fair));
    self->entries = g_new(Entry, chf_fair_count_meetings(fair));
}

void chf_record_book_clear(RecordBook *self) {
    g_free(self->records);
    g_free(self->entries);
}

void chf_record_book_erase(RecordBook *self) {
    memset(self->records, 0,
           self->fair->size[SELLER] * records_per_seller(self->fair) * sizeof(Record));
}

static Record *record_of(const RecordBook *self, const Meeting *meeting) {
    gsize width = records_per_seller(self->fair);
    return &self->records[meeting->places[SELLER] * width + meeting->places[BUYER] % width];
}

const Record *chf_record_book_find(const RecordBook *self, const Meeting *meeting) {
    return record_of(self, meeting);
}

void chf_record_book_enter(RecordBook *self, const Meeting *meeting) {
    if (chf_meeting_reveals(meeting, self->fair)) {
        Record *record = record_of(self, meeting);
        double is_lie = chf_meeting_is_lie(meeting, self->fair);
        self->entries[meeting->number] = (Entry){*meeting, record->latest};
        record->latest = &self->entries[meeting->number];
        record->trades++;
        record->true_claims += is_lie == 0;
        record->false_claims += is_lie == 1;
    }
}
