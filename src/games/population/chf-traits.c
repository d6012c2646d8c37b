#include "games/population/chf-traits.h"

#include "core/chf-importer.h"
#include "core/chf-network.h"
#include "core/chf-twin.h"

#include <glib/gi18n.h>

/* NAN unless it has one that has an effect. */
static double temperature_of(const ChfCondition *condition, const ChfGroup *group) {
    if (group->twin != NULL) {
        return group->twin->fit->temperature;
    }
    g_autofree char *path = g_strjoin(".", "agents", group->name, "temperature", NULL);
    return chf_condition_why_idle(condition, path) == NULL
               ? chf_json_as_number(chf_json_at(condition->settings, path))
               : NAN;
}

static double imported_temperature(const ChfCondition *condition) {
    CHF_JSON_FOREACH(condition->varied, factor, level) {
        if (chf_import_is_temperature(factor)) {
            return chf_json_as_number(level);
        }
    }
    return NAN;
}

double chf_population_temperature(const ChfCondition *condition) {
    if (condition->imported > 0) {
        return imported_temperature(condition);
    }
    double mean = 0;
    double count = 0;
    for (guint i = 0; i < condition->n_groups; i++) {
        const ChfGroup *group = &condition->groups[i];
        double temperature = temperature_of(condition, group);
        if (group->count > 0 && !isnan(temperature)) {
            /* A running mean is exact where all groups agree. */
            count += (double)group->count;
            mean += (temperature - mean) * ((double)group->count / count);
        }
    }
    return count > 0 ? mean : NAN;
}

static gint64 count_committed(const ChfCondition *condition) {
    gint64 count = 0;
    for (guint i = 0; i < condition->n_groups; i++) {
        count += g_str_equal(condition->groups[i].kind->key, "committed")
                     ? condition->groups[i].count
                     : 0;
    }
    return count;
}

double chf_population_committed_share(const ChfCondition *condition) {
    return (double)count_committed(condition) / condition->n_agents;
}

const char *chf_why_not_without_committed(const ChfCondition *condition) {
    return count_committed(condition) > 0 ? NULL : N_("no agent is committed");
}

const char *chf_why_not_without_twins(const ChfCondition *condition) {
    return chf_condition_has_twins(condition) ? NULL : N_("no agent is a twin");
}

const char *chf_why_not_without_communities(const ChfCondition *condition) {
    JsonObject *network = chf_json_as_object(chf_json_at(condition->settings, "rules.network"));
    return network != NULL && chf_network_has_communities(network)
               ? NULL
               : N_("the network has no communities");
}
