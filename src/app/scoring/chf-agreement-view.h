/* The sample that a person codes blind, and how far the pass agrees with those codes. */
#pragma once

#include "app/model/chf-grading.h"

#include <gtk/gtk.h>

GtkWidget *chf_agreement_view_new(ChfGrading *grading);
void chf_agreement_view_update(GtkWidget *view);
