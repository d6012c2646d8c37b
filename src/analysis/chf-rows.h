/* The frame of a table by condition: each row begins with the condition's label and levels, and
 * ends with who played. */
#pragma once

#include "analysis/chf-csv.h"
#include "store/chf-tally.h"

typedef struct {
    ChfCsv csv;
    GString *lead;
    const char *last;
    gboolean has_policies; /* for a writer whose table then has a column of them */
} ChfRows;

ChfRows chf_rows_make(GOutputStream *stream, gboolean byte_order_mark);
void chf_rows_clear(ChfRows *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ChfRows, chf_rows_clear)

/* `names` are those of the next columns, each with its comma. End it as any row. */
GString *chf_rows_begin_header(ChfRows *self, const ChfDesign *design, const char *names);

/* The rows that follow are of this condition. */
void chf_rows_enter(ChfRows *self, const ChfExperiment *experiment, guint cell);

/* Likewise, for rows that each cover the conditions with the same levels of the first factors. The
 * caller sets `last`. */
GString *chf_rows_begin_some_header(ChfRows *self, const ChfDesign *design, guint n_factors,
                                    const char *names);
void chf_rows_enter_levels(ChfRows *self, const ChfDesign *design, guint cell, guint n_factors,
                           const char *label);

GString *chf_rows_begin(ChfRows *self);
void chf_rows_end(ChfRows *self);

/* A column for each ChfStatus. */
void chf_rows_name_call_counts(GString *row);
void chf_rows_add_call_counts(GString *row, const ChfTally *tally);

/* FALSE once a write has failed. */
gboolean chf_rows_check(const ChfRows *self, GError **error);
