/* What running a pass would send. Nothing is sent or stored. */
#pragma once

#include "analysis/chf-forecast.h"
#include "llm/chf-call.h"
#include "scoring/chf-pass.h"

typedef struct {
    gint64 runs;  /* that can be scored now and are not yet, invalid ones included */
    double calls; /* without re-asks; of many runs, from an even spread of them */
    ChfSpan usd;  /* for terse replies and for the longest; NAN where a price is unknown */
} ChfPassPlan;

/* `stored` is the pass that `wanted` is to replace, whose runs need no scoring; or NULL. */
gboolean chf_pass_plan(ChfProject *project, const ChfPass *wanted, const ChfPass *stored,
                       ChfPassPlan *plan, GError **error);

/* The ChfCalls for the first run that needs any, of which only `system`, `user` and `request` may
 * be read. Empty if no finished run does, or if the scorer is no judge. */
GPtrArray *chf_pass_preview(ChfProject *project, const ChfPass *pass, GError **error);
