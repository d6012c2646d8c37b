#pragma once

#include "core/chf-json.h"

/* An edge list or GraphML, as a design holds it. It is named after the file. */
JsonObject *chf_network_read_file(const char *path, GError **error);
