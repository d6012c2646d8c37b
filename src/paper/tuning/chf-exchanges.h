/* The replies of one run's seats, each with the messages that it answers. */
#pragma once

#include "paper/tuning/chf-tuning.h"

typedef struct {
    char *system, *user, *reply;
    double reward;       /* of its game; NAN where that was not measured */
    const char *setting; /* equal for the exchanges of a scenario whose rewards can be compared */
    gboolean breaks_standstill;
} ChfExchange;

/* A list of ChfExchange that owns them. */
GPtrArray *chf_exchanges_new(void);

typedef struct ChfExchangeSource ChfExchangeSource;

/* It borrows all that it is given, and adds each seat's fate to `counts`. */
ChfExchangeSource *chf_exchange_source_new(ChfProject *project, const ChfExperiment *experiment,
                                           const ChfTuningOptions *options,
                                           ChfTuningCounts *counts);
void chf_exchange_source_free(ChfExchangeSource *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfExchangeSource, chf_exchange_source_free)

/* Adds the exchanges of a run that was read whole. They borrow from the source. */
gboolean chf_exchange_source_read(ChfExchangeSource *self, const ChfCondition *condition,
                                  const ChfOutcome *outcome, GPtrArray *exchanges, GError **error);
