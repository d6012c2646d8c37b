#include "core/chf-data.h"

#include "chf-data-resource.h"

#include <stdlib.h>

#define PREFIX "/org/chaffer/Chaffer/data/"

char *chf_data_text(const char *path) {
    g_autofree char *full = g_strconcat(PREFIX, path, NULL);
    g_autoptr(GBytes) bytes = g_resource_lookup_data(chf_data_get_resource(), full, 0, NULL);
    return g_strdup(g_bytes_get_data(bytes, NULL));
}

JsonObject *chf_data_load(const char *path) {
    g_autofree char *text = chf_data_text(path);
    JsonObject *object = chf_json_parse_object(text, -1, NULL);
    g_assert(object != NULL);
    return object;
}

static int compare_names(const void *a, const void *b) {
    return g_strcmp0(*(char *const *)a, *(char *const *)b);
}

GStrv chf_data_list(const char *folder) {
    g_autofree char *full = g_strconcat(PREFIX, folder, NULL);
    GStrv names = g_resource_enumerate_children(chf_data_get_resource(), full, 0, NULL);
    qsort(names, g_strv_length(names), sizeof *names, compare_names);
    return names;
}
