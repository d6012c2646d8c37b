/* The parts of a turn in words, for the window and for Markdown. All are translated. */
#pragma once

#include "analysis/chf-remarks.h"

/* "Step 3: buyer, in private" */
char *chf_turn_title(const ChfTurn *turn);

/* Why a turn has no sentence. */
const char *chf_turn_explain_failure(const ChfTranscript *transcript, const ChfTurn *turn);

/* Whether the viewer may see the turn's `audience_calls`, and there are any. */
gboolean chf_turn_shows_audience_calls_to(const ChfTurn *turn, const char *viewer);

char *chf_claim_describe(const ChfSeenRemark *claim);
/* Of a belief that is an estimate, and of one that is a share. */
char *chf_guess_describe(const ChfSeenRemark *guess);
char *chf_belief_describe(const ChfSeenRemark *belief);

/* A call's reply, or else why there is none. */
const char *chf_call_answer_text(const ChfTranscript *transcript, const ChfCall *call);
/* "Discarded reply (illegal: below its reserve)" */
char *chf_call_describe_discarding(const ChfTranscript *transcript, const ChfCall *call);
