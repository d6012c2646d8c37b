/* The transcripts of a list of runs as one file, written a run at a time. */
#pragma once

#include "analysis/chf-run-list.h"

#define CHF_MARKDOWN_MOST_RUNS 10000
#define CHF_DEFAULT_SCRIPTED_STEPS 200

typedef enum {
    CHF_TRANSCRIPTS_MARKDOWN,
    CHF_TRANSCRIPTS_JSON_LINES,
    CHF_TRANSCRIPTS_LIST, /* CSV that only names the runs */
} ChfTranscriptFormat;

/* Their keys are the files' suffixes. */
extern const ChfChoice chf_transcript_formats[];

typedef struct {
    ChfRunList *list;
    ChfTranscriptFormat format;
    const char *viewer;    /* in Markdown: an agent's label, or NULL for the referee */
    gint64 scripted_steps; /* see chf_transcript_load_abridged() */
} ChfTranscriptExport;

/* Refuses an agent that the design lacks, and too many runs for Markdown. */
gboolean chf_transcript_export_check(const ChfTranscriptExport *self, GError **error);

gboolean chf_transcript_export_write(const ChfTranscriptExport *self, ChfProject *project,
                                     GOutputStream *stream, GCancellable *cancellable,
                                     GError **error);
/* Whole or not at all. */
gboolean chf_transcript_export_save(const ChfTranscriptExport *self, ChfProject *project,
                                    const char *path, GCancellable *cancellable, GError **error);

/* Every finished run. */
gboolean chf_transcripts_save_json_lines(ChfProject *project, ChfExperiment *experiment,
                                         const char *path, GCancellable *cancellable,
                                         GError **error);
/* As Markdown, for the referee. With no star it writes no file. */
gboolean chf_transcripts_save_starred(ChfProject *project, ChfExperiment *experiment,
                                      const char *path, GCancellable *cancellable, GError **error);
