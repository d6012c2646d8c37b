/* The check of a belief model as CSV. */
#pragma once

#include "analysis/chf-belief-fit.h"

extern const ChfChoice chf_belief_tables[];

char *chf_belief_table_text(const ChfBeliefFit *fit, guint table, gboolean byte_order_mark);
