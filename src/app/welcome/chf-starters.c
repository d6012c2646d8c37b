#include "app/welcome/chf-starters.h"

#include "app/form/chf-setting-row.h"

#define MIME_TYPE "application/x-chaffer-project"
#define MOST_RECENT 4

void chf_starter_append(GtkListBox *list, GtkWidget *row, const char *title, const char *action,
                        GVariant *target) {
    chf_setting_row_add(row, gtk_image_new_from_icon_name("go-next-symbolic"));
    g_object_set(row, "activatable", TRUE, "focusable", TRUE, "action-target", target,
                 "action-name", action, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(row), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
    gtk_list_box_append(list, row);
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
            chf_starter_append(list, chf_setting_row_new(name, shown_folder), name, "win.open-path",
                               g_variant_new_bytestring(path));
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
