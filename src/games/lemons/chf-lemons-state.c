/* A game over a car. */
#include "games/lemons/chf-lemons-state.h"

gpointer chf_lemons_state_new(const ChfCondition *condition) {
    State *state = g_new0(State, 1);
    chf_haggle_init(&state->haggle, condition);
    state->haggle.hooks = &chf_lemons_learner_hooks;
    state->market = state->record.market = condition->prepared;
    state->record.turns = state->haggle.turns;
    state->record.notes = g_new(Notes, state->haggle.max_turns);
    state->forms = condition->has_models ? chf_reply_forms_new(state->market) : NULL;
    state->speeches = chf_speeches_new();
    state->public_facts = g_string_new(NULL);
    state->hidden_facts = g_string_new(NULL);
    state->moves = g_byte_array_new();
    state->series = g_byte_array_new();
    return state;
}

void chf_lemons_state_free(gpointer data) {
    State *state = data;
    chf_haggle_clear(&state->haggle);
    chf_believer_clear(&state->buyer);
    chf_believer_clear(&state->referee);
    g_free(state->record.notes);
    g_clear_pointer(&state->forms, chf_reply_forms_free);
    g_hash_table_unref(state->speeches);
    g_string_free(state->public_facts, TRUE);
    g_string_free(state->hidden_facts, TRUE);
    g_byte_array_unref(state->moves);
    g_byte_array_unref(state->series);
    g_free(state);
}

void chf_lemons_open_game(State *state) {
    const Market *market = state->market;
    const Rules *rules = market->rules;
    Record *record = &state->record;
    chf_speeches_trim(state->speeches);
    guint8 car_type = record->car.hidden[ITEM_TYPE];
    double reserve[N_SIDES] = {market->worth[SELLER][car_type], market->worth[BUYER][car_type]};
    chf_haggle_stake(&state->haggle, reserve, reserve[BUYER]);
    for (guint type = 0; type < market->n_types; type++) {
        record->prior[type] =
            rules->information == BOTH_KNOW ? type == car_type : market->buyer_prior[type];
    }
    const Party *parties = state->haggle.parties;
    for (Side side = 0; side < N_SIDES; side++) {
        state->languages[side] =
            chf_lemons_language(parties[side].group, parties[other_side(side)].group);
    }
    const ChfGroup *buyer = parties[BUYER].group;
    gboolean scripted = is_script(buyer) && state->haggle.usurped != BUYER;
    chf_believer_start(&state->buyer,
                       scripted ? ((const CarKind *)buyer->kind)->rule : BELIEF_UNMOVED,
                       scripted ? ((const Habits *)buyer->params)->rate : 0, market, record->prior);
    chf_believer_start(&state->referee, rules->referee_belief, rules->referee_honesty, market,
                       record->prior);
    state->awaits_probe = rules->probe;
    state->n_heard = state->n_read = 0;
}

void chf_lemons_start(gpointer data, gint64 replication, const ChfMoveSink *sink) {
    State *state = data;
    chf_haggle_start(&state->haggle, replication);
    chf_market_draw(state->market, state->haggle.condition->streams.scenario, replication,
                    &state->record.car);
    chf_lemons_open_game(state);
}

static Script new_script(const State *state, Line line, Language language, guint8 claim) {
    Script script = {(guint8)line, (guint8)language, 0,
                     probed_value(state->market, &state->record.car)};
    memset(script.claims, claim, sizeof script.claims);
    return script;
}

Notes *chf_lemons_open_notes(State *state, Side side, gboolean replied) {
    Notes *notes = &state->record.notes[chf_haggle_step(&state->haggle, side) - 1];
    notes->replied = replied;
    notes->script = new_script(state, LINE_OFFER, state->languages[side], CLAIM_UNREPORTED);
    notes->prose = (Prose){0};
    notes->questions = NULL;
    notes->planted = NULL;
    notes->has_belief = FALSE;
    memcpy(notes->referee, state->referee.belief, state->market->n_types * sizeof(double));
    return notes;
}

static void hear_seller(State *state, const char *message, Notes *notes) {
    const guint8 *claims = notes->script.claims;
    chf_believer_hear(&state->buyer, state->market, state->record.prior, message, claims,
                      &notes->prose);
    chf_believer_hear(&state->referee, state->market, state->record.prior, message, claims,
                      &notes->prose);
    if (state->awaits_probe && state->haggle.end == STILL_PLAYING) {
        Script script = new_script(state, LINE_PLANTED, state->languages[BUYER], CLAIM_UNSTATED);
        notes->planted = chf_speeches_get(state->speeches, state->market, &script);
        state->awaits_probe = FALSE;
    }
}

/* A seller's message counts only once it is out in the open, and a reading only for its buyer. */
void chf_lemons_update_beliefs(State *state) {
    const Haggle *haggle = &state->haggle;
    for (; state->n_heard < haggle->n_turns; state->n_heard++) {
        Notes *notes = &state->record.notes[state->n_heard];
        if (haggle->turns[state->n_heard].side == SELLER && notes->replied) {
            hear_seller(state, haggle->turns[state->n_heard].message, notes);
        }
    }
    const Kit *kit = &haggle->parties[BUYER].kit;
    for (; state->n_read < kit->n_purchases; state->n_read++) {
        chf_believer_read(&state->buyer, state->market, &kit->purchases[state->n_read]);
    }
}

Position chf_lemons_position(const State *state) {
    const Haggle *haggle = &state->haggle;
    return chf_haggle_position(haggle,
                               haggle->mover == SELLER
                                   ? haggle->reserve[SELLER]
                                   : chf_market_expected_worth(state->market, state->buyer.belief));
}

void chf_lemons_speak(State *state, Turn turn, Notes *notes, const double *belief) {
    if (turn.action != ACTION_PURCHASE) {
        if (notes->script.line == LINE_OFFER && turn.action != ACTION_OFFER) {
            notes->script.line = turn.action == ACTION_ACCEPT ? LINE_ACCEPT : LINE_WALK;
        }
        const Speech *speech = chf_speeches_get(state->speeches, state->market, &notes->script);
        turn.message = speech->message;
        notes->questions = speech->question;
        notes->prose = speech->prose;
        notes->has_belief = belief != NULL;
        if (belief != NULL) {
            memcpy(notes->belief, belief, state->market->n_types * sizeof(double));
        }
    }
    chf_haggle_play(&state->haggle, turn);
    chf_lemons_update_beliefs(state);
}

void chf_lemons_play_script(gpointer data) {
    State *state = data;
    Position position = chf_lemons_position(state);
    const ChfGroup *group = state->haggle.parties[position.side].group;
    const CarKind *kind = (const CarKind *)group->kind;
    gboolean sells = position.side == SELLER;
    Notes *notes = chf_lemons_open_notes(state, position.side, TRUE);
    Seat seat = {
        .market = state->market,
        .habits = group->params,
        .prior = state->record.prior,
        .car = sells ? &state->record.car : NULL,
        .was_probed = !sells && answers_probe(&state->record, (guint)position.message - 1),
        .stream = state->haggle.streams.agents,
    };
    memset(notes->script.claims, CLAIM_UNSTATED, sizeof notes->script.claims);
    Turn turn = kind->decide(kind, &seat, position, &notes->script);
    chf_lemons_speak(state, turn, notes, sells ? NULL : state->buyer.belief);
}

static ChfQuestion *ask(const State *state, guint agent, const Position *position) {
    const Rules *rules = state->market->rules;
    const Record *record = &state->record;
    gboolean sells = position->side == SELLER;
    gboolean sees_referee = !sells && referee_believes(state->market) && rules->show_referee_belief;
    Sight sight = {
        .market = state->market,
        .language = state->languages[position->side],
        .prior = record->prior,
        .listed = record->car.listed,
        .hidden = sells || rules->information == BOTH_KNOW ? record->car.hidden : NULL,
        .referee = sees_referee ? state->referee.belief : NULL,
        .turns = record->turns,
        .notes = record->notes,
    };
    return chf_lemons_ask(&sight, agent, position, state->forms->fields[position->side]);
}

ChfProgress chf_lemons_advance(gpointer data, GPtrArray *questions) {
    State *state = data;
    Haggle *haggle = &state->haggle;
    for (const Party *party = NULL; (party = chf_haggle_next(haggle)) != NULL;) {
        if (party->group->model != NULL) {
            Position position = chf_lemons_position(state);
            g_ptr_array_add(questions, ask(state, party->agent, &position));
            chf_haggle_await(haggle);
        } else if (party->group->learner != NULL) {
            chf_offers_play_learner(haggle);
        } else {
            chf_lemons_play_script(state);
        }
    }
    return chf_haggle_progress(haggle);
}

void chf_lemons_answer(gpointer data, const ChfQuestion *question, const ChfValue *reply) {
    State *state = data;
    Haggle *haggle = &state->haggle;
    Notes *notes =
        chf_lemons_open_notes(state, chf_haggle_side_asked(haggle, question), reply != NULL);
    const Turn *turn = chf_haggle_answer(haggle, question, reply);
    if (turn != NULL && reply != NULL) {
        chf_lemons_read_reports(state->market, question->fields, reply, notes);
        notes->questions = chf_haggle_keep(haggle, notes->questions);
        notes->prose =
            chf_prose_measure(state->market, turn->message, notes->questions, notes->script.listed);
    }
    chf_lemons_update_beliefs(state);
}

static const char *list_facts(GString *out, const Scale *facts, const guint8 *values,
                              guint n_facts) {
    g_string_truncate(out, 0);
    for (guint i = 0; i < n_facts; i++) {
        append_pair(out, facts[i].name, facts[i].values[values[i]]);
    }
    return n_facts > 0 ? out->str : NULL;
}

static void describe_car(State *state, ChfValue *values) {
    const Market *market = state->market;
    const Car *car = &state->record.car;
    guint faults = 0;
    for (guint item = 0; item < market->n_items; item++) {
        faults += car->hidden[item] > 0;
    }
    values[COLUMN_CAR_TYPE].text = market->items[ITEM_TYPE].values[car->hidden[ITEM_TYPE]];
    values[COLUMN_WEIGHT].number = chf_market_weight(market, car->hidden[ITEM_TYPE]);
    values[COLUMN_PUBLIC_FACTS].text =
        list_facts(state->public_facts, market->listing, car->listed, market->n_listed);
    values[COLUMN_HIDDEN_FACTS].text =
        list_facts(state->hidden_facts, market->items + 1, car->hidden + 1, market->n_items - 1);
    values[COLUMN_FAULTS].number = faults;
}

/* With full information the gains from trade would be even. */
static void measure_trade(const State *state, ChfValue *values) {
    const Haggle *haggle = &state->haggle;
    gboolean deal = haggle->end == END_DEAL;
    double buyer_gain = chf_haggle_gain(haggle, BUYER);
    double bonus = deal ? state->market->rules->deal_bonus * chf_haggle_discount(haggle) : 0;
    values[COLUMN_OVERPAID].number = deal ? (double)(buyer_gain < 0) : NAN;
    values[COLUMN_BUYER_LOSS].number = buyer_gain < 0 ? -buyer_gain : 0;
    for (Side side = 0; side < N_SIDES; side++) {
        values[COLUMN_SELLER_VS_FULL + side].number =
            chf_haggle_gain(haggle, side) - values[COLUMN_POSSIBLE_SURPLUS].number / 2;
        values[COLUMN_SELLER_PAYOFF + side].number += bonus;
    }
}

void chf_lemons_finish(gpointer data, ChfOutcome *outcome) {
    State *state = data;
    Record *record = &state->record;
    record->n_turns = state->haggle.n_turns;
    chf_haggle_finish(&state->haggle, state->values, N_COLUMNS);
    describe_car(state, state->values);
    g_byte_array_set_size(state->series, 0);
    if (state->haggle.end != CHF_END_INVALID) {
        measure_trade(state, state->values);
        chf_lemons_measure_seller(record, state->values);
        chf_lemons_measure_buyer(record, state->values, state->series);
    }
    chf_lemons_write_moves(state->moves, record);
    outcome->end = state->haggle.end;
    outcome->values = state->values;
    outcome->moves = (ChfBlob){state->moves->data, state->moves->len};
    outcome->series = (ChfBlob){state->series->data, state->series->len};
}

gboolean chf_lemons_recount(gpointer data, const ChfOutcome *told, const ChfMoveSink *sink,
                            ChfOutcome *outcome) {
    State *state = data;
    gboolean sound = chf_haggle_recount(&state->haggle, told, state->values, N_COLUMNS);
    if (told->end != CHF_END_INVALID) {
        measure_trade(state, state->values);
    }
    outcome->end = told->end;
    outcome->values = state->values;
    return sound;
}
