/* Which of an experiment's groups get twins, and whose decisions may be pooled. */
#pragma once

#include "core/chf-twinning.h"
#include "store/chf-experiment.h"

/* Where models play, their groups; else any whose decisions the game can copy. */
gboolean chf_twin_source_wants(const ChfDesign *design, const ChfCondition *condition,
                               const ChfGroup *group);

/* Passes if some condition has decisions to copy, and else says why none has. */
gboolean chf_twin_source_check(const ChfDesign *design, GError **error);

/* Whether decisions are pooled over the rule or group setting of this key. */
gboolean chf_twin_source_pools(const ChfGame *game, const char *key);

/* A twin's `source` and `rules`: all that bears on what the group is asked. Groups for which these
 * are equal share a twin. */
JsonObject *chf_twin_source_describe(const ChfExperiment *experiment, const ChfCondition *condition,
                                     const ChfGroup *group);

/* Of imported results: the factor that is called `temperature` and holds temperatures, or NULL. */
const char *chf_twin_source_temperature_factor(const ChfDesign *design);

/* NAN if it has none. */
double chf_twin_source_temperature(const ChfDesign *design, const ChfCondition *condition,
                                   const ChfGroup *group);
