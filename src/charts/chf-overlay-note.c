#include "charts/chf-overlay-note.h"

#include "analysis/chf-prose.h"
#include "core/chf-error.h"
#include "core/chf-level-text.h"
#include "core/chf-settings.h"

#include <glib/gi18n.h>

#define MOST_SETTINGS_NAMED 5
#define MOST_CHARACTERS 90 /* of a setting's values, or it is only named */

/* Each experiment's values of one setting: their words, by their exact texts. */
typedef struct {
    char *path;
    GTree *values[];
} Setting;

typedef struct {
    const ChfOverlay *overlay;
    GPtrArray *settings; /* in the designs' order */
    GHashTable *by_path;
    const ChfCondition *condition; /* that is being read */
    guint experiment;
} Survey;

static int compare_texts(gconstpointer a, gconstpointer b, gpointer unused) {
    return strcmp(a, b);
}

static GTree *find_values(Survey *self, const char *path) {
    Setting *setting = g_hash_table_lookup(self->by_path, path);
    guint count = self->overlay->experiments->len;
    if (setting == NULL) {
        setting = g_malloc0(sizeof(Setting) + (count + 1) * sizeof(GTree *));
        setting->path = g_strdup(path);
        for (guint i = 0; i < count; i++)
            setting->values[i] = g_tree_new_full(compare_texts, NULL, g_free, g_free);
        g_ptr_array_add(self->settings, setting);
        g_hash_table_insert(self->by_path, setting->path, setting);
    }
    return setting->values[self->experiment];
}

static void free_setting(gpointer data) {
    Setting *setting = data;
    for (GTree **values = setting->values; *values != NULL; values++)
        g_tree_unref(*values);
    g_free(setting->path);
    g_free(setting);
}

static void read_settings(Survey *self, JsonObject *section, const char *parent) {
    JsonObject *settings = self->condition->settings;
    GPtrArray *factors = self->overlay->design->factors;
    CHF_JSON_FOREACH(section, key, value) {
        g_autofree char *path = chf_path_join(parent, key);
        const ChfParam *param = chf_settings_find_param(settings, path);
        if (g_str_equal(path, "seed") || (param != NULL && param->flags & CHF_PARAM_UNFROZEN) ||
            g_ptr_array_find_with_equal_func(factors, path, g_str_equal, NULL))
            continue;
        if (param == NULL && JSON_NODE_HOLDS_OBJECT(value))
            read_settings(self, json_node_get_object(value), path);
        else if (chf_condition_why_idle(self->condition, path) == NULL)
            g_tree_insert(find_values(self, path), chf_json_text(value, CHF_JSON_CANONICAL),
                          chf_level_describe(settings, path, value));
    }
}

/* Returns its keys or its words, joined. */
static char *list_values(GTree *values, gboolean exactly) {
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    for (GTreeNode *node = g_tree_node_first(values); node != NULL; node = g_tree_node_next(node))
        g_ptr_array_add(texts, exactly ? g_tree_node_key(node) : g_tree_node_value(node));
    return chf_prose_join(texts, "/", texts->len);
}

/* NULL if they agree. A setting that only some have comes with another that differs, such as a
 * group's kind; but a group that only some have is a difference by itself. */
static char *describe_difference(const Survey *self, const Setting *setting,
                                 const gboolean *is_played) {
    gboolean is_of_group =
        g_str_has_prefix(setting->path, "agents.") && g_str_has_suffix(setting->path, ".kind");
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *first = NULL;
    gboolean differs = FALSE;
    for (guint i = 0; setting->values[i] != NULL; i++) {
        if (!is_played[i] || (g_tree_nnodes(setting->values[i]) == 0 && !is_of_group))
            continue;
        const ChfExperiment *experiment = self->overlay->experiments->pdata[i];
        g_autofree char *exact = list_values(setting->values[i], TRUE);
        g_autofree char *words = list_values(setting->values[i], FALSE);
        first = first != NULL ? first : g_strdup(exact);
        differs |= !g_str_equal(first, exact);
        g_ptr_array_add(parts, g_strdup_printf(_("%s: %s"), experiment->design->name,
                                               *words != '\0' ? words : _("(none)")));
    }
    if (!differs)
        return NULL;
    g_autofree char *name = chf_factor_describe(self->overlay->design->json, setting->path);
    g_autofree char *list = chf_prose_join(parts, "; ", parts->len);
    return g_utf8_strlen(list, -1) <= MOST_CHARACTERS ? g_strdup_printf(_("%s (%s)"), name, list)
                                                      : g_steal_pointer(&name);
}

void chf_overlay_say_differences(const ChfOverlay *self, const gboolean *shown, GString *note) {
    g_autoptr(GPtrArray) settings = g_ptr_array_new_with_free_func(free_setting);
    g_autoptr(GHashTable) by_path = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree gboolean *is_played = g_new0(gboolean, self->experiments->len);
    const ChfOverlayFactor *experiments = self->factors->pdata[0];
    Survey survey = {self, settings, by_path};
    for (guint cell = 0; cell < self->design->conditions->len; cell++) {
        survey.condition = self->design->conditions->pdata[cell];
        survey.experiment = experiments->level_of[cell];
        if (shown[cell] && survey.condition->imported == 0) {
            is_played[survey.experiment] = TRUE;
            read_settings(&survey, survey.condition->settings, "");
        }
    }
    g_autoptr(GPtrArray) differences = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < settings->len; i++) {
        char *difference = describe_difference(&survey, settings->pdata[i], is_played);
        if (difference != NULL)
            g_ptr_array_add(differences, difference);
    }
    if (differences->len == 0)
        return;
    g_autofree char *list = chf_prose_join(differences, ", ", MOST_SETTINGS_NAMED);
    if (differences->len > MOST_SETTINGS_NAMED)
        chf_prose_say(note, _("They differ in %u settings: %s"), differences->len, list);
    else
        chf_prose_say(note, _("They differ in %s."), list);
}
