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

/* One run's ChfCalls, in that order, without those past its end; and with them. */
GPtrArray *chf_journal_of_run(ChfProject *project, const ChfCondition *condition,
                              gint64 replication, GError **error);
GPtrArray *chf_journal_all_of_run(ChfProject *project, const ChfCondition *condition,
                                  gint64 replication, GError **error);

/* The last replication that has a call, or 0. */
gboolean chf_journal_reach(ChfProject *project, const ChfCondition *condition, gint64 *replication,
                           GError **error);

/* Sets `call` to the experiment's newest that an agent answered, or leaves it. */
gboolean chf_journal_latest(ChfProject *project, const ChfExperiment *experiment, ChfCall **call,
                            GError **error);

/* For each model and name that it was requested by, its last answer; one that names the model that
 * gave it, if any does. */
GPtrArray *chf_journal_last_answers(ChfProject *project, const ChfExperiment *experiment,
                                    GError **error);
