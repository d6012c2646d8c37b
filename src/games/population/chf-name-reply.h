/* A reply that gives one name. */
#pragma once

#include "core/chf-question.h"

extern const ChfField chf_name_fields[];

/* As ChfGame.judge. Its reasons are "no-name" and "unknown-name". */
ChfVerdict chf_name_judge(const ChfQuestion *question, const ChfValue *reply);
