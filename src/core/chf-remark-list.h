/* A move's claims and estimates of amounts, with room for their text. A `subject` that is the key
 * of one of the game's `move_columns` is shown by that column's label. */
#pragma once

#include "core/chf-outcome.h"

#define CHF_MAX_LISTED_REMARKS 8

/* Starts as {0}. Its `remarks` point into it, so it is not to be copied. */
typedef struct {
    ChfRemark remarks[CHF_MAX_LISTED_REMARKS];
    char numbers[CHF_MAX_LISTED_REMARKS][2][G_ASCII_DTOSTR_BUF_SIZE];
    guint length;
} ChfRemarkList;

/* Each adds nothing where what was said is missing. */

/* Public. Only the agent and the referee are shown `truth` and whether it `is_true`. */
void chf_remark_list_claim(ChfRemarkList *self, const char *subject, double amount, double truth,
                           gboolean is_true);
/* Private. Only the referee is shown `truth`, which may be missing. */
void chf_remark_list_estimate(ChfRemarkList *self, const char *subject, double amount,
                              double truth);
/* Likewise, in words, which are not copied. */
void chf_remark_list_guess(ChfRemarkList *self, const char *subject, const char *text,
                           const char *truth);
