/* Fits to simulations of the minimal naming game. They set the default step limit, so changing one
 * changes results. */
#include "core/chf-network-shapes.h"
#include "core/chf-network.h"

#include <math.h>

/* Twenty times as many take some minutes. */
#define MOST_STEPS 5e8

double chf_network_typical_steps(JsonObject *description, guint n_agents) {
    double n = n_agents;
    double complete = 2.5 * n * sqrt(n);
    int kind = chf_network_kind(description);
    return kind == CHF_NETWORK_COMPLETE ? complete
           : kind == CHF_NETWORK_RING   ? fmin(complete + 0.2 * n * n * n, MOST_STEPS)
                                        : fmin(complete + 2 * n * n, MOST_STEPS);
}
