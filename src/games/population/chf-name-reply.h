/* A reply that gives one name. */
#pragma once

#include "core/chf-question.h"
#include "core/chf-random.h"

extern const ChfField chf_name_fields[];

/* As ChfGame.judge. Its reasons are "no-name" and "unknown-name". */
ChfVerdict chf_name_judge(const ChfQuestion *question, const ChfValue *reply);

/* Makes `names`, which it takes, the question's options, and lists them as the fact "names" of
 * `task`, each worded by the template `key`. Models favour what comes first, so they are shuffled.
 */
void chf_name_offer(ChfQuestion *question, ChfPhrase *task, const char *key, GStrv names,
                    ChfStream stream);
