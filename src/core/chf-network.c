#include "core/chf-network.h"

#include "core/chf-error.h"

#include <glib/gi18n.h>
#include <math.h>

gboolean chf_network_is_complete(JsonObject *description) {
    return g_strcmp0(chf_json_as_string(chf_json_at(description, "kind")), "complete") == 0;
}

gboolean chf_network_check(JsonObject *description, guint n_agents, const char *path,
                           GError **error) {
    return chf_network_is_complete(description) ||
           chf_refuse_key(error, path, _("must be the complete graph"));
}

gboolean chf_network_has_communities(JsonObject *description) {
    return FALSE;
}

double chf_network_typical_steps(JsonObject *description, guint n_agents) {
    return 2.5 * n_agents * sqrt(n_agents);
}

ChfNetwork *chf_network_new(JsonObject *description, guint n_agents, ChfStream stream) {
    return NULL;
}

void chf_network_free(ChfNetwork *self) {
    g_free(self->first);
    g_free(self->neighbours);
    g_free(self->community);
    g_free(self);
}
