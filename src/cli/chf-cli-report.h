/* What the commands that fit something print and write. */
#pragma once

#include "analysis/chf-text-table.h"
#include "store/chf-project.h"

/* Takes `given`. */
void chf_command_print_table(const char *title, ChfTextTable given);

gboolean chf_command_save_text(ChfProject *project, const char *path, const char *text,
                               GError **error);
gboolean chf_command_save_json(ChfProject *project, const char *path, JsonObject *json,
                               GError **error);
