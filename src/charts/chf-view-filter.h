/* The conditions that a view's `only` leaves. */
#pragma once

#include "charts/chf-overlay.h"

typedef struct {
    gboolean *chosen; /* by condition */
    GPtrArray *fixed; /* the keys of the factors that are left with one level */
    GString *note;    /* says what is left; empty if all are */
} ChfViewFilter;

/* `only` may be NULL. A condition that lacks a factor, as another experiment's may, is not
 * filtered by it. */
gboolean chf_view_filter_init(ChfViewFilter *self, const ChfOverlay *overlay, JsonObject *only,
                              GError **error);
void chf_view_filter_clear(ChfViewFilter *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ChfViewFilter, chf_view_filter_clear)
