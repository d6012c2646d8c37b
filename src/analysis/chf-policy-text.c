#include "analysis/chf-policy-text.h"

#include "analysis/chf-policy-sums.h"
#include "analysis/chf-prose.h"

#include <glib/gi18n.h>

ChfPolicyUse chf_policy_use_of(const ChfCondition *condition) {
    guint sampled = chf_condition_sampled_policies(condition);
    guint several = sampled > 1 ? sampled : 0;
    return (ChfPolicyUse){several, several, sampled < condition->n_policies, sampled == 1};
}

ChfPolicyUse chf_policy_use_join(ChfPolicyUse one, ChfPolicyUse other) {
    return (ChfPolicyUse){one.most > 0 && other.most > 0 ? MIN(one.fewest, other.fewest)
                                                         : one.fewest + other.fewest,
                          MAX(one.most, other.most), one.any_lone_stored || other.any_lone_stored,
                          one.any_lone_trained || other.any_lone_trained};
}

ChfPolicyUse chf_policy_use_in(const ChfDesign *design) {
    ChfPolicyUse use = {0};
    for (guint i = 0; i < design->conditions->len; i++) {
        use = chf_policy_use_join(use, chf_policy_use_of(design->conditions->pdata[i]));
    }
    return use;
}

gboolean chf_design_has_policies(const ChfDesign *design) {
    ChfPolicyUse use = chf_policy_use_in(design);
    return use.most > 0 || use.any_lone_stored || use.any_lone_trained;
}

void chf_policy_use_say(ChfPolicyUse self, GString *text) {
    if (self.most > 0) {
        g_autofree char *policies = chf_policies_describe(self.fewest, self.most);
        chf_prose_say(text, _("A learner’s runs are shared among %s."), policies);
    }
    if (self.any_lone_stored) {
        chf_prose_say(text, "%s", _("A single stored policy is taken as a fixed agent."));
    }
    if (self.any_lone_trained) {
        chf_prose_say(text, "%s",
                      _("A single trained policy has no interval, as other trainings may differ."));
    }
}
