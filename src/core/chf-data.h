/* The files of data/ that are compiled into the programs. */
#pragma once

#include "core/chf-json.h"

/* `path` is relative to data/, and must name a file there. */
char *chf_data_text(const char *path);
JsonObject *chf_data_load(const char *path);

/* The sorted names of the files in a folder of data/. */
GStrv chf_data_list(const char *folder);
