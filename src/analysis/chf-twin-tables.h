/* The check of twins, as CSV. */
#pragma once

#include "analysis/chf-twin-fitting.h"

/* `comparison`, `curves`, `rates`, `log-loss` and their `codebook`. */
extern const ChfChoice chf_twin_tables[];

char *chf_twin_table_text(const ChfFitting *fitting, guint table, gboolean byte_order_mark);
