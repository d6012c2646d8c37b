/* One of the names that a user gave: "Lemon", "**lemon**", "service_record", "柠檬车（lemon）". */
#pragma once

#include "core/chf-question.h"

/* Just past the longest of `options` at `p`, with the marks around it; or NULL if there is none, or
 * it could be two. Case, width and gaps matter only where they tell two options apart. */
const char *chf_written_option_read(const char *p, const ChfOption *options,
                                    const ChfOption **option);

/* Whether an option other than `except` (which may be NULL) is named between `p` and `end`. */
gboolean chf_written_option_occurs(const char *p, const char *end, const ChfOption *options,
                                   const ChfOption *except);

/* Passes the option's other name, or a remark in brackets that names no other option. */
const char *chf_written_option_pass_gloss(const char *p, const ChfOption *options,
                                          const ChfOption *option);
