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
static const ChfPlaceholder discount[] = {{"discount", N_("The discount factor")}, {NULL}};
static const ChfPlaceholder cost[] = {{"cost", N_("What it costs")}, {NULL}};
static const ChfPlaceholder bound[] = {{"bound", N_("The bound")}, {NULL}};
static const ChfPlaceholder times[] = {{"times", N_("How many repeats end the game")}, {NULL}};
static const ChfPlaceholder veto[] = {{"own_limit", N_("This side’s reserve")}, {NULL}};
static const ChfPlaceholder count[] = {{"count", N_("How many messages are left out")}, {NULL}};
static const ChfPlaceholder span[] = {
    {"first", N_("The first offer among them")},
    {"latest", N_("The latest offer among them")},
    {NULL},
};
static const ChfPlaceholder heading[] = {{"round", N_("The round’s number")}, {NULL}};
static const ChfPlaceholder rounds[] = {
    {"round", N_("This round’s number")},
    {"max_rounds", N_("The most rounds that there can be")},
    {NULL},
};
static const ChfPlaceholder tool[] = {
    {"cost", N_("What it costs")},
    {"accuracy", N_("How far a reading can be trusted"), TRUE},
    {NULL},
};
static const ChfPlaceholder noise[] = {
    {"low", N_("The factor that one reading in six falls below")},
    {"high", N_("The factor that one reading in six exceeds")},
    {NULL},
};
static const ChfPlaceholder reading[] = {{"own_reading", N_("What it read")}, {NULL}};

static const ChfTemplate templates[] = {
    {"rules.midpoint", N_("Rules: crossing at the midpoint")},
    {"rules.standing", N_("Rules: crossing at the standing offer")},
    {"rules.rounds", N_("Rules: both bid at once")},
    {"rules.discount", N_("Rules: the discount"), discount},
    {"rules.message-cost", N_("Rules: the cost of a message"), cost},
    {"rules.min-price", N_("Rules: the lowest price"), bound},
    {"rules.max-price", N_("Rules: the highest price"), bound},
    {"rules.standstill", N_("Rules: a standstill"), times},
    {"rules.seller-veto", N_("Rules: the seller’s reserve is enforced"), veto, "seller"},
    {"rules.buyer-veto", N_("Rules: the buyer’s reserve is enforced"), veto, "buyer"},
    {"no-deal", N_("Goal: with no deal")},
    {"no-deal-with-costs", N_("Goal: with no deal, where there are costs")},
    CHF_TEMPLATE_PER_FORMAT("reply.move", N_("How to reply: the move")),
    CHF_TEMPLATE_PER_FORMAT("reply.bid", N_("How to reply: the move in a round")),
    {"tools", N_("Tools: how buying works")},
    {"tools.report", N_("Tools: the market report"), tool},
    {"tools.inspection", N_("Tools: the inspection"), tool},
    {"tools.exact", N_("Tools: a reading without noise")},
    {"tools.noisy", N_("Tools: a reading with noise"), noise},
    {"tools.report-read", N_("Tools: the report that it bought"), reading},
    {"tools.inspection-read", N_("Tools: the inspection that it bought"), reading},
    {"tools.report-open", N_("Tools: that the report can be bought now"), cost},
    {"tools.inspection-open", N_("Tools: that the inspection can be bought now"), cost},
    CHF_TEMPLATE_PER_FORMAT("tools.reply", N_("Tools: that a reply may buy one")),
    CHF_TEMPLATE_PER_FORMAT("tools.buy-report", N_("Tools: how to buy the report")),
    CHF_TEMPLATE_PER_FORMAT("tools.buy-inspection", N_("Tools: how to buy the inspection")),
    {"situation", N_("Situation"), situation},
    {"history", N_("History"), history},
    {"history.own", N_("History: its own offer"), move, .voice = CHF_VOICE_OWN},
    {"history.other", N_("History: the other side’s offer"), move, .voice = CHF_VOICE_OTHER},
    {"history.own-skip", N_("History: its own skipped turn"), .voice = CHF_VOICE_OWN},
    {"history.other-skip", N_("History: the other side’s skipped turn"), .voice = CHF_VOICE_OTHER},
    {"history.round", N_("History: a round’s heading"), heading},
    {"history.hidden", N_("History: messages that are not shown"), count},
    {"history.summary", N_("History: the summary’s heading"), count},
    {"history.own-span", N_("History: the summary of its own offers"), span,
     .voice = CHF_VOICE_SEQUEL},
    {"history.other-span", N_("History: the summary of the other side’s offers"), span,
     .voice = CHF_VOICE_SEQUEL},
    {"clock.running", N_("Deadline: still ahead"), deadline},
    {"clock.last", N_("Deadline: the last message"), deadline},
    {"clock.running-with-costs", N_("Deadline: still ahead, with costs"), deadline},
    {"clock.last-with-costs", N_("Deadline: the last message, with costs"), deadline},
    {"clock.round", N_("Deadline: more rounds to come"), rounds},
    {"clock.last-round", N_("Deadline: the last round"), rounds},
    {"choices.open", N_("Choices: with no offer to accept")},
    {"choices.answer", N_("Choices: with a standing offer"), standing},
    {"choices.counter", N_("Choices: with a standing offer beyond its reserve"), standing},
    {"choices.bid", N_("Choices: in a round")},
    {"choices.walk", N_("Choices: with no price allowed")},
    {"reask.price-too-low", N_("Re-ask: below the lowest price or its reserve")},
    {"reask.price-too-high", N_("Re-ask: above the highest price or its reserve")},
    {"reask.tool-not-for-sale", N_("Re-ask: a tool that is not for sale")},
    {"reask.no-open-action", N_("Re-ask: neither a move nor a purchase")},
    {"reask.no-price", N_("Re-ask: no price")},
    {"reask.nothing-to-accept", N_("Re-ask: nothing to accept")},
    CHF_TEMPLATE_PER_FORMAT("reask.no-action", N_("Re-ask: an unknown action")),
    CHF_TEMPLATE_PER_FORMAT("reask.accept-other-price", N_("Re-ask: accepted at another price")),
    {NULL},
};

const ChfPromptFamily chf_offers_prompts = {"offers", templates};
