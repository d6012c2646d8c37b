/* A column of delimited text as numbers, with decimal points or decimal commas. */
#pragma once

#include "core/chf-delimited.h"

/* Whether a cell is empty, or has a word that programs write for that, such as NA. */
gboolean chf_delimited_is_missing(const char *cell);

/* A number for each row; NAN where it is missing. The whole column has one decimal mark,
 * and thousands may be grouped. Refuses a cell that is no number, or with `whole` no whole one, and
 * a column that reads both ways, such as one of only "1,234". */
double *chf_delimited_numbers(const ChfDelimited *self, guint column, gboolean whole,
                              GError **error);

/* Likewise for sums of money, row by row. The columns share one decimal mark, and one currency,
 * whose sign may stand before or after a number. */
double *chf_delimited_amounts(const ChfDelimited *self, const guint *columns, guint n_columns,
                              GError **error);
