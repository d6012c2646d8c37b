/* Plays any game's questions with random replies, legal and not. A reply depends only on its
 * question's position and view of the prices, so a run can be played again in another order. */
#pragma once

#include "core/chf-condition.h"
#include "core/chf-vector.h"
#include "llm/chf-prompts.h"
#include "llm/reply/chf-reply.h"

#define MOST_QUESTIONS 20000
/* Amounts are drawn from this to twice it, where two seldom agree by chance. */
#define AMOUNT 100000

typedef struct {
    const ChfCondition *condition;
    JsonObject *prompts;
    gpointer state;
    guint64 order;        /* seeds the order of answering */
    GPtrArray *questions; /* all of the run's */
    GPtrArray *texts;     /* and the prompt of each */
    guint n_legal, n_illegal;
    ChfOutcome outcome;
} RandomPlay;

static inline char *thought_of(guint agent) {
    return g_strdup_printf("<thought of %u>", agent);
}

static inline double random_price(const ChfQuestion *question, GRand *dice) {
    double fair = round(g_rand_double_range(dice, 0.5 * AMOUNT, 2.5 * AMOUNT));
    /* Whole numbers near the limits, which may be secrets. */
    double odd[] = {NAN,
                    0,
                    0.001,
                    1e15,
                    question->standing,
                    floor(question->least),
                    ceil(question->least),
                    floor(question->most),
                    ceil(question->most)};
    double price =
        g_rand_int_range(dice, 0, 4) > 0 ? fair : odd[g_rand_int_range(dice, 0, G_N_ELEMENTS(odd))];
    return isinf(price) ? fair : price;
}

static inline const char *random_keyword(const ChfField *field, GRand *dice) {
    int n = 0;
    while (field->keywords[n].key != NULL) {
        n++;
    }
    /* Mostly the first, so that games last. */
    int place = g_rand_int_range(dice, -2 * n, n + 1);
    return place == n ? "ponder" : field->keywords[MAX(place, 0)].key;
}

static inline const char *random_option(const ChfField *field, GRand *dice) {
    int n = 0;
    while (field->options[n].key != NULL) {
        n++;
    }
    return field->options[g_rand_int_range(dice, 0, n)].key;
}

static inline char *random_name(const ChfQuestion *question, GRand *dice) {
    return question->options != NULL && g_rand_int_range(dice, 0, 8) > 0
               ? g_strdup(question->options[g_rand_int_range(
                     dice, 0, (gint32)g_strv_length(question->options))])
               : g_strdup_printf("name%d", g_rand_int_range(dice, 0, 6));
}

static inline ChfValue random_value(const ChfQuestion *question, const ChfField *field,
                                    GRand *dice) {
    gboolean optional = field->role != CHF_FIELD_MOVE || field->type == CHF_FIELD_KEYWORD ||
                        field->type == CHF_FIELD_CHOICE;
    if (optional && g_rand_int_range(dice, 0, 20) == 0) {
        return CHF_MISSING;
    }
    switch (field->type) {
    case CHF_FIELD_PRICE:
        return (ChfValue){random_price(question, dice)};
    case CHF_FIELD_PROBABILITY:
        return (ChfValue){g_rand_double(dice)};
    case CHF_FIELD_KEYWORD:
        return (ChfValue){NAN, g_strdup(random_keyword(field, dice))};
    case CHF_FIELD_CHOICE:
        return (ChfValue){NAN, g_strdup(random_option(field, dice))};
    case CHF_FIELD_NAME:
        return (ChfValue){NAN, random_name(question, dice)};
    case CHF_FIELD_VERDICT:
        return (ChfValue){NAN, g_strdup(g_rand_boolean(dice) ? "yes" : "no")};
    case CHF_FIELD_VECTOR:
        return (ChfValue){NAN, chf_vector_encode((float[]){1, (float)g_rand_double(dice)}, 2)};
    default:
        return (ChfValue){NAN, field->role == CHF_FIELD_THOUGHT ? thought_of(question->agent)
                                                                : g_strdup("a \"fine\" {offer}\n")};
    }
}

/* Wording fails the test if the game lacks a template. */
static inline char *word_question(const RandomPlay *self, const ChfQuestion *question,
                                  const char *reason) {
    GString *text = g_string_new(NULL);
    g_autoptr(GString) user = g_string_new(NULL);
    chf_prompts_word(self->condition, self->prompts, question, reason, text, user);
    return g_string_free(g_string_append(text, user->str), FALSE);
}

static inline void answer_at_random(RandomPlay *self, const ChfQuestion *question) {
    const ChfGame *game = self->condition->game;
    guint32 place[] = {(guint32)self->outcome.replication, (guint32)question->step, question->agent,
                       g_str_hash(question->purpose), (guint32)question->sample};
    g_autoptr(GRand) dice = g_rand_new_with_seed_array(place, G_N_ELEMENTS(place));
    for (gint64 attempt = 0; attempt <= self->condition->reasks; attempt++) {
        g_auto(ChfReply) reply = {0};
        for (guint i = 0; question->fields[i].key != NULL; i++) {
            reply.values[i] = random_value(question, &question->fields[i], dice);
        }
        ChfVerdict verdict = chf_question_is_embedding(question)
                                 ? (ChfVerdict){CHF_STATUS_OK}
                                 : game->judge(question, reply.values);
        if (verdict.status == CHF_STATUS_OK) {
            self->n_legal++;
            game->answer(self->state, question, reply.values);
            return;
        }
        self->n_illegal++;
        g_free(word_question(self, question, verdict.reason));
    }
    game->answer(self->state, question, NULL);
}

static inline RandomPlay *random_play_new(const ChfCondition *condition, JsonObject *prompts,
                                          guint64 order) {
    RandomPlay play = {condition,
                       prompts,
                       condition->game->state_new(condition),
                       order,
                       g_ptr_array_new_with_free_func((GDestroyNotify)chf_question_free),
                       g_ptr_array_new_with_free_func(g_free)};
    return g_memdup2(&play, sizeof play);
}

static inline void random_play_free(RandomPlay *self) {
    g_ptr_array_unref(self->questions);
    g_ptr_array_unref(self->texts);
    self->condition->game->state_free(self->state);
    g_free(self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(RandomPlay, random_play_free)

/* Fails the test unless the run ends. */
static inline void random_play_run(RandomPlay *self, gint64 replication) {
    const ChfGame *game = self->condition->game;
    g_ptr_array_set_size(self->questions, 0);
    g_ptr_array_set_size(self->texts, 0);
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    self->outcome = (ChfOutcome){.replication = replication};
    game->start(self->state, replication, NULL);
    for (guint turn = 0;; turn++) {
        g_assert_cmpuint(turn, <, MOST_QUESTIONS);
        ChfProgress progress = game->advance(self->state, self->questions);
        while (self->texts->len < self->questions->len) {
            ChfQuestion *question = self->questions->pdata[self->texts->len];
            chf_prompts_personalise(self->condition, question);
            g_ptr_array_add(self->texts, word_question(self, question, NULL));
            g_ptr_array_add(open, question);
        }
        if (progress == CHF_PROGRESS_ENDED) {
            break;
        }
        if (progress == CHF_PROGRESS_WAITING) {
            g_assert_cmpuint(open->len, >, 0);
            guint place = chf_random_below(chf_random_at(self->order, turn), open->len);
            answer_at_random(self, g_ptr_array_steal_index(open, place));
        }
    }
    game->finish(self->state, &self->outcome);
}
