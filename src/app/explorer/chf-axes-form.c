#include "app/explorer/chf-axes-form.h"

#include "app/explorer/chf-form-parts.h"
#include "app/explorer/chf-view-json.h"
#include "app/widgets/chf-ui.h"

#include <glib/gi18n.h>

enum { TITLE, X_LABEL, Y_LABEL, N_TEXTS };

static const ChfChoice texts[N_TEXTS] = {
    [TITLE] = {"title", N_("Title")},
    [X_LABEL] = {"x_label", N_("Label of x")},
    [Y_LABEL] = {"y_label", N_("Label of y")},
};

static const struct {
    const char *key, *label, *percent_label, *end_names[2];
} ranges[] = {
    {"x_range", N_("Range of x"), N_("Range of x, in %"), {N_("Least x"), N_("Greatest x")}},
    {"y_range", N_("Range of y"), N_("Range of y, in %"), {N_("Least y"), N_("Greatest y")}},
};

typedef struct {
    ChfAxesForm *form;
    guint axis, side;
    GtkWidget *editor;
} End;

struct _ChfAxesForm {
    GtkBox parent_instance;
    GtkWidget *entries[N_TEXTS], *range_fields[2];
    End ends[2][2];

    JsonObject *json;
    double scales[2]; /* from an axis's values to what its ticks read */
    gboolean filling;
};

G_DEFINE_FINAL_TYPE(ChfAxesForm, chf_axes_form, GTK_TYPE_BOX)

const char *chf_axes_form_label(const char *key) {
    const char *label = NULL;
    for (gsize i = 0; i < N_TEXTS; i++) {
        label = g_strcmp0(key, texts[i].key) == 0 ? _(texts[i].label) : label;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(ranges); i++) {
        label = g_strcmp0(key, ranges[i].key) == 0 ? _(ranges[i].label) : label;
    }
    return label;
}

static const char *key_of(GtkWidget *entry) {
    return g_object_get_data(G_OBJECT(entry), "chf-key");
}

static void offer_reset(ChfAxesForm *self, GtkWidget *entry) {
    gboolean is_own = json_object_has_member(self->json, key_of(entry));
    g_object_set(entry, "secondary-icon-name", is_own ? "edit-undo-symbolic" : NULL, NULL);
    if (is_own) {
        g_object_set(entry, "secondary-icon-tooltip-text", _("Use the chart’s own"), NULL);
    }
}

static void set_text(ChfAxesForm *self, GtkWidget *entry, const char *text) {
    chf_view_json_set_text(self->json, key_of(entry), text);
    offer_reset(self, entry);
    g_signal_emit_by_name(self, "changed");
}

static void on_typed(ChfAxesForm *self, GtkWidget *entry) {
    if (!self->filling) {
        set_text(self, entry, gtk_editable_get_text(GTK_EDITABLE(entry)));
    }
}

static void on_reset(GtkWidget *entry, GtkEntryIconPosition position, ChfAxesForm *self) {
    set_text(self, entry, NULL);
}

/* NULL where the end is free. */
static JsonNode *end_in_json(const End *end) {
    JsonArray *both = chf_json_as_array(chf_json_at(end->form->json, ranges[end->axis].key));
    JsonNode *node = both != NULL ? json_array_get_element(both, end->side) : NULL;
    return node != NULL && !JSON_NODE_HOLDS_NULL(node) ? node : NULL;
}

/* What is no number goes in as it was typed, for the view's check to name. */
static void on_end_typed(JsonNode *given, gpointer data) {
    const End *end = data;
    ChfAxesForm *self = end->form;
    g_autoptr(JsonNode) typed = given;
    JsonNode *other = end_in_json(&self->ends[end->axis][!end->side]);
    double number = chf_json_as_number(typed) / self->scales[end->axis];
    JsonNode *nodes[2];
    nodes[end->side] = isnan(number) ? chf_json_copy(typed) : chf_json_new_number(number);
    nodes[!end->side] = other != NULL ? chf_json_copy(other) : json_node_new(JSON_NODE_NULL);
    chf_view_json_set_ends(self->json, ranges[end->axis].key, nodes[0], nodes[1]);
    g_signal_emit_by_name(self, "changed");
}

static gboolean is_being_typed_in(GtkWidget *widget) {
    GtkRoot *root = gtk_widget_get_root(widget);
    GtkWidget *focus = root != NULL ? gtk_root_get_focus(root) : NULL;
    return focus != NULL && gtk_widget_is_ancestor(focus, widget);
}

static void show_range(ChfAxesForm *self, guint place, const ChfAxis *axis) {
    GtkWidget *field = self->range_fields[place];
    self->scales[place] = axis->percent ? 100 : 1;
    gtk_widget_set_visible(field, axis->categories == NULL);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(field)),
                       _(axis->percent ? ranges[place].percent_label : ranges[place].label));
    for (const End *end = self->ends[place]; end < self->ends[place] + 2; end++) {
        JsonNode *node = end_in_json(end);
        double value = chf_json_as_number(node) * self->scales[place];
        if (!is_being_typed_in(end->editor) && (node == NULL || !isnan(value))) {
            chf_number_editor_show(end->editor, value);
            gtk_editable_set_position(GTK_EDITABLE(gtk_widget_get_first_child(end->editor)), 0);
        }
    }
}

void chf_axes_form_show(ChfAxesForm *self, const ChfPlot *plot) {
    const char *own[N_TEXTS] = {plot->title, plot->x.label, plot->y.label};
    self->filling = TRUE;
    for (int i = 0; i < N_TEXTS; i++) {
        GtkEditable *entry = GTK_EDITABLE(self->entries[i]);
        const char *text = own[i] != NULL ? own[i] : "";
        text = json_object_get_string_member_with_default(self->json, texts[i].key, text);
        if (!g_str_equal(text, gtk_editable_get_text(entry))) {
            gtk_editable_set_text(entry, text);
        }
        offer_reset(self, self->entries[i]);
    }
    self->filling = FALSE;
    gboolean has_facets = plot->panels->len > 0 && !plot->panels_are_optional;
    const ChfPlot *part = has_facets ? plot->panels->pdata[0] : plot;
    show_range(self, 0, &part->x);
    show_range(self, 1, &part->y);
}

GtkWidget *chf_axes_form_new(JsonObject *json) {
    ChfAxesForm *self = g_object_new(CHF_TYPE_AXES_FORM, NULL);
    self->json = json_object_ref(json);
    return GTK_WIDGET(self);
}

static void chf_axes_form_finalize(GObject *object) {
    json_object_unref(CHF_AXES_FORM(object)->json);
    G_OBJECT_CLASS(chf_axes_form_parent_class)->finalize(object);
}

static void chf_axes_form_class_init(ChfAxesFormClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = chf_axes_form_finalize;
    chf_form_add_signal(CHF_TYPE_AXES_FORM);
}

static void add_range(ChfAxesForm *self, guint axis) {
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    for (guint side = 0; side < 2; side++) {
        End *end = &self->ends[axis][side];
        *end = (End){self, axis, side};
        end->editor = chf_ui_add(row, chf_form_number_new(_(ranges[axis].end_names[side]),
                                                          side == 0 ? _("From") : _("To"),
                                                          (ChfEdit){on_end_typed, end}));
    }
    self->scales[axis] = 1;
    self->range_fields[axis] = chf_form_add_field(self, _(ranges[axis].label), row);
}

static void chf_axes_form_init(ChfAxesForm *self) {
    chf_form_stack(self);
    for (int i = 0; i < N_TEXTS; i++) {
        GtkWidget *entry = chf_ui_named(gtk_entry_new(), _(texts[i].label));
        g_object_set_data(G_OBJECT(entry), "chf-key", (gpointer)texts[i].key);
        g_signal_connect_swapped(entry, "changed", G_CALLBACK(on_typed), self);
        g_signal_connect(entry, "icon-release", G_CALLBACK(on_reset), self);
        chf_form_add_field(self, _(texts[i].label), entry);
        self->entries[i] = entry;
    }
    add_range(self, 0);
    add_range(self, 1);
}
