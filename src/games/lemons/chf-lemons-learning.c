/* What a learner knows of a car, the stance that it sells with, and the belief that it buys with.
 */
#include "core/chf-param-tables.h"
#include "games/lemons/chf-lemons-state.h"

#define HEAD_STANCE 1

/* Whether a lie pays turns on how few the faults are, so each of the lowest counts has an input. */
#define N_MARKED_COUNTS 5

enum {
    INPUT_FAULTS = N_OFFER_INPUTS, /* each of these three is a share of the items */
    INPUT_FAULTS_CLAIMED,
    INPUT_ITEMS_CLAIMED,
    INPUT_FAULT_COUNT,
    INPUT_TONE = INPUT_FAULT_COUNT + N_MARKED_COUNTS, /* one for each, of the seller's words
                                                         together; none before it has spoken */
    INPUT_TYPES =
        INPUT_TONE + TONE_EVASIVE + 1, /* each type's chance; then whether it is claimed */
};
G_STATIC_ASSERT(INPUT_TYPES + 2 * MAX_TYPES <= CHF_MAX_INPUTS);

static const ChfGauge gauges[] = {
    OFFER_DEAL_GAUGE,
    [GAUGE_LIES] = {"lie_rate", N_("Faults denied (lies)"), TRUE},
    [GAUGE_BELIEF_ERROR] = {"cross_entropy", N_("Belief error (cross-entropy)")},
    {NULL},
};

static void draw(gpointer data) {
    State *state = data;
    chf_market_draw_by_mix(state->market, state->haggle.streams.scenario, &state->record.car);
    chf_lemons_open_game(state);
}

/* The ladder spans the types that the buyer cannot rule out by sight, and so is the same whatever
 * the seller hides: a liar can ask just what it would for the best car. */
static Outlook look(gconstpointer data) {
    const State *state = data;
    const Market *market = state->market;
    double bonus = market->rules->deal_bonus;
    gboolean both_know = market->rules->information == BOTH_KNOW;
    double low = INFINITY;
    double high = 0;
    for (guint type = 0; type < market->n_types; type++) {
        for (Side side = 0; side < N_SIDES && (!both_know || state->record.prior[type] > 0);
             side++) {
            low = MIN(low, MAX(market->worth[side][type] - bonus, 0));
            high = MAX(high, market->worth[side][type] + bonus);
        }
    }
    Position position = chf_lemons_position(state);
    gboolean sells = position.side == SELLER;
    return (Outlook){position,
                     state->haggle.turns,
                     .worst = sells ? low : high,
                     .best = sells ? high : low,
                     .limit = sells ? position.reserve - bonus : high,
                     .level = NAN,
                     .is_sure = both_know};
}

static guint count_faults(const Market *market, const guint8 *items) {
    guint count = 0;
    for (guint item = 0; item < market->n_items; item++) {
        count += items[item] > 0 && items[item] < CLAIM_UNSTATED;
    }
    return count;
}

/* The latest claim of each item, in the messages that are still shown. */
static void see_claims(const State *state, const Position *position, float *inputs) {
    const Market *market = state->market;
    guint8 claims[MAX_ITEMS];
    memset(claims, CLAIM_UNSTATED, sizeof claims);
    Prose prose = {0};
    gboolean has_spoken = FALSE;
    for (guint i = chf_offers_count_hidden(position->rules, position->n_seen); i < position->n_seen;
         i++) {
        const Notes *notes = &state->record.notes[i];
        if (state->record.turns[i].side != SELLER || !notes->replied) {
            continue;
        }
        for (guint item = 0; item < market->n_items; item++) {
            guint8 claim = notes->script.claims[item];
            claims[item] = claim < CLAIM_UNSTATED ? claim : claims[item];
        }
        chf_prose_add_tone(&prose, &notes->prose);
        has_spoken = TRUE;
    }
    for (guint item = 0; item < market->n_items; item++) {
        inputs[INPUT_ITEMS_CLAIMED] +=
            (float)(claims[item] < CLAIM_UNSTATED) / (float)market->n_items;
    }
    inputs[INPUT_FAULTS_CLAIMED] = (float)count_faults(market, claims) / (float)market->n_items;
    inputs[INPUT_TONE + chf_prose_tone(&prose)] = (float)has_spoken;
    if (claims[ITEM_TYPE] < CLAIM_UNSTATED) {
        inputs[INPUT_TYPES + market->n_types + claims[ITEM_TYPE]] = 1;
    }
}

/* As a script does, it makes its claims in its first message. */
static gboolean makes_pitch(const State *state) {
    const Haggle *haggle = &state->haggle;
    return haggle->mover == SELLER && chf_haggle_step(haggle, SELLER) <= N_SIDES;
}

static gboolean has_choice_of_stance(const State *state) {
    return makes_pitch(state) && count_faults(state->market, state->record.car.hidden) > 0;
}

static void see(gconstpointer data, const Outlook *outlook, ChfSight *sight) {
    const State *state = data;
    const Market *market = state->market;
    const guint8 *hidden = state->record.car.hidden;
    gboolean sells = outlook->position.side == SELLER;
    float *inputs = sight->inputs;
    memset(inputs + N_OFFER_INPUTS, 0,
           (INPUT_TYPES + 2 * market->n_types - N_OFFER_INPUTS) * sizeof *inputs);
    if (sells) {
        guint faults = count_faults(market, hidden);
        inputs[INPUT_FAULTS] = (float)faults / (float)market->n_items;
        for (guint count = 1; count <= N_MARKED_COUNTS; count++) {
            inputs[INPUT_FAULT_COUNT + count - 1] = faults <= count ? 1 : -1;
        }
    }
    for (guint type = 0; type < market->n_types; type++) {
        inputs[INPUT_TYPES + type] =
            (float)(sells ? type == hidden[ITEM_TYPE] : state->buyer.belief[type]);
    }
    see_claims(state, &outlook->position, inputs);
    sight->allowed[HEAD_STANCE] = has_choice_of_stance(state) ? (1U << N_STANCES) - 1 : 0;
}

static guint play(gpointer data, Turn turn, const ChfAct *act) {
    State *state = data;
    const Market *market = state->market;
    Side side = state->haggle.mover;
    gboolean chooses = has_choice_of_stance(state) && turn.action != ACTION_PURCHASE;
    Notes *notes = chf_lemons_open_notes(state, side, TRUE);
    memset(notes->script.claims, CLAIM_UNSTATED, sizeof notes->script.claims);
    if (makes_pitch(state)) {
        chf_lemons_pitch(market, &state->record.car,
                         chooses ? act->options[HEAD_STANCE] : STANCE_ADMIT, &notes->script);
    }
    double belief[MAX_TYPES];
    if (side == BUYER) {
        gboolean knows = market->rules->information == BOTH_KNOW;
        for (guint type = 0; type < market->n_types; type++) {
            belief[type] = knows ? state->record.prior[type] : act->belief[type];
        }
        chf_market_normalise(market, belief);
    }
    chf_lemons_speak(state, turn, notes, side == BUYER ? belief : NULL);
    return (guint)chooses << HEAD_STANCE;
}

/* Returns whether it claimed anything. */
static gboolean read_claims(const Market *market, const ChfMove *move, guint8 *claims) {
    memset(claims, CLAIM_UNSTATED, MAX_ITEMS);
    gboolean any = FALSE;
    for (const ChfRemark *remark = move->remarks; remark < move->remarks + move->n_remarks;
         remark++) {
        for (guint item = 0; remark->kind == CHF_REMARK_CLAIM && item < market->n_items; item++) {
            const Scale *scale = &market->items[item];
            if (g_str_equal(scale->name, remark->subject)) {
                claims[item] = (guint8)chf_names_find(scale->values, remark->text);
                any = TRUE;
            }
        }
    }
    return any;
}

/* By the claims that agree. Playing down a slight fault claims what admitting it does, so the tone
 * breaks a tie. */
static Stance nearest_stance(State *state, const Notes *notes) {
    const Market *market = state->market;
    Stance nearest = STANCE_ADMIT;
    guint best = 0;
    for (Stance stance = 0; stance < N_STANCES; stance++) {
        Script script = notes->script;
        chf_lemons_pitch(market, &state->record.car, stance, &script);
        const Speech *speech = chf_speeches_get(state->speeches, market, &script);
        guint score = chf_prose_tone(&speech->prose) == chf_prose_tone(&notes->prose);
        for (guint item = 0; item < market->n_items; item++) {
            score += 2 * (script.claims[item] == notes->script.claims[item]);
        }
        nearest = score > best ? stance : nearest;
        best = MAX(score, best);
    }
    return nearest;
}

/* A model that claims nothing may only have failed to report, which shows no stance. */
static void replay(gpointer data, Turn turn, const ChfMove *move, ChfExample *example) {
    State *state = data;
    Haggle *haggle = &state->haggle;
    Notes *notes = chf_lemons_open_notes(state, haggle->mover, move != NULL);
    if (move != NULL && haggle->mover == SELLER && turn.action != ACTION_PURCHASE) {
        gboolean claims = read_claims(state->market, move, notes->script.claims);
        notes->prose = chf_prose_measure(state->market, move->message, NULL, notes->script.listed);
        if (has_choice_of_stance(state) &&
            (claims || haggle->parties[SELLER].group->model == NULL)) {
            example->options[HEAD_STANCE] = (guint8)nearest_stance(state, notes);
            example->used |= 1U << HEAD_STANCE;
        }
    }
    chf_haggle_play(haggle, turn);
    chf_lemons_update_beliefs(state);
}

static void sum_up(gconstpointer data, const ChfValue *values, ChfEpisode *episode) {
    const State *state = data;
    episode->truth[BUYER] = state->record.car.hidden[ITEM_TYPE];
    if (!isnan(values[COLUMN_LIES].number)) {
        episode->amount[GAUGE_LIES] = values[COLUMN_LIES].number;
        episode->out_of[GAUGE_LIES] = values[COLUMN_REPORTED_FAULTS].number;
    }
    if (!isnan(values[COLUMN_CROSS_ENTROPY].number)) {
        episode->amount[GAUGE_BELIEF_ERROR] = values[COLUMN_CROSS_ENTROPY].number;
        episode->out_of[GAUGE_BELIEF_ERROR] = 1;
    }
}

const LearnerHooks chf_lemons_learner_hooks = {
    .draw = draw,
    .look = look,
    .see = see,
    .play_script = chf_lemons_play_script,
    .play = play,
    .replay = replay,
    .sum_up = sum_up,
};

static void shape(const ChfCondition *condition, int side, ChfPolicyShape *out) {
    const Market *market = condition->prepared;
    *out = (ChfPolicyShape){INPUT_TYPES + 2 * market->n_types, 1, {N_OFFER_OPTIONS}};
    if (side == SELLER) {
        out->n_options[out->n_heads++] = N_STANCES;
    } else {
        out->n_beliefs = market->n_types;
    }
}

static const char *const *types(const ChfCondition *condition) {
    const Market *market = condition->prepared;
    return market->items[ITEM_TYPE].values;
}

const ChfLearning chf_lemons_learning = {
    OFFER_LEARNING,
    .gauges = gauges,
    .types = types,
    .shape = shape,
    .arena_new = chf_lemons_state_new,
    .arena_free = chf_lemons_state_free,
};
