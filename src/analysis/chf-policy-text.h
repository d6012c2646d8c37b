/* What a note must say of the policies behind some conditions' results. */
#pragma once

#include "core/chf-design.h"

/* All zeros is of no learner. */
typedef struct {
    guint fewest, most; /* in the conditions that have several; else 0 */
    gboolean any_lone_stored, any_lone_trained;
} ChfPolicyUse;

ChfPolicyUse chf_policy_use_of(const ChfCondition *condition);
ChfPolicyUse chf_policy_use_join(ChfPolicyUse one, ChfPolicyUse other);
ChfPolicyUse chf_policy_use_in(const ChfDesign *design);

/* Whether a learner plays in any condition. Its tables then have columns for policies. */
gboolean chf_design_has_policies(const ChfDesign *design);

/* Adds nothing where no learner plays. */
void chf_policy_use_say(ChfPolicyUse self, GString *text);
