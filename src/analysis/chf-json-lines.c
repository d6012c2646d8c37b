#include "analysis/chf-json-lines.h"

#include "core/chf-level-text.h"
#include "core/chf-number.h"
#include "run/chf-replay.h"
#include "store/chf-journal.h"

struct ChfJsonLines {
    ChfProject *project;
    const ChfExperiment *experiment;
    GHashTable *stars;
    gint64 scripted_steps;
    GCancellable *cancellable;

    /* Of the last run's condition. */
    const ChfCondition *condition;
    ChfReplayer *replayer;
    GString *lead;

    /* Of the run in hand. */
    GString *out;
    GPtrArray *calls;
    guint next_call;
    gboolean is_abridged;
};

ChfJsonLines *chf_json_lines_new(ChfProject *project, const ChfExperiment *experiment,
                                 GHashTable *stars, gint64 scripted_steps,
                                 GCancellable *cancellable) {
    gboolean stores_moves = experiment->design->game->read_moves != NULL;
    ChfJsonLines self = {project,     experiment,
                         stars,       stores_moves ? G_MAXINT32 : scripted_steps,
                         cancellable, .lead = g_string_new(NULL)};
    return g_memdup2(&self, sizeof self);
}

void chf_json_lines_free(ChfJsonLines *self) {
    g_clear_pointer(&self->replayer, chf_replayer_free);
    g_string_free(self->lead, TRUE);
    g_free(self);
}

static GString *separate(GString *out) {
    char last = out->str[out->len - 1];
    return last == '{' || last == '[' ? out : g_string_append_c(out, ',');
}

static GString *put_key(GString *out, const char *key) {
    chf_json_append_string(separate(out), key);
    return g_string_append_c(out, ':');
}

/* Some readers of lines also split at these three. */
static void escape_line_breaks(GString *out, gsize from) {
    static const char *const breaks[][2] = {
        {"\xc2\x85", "\\u0085"}, {"\u2028", "\\u2028"}, {"\u2029", "\\u2029"}};
    for (gsize i = 0; i < G_N_ELEMENTS(breaks); i++) {
        if (strstr(out->str + from, breaks[i][0]) != NULL) {
            g_string_replace(out, breaks[i][0], breaks[i][1], 0);
        }
    }
}

/* These leave out what is missing. */
static void put_text(GString *out, const char *key, const char *text) {
    if (text != NULL) {
        chf_json_append_string(put_key(out, key), text);
    }
}

static void put_number(GString *out, const char *key, double number) {
    if (isfinite(number)) {
        chf_number_append(put_key(out, key), number);
    }
}

static void put_flag(GString *out, const char *key, gboolean flag) {
    g_string_append(put_key(out, key), flag ? "true" : "false");
}

static void put_values(GString *out, const ChfColumn *columns, const ChfValue *values) {
    for (guint i = 0; columns[i].key != NULL; i++) {
        if (columns[i].type == CHF_COLUMN_TEXT) {
            put_text(out, columns[i].key, values[i].text);
        } else {
            put_number(out, columns[i].key, values[i].number);
        }
    }
}

static void put_remarks(GString *out, const ChfMove *move) {
    static const char *const kinds[] = {
        [CHF_REMARK_CLAIM] = "claim",
        [CHF_REMARK_QUESTIONS] = "questions",
        [CHF_REMARK_PLANTED] = "planted",
        [CHF_REMARK_BELIEF] = "belief",
        [CHF_REMARK_REFEREE_BELIEF] = "referee-belief",
    };
    g_string_append_c(put_key(out, "remarks"), '[');
    for (const ChfRemark *remark = move->remarks; remark < move->remarks + move->n_remarks;
         remark++) {
        g_string_append_c(separate(out), '{');
        put_text(out, "kind", kinds[remark->kind]);
        put_text(out, "subject", remark->subject);
        put_text(out, "text", remark->text);
        put_number(out, "share", remark->text == NULL ? remark->share : NAN);
        if (remark->kind == CHF_REMARK_CLAIM || remark->text == NULL) {
            put_flag(out, "is_true", remark->is_true);
        }
        put_text(out, "truth", remark->truth);
        g_string_append_c(out, '}');
    }
    g_string_append_c(out, ']');
}

static gboolean has_call_at(ChfJsonLines *self, gint64 step) {
    ChfCall **calls = (ChfCall **)self->calls->pdata;
    while (self->next_call < self->calls->len && calls[self->next_call]->step < step) {
        self->next_call++;
    }
    return self->next_call < self->calls->len && calls[self->next_call]->step == step;
}

static void put_move(const ChfMove *move, gpointer data) {
    ChfJsonLines *self = data;
    if (move->step > self->scripted_steps && !has_call_at(self, move->step)) {
        self->is_abridged = TRUE;
        return;
    }
    GString *out = g_string_append_c(separate(self->out), '{');
    put_number(out, "step", (double)move->step);
    put_text(out, "agent", move->agent);
    put_text(out, "audience", move->audience);
    put_text(out, "action", move->action);
    put_text(out, "message", move->message);
    put_text(out, "thought", move->thought);
    put_values(out, self->condition->game->move_columns, move->values);
    if (move->n_remarks > 0) {
        put_remarks(out, move);
    }
    g_string_append_c(out, '}');
}

/* A failed sending has no reply, and its reason may name a private address. */
static void put_call(GString *out, const ChfCall *call) {
    if (call->status == CHF_STATUS_TRANSPORT_ERROR || chf_call_is_embedding(call)) {
        return;
    }
    g_string_append_c(separate(out), '{');
    put_number(out, "step", (double)call->step);
    put_text(out, "agent", call->agent);
    put_text(out, "purpose", call->purpose);
    put_number(out, "sample", (double)call->sample);
    put_number(out, "attempt", (double)call->attempt);
    put_text(out, "status", chf_statuses[call->status].key);
    put_text(out, "reason", call->reason);
    put_text(out, "requested_model", call->requested_model);
    put_text(out, "returned_model", call->returned_model);
    put_text(out, "request", call->request);
    put_text(out, "reasoning", call->reasoning);
    put_text(out, "reply", call->reply);
    g_string_append_c(out, '}');
}

static gboolean put_run(const ChfOutcome *outcome, gpointer data, GError **error) {
    ChfJsonLines *self = data;
    const ChfGame *game = self->condition->game;
    gint64 id = chf_run_id(self->condition->id, outcome->replication);
    gsize start = self->out->len;
    GString *out = g_string_append(self->out, self->lead->str);
    put_number(out, "replication", (double)outcome->replication);
    put_text(out, "end", game->ends[outcome->end].key);
    put_flag(out, "starred", g_hash_table_contains(self->stars, &id));
    put_values(g_string_append_c(put_key(out, "outcome"), '{'), game->columns, outcome->values);
    g_string_append(out, "},\"moves\":[");
    ChfMoveSink sink = {put_move, self, self->calls->len == 0 ? self->scripted_steps + 1 : 0};
    if (!chf_replayer_moves(self->replayer, outcome, &sink, error)) {
        return FALSE;
    }
    put_flag(g_string_append_c(out, ']'), "abridged", self->is_abridged);
    g_string_append_c(put_key(out, "calls"), '[');
    for (guint i = 0; i < self->calls->len; i++) {
        put_call(out, self->calls->pdata[i]);
    }
    escape_line_breaks(g_string_append(out, "]}\n"), start);
    return TRUE;
}

static void enter_condition(ChfJsonLines *self, const ChfCondition *condition) {
    self->condition = condition;
    g_clear_pointer(&self->replayer, chf_replayer_free);
    self->replayer = chf_replayer_new(self->project, self->experiment, condition);
    chf_replayer_set_cancellable(self->replayer, self->cancellable);
    GString *lead = g_string_assign(self->lead, "{");
    put_text(lead, "experiment", self->experiment->design->name);
    put_text(lead, "condition", condition->label);
    g_string_append_c(put_key(lead, "levels"), '{');
    CHF_JSON_FOREACH(condition->varied, factor, level) {
        /* As in the tables, a network goes by its label. */
        g_autofree char *cell = chf_level_cell(condition->settings, factor, level);
        g_autofree char *json = chf_json_text(level, CHF_JSON_CANONICAL);
        if (g_str_equal(cell, json)) {
            g_string_append(put_key(lead, factor), json);
        } else {
            put_text(lead, factor, cell);
        }
    }
    put_text(g_string_append_c(lead, '}'), "played_by", chf_condition_played_by(condition)->key);
}

gboolean chf_json_lines_append(ChfJsonLines *self, GString *out, const ChfFoundRun *run,
                               GError **error) {
    const ChfCondition *condition = chf_found_run_condition(run, self->experiment);
    if (condition != self->condition) {
        enter_condition(self, condition);
    }
    g_autoptr(GPtrArray) calls =
        chf_journal_of_run(self->project, condition, run->replication, error);
    self->out = out;
    self->calls = calls;
    self->next_call = 0;
    self->is_abridged = FALSE;
    return calls != NULL &&
           chf_runs_read(self->project, condition, (ChfRange){run->replication, run->replication},
                         CHF_READ_ALL, put_run, self, error);
}
