/* The levels of a prior that is varied, each as a bar with what theory predicts from it. */
#include "app/design/chf-design-form-private.h"
#include "app/form/chf-prediction-label.h"
#include "app/model/chf-draft.h"
#include "app/widgets/chf-share-bar.h"
#include "app/widgets/chf-ui.h"
#include "core/chf-factor.h"
#include "core/chf-param-tables.h"

#include <glib/gi18n.h>

#define MOST_LEVELS 8

static void add_bar(GtkWidget *box, const ChfRuleContext *context, const ChfParam *param,
                    JsonNode *value) {
    g_autoptr(JsonObject) shares = chf_json_as_object(value) != NULL
                                       ? json_node_dup_object(value)
                                       : chf_rule_context_in_effect(context, param, value);
    g_auto(GStrv) names = chf_rule_context_names(context, param->base);
    g_autofree double *amounts = g_new(double, g_strv_length(names));
    for (guint i = 0; names[i] != NULL; i++) {
        amounts[i] = chf_json_as_number(chf_names_look_up(shares, names[i]));
    }
    chf_share_bar_set(chf_ui_add(box, chf_share_bar_new()), names, amounts);
}

GtkWidget *chf_level_shares_new(const ChfSetting *setting, const char *factor_name) {
    JsonObject *draft = setting->form->study->draft;
    JsonNode *given = json_object_get_member(chf_draft_section(draft, "vary"), factor_name);
    g_autoptr(ChfFactor) factor = chf_factor_new(factor_name, given, NULL);
    guint n_levels = factor != NULL ? factor->levels->len : 0;
    for (guint i = 0; i < n_levels; i++) {
        if (!json_object_has_member(g_array_index(factor->levels, ChfLevel, i).changes,
                                    setting->path)) {
            return NULL;
        }
    }
    GtkWidget *levels = gtk_box_new(GTK_ORIENTATION_VERTICAL, 10);
    for (guint i = 0; i < MIN(n_levels, MOST_LEVELS); i++) {
        const ChfLevel *level = &g_array_index(factor->levels, ChfLevel, i);
        ChfRuleContext context = {draft, factor->name, level->changes};
        JsonNode *value = json_object_get_member(level->changes, setting->path);
        GtkWidget *box = chf_ui_add(levels, gtk_box_new(GTK_ORIENTATION_VERTICAL, 3));
        if (chf_draft_named_levels(given) != NULL) {
            chf_ui_add(box, chf_ui_line(json_node_get_string(level->value), "caption-heading"));
        }
        add_bar(box, &context, setting->param, value);
        if (setting->param->predict != NULL) {
            chf_ui_add(box, chf_prediction_label_new(&context, setting->param, value));
        }
    }
    if (n_levels > MOST_LEVELS) {
        guint n_more = n_levels - MOST_LEVELS;
        g_autofree char *more =
            g_strdup_printf(ngettext("and %u more level", "and %u more levels", n_more), n_more);
        chf_ui_add(levels, chf_ui_label(more, "dim-label"));
    }
    return levels;
}
