/* Importing networks. These alone read a network's file, and only for a path that the user gave:
 * the check refuses a path that is left in a draft or a stored design. */
#pragma once

#include "core/chf-json.h"

/* An edge list or GraphML, as a design holds it. It is named after the file. */
JsonObject *chf_network_read_file(const char *path, GError **error);

/* The JSON in a design file, with each network, policy or belief model that names a file replaced
 * by what that holds. */
JsonObject *chf_design_read_with_files(const char *path, GError **error);
