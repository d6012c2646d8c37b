/* Progress, spend, failures, a live chart and the latest exchange. */
#pragma once

#include "app/widgets/chf-page.h"

#define CHF_TYPE_RUN_PAGE (chf_run_page_get_type())
G_DECLARE_FINAL_TYPE(ChfRunPage, chf_run_page, CHF, RUN_PAGE, ChfPage)
