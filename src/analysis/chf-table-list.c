#include "analysis/chf-table-list.h"

#include "core/chf-file-name.h"

static void clear_file(gpointer file) {
    g_free(((ChfTableFile *)file)->name);
}

/* The number keeps apart passes whose names differ only in what a file's name cannot hold. */
static char *pass_prefix(const ChfPass *pass, guint number) {
    g_autofree char *stem = chf_file_stem(pass->name);
    return g_strdup_printf("pass%u-%s-", number, stem);
}

static void add_files(GArray *files, const ChfDesign *design, const ChfPass *pass,
                      const char *prefix) {
    for (ChfTable table = 0; chf_tables[table].key != NULL; table++) {
        gboolean applies = pass != NULL && table != CHF_TABLE_COMPARISONS
                               ? chf_table_is_of_passes(table)
                               : chf_table_applies(table, design);
        for (int as_latex = FALSE; applies && as_latex <= chf_table_has_latex(table); as_latex++) {
            ChfTableFile file = {
                {table, .pass = pass, .as_latex = as_latex},
                g_strconcat(prefix, chf_tables[table].key, as_latex ? ".tex" : ".csv", NULL)};
            g_array_append_val(files, file);
        }
    }
}

GArray *chf_table_files_list(const ChfDesign *design, const GPtrArray *passes) {
    GArray *files = g_array_new(FALSE, FALSE, sizeof(ChfTableFile));
    g_array_set_clear_func(files, clear_file);
    add_files(files, design, NULL, "");
    for (guint i = 0; passes != NULL && i < passes->len; i++) {
        g_autofree char *prefix = pass_prefix(passes->pdata[i], i + 1);
        add_files(files, design, passes->pdata[i], prefix);
    }
    return files;
}
