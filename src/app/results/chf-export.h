/* Asks where and how, then writes a file in the background and says so. */
#pragma once

#include "analysis/chf-belief-fit.h"
#include "analysis/chf-comparisons.h"
#include "analysis/chf-tables.h"
#include "analysis/chf-twin-fitting.h"
#include "app/model/chf-study.h"
#include "app/results/chf-figure-dialog.h"

#include <gtk/gtk.h>

void chf_export_table(GtkWidget *parent, ChfStudy *study, ChfTable table);
/* `project` is its path, and `name` the file's without its suffix. */
void chf_export_pass_table(GtkWidget *parent, const char *project, ChfPass *pass, ChfTable table);
void chf_export_twin_table(GtkWidget *parent, const char *project, const char *name,
                           ChfFitting *fitting, guint table);
void chf_export_belief_table(GtkWidget *parent, const char *project, const char *name,
                             ChfBeliefFit *fit, guint table);
void chf_export_json(GtkWidget *parent, const char *project, const char *name, const char *title,
                     JsonObject *json);
void chf_export_comparisons(GtkWidget *parent, const char *project, const char *name,
                            ChfComparisons *comparisons);
void chf_export_policies(GtkWidget *parent, const char *project, JsonObject *set);
void chf_export_design(GtkWidget *parent, ChfStudy *study);
