#include "core/chf-llm-agent.h"

#include "core/chf-prompt-sets.h"

#include <glib/gi18n.h>

const ChfChoice chf_languages[] = {{"en", N_("English")}, {"zh", N_("Chinese")}, {NULL}};
const ChfChoice chf_reply_formats[] = {
    [CHF_REPLY_JSON] = {"json", N_("JSON")},
    [CHF_REPLY_FIELDS] = {"fields", N_("Labelled fields")},
    [CHF_REPLY_LINE] = {"line", N_("A closing line")},
    {NULL},
};

static const ChfParam llm_params[] = {
    {"model", N_("Model"), N_("One of those on the Models page"), CHF_PARAM_MODEL, 0, "\"\"",
     .offset = offsetof(ChfLlmAgent, model)},
    {"temperature", N_("Temperature"), N_("Sent to the model exactly as given"), CHF_PARAM_NUMBER,
     0, "1", 0, 10, 0.1, .offset = offsetof(ChfLlmAgent, temperature)},
    {"persona", N_("Persona"), N_("Who the agent is told that it is"), CHF_PARAM_TEXT,
     CHF_PARAM_PROSE, "\"\"", .offset = offsetof(ChfLlmAgent, persona)},
    {"strategy", N_("Strategy hint"), N_("Advice on how to play"), CHF_PARAM_TEXT,
     CHF_PARAM_PROSE | CHF_PARAM_ABRIDGED | CHF_PARAM_FOLDED, "\"\"",
     .offset = offsetof(ChfLlmAgent, strategy)},
    {"examples", N_("Examples"),
     N_("Sample exchanges. A price or name in them anchors the answers"), CHF_PARAM_TEXT,
     CHF_PARAM_PROSE | CHF_PARAM_ABRIDGED | CHF_PARAM_FOLDED, "\"\"",
     .offset = offsetof(ChfLlmAgent, examples)},
    {"prompt", N_("Prompt set"), N_("The built-in wording, or one of your own"),
     CHF_PARAM_PROMPT_SET, CHF_PARAM_FOLDED, "\"" CHF_STANDARD_PROMPT "\"",
     .offset = offsetof(ChfLlmAgent, prompt)},
    {"language", N_("Language"), N_("The language of the prompts"), CHF_PARAM_CHOICE,
     CHF_PARAM_FOLDED, "\"en\"", .choices = chf_languages,
     .offset = offsetof(ChfLlmAgent, language)},
    {"reply_format", N_("Reply format"), N_("The form of reply that is asked for"),
     CHF_PARAM_CHOICE, CHF_PARAM_FOLDED, "\"json\"", .choices = chf_reply_formats,
     .offset = offsetof(ChfLlmAgent, reply_format)},
    {NULL},
};

const ChfAgentKind chf_llm_kind = {"llm", N_("Language model"), llm_params, sizeof(ChfLlmAgent)};
