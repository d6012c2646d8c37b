/* Blind coding of a pass's sample, one label at a time. It shows what the judge is sent and no
 * more, and saves each label as it is given. */
#pragma once

#include "app/model/chf-grading.h"

#include <gtk/gtk.h>

/* Begins at the first label that is lacking. */
void chf_coding_dialog_show(GtkWidget *parent, ChfGrading *grading);
