#include "charts/chf-view.h"

#include "charts/chf-restyle.h"
#include "charts/chf-scale.h"
#include "core/chf-error.h"
#include "core/chf-factor.h"
#include "core/chf-param.h"

#include <glib/gi18n.h>

#define MOST_TITLE_CHARACTERS 500
#define MOST_NAMES (2 * CHF_MAX_CONDITIONS)
#define LARGEST_ID 0x1p53

typedef gboolean (*Reader)(JsonNode *node, const char *key, gpointer field, GError **error);

static gboolean read_key(JsonNode *node, const char *key, gpointer field, GError **error) {
    const char *text = chf_json_as_string(node);
    *(const char **)field = text;
    return text != NULL || chf_refuse_key(error, key, _("expected a text"));
}

static gboolean read_title(JsonNode *node, const char *key, gpointer field, GError **error) {
    return read_key(node, key, field, error) &&
           (g_utf8_strlen(json_node_get_string(node), -1) <= MOST_TITLE_CHARACTERS ||
            chf_refuse_key(error, key, _("can have at most %d characters"), MOST_TITLE_CHARACTERS));
}

static gboolean read_names(JsonNode *node, const char *key, gpointer field, GError **error) {
    JsonArray *list = chf_json_as_array(node);
    guint count = list != NULL ? json_array_get_length(list) : 0;
    gboolean sound = list != NULL && count <= MOST_NAMES;
    GStrv names = *(GStrv *)field = g_new0(char *, sound ? count + 1 : 1);
    for (guint i = 0; sound && i < count; i++) {
        names[i] = g_strdup(chf_json_as_string(json_array_get_element(list, i)));
        sound = names[i] != NULL;
    }
    return sound ||
           chf_refuse_key(error, key, _("expected a list of at most %d texts"), MOST_NAMES);
}

static gboolean read_range(JsonNode *node, const char *key, gpointer field, GError **error) {
    JsonArray *list = chf_json_as_array(node);
    double ends[2] = {NAN, NAN};
    gboolean sound = list != NULL && json_array_get_length(list) == 2;
    for (guint i = 0; sound && i < 2; i++) {
        JsonNode *end = json_array_get_element(list, i);
        ends[i] = chf_json_as_number(end);
        sound = JSON_NODE_HOLDS_NULL(end) || chf_axis_accepts(&(ChfAxis){0}, ends[i]);
    }
    *(ChfBounds *)field = (ChfBounds){ends[0], ends[1]};
    if (!sound) {
        return chf_refuse_key(error, key, _("expected two ends, each a number or null"));
    }
    return !(ends[0] >= ends[1]) ||
           chf_refuse_key(error, key, _("the first end must be below the second"));
}

static gboolean read_only(JsonNode *node, const char *key, gpointer field, GError **error) {
    JsonObject *only = *(JsonObject **)field = chf_json_as_object(node);
    if (only == NULL) {
        return chf_refuse_key(error, key, _("expected {factor: [level, …], …}"));
    }
    CHF_JSON_FOREACH(only, factor, levels) {
        g_autofree char *path = chf_path_join(key, factor);
        g_auto(GStrv) names = NULL;
        if (!read_names(levels, path, (gpointer)&names, error)) {
            return FALSE;
        }
        if (names[0] == NULL) {
            return chf_refuse_key(error, path, _("choose at least one level"));
        }
    }
    return TRUE;
}

static gboolean read_experiments(JsonNode *node, const char *key, gpointer view, GError **error) {
    ChfView *self = view;
    JsonArray *list = chf_json_as_array(node);
    guint count = list != NULL ? json_array_get_length(list) : 0;
    if (count < 1 || count > CHF_VIEW_MOST_EXPERIMENTS) {
        return chf_refuse_key(error, key, _("a chart is of 1 to %d experiments"),
                              CHF_VIEW_MOST_EXPERIMENTS);
    }
    for (guint i = 0; i < count; i++) {
        double id = chf_json_as_number(json_array_get_element(list, i));
        if (!(id >= 1 && id < LARGEST_ID) || id != floor(id)) {
            return chf_refuse_key(error, key, _("expected the ids of experiments"));
        }
        if (chf_view_uses(self, (gint64)id)) {
            return chf_refuse_key(error, key, _("an experiment is there twice"));
        }
        self->experiments[self->n_experiments++] = (gint64)id;
    }
    return TRUE;
}

static const struct {
    const char *key;
    Reader read;
    gsize offset;
} fields[] = {
    {"experiments", read_experiments, 0},
    {"chart", read_key, offsetof(ChfView, chart)},
    {"metric", read_key, offsetof(ChfView, metric)},
    {"against", read_key, offsetof(ChfView, against)},
    {"league", read_key, offsetof(ChfView, league)},
    {"colour", read_key, offsetof(ChfView, colour)},
    {"facet", read_key, offsetof(ChfView, facet)},
    {"only", read_only, offsetof(ChfView, only)},
    {"title", read_title, offsetof(ChfView, title)},
    {"x_label", read_title, offsetof(ChfView, x_label)},
    {"y_label", read_title, offsetof(ChfView, y_label)},
    {"x_range", read_range, offsetof(ChfView, x_range)},
    {"y_range", read_range, offsetof(ChfView, y_range)},
    {"hidden", read_names, offsetof(ChfView, hidden)},
    {"order", read_names, offsetof(ChfView, order)},
};

static gboolean read_field(ChfView *self, const char *key, JsonNode *node, GError **error) {
    for (gsize i = 0; i < G_N_ELEMENTS(fields); i++) {
        if (g_str_equal(fields[i].key, key)) {
            return JSON_NODE_HOLDS_NULL(node) ||
                   fields[i].read(node, key, G_STRUCT_MEMBER_P(self, fields[i].offset), error);
        }
    }
    return chf_refuse(error, _("a view has no setting called “%s”"), key);
}

static gboolean check_whole(const ChfView *self, GError **error) {
    if (self->n_experiments == 0) {
        return chf_refuse(error, _("a view must name its experiments"));
    }
    if ((self->chart == NULL) == (self->metric == NULL)) {
        return chf_refuse(error, _("name either a chart or a metric"));
    }
    return self->against == NULL || self->metric != NULL ||
           chf_refuse(error, _("only a metric can be drawn against a factor"));
}

ChfView *chf_view_new(JsonObject *json, GError **error) {
    g_autoptr(ChfView) self = g_atomic_rc_box_new0(ChfView);
    self->json = chf_json_copy_object(json);
    self->x_range = self->y_range = (ChfBounds){NAN, NAN};
    CHF_JSON_FOREACH(self->json, key, node) {
        if (!read_field(self, key, node, error)) {
            return NULL;
        }
    }
    return check_whole(self, error) ? g_steal_pointer(&self) : NULL;
}

ChfView *chf_view_new_for_chart(gint64 experiment, const char *chart) {
    g_autoptr(JsonObject) json = json_object_new();
    JsonArray *experiments = json_array_new();
    json_array_add_int_element(experiments, experiment);
    json_object_set_array_member(json, "experiments", experiments);
    json_object_set_string_member(json, "chart", chart);
    return chf_view_new(json, NULL);
}

static void clear_view(gpointer data) {
    ChfView *self = data;
    json_object_unref(self->json);
    g_strfreev(self->hidden);
    g_strfreev(self->order);
}

ChfView *chf_view_ref(ChfView *self) {
    return g_atomic_rc_box_acquire(self);
}

void chf_view_unref(ChfView *self) {
    g_atomic_rc_box_release_full(self, clear_view);
}

gboolean chf_view_uses(const ChfView *self, gint64 experiment) {
    gboolean uses = FALSE;
    for (guint i = 0; i < self->n_experiments; i++) {
        uses |= self->experiments[i] == experiment;
    }
    return uses;
}

static gboolean check_range(const ChfAxis *axis, ChfBounds range, const char *key, GError **error) {
    return !axis->logarithmic || !(range.low <= 0 || range.high <= 0) ||
           chf_refuse_key(error, key, _("the axis is logarithmic, so its ends must be above 0"));
}

ChfPlot *chf_view_style(const ChfView *self, ChfPlot *plot, GError **error) {
    ChfRestyle style = {self->title,
                        self->x_label,
                        self->y_label,
                        self->x_range,
                        self->y_range,
                        (const char *const *)self->hidden,
                        (const char *const *)self->order};
    return check_range(&plot->x, self->x_range, "x_range", error) &&
                   check_range(&plot->y, self->y_range, "y_range", error)
               ? chf_plot_restyle(plot, &style)
               : NULL;
}
