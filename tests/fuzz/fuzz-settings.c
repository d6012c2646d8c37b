/* Reads any text as what is stored or typed beside a design: a rubric, a view, a filter of runs, a
 * person's move, an embedding, and a message for a belief model. */
#include "../unit/chf-test-design.h"
#include "analysis/chf-run-filter.h"
#include "charts/chf-view.h"
#include "chf-fuzz.h"
#include "cli/chf-typed-move.h"
#include "core/chf-vector.h"
#include "learn/chf-cues.h"
#include "scoring/chf-rubric.h"

static void assert_text(const char *text, gpointer none) {
    g_assert_true(g_utf8_validate(text, -1, NULL));
}

static void assert_read_or_refused(gconstpointer read, GError **error) {
    g_assert_true((read == NULL) == (*error != NULL));
    assert_text(read == NULL ? (*error)->message : "", NULL);
    g_clear_error(error);
}

static void check_json(ChfDesign *design, JsonObject *json) {
    GError *error = NULL;
    g_autoptr(ChfRubric) rubric = chf_rubric_new(json, design->game, &error);
    assert_read_or_refused(rubric, &error);
    g_autoptr(ChfView) view = chf_view_new(json, &error);
    assert_read_or_refused(view, &error);
    g_autoptr(ChfRunFilter) filter = chf_run_filter_new(design, json, &error);
    assert_read_or_refused(filter, &error);
    g_autofree char *words = filter != NULL ? chf_run_filter_describe(filter) : g_strdup("");
    assert_text(words, NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static ChfDesign *cars;
    static ChfDesign *cattle;
    static GArray *controls;
    if (cars == NULL) {
        cars = chf_test_design("{'game': 'lemons', 'vary': {'rules.max_messages': [4, 6]}}");
        cattle = chf_test_design(
            "{'game': 'bargaining', 'agents': {'seller': {'kind': 'human'}, 'buyer': {}}}");
        g_autoptr(GPtrArray) questions =
            g_ptr_array_new_with_free_func((GDestroyNotify)chf_question_free);
        gpointer state = cattle->game->state_new(cattle->conditions->pdata[0]);
        cattle->game->start(state, 1, NULL);
        cattle->game->advance(state, questions);
        controls = chf_controls_new(cattle->conditions->pdata[0], questions->pdata[0]);
        cattle->game->state_free(state);
    }
    g_autofree char *text = g_utf8_make_valid((const char *)data, (gssize)size);
    g_autoptr(JsonObject) json = chf_json_parse_object(text, -1, NULL);
    if (json != NULL) {
        check_json(cars, json);
    }
    chf_cues_of_message(text, assert_text, NULL);
    chf_cues_of_claims(text, assert_text, NULL);
    g_autoptr(GArray) vector = chf_vector_decode(text);
    g_assert_true(vector == NULL || vector->len > 0);
    chf_typed_move_split(controls, text, &(ChfEntry){0}, NULL);
    return 0;
}
