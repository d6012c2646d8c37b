/* One run, as the referee or one agent saw it, or as one of its charts. */
#pragma once

#include "analysis/chf-run-list.h"
#include "app/model/chf-study.h"
#include "app/transcripts/chf-star-set.h"

#define CHF_TYPE_RUN_READER (chf_run_reader_get_type())
G_DECLARE_FINAL_TYPE(ChfRunReader, chf_run_reader, CHF, RUN_READER, GtkBox)

/* It marks the words that the list was searched for, and borrows `study` until it is closed. */
void chf_run_reader_show(ChfRunReader *self, const ChfStudy *study, ChfRunList *list,
                         const ChfFoundRun *run, ChfStarSet *stars);
void chf_run_reader_close(ChfRunReader *self);

/* Reads the run again, as after it has been scored. */
void chf_run_reader_reload(ChfRunReader *self);

/* Shows a ChfRunChart in place of the moves, also of the runs to come. */
void chf_run_reader_choose_chart(ChfRunReader *self, guint chart);

/* The label of the agent that it is seen by, or NULL for the referee. */
const char *chf_run_reader_get_viewer(ChfRunReader *self);
