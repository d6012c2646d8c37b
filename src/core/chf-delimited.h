/* Text in rows and columns, as people and spreadsheets save it: separated by commas, semicolons,
 * tabs, bars or spaces; quoted or not; UTF-8, or UTF-16 with its byte-order mark. */
#pragma once

#include <glib.h>

#define CHF_DELIMITED_MAX_BYTES (256 << 20)
#define CHF_DELIMITED_MAX_CELLS 50000000

/* Cells are trimmed and empty rows left out. Once read it never changes, so threads share it. */
typedef struct ChfDelimited ChfDelimited;

typedef enum {
    CHF_DELIMITED_PLAIN,  /* every row is data, however long it is */
    CHF_DELIMITED_HEADED, /* a header names the columns; titles above it are left out */
} ChfDelimitedLayout;

/* Errors are CHF_ERROR_INPUT, and name the line where there is one. */
ChfDelimited *chf_delimited_parse(const char *bytes, gsize length, ChfDelimitedLayout layout,
                                  GError **error);
ChfDelimited *chf_delimited_load(const char *path, ChfDelimitedLayout layout, GError **error);

/* The file as UTF-8, not yet split. */
char *chf_delimited_read_text(const char *path, GError **error);

ChfDelimited *chf_delimited_ref(ChfDelimited *self);
void chf_delimited_unref(ChfDelimited *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfDelimited, chf_delimited_unref)

char chf_delimited_separator(const ChfDelimited *self);

/* Rows count from 0, and the header is not one of them. */
guint chf_delimited_n_rows(const ChfDelimited *self);
/* Where the row starts in the file, from 1. */
guint chf_delimited_line(const ChfDelimited *self, guint row);
/* The row's cells, up to its last that is not empty. */
guint chf_delimited_width(const ChfDelimited *self, guint row);
/* "" beyond the row's end. */
const char *chf_delimited_cell(const ChfDelimited *self, guint row, guint column);

/* Sets a CHF_ERROR_INPUT error that begins with the row's line, and returns FALSE. */
gboolean chf_delimited_refuse(const ChfDelimited *self, guint row, GError **error,
                              const char *format, ...) G_GNUC_PRINTF(4, 5);

/* The header's width and cells; a plain file has none. */
guint chf_delimited_n_columns(const ChfDelimited *self);
const char *chf_delimited_heading(const ChfDelimited *self, guint column);

/* The column of exactly that heading; or else of one that differs only in case, spaces and
 * punctuation. -1 if there is none, or several. */
int chf_delimited_find(const ChfDelimited *self, const char *heading, GError **error);

/* Refuses two labels in a column that differ only in case or spaces: they may mean the same. */
gboolean chf_delimited_check_spellings(const ChfDelimited *self, guint column, GError **error);
