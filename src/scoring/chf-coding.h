/* Blind coding: a person labels a random sample of the runs, knowing no more than the judge. An
 * experiment's passes whose rubrics read the same share one sample and its codes. The pass must be
 * stored, but need not have been run. */
#pragma once

#include "scoring/chf-pass.h"
#include "scoring/chf-sheet.h"
#include "store/chf-codes.h"

#define CHF_CODING_MAX_RUNS 10000

/* ChfCodedRun, in the order in which they are to be coded, which is random. */
GArray *chf_coding_sample(ChfProject *project, const ChfPass *pass, GError **error);

/* Draws more runs until the sample has `size`, or no run is left that has anything to code. */
gboolean chf_coding_extend(ChfProject *project, const ChfPass *pass, guint size, GError **error);

/* Its slots hold the codes so far, or CHF_UNSCORED. */
ChfSheet *chf_coding_load(ChfProject *project, const ChfPass *pass, const ChfCodedRun *run,
                          GError **error);

/* The judge's two messages about the sheet, less the closing request for JSON. */
void chf_coding_word(const ChfPass *pass, const ChfSheet *sheet, GString *instructions,
                     GString *transcript);

/* Stores chf_sheet_write_labels() for each of `n_runs` runs, all or none. A run may be left half
 * coded. `numbers` are those of the ChfCodedRuns. */
gboolean chf_coding_save(ChfProject *project, const ChfPass *pass, const gint64 *numbers,
                         JsonObject *const *labels, guint n_runs, GError **error);

/* The place of the run's condition in the subject's design: not for a coder's eyes. */
gboolean chf_coding_find_cell(const ChfPass *pass, const ChfCodedRun *run, guint *cell,
                              GError **error);
