/* The templates that word chf-conventions-view.c's phrases, and the facts that each is given. */
#include "games/conventions/chf-conventions-private.h"

#include <glib/gi18n.h>

static const ChfPlaceholder player[] = {
    {"match_payoff", N_("The points for a match")},
    {"mismatch_payoff", N_("The points for a mismatch")},
    {"history", N_("The rounds that it remembers, or that there are none"), TRUE},
    {"names", N_("The names to pick from, in a random order"), TRUE},
    {"reply", N_("How to reply"), TRUE},
    CHF_AGENT_PLACEHOLDERS,
    {NULL},
};
static const ChfPlaceholder history[] = {{"rounds", N_("The rounds, oldest first"), TRUE}, {NULL}};
static const ChfPlaceholder one_round[] = {
    {"own_name", N_("What it picked, in quotes")},
    {"other_name", N_("What the other player picked, in quotes")},
    {"payoff", N_("The points that it got")},
    {NULL},
};
static const ChfPlaceholder name[] = {{"name", N_("The name, in quotes")}, {NULL}};

const ChfTemplate chf_conventions_templates[] = {
    {"player.system", N_("System message"), player},
    {"player.user", N_("User message"), player},
    CHF_TEMPLATE_PER_FORMAT("reply", N_("How to reply")),
    {"history", N_("The rounds that it remembers"), history},
    {"history.empty", N_("Before its first round")},
    {"round", N_("A remembered round"), one_round},
    {"pool-name", N_("A name in the list"), name},
    {"reask.no-name", N_("Re-ask: no name")},
    {"reask.unknown-name", N_("Re-ask: a name that is not in the list")},
    {NULL},
};
