/* Differences between the conditions of its study, or between those and another study's. It scrolls
 * by itself. */
#pragma once

#include "app/widgets/chf-page.h"

#define CHF_TYPE_COMPARE_PANEL (chf_compare_panel_get_type())
G_DECLARE_FINAL_TYPE(ChfComparePanel, chf_compare_panel, CHF, COMPARE_PANEL, ChfPage)
