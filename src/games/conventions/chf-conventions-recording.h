/* Runs that were played elsewhere. A recording lists a run's meetings, and is the `moves` blob of
 * its outcome; a run that is played here has none. */
#pragma once

#include "core/chf-condition.h"

typedef struct {
    guint32 agents[2]; /* two different ones of the condition's, counted from 0 */
    guint32 names[2];  /* places in its `names` rule, which has CHF_POOL_MAX at most */
} ChfRecordedMeeting;

void chf_conventions_record(GByteArray *recording, const ChfRecordedMeeting *meeting);

/* Puts a recording through the rules, with a state from ChfGame.state_new; no agent of the
 * condition decides anything. The run ends at consensus, whatever follows, or else at the step
 * limit with its last meeting. Sets all of `outcome` but its replication, borrowing from `state`
 * and `recording`. `sink` may be NULL. FALSE if the recording is empty or does not fit the
 * condition. */
gboolean chf_conventions_play_recording(gpointer state, ChfBlob recording, const ChfMoveSink *sink,
                                        ChfOutcome *outcome);
