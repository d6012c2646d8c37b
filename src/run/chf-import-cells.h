/* A file's rows, parted into conditions by its factor columns. */
#pragma once

#include "run/chf-import.h"

typedef struct {
    JsonObject *varied;
    GArray *rows; /* guint */
} ChfImportCell;

/* A ChfImportCell for each combination of levels that the file has. Adds the factors to `vary`. */
GPtrArray *chf_import_cells(const ChfDelimited *table, const ChfImportPlan *plan, JsonObject *vary,
                            GError **error);
