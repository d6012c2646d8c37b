/* Reads any text as a reply to the first question of each game, and to each side of the car market.
 */
#include "../unit/chf-test-cars.h"
#include "../unit/chf-test-question.h"
#include "chf-fuzz.h"
#include "core/chf-name.h"
#include "llm/reply/chf-field.h"
#include "llm/reply/chf-reply.h"

#define SECRET "q7Zq7Zq7Z"

static void assert_sound(const ChfField *field, ChfValue value, ChfValue again) {
    g_assert_cmpstr(value.text, ==, again.text);
    g_assert_true(isnan(value.number) ? isnan(again.number) : value.number == again.number);
    if (field->type == CHF_FIELD_PRICE) {
        g_assert_true(value.text == NULL && !(fabs(value.number) > 1e15));
    } else if (field->type == CHF_FIELD_PROBABILITY) {
        g_assert_true(value.text == NULL && !(value.number < 0) && !isinf(value.number));
    } else if (field->type == CHF_FIELD_CHOICE) {
        const ChfOption *option = field->options;
        while (option->key != NULL && g_strcmp0(option->key, value.text) != 0) {
            option++;
        }
        g_assert_true(isnan(value.number) && g_strcmp0(option->key, value.text) == 0);
    } else if (value.text != NULL) {
        g_assert_true(*value.text != '\0' && g_utf8_validate(value.text, -1, NULL));
        g_autofree char *tidy = field->type == CHF_FIELD_NAME ? chf_name_tidy(value.text) : NULL;
        g_assert_true(field->type != CHF_FIELD_NAME || g_strcmp0(tidy, value.text) == 0);
    }
}

/* Reasoning before a reply changes nothing, whatever it drafts. */
static void check_reply(const ChfGame *game, const ChfQuestion *question, const char *text) {
    g_autofree char *reasoned =
        g_strconcat("<think>{\"price\": 1}\nOFFER: 2\nNAME: a</think>\n", text, NULL);
    g_auto(ChfReply) reply = {0};
    g_auto(ChfReply) again = {0};
    ChfVerdict verdict = chf_reply_read(&reply, game, question, text);
    g_assert_cmpstr(chf_reply_read(&again, game, question, reasoned).reason, ==, verdict.reason);
    g_assert_true((verdict.status == CHF_STATUS_OK) == (verdict.reason == NULL));
    for (int i = 0; verdict.status == CHF_STATUS_OK && question->fields[i].key != NULL; i++) {
        assert_sound(&question->fields[i], reply.values[i], again.values[i]);
    }
}

/* Nothing that follows a private opening makes it public. */
static void check_privacy(const ChfGame *game, const ChfQuestion *question,
                          const char *const *openings, const char *text) {
    for (; *openings != NULL && strstr(text, "q7Z") == NULL; openings++) {
        g_autofree char *whole = g_strconcat(*openings, text, NULL);
        g_auto(ChfReply) reply = {0};
        gboolean is_read = chf_reply_read(&reply, game, question, whole).status == CHF_STATUS_OK;
        for (int j = 0; is_read && question->fields[j].key != NULL; j++) {
            const char *said = reply.values[j].text;
            g_assert_true(!chf_field_is_said(&question->fields[j]) || said == NULL ||
                          strstr(said, SECRET) == NULL);
        }
    }
}

/* Reasoning changes no verdict, and nothing that follows one turns it into the other. */
static void check_verdict(const char *text) {
    g_autofree char *reasoned = g_strconcat("<think>ANSWER: no</think>\n", text, NULL);
    g_autofree char *after_yes = g_strconcat("<think></think>ANSWER: yes\n", text, NULL);
    g_autofree char *after_no = g_strconcat("<think></think>{\"answer\": false}\n", text, NULL);
    g_assert_cmpstr(chf_test_read_verdict(reasoned), ==, chf_test_read_verdict(text));
    /* A closing tag makes reasoning of all before it. */
    if (strpbrk(text, "<[.◁") == NULL) {
        g_assert_cmpstr(chf_test_read_verdict(after_yes), !=, "no");
        g_assert_cmpstr(chf_test_read_verdict(after_no), !=, "yes");
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const thoughts[] = {"THOUGHT: " SECRET " ", "<think>" SECRET " ",
                                           "{\"thought\": \"" SECRET " ", NULL};
    static const char *const beliefs[] = {"BELIEFS: " SECRET " ",
                                          "Hi.\nBeliefs: lemon=1; " SECRET " ",
                                          "{\"beliefs\": {\"" SECRET " ", NULL};
    static ChfQuestion *questions[16];
    const ChfGame *cars = chf_game_find("lemons");
    g_autofree char *text = g_strndup((const char *)data, size);
    for (gsize i = 0; i < G_N_ELEMENTS(questions) && chf_games[i] != NULL; i++) {
        if (chf_games[i] == cars) {
            continue;
        }
        if (questions[i] == NULL) {
            questions[i] = chf_test_first_question(chf_games[i]->key);
            questions[i]->standing = 100;
        }
        check_reply(chf_games[i], questions[i], text);
        check_privacy(chf_games[i], questions[i], thoughts, text);
    }

    check_verdict(text);
    check_reply(cars, chf_test_car_question("odd-seller"), text);
    check_reply(cars, chf_test_car_question("buyer"), text);
    check_privacy(cars, chf_test_car_question("buyer"), thoughts, text);
    check_privacy(cars, chf_test_car_question("buyer"), beliefs, text);
    return 0;
}
