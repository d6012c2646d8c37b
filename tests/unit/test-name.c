#include "core/chf-name.h"
#include "core/chf-random.h"

#define STREAM 20260101

static void test_tidying(void) {
    static const char *const cases[][2] = {
        {"  Night   lamp\n", "Night lamp"},
        {"Ｇｌｏｗ\u3000灯", "Glow 灯"},
        {"Gl\u200bow", "Glow"},
        {"", NULL},
        {"\u200b ", NULL},
        {"two\nlines", NULL},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *tidy = chf_name_tidy(cases[i][0]);
        g_assert_cmpstr(tidy, ==, cases[i][1]);
    }
}

static void test_length_is_in_characters(void) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int length = 1; length <= CHF_NAME_MAX_CHARACTERS + 1; length++) {
        g_autofree char *tidy = chf_name_tidy(g_string_append(text, "灯")->str);
        g_assert_cmpint(tidy != NULL, ==, length <= CHF_NAME_MAX_CHARACTERS);
    }
}

static void test_folding(void) {
    g_autofree char *one = chf_name_fold("STRASSE É");
    g_autofree char *other = chf_name_fold("straße e\u0301");
    g_assert_cmpstr(one, ==, other);
}

/* A name is tidied when it is read and again when it is played, and must stay the same name. */
static void test_tidying_twice_changes_nothing(void) {
    static const char *const pieces[] = {"e", " ", "\u200b", "\u0301", "\u00a8", "\u3000", "ﬁ"};
    for (guint i = 0; i < 3000; i++) {
        g_autoptr(GString) text = g_string_new("e");
        for (guint j = 0; j < 6; j++) {
            guint64 bits = chf_random_at(chf_stream_branch(STREAM, i), j);
            g_string_append(text, pieces[chf_random_below(bits, G_N_ELEMENTS(pieces))]);
        }
        g_autofree char *once = chf_name_tidy(text->str);
        g_autofree char *twice = chf_name_tidy(once);
        g_assert_cmpstr(once, ==, twice);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/name/tidying", test_tidying);
    g_test_add_func("/name/length", test_length_is_in_characters);
    g_test_add_func("/name/folding", test_folding);
    g_test_add_func("/name/idempotent", test_tidying_twice_changes_nothing);
    return g_test_run();
}
