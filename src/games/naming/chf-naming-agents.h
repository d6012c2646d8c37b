/* The kinds of agent, and what each group's settings come to in a run. */
#pragma once

#include "games/naming/chf-inventories.h"
#include "games/naming/chf-naming-rules.h"
#include "games/population/chf-name-prior.h"

typedef struct {
    const char *initial_name;
    double after_success, after_failure, min_temperature, max_temperature;
} GroupParams;

extern const ChfAgentKind *const chf_naming_kinds[];
extern const ChfParam chf_naming_group_params[];

/* How one group plays. */
typedef struct {
    const ChfGroup *group;
    const GroupParams *params;
    ChfNamePrior prior;
    double temperature; /* at the start; NAN if its kind has none */
    double pi, phi;
    guint32 initial_name; /* for the first object, or CHF_NO_NAME */
    gboolean is_committed;
    gboolean is_tempered; /* its temperature bears on its scripted choices of name */
    gboolean is_twin;
    gboolean asked_to_speak, asked_to_listen;
    gboolean gives_verdicts; /* as a listener it does not just follow the minimal rule */
} Script;

typedef struct {
    Script *scripts;   /* by group */
    guint8 *script_of; /* by agent */
    guint n_scripts;
} Cast;

/* Enters the names that the design lists in the lexicon. */
void chf_cast_init(Cast *self, const ChfCondition *condition, ChfLexicon *lexicon);
void chf_cast_clear(Cast *self);

static inline const Script *chf_cast_script(const Cast *self, guint32 agent) {
    return &self->scripts[self->script_of[agent]];
}

/* The chance that a scripted listener who holds `n_names` says yes. A twin sets `outside` where it
 * was not fitted on the like. */
double chf_script_chance_of_yes(const Script *self, double temperature, gboolean knew,
                                guint32 n_names, gboolean *outside);

/* The name that its agents start with; empty if they have none. */
const char *chf_naming_first_name(const ChfGroup *group);

gboolean chf_naming_speaks_by_script(const ChfCondition *condition, const ChfGroup *group);
gboolean chf_naming_gives_verdicts(const ChfCondition *condition, const ChfGroup *group);
gboolean chf_naming_invents(const ChfCondition *condition, const ChfGroup *group);
gboolean chf_naming_invents_by_script(const ChfCondition *condition, const ChfGroup *group);
gboolean chf_naming_temperatures_move(const ChfCondition *condition);

/* The least that any script's chance of yes to a known name is set to. */
double chf_naming_lowest_pi(const ChfCondition *condition);

gboolean chf_naming_check_agents(const ChfCondition *condition, GError **error);
