/* A probability as people write it: 0.3, .3, 0,3, "about 30%", ３０％, 1/3. */
#pragma once

#include <glib.h>

/* Reads the one at `p` and returns its end, past any marks around it; or NULL. */
const char *chf_written_probability_read(const char *p, double *probability);
