/* Why a run, a pilot or a scoring pass stopped, with the way to go on. It hides itself while there
 * is no cause. */
#pragma once

#include "app/model/chf-study.h"

#include <gtk/gtk.h>

#define CHF_TYPE_STOP_NOTICE (chf_stop_notice_get_type())
G_DECLARE_FINAL_TYPE(ChfStopNotice, chf_stop_notice, CHF, STOP_NOTICE, GtkBox)

typedef void (*ChfResumeFunc)(ChfStudy *study, ChfConsent consent);

/* Both borrow what stopped until it is hidden. */
void chf_stop_notice_show(ChfStopNotice *self, ChfStudy *study, const ChfStop *stop,
                          ChfResumeFunc resume);
void chf_stop_notice_show_grading(ChfStopNotice *self, ChfGrading *grading);
void chf_stop_notice_hide(ChfStopNotice *self);

/* For a side panel. */
void chf_stop_notice_keep_narrow(ChfStopNotice *self);
