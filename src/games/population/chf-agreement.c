#include "games/population/chf-agreement.h"

/* The agents, community by community. */
static guint32 *sort_by_community(const ChfNetwork *network) {
    g_autofree guint32 *starts = g_new0(guint32, network->n_communities + 1);
    guint32 *agents = g_new0(guint32, network->n_agents);
    for (guint32 agent = 0; agent < network->n_agents; agent++) {
        starts[network->community[agent] + 1]++;
    }
    for (guint32 i = 1; i < network->n_communities; i++) {
        starts[i] += starts[i - 1];
    }
    for (guint32 agent = 0; agent < network->n_agents; agent++) {
        agents[starts[network->community[agent]]++] = agent;
    }
    return agents;
}

typedef struct {
    guint32 in_all, in_community, community;
} Preferrers;

/* Each agent is paired with those before it. */
ChfAgreement chf_agreement_measure(const ChfNetwork *network, const guint32 *preferred) {
    g_autofree guint32 *agents = sort_by_community(network);
    g_autoptr(GArray) by_name = g_array_new(FALSE, TRUE, sizeof(Preferrers));
    ChfAgreement pairs = {0};
    ChfAgreement agreeing = {0};
    for (guint32 i = 0, first = 0; i < network->n_agents; i++) {
        guint32 community = network->community[agents[i]];
        guint32 name = preferred[agents[i]];
        first = community == network->community[agents[first]] ? first : i;
        pairs.within += i - first;
        pairs.between += first;
        if (name != CHF_CENSUS_NO_NAME) {
            g_array_set_size(by_name, MAX(by_name->len, name + 1));
            Preferrers *before = &g_array_index(by_name, Preferrers, name);
            guint32 near = before->community == community ? before->in_community : 0;
            agreeing.within += near;
            agreeing.between += before->in_all - near;
            *before = (Preferrers){before->in_all + 1, near + 1, community};
        }
    }
    return (ChfAgreement){pairs.within > 0 ? agreeing.within / pairs.within : NAN,
                          pairs.between > 0 ? agreeing.between / pairs.between : NAN};
}
