/* Stands in for the Design page where the results were imported. Only the name can change. */
#pragma once

#include "app/widgets/chf-page.h"

#define CHF_TYPE_IMPORTED_PAGE (chf_imported_page_get_type())
G_DECLARE_FINAL_TYPE(ChfImportedPage, chf_imported_page, CHF, IMPORTED_PAGE, ChfPage)
