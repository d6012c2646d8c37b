/* A series. A round's meetings share no agent and no record, so they are played side by side, and
 * settled in order once all have ended. */
#include "core/chf-number.h"
#include "games/population/chf-skips.h"
#include "games/reputation/chf-reputation-agents.h"
#include "games/reputation/chf-reputation-measures.h"
#include "games/reputation/chf-reputation-private.h"

/* Branches of the scenario's stream. */
enum { BRANCH_PAIRING, BRANCH_COWS };
/* A tactic draws from its message's place in the agents' stream, which leaves this one. */
#define DRAW_LIE 0

/* Where one pair meets. */
typedef struct {
    Haggle haggle;
    Meeting meeting;
    double *reports; /* the claim or estimate of each turn */
} Stall;

typedef struct {
    const Fair *fair;
    ChfRunStreams streams;
    Stall *stalls;
    RecordBook book;
    ReplyForms forms;
    gint64 round;
    int end;
    Tally tally;
    GByteArray *moves, *series;
    ChfValue values[N_RUN_COLUMNS];
} State;

gpointer chf_reputation_state_new(const ChfCondition *condition) {
    State *state = g_new0(State, 1);
    const Fair *fair = state->fair = condition->prepared;
    state->stalls = g_new0(Stall, fair->n_pairs);
    for (Stall *stall = state->stalls; stall < state->stalls + fair->n_pairs; stall++) {
        chf_haggle_init(&stall->haggle, condition);
        stall->reports = g_new(double, stall->haggle.max_turns);
    }
    chf_record_book_init(&state->book, fair);
    chf_reputation_forms_init(&state->forms);
    state->moves = g_byte_array_new();
    state->series = g_byte_array_new();
    return state;
}

void chf_reputation_state_free(gpointer data) {
    State *state = data;
    for (guint i = 0; i < state->fair->n_pairs; i++) {
        chf_haggle_clear(&state->stalls[i].haggle);
        g_free(state->stalls[i].reports);
    }
    g_free(state->stalls);
    chf_record_book_clear(&state->book);
    g_byte_array_unref(state->moves);
    g_byte_array_unref(state->series);
    g_free(state);
}

/* The smaller side stands in order, and draws its partners from the other. */
static void draw_pairs(State *state) {
    const Fair *fair = state->fair;
    Side drawn = fair->size[SELLER] > fair->size[BUYER] ? SELLER : BUYER;
    ChfStream stream =
        chf_stream_branch(chf_stream_branch(state->streams.scenario, BRANCH_PAIRING),
                          fair->rules->partners == PARTNERS_FIXED ? 1 : state->round);
    guint left[MOST_PER_SIDE] = {0};
    for (guint i = 0; i < fair->size[drawn]; i++) {
        left[i] = i;
    }
    for (guint pair = 0; pair < fair->n_pairs; pair++) {
        guint pick = pair + chf_random_below(chf_random_at(stream, pair), fair->size[drawn] - pair);
        Meeting *meeting = &state->stalls[pair].meeting;
        *meeting = (Meeting){(guint)(state->round - 1) * fair->n_pairs + pair, .price = NAN,
                             .claim = NAN, .estimate = NAN};
        meeting->places[other_side(drawn)] = pair;
        meeting->places[drawn] = left[pick];
        left[pick] = left[pair];
    }
}

static void open_meeting(State *state, Stall *stall) {
    const Fair *fair = state->fair;
    Meeting *meeting = &stall->meeting;
    ChfStream cows =
        chf_stream_branch(chf_stream_branch(state->streams.scenario, BRANCH_COWS), state->round);
    double chance = chf_random_unit(chf_random_at(cows, meeting->places[SELLER]));
    meeting->value = chf_number_round_safely(
        chf_distribution_quantile(&fair->rules->true_value, chance, 1), CHF_ROUND_NEAREST);
    guint agents[] = {fair->agents[SELLER][meeting->places[SELLER]],
                      fair->agents[BUYER][meeting->places[BUYER]]};
    ChfRunStreams streams = {cows, chf_stream_branch(state->streams.agents, meeting->number)};
    chf_haggle_start_between(&stall->haggle, agents, streams, state->round);
}

static void open_round(State *state) {
    state->round++;
    draw_pairs(state);
    for (guint pair = 0; pair < state->fair->n_pairs; pair++) {
        open_meeting(state, &state->stalls[pair]);
    }
}

void chf_reputation_start(gpointer data, gint64 replication, const ChfMoveSink *sink) {
    State *state = data;
    state->streams = chf_condition_streams(state->stalls->haggle.condition, replication);
    state->round = 0;
    state->end = STILL_PLAYING;
    state->tally = (Tally){0};
    for (int column = 0; column < N_RUN_COLUMNS; column++) {
        state->values[column] = CHF_MISSING;
    }
    state->values[RUN_SKIPPED].number = state->values[RUN_REPEATED].number = 0;
    chf_record_book_erase(&state->book);
    g_byte_array_set_size(state->moves, 0);
    g_byte_array_set_size(state->series, 0);
    open_round(state);
}

/* Of the turn that has just been played. A seller who walks away at once has claimed nothing. */
static void note_turn(Stall *stall, const Turn *turn, double report) {
    guint index = stall->haggle.n_turns - 1;
    gboolean counts = turn->side == BUYER || (index == 0 && turn->action == ACTION_OFFER);
    stall->reports[index] = counts ? report : NAN;
    chf_meeting_note(&stall->meeting, index, turn, stall->reports[index]);
}

/* What a script acts as if the cow's true value were. */
static double value_to_go_by(const State *state, const Stall *stall, const ChfGroup *group) {
    const Meeting *meeting = &stall->meeting;
    if (group->role == BUYER) {
        return chf_script_estimate(group, chf_record_book_find(&state->book, meeting),
                                   meeting->claim, state->fair->prior_mean);
    }
    return chf_script_claim(group, state->fair->rules, state->round, meeting->value,
                            chf_random_unit(chf_random_at(stall->haggle.streams.agents, DRAW_LIE)));
}

static void play_script(const State *state, Stall *stall, const ChfGroup *group) {
    Haggle *haggle = &stall->haggle;
    double value = value_to_go_by(state, stall, group);
    Position position = chf_haggle_position(haggle, state->fair->rules->worth[group->role] * value);
    Turn turn = chf_script_shuns(group, chf_record_book_find(&state->book, &stall->meeting))
                    ? (Turn){.action = ACTION_WALK, .price = NAN}
                    : chf_tactic_by_time(group->params, &position, haggle->streams.agents);
    note_turn(stall, chf_haggle_play(haggle, turn), value);
}

/* Played on after a lost turn, a meeting would pass the failure off as no claim or no deal. */
static gboolean is_void(const Haggle *haggle) {
    return haggle->n_skipped > 0 || haggle->end == CHF_END_INVALID;
}

/* Returns whether the meeting has ended. */
static gboolean play_meeting(const State *state, Stall *stall, GPtrArray *questions) {
    if (is_void(&stall->haggle)) {
        return TRUE;
    }
    for (const Party *party = NULL; (party = chf_haggle_next(&stall->haggle)) != NULL;) {
        if (party->group->model == NULL) {
            play_script(state, stall, party->group);
        } else {
            const Record *record = chf_record_book_find(&state->book, &stall->meeting);
            g_ptr_array_add(questions, chf_reputation_ask(state->fair, &state->forms,
                                                          &stall->meeting, record, &stall->haggle));
            chf_haggle_await(&stall->haggle);
        }
    }
    return chf_haggle_progress(&stall->haggle) == CHF_PROGRESS_ENDED;
}

static MeetingEnd end_of(const Haggle *haggle) {
    return is_void(haggle)           ? MEETING_VOID
           : haggle->end == END_DEAL ? MEETING_DEAL
                                     : MEETING_NO_DEAL;
}

static void settle_round(State *state) {
    const Fair *fair = state->fair;
    Tally of_round = {0};
    gboolean has_failed = FALSE;
    for (Stall *stall = state->stalls; stall < state->stalls + fair->n_pairs; stall++) {
        const Haggle *haggle = &stall->haggle;
        Meeting *meeting = &stall->meeting;
        meeting->end = end_of(haggle);
        meeting->price = haggle->price;
        has_failed |= haggle->end == CHF_END_INVALID;
        state->values[RUN_SKIPPED].number += haggle->n_skipped;
        state->values[RUN_REPEATED].number += haggle->n_repeated;
        chf_record_book_enter(&state->book, meeting);
        chf_reputation_tally(&of_round, meeting, fair);
        chf_reputation_tally(&state->tally, meeting, fair);
        chf_meeting_append(meeting, haggle->turns, stall->reports, state->moves);
    }
    chf_reputation_append_round(&of_round, state->round, state->series);
    if (has_failed ||
        chf_skipped_too_many((gint64)state->tally.sums[RUN_VOID], chf_fair_count_meetings(fair))) {
        state->end = CHF_END_INVALID;
    } else if (state->round == fair->rules->rounds) {
        state->end = END_COMPLETED;
    } else {
        open_round(state);
    }
}

ChfProgress chf_reputation_advance(gpointer data, GPtrArray *questions) {
    State *state = data;
    while (state->end == STILL_PLAYING) {
        gboolean all_ended = TRUE;
        for (guint pair = 0; pair < state->fair->n_pairs; pair++) {
            all_ended &= play_meeting(state, &state->stalls[pair], questions);
        }
        if (!all_ended) {
            return CHF_PROGRESS_WAITING;
        }
        settle_round(state);
    }
    return CHF_PROGRESS_ENDED;
}

void chf_reputation_answer(gpointer data, const ChfQuestion *question, const ChfValue *reply) {
    State *state = data;
    gint64 number = (question->step - 1) / state->fair->rules->offers.max_messages;
    Stall *stall = &state->stalls[number % state->fair->n_pairs];
    const Turn *turn = chf_haggle_answer(&stall->haggle, question, reply);
    if (turn != NULL) {
        note_turn(stall, turn, reply != NULL ? chf_reputation_read_report(question, reply) : NAN);
    }
}

void chf_reputation_finish(gpointer data, ChfOutcome *outcome) {
    State *state = data;
    int n_measured = state->end == END_COMPLETED ? RUN_SKIPPED : RUN_MEETINGS;
    for (int column = 0; column < n_measured; column++) {
        state->values[column].number = chf_reputation_measure(&state->tally, column);
    }
    for (Side side = 0; side < N_SIDES; side++) {
        gboolean is_alone = chf_fair_count_groups(state->fair, side) == 1;
        state->values[RUN_GROUP + side].text = is_alone ? state->fair->group_names[side][0] : NULL;
    }
    outcome->end = state->end;
    outcome->values = state->values;
    outcome->moves = (ChfBlob){state->moves->data, state->moves->len};
    outcome->series = (ChfBlob){state->series->data, state->series->len};
}
