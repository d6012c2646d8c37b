#include "app/explorer/chf-size-form.h"

#include "app/explorer/chf-form-parts.h"
#include "app/widgets/chf-ui.h"

#include <glib/gi18n.h>

enum { WIDTH, HEIGHT, FONT, N_NUMBERS };

static const char *const labels[N_NUMBERS] = {
    [WIDTH] = N_("Width, mm"), [HEIGHT] = N_("Height, mm"), [FONT] = N_("Font, pt")};

struct _ChfSizeForm {
    GtkBox parent_instance;
    GtkWidget *editors[N_NUMBERS];
    JsonNode *values[N_NUMBERS];
    ChfSavedFigure *figure;
};

G_DEFINE_FINAL_TYPE(ChfSizeForm, chf_size_form, GTK_TYPE_BOX)

static void on_typed(gpointer data) {
    ChfSizeForm *self = data;
    ChfFigureSize *size = &self->figure->size;
    size->width_mm = chf_json_as_number(self->values[WIDTH]);
    size->height_mm =
        JSON_NODE_HOLDS_NULL(self->values[HEIGHT]) ? 0 : chf_json_as_number(self->values[HEIGHT]);
    size->font_pt = chf_json_as_number(self->values[FONT]);
    g_signal_emit_by_name(self, "changed");
}

static void show_size(ChfSizeForm *self) {
    const ChfFigureSize *size = &self->figure->size;
    double numbers[N_NUMBERS] = {size->width_mm, size->height_mm > 0 ? size->height_mm : NAN,
                                 size->font_pt};
    for (int i = 0; i < N_NUMBERS; i++) {
        g_clear_pointer(&self->values[i], json_node_unref);
        self->values[i] =
            isnan(numbers[i]) ? json_node_new(JSON_NODE_NULL) : chf_json_new_number(numbers[i]);
        chf_number_editor_show(self->editors[i], numbers[i]);
    }
}

static void fit_width(ChfSizeForm *self, double width_mm) {
    self->figure->size.width_mm = width_mm;
    self->figure->size.height_mm = 0;
    show_size(self);
    g_signal_emit_by_name(self, "changed");
}

static void fit_one_column(gpointer self) {
    fit_width(self, CHF_FIGURE_ONE_COLUMN_MM);
}

static void fit_two_columns(gpointer self) {
    fit_width(self, CHF_FIGURE_TWO_COLUMNS_MM);
}

static void on_across_chosen(GtkDropDown *chooser, GParamSpec *property, ChfSizeForm *self) {
    if (gtk_drop_down_get_selected(chooser) != GTK_INVALID_LIST_POSITION) {
        self->figure->columns = gtk_drop_down_get_selected(chooser);
        g_signal_emit_by_name(self, "changed");
    }
}

static void add_across(ChfSizeForm *self) {
    GtkStringList *choices = gtk_string_list_new((const char *[]){_("Automatic"), NULL});
    for (guint count = 1; count <= MAX(self->figure->views->len, self->figure->columns); count++) {
        gtk_string_list_take(choices, g_strdup_printf("%u", count));
    }
    GtkWidget *chooser = gtk_drop_down_new(G_LIST_MODEL(choices), NULL);
    gtk_drop_down_set_selected(GTK_DROP_DOWN(chooser), self->figure->columns);
    g_signal_connect_object(chooser, "notify::selected", G_CALLBACK(on_across_chosen), self, 0);
    chf_form_add_field(self, _("Charts across"), chf_ui_named(chooser, _("Charts across")));
}

GtkWidget *chf_size_form_new(ChfSavedFigure *figure) {
    ChfSizeForm *self = g_object_new(CHF_TYPE_SIZE_FORM, NULL);
    self->figure = figure;
    show_size(self);
    if (figure->views->len > 1) {
        add_across(self);
    }
    return GTK_WIDGET(self);
}

static void chf_size_form_finalize(GObject *object) {
    for (int i = 0; i < N_NUMBERS; i++) {
        json_node_unref(CHF_SIZE_FORM(object)->values[i]);
    }
    G_OBJECT_CLASS(chf_size_form_parent_class)->finalize(object);
}

static void chf_size_form_class_init(ChfSizeFormClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = chf_size_form_finalize;
    chf_form_add_signal(CHF_TYPE_SIZE_FORM);
}

static void chf_size_form_init(ChfSizeForm *self) {
    GtkWidget *presets =
        chf_ui_add(chf_form_stack(self),
                   chf_ui_styled(g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, NULL), "linked"));
    chf_ui_add_button(presets, _("One Column"), NULL, fit_one_column, self);
    chf_ui_add_button(presets, _("Two Columns"), NULL, fit_two_columns, self);
    GtkWidget *row =
        chf_ui_add(self, g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 6, NULL));
    for (int i = 0; i < N_NUMBERS; i++) {
        self->editors[i] = chf_form_number_new(_(labels[i]), i == HEIGHT ? _("Auto") : NULL,
                                               chf_edit_into(&self->values[i], on_typed, self));
        chf_form_add_field(row, _(labels[i]), self->editors[i]);
    }
}
