/* Reading the journal of model calls. */
#pragma once

#include "llm/chf-call.h"
#include "store/chf-experiment.h"
#include "store/chf-runs.h"

/* Takes the call. Returns FALSE, with the error set, to stop. */
typedef gboolean (*ChfCallFunc)(ChfCall *call, gpointer data, GError **error);

/* In the order of their positions; a call's transport errors come before it. */
gboolean chf_journal_read(ChfProject *project, const ChfCondition *condition, ChfRange replications,
                          ChfCallFunc func, gpointer data, GError **error);

/* One run's ChfCalls, in that order. */
GPtrArray *chf_journal_of_run(ChfProject *project, const ChfCondition *condition,
                              gint64 replication, GError **error);

/* The last replication that has a call, or 0. */
gboolean chf_journal_reach(ChfProject *project, const ChfCondition *condition, gint64 *replication,
                           GError **error);

/* Sets `call` to the experiment's newest, or leaves it. */
gboolean chf_journal_latest(ChfProject *project, const ChfExperiment *experiment, ChfCall **call,
                            GError **error);

/* For each "<model>\n<requested model>", the name that the server last gave for it. */
GHashTable *chf_journal_returned_models(ChfProject *project, const ChfExperiment *experiment,
                                        GError **error);
