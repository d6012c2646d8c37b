#pragma once

#include "core/chf-condition.h"

/* The place of the group whose agent has a label from chf_condition_agent_label(). */
static inline guint chf_agent_label_group(const ChfCondition *condition, const char *agent) {
    gsize length = strcspn(agent, "#");
    guint place = 0;
    while (place + 1 < condition->n_groups &&
           (strncmp(condition->groups[place].name, agent, length) != 0 ||
            condition->groups[place].name[length] != '\0')) {
        place++;
    }
    return place;
}
