/* The form, beside the plan and a scripted preview. */
#pragma once

#include "app/widgets/chf-page.h"

#define CHF_TYPE_DESIGN_PAGE (chf_design_page_get_type())
G_DECLARE_FINAL_TYPE(ChfDesignPage, chf_design_page, CHF, DESIGN_PAGE, ChfPage)
