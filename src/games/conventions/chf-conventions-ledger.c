#include "games/conventions/chf-conventions-ledger.h"

#include "core/chf-census.h"
#include "core/chf-series.h"
#include "games/conventions/chf-conventions-private.h"
#include "games/population/chf-skips.h"

#define STILL_PLAYING (-1)
#define NO_MATCH CHF_POOL_MAX

G_STATIC_ASSERT(CHF_NOT_IN_POOL == CHF_CENSUS_NO_NAME);

typedef struct {
    gint64 step, skipped, repeated, twin_decisions, twin_outside;
    gint64 next_sample, last_sample;
    gint64 played, matched; /* since the last sample */
    gint64 lone[CHF_POOL_MAX];
    guint32 holders[CHF_POOL_MAX];
    guint32 in_window[NO_MATCH + 1];
    guint32 oldest; /* the place in the window that is written next */
    guint32 winner;
} Counts;

struct Ledger {
    const ChfCondition *condition;
    const Setup *setup;
    gint64 last_step;
    int end;
    Counts counts;
    guint32 *held;      /* by agent: its last pick, or its first name */
    guint8 *window;     /* a ring of the last meetings played: the name matched on, or NO_MATCH */
    Reporter *reporter; /* NULL unless there is a sink */

    GByteArray *series;
    char *lone_choices;
    ChfValue values[N_COLUMNS];
};

Ledger *chf_ledger_new(const ChfCondition *condition) {
    Ledger *self = g_new0(Ledger, 1);
    self->condition = condition;
    self->setup = condition->prepared;
    self->held = g_new(guint32, condition->n_agents);
    self->window = g_new(guint8, self->setup->window);
    self->series = g_byte_array_new();
    return self;
}

void chf_ledger_free(Ledger *self) {
    g_clear_pointer(&self->reporter, chf_reporter_free);
    g_byte_array_unref(self->series);
    g_free(self->lone_choices);
    g_free(self->window);
    g_free(self->held);
    g_free(self);
}

void chf_ledger_start(Ledger *self, gint64 last_step, const ChfNetwork *network,
                      const ChfMoveSink *sink) {
    self->last_step = last_step;
    self->end = STILL_PLAYING;
    self->counts = (Counts){.next_sample = 1, .in_window[NO_MATCH] = self->setup->window};
    memset(self->window, NO_MATCH, self->setup->window);
    g_byte_array_set_size(self->series, 0);
    for (guint32 agent = 0; agent < self->condition->n_agents; agent++) {
        guint32 name = self->held[agent] = chf_conventions_script_of(self->setup, agent)->name;
        if (name != CHF_NOT_IN_POOL) {
            self->counts.holders[name]++;
        }
    }
    g_clear_pointer(&self->reporter, chf_reporter_free);
    if (sink != NULL) {
        self->reporter =
            chf_reporter_new(self->condition, sink, network, self->held, self->counts.holders);
    }
}

static void take_sample(Ledger *self) {
    Counts *counts = &self->counts;
    double holders = 0;
    double row[N_SERIES] = {0};
    for (guint name = 0; name < self->setup->n_names; name++) {
        holders += counts->holders[name];
    }
    for (guint name = 0; name < self->setup->n_names; name++) {
        double count = counts->holders[name];
        if (count > 0) {
            row[SERIES_CONSENSUS] = fmax(row[SERIES_CONSENSUS], count / self->condition->n_agents);
            row[SERIES_NAMES]++;
            row[SERIES_ENTROPY] += count / holders * log2(holders / count);
        }
    }
    row[SERIES_ENTROPY] = holders > 0 ? row[SERIES_ENTROPY] : NAN;
    row[SERIES_SUCCESS_RATE] =
        counts->played > 0 ? (double)counts->matched / (double)counts->played : NAN;
    chf_series_append(self->series, counts->step, row, N_SERIES);
    counts->last_sample = counts->step;
    counts->next_sample = chf_series_next_step(counts->step);
    counts->played = counts->matched = 0;
    if (self->reporter != NULL && counts->step > 0) {
        chf_reporter_census(self->reporter, counts->step);
    }
}

static inline void enter_pick(Ledger *self, Pick pick) {
    Counts *counts = &self->counts;
    if (G_LIKELY(self->held[pick.agent] != CHF_NOT_IN_POOL)) {
        counts->holders[self->held[pick.agent]]--;
    }
    self->held[pick.agent] = pick.name;
    counts->holders[pick.name]++;
    if (pick.flags != 0) {
        counts->repeated += (pick.flags & PICK_REPEATED) != 0;
        counts->lone[pick.name] += (pick.flags & PICK_LONE) != 0;
        counts->twin_decisions += (pick.flags & PICK_BY_TWIN) != 0;
        counts->twin_outside += (pick.flags & PICK_OUTSIDE) != 0;
    }
}

/* With a committed group, the question is whether its name wins, so no other ends the run. */
static inline gboolean can_win(const Setup *setup, guint name) {
    return name != NO_MATCH && (setup->committed_names == 0 || setup->committed_names >> name & 1);
}

static inline void enter_meeting(Ledger *self, const Pick *picks) {
    Counts *counts = &self->counts;
    enter_pick(self, picks[0]);
    enter_pick(self, picks[1]);
    guint8 match = picks[0].name == picks[1].name ? picks[0].name : NO_MATCH;
    counts->played++;
    counts->matched += match != NO_MATCH;

    counts->in_window[self->window[counts->oldest]]--;
    self->window[counts->oldest] = match;
    counts->oldest = counts->oldest + 1 < self->setup->window ? counts->oldest + 1 : 0;
    if (++counts->in_window[match] >= self->setup->needed && can_win(self->setup, match)) {
        counts->winner = match;
        self->end = END_CONSENSUS;
    }
    if (G_UNLIKELY(self->reporter != NULL)) {
        chf_reporter_meeting(self->reporter, counts->step, picks);
    }
}

gboolean chf_ledger_enter(Ledger *self, const Pick *picks) {
    Counts *counts = &self->counts;
    gboolean failed = (picks[0].flags | picks[1].flags) & PICK_FAILED;
    if (G_UNLIKELY(failed && self->condition->on_failure == CHF_ON_FAILURE_INVALID)) {
        self->end = CHF_END_INVALID;
        return FALSE;
    }
    counts->step++;
    if (G_LIKELY(!failed)) {
        enter_meeting(self, picks);
    } else if (chf_skipped_too_many(++counts->skipped, self->last_step)) {
        /* However long it went on it would be invalid, so no more is spent on it. */
        self->end = CHF_END_INVALID;
    }
    if (G_UNLIKELY(counts->step == counts->next_sample)) {
        take_sample(self);
    } else if (G_UNLIKELY(self->reporter != NULL) &&
               chf_reporter_wants_census(self->reporter, counts->step)) {
        chf_reporter_census(self->reporter, counts->step);
    }
    if (G_UNLIKELY(counts->step == self->last_step && self->end == STILL_PLAYING)) {
        self->end = END_STEP_LIMIT;
    }
    return self->end == STILL_PLAYING;
}

static double converted_share(const Ledger *self) {
    double others = 0;
    double converted = 0;
    for (guint32 agent = 0; self->setup->committed_names != 0 && agent < self->condition->n_agents;
         agent++) {
        if (chf_conventions_script_of(self->setup, agent)->plays != PLAYS_COMMITTED) {
            others++;
            converted +=
                self->held[agent] != CHF_NOT_IN_POOL && can_win(self->setup, self->held[agent]);
        }
    }
    return others > 0 ? converted / others : NAN;
}

static char *describe_lone_choices(const Ledger *self) {
    double total = 0;
    for (guint name = 0; name < self->setup->n_names; name++) {
        total += (double)self->counts.lone[name];
    }
    if (total == 0) {
        return NULL;
    }
    g_autoptr(JsonObject) shares = json_object_new();
    for (guint name = 0; name < self->setup->n_names; name++) {
        json_object_set_member(shares, self->setup->names[name],
                               chf_json_new_number((double)self->counts.lone[name] / total));
    }
    return chf_json_object_text(shares, CHF_JSON_COMPACT);
}

void chf_ledger_finish(Ledger *self, ChfOutcome *outcome) {
    const Counts *counts = &self->counts;
    if (counts->last_sample != counts->step || self->series->len == 0) {
        take_sample(self);
    }
    if (self->reporter != NULL) {
        chf_reporter_finish(self->reporter);
        g_clear_pointer(&self->reporter, chf_reporter_free);
    }
    outcome->end =
        chf_skipped_too_many(counts->skipped, counts->step) ? CHF_END_INVALID : self->end;
    g_free(self->lone_choices);
    self->lone_choices = describe_lone_choices(self);

    ChfValue *values = self->values;
    for (int i = 0; i < N_COLUMNS; i++) {
        values[i] = CHF_MISSING;
    }
    values[COLUMN_STEPS].number = (double)counts->step;
    values[COLUMN_SKIPPED].number = (double)counts->skipped;
    values[COLUMN_REPEATED].number = (double)counts->repeated;
    values[COLUMN_CONVERTED].number = converted_share(self);
    values[COLUMN_LONE_CHOICES].text = self->lone_choices;
    if (outcome->end == END_CONSENSUS) {
        values[COLUMN_WINNER].text = self->setup->names[counts->winner];
    }
    if (self->setup->committed_names != 0) {
        values[COLUMN_TIPPED].number = outcome->end == END_CONSENSUS;
    }
    if (counts->twin_decisions > 0) {
        values[COLUMN_TWIN_DECISIONS].number = (double)counts->twin_decisions;
        values[COLUMN_TWIN_OUTSIDE].number = (double)counts->twin_outside;
    }
    outcome->values = values;
    outcome->series = (ChfBlob){self->series->data, self->series->len};
}
