#include "core/chf-number.h"

#include <math.h>

static void append_scaled(GString *out, guint64 digits, int decimals) {
    for (; decimals > 0 && digits % 10 == 0; decimals--) {
        digits /= 10;
    }
    char text[48];
    char *start = text + sizeof text;
    for (int place = 0; digits > 0 || place <= decimals; place++, digits /= 10) {
        if (place == decimals && place > 0) {
            *--start = '.';
        }
        *--start = (char)('0' + digits % 10);
    }
    g_string_append_len(out, start, text + sizeof text - start);
}

/* printf and strtod take ten times as long, and are most of the cost of a CSV export. From 1e-4 to
 * 1e14 a double times a power of ten fits 128 bits, so the digits can be found exactly. */
static gboolean append_ordinary(GString *out, double value) {
#ifdef __SIZEOF_INT128__
    if (value < 1e-4 || value >= 1e14) {
        return FALSE;
    }
    int exponent = 0;
    guint64 mantissa = (guint64)(frexp(value, &exponent) * 0x1p53);
    int shift = 53 - exponent;
    int decimals = 0;
    __uint128_t scale = 1;
    while ((mantissa * scale) >> shift < 100000000000000) {
        scale *= 10;
        decimals++;
    }
    /* Fifteen digits are tried first; seventeen always read back. */
    for (;; scale *= 10, decimals++) {
        __uint128_t exact = mantissa * scale;
        __uint128_t digits = (exact + ((__uint128_t)1 << (shift - 1))) >> shift;
        __uint128_t back = digits << shift;
        gboolean narrow_below = mantissa == (guint64)1 << 52;
        if (back >= exact ? 2 * (back - exact) < scale
                          : (narrow_below ? 4 : 2) * (exact - back) < scale) {
            append_scaled(out, (guint64)digits, decimals);
            return TRUE;
        }
    }
#else
    return FALSE;
#endif
}

void chf_number_append(GString *out, double value) {
    if (value < 0) {
        g_string_append_c(out, '-');
        value = -value;
    }
    if (value <= 0x1p53 && value == (double)(guint64)value) {
        append_scaled(out, (guint64)value, 0);
    } else if (!append_ordinary(out, value)) {
        static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        for (gsize i = 0; i < G_N_ELEMENTS(formats); i++) {
            g_ascii_formatd(text, sizeof text, formats[i], value);
            if (g_ascii_strtod(text, NULL) == value) {
                break;
            }
        }
        g_string_append(out, text);
    }
}

char *chf_number_text(double value) {
    GString *text = g_string_new(NULL);
    chf_number_append(text, value);
    return g_string_free(text, FALSE);
}

static double round_to(double value, double scale, ChfRounding rounding) {
    double units = round(value * scale);
    if (rounding == CHF_ROUND_UP && units / scale < value) {
        units++;
    } else if (rounding == CHF_ROUND_DOWN && units / scale > value) {
        units--;
    }
    return units / scale;
}

double chf_number_round(double value, ChfRounding rounding) {
    double scale = 100;
    while (fabs(value) * scale < 1000 && scale < 1e15) {
        scale *= 10;
    }
    return round_to(value, scale, rounding);
}

double chf_number_round_safely(double value, ChfRounding rounding) {
    return fabs(value) >= 1 ? round_to(value, 100, rounding) : chf_number_round(value, rounding);
}

char *chf_number_brief(double value) {
    return chf_number_text(chf_number_round(value, CHF_ROUND_NEAREST));
}
