/* Edited prompts must still tell a model the rules that it plays by. */
#include "core/chf-error.h"
#include "games/offers/chf-offers.h"

#include <glib/gi18n.h>

/* NULL unless the group's set edits the template. */
static const char *edit_of(const ChfGroup *group, const char *key) {
    return chf_json_as_string(json_object_get_member(group->edits, key));
}

/* `home` is the template whose built-in text has the placeholder; `other` could hold it instead. */
static gboolean check_used(const ChfGroup *group, const char *rule, const char *name,
                           const char *home, const char *other, GError **error) {
    const char *edit = edit_of(group, home);
    const char *moved_to = other != NULL ? edit_of(group, other) : NULL;
    if (edit == NULL || chf_template_text_uses(edit, name) ||
        (moved_to != NULL && chf_template_text_uses(moved_to, name))) {
        return TRUE;
    }
    g_autofree char *path = g_strconcat("agents.", group->name, ".prompt", NULL);
    return chf_refuse_key(error, path,
                          _("the set leaves {%s} out of “%s”, so this group would not be told all "
                            "of “%s”; put it back, and edit the templates that it stands for"),
                          name, home, rule);
}

static gboolean check_groups(const ChfCondition *condition, const char *rule, gboolean is_tool,
                             GError **error) {
    static const char *const systems[N_SIDES] = {"seller.system", "buyer.system"};
    static const char *const users[N_SIDES] = {"seller.user", "buyer.user"};
    gboolean told = TRUE;
    for (guint i = 0; told && i < condition->n_groups; i++) {
        const ChfGroup *group = &condition->groups[i];
        if (group->edits == NULL || group->count == 0) {
            continue;
        }
        const char *system = systems[group->role];
        const char *user = users[group->role];
        /* A reading is shown with the history, and how to buy one with the choices. */
        told = check_used(group, rule, "rules", system, user, error) &&
               (!is_tool || (check_used(group, rule, "situation", user, system, error) &&
                             check_used(group, rule, "history", "situation", NULL, error) &&
                             check_used(group, rule, "choices", "situation", NULL, error)));
    }
    return told;
}

gboolean chf_offers_check_told(const ChfCondition *condition, const char *rule, GError **error) {
    return check_groups(condition, rule, FALSE, error);
}

gboolean chf_offers_check_prompts(const ChfCondition *condition, GError **error) {
    const OfferRules *rules = condition->rules;
    const struct {
        const char *key;
        gboolean in_force, is_tool;
    } told[] = {
        {"protocol", is_in_rounds(rules)},
        {"discount", rules->discount < 1},
        {"message_cost", rules->message_cost > 0},
        {"min_price", !isnan(rules->min_price)},
        {"max_price", !isnan(rules->max_price)},
        {"standstill", rules->standstill > 0},
        {"enforce_reserves", rules->enforce_reserves},
        {"report_price", !isnan(rules->tool_price[TOOL_REPORT]), TRUE},
        {"inspection_price", !isnan(rules->tool_price[TOOL_INSPECTION]), TRUE},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(told); i++) {
        if (told[i].in_force && !check_groups(condition, told[i].key, told[i].is_tool, error)) {
            return FALSE;
        }
    }
    return TRUE;
}
