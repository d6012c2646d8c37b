/* What models and people gave in answer, without the requests, which are far longer. */
#pragma once

#include "core/chf-condition.h"
#include "store/chf-project.h"

/* As in ChfCall. Each may be NULL, and need not be valid UTF-8. */
typedef struct {
    const char *reply, *reading, *reasoning;
} ChfUtterance;

/* Returns FALSE once it has seen enough. */
typedef gboolean (*ChfUtteranceFunc)(const ChfUtterance *utterance, gpointer data);

/* Those of one run, in no order, without embeddings and calls past its end. */
gboolean chf_utterances_read(ChfProject *project, const ChfCondition *condition, gint64 replication,
                             ChfUtteranceFunc func, gpointer data, GError **error);
