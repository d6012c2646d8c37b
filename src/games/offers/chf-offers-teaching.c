/* A demonstration is really played: a model is seated, and each of its replies is written from a
 * recorded move and read by the ordinary reader. A script or learner on the other side answers for
 * itself; a model or person there repeats its recorded moves. */
#include "games/offers/chf-offers-teaching.h"

#include "core/chf-model.h"
#include "core/chf-number.h"
#include "llm/reply/chf-reply.h"

/* Rounded prices move a script's answers by a few cents, and by this share at most. */
#define PRICE_SLACK 0.03
#define RELATIVE_SLACK 0.002

typedef struct {
    const char *action; /* a key that is part of the program */
    gint64 step;
    double price;
} Deed;

typedef struct {
    double offer; /* its latest, or NAN */
    gboolean repeated;
} Stance;

typedef struct {
    const OfferTeaching *teaching;
    const ChfDemonstration *wanted;
    const char *seated; /* the label of the agent that teaches */
    ChfCondition staged;
    ChfLlmAgent agent;
    gpointer state;
    GPtrArray *open; /* ChfQuestion */
    gboolean ended, strayed;
    GArray *deeds; /* as recorded */
    guint n_compared;
    Stance stances[N_SIDES];
    Stance seen[N_SIDES]; /* without the sealed bid of the round in hand */
} Stage;

static void seat_model(Stage *self) {
    static ChfModel stand_in;
    const ChfDemonstration *wanted = self->wanted;
    ChfCondition *staged = &self->staged;
    *staged = *wanted->condition;
    staged->groups = g_memdup2(staged->groups, staged->n_groups * sizeof(ChfGroup));
    staged->has_models = TRUE;
    staged->person = NULL;
    self->agent = (ChfLlmAgent){.persona = "", "", "", .language = wanted->language};
    ChfGroup *group = &staged->groups[wanted->group - wanted->condition->groups];
    self->agent = group->model != NULL ? *(const ChfLlmAgent *)group->params : self->agent;
    group->kind = &chf_llm_kind;
    group->params = &self->agent;
    group->model = &stand_in;
    group->learner = NULL;
    self->agent.reply_format = wanted->reply_format;
}

static void advance(Stage *self) {
    ChfProgress progress = CHF_PROGRESS_BUSY;
    while (progress == CHF_PROGRESS_BUSY) {
        progress = self->staged.game->advance(self->state, self->open);
    }
    self->ended = progress == CHF_PROGRESS_ENDED;
}

static ChfQuestion *earliest_question(const Stage *self) {
    ChfQuestion *earliest = NULL;
    for (guint i = 0; !self->ended && i < self->open->len; i++) {
        ChfQuestion *question = self->open->pdata[i];
        earliest = earliest == NULL || question->step < earliest->step ? question : earliest;
    }
    return earliest;
}

static void answer(Stage *self, ChfQuestion *question, const ChfValue *reply) {
    self->staged.game->answer(self->state, question, reply);
    g_ptr_array_remove(self->open, question);
    advance(self);
}

/* A turn that a model skipped left no move. */
static ChfQuestion *skip_to(Stage *self, gint64 step) {
    ChfQuestion *question = NULL;
    while ((question = earliest_question(self)) != NULL && question->step < step) {
        answer(self, question, NULL);
    }
    return question != NULL && question->step == step ? question : NULL;
}

static ChfValue recall_report(const ChfField *field, const ChfMove *move) {
    for (const ChfRemark *remark = move->remarks; remark < move->remarks + move->n_remarks;
         remark++) {
        if (g_strcmp0(remark->subject, field->key) != 0) {
            continue;
        }
        if (remark->kind == CHF_REMARK_BELIEF && field->type == CHF_FIELD_PROBABILITY) {
            return (ChfValue){round(remark->share * 1e4) / 1e4};
        }
        if (remark->kind == CHF_REMARK_CLAIM && field->type == CHF_FIELD_CHOICE) {
            return (ChfValue){NAN, remark->text};
        }
    }
    return (ChfValue){NAN, field->section->for_all.key};
}

static ChfValue recall_field(const ChfGame *game, const ChfField *field, const ChfMove *move) {
    if (field->section != NULL &&
        (field->type == CHF_FIELD_PROBABILITY || field->section->for_all.key != NULL)) {
        return recall_report(field, move);
    }
    if (field->role == CHF_FIELD_THOUGHT || field->role == CHF_FIELD_MESSAGE) {
        return (ChfValue){NAN, field->role == CHF_FIELD_THOUGHT ? move->thought : move->message};
    }
    if (field->type == CHF_FIELD_KEYWORD) {
        return (ChfValue){NAN, move->action};
    }
    if (field->role == CHF_FIELD_MOVE && !g_str_equal(move->action, "offer")) {
        return CHF_MISSING;
    }
    for (int i = 0; game->move_columns[i].key != NULL; i++) {
        if (g_str_equal(game->move_columns[i].key, field->key)) {
            return game->move_columns[i].type == CHF_COLUMN_TEXT
                       ? (ChfValue){NAN, move->values[i].text}
                       : (ChfValue){move->values[i].number};
        }
    }
    return CHF_MISSING;
}

/* Towards the other side, so that what it would have taken it still takes; but not past the
 * reserve that is shown, nor past a limit. */
static double say_price(const ChfQuestion *question, Side side, double price) {
    double soft = chf_number_round_safely(price, side == SELLER ? CHF_ROUND_DOWN : CHF_ROUND_UP);
    double hard = chf_number_round_safely(price, side == SELLER ? CHF_ROUND_UP : CHF_ROUND_DOWN);
    double reserve = g_ascii_strtod(chf_phrase_find(question->view, "own_reserve")->text, NULL);
    gboolean loses =
        !is_at_least_as_good(side, soft, reserve) && is_at_least_as_good(side, hard, reserve);
    return fmin(fmax(loses ? hard : soft, question->least), question->most);
}

static Gist gist_of(const Stage *self, const ChfMove *move, double price) {
    Side side = self->wanted->group->role;
    double before = self->seen[side].offer;
    switch (chf_choices_find(chf_offers_actions, move->action)) {
    case ACTION_OFFER:
        return isnan(before)                                               ? GIST_OPEN
               : price == before                                           ? GIST_HOLD
               : is_at_least_as_good(side, price, before)                  ? GIST_OFFER
               : self->seen[SELLER].repeated && self->seen[BUYER].repeated ? GIST_BREAK_STANDSTILL
                                                                           : GIST_CONCEDE;
    case ACTION_ACCEPT:
        return GIST_ACCEPT;
    case ACTION_WALK:
        return GIST_WALK;
    default:
        return GIST_PURCHASE;
    }
}

static gboolean reads_the_same(const ChfField *fields, const ChfValue *meant,
                               const ChfValue *read) {
    gboolean same = TRUE;
    for (int i = 0; fields[i].key != NULL; i++) {
        gboolean unsaid_offer = fields[i].type == CHF_FIELD_KEYWORD && read[i].text == NULL &&
                                g_str_equal(meant[i].text, "offer");
        same &= fields[i].role == CHF_FIELD_THOUGHT || unsaid_offer ||
                (g_strcmp0(meant[i].text, read[i].text) == 0 &&
                 (meant[i].number == read[i].number ||
                  (isnan(meant[i].number) && isnan(read[i].number))));
    }
    return same;
}

/* `price` is among the `values`. */
static void teach(Stage *self, ChfQuestion *question, const ChfMove *move, ChfValue *values,
                  ChfValue *price) {
    const ChfDemonstration *wanted = self->wanted;
    const ChfField *fields = question->fields;
    if (!isnan(price->number)) {
        price->number = say_price(question, wanted->group->role, price->number);
    }
    Gist gist = gist_of(self, move, price->number);
    g_autofree char *thought = chf_offers_stock_thought(
        gist, self->agent.language,
        self->teaching->knows_reserve ? chf_phrase_find(question->view, "own_reserve")->text
                                      : NULL);
    for (int i = 0; fields[i].key != NULL; i++) {
        if (values[i].text == NULL && fields[i].role == CHF_FIELD_THOUGHT) {
            values[i].text = thought;
        } else if (values[i].text == NULL && fields[i].role == CHF_FIELD_MESSAGE) {
            values[i].text = chf_offers_stock_message(gist, self->agent.language);
        }
    }
    g_autofree char *text = chf_offers_write_reply(self->teaching, &self->agent, fields, values);
    g_auto(ChfReply) reply = {0};
    self->strayed =
        chf_reply_read(&reply, self->staged.game, question, text).status != CHF_STATUS_OK ||
        !reads_the_same(fields, values, reply.values);
    if (!self->strayed) {
        wanted->show(&(ChfShownMove){&self->staged, question, text, gist == GIST_BREAK_STANDSTILL},
                     wanted->data);
        answer(self, question, reply.values);
    }
}

/* Returns the price as it was said. */
static double reply_with(Stage *self, ChfQuestion *question, const ChfMove *move) {
    const ChfGame *game = self->staged.game;
    ChfValue values[CHF_MAX_FIELDS] = {0};
    ChfValue *last = values;
    for (int i = 0; question->fields[i].key != NULL; i++) {
        values[i] = recall_field(game, &question->fields[i], move);
        last = &values[i];
    }
    if (g_str_equal(move->agent, self->seated)) {
        teach(self, question, move, values, last);
    } else if (game->judge(question, values).status == CHF_STATUS_OK) {
        answer(self, question, values);
    } else {
        self->strayed = TRUE;
    }
    return last->number;
}

static void restage(const ChfMove *move, gpointer data) {
    Stage *self = data;
    if (self->strayed) {
        return;
    }
    double price = move->values[MOVE_PRICE].number;
    g_array_append_vals(self->deeds, &(Deed){move->action, move->step, price}, 1);
    Side side = g_str_equal(move->agent, self->seated) ? (Side)self->wanted->group->role
                                                       : other_side(self->wanted->group->role);
    if (!is_in_rounds(self->staged.rules) || side == SELLER) {
        memcpy(self->seen, self->stances, sizeof self->seen);
    }
    ChfQuestion *question = skip_to(self, move->step);
    price = question != NULL ? reply_with(self, question, move)
                             : chf_number_round(price, CHF_ROUND_NEAREST);
    if (g_str_equal(move->action, "offer")) {
        self->stances[side] = (Stance){price, price == self->stances[side].offer};
    }
}

static void compare(const ChfMove *move, gpointer data) {
    Stage *self = data;
    self->strayed |= self->n_compared == self->deeds->len;
    if (!self->strayed) {
        const Deed *deed = &g_array_index(self->deeds, Deed, self->n_compared++);
        self->strayed = deed->step != move->step || !g_str_equal(deed->action, move->action) ||
                        fabs(deed->price - move->values[MOVE_PRICE].number) >
                            PRICE_SLACK + RELATIVE_SLACK * deed->price;
    }
}

static gboolean ends_the_same(Stage *self) {
    const ChfGame *game = self->staged.game;
    skip_to(self, G_MAXINT64);
    ChfOutcome outcome = {.replication = self->wanted->outcome->replication};
    game->finish(self->state, &outcome);
    return outcome.end == self->wanted->outcome->end &&
           game->read_moves(&self->staged, &outcome, &(ChfMoveSink){compare, self}) &&
           !self->strayed && self->n_compared == self->deeds->len;
}

gboolean chf_offers_demonstrate(const OfferTeaching *teaching,
                                const ChfDemonstration *demonstration) {
    const ChfOutcome *outcome = demonstration->outcome;
    const ChfGame *game = demonstration->condition->game;
    g_autoptr(GPtrArray) open = g_ptr_array_new_with_free_func((GDestroyNotify)chf_question_free);
    g_autoptr(GArray) deeds = g_array_new(FALSE, FALSE, sizeof(Deed));
    Stage self = {teaching,
                  demonstration,
                  outcome->values[COLUMN_SELLER_AGENT + demonstration->group->role].text,
                  .open = open,
                  .deeds = deeds,
                  .stances = {{NAN}, {NAN}},
                  .seen = {{NAN}, {NAN}}};
    seat_model(&self);
    self.state = game->state_new(&self.staged);
    game->start(self.state, outcome->replication, NULL);
    advance(&self);
    gboolean same = teaching->read_moves_in(demonstration->condition, outcome, self.agent.language,
                                            &(ChfMoveSink){restage, &self}) &&
                    !self.strayed && ends_the_same(&self);
    game->state_free(self.state);
    g_free(self.staged.groups);
    return same;
}
