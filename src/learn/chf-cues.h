/* What a belief model notices in a turn's public words. Changing any of it changes what stored
 * models mean, and so needs a new CHF_CUES_VERSION. */
#pragma once

#include <glib.h>

#define CHF_CUES_VERSION 1

/* Every turn gives this cue, so that having spoken at all can count. */
#define CHF_CUE_OF_ANY_TURN "[any message]"

typedef void (*ChfCueFunc)(const char *cue, gpointer data);

/* Each run of one to three words, or of Chinese characters, within a clause. One that begins under
 * a negation has "¬" before it. Either function may give a cue more than once. */
void chf_cues_of_message(const char *message, ChfCueFunc func, gpointer data);

/* Of "type=peach; engine=sound": "[type=peach]" and "[engine=sound]". */
void chf_cues_of_claims(const char *claims, ChfCueFunc func, gpointer data);

gboolean chf_cue_is_claim(const char *cue);
