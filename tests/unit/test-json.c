#include "core/chf-error.h"
#include "core/chf-json.h"
#include "core/chf-number.h"
#include "core/chf-random.h"

#include <math.h>

#define STREAM 20260101

static JsonObject *parse_member(const char *value, GError **error) {
    g_autofree char *text = g_strdup_printf("{\"a\": %s}", value);
    return chf_json_parse_object(text, -1, error);
}

static void assert_refused(const char *text) {
    g_autoptr(GError) error = NULL;
    g_autoptr(JsonObject) object = chf_json_parse_object(text, -1, &error);
    if (object != NULL) {
        g_autofree char *reading = chf_json_object_text(object, CHF_JSON_COMPACT);
        g_test_message("%s was read as %s", text, reading);
        g_test_fail();
        return;
    }
    g_assert_error(error, CHF_ERROR, CHF_ERROR_INPUT);
    g_assert_true(g_utf8_validate(error->message, -1, NULL));
}

static void test_refused_values(void) {
    static const char *const values[] = {
        "010",
        "0x10",
        "+1",
        ".5",
        "5.",
        "1e",
        "-",
        "- 1",
        "1,000",
        "1 000",
        "1_000",
        "NaN",
        "Infinity",
        "1e999",
        "-1e999",
        "True",
        "nul",
        "'x'",
        "1 // no",
        "/* no */ 1",
        "",
        "[1,]",
        "[,1]",
        "[1 2]",
        "[1}",
        "[\"x\" \"y\"]",
        "{\"b\": 1,}",
        "{\"b\" 1}",
        "{b: 1}",
        "{1: 1}",
        "{\"b\": 1 \"c\": 2}",
        "\"open",
        "\"\xff\"",
        "\"\\0\"",
        "\"\\377\"",
        "\"\\x41\"",
        "\"C:\\data\"",
        "\"\\u12\"",
        "\"\\uzzzz\"",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(values); i++) {
        g_autofree char *text = g_strdup_printf("{\"a\": %s}", values[i]);
        assert_refused(text);
    }
}

static void test_refused_documents(void) {
    static const char *const texts[] = {"",  " ", "[]",    "1",   "\"a\"",      "null",
                                        "{", "}", "{} {}", "{}x", "var a = {}", "{\"a\": \"\\"};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        assert_refused(texts[i]);
    }
    g_assert_null(chf_json_parse_object("{\"a\": \"\0\"}", 10, NULL));
}

static void test_repeated_keys(void) {
    assert_refused("{\"a\": 1, \"a\": 1}");
    assert_refused("{\"a\": 1, \"\\u0061\": 2}");
    assert_refused("{\"a\": {\"b\": 1}, \"c\": 2, \"a\": {\"b\": 1}}");
    assert_refused("{\"a\": [{\"b\": 1, \"c\": 2, \"b\": 3}]}");
    g_autoptr(JsonObject) apart = parse_member("[{\"a\": {\"a\": 1}}, {\"a\": 1}]", NULL);
    g_assert_nonnull(apart);
}

static void test_depth(void) {
    for (gsize inner = CHF_JSON_MAX_DEPTH - 1; inner <= CHF_JSON_MAX_DEPTH; inner++) {
        g_autofree char *opening = g_strnfill(inner, '[');
        g_autofree char *closing = g_strnfill(inner, ']');
        g_autofree char *value = g_strconcat(opening, closing, NULL);
        g_autoptr(JsonObject) object = parse_member(value, NULL);
        g_assert_cmpint(object != NULL, ==, inner < CHF_JSON_MAX_DEPTH);
    }
}

static void assert_number_read(const char *text) {
    g_autoptr(GError) error = NULL;
    g_autoptr(JsonObject) object = parse_member(text, &error);
    g_assert_no_error(error);
    g_assert_cmpfloat(chf_json_as_number(chf_json_at(object, "a")), ==, g_ascii_strtod(text, NULL));
}

static void test_numbers(void) {
    static const char *const texts[] = {"0",
                                        "-0",
                                        "-0.5",
                                        "0.07",
                                        "1e2",
                                        "1E+2",
                                        "0e0",
                                        "-25e-1",
                                        "4294967297",
                                        "18446744073709551617",
                                        "-9223372036854775809"};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        assert_number_read(texts[i]);
    }
    for (guint i = 0; i < 1000; i++) {
        double size = pow(10, 60 * chf_random_unit(chf_random_at(STREAM, i)) - 30);
        g_autofree char *text = chf_number_text(i % 2 ? size : -size);
        assert_number_read(text);
    }
}

static void test_strings(void) {
    static const char *const cases[][2] = {
        {"\"\\\"\\\\\\/\\b\\f\\n\\r\\t\"", "\"\\/\b\f\n\r\t"},
        {"\"\\u00e9\\u706F\\ud83d\\udca1\"", "é灯💡"},
        {"\"a\\u0000b\"", "a\ufffdb"},
        {"\"a\\ud83db\\udca1\"", "a\ufffdb\ufffd"},
        {"\"\\\\u0000\"", "\\u0000"},
        {"\"{010} // ]\"", "{010} // ]"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(JsonObject) object = parse_member(cases[i][0], NULL);
        g_assert_cmpstr(chf_json_as_string(chf_json_at(object, "a")), ==, cases[i][1]);
    }
}

static void test_every_character_survives(void) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (gunichar c = 1; c <= 0x10ffff; c += c < 0x100 ? 1 : 0x101) {
        g_string_append_unichar(text, g_unichar_validate(c) ? c : 0xffff);
    }
    g_autoptr(GString) written = g_string_new(NULL);
    chf_json_append_string(written, text->str);
    for (const char *p = written->str; *p != '\0'; p++) {
        g_assert_cmpuint((guchar)*p, >=, ' ');
    }
    g_autoptr(JsonObject) object = parse_member(written->str, NULL);
    g_assert_cmpstr(chf_json_as_string(chf_json_at(object, "a")), ==, text->str);
}

static void test_styles(void) {
    g_autoptr(JsonObject) object = chf_json_parse_object(
        "\ufeff{\"z\": [0.70, 2.0, null],\r\n\"a\": {\"y\": true, \"\": {}}}\n", -1, NULL);
    g_autofree char *compact = chf_json_object_text(object, CHF_JSON_COMPACT);
    g_assert_cmpstr(compact, ==, "{\"z\":[0.7,2,null],\"a\":{\"y\":true,\"\":{}}}");

    g_autofree char *pretty = chf_json_object_text(object, CHF_JSON_PRETTY);
    g_autoptr(JsonObject) again = chf_json_parse_object(pretty, -1, NULL);
    g_autofree char *canonical = chf_json_object_text(again, CHF_JSON_CANONICAL);
    g_assert_cmpstr(canonical, ==, "{\"a\":{\"\":{},\"y\":true},\"z\":[0.7,2,null]}");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/json/numbers", test_numbers);
    g_test_add_func("/json/strings", test_strings);
    g_test_add_func("/json/characters", test_every_character_survives);
    g_test_add_func("/json/styles", test_styles);
    g_test_add_func("/json/refused/depth", test_depth);
    g_test_add_func("/json/refused/repeated-keys", test_repeated_keys);
    g_test_add_func("/json/refused/documents", test_refused_documents);
    g_test_add_func("/json/refused/values", test_refused_values);
    return g_test_run();
}
