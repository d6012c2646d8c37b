#include "app/form/chf-setting-row.h"

#include "app/widgets/chf-ui.h"
#include "core/chf-error.h"

#define LEAST_CHARACTERS 14

typedef struct {
    GtkWidget *lines, *top, *subtitle;
    char *help;
} Parts;

static void free_parts(gpointer data) {
    g_free(((Parts *)data)->help);
    g_free(data);
}

static Parts *parts_of(GtkWidget *row) {
    return g_object_get_data(G_OBJECT(row), "chf-parts");
}

/* With no least width, GTK would measure the text broken after every letter, which is slow. */
static GtkWidget *add_words(GtkWidget *box, const char *text, const char *classes) {
    GtkWidget *label = chf_ui_add(box, chf_ui_label(text, classes));
    gtk_label_set_width_chars(GTK_LABEL(label), LEAST_CHARACTERS);
    return label;
}

GtkWidget *chf_setting_row_new(const char *title, const char *help) {
    Parts *parts = g_new(Parts, 1);
    parts->help = g_strdup(help);
    parts->lines = chf_ui_styled(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6), "setting");
    parts->top = chf_ui_add(parts->lines, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
    GtkWidget *words =
        chf_ui_add(parts->top, g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                            "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL));
    add_words(words, title, "title");
    parts->subtitle = add_words(words, NULL, NULL);

    /* An AdwPreferencesRow is what an AdwExpanderRow expects to hold. */
    GtkWidget *row = g_object_new(ADW_TYPE_PREFERENCES_ROW, "activatable", FALSE, "focusable",
                                  FALSE, "child", parts->lines, NULL);
    g_object_set_data_full(G_OBJECT(row), "chf-parts", parts, free_parts);
    chf_setting_row_set_note(row, NULL);
    return row;
}

GtkWidget *chf_setting_row_add(GtkWidget *row, GtkWidget *control) {
    gtk_widget_set_valign(control, GTK_ALIGN_CENTER);
    if (GTK_IS_ENTRY(control)) {
        g_object_set(control, "hexpand", FALSE, "width-chars", 24, "max-width-chars", 24, NULL);
    }
    return chf_ui_add(parts_of(row)->top, control);
}

GtkWidget *chf_setting_row_add_below(GtkWidget *row, GtkWidget *control) {
    return chf_ui_add(parts_of(row)->lines, control);
}

void chf_setting_row_add_button(GtkWidget *row, const char *icon, char *name,
                                void (*on_click)(gpointer data), gpointer data) {
    chf_ui_on_click(chf_setting_row_add(row, chf_ui_icon_button(icon, name)), on_click, data, NULL);
    g_free(name);
}

static void set_subtitle(GtkWidget *row, const char *text, const char *style) {
    GtkWidget *subtitle = parts_of(row)->subtitle;
    chf_ui_set_text(subtitle, text);
    if (!gtk_widget_has_css_class(subtitle, style)) {
        gtk_widget_set_css_classes(subtitle, (const char *[]){"caption", style, NULL});
    }
}

void chf_setting_row_set_note(GtkWidget *row, const char *note) {
    set_subtitle(row, note != NULL ? note : parts_of(row)->help, "dim-label");
}

gboolean chf_setting_row_show_mistake(GtkWidget *row, const GError *error, const char *path) {
    const char *blamed = chf_error_path(error);
    const char *key =
        blamed != NULL && g_str_has_prefix(blamed, "vary.") ? blamed + strlen("vary.") : blamed;
    if (key == NULL || !g_str_has_prefix(key, path) || strchr(".", key[strlen(path)]) == NULL) {
        return FALSE;
    }
    g_autofree char *cause = chf_ui_sentence(chf_error_cause(error));
    set_subtitle(row, cause, "error");
    return TRUE;
}
