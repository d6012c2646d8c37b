#pragma once

#include "core/chf-template.h"
#include "games/conventions/chf-conventions-ledger.h"
#include "games/conventions/chf-conventions-measures.h"
#include "games/conventions/chf-habit.h"

static inline double chf_conventions_payoff(const Rules *rules, gboolean match) {
    return match ? rules->match_payoff : rules->mismatch_payoff;
}

/* chf-conventions-state.c */
gpointer chf_conventions_state_new(const ChfCondition *condition);
void chf_conventions_state_free(gpointer data);
void chf_conventions_start(gpointer data, gint64 replication, const ChfMoveSink *sink);
ChfProgress chf_conventions_advance(gpointer data, GPtrArray *questions);
void chf_conventions_answer(gpointer data, const ChfQuestion *question, const ChfValue *reply);
gint64 chf_conventions_step_in_hand(gconstpointer data);
void chf_conventions_finish(gpointer data, ChfOutcome *outcome);

/* chf-conventions-reporter.c. It borrows the ledger's `held`, by agent, and `holders`, by name. */
typedef struct Reporter Reporter;
Reporter *chf_reporter_new(const ChfCondition *condition, const ChfMoveSink *sink,
                           const ChfNetwork *network, const guint32 *held, const guint32 *holders);
void chf_reporter_free(Reporter *self);
void chf_reporter_meeting(Reporter *self, gint64 step, const Pick *picks);
gboolean chf_reporter_wants_census(const Reporter *self, gint64 step);
void chf_reporter_census(const Reporter *self, gint64 step);
void chf_reporter_finish(Reporter *self);

/* chf-conventions-view.c. `stream` shuffles the pool. */
ChfQuestion *chf_conventions_ask(const ChfCondition *condition, gint64 step, guint agent,
                                 ChfMemory memory, ChfStream stream);
char *chf_conventions_narrate(const ChfMove *move);

/* chf-conventions-twin.c. The habit that a group of twins follows throughout one run. */
extern const ChfTwinning chf_conventions_twinning;
const ChfHabit *chf_conventions_draw_habit(const ChfGroup *group, guint64 random);

/* chf-conventions-templates.c */
extern const ChfTemplate chf_conventions_templates[];
