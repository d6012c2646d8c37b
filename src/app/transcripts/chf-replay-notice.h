/* Stands in for its child while a run is replayed, or says why the replay failed. */
#pragma once

#include <adwaita.h>

#define CHF_TYPE_REPLAY_NOTICE (chf_replay_notice_get_type())
G_DECLARE_FINAL_TYPE(ChfReplayNotice, chf_replay_notice, CHF, REPLAY_NOTICE, GtkBox)

/* The notice comes only after a moment, so that a quick replay does not flicker. */
void chf_replay_notice_begin(ChfReplayNotice *self);

/* `error` may be NULL. */
void chf_replay_notice_end(ChfReplayNotice *self, const GError *error);
