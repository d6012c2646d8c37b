#include "analysis/chf-interval.h"

#include "analysis/chf-prose.h"

#include <glib/gi18n.h>

const ChfIntervalName chf_intervals[CHF_N_INTERVALS] = {
    [CHF_INTERVAL_T] = {"t", N_("t")},
    [CHF_INTERVAL_BOOTSTRAP_T] = {"bootstrap-t", N_("bootstrap-t")},
    [CHF_INTERVAL_SKEW_SCORE] = {"skew-score", N_("skew-corrected score")},
    [CHF_INTERVAL_WILSON] = {"wilson", N_("Wilson")},
    [CHF_INTERVAL_WEIGHTED_SCORE] = {"weighted-score", N_("weighted score")},
    [CHF_INTERVAL_EFFECTIVE_WILSON] = {"effective-wilson", N_("effective-n Wilson")},
    [CHF_INTERVAL_RUNS_AND_DECISIONS] = {"runs-and-decisions", N_("run-and-decision")},
    [CHF_INTERVAL_ROBUST_T] = {"robust-t", N_("robust t")},
    [CHF_INTERVAL_BROOKMEYER_CROWLEY] = {"brookmeyer-crowley", N_("Brookmeyer-Crowley")},
};

char *chf_intervals_describe(guint kinds) {
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    for (ChfInterval kind = CHF_INTERVAL_T; kind < CHF_N_INTERVALS; kind++) {
        if (kinds >> kind & 1) {
            g_ptr_array_add(labels, _(chf_intervals[kind].label));
        }
    }
    if (labels->len == 0) {
        return g_strdup(_("95% intervals"));
    }
    const char *last = g_ptr_array_steal_index(labels, labels->len - 1);
    g_autofree char *others = chf_prose_join(labels, ", ", G_MAXUINT);
    return labels->len > 0 ? g_strdup_printf(_("95%% %s and %s intervals"), others, last)
                           : g_strdup_printf(_("95%% %s intervals"), last);
}
