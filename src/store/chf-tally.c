#include "store/chf-tally.h"

#include "store/chf-sql.h"

#include <glib/gi18n.h>

#define MOST_COUNTED ((guint64)1 << 48)

gint64 *chf_tally_count_of(ChfTally *tally, ChfStatus status, gboolean is_embedding,
                           gboolean past_end) {
    return past_end                                                ? &tally->past_end
           : !is_embedding || status == CHF_STATUS_TRANSPORT_ERROR ? &tally->calls[status]
           : status == CHF_STATUS_OK                               ? &tally->embeddings
                                                                   : &tally->bad_embeddings;
}

/* Only where a person plays need the rows be read, and not just their index. */
#define COUNTS(by_person)                                                                          \
    "SELECT NULL, finished, invalid, 0, 0 FROM conditions WHERE id = ?1 UNION ALL "                \
    "SELECT status, count(*), purpose = '" CHF_PURPOSE_EMBED "', past_end, " by_person             \
    " FROM calls WHERE condition = ?1 GROUP BY 1, 3, 4, 5"

/* So that no sum over conditions can overflow. */
static gboolean check_counts(ChfProject *project, sqlite3_stmt *row, int first, int last,
                             GError **error) {
    for (int column = first; column <= last; column++) {
        if ((guint64)sqlite3_column_int64(row, column) > MOST_COUNTED) {
            return chf_sql_damaged(project, _("a count is out of range"), error);
        }
    }
    return TRUE;
}

static gboolean tally_condition(ChfProject *project, const ChfCondition *condition, ChfTally *own,
                                ChfTally *total, GError **error) {
    g_autoptr(sqlite3_stmt) row = chf_sql_prepare(
        project, error, condition->person != NULL ? COUNTS("api = 'human'") : COUNTS("NULL"), "i",
        condition->id);
    while (chf_sql_next(row)) {
        if (!check_counts(project, row, 1, 2, error)) {
            return FALSE;
        }
        int status = chf_choices_find(chf_statuses, (const char *)sqlite3_column_text(row, 0));
        gint64 count = sqlite3_column_int64(row, 1);
        ChfTally *const tallies[] = {own, total};
        for (gsize i = 0; i < G_N_ELEMENTS(tallies); i++) {
            if (sqlite3_column_type(row, 0) == SQLITE_NULL) {
                tallies[i]->finished += count;
                tallies[i]->invalid += sqlite3_column_int64(row, 2);
            } else if (sqlite3_column_int(row, 4)) {
                tallies[i]->moves += count;
            } else if (status >= 0) {
                *chf_tally_count_of(tallies[i], status, sqlite3_column_int(row, 2),
                                    sqlite3_column_int(row, 3)) += count;
            }
        }
    }
    return chf_sql_done(project, row, error);
}

static gboolean tally_trainings(ChfProject *project, const ChfCondition *condition, ChfTally *own,
                                ChfTally *total, GError **error) {
    if (condition->n_policies == 0) {
        return TRUE;
    }
    g_autoptr(sqlite3_stmt) row = chf_sql_prepare(
        project, error,
        "SELECT sum(finished), sum(games), sum(work) FROM trainings WHERE condition = ?", "i",
        condition->id);
    if (chf_sql_next(row)) {
        if (!check_counts(project, row, 0, 2, error)) {
            return FALSE;
        }
        total->trained += own->trained = sqlite3_column_int64(row, 0);
        total->trained_games += own->trained_games = sqlite3_column_int64(row, 1);
        total->trained_work += own->trained_work = sqlite3_column_int64(row, 2);
    }
    return chf_sql_done(project, row, error);
}

ChfTally *chf_tallies_read(ChfProject *project, const ChfExperiment *experiment, GError **error) {
    GPtrArray *conditions = experiment->design->conditions;
    g_autofree ChfTally *tallies = g_new0(ChfTally, conditions->len + 1);
    for (guint i = 0; i < conditions->len; i++) {
        ChfTally *total = &tallies[conditions->len];
        if (!tally_condition(project, conditions->pdata[i], &tallies[i], total, error) ||
            !tally_trainings(project, conditions->pdata[i], &tallies[i], total, error)) {
            return NULL;
        }
    }
    return chf_spend_read(project, experiment->owner, &tallies[conditions->len].spend, error)
               ? g_steal_pointer(&tallies)
               : NULL;
}

gboolean chf_tally_finished(ChfProject *project, gint64 experiment, const char *identity,
                            gint64 *finished, GError **error) {
    return chf_sql_integer(project, finished, error,
                           "SELECT finished FROM conditions WHERE experiment = ? AND identity = ?",
                           "it", experiment, identity);
}

gboolean chf_tally_equal(const ChfTally *a, const ChfTally *b) {
    return a->finished == b->finished && memcmp(a->calls, b->calls, sizeof a->calls) == 0 &&
           a->embeddings == b->embeddings && a->bad_embeddings == b->bad_embeddings &&
           a->past_end == b->past_end && a->moves == b->moves && a->trained == b->trained &&
           a->trained_work == b->trained_work && a->spend.usd == b->spend.usd &&
           a->spend.unsure_usd == b->spend.unsure_usd && a->spend.unpriced == b->spend.unpriced;
}

gint64 chf_tally_replies(const ChfTally *tally) {
    gint64 replies = 0;
    for (int status = 0; status < CHF_STATUS_TRANSPORT_ERROR; status++) {
        replies += tally->calls[status];
    }
    return replies;
}

char *chf_tally_describe_failures(const ChfTally *tally) {
    GString *text = g_string_new(NULL);
    for (int status = CHF_STATUS_OK + 1; status < CHF_N_STATUSES; status++) {
        if (tally->calls[status] > 0) {
            g_string_append(text, text->len > 0 ? ", " : "");
            g_string_append_printf(text, _("%s: %'ld"), _(chf_statuses[status].label),
                                   (long)tally->calls[status]);
        }
    }
    return g_string_free(text, FALSE);
}

char *chf_tally_describe(const ChfTally *tally, gint64 planned) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, ngettext("%'ld of %'ld run", "%'ld of %'ld runs", (gulong)planned),
                    (long)tally->finished, (long)planned);
    if (tally->invalid > 0) {
        g_string_append_printf(text, _(", %'ld invalid"), (long)tally->invalid);
    }
    if (chf_tally_replies(tally) > 0) {
        g_string_append_printf(text, _("; %'ld of %'ld replies valid"),
                               (long)tally->calls[CHF_STATUS_OK], (long)chf_tally_replies(tally));
    }
    g_autofree char *failures = chf_tally_describe_failures(tally);
    if (*failures != '\0') {
        g_string_append_printf(text, " (%s)", failures);
    }
    if (tally->bad_embeddings > 0) {
        g_string_append_printf(text,
                               ngettext("; %'ld unusable embedding", "; %'ld unusable embeddings",
                                        (gulong)tally->bad_embeddings),
                               (long)tally->bad_embeddings);
    }
    return g_string_free(text, FALSE);
}
