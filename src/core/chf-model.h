/* A language model behind a server. */
#pragma once

#include "core/chf-game.h"
#include "core/chf-provider.h"

struct ChfModel {
    const char *key; /* its name in the design */
    int api;         /* ChfApi */
    const char *url;
    const char *model;
    gint64 max_in_flight;
    double requests_per_minute; /* NAN: no limit */
    double timeout_seconds;
    gint64 max_tokens;
    double usd_per_million_input, usd_per_million_output; /* NAN: unknown */
    gboolean json_schema;
    JsonObject *extra;
};

extern const ChfParam chf_model_params[];

/* Checks an entry of a design's `models`, and gives it with every default filled in. */
JsonObject *chf_model_resolve(const char *key, JsonObject *given, GError **error);

/* Refuses a temperature that the model's server is known to refuse or to alter. */
gboolean chf_model_check_temperature(const ChfModel *model, double temperature, const char *path,
                                     GError **error);

/* Refuses, as the setting at `path`, a model that cannot be asked for embeddings. */
gboolean chf_model_check_embeds(const ChfModel *model, const char *path, GError **error);

/* Refuses a cap, unless it is NAN, on a model whose price is unknown. */
gboolean chf_model_check_cap(const ChfModel *model, double budget_usd, GError **error);

/* NAN where a price or a count is unknown, unless the model is free. */
double chf_model_cost(const ChfModel *model, double input_tokens, double output_tokens);

/* The most that a request can cost: no token is shorter than a byte. */
double chf_model_worst_cost(const ChfModel *model, gsize request_bytes);

static inline gboolean chf_model_is_priced(const ChfModel *model) {
    return !isnan(chf_model_cost(model, 1, 1));
}
