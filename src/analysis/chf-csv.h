/* Writes CSV as in RFC 4180. No text cell can run as a formula in a spreadsheet. */
#pragma once

#include "analysis/chf-stats.h"
#include "core/chf-outcome.h"

#include <gio/gio.h>

typedef struct {
    GString *buffer;
    GOutputStream *stream;
    GError *error; /* the first failure to write */
} ChfCsv;

/* Each appends a cell and its comma. A NAN or NULL gives an empty cell. */
void chf_csv_number(GString *row, double value);
void chf_csv_text(GString *row, const char *text);
void chf_csv_values(GString *row, const ChfColumn *columns, const ChfValue *values);
/* Its n, estimate, low and high. */
void chf_csv_estimate(GString *row, ChfEstimate estimate);

/* Ends the row at the end of the buffer, which is written out now and then. */
void chf_csv_end_row(ChfCsv *csv);
void chf_csv_flush(ChfCsv *csv);

/* All that was written, where the stream is a GMemoryOutputStream. Closes it. */
char *chf_csv_take_text(ChfCsv *csv);
