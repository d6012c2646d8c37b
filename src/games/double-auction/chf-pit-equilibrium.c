/* Where supply meets demand. */
#include "games/double-auction/chf-pit.h"

Clearing chf_pit_clear(const Pit *pit, const MarketLog *log, double *room) {
    guint n_sellers = pit->n_traders[SELLER];
    guint n_buyers = pit->n_traders[BUYER];
    Clearing clearing = {{room, room + n_sellers}, .price = NAN};
    guint filled[N_SIDES] = {0};
    for (guint agent = 0; agent < n_sellers + n_buyers; agent++) {
        Side side = chf_pit_side_of(pit, agent);
        room[(side == BUYER ? n_sellers : 0) + filled[side]++] = chf_market_log_value(log, agent);
    }
    chf_market_sort(room, n_sellers);
    chf_market_sort(room + n_sellers, n_buyers);

    const double *costs = clearing.curves[SELLER];
    const double *values = clearing.curves[BUYER];
    guint n = 0;
    while (n < MIN(n_sellers, n_buyers) && costs[n] <= values[n_buyers - 1 - n]) {
        n++;
    }
    if (n > 0) {
        double low = fmax(costs[n - 1], n < n_buyers ? values[n_buyers - 1 - n] : 0);
        double high = fmin(values[n_buyers - n], n < n_sellers ? costs[n] : INFINITY);
        clearing.price = (low + high) / 2;
    }
    clearing.trades = n;
    return clearing;
}
