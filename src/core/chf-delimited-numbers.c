#include "core/chf-delimited-numbers.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_NUMBER_BYTES 64

gboolean chf_delimited_is_missing(const char *cell) {
    static const char *const words[] = {"NA", "N/A", "#N/A", "NaN", "None", "NULL"};
    for (gsize i = 0; i < G_N_ELEMENTS(words) && !g_ascii_isdigit(*cell); i++) {
        if (g_ascii_strcasecmp(cell, words[i]) == 0) {
            return TRUE;
        }
    }
    return *cell == '\0';
}

static gsize count_digits(const char *at) {
    return strspn(at, "0123456789");
}

static gboolean groups_thousands(const char *at, char decimal_mark) {
    gunichar mark = g_utf8_get_char(at);
    return (mark == (decimal_mark == '.' ? ',' : '.') || mark == '\'' || mark == 0x2019 ||
            g_unichar_isspace(mark)) &&
           count_digits(g_utf8_next_char(at)) == 3;
}

static gboolean read_number(const char *cell, char decimal_mark, double *value) {
    char plain[MAX_NUMBER_BYTES];
    if (strlen(cell) >= sizeof plain) {
        return FALSE;
    }
    gboolean negative = *cell == '-' || g_str_has_prefix(cell, "−");
    const char *at = negative || *cell == '+' ? g_utf8_next_char(cell) : cell;
    gsize length = count_digits(at);
    gboolean may_group = length >= 1 && length <= 3 && *at != '0';
    memcpy(plain, at, length);
    for (at += length; may_group && groups_thousands(at, decimal_mark); at += 3, length += 3) {
        at = g_utf8_next_char(at);
        memcpy(plain + length, at, 3);
    }
    if (*at == decimal_mark) {
        plain[length++] = '.';
        at++;
    }
    g_strlcpy(plain + length, at, sizeof plain - length);
    char *end = NULL;
    *value = g_ascii_strtod(plain, &end) * (negative ? -1 : 1);
    return at[strspn(at, "0123456789eE+-")] == '\0' && length > 0 && *end == '\0' &&
           isfinite(*value);
}

/* Returns the first row that does not read, or the number of rows. */
static guint read_column(const ChfDelimited *self, guint column, gboolean whole, char decimal_mark,
                         double *values) {
    guint row = 0;
    for (; row < chf_delimited_n_rows(self); row++) {
        const char *cell = chf_delimited_cell(self, row, column);
        if (chf_delimited_is_missing(cell)) {
            values[row] = NAN;
        } else if (!read_number(cell, decimal_mark, &values[row]) ||
                   (whole && values[row] != floor(values[row]))) {
            break;
        }
    }
    return row;
}

/* A point is the decimal mark, except in the files of those who separate with semicolons. */
static gboolean check_one_reading(const ChfDelimited *self, guint column, const double *by_point,
                                  const double *by_comma, GError **error) {
    for (guint row = 0; row < chf_delimited_n_rows(self); row++) {
        const char *cell = chf_delimited_cell(self, row, column);
        if (islessgreater(by_point[row], by_comma[row]) &&
            (strchr(cell, ',') != NULL || chf_delimited_separator(self) == ';')) {
            return chf_delimited_refuse(self, row, error,
                                        _("“%s” may have decimals or thousands; save the numbers "
                                          "without grouping, or with another count of decimals"),
                                        cell);
        }
    }
    return TRUE;
}

double *chf_delimited_numbers(const ChfDelimited *self, guint column, gboolean whole,
                              GError **error) {
    guint n_rows = chf_delimited_n_rows(self);
    g_autofree double *by_point = g_new0(double, n_rows);
    g_autofree double *by_comma = g_new0(double, n_rows);
    guint point_reach = read_column(self, column, whole, '.', by_point);
    guint comma_reach = read_column(self, column, whole, ',', by_comma);
    guint reach = MAX(point_reach, comma_reach);
    if (reach < n_rows) {
        chf_delimited_refuse(self, reach, error,
                             whole ? _("“%s” in the column “%s” is not a whole number")
                                   : _("“%s” in the column “%s” is not a number like the others"),
                             chf_delimited_cell(self, reach, column),
                             chf_delimited_heading(self, column));
        return NULL;
    }
    if (point_reach == comma_reach && !check_one_reading(self, column, by_point, by_comma, error)) {
        return NULL;
    }
    return point_reach == n_rows ? g_steal_pointer(&by_point) : g_steal_pointer(&by_comma);
}
