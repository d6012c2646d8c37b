/* Asks in which format a table is wanted, and for LaTeX with which metrics. */
#pragma once

#include "core/chf-design.h"

#include <gtk/gtk.h>

typedef struct {
    gboolean for_excel, as_latex;
    GStrv metrics; /* NULL for all; it is the callee's to free */
} ChfTableChoice;

typedef struct {
    const char *title;
    gboolean has_latex;
    const ChfDesign *design; /* whose metrics there are to choose from, or NULL */
    /* Called if the user goes ahead, and then takes `data`, which is otherwise destroyed. */
    void (*chosen)(ChfTableChoice choice, gpointer data);
    gpointer data;
    GDestroyNotify destroy;
} ChfTableQuestion;

void chf_table_dialog_show(GtkWidget *parent, const ChfTableQuestion *question);
