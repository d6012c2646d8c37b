#pragma once

#include "core/chf-design.h"

/* `text` is a valid design, with ' for ". */
static inline ChfDesign *chf_test_design(const char *text) {
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    g_autoptr(GError) error = NULL;
    g_autoptr(JsonObject) json = chf_json_parse_object(quoted, -1, &error);
    g_assert_no_error(error);
    ChfDesign *design = chf_design_new(json, &error);
    g_assert_no_error(error);
    return design;
}
