#include "app/form/chf-editor.h"
#include "app/widgets/chf-ui.h"
#include "core/chf-distribution.h"
#include "core/chf-number.h"

#include <glib/gi18n.h>
#include <math.h>

/* A value on its own is about this large; a multiple of another is about 1. */
#define USUAL_AMOUNT 100.0

static const struct {
    const char *label, *parts[2];
} shapes[] = {
    [CHF_DISTRIBUTION_FIXED] = {N_("Fixed"), {N_("Value")}},
    [CHF_DISTRIBUTION_UNIFORM] = {N_("Uniform"), {N_("Low"), N_("High")}},
    [CHF_DISTRIBUTION_NORMAL] = {N_("Normal"), {N_("Mean"), N_("SD")}},
    [CHF_DISTRIBUTION_LOGNORMAL] = {N_("Log-normal"), {N_("Mu"), N_("Sigma")}},
};

typedef struct {
    const ChfParam *param;
    char *name;
    ChfEdit *edit;
    ChfDistributionKind kind;
    gboolean relative;
    JsonNode *parts[2]; /* as typed */
    GtkWidget *sliders;
} Editor;

static void free_editor(gpointer data) {
    Editor *self = data;
    json_node_unref(self->parts[0]);
    json_node_unref(self->parts[1]);
    g_free(self->name);
    g_free(self);
}

static void report(gpointer data) {
    Editor *self = data;
    gboolean fixed = self->kind == CHF_DISTRIBUTION_FIXED;
    if (fixed && !self->relative) {
        self->edit->func(chf_json_copy(self->parts[0]), self->edit->data);
        return;
    }
    JsonArray *pair = json_array_new();
    json_array_add_element(pair, chf_json_copy(self->parts[0]));
    json_array_add_element(pair, chf_json_copy(self->parts[fixed ? 0 : 1]));
    JsonObject *object = json_object_new();
    json_object_set_array_member(
        object, chf_distribution_kind_key(fixed ? CHF_DISTRIBUTION_UNIFORM : self->kind), pair);
    if (self->relative) {
        json_object_set_string_member(object, "times", self->param->base);
    }
    self->edit->func(chf_json_take_object(object), self->edit->data);
}

static ChfParam slider_range(const Editor *self, int part) {
    if (self->kind == CHF_DISTRIBUTION_LOGNORMAL) {
        return part == 1 ? (ChfParam){.type = CHF_PARAM_NUMBER, .max = 1, .step = 0.01}
               : self->relative
                   ? (ChfParam){.type = CHF_PARAM_NUMBER, .min = -1, .max = 1, .step = 0.01}
                   : (ChfParam){.type = CHF_PARAM_NUMBER, .max = 10, .step = 0.05};
    }
    double largest = fmax(chf_json_as_number(self->parts[0]), chf_json_as_number(self->parts[1]));
    double unit = self->relative ? 1 : largest > 0 ? pow(10, round(log10(largest))) : USUAL_AMOUNT;
    return (ChfParam){
        .type = CHF_PARAM_NUMBER, .max = (self->relative ? 2 : 3) * unit, .step = unit / 100};
}

static void show_sliders(Editor *self) {
    chf_ui_empty(self->sliders);
    for (int part = 0; part < 2 && shapes[self->kind].parts[part] != NULL; part++) {
        const char *label = _(shapes[self->kind].parts[part]);
        g_autofree char *name = g_strdup_printf(_("%s: %s"), self->name, label);
        ChfParam range = slider_range(self, part);
        GtkWidget *box = chf_ui_add(self->sliders, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
        chf_ui_add(box, gtk_label_new(label));
        chf_ui_add(box, chf_slider_editor_new(&(ChfEditorSpec){&range, self->parts[part], name},
                                              chf_edit_into(&self->parts[part], report, self)));
    }
}

static double tidy(double value) {
    return chf_number_round(value, CHF_ROUND_NEAREST);
}

/* A new shape starts with about the old one's centre and spread. */
static void reshape(Editor *self, ChfDistributionKind kind, double scale) {
    ChfDistribution old = {self->kind, chf_json_as_number(self->parts[0]),
                           chf_json_as_number(self->parts[1])};
    double centre = scale * chf_distribution_quantile(&old, 0.5, 1);
    double spread =
        scale *
        (chf_distribution_quantile(&old, 0.84, 1) - chf_distribution_quantile(&old, 0.16, 1)) / 2;
    centre = centre > 0 && centre < 1e12 ? centre : self->relative ? 1 : USUAL_AMOUNT;
    spread = spread > 0 && spread < 1e12 ? spread : centre / 10;
    const double parts[][2] = {
        [CHF_DISTRIBUTION_FIXED] = {centre, centre},
        [CHF_DISTRIBUTION_UNIFORM] = {fmax(0, centre - spread / 0.68), centre + spread / 0.68},
        [CHF_DISTRIBUTION_NORMAL] = {centre, spread},
        [CHF_DISTRIBUTION_LOGNORMAL] = {log(centre), fmin(spread / centre, 1)},
    };
    self->kind = kind;
    for (int part = 0; part < 2; part++) {
        json_node_unref(self->parts[part]);
        self->parts[part] = chf_json_new_number(tidy(parts[kind][part]));
    }
    show_sliders(self);
    report(self);
}

static void on_shape_chosen(GtkDropDown *list, GParamSpec *property, Editor *self) {
    if (gtk_drop_down_get_selected(list) < G_N_ELEMENTS(shapes)) {
        reshape(self, gtk_drop_down_get_selected(list), 1);
    }
}

static void on_relative_toggled(GtkCheckButton *check, Editor *self) {
    self->relative = gtk_check_button_get_active(check);
    reshape(self, self->kind, self->relative ? 1 / USUAL_AMOUNT : USUAL_AMOUNT);
}

/* Not chf_distribution_read(): a draft's numbers may be wrong, and must be shown as they are. */
static void take_apart(Editor *self, JsonNode *value) {
    JsonObject *object = chf_json_as_object(value);
    JsonArray *pair = NULL;
    for (guint kind = CHF_DISTRIBUTION_UNIFORM; pair == NULL && kind < G_N_ELEMENTS(shapes);
         kind++) {
        pair = chf_json_as_array(chf_json_at(object, chf_distribution_kind_key(kind)));
        pair = pair != NULL && json_array_get_length(pair) == 2 ? pair : NULL;
        self->kind = pair != NULL ? kind : CHF_DISTRIBUTION_FIXED;
    }
    for (guint part = 0; part < 2; part++) {
        JsonNode *given = pair != NULL ? json_array_get_element(pair, part) : value;
        self->parts[part] = given != NULL ? chf_json_copy(given) : chf_json_new_string("");
    }
    self->relative = self->param->base != NULL && chf_json_at(object, "times") != NULL;
    if (self->kind == CHF_DISTRIBUTION_UNIFORM && chf_json_equal(self->parts[0], self->parts[1])) {
        self->kind = CHF_DISTRIBUTION_FIXED;
    }
}

GtkWidget *chf_distribution_editor_new(const ChfEditorSpec *spec, ChfEdit edit) {
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    Editor *self = g_new0(Editor, 1);
    self->param = spec->param;
    self->name = g_strdup(spec->name);
    self->edit = chf_editor_attach(box, edit);
    g_object_set_data_full(G_OBJECT(box), "chf-distribution-editor", self, free_editor);
    take_apart(self, spec->value);

    GtkStringList *labels = gtk_string_list_new(NULL);
    for (gsize kind = 0; kind < G_N_ELEMENTS(shapes); kind++) {
        gtk_string_list_append(labels, _(shapes[kind].label));
    }
    g_autofree char *shape_name = g_strdup_printf(_("%s: %s"), spec->name, _("Shape"));
    GtkWidget *top = chf_ui_add(box, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12));
    GtkWidget *shape =
        chf_ui_add(top, chf_ui_named(gtk_drop_down_new(G_LIST_MODEL(labels), NULL), shape_name));
    gtk_drop_down_set_selected(GTK_DROP_DOWN(shape), self->kind);
    g_signal_connect(shape, "notify::selected", G_CALLBACK(on_shape_chosen), self);
    if (spec->param->base != NULL) {
        GtkWidget *check =
            chf_ui_add(top, gtk_check_button_new_with_label(_("Times the true value")));
        gtk_check_button_set_active(GTK_CHECK_BUTTON(check), self->relative);
        g_signal_connect(check, "toggled", G_CALLBACK(on_relative_toggled), self);
    }
    self->sliders =
        chf_ui_add(box, g_object_new(GTK_TYPE_BOX, "spacing", 18, "homogeneous", TRUE, NULL));
    show_sliders(self);
    return box;
}
