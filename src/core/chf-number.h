/* Numbers as text, the same in every locale. */
#pragma once

#include <glib.h>

/* Appends the shortest decimal that reads back as `value`, which must be finite. */
void chf_number_append(GString *out, double value);
char *chf_number_text(double value);

typedef enum { CHF_ROUND_NEAREST, CHF_ROUND_UP, CHF_ROUND_DOWN } ChfRounding;

/* Rounds for people and models to read: to two decimals, or four significant digits if finer. */
double chf_number_round(double value, ChfRounding rounding);
/* Likewise, but never to what a reply's reader could take for thousands, such as 8.125. */
double chf_number_round_safely(double value, ChfRounding rounding);
char *chf_number_brief(double value);
