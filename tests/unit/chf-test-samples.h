#pragma once

#include "core/chf-json.h"

static inline const char *chf_test_text_at(JsonObject *sample, const char *path) {
    return chf_json_as_string(chf_json_at(sample, path));
}

/* The JsonObject on each line of a file. */
static inline GPtrArray *chf_test_load_lines(const char *path) {
    g_autofree char *contents = NULL;
    g_assert_true(g_file_get_contents(path, &contents, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(g_strstrip(contents), "\n", -1);
    GPtrArray *samples = g_ptr_array_new_with_free_func((GDestroyNotify)json_object_unref);
    for (char **line = lines; *line != NULL; line++) {
        g_ptr_array_add(samples, chf_json_parse_object(*line, -1, NULL));
    }
    g_assert_cmpuint(samples->len, >, 0);
    return samples;
}

static inline GPtrArray *chf_test_load_replies(const char *file) {
    return chf_test_load_lines(g_test_get_filename(G_TEST_DIST, "data", "replies", file, NULL));
}
