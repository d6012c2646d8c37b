#include "games/priors/chf-priors.h"

#include <glib/gi18n.h>

static const ChfPlaceholder shape[] = {{"shape", N_("The distribution"), TRUE}, {NULL}};
static const ChfPlaceholder fixed[] = {{"a", N_("The value")}, {NULL}};
static const ChfPlaceholder parameters[] = {
    {"a", N_("The distribution’s first number")},
    {"b", N_("The distribution’s second number")},
    {NULL},
};

static const ChfTemplate templates[] = {
    {"prior.plain", N_("Prior: on its own"), shape},
    {"prior.times", N_("Prior: times the true value"), shape},
    {"prior.fixed", N_("Prior: fixed"), fixed},
    {"prior.uniform", N_("Prior: uniform"), parameters},
    {"prior.normal", N_("Prior: normal"), parameters},
    {"prior.lognormal", N_("Prior: log-normal"), parameters},
    {NULL},
};

const ChfPromptFamily chf_priors_prompts = {"priors", templates};

void chf_priors_show(ChfPhrase *phrase, const char *name, const ChfDistribution *prior) {
    ChfPhrase *whole =
        chf_phrase_add(phrase, name, prior->relative ? "prior.times" : "prior.plain");
    g_autofree char *key = g_strconcat("prior.", chf_distribution_kind_key(prior->kind), NULL);
    ChfPhrase *form = chf_phrase_add(whole, "shape", key);
    chf_phrase_set_number(form, "a", prior->a);
    chf_phrase_set_number(form, "b", prior->b);
}
