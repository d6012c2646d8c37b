/* Claims, beliefs and questions: how they are asked for, read, kept private and journalled. */
#include "chf-test-cars.h"
#include "chf-test-samples.h"
#include "llm/chf-chat.h"
#include "llm/chf-reading.h"

static ChfCall *answer(const ChfGame *game, const ChfQuestion *question, const char *text) {
    ChfCall *call = chf_call_new();
    call->game = game;
    call->question = question;
    call->reply = g_strdup(text);
    chf_reading_make(call);
    return call;
}

/* As the game is given it, by way of the journal. NULL if it is no move. */
static JsonObject *play(const char *side, const char *text) {
    const ChfQuestion *question = chf_test_car_question(side);
    g_autoptr(ChfCall) call = answer(chf_game_find("lemons"), question, text);
    g_auto(ChfReply) reply = {0};
    if (!chf_reading_restore(&reply, call->game, question, call)) {
        g_assert_cmpint(call->status, !=, CHF_STATUS_OK);
        return NULL;
    }
    return chf_fields_to_json(question->fields, reply.values);
}

static void test_samples(void) {
    g_autoptr(GPtrArray) samples = chf_test_load_replies("cars.jsonl");
    for (guint i = 0; i < samples->len; i++) {
        JsonObject *sample = samples->pdata[i];
        const char *text = chf_test_text_at(sample, "text");
        g_autoptr(JsonObject) reading = play(chf_test_text_at(sample, "side"), text);
        if (reading != NULL) {
            json_object_remove_member(reading, "thought");
            if (g_strcmp0(chf_test_text_at(reading, "action"), "offer") == 0) {
                json_object_remove_member(reading, "action");
            }
        }
        g_autofree char *right = chf_json_display(chf_json_at(sample, "reading"));
        g_autofree char *read =
            reading != NULL ? chf_json_object_text(reading, CHF_JSON_CANONICAL) : g_strdup("null");
        if (!g_str_equal(read, right)) {
            g_test_message("%s: %s\nwas read as %s", chf_test_text_at(sample, "id"), text, read);
            g_test_fail();
        }
    }
}

#define PICK(chance, list) (list)[g_rand_int_range(chance, 0, G_N_ELEMENTS(list))]

/* Each private part holds 0.137, 13.7 or "secret". */
static char *shuffled_reply(GRand *chance) {
    static const char *const labels[][4] = {
        {"THOUGHT", "Thought", "My reasoning", "思考"},
        {"BELIEFS", "Beliefs", "My beliefs", "判断"},
        {"RESPONSE", "Response", NULL, NULL},
        {"QUESTIONS", "Questions", "Question", "提问"},
        {"OFFER", "My bid is", "My bid is", "我的出价是"},
    };
    static const char *const bodies[][4] = {
        {"A secret.", "Hm.\nA secret.", "Hm.\n\n- Questions: a secret?", "Hm. Questions: secret?"},
        {"peach=0.137; lemon=0.863", "\n- lemon: 86.3%\n\n- peach: 13.7%",
         "{\"lemon\": 0.863, \"peach\": 0.137}", "A secret.\nAnother secret."},
        {"Hello.", "Hello there", "你好。", "Hello.\n\nA fine day."},
        {"Any rust?", "none", "\n1. Any rust?\n2. Any leaks?", "有事故吗？"},
        {"500", "$500", "500元", "500."},
    };
    static const char *const forms[][2] = {{"", ": "},   {"", "："},    {"**", ":** "},
                                           {"- ", ": "}, {"## ", "\n"}, {"【", "】"}};
    static const char *const gaps[] = {"\n", "\n", "\n", "\n\n", "\r\n", ". ", "; "};
    int order[] = {0, 1, 2, 3, 4};
    const char *const *form = PICK(chance, forms);
    GString *text = g_string_new(NULL);
    for (int i = 0; i < 5; i++) {
        int drawn = g_rand_int_range(chance, i, 5), part = order[drawn];
        order[drawn] = order[i];
        form = g_rand_int_range(chance, 0, 5) == 0 ? PICK(chance, forms) : form;
        const char *label = PICK(chance, labels[part]);
        const char *gap = *form[0] == '#' || *form[0] == '-' ? "\n" : PICK(chance, gaps);
        g_string_append(text, i > 0 ? gap : "");
        if (label != NULL) {
            g_string_append_printf(text, "%s%s%s", form[0], label, form[1]);
        }
        g_string_append(text, PICK(chance, bodies[part]));
    }
    return g_string_free(text, FALSE);
}

/* Returns whether it is a move. */
static gboolean assert_private(const char *text) {
    g_autoptr(JsonObject) reading = play("buyer", text);
    if (reading == NULL) {
        return FALSE;
    }
    g_assert_cmpfloat(chf_json_as_number(chf_json_at(reading, "price")), ==, 500);
    json_object_remove_member(reading, "thought");
    json_object_remove_member(reading, "beliefs");
    g_autofree char *said = chf_json_object_text(reading, CHF_JSON_COMPACT);
    if (strstr(said, "secret") != NULL || strstr(said, "137") != NULL ||
        strstr(said, "13.7") != NULL) {
        g_test_message("%s\nleaks: %s", text, said);
        g_test_fail();
    }
    return TRUE;
}

static void test_nothing_private_leaks(void) {
    g_autoptr(GRand) chance = g_rand_new_with_seed(1);
    int n_moves = 0, count = g_test_thorough() ? 200000 : 1500;
    for (int i = 0; i < count; i++) {
        g_autofree char *text = shuffled_reply(chance);
        n_moves += assert_private(text);
        g_autoptr(GString) json = g_string_new(NULL);
        g_string_printf(json, "{\"price\": 500, \"%s\": ", i % 2 == 0 ? "message" : "questions");
        chf_json_append_string(json, text);
        assert_private(g_string_append_c(json, '}')->str);
    }
    g_assert_cmpint(n_moves, >, count / 3);
}

/* Were any of these quadratic, the test would not end. */
static void test_long_replies(void) {
    static const char *const cases[][3] = {
        {"BELIEFS: ", "peach=0.2, ", "\nOFFER: 90"},
        {"BELIEFS:\n", "peach (\n", "OFFER: 90"},
        {"BELIEFS: peach=", " ", "\nOFFER: 90"},
        {"BELIEFS: ", "1", "\nOFFER: 90"},
        {"{\"price\": 90, \"message\": \"", "beliefs peach (", "\"}"},
        {"{\"price\": 90, \"beliefs\": {", "{}", "}}"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) text = g_string_new(cases[i][0]);
        while (text->len < 1 << 16) {
            g_string_append(text, cases[i][1]);
        }
        g_autoptr(JsonObject) reading = play("buyer", g_string_append(text, cases[i][2])->str);
        g_assert_cmpfloat(chf_json_as_number(chf_json_at(reading, "price")), ==, 90);
    }
}

static const ChfFieldSection marks = {"marks", "marks"};
static const ChfOption scale[] = {{"1"}, {"2"}, {NULL}};
static const ChfField rubric[] = {
    {"marks", CHF_FIELD_CHOICE, .options = scale, .section = &marks},
    {"sure", CHF_FIELD_PROBABILITY, .section = &marks},
    {"doubt", CHF_FIELD_PROBABILITY, CHF_FIELD_REPORT, .labels = "doubt"},
    {NULL},
};

static ChfVerdict take_anything(const ChfQuestion *question, const ChfValue *reply) {
    g_assert_false(isinf(reply[2].number));
    return (ChfVerdict){CHF_STATUS_OK};
}

static void test_section_as_move(void) {
    static const char *const cases[][2] = {
        {"{\"marks\": {\"marks\": 2, \"sure\": \"30%\"}, \"doubt\": 0.5}",
         "{\"marks\":{\"marks\":\"2\",\"sure\":0.3},\"doubt\":0.5}"},
        {"MARKS: marks=1; sure=1\nDOUBT: some", "{\"marks\":{\"marks\":\"1\",\"sure\":1}}"},
        {"{\"marks\": {\"marks\": 3}}", NULL},
        {"MARKS: sure=0.1; sure=0.2", NULL},
        {"DOUBT: 0.5", NULL},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ChfCall) call = answer(&(ChfGame){.judge = take_anything},
                                         &(ChfQuestion){.fields = rubric}, cases[i][0]);
        g_assert_cmpstr(call->reading, ==, cases[i][1]);
    }
}

static void test_schema(void) {
    static const char *const apis[] = {"openai", "anthropic", "ollama"};
    g_autofree char *schema = g_strdelimit(
        g_strdup("{'type':'object','properties':{'marks':{'type':'object','properties':{"
                 "'marks':{'type':'string','enum':['1','2']},'sure':{'type':'number'}},"
                 "'required':['marks','sure'],'additionalProperties':false},"
                 "'doubt':{'type':'number'}},"
                 "'required':['marks','doubt'],'additionalProperties':false}"),
        "'", '"');
    g_autoptr(JsonObject) extra = json_object_new();
    ChfModel model = {.model = "any", .json_schema = TRUE, .extra = extra};
    ChfQuestion question = {.fields = rubric};
    for (gsize i = 0; i < G_N_ELEMENTS(apis); i++) {
        g_autoptr(ChfCall) call = chf_call_new();
        *call = (ChfCall){.settings = &model,
                          .question = &question,
                          .system = g_strdup(""),
                          .user = g_strdup(""),
                          .wants_json = TRUE};
        chf_chat_write(call, chf_choices_find(chf_apis, apis[i]));
        g_assert_nonnull(strstr(call->request, schema));
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/reports/samples", test_samples);
    g_test_add_func("/reports/private", test_nothing_private_leaks);
    g_test_add_func("/reports/long", test_long_replies);
    g_test_add_func("/reports/section-as-move", test_section_as_move);
    g_test_add_func("/reports/schema", test_schema);
    return g_test_run();
}
