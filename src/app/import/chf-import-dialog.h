#pragma once

#include "app/chf-window.h"

/* Reads a CSV file and asks how to import it. A window without a project then asks for a new one.
 */
void chf_import_dialog_open(ChfWindow *window, const char *path);
