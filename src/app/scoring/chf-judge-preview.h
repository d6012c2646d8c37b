/* Shows what a pass's judge is sent for one run. Nothing is sent. */
#pragma once

#include "app/model/chf-grading.h"

#include <gtk/gtk.h>

void chf_judge_preview_show(GtkWidget *parent, const ChfGrading *grading);
