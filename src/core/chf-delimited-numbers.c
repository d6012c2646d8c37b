#include "core/chf-delimited-numbers.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_NUMBER_BYTES 64

gboolean chf_delimited_is_missing(const char *cell) {
    static const char *const words[] = {"NA", "N/A", "#N/A", "NaN", "None", "NULL", "<NA>"};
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

/* Columns that are read as one, with the same decimal mark. */
typedef struct {
    const ChfDelimited *table;
    const guint *columns;
    guint n_columns;
    gboolean whole, of_money;
    gunichar currency; /* the first sign that was met, or 0 */
} Reading;

/* Copies the cell to `bare` without a currency's sign at either end, unless it is another one. */
static const char *drop_currency(Reading *self, const char *cell, char *bare) {
    gsize length = strlen(cell);
    if (length >= MAX_NUMBER_BYTES ||
        (g_ascii_isdigit(*cell) && g_ascii_isdigit(cell[length - 1]))) {
        return cell;
    }
    gboolean leads = g_unichar_type(g_utf8_get_char(cell)) == G_UNICODE_CURRENCY_SYMBOL;
    const char *start = cell;
    const char *end = cell + length;
    gunichar sign = g_utf8_get_char(leads ? start : g_utf8_prev_char(end));
    if (g_unichar_type(sign) != G_UNICODE_CURRENCY_SYMBOL ||
        (self->currency != 0 && self->currency != sign)) {
        return cell;
    }
    self->currency = sign;
    do {
        start = leads ? g_utf8_next_char(start) : start;
        end = leads ? end : g_utf8_prev_char(end);
    } while (start < end &&
             g_unichar_isspace(g_utf8_get_char(leads ? start : g_utf8_prev_char(end))));
    g_strlcpy(bare, start, (gsize)(end - start) + 1);
    return bare;
}

/* Cells are counted row by row. */
static const char *cell_at(const Reading *self, gsize place) {
    return chf_delimited_cell(self->table, (guint)(place / self->n_columns),
                              self->columns[place % self->n_columns]);
}

static gsize count_cells(const Reading *self) {
    return (gsize)chf_delimited_n_rows(self->table) * self->n_columns;
}

static gboolean read_cell(Reading *self, gsize place, char decimal_mark, double *value) {
    const char *cell = cell_at(self, place);
    char bare[MAX_NUMBER_BYTES];
    *value = NAN;
    return chf_delimited_is_missing(cell) ||
           (read_number(self->of_money ? drop_currency(self, cell, bare) : cell, decimal_mark,
                        value) &&
            (!self->whole || *value == floor(*value)));
}

/* Returns the first cell that does not read, or the number of cells. */
static gsize read_cells(Reading *self, char decimal_mark, double *values) {
    gsize place = 0;
    gsize n_cells = count_cells(self);
    while (place < n_cells && read_cell(self, place, decimal_mark, &values[place])) {
        place++;
    }
    return place;
}

/* A bit for each column with a number that reads the same both ways, as 950 does. */
static guint find_plain_columns(const Reading *self, const double *by_point,
                                const double *by_comma) {
    guint plain = 0;
    for (gsize place = 0; place < count_cells(self); place++) {
        plain |= (guint)(by_point[place] == by_comma[place]) << place % self->n_columns;
    }
    return plain;
}

/* A point is the decimal mark, except in the files of those who separate with semicolons, and where
 * sums of money have either three decimals or none. */
static gboolean check_one_reading(const Reading *self, const double *by_point,
                                  const double *by_comma, GError **error) {
    guint doubtful = self->of_money ? find_plain_columns(self, by_point, by_comma) : 0;
    for (gsize place = 0; place < count_cells(self); place++) {
        const char *cell = cell_at(self, place);
        if (islessgreater(by_point[place], by_comma[place]) &&
            (strchr(cell, ',') != NULL || chf_delimited_separator(self->table) == ';' ||
             (doubtful >> place % self->n_columns & 1))) {
            return chf_delimited_refuse(self->table, (guint)(place / self->n_columns), error,
                                        _("“%s” may have decimals or thousands; save the numbers "
                                          "without grouping, or with another count of decimals"),
                                        cell);
        }
    }
    return TRUE;
}

/* `settling` is the cell that ruled out the other decimal mark. */
static void refuse_cell(Reading *self, gsize place, gsize settling, GError **error) {
    guint row = (guint)(place / self->n_columns);
    const char *heading =
        chf_delimited_heading(self->table, self->columns[place % self->n_columns]);
    double value = 0;
    if (self->of_money &&
        (read_cell(self, place, '.', &value) || read_cell(self, place, ',', &value))) {
        chf_delimited_refuse(
            self->table, row, error,
            _("“%s” in the column “%s” has another decimal mark than “%s” on line %u"),
            cell_at(self, place), heading, cell_at(self, settling),
            chf_delimited_line(self->table, (guint)(settling / self->n_columns)));
        return;
    }
    chf_delimited_refuse(self->table, row, error,
                         self->whole ? _("“%s” in the column “%s” is not a whole number")
                                     : _("“%s” in the column “%s” is not a number like the others"),
                         cell_at(self, place), heading);
}

static double *read_all(Reading *self, GError **error) {
    gsize n_cells = count_cells(self);
    g_autofree double *by_point = g_new0(double, n_cells);
    g_autofree double *by_comma = g_new0(double, n_cells);
    gsize point_reach = read_cells(self, '.', by_point);
    gsize comma_reach = read_cells(self, ',', by_comma);
    gsize reach = MAX(point_reach, comma_reach);
    if (reach < n_cells) {
        refuse_cell(self, reach, MIN(point_reach, comma_reach), error);
        return NULL;
    }
    if (point_reach == comma_reach && !check_one_reading(self, by_point, by_comma, error)) {
        return NULL;
    }
    return point_reach == n_cells ? g_steal_pointer(&by_point) : g_steal_pointer(&by_comma);
}

double *chf_delimited_numbers(const ChfDelimited *self, guint column, gboolean whole,
                              GError **error) {
    return read_all(&(Reading){self, &column, 1, whole}, error);
}

double *chf_delimited_amounts(const ChfDelimited *self, const guint *columns, guint n_columns,
                              GError **error) {
    return read_all(&(Reading){self, columns, n_columns, .of_money = TRUE}, error);
}
