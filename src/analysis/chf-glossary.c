#include "analysis/chf-glossary.h"

#include "analysis/chf-compare-family.h"
#include "analysis/chf-contrast.h"
#include "analysis/chf-results.h"
#include "analysis/chf-twin-comparison.h"
#include "core/chf-data.h"
#include "core/chf-importer.h"
#include "core/chf-level-text.h"
#include "core/chf-provider.h"
#include "core/chf-settings.h"
#include "core/chf-twinning.h"

#define MOST_VALUES_LISTED 30
#define ANY_ROLE "SIDE"

static const char *const types[] = {
    [CHF_COLUMN_INTEGER] = "integer", [CHF_COLUMN_NUMBER] = "number", [CHF_COLUMN_TEXT] = "text"};

void chf_gloss_clear(ChfGloss *self) {
    g_free(self->unit);
    g_free(self->meaning);
}

static char *read_file(const char *name) {
    g_autofree char *path = g_strdup_printf("codebook/%s.ini", name);
    return chf_data_text(path);
}

/* Of a key that is there twice, the later value counts. */
static GKeyFile *parse(const char *first, const char *second, const char *third) {
    g_autofree char *text = g_strconcat(first, second, third, NULL);
    GKeyFile *glossary = g_key_file_new();
    g_key_file_load_from_data(glossary, text, (gsize)-1, G_KEY_FILE_NONE, NULL);
    return glossary;
}

GKeyFile *chf_glossary_load(const ChfGame *game) {
    g_autofree char *tables = read_file("tables");
    g_autofree char *own = read_file(game->key);
    g_autoptr(GKeyFile) alone = parse(own, NULL, NULL);
    g_autofree char *family = g_key_file_get_value(alone, "game", "shares", NULL);
    g_autofree char *shared = family != NULL ? read_file(family) : g_strdup("");
    return parse(tables, shared, own);
}

static void add_value(GString *list, guint place, const char *value) {
    if (place <= MOST_VALUES_LISTED) {
        g_string_append_printf(list, "%s%s", list->len > 0 ? ", " : "",
                               place < MOST_VALUES_LISTED ? value : "…");
    }
}

static void fill_in(GString *text, const char *placeholder, const ChfChoice *choices, guint most) {
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; choices != NULL && i < most && choices[i].key != NULL; i++) {
        add_value(list, i, choices[i].key);
    }
    g_string_replace(text, placeholder, list->str, 0);
}

static char *list_values(GKeyFile *glossary, const char *pattern, const ChfDesign *design,
                         const ChfPass *pass) {
    const ChfGame *game = design->game;
    const struct {
        const char *placeholder;
        const ChfChoice *choices;
    } lists[] = {
        {"{roles}", game->roles},
        {"{statuses}", chf_statuses},
        {"{apis}", chf_apis},
        {"{units}", chf_units},
        {"{tests}", chf_tests + 1},
        {"{effects}", chf_effect_kinds},
        {"{families}", chf_family_kinds},
        {"{matches}", chf_matches},
        {"{rates}", game->twinning != NULL ? game->twinning->rates : NULL},
    };
    GString *text = g_string_new(pattern);
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++) {
        fill_in(text, lists[i].placeholder, lists[i].choices, G_MAXUINT);
    }
    fill_in(text, "{ends}", game->ends, chf_game_count_ends(game, design->imported));
    g_auto(GStrv) keys = g_key_file_get_keys(glossary, "game", NULL, NULL);
    for (char **key = keys; *key != NULL; key++) {
        g_autofree char *placeholder = g_strdup_printf("{%s}", *key);
        g_autofree char *value = g_key_file_get_value(glossary, "game", *key, NULL);
        g_string_replace(text, placeholder, value, 0);
    }
    g_autoptr(GString) intervals = g_string_new(NULL);
    for (guint i = CHF_INTERVAL_NONE + 1; i < CHF_N_INTERVALS; i++) {
        add_value(intervals, i, chf_intervals[i].key);
    }
    g_string_replace(text, "{intervals}", intervals->str, 0);
    g_autoptr(GString) items = g_string_new(NULL);
    for (guint i = 0; pass != NULL && i < pass->rubric->n_items; i++) {
        add_value(items, i, pass->rubric->items[i].key);
    }
    g_string_replace(text, "{items}", items->str, 0);
    return g_string_free(text, FALSE);
}

ChfGloss chf_gloss_shared(GKeyFile *glossary, const char *group, const char *key,
                          const ChfDesign *design, const ChfPass *pass) {
    g_autofree char *line = g_key_file_get_value(glossary, group, key, NULL);
    g_auto(GStrv) parts = g_strsplit(line, "|", 3);
    return (ChfGloss){g_intern_string(parts[0]), list_values(glossary, parts[1], design, pass),
                      g_strdup(parts[2])};
}

/* "unit|meaning", or NULL. A column that begins with a role may share its line with the others. */
static char *find_line(GKeyFile *glossary, const char *table, const char *key,
                       const ChfChoice *roles) {
    g_autofree char *group = g_strconcat("game-", table, NULL);
    char *line = g_key_file_get_value(glossary, group, key, NULL);
    for (; line == NULL && roles != NULL && roles->key != NULL; roles++) {
        if (g_str_has_prefix(key, roles->key)) {
            g_autofree char *general = g_strconcat(ANY_ROLE, key + strlen(roles->key), NULL);
            g_autofree char *found = g_key_file_get_value(glossary, group, general, NULL);
            GString *text = g_string_new(found);
            g_string_replace(text, ANY_ROLE, roles->key, 0);
            line = g_string_free(text, found == NULL);
        }
    }
    return line;
}

/* Only then does the game list a column's categories. */
static gboolean splits_a_metric(const ChfGame *game, int column) {
    gboolean splits = FALSE;
    for (const ChfMetric *metric = game->metrics; metric->key != NULL; metric++) {
        splits |= (metric->estimator == CHF_ESTIMATOR_SHARES && metric->column == column) ||
                  g_strcmp0(metric->by, game->columns[column].key) == 0;
    }
    return splits;
}

static char *list_categories(const ChfDesign *design, int column) {
    g_autoptr(GPtrArray) categories = chf_design_categories(design, column);
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < categories->len; i++) {
        add_value(list, i, categories->pdata[i]);
    }
    return g_string_free(list, FALSE);
}

ChfGloss chf_gloss_column(GKeyFile *glossary, const char *table, const ChfColumn *column,
                          const ChfDesign *design) {
    const ChfGame *game = design->game;
    g_autofree char *line = find_line(glossary, table, column->key, game->roles);
    g_auto(GStrv) parts = g_strsplit(line != NULL ? line : "|", "|", 2);
    int place = g_str_equal(table, "runs") ? (int)(column - game->columns) : -1;
    const char *untold = place >= 0 ? chf_why_untold(design->conditions->pdata[0], place) : NULL;
    return (ChfGloss){
        types[column->type],
        place >= 0 && untold == NULL && splits_a_metric(game, place)
            ? list_categories(design, place)
            : g_strdup(parts[0]),
        g_strconcat(parts[1], untold != NULL ? ". Empty here, as " : NULL, untold, NULL),
    };
}

ChfGloss chf_gloss_factor(const ChfDesign *design, const char *factor) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GString *levels = g_string_new(NULL);
    gboolean is_numeric = TRUE;
    for (guint i = 0; i < design->conditions->len; i++) {
        const ChfCondition *condition = design->conditions->pdata[i];
        JsonNode *level = json_object_get_member(condition->varied, factor);
        char *text = JSON_NODE_HOLDS_NULL(level) ? g_strdup("(empty)") : chf_level_abridge(level);
        is_numeric &= JSON_NODE_HOLDS_NULL(level) || !isnan(chf_json_as_number(level));
        if (g_hash_table_add(seen, text)) {
            add_value(levels, g_hash_table_size(seen) - 1, text);
        }
    }
    const ChfParam *param = design->imported ? NULL : chf_settings_find_param(design->json, factor);
    return (ChfGloss){
        types[is_numeric ? CHF_COLUMN_NUMBER : CHF_COLUMN_TEXT],
        g_string_free(levels, FALSE),
        design->imported ? g_strdup("A factor, from a column of the imported file")
        : param == NULL
            ? g_strdup("A factor, whose named levels the design defines")
            : g_strconcat("A factor: ", param->label, param->help ? ". " : NULL, param->help, NULL),
    };
}

static char *describe_estimator(const ChfMetric *metric, const ChfGame *game) {
    const char *column = game->columns[metric->column].key;
    const char *other = game->columns[metric->denominator].key;
    const char *end = metric->end != CHF_END_INVALID ? game->ends[metric->end].key : NULL;
    switch (metric->estimator) {
    case CHF_ESTIMATOR_MEAN:
        return end != NULL
                   ? g_strdup_printf("the mean of %s over the runs that end in %s", column, end)
                   : g_strdup_printf("the mean of %s over the valid runs that have it", column);
    case CHF_ESTIMATOR_PROPORTION:
        return end != NULL ? g_strdup_printf("the share of valid runs that end in %s", end)
                           : g_strdup_printf(
                                 "the share of 1s in %s, of the valid runs that have it", column);
    case CHF_ESTIMATOR_RATIO_OF_SUMS:
        return g_strdup_printf("the sum of %s over the sum of %s, in the valid runs that have both",
                               column, other);
    case CHF_ESTIMATOR_MEDIAN_TIME:
        return g_strdup_printf("the Kaplan-Meier median of %s; a run that does not end in %s is "
                               "censored",
                               column, end);
    case CHF_ESTIMATOR_MEAN_TIME:
        return g_strdup_printf("the mean of %s; missing unless every valid run ends in %s", column,
                               end);
    case CHF_ESTIMATOR_MEAN_PEAK:
        return g_strdup_printf("the mean of %s; with a note unless every valid run ends in %s",
                               column, end);
    case CHF_ESTIMATOR_SHARES:
        return g_strdup_printf("for each value of %s, its share of the valid runs that have one",
                               column);
    case CHF_ESTIMATOR_RESTRICTED_TIME:
        return g_strdup_printf(
            "the mean of %s, counted up to time_horizon; a run that does not end "
            "in %s is censored",
            column, end);
    case CHF_ESTIMATOR_SLOPE:
        return g_strdup_printf("the least-squares slope of %s on %s", column, other);
    }
    g_return_val_if_reached(NULL);
}

static char *unit_of(GKeyFile *glossary, const ChfMetric *metric, const ChfDesign *design) {
    if (metric->estimator == CHF_ESTIMATOR_PROPORTION ||
        metric->estimator == CHF_ESTIMATOR_SHARES) {
        return g_strdup("0 to 1");
    }
    const ChfColumn *columns = design->game->columns;
    ChfGloss own = chf_gloss_column(glossary, "runs", &columns[metric->column], design);
    ChfGloss other = chf_gloss_column(glossary, "runs", &columns[metric->denominator], design);
    gboolean of_two = metric->estimator == CHF_ESTIMATOR_RATIO_OF_SUMS ||
                      metric->estimator == CHF_ESTIMATOR_SLOPE;
    gboolean keeps_unit =
        !of_two || (g_str_equal(own.unit, "money") && !g_str_equal(other.unit, own.unit));
    char *unit = g_strdup(keeps_unit ? own.unit : "ratio");
    chf_gloss_clear(&own);
    chf_gloss_clear(&other);
    return unit;
}

ChfGloss chf_gloss_metric(GKeyFile *glossary, const ChfMetric *metric, const ChfDesign *design) {
    g_autofree char *estimator = describe_estimator(metric, design->game);
    GString *meaning = g_string_new(NULL);
    g_string_printf(meaning, "%s: %s", metric->label, estimator);
    if (metric->apportion != NULL) {
        g_string_append(meaning, ". For each group of agents, from its own part of every run");
    } else if (metric->by != NULL) {
        g_string_append_printf(meaning, ". For each %s", metric->by);
    }
    return (ChfGloss){types[CHF_COLUMN_NUMBER], unit_of(glossary, metric, design),
                      g_string_free(meaning, FALSE)};
}
