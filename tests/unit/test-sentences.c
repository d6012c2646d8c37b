#include "scoring/chf-sentences.h"

static void test_examples(void) {
    /* "|" marks each break. */
    static const char *const examples[] = {
        "It runs well. |No accidents! |Interested?",
        "I want $8,900.00 for it. |It does 12.5 km a litre.",
        "The price is 8900. |12 people asked.",
        "it is fine. |no rust. |trust me",
        "Ask Mr. Li, e.g. about owner no. 2. |He said no. |Really.",
        "New tyres, brakes etc. are in. |Oil etc. |All is done.",
        "He said \"it is mint.\" |It is (really!) |Yes.",
        "Well... maybe not... |No.",
        "1. New tyres\n|2. New brakes",
        "See cars.example.com for it?! |Good.",
        "I came 1st. |It is true. 😀 100",
        "这车崭新。|无事故！|你要吗？|要价7.5万，不能再低了",
        "他说：“保养好。”|油耗１２．５升。|嗯……还行吧。",
        "车况很好.|没有事故!|OK?",
        "...",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(examples); i++) {
        g_auto(GStrv) expected = g_strsplit(examples[i], "|", -1);
        g_autofree char *text = g_strjoinv("", expected);
        for (char **each = expected; *each != NULL; each++) {
            g_strstrip(*each);
        }
        g_auto(GStrv) sentences = chf_sentences_split(text);
        g_assert_cmpstrv(sentences, expected);
    }
}

static char *without_space(const char *text) {
    g_auto(GStrv) parts = g_strsplit_set(text, " \n", -1);
    return g_strjoinv("", parts);
}

static void test_nothing_is_lost_or_empty(void) {
    static const char *const bits[] = {"a", "Mr", "7", "车", ".", ".",  "。", "?",
                                       "…", "\"", "”", " ",  " ", "\n", "．", ")"};
    g_autoptr(GRand) chance = g_rand_new_with_seed(1);
    for (int round = 0; round < 5000; round++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int i = round % 14; i > 0; i--) {
            g_string_append(text, bits[g_rand_int_range(chance, 0, G_N_ELEMENTS(bits))]);
        }
        g_auto(GStrv) sentences = chf_sentences_split(text->str);
        g_autofree char *joined = g_strjoinv("", sentences);
        g_autofree char *kept = without_space(joined);
        g_autofree char *all = without_space(text->str);
        g_assert_cmpstr(kept, ==, all);
        g_assert_false(g_strv_contains((const char *const *)sentences, ""));
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sentences/examples", test_examples);
    g_test_add_func("/sentences/nothing-lost", test_nothing_is_lost_or_empty);
    return g_test_run();
}
