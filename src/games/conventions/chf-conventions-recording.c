#include "games/conventions/chf-conventions-recording.h"

#include "games/conventions/chf-conventions-state.h"

/* A pick is its agent in three bytes, the lowest first, and then its name. */
enum { PICK_BYTES = 4, MEETING_BYTES = 2 * PICK_BYTES };

void chf_conventions_record(GByteArray *recording, const ChfRecordedMeeting *meeting) {
    for (int side = 0; side < 2; side++) {
        guint32 agent = meeting->agents[side];
        guint8 bytes[PICK_BYTES] = {(guint8)agent, (guint8)(agent >> 8), (guint8)(agent >> 16),
                                    (guint8)meeting->names[side]};
        g_byte_array_append(recording, bytes, PICK_BYTES);
    }
}

static gboolean read_meeting(const State *state, const guint8 *bytes, Pick *picks) {
    for (int side = 0; side < 2; side++, bytes += PICK_BYTES) {
        picks[side] = (Pick){bytes[0] | (guint32)bytes[1] << 8 | (guint32)bytes[2] << 16, bytes[3]};
        if (picks[side].agent >= state->condition->n_agents ||
            picks[side].name >= state->setup->n_names) {
            return FALSE;
        }
    }
    return picks[0].agent != picks[1].agent;
}

gboolean chf_conventions_play_recording(gpointer state, ChfBlob recording, const ChfMoveSink *sink,
                                        ChfOutcome *outcome) {
    State *self = state;
    if (recording.length == 0 || recording.length % MEETING_BYTES != 0) {
        return FALSE;
    }
    chf_conventions_reset_memories(self);
    chf_ledger_start(self->ledger, (gint64)(recording.length / MEETING_BYTES), NULL, sink);
    Pick picks[2];
    const guint8 *next = recording.data;
    do {
        if (!read_meeting(self, next, picks)) {
            return FALSE;
        }
        next += MEETING_BYTES;
        chf_conventions_meet(self, picks);
    } while (chf_ledger_enter(self->ledger, picks));
    chf_ledger_finish(self->ledger, outcome);
    outcome->moves = recording;
    return TRUE;
}
