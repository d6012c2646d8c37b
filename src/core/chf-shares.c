#include "core/chf-shares.h"

#include <math.h>

#define WHOLE 1000000
#define HUNDREDTH (WHOLE / 100)
#define HEAVIEST 1e6 /* so that a weight times WHOLE cannot overflow */

/* A set of places is a bit for each. */
#define BIT(place) (G_GUINT64_CONSTANT(1) << (place))

void chf_shares_init(ChfShares *self, const char *const *names, JsonObject *given) {
    *self = (ChfShares){.n = MIN(g_strv_length((char **)names), CHF_LIST_MAX_ITEMS)};
    if (given == NULL) {
        return;
    }
    CHF_JSON_FOREACH(given, name, node) {
        int place = chf_names_find(names, name);
        double weight = chf_json_as_number(node);
        if (place >= 0 && (guint)place < self->n && weight > 0) {
            self->parts[place] = llround(fmin(weight, HEAVIEST) * WHOLE);
        }
    }
}

/* Hundredths, unless `total` is finer or a small share would vanish. */
static gint64 choose_unit(const gint64 *weights, guint n, gint64 sum, gint64 total) {
    gint64 least = WHOLE;
    for (guint i = 0; total > 0 && i < n; i++) {
        least = weights[i] > 0 ? MIN(least, weights[i] * total / sum) : least;
    }
    gint64 unit = HUNDREDTH;
    while (unit > 1 && (total % unit != 0 || least < unit)) {
        unit /= 10;
    }
    return unit;
}

/* Divides `total` among some places by largest remainders; equally, if they all have nothing. */
static void apportion(ChfShares *self, guint64 places, gint64 total) {
    gint64 weights[CHF_LIST_MAX_ITEMS] = {0};
    gint64 remainders[CHF_LIST_MAX_ITEMS] = {0};
    gint64 held = 0;
    gint64 sum = 0;
    for (guint i = 0; i < self->n; i++) {
        held += places & BIT(i) ? self->parts[i] : 0;
    }
    for (guint i = 0; i < self->n; i++) {
        weights[i] = !(places & BIT(i)) ? 0 : held > 0 ? self->parts[i] : 1;
        sum += weights[i];
    }
    if (held == total || sum == 0) {
        return;
    }
    gint64 unit = choose_unit(weights, self->n, sum, total);
    gint64 left = total;
    for (guint i = 0; i < self->n; i++) {
        if (places & BIT(i)) {
            self->parts[i] = weights[i] * (total / unit) / sum * unit;
            remainders[i] = weights[i] * (total / unit) % sum;
            left -= self->parts[i];
        }
    }
    for (; left > 0; left -= unit) {
        guint largest = 0;
        for (guint i = 1; i < self->n; i++) {
            largest = remainders[i] > remainders[largest] ? i : largest;
        }
        self->parts[largest] += unit;
        remainders[largest] = 0;
    }
}

void chf_shares_scale(ChfShares *self) {
    apportion(self, BIT(self->n) - 1, WHOLE);
}

/* Those of `places` that were set longest ago, or never. */
static guint64 find_earliest(const ChfShares *self, guint64 places) {
    guint time = G_MAXUINT;
    guint64 earliest = 0;
    for (guint i = 0; i < self->n; i++) {
        if ((places & BIT(i)) && self->set_at[i] <= time) {
            earliest = (self->set_at[i] < time ? 0 : earliest) | BIT(i);
            time = self->set_at[i];
        }
    }
    return earliest;
}

void chf_shares_set(ChfShares *self, guint place, double share) {
    /* Each step of a drag starts from the same values, so that going to 1 and back loses nothing.
     */
    if (self->clock == 0 || self->set_at[place] != self->clock) {
        memcpy(self->before, self->parts, sizeof self->parts);
        self->set_at[place] = ++self->clock;
    }
    memcpy(self->parts, self->before, sizeof self->parts);
    self->parts[place] = self->n > 1 ? llround(share * WHOLE) : WHOLE;

    gint64 rest = -1;
    for (guint64 held = (BIT(self->n) - 1) & ~BIT(place); rest < 0;) {
        guint64 yielding = find_earliest(self, held);
        held &= ~yielding;
        rest = WHOLE - self->parts[place];
        for (guint i = 0; i < self->n; i++) {
            rest -= held & BIT(i) ? self->parts[i] : 0;
        }
        apportion(self, yielding, MAX(rest, 0));
    }
}

double chf_shares_get(const ChfShares *self, guint place) {
    return (double)self->parts[place] / WHOLE;
}

JsonObject *chf_shares_write(const ChfShares *self, const char *const *names) {
    JsonObject *object = json_object_new();
    for (guint i = 0; i < self->n; i++) {
        json_object_set_member(object, names[i], chf_json_new_number(chf_shares_get(self, i)));
    }
    return object;
}
