/* What every column of the tables, and every metric, means. Names, types, values and estimators
 * come from the descriptors, and the words from data/codebook/. It is in English, as the tables
 * are. */
#pragma once

#include "analysis/chf-csv.h"
#include "scoring/chf-pass.h"

/* Of the design's tables, or else of those of its scoring pass. */
void chf_codebook_write(const ChfDesign *design, const ChfPass *pass, ChfCsv *csv);

/* Of the tables of a twin's check. */
void chf_codebook_write_for_check(const ChfDesign *design, const char *prefix,
                                  const ChfChoice *tables, ChfCsv *csv);
