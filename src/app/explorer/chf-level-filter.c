#include "app/explorer/chf-level-filter.h"

#include "app/explorer/chf-form-parts.h"
#include "app/explorer/chf-view-json.h"
#include "app/widgets/chf-ui.h"

#include <glib/gi18n.h>

#define MOST_LEVELS_WITHOUT_BUTTONS 4

struct _ChfLevelFilter {
    GtkBox parent_instance;
    GtkWidget *fold;
    ChfCheckList *list;

    JsonObject *json;
    char *factor;
    GPtrArray *keys; /* of the levels */
};

G_DEFINE_FINAL_TYPE(ChfLevelFilter, chf_level_filter, GTK_TYPE_BOX)

static const ChfOverlayLevel *level_at(const ChfOverlayFactor *factor, guint place) {
    return &g_array_index(factor->levels, ChfOverlayLevel, place);
}

/* By level. */
static gboolean *find_kept(const ChfOverlayFactor *factor, JsonArray *names) {
    gboolean *kept = g_new0(gboolean, factor->levels->len);
    for (guint i = 0; i < json_array_get_length(names); i++) {
        g_autofree char *name = chf_json_display(json_array_get_element(names, i));
        int level = chf_overlay_find_level(factor, name, NULL);
        if (level >= 0) {
            kept[level] = TRUE;
        }
    }
    return kept;
}

void chf_level_filter_prune(const ChfOverlay *overlay, JsonObject *json) {
    JsonObject *only = chf_json_as_object(chf_json_at(json, "only"));
    g_autoptr(JsonObject) before = only != NULL ? json_object_ref(only) : json_object_new();
    chf_view_json_forget(json, "only");
    CHF_JSON_FOREACH(before, key, names) {
        const ChfOverlayFactor *factor = chf_overlay_find_factor(overlay, key, NULL);
        if (factor == NULL) {
            continue;
        }
        g_autofree gboolean *kept = find_kept(factor, json_node_get_array(names));
        g_autoptr(GPtrArray) keys = g_ptr_array_new_null_terminated(1, NULL, TRUE);
        for (guint i = 0; i < factor->levels->len; i++) {
            if (kept[i]) {
                g_ptr_array_add(keys, level_at(factor, i)->key);
            }
        }
        if (keys->len > 0 && keys->len < factor->levels->len) {
            chf_view_json_keep_levels(json, factor->key, (const char *const *)keys->pdata);
        }
    }
}

static GPtrArray *list_checked(const ChfLevelFilter *self) {
    GPtrArray *keys = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (guint i = 0; i < self->keys->len; i++) {
        if (chf_check_list_is_checked(self->list, i)) {
            g_ptr_array_add(keys, self->keys->pdata[i]);
        }
    }
    return keys;
}

/* With all checked there is no filter, so levels that are added later show too. */
static void on_changed(ChfLevelFilter *self) {
    g_autoptr(GPtrArray) keys = list_checked(self);
    chf_view_json_keep_levels(self->json, self->factor,
                              keys->len < self->keys->len ? (const char *const *)keys->pdata
                                                          : NULL);
    chf_form_set_count(self->fold, keys->len, self->keys->len);
    g_signal_emit_by_name(self, "changed");
}

static void check_all(gpointer list) {
    chf_check_list_check_all(list, TRUE);
}

static void check_none(gpointer list) {
    chf_check_list_check_all(list, FALSE);
}

GtkWidget *chf_level_filter_new(const ChfOverlayFactor *factor, JsonObject *json) {
    ChfLevelFilter *self =
        g_object_new(CHF_TYPE_LEVEL_FILTER, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    self->json = json_object_ref(json);
    self->factor = g_strdup(factor->key);
    JsonArray *names = chf_view_json_levels(json, factor->key);
    g_autofree gboolean *kept = names != NULL ? find_kept(factor, names) : NULL;
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
    self->list = CHF_CHECK_LIST(chf_ui_add(box, GTK_WIDGET(chf_check_list_new())));
    for (guint i = 0; i < factor->levels->len; i++) {
        const ChfOverlayLevel *level = level_at(factor, i);
        /* A filter passes over the conditions that have no such factor. */
        if (*level->key != '\0') {
            g_ptr_array_add(self->keys, g_strdup(level->key));
            chf_check_list_append(self->list, level->label, kept == NULL || kept[i]);
        }
    }
    if (factor->levels->len > MOST_LEVELS_WITHOUT_BUTTONS) {
        GtkWidget *buttons = chf_ui_add(box, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
        chf_ui_add_button(buttons, _("All"), "small", check_all, self->list);
        chf_ui_add_button(buttons, _("None"), "small", check_none, self->list);
    }
    g_signal_connect_swapped(self->list, "changed", G_CALLBACK(on_changed), self);
    g_autofree char *title = g_strdup_printf(_("Filter: %s"), factor->label);
    self->fold = chf_form_add_fold(self, title, box);
    g_autoptr(GPtrArray) checked = list_checked(self);
    chf_form_set_count(self->fold, checked->len, self->keys->len);
    return GTK_WIDGET(self);
}

static void chf_level_filter_finalize(GObject *object) {
    ChfLevelFilter *self = CHF_LEVEL_FILTER(object);
    g_ptr_array_unref(self->keys);
    json_object_unref(self->json);
    g_free(self->factor);
    G_OBJECT_CLASS(chf_level_filter_parent_class)->finalize(object);
}

static void chf_level_filter_class_init(ChfLevelFilterClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = chf_level_filter_finalize;
    chf_form_add_signal(CHF_TYPE_LEVEL_FILTER);
}

static void chf_level_filter_init(ChfLevelFilter *self) {
    self->keys = g_ptr_array_new_with_free_func(g_free);
}
