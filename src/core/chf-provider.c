#include "core/chf-provider.h"

#include <glib/gi18n.h>

const ChfChoice chf_apis[] = {
    [CHF_API_OPENAI] = {"openai", N_("OpenAI")},
    [CHF_API_AZURE] = {"azure", N_("Azure OpenAI")},
    [CHF_API_ANTHROPIC] = {"anthropic", N_("Anthropic")},
    [CHF_API_GEMINI] = {"gemini", N_("Gemini")},
    [CHF_API_DEEPSEEK] = {"deepseek", N_("DeepSeek")},
    [CHF_API_OPENROUTER] = {"openrouter", N_("OpenRouter")},
    [CHF_API_OLLAMA] = {"ollama", N_("Ollama")},
    [CHF_API_LLAMA_CPP] = {"llama.cpp", N_("llama.cpp")},
    [CHF_API_VLLM] = {"vllm", N_("vLLM")},
    [CHF_API_LM_STUDIO] = {"lm-studio", N_("LM Studio")},
    [CHF_API_COMPATIBLE] = {"compatible", N_("Other, OpenAI-compatible")},
    [CHF_API_LLAMA_CPP_ANTHROPIC] = {"llama.cpp-anthropic", N_("llama.cpp, Anthropic protocol")},
    {NULL},
    [CHF_API_PERSON] = {"human", N_("Person")},
};

int chf_api_find(const char *key) {
    return g_strcmp0(key, chf_apis[CHF_API_PERSON].key) == 0 ? CHF_API_PERSON
                                                             : chf_choices_find(chf_apis, key);
}

static const ChfRequestField top_p_only[] = {{"top_p", "1"}, {NULL}};

static const ChfRequestField deepseek_fields[] = {
    {"top_p", "1"},
    {"thinking", "{\"type\":\"disabled\"}"},
    {NULL},
};

static const ChfRequestField openrouter_fields[] = {
    {"top_p", "1"},
    {"plugins", "[{\"id\":\"context-compression\",\"enabled\":false}]"},
    {NULL},
};

static const ChfRequestField openrouter_routing[] = {
    {"require_parameters", "true"},
    {"allow_fallbacks", "false"},
    {NULL},
};

static const ChfRequestField ollama_fields[] = {
    {"stream", "false"},
    {"truncate", "false"},
    {"shift", "false"},
    {NULL},
};

static const ChfRequestField ollama_options[] = {

    {"top_k", "0"},
    {"top_p", "1"},
    {"min_p", "0"},
    {"typical_p", "1"},
    {"repeat_penalty", "1"},
    {"presence_penalty", "0"},
    {"frequency_penalty", "0"},
    {NULL},
};

static const ChfRequestField llama_cpp_fields[] = {
    {"top_k", "0"},
    {"top_p", "1"},
    {"min_p", "0"},
    {"typical_p", "1"},
    {"top_n_sigma", "-1"},
    {"repeat_penalty", "1"},
    {"presence_penalty", "0"},
    {"frequency_penalty", "0"},
    {"dry_multiplier", "0"},
    {"xtc_probability", "0"},
    {"dynatemp_range", "0"},
    {"mirostat", "0"},
    {NULL},
};

static const ChfRequestField vllm_fields[] = {
    {"top_k", "0"},
    {"top_p", "1"},
    {"min_p", "0"},
    {"repetition_penalty", "1"},
    {"presence_penalty", "0"},
    {"frequency_penalty", "0"},
    {NULL},
};

static const ChfRequestField lm_studio_fields[] = {
    {"top_k", "0"},
    {"top_p", "1"},
    {"min_p", "0"},
    {"repeat_penalty", "1"},
    {"presence_penalty", "0"},
    {"frequency_penalty", "0"},
    {NULL},
};

#define REASONING_CAVEAT                                                                           \
    N_("Reasoning models refuse a temperature. Some take one with the extra field "                \
       "{\"reasoning_effort\": \"none\"}")

const ChfProvider chf_providers[] = {
    [CHF_API_OPENAI] =
        {
            .url = "https://api.openai.com/v1",
            .example_model = "gpt-4.1-mini",
            .caveat = REASONING_CAVEAT,
            .host = "api.openai.com",
            .key_variable = "OPENAI_API_KEY",
            .most_temperature = 2,
            .cap_key = "max_completion_tokens",
            .takes_n = TRUE,
            .takes_seed = TRUE,
            .fields = top_p_only,
        },
    /* Anyone can have a host under Azure's, so no variable is sent there unasked. */
    [CHF_API_AZURE] =
        {
            .caveat = N_("The address is https://NAME.openai.azure.com/openai/v1, and the model is "
                         "your deployment’s name. Reasoning models refuse a temperature"),
            .host = ".openai.azure.com",
            .key_header = "api-key: ",
            .most_temperature = 2,
            .cap_key = "max_completion_tokens",
            .takes_n = TRUE,
            .takes_seed = TRUE,
            .fields = top_p_only,
        },
    [CHF_API_ANTHROPIC] =
        {
            .dialect = CHF_DIALECT_ANTHROPIC,
            .url = "https://api.anthropic.com/v1",
            .example_model = "claude-haiku-4-5",
            .caveat = N_("Temperatures go up to 1, and models from Opus 4.7 and Sonnet 5 on refuse "
                         "any. There is no seed"),
            .host = "api.anthropic.com",
            .key_variable = "ANTHROPIC_API_KEY",
            .key_header = "x-api-key: ",
            .most_temperature = 1,
            .cap_key = "max_tokens",
            .section = "output_config",
        },
    [CHF_API_GEMINI] =
        {
            .url = "https://generativelanguage.googleapis.com/v1beta/openai",
            .example_model = "gemini-3.1-flash-lite",
            .caveat = N_("Newer models are reported to accept a temperature and ignore it, so "
                         "check it. Top-k cannot be turned off"),
            .host = "generativelanguage.googleapis.com",
            .key_variable = "GEMINI_API_KEY",
            .most_temperature = 2,
            .cap_key = "max_tokens",
            .lacks_type_lists = TRUE,
            .fields = top_p_only,
        },
    [CHF_API_DEEPSEEK] =
        {
            .url = "https://api.deepseek.com",
            .example_model = "deepseek-flash",
            .caveat = N_("Thinking is turned off, as it makes the model ignore the temperature"),
            .host = "api.deepseek.com",
            .key_variable = "DEEPSEEK_API_KEY",
            .most_temperature = 2,
            .cap_key = "max_tokens",
            .lacks_embeddings = TRUE,
            .lacks_schemas = TRUE,
            .fields = deepseek_fields,
        },
    /* A seed would shut out the upstreams that have none, as every field is required of them. */
    [CHF_API_OPENROUTER] =
        {
            .url = "https://openrouter.ai/api/v1",
            .example_model = "meta-llama/llama-3.3-70b-instruct",
            .caveat = N_("A change of upstream pauses an experiment. Pin one with the extra field "
                         "{\"provider\": {\"order\": [\"NAME\"]}}"),
            .host = "openrouter.ai",
            .key_variable = "OPENROUTER_API_KEY",
            .most_temperature = 2,
            .cap_key = "max_tokens",
            .fields = openrouter_fields,
            .section = "provider",
            .section_fields = openrouter_routing,
        },
    [CHF_API_OLLAMA] =
        {
            .dialect = CHF_DIALECT_OLLAMA,
            .url = "http://127.0.0.1:11434",
            .local = TRUE,
            .port = 11434,
            .telltale = {"system_fingerprint", "fp_ollama"},
            .cap_key = "num_predict",
            .takes_seed = TRUE,
            .fields = ollama_fields,
            .section = "options",
            .section_fields = ollama_options,
        },
    [CHF_API_LLAMA_CPP] =
        {
            .url = "http://127.0.0.1:8080/v1",
            .local = TRUE,
            .server_header = "llama.cpp",
            .telltale = {"timings.predicted_n"},
            .cap_key = "max_tokens",
            .takes_n = TRUE,
            .takes_seed = TRUE,
            .fields = llama_cpp_fields,
        },
    [CHF_API_VLLM] =
        {
            .url = "http://127.0.0.1:8000/v1",
            .local = TRUE,
            .telltale = {"prompt_logprobs"},
            .least_temperature = 0.01,
            .cap_key = "max_tokens",
            .takes_n = TRUE,
            .takes_seed = TRUE,
            .fields = vllm_fields,
        },
    [CHF_API_LM_STUDIO] =
        {
            .url = "http://127.0.0.1:1234/v1",
            .local = TRUE,
            .caveat = N_("In LM Studio itself, turn Min P Sampling off and set Context Overflow to "
                         "Stop at Limit. A request cannot"),
            .port = 1234,
            .cap_key = "max_tokens",
            .takes_seed = TRUE,
            .lacks_type_lists = TRUE,
            .fields = lm_studio_fields,
        },
    [CHF_API_COMPATIBLE] =
        {
            .caveat = N_("Only top-p is turned off. If the server has other samplers, turn them "
                         "off with extra fields"),
            .cap_key = "max_tokens",
            .takes_seed = TRUE,
            .fields = top_p_only,
        },
    [CHF_API_LLAMA_CPP_ANTHROPIC] =
        {
            .dialect = CHF_DIALECT_ANTHROPIC,
            .url = "http://127.0.0.1:8080/v1",
            .local = TRUE,
            .caveat = N_("This protocol carries no min-p, seed or schema to llama-server. Start it "
                         "with --min-p 0, or choose llama.cpp"),
            .key_header = "x-api-key: ",
            .server_header = "llama.cpp",
            .cap_key = "max_tokens",
            .fields = llama_cpp_fields,
            .section = "output_config",
        },
    [CHF_API_PERSON] = {0},
};

G_STATIC_ASSERT(G_N_ELEMENTS(chf_providers) == CHF_API_PERSON + 1);

const ChfProvider *chf_provider_at(const char *url) {
    g_autoptr(GUri) uri = g_uri_parse(url, G_URI_FLAGS_NONE, NULL);
    if (uri == NULL || g_uri_get_host(uri) == NULL) {
        return NULL;
    }
    g_autofree char *host = g_ascii_strdown(g_uri_get_host(uri), -1);
    for (const ChfProvider *each = chf_providers; each < chf_providers + CHF_N_APIS; each++) {
        if (each->host != NULL && (*each->host == '.' ? g_str_has_suffix(host, each->host)
                                                      : g_str_equal(host, each->host))) {
            return each;
        }
    }
    return NULL;
}

gboolean chf_provider_may_be_behind(const ChfProvider *provider, ChfApi api) {
    return provider->dialect == CHF_DIALECT_ANTHROPIC
               ? api == CHF_API_ANTHROPIC
               : api == CHF_API_OPENAI || api == CHF_API_COMPATIBLE;
}

ChfApi chf_api_for_address(ChfApi api, const char *url) {
    g_autoptr(GUri) uri = g_uri_parse(url, G_URI_FLAGS_NONE, NULL);
    const ChfProvider *owner = chf_provider_at(url);
    for (ChfApi other = 0; uri != NULL && other < CHF_N_APIS; other++) {
        const ChfProvider *provider = &chf_providers[other];
        if ((provider == owner || (provider->port != 0 && provider->port == g_uri_get_port(uri))) &&
            chf_provider_may_be_behind(provider, api)) {
            return other;
        }
    }
    return api;
}
