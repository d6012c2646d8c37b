/* How scripts choose their prices. */
#pragma once

#include "games/offers/chf-offers.h"

#include <glib/gi18n.h>

/* The first member of a kind's parameters. */
typedef struct {
    double opening_margin;
    double exponent;
    double temperature;
} Tactic;

Turn chf_tactic_by_time(const Tactic *tactic, const Position *position, ChfStream stream);
Turn chf_tactic_by_chance(const Tactic *tactic, const Position *position, ChfStream stream);

/* Refuses a scripted buyer who would bid less than 0. */
gboolean chf_tactics_check(const ChfCondition *condition, GError **error);

const char *chf_tactic_idle_exponent(const ChfCondition *condition, const ChfGroup *group);
const char *chf_tactic_idle_temperature(const ChfCondition *condition, const ChfGroup *group);
const char *chf_tactic_idle_opening_margin(const ChfCondition *condition, const ChfGroup *group);

/* clang-format off */
#define TIME_TACTIC_PARAMS(flags) \
    {"exponent", N_("Concession exponent"), N_("0.2 is stubborn, 1 even and 2 soft"), \
     CHF_PARAM_NUMBER, (flags), "1", 0.001, 1000, 0.1, .offset = offsetof(Tactic, exponent), \
     .why_idle = chf_tactic_idle_exponent}, \
    {"temperature", N_("Temperature"), N_("Noise on each offer: at 1, a tenth of the reserve"), \
     CHF_PARAM_NUMBER, (flags), "0", 0, 10, 0.1, .offset = offsetof(Tactic, temperature), \
     .why_idle = chf_tactic_idle_temperature}, \
    {"opening_margin", N_("Opening margin"), N_("How far beyond its reserve it opens, as a share"), \
     CHF_PARAM_NUMBER, CHF_PARAM_FOLDED, "0.5", 0, 100, 0.1, \
     .offset = offsetof(Tactic, opening_margin), .why_idle = chf_tactic_idle_opening_margin}
/* clang-format on */
