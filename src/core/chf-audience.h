/* Who makes a ChfMove and who sees it. Its `audience` is one of:
 * - another agent's label, or several with CHF_AND between them;
 * - CHF_EVERYONE;
 * - the same as its `agent`, where nobody else sees it.
 * A group's name has no "#" or ".", so none of these can be taken for a label. */
#pragma once

#include <glib.h>

#define CHF_EVERYONE "#everyone"
#define CHF_AND "."

/* The `agent` of an announcement, which nobody decided. It may share another move's step. */
#define CHF_REFEREE "#referee"

static inline gboolean chf_is_referee(const char *agent) {
    return g_strcmp0(agent, CHF_REFEREE) == 0;
}

/* `audience` may be NULL. */
gboolean chf_audience_includes(const char *audience, const char *agent);
