#include "app/run/chf-cost-text.h"

#include <glib/gi18n.h>

char *chf_cost_describe(ChfSpan usd, gboolean measured) {
    if (isnan(usd.high)) {
        return g_strdup(_("Cost unknown: a model has no prices"));
    }
    g_autofree char *range = chf_span_describe_usd(usd);
    return usd.high == 0 ? g_strdup(_("No cost"))
                         : g_strdup_printf(measured ? _("Cost: %s") : _("Roughly %s"), range);
}

char *chf_cost_warn_of_cap(const ChfDesign *design, const ChfSpend *spend, ChfSpan to_come) {
    double room = design->budget_usd - spend->usd - spend->unsure_usd;
    g_autofree char *cap = chf_usd_text(design->budget_usd);
    return to_come.high > room
               ? g_strdup_printf(to_come.low > room ? _("The cap of %s is too low to finish")
                                                    : _("The cap of %s may pause it"),
                                 cap)
               : NULL;
}
