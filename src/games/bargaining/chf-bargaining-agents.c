#include "games/bargaining/chf-bargaining-private.h"

static const ChfParam time_dependent_params[] = {
    TIME_TACTIC_PARAMS(0),
    {NULL},
};

static const ChfParam zero_intelligence_params[] = {
    {"opening_margin", N_("Widest margin"), N_("How far beyond its reserve it may go, as a share"),
     CHF_PARAM_NUMBER, 0, "0.5", 0, 100, 0.1, .offset = offsetof(Tactic, opening_margin)},
    {NULL},
};

const ScriptedKind chf_time_dependent_kind = {
    {"time-dependent", N_("Time-dependent script"), time_dependent_params, sizeof(Tactic)},
    chf_tactic_by_time,
};

const ScriptedKind chf_zero_intelligence_kind = {
    {"zero-intelligence", N_("Random script"), zero_intelligence_params, sizeof(Tactic)},
    chf_tactic_by_chance,
};
