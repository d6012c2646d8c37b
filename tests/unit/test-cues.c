#include "core/chf-random.h"
#include "learn/chf-cues.h"

#include <string.h>

static void list_cue(const char *cue, gpointer list) {
    g_assert_true(g_utf8_validate(cue, -1, NULL));
    g_assert_null(strchr(cue, '\n'));
    g_string_append_printf(list, "%s|", cue);
}

static char *cues_of(const char *message) {
    GString *list = g_string_new("|");
    chf_cues_of_message(message, list_cue, list);
    return g_string_free(list, FALSE);
}

static void test_runs_of_words(void) {
    static const char *const cases[][2] = {
        {"Like NEW. Engine: sound", "|like|new|like new|engine|sound|engine sound|"},
        {"80,000 km\nＯＫ", "|80,000|km|80,000 km|ok|"},
        {"车况好，A级", "|车|况|车况|好|况好|车况好|a|级|a 级|"},
        {"isn’t rusty", "|isn't|¬rusty|isn't rusty|"},
        {"?! ", "|"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *cues = cues_of(cases[i][0]);
        g_assert_cmpstr(cues, ==, cases[i][1]);
    }
}

static void test_negation(void) {
    static const char *const cases[][3] = {
        /* A message, a cue that it has, and one that it has not. */
        {"It is not accident-free", "|¬accident free|", "|accident free|"},
        {"No, it is accident free", "|accident free|", "|¬accident free|"},
        {"It has no rust but a dent", "|dent|", "|rust|"},
        {"no rust no dents", "|¬dents|", "|dents|"},
        {"It is not without rust", "|rust|", "|¬rust|"},
        {"Not only clean", "|clean|", "|¬clean|"},
        {"无事故无泡水", "|¬泡水|", "|事故|"},
        {"不是无事故", "|事故|", "|¬事故|"},
        {"车况非常好", "|好|", "|¬好|"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *cues = cues_of(cases[i][0]);
        g_assert_nonnull(strstr(cues, cases[i][1]));
        g_assert_null(strstr(cues, cases[i][2]));
    }
}

/* A message cannot pass for a claim, or break the lines of a stored model. */
static void test_any_text(void) {
    static const char *const parts[] = {
        "[",  "]", "=",        "\n",   " ",   "'", ",",  "1",
        "不", "¬", "\xcc\x81", "\xff", "not", "😀", "\r", "aaaaaaaaaaaaaaaaaaaaaaaaa"};
    for (guint64 i = 0; i < 500; i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (guint64 j = 0; j < 12; j++) {
            g_string_append(text,
                            parts[chf_random_below(chf_random_at(i, j), G_N_ELEMENTS(parts))]);
        }
        g_autofree char *cues = cues_of(text->str);
        g_assert_null(strchr(cues, '['));
        g_assert_null(strstr(cues, "||"));
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cues/runs-of-words", test_runs_of_words);
    g_test_add_func("/cues/negation", test_negation);
    g_test_add_func("/cues/any-text", test_any_text);
    return g_test_run();
}
