/* The files that a design names are read only here, for a design file that the user gave. The check
 * refuses a path that is left in a draft or a stored design. */
#pragma once

#include "core/chf-json.h"

/* The JSON in a design file, with each network, policy or belief model that names a file replaced
 * by what that holds. */
JsonObject *chf_design_read_with_files(const char *path, GError **error);
