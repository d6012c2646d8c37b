/* The templates that word chf-naming-view.c's phrases, and the facts that each is given. */
#include "games/naming/chf-naming-view.h"

#include <glib/gi18n.h>

/* clang-format off */
#define OBJECT {"object", N_("The thing to name")}
#define NAME {"name", N_("The name, in quotes")}
#define NAMES {"names", N_("The names that it knows, in a random order"), TRUE}
#define ABOUT {"about", N_("Which thing it is about, if there are several"), TRUE}
/* clang-format on */

static const ChfPlaceholder message[] = {
    OBJECT,
    {"rules", N_("What happens in a meeting"), TRUE},
    {"reply", N_("How to reply"), TRUE},
    {"task", N_("Any meetings that it is shown, and what it must decide"), TRUE},
    CHF_AGENT_PLACEHOLDERS,
    {NULL},
};
static const ChfPlaceholder object[] = {OBJECT, {NULL}};
static const ChfPlaceholder name[] = {NAME, {NULL}};
static const ChfPlaceholder names[] = {NAMES, {NULL}};
static const ChfPlaceholder verdict[] = {NAMES, NAME, {NULL}};
static const ChfPlaceholder weighed[] = {NAME, {"weight", N_("Its weight")}, {NULL}};
static const ChfPlaceholder history[] = {{"meetings", N_("The meetings, oldest first"), TRUE},
                                         {NULL}};
static const ChfPlaceholder meeting[] = {NAME, ABOUT, {NULL}};
static const ChfPlaceholder speaking[] = {NAMES, ABOUT, {NULL}};

const ChfTemplate chf_naming_templates[] = {
    {"speaker.system", N_("Speaker’s system message"), message},
    {"speaker.user", N_("Speaker’s user message"), message},
    {"listener.system", N_("Listener’s system message"), message},
    {"listener.user", N_("Listener’s user message"), message},
    {"rules.collapse", N_("Rules: other names are dropped")},
    {"rules.keep", N_("Rules: other names are kept")},
    {"rules.verdict", N_("Rules: the listener decides, and other names are dropped")},
    {"rules.verdict-keep", N_("Rules: the listener decides, and other names are kept")},
    {"rules.fading", N_("Rules: names fade")},
    {"rules.objects", N_("Rules: several things")},
    CHF_TEMPLATE_PER_FORMAT("reply", N_("How to give a name")),
    CHF_TEMPLATE_PER_FORMAT("verdict-reply", N_("How to give a verdict")),
    {"invent", N_("Task: invent a name")},
    {"choose", N_("Task: choose a name"), names},
    {"verdict", N_("Task: give a verdict"), verdict},
    {"verdict-first", N_("Task: give a verdict, knowing no name"), name},
    {"known-name", N_("A name in the list"), name},
    {"weighed-name", N_("A name in the list, with its weight"), weighed},
    {"history", N_("Earlier meetings"), history},
    {"met.said-success", N_("Meeting: spoke, with success"), meeting},
    {"met.said-failure", N_("Meeting: spoke, without success"), meeting},
    {"met.heard-success", N_("Meeting: listened, with success"), meeting},
    {"met.heard-failure", N_("Meeting: listened, without success"), meeting},
    {"about", N_("Meeting: which thing"), object},
    {"now.speaking", N_("What similar meetings are sought for: speaking"), speaking},
    {"now.hearing", N_("What similar meetings are sought for: listening"), meeting},
    {"object.default", N_("The thing to name, unless the rules give another")},
    {"reask.no-name", N_("Re-ask: no name")},
    {"reask.unknown-name", N_("Re-ask: a name that it does not know")},
    {"reask.no-verdict", N_("Re-ask: neither yes nor no")},
    {NULL},
};
