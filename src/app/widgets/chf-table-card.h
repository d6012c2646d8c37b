#pragma once

#include "analysis/chf-text-table.h"

#include <gtk/gtk.h>

/* Appends a card with the table to a GtkBox. Takes `given`. */
void chf_table_card_add(GtkWidget *box, ChfTextTable given);
