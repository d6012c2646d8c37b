/* A small table in words, alike for the window and the terminal. */
#pragma once

#include "analysis/chf-stats.h"

typedef struct {
    GPtrArray *rows; /* GStrv of equal lengths; the first has the headings. There may be none */
    char *note;      /* may be NULL */
} ChfTextTable;

ChfTextTable chf_text_table_make(void);
void chf_text_table_clear(ChfTextTable *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ChfTextTable, chf_text_table_clear)

/* Copies the cells. */
#define CHF_ADD_ROW(table, ...)                                                                    \
    g_ptr_array_add((table).rows, g_strdupv((char **)(const char *[]){__VA_ARGS__, NULL}))

char *chf_count_text(double count);
char *chf_rate_text(double rate);
char *chf_share_text(double share);

/* "0.5 (0.4 to 0.6)", or why it is missing. */
char *chf_estimate_text(ChfEstimate estimate, char *(*text_of)(double));
