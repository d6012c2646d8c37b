/* The form of a pass: its scorer and its rubric. */
#pragma once

#include "app/model/chf-grading.h"

#include <gtk/gtk.h>

typedef enum {
    CHF_LOCK_NONE,
    CHF_LOCK_WORDING, /* it has codes, so what a coder reads must stay */
    CHF_LOCK_RESULTS, /* only its name and cap can change */
    CHF_LOCK_ALL,     /* it is running */
} ChfPassLock;

ChfPassLock chf_pass_lock_of(const ChfGrading *grading);

/* It must be made anew when the lock or the grading's `shape` changes. */
GtkWidget *chf_pass_form_new(ChfGrading *grading);

/* Returns whether the grading's mistake is shown beside a field. */
gboolean chf_pass_form_show_mistake(GtkWidget *form);
