/* A listener's twin: its chance of yes, by whether it holds the name and by how many it holds. */
#pragma once

#include "core/chf-twin.h"

extern const ChfTwinning chf_naming_twinning;

typedef struct {
    guint32 smallest, largest; /* the sizes that were seen; none, if the first is the greater */
    guint32 last;              /* the size of the last rate, which holds for all larger ones too */
    double *rates;             /* from `smallest` on */
} RateBySize;

/* What ChfTwinning.load gives. */
typedef struct {
    RateBySize by_knew[2];
} ListenerFit;

static inline double chf_listener_fit_chance(const ListenerFit *self, gboolean knew,
                                             guint32 n_names, gboolean *outside) {
    const RateBySize *rate = &self->by_knew[knew != FALSE];
    *outside = n_names < rate->smallest || n_names > rate->largest;
    return rate->rates[CLAMP(n_names, rate->smallest, rate->last) - rate->smallest];
}
