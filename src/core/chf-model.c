#include "core/chf-model.h"

#include "core/chf-error.h"
#include "core/chf-number.h"

#include <glib/gi18n.h>

const ChfParam chf_model_params[] = {
    {"api", N_("Provider"), N_("Sets the protocol, and which hidden samplers are turned off"),
     CHF_PARAM_CHOICE, CHF_PARAM_FIXED, "\"openai\"", .choices = chf_apis,
     .offset = offsetof(ChfModel, api)},
    {"url", N_("Address"), N_("The base of the server’s API"), CHF_PARAM_TEXT,
     CHF_PARAM_FIXED | CHF_PARAM_UNFROZEN, "\"\"", .offset = offsetof(ChfModel, url)},
    {"model", N_("Model"), N_("The name that the server knows it by"), CHF_PARAM_TEXT, 0, "\"\"",
     .offset = offsetof(ChfModel, model)},
    {"max_in_flight", N_("Calls at once"), N_("How many calls the server is sent at a time"),
     CHF_PARAM_INTEGER, CHF_PARAM_FIXED | CHF_PARAM_UNFROZEN, "4", 1, 10000, 1,
     .offset = offsetof(ChfModel, max_in_flight)},
    {"max_tokens", N_("Longest reply"), N_("In tokens. A reply that reaches it is not played"),
     CHF_PARAM_INTEGER, 0, "512", 1, 1000000, 64, .offset = offsetof(ChfModel, max_tokens)},
    {"usd_per_million_input", N_("Input price"), N_("US dollars per million tokens"),
     CHF_PARAM_NUMBER, CHF_PARAM_OPTIONAL | CHF_PARAM_FIXED | CHF_PARAM_UNFROZEN, "null", 0, 100000,
     0.05, .offset = offsetof(ChfModel, usd_per_million_input)},
    {"usd_per_million_output", N_("Output price"), N_("US dollars per million tokens"),
     CHF_PARAM_NUMBER, CHF_PARAM_OPTIONAL | CHF_PARAM_FIXED | CHF_PARAM_UNFROZEN, "null", 0, 100000,
     0.05, .offset = offsetof(ChfModel, usd_per_million_output)},
    {"requests_per_minute", N_("Requests a minute"), N_("The most to send, evenly spaced"),
     CHF_PARAM_NUMBER, CHF_PARAM_OPTIONAL | CHF_PARAM_FOLDED | CHF_PARAM_FIXED | CHF_PARAM_UNFROZEN,
     "null", 0.1, 1e7, 10, .offset = offsetof(ChfModel, requests_per_minute)},
    {"timeout_seconds", N_("Time limit"),
     N_("Seconds to wait for an answer before sending the call again"), CHF_PARAM_NUMBER,
     CHF_PARAM_FOLDED | CHF_PARAM_FIXED | CHF_PARAM_UNFROZEN, "600", 0.1, 86400, 30,
     .offset = offsetof(ChfModel, timeout_seconds)},
    {"json_schema", N_("Enforce JSON"),
     N_("Have the server hold JSON replies to their schema. Not every model can"),
     CHF_PARAM_BOOLEAN, CHF_PARAM_FOLDED, "true", .offset = offsetof(ChfModel, json_schema)},
    {"extra", N_("Extra request fields"), N_("JSON that is added to every request"),
     CHF_PARAM_OBJECT, CHF_PARAM_FOLDED, "{}", .offset = offsetof(ChfModel, extra)},
    {NULL},
};

static gboolean check_url(const char *url, const char *model_path, GError **error) {
    g_autofree char *path = chf_path_join(model_path, "url");
    g_autoptr(GUri) uri = g_uri_parse(url, G_URI_FLAGS_NONE, NULL);
    if (uri == NULL || g_uri_get_host(uri) == NULL || *g_uri_get_host(uri) == '\0' ||
        !g_strv_contains((const char *[]){"http", "https", NULL}, g_uri_get_scheme(uri))) {
        return chf_refuse_key(error, path, _("must be an address that begins http:// or https://"));
    }
    if (g_uri_get_userinfo(uri) != NULL || g_uri_get_query(uri) != NULL ||
        g_uri_get_fragment(uri) != NULL) {
        return chf_refuse_key(error, path,
                              _("must have no password, “?” or “#”: a design never holds a key"));
    }
    return TRUE;
}

/* An extra field must not quietly replace the treatment. */
static gboolean check_extra(const ChfModel *model, const char *model_path, GError **error) {
    static const char *const ours[][11] = {
        [CHF_DIALECT_OPENAI] = {"model", "messages", "temperature", "seed", "n", "stream",
                                "max_tokens", "n_predict", "max_completion_tokens",
                                "response_format"},
        [CHF_DIALECT_ANTHROPIC] = {"model", "messages", "system", "temperature", "stream",
                                   "max_tokens", "output_config.format"},
        [CHF_DIALECT_OLLAMA] = {"model", "messages", "temperature", "seed", "stream", "format",
                                "num_predict", "options.temperature", "options.seed",
                                "options.num_predict"},
    };
    const ChfProvider *provider = &chf_providers[model->api];
    g_autofree char *path = chf_path_join(model_path, "extra");
    for (const char *const *key = ours[provider->dialect]; *key != NULL; key++) {
        if (chf_json_at(model->extra, *key) != NULL) {
            return chf_refuse_key(error, path, _("cannot set “%s”, which Chaffer sends itself"),
                                  *key);
        }
    }
    JsonNode *section =
        provider->section != NULL ? chf_json_at(model->extra, provider->section) : NULL;
    return section == NULL || JSON_NODE_HOLDS_OBJECT(section) ||
           chf_refuse_key(error, path, _("“%s” must be an object, in braces"), provider->section);
}

JsonObject *chf_model_resolve(const char *key, JsonObject *given, GError **error) {
    g_autofree char *path = chf_path_join("models", key);
    g_autoptr(JsonObject) resolved = json_object_new();
    if (!chf_params_resolve(chf_model_params, given, path, resolved, error) ||
        !chf_params_check_unknown(given, resolved, path, error)) {
        return NULL;
    }
    ChfModel model = {0};
    chf_params_read(chf_model_params, resolved, &model);
    if (*model.model == '\0') {
        json_object_set_string_member(resolved, "model", key);
    }
    if (*model.url == '\0' && chf_providers[model.api].url != NULL) {
        model.url = chf_providers[model.api].url;
        json_object_set_string_member(resolved, "url", model.url);
    }
    gboolean sound = check_url(model.url, path, error) && check_extra(&model, path, error);
    return sound ? g_steal_pointer(&resolved) : NULL;
}

gboolean chf_model_check_temperature(const ChfModel *model, double temperature, const char *path,
                                     GError **error) {
    ChfApi api = chf_api_for_address(model->api, model->url);
    const ChfProvider *owner = chf_provider_at(model->url);
    if (owner != NULL && temperature > owner->most_temperature) {
        g_autofree char *most = chf_number_text(owner->most_temperature);
        return chf_refuse_key(error, path, _("%s takes no temperature above %s"),
                              _(chf_apis[owner - chf_providers].label), most);
    }
    if (temperature > 0 && temperature < chf_providers[api].least_temperature) {
        g_autofree char *least = chf_number_text(chf_providers[api].least_temperature);
        return chf_refuse_key(error, path, _("%s silently alters temperatures between 0 and %s"),
                              _(chf_apis[api].label), least);
    }
    return TRUE;
}

gboolean chf_model_check_embeds(const ChfModel *model, const char *path, GError **error) {
    const ChfProvider *provider = &chf_providers[model->api];
    if (provider->dialect == CHF_DIALECT_ANTHROPIC || provider->lacks_embeddings) {
        return chf_refuse_key(error, path, _("the provider of “%s”, %s, gives no embeddings"),
                              model->key, _(chf_apis[model->api].label));
    }
    for (const char *const *key = (const char *[]){"input", "encoding_format", NULL}; *key != NULL;
         key++) {
        if (json_object_has_member(model->extra, *key)) {
            return chf_refuse_key(error, path, _("the extra fields of “%s” cannot set “%s”"),
                                  model->key, *key);
        }
    }
    return TRUE;
}

gboolean chf_model_check_cap(const ChfModel *model, double budget_usd, GError **error) {
    return isnan(budget_usd) || chf_model_is_priced(model) ||
           chf_refuse_key(error, "budget_usd",
                          _("a cap cannot be kept while a price of the model “%s” is unknown; "
                            "give its usd_per_million_input and usd_per_million_output"),
                          model->key);
}

static double cost_of(double tokens, double usd_per_million) {
    return usd_per_million == 0 ? 0 : tokens * usd_per_million;
}

double chf_model_cost(const ChfModel *model, double input_tokens, double output_tokens) {
    return (cost_of(input_tokens, model->usd_per_million_input) +
            cost_of(output_tokens, model->usd_per_million_output)) /
           1e6;
}

double chf_model_worst_cost(const ChfModel *model, gsize request_bytes) {
    return chf_model_cost(model, (double)request_bytes, (double)model->max_tokens);
}
