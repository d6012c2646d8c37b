/* A line of text for each name. One that is left empty goes back to its default, if it has one. */
#include "app/form/chf-editor.h"
#include "app/widgets/chf-ui.h"
#include "core/chf-param-tables.h"

#define NAME_CHARACTERS 22

typedef struct {
    const ChfParam *param;
    ChfEdit *edit;
    JsonObject *glossary;
    JsonNode *fallback;
    GPtrArray *names; /* of the rows */
    GtkGrid *grid;
} Editor;

static void free_editor(gpointer data) {
    Editor *self = data;
    json_object_unref(self->glossary);
    json_node_unref(self->fallback);
    g_ptr_array_unref(self->names);
    g_free(self);
}

static void on_typed(GtkEditable *entry, Editor *self) {
    const char *name = g_object_get_data(G_OBJECT(entry), "chf-name");
    g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(entry)));
    json_object_set_string_member(self->glossary, name, text);
    if (*text == '\0') {
        json_object_remove_member(self->glossary, name);
    }
    chf_glossary_complete(self->param, self->glossary);
    self->edit->func(chf_json_take_object(chf_json_copy_object(self->glossary)), self->edit->data);
}

static void add_row(Editor *self, const char *name, gboolean frozen) {
    const char *text = chf_json_as_string(json_object_get_member(self->glossary, name));
    const char *usual =
        chf_json_as_string(json_object_get_member(json_node_get_object(self->fallback), name));
    GtkWidget *label = chf_ui_label(name, NULL);
    gtk_label_set_max_width_chars(GTK_LABEL(label), NAME_CHARACTERS);
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "text", text != NULL ? text : "",
                                    "placeholder-text", usual != NULL ? usual : name, "hexpand",
                                    TRUE, "editable", !frozen, "activates-default", TRUE, NULL);
    g_ptr_array_add(self->names, g_strdup(name));
    g_object_set_data(G_OBJECT(entry), "chf-name", self->names->pdata[self->names->len - 1]);
    g_signal_connect(entry, "changed", G_CALLBACK(on_typed), self);
    gtk_grid_attach(self->grid, label, 0, (int)self->names->len, 1, 1);
    gtk_grid_attach(self->grid, chf_ui_named(entry, name), 1, (int)self->names->len, 1, 1);
}

GtkWidget *chf_glossary_editor_new(const ChfEditorSpec *spec, ChfEdit edit) {
    GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 4, "column-spacing", 12, NULL);
    Editor *self = g_new(Editor, 1);
    *self = (Editor){spec->param,
                     chf_editor_attach(grid, edit),
                     chf_json_as_object(spec->value) != NULL
                         ? chf_json_copy_object(json_node_get_object(spec->value))
                         : json_object_new(),
                     chf_json_literal(spec->param->fallback),
                     g_ptr_array_new_with_free_func(g_free),
                     GTK_GRID(grid)};
    g_object_set_data_full(G_OBJECT(grid), "chf-glossary-editor", self, free_editor);
    chf_glossary_complete(self->param, self->glossary);

    /* The names that still lack an entry come first. A number needs none. */
    g_auto(GStrv) in_use = chf_glossary_is_of_names(spec->param)
                               ? chf_names_in_use(spec->context->design)
                               : g_new0(char *, 1);
    for (char **name = in_use; *name != NULL; name++) {
        if (!json_object_has_member(self->glossary, *name) &&
            g_regex_match_simple("\\pL", *name, 0, 0)) {
            add_row(self, *name, spec->frozen);
        }
    }
    CHF_JSON_FOREACH(self->glossary, name, text) {
        add_row(self, name, spec->frozen);
    }
    return grid;
}
