/* Reading finished runs. */
#pragma once

#include "core/chf-condition.h"
#include "store/chf-project.h"

typedef struct {
    gint64 first, last;
} ChfRange;

#define CHF_ALL_REPLICATIONS ((ChfRange){1, G_MAXINT32})

/* What to read of each run, as bits. The rest is missing. The last columns share a bit. */
#define CHF_READ_COLUMN(column) ((guint64)1 << MIN(column, 61))
#define CHF_READ_MOVES ((guint64)1 << 62)
#define CHF_READ_SERIES ((guint64)1 << 63)
#define CHF_READ_COLUMNS (CHF_READ_MOVES - 1)
#define CHF_READ_ALL G_MAXUINT64

/* Returns FALSE, with the error set, to stop. */
typedef gboolean (*ChfOutcomeFunc)(const ChfOutcome *outcome, gpointer data, GError **error);

/* In the order of their replications. */
gboolean chf_runs_read(ChfProject *project, const ChfCondition *condition, ChfRange replications,
                       guint64 parts, ChfOutcomeFunc func, gpointer data, GError **error);

/* The ChfRanges, in order, of the replications up to `planned` that have not finished. */
GArray *chf_runs_missing(ChfProject *project, const ChfCondition *condition, gint64 planned,
                         GError **error);

/* How many replications, from the first on and up to `planned`, have finished without a gap. */
gboolean chf_runs_unbroken(ChfProject *project, const ChfCondition *condition, gint64 planned,
                           gint64 *count, GError **error);

/* Stands for a game's key where the runs are a scoring pass's. */
#define CHF_SCORING_KEY "scoring"

/* Names a run within a project. */
static inline gint64 chf_run_id(gint64 condition, gint64 replication) {
    return condition << 32 | replication;
}
