/* The choices that turn a file into an experiment: its name, game, columns, factors and rules. */
#pragma once

#include "run/chf-import.h"

#include <gtk/gtk.h>

#define CHF_IMPORT_FORM_MAX_COLUMNS 500

typedef struct ChfImportForm ChfImportForm;

/* Fills `box`, with which it is freed, and calls `changed` after each edit. */
ChfImportForm *chf_import_form_new(GtkWidget *box, ChfDelimited *table, const char *name,
                                   void (*changed)(gpointer data), gpointer data);

/* It borrows from the form until the next edit. */
const ChfImportPlan *chf_import_form_plan(const ChfImportForm *self);

/* Beside the row to blame, if there is one. `mistake` may be NULL. */
void chf_import_form_show_mistake(ChfImportForm *self, const GError *mistake);
