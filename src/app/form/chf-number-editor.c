/* A number in an entry, with buttons or a slider. GtkSpinButton would round and clamp it unasked.
 */
#include "app/form/chf-editor.h"
#include "app/widgets/chf-ui.h"
#include "core/chf-number.h"

#include <glib/gi18n.h>
#include <math.h>

typedef struct {
    ChfParam param;
    ChfEdit *edit;
    GtkEditable *entry;
    GtkRange *slider; /* or NULL */
    gboolean syncing;
} NumberEditor;

/* "0,7" is a decimal. "1,000" is a thousand if only whole numbers fit, and else could be either. */
static double read_number(const char *typed, gboolean whole) {
    g_autoptr(GString) text = g_string_new(typed);
    if (!g_regex_match_simple("^[1-9]\\d{0,2}(,\\d{3})+$", typed, 0, 0)) {
        g_string_replace(text, ",", ".", 1);
    } else if (whole) {
        g_string_replace(text, ",", "", 0);
    }
    gboolean ambiguous = whole && g_regex_match_simple("^[1-9]\\d{0,2}\\.\\d{3}$", text->str, 0, 0);
    gboolean plain =
        g_regex_match_simple("^-?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,2})?$", text->str, 0, 0);
    return plain && !ambiguous ? g_ascii_strtod(text->str, NULL) : NAN;
}

static JsonNode *typed_value(const NumberEditor *self) {
    g_autofree char *text =
        g_strstrip(g_utf8_normalize(gtk_editable_get_text(self->entry), -1, G_NORMALIZE_NFKC));
    double number = read_number(text, self->param.type == CHF_PARAM_INTEGER);
    if (*text == '\0' && (self->param.flags & CHF_PARAM_OPTIONAL)) {
        return json_node_new(JSON_NODE_NULL);
    }
    return isfinite(number) ? chf_json_new_number(number) : chf_json_new_string(text);
}

static void move_slider(NumberEditor *self, double value) {
    if (self->slider != NULL && !self->syncing && !isnan(value)) {
        self->syncing = TRUE;
        gtk_range_set_range(self->slider, fmin(self->param.min, value),
                            fmax(self->param.max, value));
        gtk_range_set_value(self->slider, value);
        self->syncing = FALSE;
    }
}

static void on_typed(NumberEditor *self) {
    JsonNode *value = typed_value(self);
    move_slider(self, chf_json_as_number(value));
    self->edit->func(value, self->edit->data);
}

static void write_number(NumberEditor *self, double value) {
    /* Nine decimals shed the rounding error of adding steps. */
    double rounded = fabs(value) < 1e6 ? round(value * 1e9) / 1e9 : value;
    g_autofree char *text = isnan(value) ? g_strdup("") : chf_number_text(rounded);
    g_signal_handlers_block_by_func(self->entry, on_typed, self);
    gtk_editable_set_text(self->entry, text);
    g_signal_handlers_unblock_by_func(self->entry, on_typed, self);
}

static void show_number(NumberEditor *self, double value) {
    write_number(self, value);
    on_typed(self);
}

void chf_number_editor_show(GtkWidget *editor, double value) {
    NumberEditor *self = g_object_get_data(G_OBJECT(editor), "chf-number-editor");
    write_number(self, value);
    move_slider(self, value);
}

static void nudge(NumberEditor *self, int direction) {
    g_autoptr(JsonNode) typed = typed_value(self);
    double value = chf_json_as_number(typed);
    double steps = (isnan(value) ? 0 : value) / self->param.step;
    double next =
        (direction > 0 ? floor(steps + 1e-9) + 1 : ceil(steps - 1e-9) - 1) * self->param.step;
    show_number(self, CLAMP(next, self->param.min, self->param.max));
}

static void on_less(gpointer self) {
    nudge(self, -1);
}

static void on_more(gpointer self) {
    nudge(self, 1);
}

static void on_slid(NumberEditor *self) {
    if (!self->syncing) {
        self->syncing = TRUE;
        show_number(self,
                    round(gtk_range_get_value(self->slider) / self->param.step) * self->param.step);
        self->syncing = FALSE;
    }
}

static NumberEditor *fill_box(GtkWidget *box, const ChfEditorSpec *spec, ChfEdit edit,
                              int characters) {
    gboolean blank = spec->value == NULL || JSON_NODE_HOLDS_NULL(spec->value);
    g_autofree char *text = blank ? g_strdup("") : chf_json_display(spec->value);
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "text", text, "width-chars", characters,
                                    "max-width-chars", characters, "input-purpose",
                                    GTK_INPUT_PURPOSE_NUMBER, "valign", GTK_ALIGN_CENTER, NULL);
    NumberEditor *self = g_new0(NumberEditor, 1);
    self->param = *spec->param;
    self->edit = chf_editor_attach(box, edit);
    self->entry =
        GTK_EDITABLE(chf_ui_add(box, chf_ui_named(chf_ui_styled(entry, "numeric"), spec->name)));
    g_object_set_data_full(G_OBJECT(box), "chf-number-editor", self, g_free);
    g_signal_connect_swapped(entry, "changed", G_CALLBACK(on_typed), self);
    return self;
}

static void add_nudge_button(GtkWidget *box, const char *icon, char *name, void (*func)(gpointer),
                             NumberEditor *self) {
    GtkWidget *button = chf_ui_add(box, chf_ui_named(gtk_button_new_from_icon_name(icon), name));
    gtk_widget_set_focusable(button, FALSE);
    chf_ui_on_click(button, func, self, NULL);
    g_free(name);
}

static gboolean on_key(NumberEditor *self, guint key) {
    if (key == GDK_KEY_Up || key == GDK_KEY_Down) {
        nudge(self, key == GDK_KEY_Up ? 1 : -1);
    }
    return key == GDK_KEY_Up || key == GDK_KEY_Down;
}

GtkWidget *chf_number_entry_new(const ChfEditorSpec *spec, ChfEdit edit) {
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    fill_box(box, spec, edit, 5);
    return box;
}

GtkWidget *chf_number_editor_new(const ChfEditorSpec *spec, ChfEdit edit) {
    GtkWidget *box = chf_ui_styled(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0), "linked");
    NumberEditor *self = fill_box(box, spec, edit, 7);
    add_nudge_button(box, "list-remove-symbolic", g_strdup_printf(_("Decrease %s"), spec->name),
                     on_less, self);
    add_nudge_button(box, "list-add-symbolic", g_strdup_printf(_("Increase %s"), spec->name),
                     on_more, self);
    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), self);
    gtk_widget_add_controller(GTK_WIDGET(self->entry), keys);
    return box;
}

/* The descriptor's range is only the slider's reach, which grows to take in a typed value. */
GtkWidget *chf_slider_editor_new(const ChfEditorSpec *spec, ChfEdit edit) {
    const ChfParam *param = spec->param;
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "hexpand", TRUE, NULL);
    GtkWidget *slider =
        chf_ui_add(box, gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, param->min, param->max,
                                                 param->step));
    gtk_widget_set_hexpand(chf_ui_named(slider, spec->name), TRUE);
    /* The wheel is for scrolling the form, and must not change a value in passing. */
    chf_ui_heed_wheel(slider, FALSE);
    NumberEditor *self = fill_box(box, spec, edit, 5);
    self->slider = GTK_RANGE(slider);
    move_slider(self, chf_json_as_number(spec->value));
    g_signal_connect_swapped(slider, "value-changed", G_CALLBACK(on_slid), self);
    return box;
}
