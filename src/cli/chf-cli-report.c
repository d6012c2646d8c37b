#include "cli/chf-cli-report.h"

#include "core/chf-error.h"

#include <stdio.h>

static long width_of_text(const char *text) {
    long width = 0;
    for (; *text != '\0'; text = g_utf8_next_char(text)) {
        width += 1 + g_unichar_iswide(g_utf8_get_char(text));
    }
    return width;
}

static long width_of(const ChfTextTable *table, guint column) {
    long width = 0;
    for (guint i = 0; i < table->rows->len; i++) {
        width = MAX(width, width_of_text(((char **)table->rows->pdata[i])[column]));
    }
    return width;
}

void chf_command_print_table(const char *title, ChfTextTable given) {
    g_auto(ChfTextTable) table = given;
    printf("\n%s\n", title);
    for (guint i = 0; i < table.rows->len; i++) {
        char **cells = table.rows->pdata[i];
        for (guint j = 0; cells[j] != NULL; j++) {
            long gap = cells[j + 1] != NULL ? width_of(&table, j) - width_of_text(cells[j]) : 0;
            printf("  %s%*s", cells[j], (int)gap, "");
        }
        putchar('\n');
    }
    if (table.note != NULL) {
        printf("  %s\n", table.note);
    }
}

gboolean chf_command_save_text(ChfProject *project, const char *path, const char *text,
                               GError **error) {
    g_autoptr(GError) failure = NULL;
    return chf_project_check_output(project, path, error) &&
           (g_file_set_contents(path, text, -1, &failure) ||
            chf_refuse(error, "%s", failure->message));
}

gboolean chf_command_save_json(ChfProject *project, const char *path, JsonObject *json,
                               GError **error) {
    g_autofree char *text = chf_json_object_text(json, CHF_JSON_PRETTY);
    g_autofree char *line = g_strconcat(text, "\n", NULL);
    return chf_command_save_text(project, path, line, error);
}
