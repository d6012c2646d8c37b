#include "cli/chf-cli-conditions.h"

#include "core/chf-error.h"

#include <glib/gi18n.h>

#define MOST_LABELS_LISTED 12

const ChfCondition *chf_command_find_condition(const ChfDesign *design, const char *label,
                                               GError **error) {
    g_autoptr(GString) labels = g_string_new(NULL);
    for (guint i = 0; i < design->conditions->len; i++) {
        const ChfCondition *condition = design->conditions->pdata[i];
        if (label == NULL || g_str_equal(label, condition->label)) {
            return condition;
        }
        if (i <= MOST_LABELS_LISTED) {
            g_string_append_printf(labels, "\n  %s",
                                   i < MOST_LABELS_LISTED ? condition->label : "…");
        }
    }
    g_autofree char *shown = g_utf8_make_valid(label, -1);
    chf_refuse(error, _("there is no condition called “%s”; this experiment has:%s"), shown,
               labels->str);
    return NULL;
}

gboolean *chf_command_choose_conditions(const ChfDesign *design, GStrv labels, GError **error) {
    g_autofree gboolean *chosen = g_new0(gboolean, design->conditions->len);
    for (; *labels != NULL; labels++) {
        guint place = 0;
        if (!g_ptr_array_find(design->conditions,
                              chf_command_find_condition(design, *labels, error), &place)) {
            return NULL;
        }
        chosen[place] = TRUE;
    }
    return g_steal_pointer(&chosen);
}
