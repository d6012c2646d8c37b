/* Conditions that differ in one factor only. */
#pragma once

#include "core/chf-design.h"

/* Sorts the conditions for which `chosen` is TRUE (all, if it is NULL) into families, in the order
 * of their first members. Each is a GArray of places in the design. With no factor, each condition
 * is on its own. */
GPtrArray *chf_families_new(const ChfDesign *design, const char *factor, const gboolean *chosen);
