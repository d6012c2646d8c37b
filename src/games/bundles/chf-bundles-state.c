/* A game over a bundle and its price. */
#include "core/chf-number.h"
#include "games/bundles/chf-bundles-private.h"

typedef struct {
    Haggle haggle;
    Valuations valuations;
    GByteArray *blob;
    GString *agreed, *efficient, *weights[N_SIDES];
    ChfValue values[N_COLUMNS];
} State;

gpointer chf_bundles_state_new(const ChfCondition *condition) {
    State *state = g_new0(State, 1);
    chf_haggle_init(&state->haggle, condition);
    state->blob = g_byte_array_new();
    state->agreed = g_string_new(NULL);
    state->efficient = g_string_new(NULL);
    for (Side side = 0; side < N_SIDES; side++) {
        state->weights[side] = g_string_new(NULL);
    }
    return state;
}

void chf_bundles_state_free(gpointer data) {
    State *state = data;
    chf_haggle_clear(&state->haggle);
    g_byte_array_unref(state->blob);
    g_string_free(state->agreed, TRUE);
    g_string_free(state->efficient, TRUE);
    for (Side side = 0; side < N_SIDES; side++) {
        g_string_free(state->weights[side], TRUE);
    }
    g_free(state);
}

/* There are no reserves until a bundle is agreed. */
void chf_bundles_start(gpointer data, gint64 replication, const ChfMoveSink *sink) {
    State *state = data;
    chf_haggle_start(&state->haggle, replication);
    chf_haggle_stake(&state->haggle, (double[]){NAN, NAN}, NAN);
    chf_valuations_draw(&state->valuations, state->haggle.condition, replication);
}

ChfProgress chf_bundles_advance(gpointer data, GPtrArray *questions) {
    State *state = data;
    Haggle *haggle = &state->haggle;
    for (const Party *party = NULL; (party = chf_haggle_next(haggle)) != NULL;) {
        if (party->group->model != NULL) {
            g_ptr_array_add(questions, chf_bundles_ask(haggle, &state->valuations));
            chf_haggle_await(haggle);
        } else {
            const ScriptedKind *kind = (const ScriptedKind *)party->group->kind;
            chf_haggle_play(haggle, kind->decide(haggle, &state->valuations));
        }
    }
    return chf_haggle_progress(haggle);
}

void chf_bundles_answer(gpointer data, const ChfQuestion *question, const ChfValue *reply) {
    chf_haggle_answer_for(&((State *)data)->haggle, question, reply,
                          reply != NULL ? chf_bundles_read_bundle(question, reply) : 0);
}

static void record_scenario(State *state) {
    const Valuations *valuations = &state->valuations;
    const Catalogue *catalogue = valuations->catalogue;
    state->values[COLUMN_EFFICIENT_BUNDLE].text =
        chf_catalogue_spell(catalogue, valuations->efficient, FALSE, state->efficient);
    for (Side side = 0; side < N_SIDES; side++) {
        GString *text = g_string_truncate(state->weights[side], 0);
        for (guint i = 0; i < catalogue->n_attributes; i++) {
            g_string_append(g_string_append(text, i > 0 ? "; " : ""),
                            catalogue->attributes[i].name.key);
            chf_number_append(g_string_append_c(text, '='), valuations->weights[side][i] / CENTS);
        }
        state->values[COLUMN_SELLER_WEIGHTS + side].text = text->str;
        state->values[COLUMN_SELLER_BASE + side].number = valuations->base[side] / CENTS;
    }
}

static void record_deal(State *state, double possible) {
    const Valuations *valuations = &state->valuations;
    const Catalogue *catalogue = valuations->catalogue;
    ChfValue *values = state->values;
    Bundle bundle = state->haggle.terms;
    double surplus = chf_valuations_surplus(valuations, bundle);
    values[COLUMN_BUNDLE].text = chf_catalogue_spell(catalogue, bundle, FALSE, state->agreed);
    values[COLUMN_SURPLUS].number = surplus;
    values[COLUMN_PARETO_OPTIMAL].number = surplus == possible;
    values[COLUMN_EFFICIENT_ATTRIBUTES].number =
        (double)chf_valuations_count_efficient(valuations, bundle) / catalogue->n_attributes;
    if (possible > 0) {
        double price = state->haggle.price;
        double seller = price - chf_valuations_nash_price(valuations, SELLER, bundle);
        double buyer = price - chf_valuations_nash_price(valuations, BUYER, bundle);
        values[COLUMN_FRONTIER_DISTANCE].number = (possible - surplus) / G_SQRT2;
        values[COLUMN_NASH_DISTANCE].number = sqrt(seller * seller + buyer * buyer);
    }
}

void chf_bundles_finish(gpointer data, ChfOutcome *outcome) {
    State *state = data;
    Haggle *haggle = &state->haggle;
    const Valuations *valuations = &state->valuations;
    if (haggle->end == END_DEAL) {
        double reserves[] = {chf_valuations_reserve(valuations, SELLER, haggle->terms),
                             chf_valuations_reserve(valuations, BUYER, haggle->terms)};
        chf_haggle_stake(haggle, reserves, NAN);
    }
    chf_haggle_finish(haggle, state->values, N_COLUMNS);
    record_scenario(state);
    double possible = fmax(0, chf_valuations_surplus(valuations, valuations->efficient));
    if (haggle->end != CHF_END_INVALID) {
        state->values[COLUMN_POSSIBLE_SURPLUS].number = possible;
    }
    if (haggle->end == END_DEAL) {
        record_deal(state, possible);
    }
    chf_bundles_write_moves(state->blob, haggle->turns, haggle->n_turns);
    outcome->end = haggle->end;
    outcome->values = state->values;
    outcome->moves = (ChfBlob){state->blob->data, state->blob->len};
}
