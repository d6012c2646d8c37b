#include "core/chf-number.h"
#include "core/chf-random.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define STREAM 20260101
#define DRAWS 20000

static void test_known_texts(void) {
    static const struct {
        double value;
        const char *text;
    } cases[] = {
        {0, "0"},
        {-0.0, "0"},
        {-12, "-12"},
        {0.3, "0.3"},
        {0.1 + 0.2, "0.30000000000000004"},
        {1e-4, "0.0001"},
        {1e-5, "1e-05"},
        {8900.5, "8900.5"},
        {0x1p53, "9007199254740992"},
        {1e21, "1e+21"},
        {DBL_MAX, "1.7976931348623157e+308"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = chf_number_text(cases[i].value);
        g_assert_cmpstr(text, ==, cases[i].text);
    }
}

static int count_significant_digits(const char *text) {
    int count = 0;
    int trailing_zeros = 0;
    for (const char *p = text; *p != '\0' && *p != 'e'; p++) {
        if (g_ascii_isdigit(*p) && (count > 0 || *p != '0')) {
            count++;
            trailing_zeros = *p == '0' ? trailing_zeros + 1 : 0;
        }
    }
    return count - trailing_zeros;
}

static void assert_shortest_exact(double value) {
    g_autofree char *text = chf_number_text(value);
    char *end = NULL;
    g_assert_cmpfloat(g_ascii_strtod(text, &end), ==, value);
    g_assert_cmpstr(end, ==, "");

    int digits = count_significant_digits(text);
    if (digits > 1 && isnormal(value)) {
        char shorter[G_ASCII_DTOSTR_BUF_SIZE];
        g_snprintf(shorter, sizeof shorter, "%.*g", digits - 1, value);
        g_assert_cmpfloat(g_ascii_strtod(shorter, NULL), !=, value);
    }
}

static void test_random_values(void) {
    for (guint i = 0; i < DRAWS; i++) {
        guint64 bits = chf_random_at(STREAM, i);
        double any = 0;
        memcpy(&any, &bits, sizeof any);
        assert_shortest_exact(isfinite(any) ? any : 0);
        assert_shortest_exact(pow(10, 22 * chf_random_unit(bits) - 6));
        assert_shortest_exact(-(double)chf_random_below(bits, 100000000) / 1000);
    }
}

static void assert_neighbourhood(double value) {
    assert_shortest_exact(nextafter(value, 0));
    assert_shortest_exact(value);
    assert_shortest_exact(nextafter(value, INFINITY));
}

/* The gap between doubles changes at a power of two, and the count of digits at a power of ten. */
static void test_powers(void) {
    for (int exponent = -70; exponent <= 70; exponent++) {
        assert_neighbourhood(ldexp(1, exponent));
        assert_neighbourhood(pow(10, exponent));
    }
}

static void test_rounding(void) {
    g_assert_cmpfloat(chf_number_round(87.12345, CHF_ROUND_NEAREST), ==, 87.12);
    g_assert_cmpfloat(chf_number_round(87.12345, CHF_ROUND_UP), ==, 87.13);
    g_assert_cmpfloat(chf_number_round(87.129, CHF_ROUND_DOWN), ==, 87.12);
    g_assert_cmpfloat(chf_number_round(0.00123456, CHF_ROUND_NEAREST), ==, 0.001235);
    g_assert_cmpfloat(chf_number_round(0, CHF_ROUND_UP), ==, 0);
    for (guint i = 0; i < DRAWS; i++) {
        double value = pow(10, 16 * chf_random_unit(chf_random_at(STREAM, i)) - 4);
        double up = chf_number_round(value, CHF_ROUND_UP);
        double down = chf_number_round(value, CHF_ROUND_DOWN);
        g_assert_true(down <= value && value <= up);
        g_assert_cmpfloat(up - down, <=, value / 999);
        g_assert_cmpfloat(chf_number_round(up, CHF_ROUND_DOWN), ==, up);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/number/known", test_known_texts);
    g_test_add_func("/number/random", test_random_values);
    g_test_add_func("/number/powers", test_powers);
    g_test_add_func("/number/rounding", test_rounding);
    return g_test_run();
}
