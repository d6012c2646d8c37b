/* A table of estimates for a paper, set with booktabs. Labels wrap where it would be too wide, and
 * it goes on in another float where it would be too long. All text that it is given is plain. */
#pragma once

#include "analysis/chf-stats.h"

typedef struct ChfLatex ChfLatex;

/* Columns of labels come first, and then those of figures. One that stays empty is left out. */
ChfLatex *chf_latex_new(const char *const *label_headings, const char *const *figure_headings);
void chf_latex_free(ChfLatex *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfLatex, chf_latex_free)

/* The rows that follow have this title, unless it is NULL, and the digits that suit `estimates`. */
void chf_latex_begin_group(ChfLatex *self, const char *title, const ChfEstimate *estimates,
                           guint n);
void chf_latex_begin_row(ChfLatex *self, const char *const *labels);

/* Each fills the row's next cell. */
void chf_latex_add_text(ChfLatex *self, const char *text);
void chf_latex_add_count(ChfLatex *self, gint64 count);
void chf_latex_add_range(ChfLatex *self, double low, double high); /* empty if both are NAN */
void chf_latex_add_p(ChfLatex *self, double p);
/* Two cells: the estimate, and its interval. Its note goes below the table. */
void chf_latex_add_estimate(ChfLatex *self, ChfEstimate estimate);
/* Marks the last cell with a note's letter. */
void chf_latex_mark(ChfLatex *self, const char *note);

/* `name` gives the \label. `remarks` go below the table, after the kinds of its intervals. */
char *chf_latex_finish(ChfLatex *self, const char *name, const char *caption, const char *remarks);
