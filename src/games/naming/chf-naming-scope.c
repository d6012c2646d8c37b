#include "games/naming/chf-naming-scope.h"

#include "core/chf-name.h"
#include "core/chf-network.h"
#include "games/naming/chf-naming-agents.h"
#include "games/population/chf-traits.h"

gboolean chf_naming_is_control(const ChfCondition *condition) {
    return !((const Rules *)condition->rules)->interaction;
}

double chf_naming_verdict_share(const ChfCondition *condition) {
    gint64 count = 0;
    for (guint i = 0; i < condition->n_groups; i++) {
        const ChfGroup *group = &condition->groups[i];
        count += chf_naming_gives_verdicts(condition, group) ? group->count : 0;
    }
    return (double)count / condition->n_agents;
}

/* Keeps the first name that it is given in `kept`, and tells whether later ones are the same. */
static gboolean matches_first(char **kept, const char *name) {
    g_autofree char *tidy = chf_name_tidy(name);
    g_autofree char *folded = tidy != NULL ? chf_name_fold(tidy) : NULL;
    *kept = *kept != NULL ? *kept : g_strdup(folded);
    return folded != NULL && g_str_equal(*kept, folded);
}

gboolean chf_naming_has_known_tipping_point(const ChfCondition *condition) {
    const Rules *rules = condition->rules;
    gboolean known = chf_network_is_complete(rules->network) && rules->memory == MEMORY_ALL &&
                     !chf_naming_needs_weights(rules) && chf_naming_count_objects(rules) == 1 &&
                     chf_naming_verdict_share(condition) == 0;
    g_autofree char *old_name = NULL;
    g_autofree char *new_name = NULL;
    for (guint i = 0; i < condition->n_groups && known; i++) {
        const ChfGroup *group = &condition->groups[i];
        gboolean committed = g_str_equal(group->kind->key, "committed");
        known = group->count == 0 ||
                (group->model == NULL &&
                 matches_first(committed ? &new_name : &old_name, chf_naming_first_name(group)));
    }
    return known && old_name != NULL && g_strcmp0(old_name, new_name) != 0;
}

static const char *unless_apart(const ChfCondition *condition, const char *reason) {
    return chf_naming_is_control(condition) ? N_("agents never meet") : reason;
}

const char *chf_naming_why_not_apart(const ChfCondition *condition) {
    return unless_apart(condition, NULL);
}

const char *chf_naming_why_no_verdicts(const ChfCondition *condition) {
    return unless_apart(condition, chf_naming_verdict_share(condition) > 0
                                       ? NULL
                                       : N_("every listener follows the minimal rule"));
}

const char *chf_naming_why_no_tipping(const ChfCondition *condition) {
    return unless_apart(condition, chf_why_not_without_committed(condition));
}

const char *chf_naming_why_no_twins(const ChfCondition *condition) {
    return unless_apart(condition, chf_why_not_without_twins(condition));
}

const char *chf_naming_why_no_communities(const ChfCondition *condition) {
    return unless_apart(condition, chf_why_not_without_communities(condition));
}

const char *chf_naming_why_no_moving_temperature(const ChfCondition *condition) {
    return unless_apart(
        condition, chf_naming_temperatures_move(condition) ? NULL : N_("no temperature moves"));
}

const char *chf_naming_why_no_lone_choices(const ChfCondition *condition) {
    return chf_naming_is_control(condition) ? NULL : N_("only the control has it");
}

const char *chf_naming_why_no_winners(const ChfCondition *condition) {
    gboolean recurs = json_object_get_size(((const Rules *)condition->rules)->name_prior) > 0;
    for (guint i = 0; i < condition->n_groups; i++) {
        const ChfGroup *group = &condition->groups[i];
        recurs |= group->count > 0 && (*chf_naming_first_name(group) != '\0' ||
                                       !chf_naming_speaks_by_script(condition, group));
    }
    return recurs ? NULL : N_("scripts have no name prior, so each of their names is new");
}
