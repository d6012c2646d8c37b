#include "app/model/chf-draft-network.h"

#include "app/model/chf-draft.h"
#include "core/chf-network-param.h"
#include "core/chf-settings.h"

#include <math.h>

void chf_draft_set_network(JsonObject *draft, const char *path, JsonNode *description) {
    g_autoptr(JsonNode) old = chf_json_copy(chf_json_at(draft, path));
    const ChfParam *kept = chf_network_params(chf_network_kind(chf_json_as_object(description)));
    chf_json_put(draft, path, description);
    for (const ChfParam *param = chf_network_params(chf_network_kind(chf_json_as_object(old)));
         param->key != NULL; param++) {
        g_autofree char *factor = chf_path_join(path, param->key);
        if (chf_params_find(kept, param->key) == NULL) {
            json_object_remove_member(chf_draft_section(draft, "vary"), factor);
        }
    }
}

static JsonNode *count_of(JsonNode *group) {
    return chf_json_at(json_node_get_object(group), "count");
}

guint chf_draft_count_agents(JsonObject *draft) {
    guint total = 0;
    CHF_JSON_FOREACH(chf_draft_section(draft, "agents"), name, group) {
        if (!chf_param_check(chf_count_params, count_of(group), "", NULL)) {
            return 0;
        }
        total += (guint)chf_json_as_number(count_of(group));
    }
    return total;
}

gboolean chf_draft_varies_counts(JsonObject *draft) {
    gboolean varies = FALSE;
    CHF_JSON_FOREACH(chf_draft_section(draft, "agents"), name, group) {
        g_autofree char *path = g_strjoin(".", "agents", name, "count", NULL);
        varies |= json_object_has_member(chf_draft_section(draft, "vary"), path) ||
                  chf_draft_factor_setting(draft, path) != NULL;
    }
    return varies;
}

/* Rounding the running total keeps the sum exact. */
void chf_draft_fit_population(JsonObject *draft, guint n_agents) {
    double total = chf_draft_count_agents(draft);
    double before = 0;
    double given = 0;
    CHF_JSON_FOREACH(chf_draft_section(draft, "agents"), name, group) {
        before += chf_json_as_number(count_of(group));
        double count = round(before * n_agents / total) - given;
        given += count;
        json_object_set_member(json_node_get_object(group), "count", chf_json_new_number(count));
    }
}
