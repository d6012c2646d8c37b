/* How scripts choose their prices. */
#pragma once

#include "games/offers/chf-offers.h"

#include <glib/gi18n.h>

/* The first member of a kind's parameters. */
typedef struct {
    double opening_margin;
    double exponent;
    double temperature;
    double goodwill;  /* tit for tat, and holding firm */
    double tolerance; /* splitting the difference */
    double caution;   /* going by a reading; and so are the rest */
    double budget;    /* NAN for any price */
    int tool;
} Tactic;

/* Each gives a legal move under any rules. */
Turn chf_tactic_by_time(const Tactic *tactic, const Position *position, ChfStream stream);
Turn chf_tactic_by_chance(const Tactic *tactic, const Position *position, ChfStream stream);
Turn chf_tactic_tit_for_tat(const Tactic *tactic, const Position *position, ChfStream stream);
Turn chf_tactic_hold_firm(const Tactic *tactic, const Position *position, ChfStream stream);
Turn chf_tactic_split_the_difference(const Tactic *tactic, const Position *position,
                                     ChfStream stream);
Turn chf_tactic_by_reading(const Tactic *tactic, const Position *position, ChfStream stream);

/* An offer of the nearest price that the bounds allow; or a walk, if they allow only a loss. */
Turn chf_tactic_offer(const Position *position, double price);

/* An offer may leave the other side indifferent, so being shown rounded must not make it look
 * worse. */
double chf_tactic_round_for_reader(const Position *position, double price);

/* Whether an agent with TOOL_TACTIC_PARAMS buys its tool now. */
static inline gboolean chf_tactic_buys(const Tactic *tactic, const Position *position) {
    return can_buy(position, tactic->tool) &&
           !(position->rules->tool_price[tactic->tool] > tactic->budget);
}

/* Whether any agent of the side might buy the tool, were it on offer. */
gboolean chf_tactics_want(const ChfCondition *condition, Side side, Tool tool);

/* Refuses a scripted buyer who would bid less than 0. */
gboolean chf_tactics_check(const ChfCondition *condition, GError **error);

const char *chf_tactic_idle_exponent(const ChfCondition *condition, const ChfGroup *group);
const char *chf_tactic_idle_temperature(const ChfCondition *condition, const ChfGroup *group);
const char *chf_tactic_idle_opening_margin(const ChfCondition *condition, const ChfGroup *group);
const char *chf_tactic_idle_reply(const ChfCondition *condition, const ChfGroup *group);
const char *chf_tactic_idle_tool(const ChfCondition *condition, const ChfGroup *group);
const char *chf_tactic_idle_purchase(const ChfCondition *condition, const ChfGroup *group);

/* clang-format off */
#define OPENING_MARGIN_PARAM(flags, idle) \
    {"opening_margin", N_("Opening margin"), N_("How far beyond its reserve it opens, as a share"), \
     CHF_PARAM_NUMBER, (flags), "0.5", 0, 100, 0.1, .offset = offsetof(Tactic, opening_margin), \
     .why_idle = (idle)}

#define TIME_TACTIC_PARAMS(flags) \
    {"exponent", N_("Concession exponent"), N_("0.2 is stubborn, 1 even and 2 soft"), \
     CHF_PARAM_NUMBER, (flags), "1", 0.001, 1000, 0.1, .offset = offsetof(Tactic, exponent), \
     .why_idle = chf_tactic_idle_exponent}, \
    {"temperature", N_("Temperature"), N_("Noise on each offer: at 1, a tenth of the reserve"), \
     CHF_PARAM_NUMBER, (flags), "0", 0, 10, 0.1, .offset = offsetof(Tactic, temperature), \
     .why_idle = chf_tactic_idle_temperature}, \
    OPENING_MARGIN_PARAM(CHF_PARAM_FOLDED, chf_tactic_idle_opening_margin)

#define TIT_FOR_TAT_PARAMS \
    OPENING_MARGIN_PARAM(0, NULL), \
    {"goodwill", N_("Goodwill"), N_("The share of its opening margin that it concedes unprompted"), \
     CHF_PARAM_NUMBER, 0, "0.25", 0, 1, 0.05, .offset = offsetof(Tactic, goodwill), \
     .why_idle = chf_tactic_idle_reply}

#define SPLIT_THE_DIFFERENCE_PARAMS \
    OPENING_MARGIN_PARAM(0, NULL), \
    {"tolerance", N_("Tolerance"), N_("The gap that it gives up, as a share of its reserve"), \
     CHF_PARAM_NUMBER, 0, "0.02", 0, 1, 0.01, .offset = offsetof(Tactic, tolerance)}

#define TOOL_TACTIC_PARAMS(default_tool) \
    {"tool", N_("Tool"), N_("What it buys before its first move"), CHF_PARAM_CHOICE, 0, \
     "\"" default_tool "\"", .choices = chf_offers_tools, .offset = offsetof(Tactic, tool), \
     .why_idle = chf_tactic_idle_tool}, \
    {"budget", N_("Budget"), N_("The most that it pays for its tool, if there is a limit"), \
     CHF_PARAM_NUMBER, CHF_PARAM_OPTIONAL | CHF_PARAM_FOLDED, "null", 0, 1e9, 1, \
     .offset = offsetof(Tactic, budget), .why_idle = chf_tactic_idle_purchase}

#define READING_TACTIC_PARAMS \
    TOOL_TACTIC_PARAMS("report"), \
    {"caution", N_("Caution"), N_("How far short of the reading it aims, as a share"), \
     CHF_PARAM_NUMBER, 0, "0.1", 0, 1, 0.05, .offset = offsetof(Tactic, caution), \
     .why_idle = chf_tactic_idle_purchase}, \
    TIME_TACTIC_PARAMS(CHF_PARAM_FOLDED)
/* clang-format on */
