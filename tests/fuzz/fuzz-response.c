/* Reads any body as each provider's response. */
#include "chf-fuzz.h"
#include "core/chf-vector.h"
#include "llm/chf-response.h"

static void assert_text(const char *text) {
    g_assert_true(text == NULL || g_utf8_validate(text, -1, NULL));
}

static void assert_count(double count) {
    g_assert_true(isnan(count) || (count >= 0 && isfinite(count)));
}

static void check(const char *body, ChfApi api, long status) {
    g_autoptr(ChfCall) call = chf_call_new();
    call->api = api;
    call->response = g_strdup(body);
    ChfResponse response = chf_response_read(call, &(ChfHttpHead){status, .retry_after = -1});

    gboolean is_ok = call->status == CHF_STATUS_OK;
    gboolean is_answered = response.kind == CHF_RESPONSE_ANSWERED;
    g_assert_true(is_answered == (call->status != CHF_STATUS_TRANSPORT_ERROR));
    g_assert_true(is_ok ? status == 200 && call->reply != NULL : call->reason != NULL);
    g_assert_true(!is_answered || response.maybe_billed || status / 100 == 4);
    g_assert_cmpuint(response.api, <, CHF_N_APIS);
    assert_text(call->reply);
    assert_text(call->reasoning);
    assert_text(call->reason);
    assert_text(call->returned_model);
    assert_count(call->input_tokens);
    assert_count(call->output_tokens);
    assert_count(response.billed_input);
    assert_count(response.stated_usd);
}

static void check_embedding(const char *body, ChfApi api) {
    g_autoptr(ChfCall) call = chf_call_new();
    call->api = api;
    call->purpose = g_strdup(CHF_PURPOSE_EMBED);
    call->response = g_strdup(body);
    chf_response_read(call, &(ChfHttpHead){200, .retry_after = -1});
    g_assert_true((call->status == CHF_STATUS_OK) == (call->reading != NULL));
    if (call->reading != NULL) {
        g_autoptr(JsonObject) reading = chf_json_parse_object(call->reading, -1, NULL);
        g_autoptr(GArray) vector =
            chf_vector_decode(chf_json_as_string(chf_json_at(reading, "vector")));
        g_assert_cmpfloat_with_epsilon(chf_vector_similarity(vector, vector), 1, 1e-6);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const long faults[] = {400, 401, 402, 429, 500, 529};
    g_autofree char *body = g_utf8_make_valid((const char *)data, (gssize)size);
    for (ChfApi api = 0; api < CHF_N_APIS; api++) {
        check(body, api, 200);
        check(body, api, faults[(size + api) % G_N_ELEMENTS(faults)]);
    }
    check_embedding(body, CHF_API_OPENAI);
    check_embedding(body, CHF_API_OLLAMA);
    return 0;
}
