/* Numbers for the labels that a file gives to runs or agents. "7.0" is "7", as programs write a
 * column of whole numbers either way. */
#pragma once

#include <glib.h>

typedef struct ChfLabels ChfLabels;

ChfLabels *chf_labels_new(void);
void chf_labels_free(ChfLabels *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfLabels, chf_labels_free)

/* Labels are numbered from 0 as they are first met. */
guint32 chf_labels_add(ChfLabels *self, const char *label);
guint chf_labels_count(const ChfLabels *self);

/* For each number, its label's place in order: shorter ones first, so that 9 comes before 10. */
guint32 *chf_labels_rank(const ChfLabels *self);
