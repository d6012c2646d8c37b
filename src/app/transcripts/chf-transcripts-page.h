/* A searchable list of runs beside one run, as the referee or one agent saw it. */
#pragma once

#include "app/widgets/chf-page.h"

#define CHF_TYPE_TRANSCRIPTS_PAGE (chf_transcripts_page_get_type())
G_DECLARE_FINAL_TYPE(ChfTranscriptsPage, chf_transcripts_page, CHF, TRANSCRIPTS_PAGE, ChfPage)

/* `condition` is a place among the conditions of the study's experiment. */
void chf_transcripts_page_show_run(ChfTranscriptsPage *self, guint condition, guint replication);

/* Lists just the runs of a ChfRunFilter's JSON: its criteria, and `counted`. */
void chf_transcripts_page_show_runs(ChfTranscriptsPage *self, JsonObject *json);

/* Lists the last pilot's runs in place of the experiment's, until the experiment is next run. */
void chf_transcripts_page_show_pilot(ChfTranscriptsPage *self);

/* Shows a ChfRunChart of the experiment's run that is selected. */
void chf_transcripts_page_show_chart(ChfTranscriptsPage *self, guint chart);
