/* A verdict, which is the whole of its reply: "Yes.", "ANSWER: no", "成功：光球", a JSON object. */
#pragma once

#include "core/chf-question.h"

/* "yes" or "no"; or NULL unless `text`, from which reasoning has been removed, plainly gives one.
 * `field` is the question's only one. */
const char *chf_yes_no_read(const ChfField *field, const char *text);
