#include "store/chf-figures.h"

#include "core/chf-design.h"
#include "core/chf-error.h"
#include "store/chf-sql.h"

#include <glib/gi18n.h>

static void clear_row(gpointer data) {
    ChfFigureRow *row = data;
    g_free(row->name);
    g_free(row->spec);
}

GArray *chf_figures_list(ChfProject *project, GError **error) {
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(ChfFigureRow));
    g_array_set_clear_func(rows, clear_row);
    g_autoptr(sqlite3_stmt) row = chf_sql_prepare(
        project, error, "SELECT id, ifnull(name, ''), ifnull(spec, '') FROM figures ORDER BY id",
        "");
    while (chf_sql_next(row)) {
        ChfFigureRow figure = {sqlite3_column_int64(row, 0), chf_sql_text(row, 1),
                               chf_sql_text(row, 2)};
        g_array_append_val(rows, figure);
    }
    return chf_sql_done(project, row, error) ? g_steal_pointer(&rows) : NULL;
}

gboolean chf_figures_check_name(ChfProject *project, gint64 id, const char *name, GError **error) {
    if (!g_utf8_validate(name, -1, NULL) || !chf_design_check_name(name, NULL)) {
        return chf_refuse(error, _("a figure’s name must be 1 to 200 characters on one line"));
    }
    gint64 is_taken = 0;
    gint64 is_there = 0;
    return chf_sql_integer(project, &is_taken, error,
                           "SELECT 1 FROM figures WHERE name = ? AND id <> ?", "ti", name, id) &&
           chf_sql_integer(project, &is_there, error, "SELECT 1 FROM figures WHERE id = ?", "i",
                           id) &&
           (!is_taken || chf_refuse(error, _("there is already a figure called “%s”"), name)) &&
           (id == 0 || is_there || chf_refuse(error, _("the figure has been deleted")));
}

gboolean chf_figures_save(ChfProject *project, gint64 *id, const char *name, JsonObject *spec,
                          GError **error) {
    if (!chf_sql_begin(project, error)) {
        return FALSE;
    }
    g_autofree char *text = chf_json_object_text(spec, CHF_JSON_COMPACT);
    gint64 saved = 0;
    gboolean written =
        chf_figures_check_name(project, *id, name, error) &&
        chf_sql_run(project, error, "REPLACE INTO figures VALUES (nullif(?, 0), ?, ?)", "itt", *id,
                    name, text) &&
        chf_sql_integer(project, &saved, error, "SELECT id FROM figures WHERE name = ?", "t", name);
    written = chf_sql_end(project, written, error);
    *id = written ? saved : *id;
    return written;
}

gboolean chf_figures_rename(ChfProject *project, gint64 id, const char *name, GError **error) {
    return chf_sql_begin(project, error) &&
           chf_sql_end(project,
                       chf_figures_check_name(project, id, name, error) &&
                           chf_sql_run(project, error, "UPDATE figures SET name = ? WHERE id = ?",
                                       "ti", name, id),
                       error);
}

gboolean chf_figures_delete(ChfProject *project, gint64 id, GError **error) {
    return chf_sql_begin(project, error) &&
           chf_sql_end(project,
                       chf_sql_run(project, error, "DELETE FROM figures WHERE id = ?", "i", id),
                       error);
}

gboolean chf_figures_delete_orphans(ChfProject *project, GError **error) {
    return chf_sql_run(project, error,
                       "DELETE FROM figures WHERE CASE WHEN json_valid(spec) THEN NOT EXISTS ("
                       "SELECT 1 FROM json_tree(spec) WHERE path LIKE '$.views[%].experiments' "
                       "AND atom IN (SELECT e.id FROM experiments e)) END",
                       "");
}
