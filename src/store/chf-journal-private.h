#pragma once

#include "store/chf-journal.h"
#include "store/chf-sql.h"

sqlite3_stmt *chf_journal_prepare_insert(ChfProject *project, GError **error);
gboolean chf_journal_insert(ChfProject *project, sqlite3_stmt *insert, const ChfCall *call,
                            GError **error);

/* Part of the write that stores the run. */
gboolean chf_journal_mark_past_end(ChfProject *project, const ChfCondition *condition,
                                   gint64 replication, gint64 last_step, GError **error);
