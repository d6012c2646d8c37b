/* The templates that word chf-offers-view.c's phrases, and the facts that each is given. */
#include "games/offers/chf-offers.h"

#include <glib/gi18n.h>

static const ChfPlaceholder situation[] = {
    {"history", N_("The moves so far under their heading, if there are any"), TRUE},
    {"clock", N_("The deadline, if it is told"), TRUE},
    {"choices", N_("The moves that are open"), TRUE},
    {NULL},
};
static const ChfPlaceholder history[] = {{"moves", N_("Each move in turn"), TRUE}, {NULL}};
static const ChfPlaceholder move[] = {
    {"price", N_("The price that was offered")},
    {"message", N_("What was said, in quotes, if anything")},
    {NULL},
};
static const ChfPlaceholder deadline[] = {
    {"message", N_("This message’s number")},
    {"max_messages", N_("The most messages that there can be")},
    {NULL},
};
static const ChfPlaceholder standing[] = {{"standing", N_("The standing offer")}, {NULL}};

static const ChfTemplate templates[] = {
    {"rules.midpoint", N_("Rules: crossing at the midpoint")},
    {"rules.standing", N_("Rules: crossing at the standing offer")},
    {"situation", N_("Situation"), situation},
    {"history", N_("History"), history},
    {"history.own", N_("History: its own offer"), move},
    {"history.other", N_("History: the other side’s offer"), move},
    {"history.own-skip", N_("History: its own skipped turn")},
    {"history.other-skip", N_("History: the other side’s skipped turn")},
    {"clock.running", N_("Deadline: still ahead"), deadline},
    {"clock.last", N_("Deadline: the last message"), deadline},
    {"choices.open", N_("Choices: with no offer to accept")},
    {"choices.answer", N_("Choices: with a standing offer"), standing},
    {"reask.no-price", N_("Re-ask: no price")},
    {"reask.nothing-to-accept", N_("Re-ask: nothing to accept")},
    CHF_TEMPLATE_PER_FORMAT("reask.no-action", N_("Re-ask: an unknown action")),
    CHF_TEMPLATE_PER_FORMAT("reask.accept-other-price", N_("Re-ask: accepted at another price")),
    {NULL},
};

const ChfPromptFamily chf_offers_prompts = {"offers", templates};
