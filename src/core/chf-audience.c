#include "core/chf-audience.h"

#include <string.h>

gboolean chf_audience_includes(const char *audience, const char *agent) {
    if (g_strcmp0(audience, CHF_EVERYONE) == 0) {
        return TRUE;
    }
    gsize length = strlen(agent);
    for (const char *label = audience; label != NULL;) {
        gsize span = strcspn(label, CHF_AND);
        if (span == length && strncmp(label, agent, length) == 0) {
            return TRUE;
        }
        label = label[span] != '\0' ? label + span + 1 : NULL;
    }
    return FALSE;
}
