/* A table, lists, chances, a glossary or words, in a few lines. */
#include "app/form/chf-editor.h"
#include "app/widgets/chf-ui.h"
#include "core/chf-param-tables.h"

#include <glib/gi18n.h>

#define NAME_CHARACTERS 20

static void put(GtkWidget *grid, int column, int row, const char *text, const char *classes) {
    GtkWidget *label = chf_ui_line(text, classes);
    g_object_set(label, "max-width-chars", NAME_CHARACTERS, "xalign", column > 0 ? 1.0 : 0.0, NULL);
    gtk_grid_attach(GTK_GRID(grid), label, column, row, 1, 1);
}

static GtkWidget *summarise_table(const ChfEditorSpec *spec, JsonObject *table) {
    const ChfParam *columns = spec->param->columns;
    GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 24, "row-spacing", 2, NULL);
    for (int i = 0; columns[i].key != NULL; i++) {
        put(grid, i + 1, 0, _(columns[i].label), "caption dim-label");
    }
    int row = 0;
    CHF_JSON_FOREACH(table, name, cells) {
        put(grid, 0, ++row, name, NULL);
        for (int i = 0; columns[i].key != NULL; i++) {
            JsonNode *cell = chf_json_at(chf_json_as_object(cells), columns[i].key);
            g_autofree char *text = cell != NULL ? chf_json_display(cell) : NULL;
            put(grid, i + 1, row, text, "numeric");
        }
    }
    return grid;
}

static GtkWidget *summarise_lists(JsonObject *lists) {
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    CHF_JSON_FOREACH(lists, name, list) {
        g_auto(GStrv) items = chf_names_of(list);
        g_autofree char *joined = g_strjoinv(", ", items);
        g_autofree char *line = g_strdup_printf(_("%s: %s"), name, joined);
        chf_ui_add(box, chf_ui_line(line, NULL));
    }
    return box;
}

static char *describe_chances(JsonObject *chances) {
    g_autoptr(GString) changed = g_string_new(NULL);
    CHF_JSON_FOREACH(chances, name, lists) {
        g_auto(GStrv) names = chf_names_of(lists);
        g_autofree char *joined = g_strjoinv(", ", names);
        if (*joined != '\0') {
            g_string_append_printf(changed, "%s%s (%s)", changed->len > 0 ? ", " : "", name,
                                   joined);
        }
    }
    return changed->len > 0 ? g_strdup_printf(_("Changed for %s"), changed->str)
                            : g_strdup(_("The defaults"));
}

static char *describe_glossary(const ChfParam *param, JsonObject *glossary) {
    g_autoptr(JsonNode) fallback = chf_json_literal(param->fallback);
    guint n_own = 0;
    CHF_JSON_FOREACH(glossary, name, text) {
        n_own +=
            !chf_json_equal(text, json_object_get_member(json_node_get_object(fallback), name));
    }
    return n_own > 0 ? g_strdup_printf(
                           ngettext("%u entry of your own", "%u entries of your own", n_own), n_own)
                     : g_strdup(_("The defaults"));
}

static char *describe_words(JsonNode *value) {
    g_auto(GStrv) words = chf_names_of(value);
    g_autofree char *joined = g_strjoinv(" · ", words);
    g_autofree char *excerpt = chf_ui_excerpt(joined);
    guint count = g_strv_length(words);
    return count > 1 ? g_strdup_printf(_("%u in all: %s"), count, excerpt)
                     : g_steal_pointer(&excerpt);
}

GtkWidget *chf_value_summary_new(const ChfEditorSpec *spec) {
    ChfParamType type = spec->param->type;
    JsonObject *object = chf_json_as_object(spec->value);
    gboolean has_rows = object != NULL && json_object_get_size(object) > 0;
    if (has_rows && type == CHF_PARAM_TABLE) {
        g_autoptr(JsonObject) ordered =
            chf_rule_context_in_effect(spec->context, spec->param, spec->value);
        return summarise_table(spec, ordered != NULL ? ordered : object);
    }
    if (has_rows && type == CHF_PARAM_LISTS) {
        return summarise_lists(object);
    }
    g_autofree char *text = type == CHF_PARAM_TEXTS      ? describe_words(spec->value)
                            : object == NULL             ? NULL
                            : type == CHF_PARAM_CHANCES  ? describe_chances(object)
                            : type == CHF_PARAM_GLOSSARY ? describe_glossary(spec->param, object)
                                                         : NULL;
    return chf_ui_line(text != NULL ? text : _("None"), NULL);
}
