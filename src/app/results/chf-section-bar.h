/* The buttons that choose what the Results page shows, and the verdict on the data's quality. It
 * emits "changed" when the choice has. */
#pragma once

#include "store/chf-quality.h"

#include <gtk/gtk.h>

#define CHF_TYPE_SECTION_BAR (chf_section_bar_get_type())
G_DECLARE_FINAL_TYPE(ChfSectionBar, chf_section_bar, CHF, SECTION_BAR, GtkBox)

/* Keeps to the choice that was made, if this design has it too. */
void chf_section_bar_offer(ChfSectionBar *self, const ChfDesign *design);

/* `total` is NULL while it is not known. */
void chf_section_bar_show_verdict(ChfSectionBar *self, const ChfQuality *total);

/* "tournament", "estimates", "compare", "figures" or "quality". */
const char *chf_section_bar_pane(const ChfSectionBar *self);
/* The section of the game's metrics and charts that "estimates" is to show; it may be NULL. */
const char *chf_section_bar_section(const ChfSectionBar *self);

/* Here "estimates" stands for the section, or the tournament, that was last on show. */
void chf_section_bar_choose(ChfSectionBar *self, const char *pane);
/* It does nothing if the section is not on offer. */
void chf_section_bar_choose_section(ChfSectionBar *self, const char *section);
