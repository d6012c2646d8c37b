#include "core/chf-random.h"

guint32 *chf_random_order(guint32 n, ChfStream stream) {
    guint32 *places = g_new(guint32, n);
    for (guint32 i = 0; i < n; i++) {
        places[i] = i;
    }
    for (guint32 i = 0; i < n; i++) {
        guint32 pick = i + chf_random_below(chf_random_at(stream, i), n - i);
        guint32 place = places[pick];
        places[pick] = places[i];
        places[i] = place;
    }
    return places;
}
