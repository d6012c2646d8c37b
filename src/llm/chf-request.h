/* From a question to a call. */
#pragma once

#include "llm/chf-call.h"

/* `reason` is why the previous attempt failed, or NULL for the first. The call borrows from
 * `condition` and `question`. It has its two messages, but no request until chf_chat_write(),
 * unless it is to a person. */
ChfCall *chf_request_new(const ChfCondition *condition, JsonObject *prompts, gint64 replication,
                         const ChfQuestion *question, gint64 attempt, const char *reason);

/* The chf_call_place() of that call, without the work of wording it. */
char *chf_request_place(const ChfCondition *condition, const ChfQuestion *question, gint64 attempt);
