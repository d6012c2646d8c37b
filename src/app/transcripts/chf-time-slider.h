/* A play button and a slider over the moments of a run. It emits "moved" when it comes to another
 * moment. */
#pragma once

#include "analysis/chf-chronicle.h"

#include <gtk/gtk.h>

#define CHF_TYPE_TIME_SLIDER (chf_time_slider_get_type())
G_DECLARE_FINAL_TYPE(ChfTimeSlider, chf_time_slider, CHF, TIME_SLIDER, GtkBox)

/* Stops, and goes to the run's turning point. It borrows `chronicle`, which may be NULL. */
void chf_time_slider_set_run(ChfTimeSlider *self, const ChfChronicle *chronicle);

guint chf_time_slider_moment(ChfTimeSlider *self);
void chf_time_slider_pause(ChfTimeSlider *self);
