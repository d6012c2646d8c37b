/* Where the naming game's metrics and charts have a meaning, and the tabs that they are on. */
#pragma once

#include "core/chf-condition.h"

#include <glib/gi18n.h>

#define SECTION_LISTENERS N_("Listeners")
#define SECTION_WINNERS N_("Winners")

gboolean chf_naming_is_control(const ChfCondition *condition);

/* The share of agents who give verdicts. */
double chf_naming_verdict_share(const ChfCondition *condition);

/* Whether it is the game for which Xie et al. (2011) found the tipping point. */
gboolean chf_naming_has_known_tipping_point(const ChfCondition *condition);

/* Each is a ChfWhyNot. All but the last rule out the control. */
const char *chf_naming_why_not_apart(const ChfCondition *condition);
const char *chf_naming_why_no_verdicts(const ChfCondition *condition);
const char *chf_naming_why_no_tipping(const ChfCondition *condition);
const char *chf_naming_why_no_twins(const ChfCondition *condition);
const char *chf_naming_why_no_communities(const ChfCondition *condition);
const char *chf_naming_why_no_moving_temperature(const ChfCondition *condition);
const char *chf_naming_why_no_lone_choices(const ChfCondition *condition);

/* Likewise: whether a name can come up in more than one run. */
const char *chf_naming_why_no_winners(const ChfCondition *condition);
