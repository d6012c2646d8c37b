#include "analysis/chf-text-table.h"

#include <glib/gi18n.h>
#include <math.h>

void chf_text_table_clear(ChfTextTable *self) {
    g_clear_pointer(&self->rows, g_ptr_array_unref);
    g_clear_pointer(&self->note, g_free);
}

ChfTextTable chf_text_table_make(void) {
    return (ChfTextTable){g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev)};
}

char *chf_count_text(double count) {
    return isnan(count) ? g_strdup("∞") : g_strdup_printf("%'.0f", count);
}

char *chf_rate_text(double rate) {
    return g_strdup_printf("%.3f", rate);
}

char *chf_share_text(double share) {
    return g_strdup_printf("%.1f%%", 100 * share);
}

char *chf_estimate_text(ChfEstimate estimate, char *(*text_of)(double)) {
    if (isnan(estimate.estimate)) {
        return g_strdup(_(estimate.note));
    }
    g_autofree char *value = text_of(estimate.estimate);
    g_autofree char *low = text_of(estimate.low);
    g_autofree char *high = text_of(estimate.high);
    return isnan(estimate.low) ? g_steal_pointer(&value)
                               : g_strdup_printf(_("%s (%s to %s)"), value, low, high);
}
