#pragma once

#include "analysis/chf-stats.h"

/* The two-sided p of the log-rank test on two GArrays of ChfDuration, each sorted by time. NAN
 * where no run ended while both had others going on. */
double chf_log_rank_p(const GArray *one, const GArray *other);
