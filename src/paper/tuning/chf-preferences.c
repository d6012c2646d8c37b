#include "paper/tuning/chf-preferences.h"

/* Rewards that differ by less than this share differ only by rounding. */
#define TIE 1e-9

static int by_prompt(const ChfExchange *a, const ChfExchange *b) {
    int order = strcmp(a->setting, b->setting);
    order = order != 0 ? order : strcmp(a->user, b->user);
    return order != 0 ? order : strcmp(a->system, b->system);
}

static int by_reply(gconstpointer one, gconstpointer other) {
    const ChfExchange *a = *(const ChfExchange *const *)one;
    const ChfExchange *b = *(const ChfExchange *const *)other;
    int order = by_prompt(a, b);
    return order != 0 ? order : strcmp(a->reply, b->reply);
}

/* Of the exchanges from `at` on that have its prompt and reply. Moves past them. */
static double mean_reward(GPtrArray *sorted, guint *at) {
    guint first = *at;
    double sum = 0;
    for (; *at < sorted->len && by_reply(&sorted->pdata[first], &sorted->pdata[*at]) == 0; ++*at) {
        sum += ((const ChfExchange *)sorted->pdata[*at])->reward;
    }
    return sum / (*at - first);
}

GArray *chf_preferences_find(GPtrArray *exchanges, gboolean prefer_lower, gint64 *n_ties) {
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    for (guint i = 0; i < exchanges->len; i++) {
        if (!isnan(((const ChfExchange *)exchanges->pdata[i])->reward)) {
            g_ptr_array_add(sorted, exchanges->pdata[i]);
        }
    }
    g_ptr_array_sort(sorted, by_reply);
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(ChfPreference));
    for (guint at = 0; at < sorted->len;) {
        const ChfExchange *first = sorted->pdata[at];
        ChfPreference pair = {first, first};
        double best = -INFINITY;
        double worst = INFINITY;
        guint n_replies = 0;
        for (; at < sorted->len && by_prompt(first, sorted->pdata[at]) == 0; n_replies++) {
            const ChfExchange *exchange = sorted->pdata[at];
            double reward = mean_reward(sorted, &at) * (prefer_lower ? -1 : 1);
            pair.chosen = reward > best ? exchange : pair.chosen;
            pair.rejected = reward < worst ? exchange : pair.rejected;
            best = fmax(best, reward);
            worst = fmin(worst, reward);
        }
        if (best - worst > TIE * fmax(fabs(best), fabs(worst))) {
            g_array_append_val(pairs, pair);
        } else {
            *n_ties += n_replies > 1;
        }
    }
    return pairs;
}
