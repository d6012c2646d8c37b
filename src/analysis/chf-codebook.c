#include "analysis/chf-codebook.h"

#include "analysis/chf-glossary.h"
#include "analysis/chf-policy-text.h"
#include "analysis/chf-scope.h"
#include "analysis/chf-tables.h"
#include "analysis/chf-training-table.h"

typedef struct {
    char *column;
    ChfGloss gloss;
    gboolean is_factor;
} Entry;

typedef struct {
    const ChfDesign *design;
    const ChfPass *pass;
    GKeyFile *glossary;
    ChfCsv *csv;
    GArray *entries; /* of the table in hand */
} Book;

static void clear_entry(gpointer data) {
    Entry *entry = data;
    g_free(entry->column);
    chf_gloss_clear(&entry->gloss);
}

static void add(Book *self, const char *column, ChfGloss gloss, gboolean is_factor) {
    g_array_append_vals(self->entries, &(Entry){g_strdup(column), gloss, is_factor}, 1);
}

static void add_factors(Book *self, guint count) {
    for (guint i = 0; i < count; i++) {
        const char *factor = self->design->factors->pdata[i];
        add(self, factor, chf_gloss_factor(self->design, factor), TRUE);
    }
}

static void add_roles(Book *self) {
    for (const ChfChoice *role = self->design->game->roles; role->key != NULL; role++) {
        char *meaning = g_strdup_printf("The entrant that is the %s", role->key);
        add(self, role->key, (ChfGloss){"text", NULL, meaning}, FALSE);
    }
}

static void add_game_columns(Book *self, const char *table) {
    const ChfGame *game = self->design->game;
    const ChfColumn *column = g_str_equal(table, "runs")    ? game->columns
                              : g_str_equal(table, "moves") ? game->move_columns
                                                            : game->series_columns;
    for (; column->key != NULL; column++) {
        add(self, column->key, chf_gloss_column(self->glossary, table, column, self->design),
            FALSE);
    }
}

static void add_training_measures(Book *self, const char *table) {
    g_auto(GStrv) keys = chf_training_table_measures(self->design->game);
    for (char **key = keys; *key != NULL; key++) {
        ChfColumn column = {.key = *key, .type = CHF_COLUMN_NUMBER};
        add(self, *key, chf_gloss_column(self->glossary, table, &column, self->design), FALSE);
    }
}

static void add_shared(Book *self, const char *group, const char *key) {
    add(self, key, chf_gloss_shared(self->glossary, group, key, self->design, self->pass), FALSE);
}

static void add_part(Book *self, const char *table, const char *part) {
    if (g_str_equal(part, "factors")) {
        add_factors(self, self->design->factors->len);
    } else if (g_str_equal(part, "own-factors")) {
        add_factors(
            self, json_object_get_size(json_object_get_object_member(self->design->json, "vary")));
    } else if (g_str_equal(part, "roles")) {
        add_roles(self);
    } else if (g_str_equal(part, "measures")) {
        add_training_measures(self, table);
    } else if (g_str_equal(part, "game")) {
        add_game_columns(self, table);
    } else if (!g_str_has_prefix(part, "policy-") || chf_design_has_policies(self->design)) {
        g_auto(GStrv) keys = g_key_file_get_keys(self->glossary, part, NULL, NULL);
        for (char **key = keys; key != NULL && *key != NULL; key++) {
            if (**key == '+') {
                add_part(self, table, *key + 1);
            } else {
                add_shared(self, part, *key);
            }
        }
    }
}

static void write_row(ChfCsv *csv, const char *table, const char *column, const char *metric,
                      const ChfGloss *gloss) {
    const char *cells[] = {table, column, metric, gloss->type, gloss->unit, gloss->meaning};
    for (gsize i = 0; i < G_N_ELEMENTS(cells); i++) {
        chf_csv_text(csv->buffer, cells[i]);
    }
    chf_csv_end_row(csv);
}

/* As in the table's header. */
static char *name_column(const Book *self, const Entry *entry) {
    gboolean is_taken = FALSE;
    for (guint i = 0; entry->is_factor && i < self->entries->len; i++) {
        const Entry *other = &g_array_index(self->entries, Entry, i);
        is_taken |= !other->is_factor && g_str_equal(other->column, entry->column);
    }
    return g_strconcat(is_taken ? "vary." : "", entry->column, NULL);
}

/* `prefix` tells the table's group from that of an experiment's table of the same name. */
static void write_table(Book *self, const char *prefix, const char *table) {
    g_autofree char *own = g_strconcat(prefix, table, NULL);
    g_autoptr(GArray) entries = self->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_array_set_clear_func(entries, clear_entry);
    add_part(self, table, g_key_file_has_group(self->glossary, own) ? own : table);
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        g_autofree char *column = name_column(self, entry);
        write_row(self->csv, table, column, NULL, &entry->gloss);
    }
}

static void write_metrics(Book *self) {
    for (const ChfMetric *metric = self->design->game->metrics; metric->key != NULL; metric++) {
        if (chf_metric_applies(metric, self->design)) {
            ChfGloss gloss = chf_gloss_metric(self->glossary, metric, self->design);
            write_row(self->csv, chf_tables[CHF_TABLE_SUMMARY].key, "estimate", metric->key,
                      &gloss);
            chf_gloss_clear(&gloss);
        }
    }
}

static void write_header(ChfCsv *csv) {
    g_string_append(csv->buffer, "table,column,metric,type,unit_or_values,meaning,");
    chf_csv_end_row(csv);
}

void chf_codebook_write(const ChfDesign *design, const ChfPass *pass, ChfCsv *csv) {
    g_autoptr(GKeyFile) glossary = chf_glossary_load(design->game);
    Book self = {design, pass, glossary, csv};
    write_header(csv);
    for (ChfTable table = 0; chf_tables[table].key != NULL; table++) {
        if (pass != NULL ? chf_table_is_of_passes(table)
                         : chf_table_exists(table, design) && !chf_table_why_not(table, design)) {
            write_table(&self, pass != NULL ? "pass-" : "", chf_tables[table].key);
        }
        if (table == CHF_TABLE_COMPARISONS && !design->imported) {
            write_table(&self, "", "power");
        }
        if (table == CHF_TABLE_SUMMARY && pass == NULL) {
            write_metrics(&self);
        }
    }
    write_table(&self, "", "plotted");
}

void chf_codebook_write_for_check(const ChfDesign *design, const char *prefix,
                                  const ChfChoice *tables, ChfCsv *csv) {
    g_autoptr(GKeyFile) glossary = chf_glossary_load(design->game);
    Book self = {design, NULL, glossary, csv};
    write_header(csv);
    for (const ChfChoice *table = tables; table->key != NULL; table++) {
        write_table(&self, prefix, table->key);
    }
}
