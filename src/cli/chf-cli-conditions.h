/* The conditions that --condition names by their labels. */
#pragma once

#include "core/chf-design.h"

/* The first, if `label` is NULL. */
const ChfCondition *chf_command_find_condition(const ChfDesign *design, const char *label,
                                               GError **error);

/* A flag for each of the design's conditions. */
gboolean *chf_command_choose_conditions(const ChfDesign *design, GStrv labels, GError **error);
