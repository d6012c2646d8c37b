/* The account of a run. Meetings are entered in step order, whoever played them; it tells when the
 * run is over and what came of it. */
#pragma once

#include "games/conventions/chf-conventions-setup.h"
#include "games/population/chf-pairing.h"

typedef enum {
    PICK_FAILED = 1 << 0, /* there is no name, and so the meeting is not played */
    PICK_REPEATED = 1 << 1,
    PICK_LONE = 1 << 2, /* made freely, from an empty memory */
    PICK_BY_TWIN = 1 << 3,
    PICK_OUTSIDE = 1 << 4, /* of the twin's range */
} PickFlags;

/* One side of a meeting. */
typedef struct {
    guint32 agent;
    guint8 name;
    guint8 flags; /* PickFlags */
} Pick;

typedef struct Ledger Ledger;

Ledger *chf_ledger_new(const ChfCondition *condition);
void chf_ledger_free(Ledger *self);

/* Borrows `network` and `sink`, which may be NULL. The run ends at `last_step` at the latest. */
void chf_ledger_start(Ledger *self, gint64 last_step, const ChfNetwork *network,
                      const ChfMoveSink *sink);

/* Enters the next step's two picks, and returns whether the run goes on. */
gboolean chf_ledger_enter(Ledger *self, const Pick *picks);

/* As ChfGame.finish. */
void chf_ledger_finish(Ledger *self, ChfOutcome *outcome);
