/* An experiment's scoring passes: their setup, progress, results and agreement with a person. */
#pragma once

#include "app/widgets/chf-page.h"

#define CHF_TYPE_SCORING_PAGE (chf_scoring_page_get_type())
G_DECLARE_FINAL_TYPE(ChfScoringPage, chf_scoring_page, CHF, SCORING_PAGE, ChfPage)
