/* Text and numbers as LaTeX source. */
#pragma once

#include "analysis/chf-stats.h"

/* Whatever it holds, it is set as text, on one paragraph. Long words may be broken. */
void chf_latex_append_text(GString *out, const char *text);

/* Whether pdfLaTeX would lack some of the source's characters. */
gboolean chf_latex_needs_unicode(const char *source);

/* The decimals that show two digits of the estimates' usual margin of error, and one of the least.
 */
int chf_latex_choose_decimals(const ChfEstimate *estimates, guint n);

/* Returns how many characters wide it is. */
guint chf_latex_append_number(GString *out, double value, int decimals);
