#include "charts/chf-view-filter.h"

#include "analysis/chf-prose.h"

#include <glib/gi18n.h>

#define MOST_LEVELS_NAMED 6

/* A factor may be there under both its key and its short name. `is_kept` stays NULL if it is not.
 */
static gboolean find_kept(const ChfOverlay *overlay, const ChfOverlayFactor *factor,
                          JsonObject *only, gboolean **is_kept, GError **error) {
    CHF_JSON_FOREACH(only, name, node) {
        const ChfOverlayFactor *named = chf_overlay_find_factor(overlay, name, error);
        if (named == NULL) {
            return FALSE;
        }
        JsonArray *levels = json_node_get_array(node);
        for (guint i = 0; named == factor && i < json_array_get_length(levels); i++) {
            int level =
                chf_overlay_find_level(factor, json_array_get_string_element(levels, i), error);
            if (level < 0) {
                return FALSE;
            }
            *is_kept = *is_kept != NULL ? *is_kept : g_new0(gboolean, factor->levels->len);
            (*is_kept)[level] = TRUE;
        }
    }
    return TRUE;
}

static void keep_levels(ChfViewFilter *self, const ChfOverlay *overlay,
                        const ChfOverlayFactor *factor, gboolean *is_kept) {
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    gboolean drops_any = FALSE;
    gboolean keeps_unset = FALSE;
    for (guint i = 0; i < factor->levels->len; i++) {
        const ChfOverlayLevel *level = &g_array_index(factor->levels, ChfOverlayLevel, i);
        if (is_kept[i]) {
            g_ptr_array_add(labels, level->label);
        }
        keeps_unset |= !is_kept[i] && *level->key == '\0';
        is_kept[i] |= *level->key == '\0';
        drops_any |= !is_kept[i];
    }
    if (!drops_any) {
        return;
    }
    for (guint cell = 0; cell < overlay->design->conditions->len; cell++) {
        self->chosen[cell] &= is_kept[factor->level_of[cell]];
    }
    if (labels->len == 1) {
        g_ptr_array_add(self->fixed, (gpointer)factor->key);
    }
    g_autofree char *list = chf_prose_join(labels, "; ", MOST_LEVELS_NAMED);
    /* Translators: a factor, and those of its levels that a chart shows. */
    chf_prose_say(self->note, keeps_unset ? _("Only %s: %s, or not set.") : _("Only %s: %s."),
                  factor->label, list);
}

gboolean chf_view_filter_init(ChfViewFilter *self, const ChfOverlay *overlay, JsonObject *only,
                              GError **error) {
    guint n_cells = overlay->design->conditions->len;
    *self = (ChfViewFilter){g_new(gboolean, n_cells), g_ptr_array_new(), g_string_new(NULL)};
    for (guint cell = 0; cell < n_cells; cell++) {
        self->chosen[cell] = TRUE;
    }
    for (guint i = 0; only != NULL && i < overlay->factors->len; i++) {
        g_autofree gboolean *is_kept = NULL;
        if (!find_kept(overlay, overlay->factors->pdata[i], only, &is_kept, error)) {
            return FALSE;
        }
        if (is_kept != NULL) {
            keep_levels(self, overlay, overlay->factors->pdata[i], is_kept);
        }
    }
    return TRUE;
}

void chf_view_filter_clear(ChfViewFilter *self) {
    g_free(self->chosen);
    g_clear_pointer(&self->fixed, g_ptr_array_unref);
    if (self->note != NULL) {
        g_string_free(self->note, TRUE);
    }
}
