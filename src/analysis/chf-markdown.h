/* A run as Markdown, in which every text stays text. */
#pragma once

#include "analysis/chf-transcript.h"

/* On one line. */
void chf_markdown_append_text(GString *out, const char *text);

/* What stands under the run's heading. `viewer` is an agent's label, or NULL for the referee. */
void chf_markdown_append_run(GString *out, const ChfTranscript *transcript, const char *viewer);
