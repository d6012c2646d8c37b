#include "games/naming/chf-poll.h"

#include "core/chf-name.h"
#include "core/chf-vector.h"

void chf_poll_clear(Poll *self) {
    g_clear_pointer(&self->query, g_array_unref);
    g_clear_pointer(&self->ballots, g_ptr_array_unref);
    *self = (Poll){0};
}

static void put(Poll *self, ChfQuestion *question, GPtrArray *questions) {
    g_ptr_array_add(questions, question);
    self->pending++;
}

/* Sample 0 is the present meeting, and those after it the history's places. */
static void ask_vectors(Poll *self, Side side, GArray *history, GPtrArray *questions) {
    put(self, chf_naming_ask_vector(side, NULL, 0), questions);
    for (guint i = 0; i < history->len; i++) {
        if (chf_history_lacks_vector(history, i)) {
            put(self, chf_naming_ask_vector(side, &g_array_index(history, Recollection, i), i + 1),
                questions);
        }
    }
}

static void ask_votes(Poll *self, Side side, GArray *history, GPtrArray *questions) {
    const Rules *rules = side.crowd->rules;
    g_autoptr(GPtrArray) shown = chf_history_choose(history, rules, self->query);
    self->ballots = g_ptr_array_new_with_free_func(g_free);
    for (gint64 sample = 0; shown != NULL && sample < rules->votes; sample++) {
        g_ptr_array_add(self->ballots, NULL);
        put(self, chf_naming_ask(side, shown, sample), questions);
    }
}

gboolean chf_poll_advance(Poll *self, Side side, GArray *history, GPtrArray *questions) {
    if (self->stage == POLL_UNASKED) {
        self->stage = POLL_SEARCHING;
        if (chf_history_needs_search(history, side.crowd->rules)) {
            ask_vectors(self, side, history, questions);
        }
    }
    if (self->stage == POLL_SEARCHING && self->pending == 0) {
        self->stage = POLL_VOTING;
        ask_votes(self, side, history, questions);
    }
    return self->pending == 0;
}

void chf_poll_answer(Poll *self, GArray *history, const ChfQuestion *question,
                     const ChfValue *reply) {
    self->pending--;
    if (reply == NULL) {
        return;
    }
    if (self->stage == POLL_VOTING) {
        self->ballots->pdata[question->sample] = g_strdup(reply[0].text);
        return;
    }
    GArray *vector = chf_vector_decode(reply[0].text);
    if (question->sample == 0) {
        self->query = vector;
    } else if (vector != NULL) {
        chf_history_set_vector(history, (guint)question->sample - 1, vector);
    }
}

static guint count_votes(const GPtrArray *ballots, const char *answer) {
    g_autofree char *folded = chf_name_fold(answer);
    guint votes = 0;
    for (guint i = 0; i < ballots->len; i++) {
        g_autofree char *other =
            ballots->pdata[i] != NULL ? chf_name_fold(ballots->pdata[i]) : NULL;
        votes += g_strcmp0(folded, other) == 0;
    }
    return votes;
}

char *chf_poll_close(Poll *self) {
    const char *commonest = NULL;
    guint most = 0;
    for (guint i = 0; i < self->ballots->len; i++) {
        const char *answer = self->ballots->pdata[i];
        guint votes = answer != NULL ? count_votes(self->ballots, answer) : 0;
        commonest = votes > most ? answer : commonest;
        most = MAX(most, votes);
    }
    char *elected = g_strdup(commonest);
    chf_poll_clear(self);
    return elected;
}
