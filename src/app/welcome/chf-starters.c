#include "app/welcome/chf-starters.h"

#include "app/form/chf-setting-row.h"
#include "app/widgets/chf-ui.h"
#include "core/chf-data.h"
#include "core/chf-settings.h"

#include <glib/gi18n.h>

#define MIME_TYPE "application/x-chaffer-project"
#define MOST_RECENT 4
#define GAMES_PER_COLUMN 2

static void add_row(GtkListBox *list, const char *title, const char *subtitle, const char *action,
                    GVariant *target) {
    GtkWidget *row = chf_setting_row_new(title, subtitle);
    chf_setting_row_add(row, gtk_image_new_from_icon_name("go-next-symbolic"));
    g_object_set(row, "activatable", TRUE, "focusable", TRUE, "action-target", target,
                 "action-name", action, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(row), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
    gtk_list_box_append(list, row);
}

void chf_presets_fill(GtkBox *box) {
    GtkWidget *column = NULL;
    for (const ChfGame *const *game = chf_games; *game != NULL; game++) {
        if ((game - chf_games) % GAMES_PER_COLUMN == 0) {
            column = chf_ui_add(box, gtk_box_new(GTK_ORIENTATION_VERTICAL, 18));
        }
        GtkWidget *group = chf_ui_add(column, gtk_box_new(GTK_ORIENTATION_VERTICAL, 8));
        chf_ui_add(group, chf_ui_label(_((*game)->label), "heading"));
        GtkListBox *list = GTK_LIST_BOX(chf_ui_add(group, chf_ui_boxed_list()));
        for (const ChfPreset *preset = (*game)->presets; preset->file != NULL; preset++) {
            add_row(list, _(preset->title), _(preset->description), "win.add-preset",
                    g_variant_new("(ss)", preset->file, _(preset->title)));
        }
    }
}

JsonObject *chf_preset_load(GVariant *target) {
    const char *file = NULL;
    const char *title = NULL;
    g_variant_get(target, "(&s&s)", &file, &title);
    g_autofree char *path = g_strconcat("presets/", file, NULL);
    g_autoptr(JsonObject) design = chf_data_load(path);
    json_object_set_string_member(design, "name", title);
    return chf_settings_resolve(design, NULL);
}

static int compare_newest_first(gconstpointer a, gconstpointer b) {
    return g_date_time_compare(gtk_recent_info_get_modified((GtkRecentInfo *)b),
                               gtk_recent_info_get_modified((GtkRecentInfo *)a));
}

gboolean chf_recent_fill(GtkListBox *list) {
    g_autolist(GtkRecentInfo) items = g_list_sort(
        gtk_recent_manager_get_items(gtk_recent_manager_get_default()), compare_newest_first);
    int shown = 0;
    for (GList *item = items; item != NULL && shown < MOST_RECENT; item = item->next) {
        if (g_str_equal(gtk_recent_info_get_mime_type(item->data), MIME_TYPE) &&
            gtk_recent_info_exists(item->data)) {
            g_autofree char *path =
                g_filename_from_uri(gtk_recent_info_get_uri(item->data), NULL, NULL);
            g_autofree char *name = g_filename_display_basename(path);
            g_autofree char *folder = g_path_get_dirname(path);
            g_autofree char *shown_folder = g_filename_display_name(folder);
            add_row(list, name, shown_folder, "win.open-path", g_variant_new_bytestring(path));
            shown++;
        }
    }
    return shown > 0;
}

void chf_recent_add(const char *path) {
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    GtkRecentData data = {.mime_type = (char *)MIME_TYPE,
                          .app_name = (char *)"Chaffer",
                          .app_exec = (char *)"chaffer %f"};
    gtk_recent_manager_add_full(gtk_recent_manager_get_default(), uri, &data);
}
