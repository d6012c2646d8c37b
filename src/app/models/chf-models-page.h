/* The project's models. */
#pragma once

#include "app/model/chf-document.h"

#include <adwaita.h>

#define CHF_TYPE_MODELS_PAGE (chf_models_page_get_type())
G_DECLARE_FINAL_TYPE(ChfModelsPage, chf_models_page, CHF, MODELS_PAGE, AdwBin)

/* Builds the page from the document as it is now; NULL empties it. */
void chf_models_page_show(ChfModelsPage *self, ChfDocument *document);
