/* One item's kappa and confusion table. */
#pragma once

#include "analysis/chf-agreement.h"

#include <gtk/gtk.h>

GtkWidget *chf_kappa_card_new(const ChfPass *pass, guint item, const ChfAgreement *agreement);
