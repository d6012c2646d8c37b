/* The check of twins, as CSV. */
#pragma once

#include "analysis/chf-twin-fitting.h"

/* `comparison`, `curves`, `rates` and `log-loss`. */
extern const ChfChoice chf_twin_tables[];

char *chf_twin_table_text(const ChfFitting *fitting, guint table);
