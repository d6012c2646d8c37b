/* A game's runs are the rows of runs_<game>, keyed so that a condition's lie together, in order.
 * Pilots' are in pilot_runs_<game>, where no query of the results meets them. A derived column is
 * in neither, and is worked out as a run is read. */
#include "store/chf-runs-private.h"

#include "store/chf-sql.h"

#include <glib/gi18n.h>

static const char *table_name(const char *game, gboolean of_pilots) {
    g_autofree char *name = g_strconcat(of_pilots ? "pilot_runs_" : "runs_", game, NULL);
    return g_intern_string(g_strdelimit(name, "-", '_'));
}

const char *chf_runs_table(const ChfGame *game, gboolean of_pilots) {
    return table_name(game->key, of_pilots);
}

static const char *table_of(const ChfCondition *condition) {
    return chf_runs_table(condition->game, condition->of_pilot);
}

static const char *const types[] = {
    [CHF_COLUMN_INTEGER] = "INTEGER", [CHF_COLUMN_NUMBER] = "REAL", [CHF_COLUMN_TEXT] = "TEXT"};

gboolean chf_runs_create_table(ChfProject *project, const ChfGame *game, gboolean of_pilots,
                               GError **error) {
    g_autoptr(GString) sql = g_string_new(NULL);
    g_string_printf(sql,
                    "CREATE TABLE IF NOT EXISTS %s (id INTEGER PRIMARY KEY, "
                    "condition INTEGER AS (id >> 32), replication INTEGER AS (id & 4294967295), "
                    "\"end\" TEXT NOT NULL",
                    chf_runs_table(game, of_pilots));
    for (const ChfColumn *column = game->columns; column->key != NULL; column++) {
        if (!column->is_derived) {
            g_string_append_printf(sql, ", %s %s", column->key, types[column->type]);
        }
    }
    return chf_sql_run(project, error, g_string_append(sql, ", moves BLOB, series BLOB)")->str, "");
}

gboolean chf_runs_delete(ChfProject *project, gint64 experiment, GError **error) {
    g_autoptr(sqlite3_stmt) row = chf_sql_prepare(
        project, error,
        "SELECT c.id, e.game, e.pilot_of NOTNULL FROM conditions c JOIN experiments e "
        "ON e.id = c.experiment WHERE e.id = ? AND c.finished > 0",
        "i", experiment);
    while (chf_sql_next(row)) {
        gint64 condition = sqlite3_column_int64(row, 0);
        const char *game = (const char *)sqlite3_column_text(row, 1);
        if (chf_game_find(game) == NULL && g_strcmp0(game, CHF_SCORING_KEY) != 0) {
            return chf_sql_damaged(project, _("an experiment is of an unknown game"), error);
        }
        g_autofree char *sql = g_strdup_printf("DELETE FROM %s WHERE id BETWEEN ? AND ?",
                                               table_name(game, sqlite3_column_int(row, 2)));
        if (!chf_sql_run(project, error, sql, "ii", chf_run_id(condition, 0),
                         chf_run_id(condition, G_MAXUINT32)) ||
            !chf_sql_run(project, error, "DELETE FROM stars WHERE condition = ?", "i", condition)) {
            return FALSE;
        }
    }
    return chf_sql_done(project, row, error);
}

typedef struct {
    guint length;
    guint8 columns[CHF_MAX_COLUMNS];
} ColumnList;

/* What a query selects after the id and the end, in this order, and what is then worked out. */
typedef struct {
    const ChfGame *game;
    guint n_columns;
    ColumnList numbers, texts, derived;
    guint64 parts;
} Selection;

static Selection select_parts(const ChfGame *game, guint64 parts) {
    Selection self = {game, chf_columns_count(game->columns), .parts = parts};
    for (guint i = 0; i < self.n_columns; i++) {
        if (game->columns[i].is_derived && (parts & CHF_READ_COLUMN(i))) {
            self.derived.columns[self.derived.length++] = (guint8)i;
        }
    }
    for (guint i = 0; self.derived.length > 0 && game->derived_from[i] >= 0; i++) {
        self.parts |= CHF_READ_MOVES | CHF_READ_COLUMN(game->derived_from[i]);
    }
    for (guint i = 0; i < self.n_columns; i++) {
        ColumnList *list = game->columns[i].type == CHF_COLUMN_TEXT ? &self.texts : &self.numbers;
        if (!game->columns[i].is_derived && (self.parts & CHF_READ_COLUMN(i))) {
            list->columns[list->length++] = (guint8)i;
        }
    }
    return self;
}

/* On a copy, so that what is stored stays as it is. */
static gboolean derive(const ChfCondition *condition, const Selection *selection,
                       ChfOutcome outcome, ChfValue *values) {
    ChfValue measured[CHF_MAX_COLUMNS];
    outcome.values = memcpy(measured, values, selection->n_columns * sizeof *values);
    gboolean sound = condition->game->remeasure(condition, &outcome, measured);
    for (guint i = 0; i < selection->derived.length; i++) {
        values[selection->derived.columns[i]] = measured[selection->derived.columns[i]];
    }
    return sound;
}

static void append_columns(GString *sql, const ChfGame *game, const ColumnList *list) {
    for (guint i = 0; i < list->length; i++) {
        g_string_append(g_string_append(sql, ", "), game->columns[list->columns[i]].key);
    }
}

static ChfBlob read_blob(sqlite3_stmt *row, int column) {
    const guint8 *data = sqlite3_column_blob(row, column);
    return (ChfBlob){data, sqlite3_column_bytes(row, column)};
}

static gboolean read_outcome(sqlite3_stmt *row, const Selection *selection, ChfValue *values,
                             ChfOutcome *outcome) {
    guint64 parts = selection->parts;
    outcome->replication = sqlite3_column_int64(row, 0) & G_MAXUINT32;
    outcome->end =
        chf_choices_find(selection->game->ends, (const char *)sqlite3_column_text(row, 1));
    gboolean sound = outcome->end >= 0;
    int place = 2;
    for (guint i = 0; i < selection->numbers.length; i++) {
        values[selection->numbers.columns[i]].number = chf_sql_number(row, place++);
    }
    for (guint i = 0; i < selection->texts.length; i++) {
        const char *text = (const char *)sqlite3_column_text(row, place++);
        values[selection->texts.columns[i]].text = text;
        sound &= text == NULL || g_utf8_validate(text, -1, NULL);
    }
    outcome->moves = parts & CHF_READ_MOVES ? read_blob(row, place++) : (ChfBlob){0};
    outcome->series = parts & CHF_READ_SERIES ? read_blob(row, place) : (ChfBlob){0};
    return sound;
}

/* It is taken from the project while in use, as a reader's `func` may read other runs. */
static sqlite3_stmt *take_query(ChfProject *project, const ChfCondition *condition,
                                const Selection *selection, GError **error) {
    g_autoptr(GString) sql = g_string_new("SELECT id, \"end\"");
    append_columns(sql, selection->game, &selection->numbers);
    append_columns(sql, selection->game, &selection->texts);
    g_string_append(sql, selection->parts & CHF_READ_MOVES ? ", moves" : "");
    g_string_append(sql, selection->parts & CHF_READ_SERIES ? ", series" : "");
    g_string_append_printf(sql, " FROM %s WHERE id BETWEEN ? AND ? ORDER BY id",
                           table_of(condition));
    return project->last_runs_query != NULL &&
                   g_str_equal(sqlite3_sql(project->last_runs_query), sql->str)
               ? g_steal_pointer(&project->last_runs_query)
               : chf_sql_prepare(project, error, sql->str, "");
}

gboolean chf_runs_read(ChfProject *project, const ChfCondition *condition, ChfRange replications,
                       guint64 parts, ChfOutcomeFunc func, gpointer data, GError **error) {
    Selection selection = select_parts(condition->game, parts);
    g_autoptr(sqlite3_stmt) row = take_query(project, condition, &selection, error);
    if (row == NULL) {
        return FALSE;
    }
    sqlite3_bind_int64(row, 1, chf_run_id(condition->id, replications.first));
    sqlite3_bind_int64(row, 2, chf_run_id(condition->id, replications.last));

    ChfValue values[CHF_MAX_COLUMNS];
    for (int i = 0; i < CHF_MAX_COLUMNS; i++) {
        values[i] = CHF_MISSING;
    }
    ChfOutcome outcome = {.values = values};
    while (chf_sql_next(row)) {
        if (!read_outcome(row, &selection, values, &outcome) ||
            (selection.derived.length > 0 && !derive(condition, &selection, outcome, values))) {
            g_autofree char *cause = g_strdup_printf(_("replication %ld of “%s” cannot be read"),
                                                     (long)outcome.replication, condition->label);
            return chf_sql_damaged(project, cause, error);
        }
        if (!func(&outcome, data, error)) {
            return FALSE;
        }
    }
    gboolean done = chf_sql_done(project, row, error);
    sqlite3_finalize(project->last_runs_query);
    project->last_runs_query = g_steal_pointer(&row);
    return done;
}

/* Appends to `added` the place of each column that it adds. */
static gboolean add_columns(ChfProject *project, const char *table, const ChfColumn *columns,
                            GArray *added, GError **error) {
    gboolean going = TRUE;
    for (guint i = 0; going && columns[i].key != NULL; i++) {
        if (columns[i].is_derived) {
            continue;
        }
        gint64 lacks = FALSE;
        g_autofree char *add = g_strdup_printf("ALTER TABLE %s ADD %s %s", table, columns[i].key,
                                               types[columns[i].type]);
        going =
            chf_sql_integer(project, &lacks, error,
                            "SELECT count(*) > 0 AND total(name = ?) = 0 FROM pragma_table_info(?)",
                            "tt", columns[i].key, table) &&
            (!lacks || chf_sql_run(project, error, add, ""));
        g_array_append_vals(added, &i, lacks ? 1 : 0);
    }
    return going;
}

/* A damaged run is left for whoever reads it to report. */
static gboolean remeasure_runs(ChfProject *project, const ChfCondition *condition,
                               const GArray *added, sqlite3_stmt *update, GError **error) {
    const ChfGame *game = condition->game;
    Selection all = select_parts(game, CHF_READ_ALL);
    g_autoptr(sqlite3_stmt) row = take_query(project, condition, &all, error);
    if (row == NULL) {
        return FALSE;
    }
    sqlite3_bind_int64(row, 1, chf_run_id(condition->id, 0));
    sqlite3_bind_int64(row, 2, chf_run_id(condition->id, G_MAXUINT32));
    while (chf_sql_next(row)) {
        ChfValue values[CHF_MAX_COLUMNS];
        for (guint i = 0; i < all.n_columns; i++) {
            values[i] = CHF_MISSING;
        }
        ChfOutcome outcome = {.values = values};
        if (!read_outcome(row, &all, values, &outcome) ||
            !game->remeasure(condition, &outcome, values)) {
            continue;
        }
        for (guint i = 0; i < added->len; i++) {
            guint column = g_array_index(added, guint, i);
            chf_runs_bind(update, (int)i + 2, game->columns[column].type, values[column]);
        }
        sqlite3_bind_int64(update, 1, chf_run_id(condition->id, outcome.replication));
        chf_sql_next(update);
        if (!chf_sql_done(project, update, error)) {
            return FALSE;
        }
    }
    return chf_sql_done(project, row, error);
}

static sqlite3_stmt *prepare_update(ChfProject *project, const char *table,
                                    const ChfColumn *columns, const GArray *added, GError **error) {
    g_autoptr(GString) sql = g_string_new(NULL);
    g_string_printf(sql, "UPDATE %s SET ", table);
    for (guint i = 0; i < added->len; i++) {
        g_string_append_printf(sql, "%s%s = ?%u", i > 0 ? ", " : "",
                               columns[g_array_index(added, guint, i)].key, i + 2);
    }
    return chf_sql_prepare(project, error, g_string_append(sql, " WHERE id = ?1")->str, "");
}

static gboolean complete_table(ChfProject *project, const ChfGame *game, gboolean of_pilots,
                               GError **error) {
    const char *table = chf_runs_table(game, of_pilots);
    g_autoptr(GArray) added = g_array_new(FALSE, FALSE, sizeof(guint));
    if (!add_columns(project, table, game->columns, added, error)) {
        return FALSE;
    }
    if (added->len == 0 || game->remeasure == NULL) {
        return TRUE;
    }
    g_autoptr(sqlite3_stmt) update = prepare_update(project, table, game->columns, added, error);
    g_autoptr(sqlite3_stmt) row =
        update != NULL
            ? chf_sql_prepare(project, error,
                              "SELECT c.id, c.identity, c.settings FROM conditions c JOIN "
                              "experiments e ON e.id = c.experiment WHERE e.game = ? AND "
                              "e.rules_version = ? AND (e.pilot_of NOTNULL) = ? AND c.finished > 0",
                              "tii", game->key, (gint64)game->rules_version, (gint64)of_pilots)
            : NULL;
    while (chf_sql_next(row)) {
        g_autoptr(JsonObject) varied = chf_sql_json(project, row, 1, NULL);
        g_autoptr(JsonObject) settings = chf_sql_json(project, row, 2, NULL);
        g_autoptr(ChfCondition) condition =
            varied != NULL && settings != NULL ? chf_condition_new(varied, settings, NULL) : NULL;
        if (condition != NULL && condition->game == game) {
            condition->id = sqlite3_column_int64(row, 0);
            condition->of_pilot = of_pilots;
            if (!remeasure_runs(project, condition, added, update, error)) {
                return FALSE;
            }
        }
    }
    return chf_sql_done(project, row, error);
}

gboolean chf_runs_complete_tables(ChfProject *project, const ChfGame *game, GError **error) {
    return complete_table(project, game, FALSE, error) &&
           complete_table(project, game, TRUE, error);
}

typedef struct {
    GArray *gaps;
    gint64 next; /* the first replication not yet accounted for */
} GapSearch;

static void note_gap_before(GapSearch *search, gint64 replication) {
    if (search->next < replication) {
        g_array_append_vals(search->gaps, &(ChfRange){search->next, replication - 1}, 1);
    }
    search->next = replication + 1;
}

static gboolean note_finished(const ChfOutcome *outcome, gpointer search, GError **error) {
    note_gap_before(search, outcome->replication);
    return TRUE;
}

/* Sets `count` to the number of finished runs if they are 1 to that number, and else to 0. */
static gboolean count_if_unbroken(ChfProject *project, const ChfCondition *condition, gint64 *count,
                                  GError **error) {
    g_autofree char *sql =
        g_strdup_printf("SELECT finished FROM conditions WHERE id = ? AND finished = "
                        "(SELECT max(id) FROM %s WHERE id BETWEEN ?2 AND ?3) - ?2",
                        table_of(condition));
    return chf_sql_integer(project, count, error, sql, "iii", condition->id,
                           chf_run_id(condition->id, 0), chf_run_id(condition->id, G_MAXUINT32));
}

GArray *chf_runs_missing(ChfProject *project, const ChfCondition *condition, gint64 planned,
                         GError **error) {
    g_autoptr(GArray) gaps = g_array_new(FALSE, FALSE, sizeof(ChfRange));
    gint64 unbroken = 0;
    gboolean stored = condition->id != 0;
    if (stored && !count_if_unbroken(project, condition, &unbroken, error)) {
        return NULL;
    }
    GapSearch search = {gaps, unbroken + 1};
    if (stored && !chf_runs_read(project, condition, (ChfRange){unbroken + 1, planned}, 0,
                                 note_finished, &search, error)) {
        return NULL;
    }
    note_gap_before(&search, planned + 1);
    return g_steal_pointer(&gaps);
}

gboolean chf_runs_unbroken(ChfProject *project, const ChfCondition *condition, gint64 planned,
                           gint64 *count, GError **error) {
    g_autoptr(GArray) gaps = chf_runs_missing(project, condition, planned, error);
    *count = gaps != NULL && gaps->len > 0 ? g_array_index(gaps, ChfRange, 0).first - 1 : planned;
    return gaps != NULL;
}
