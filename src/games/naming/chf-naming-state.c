/* The sequence of meetings. Each step's pair and draws come from its number alone. */
#include "core/chf-series.h"
#include "games/naming/chf-inventories.h"
#include "games/naming/chf-naming-private.h"
#include "games/population/chf-name-prior.h"

#define STILL_PLAYING (-1)
#define STEPS_PER_ADVANCE 100000
#define CACHED_AGENTS 20000
#define PREFETCH_STEPS 12

/* A run is invalid when more than one step in this many was skipped. */
#define STEPS_PER_TOLERATED_SKIP 20

typedef struct {
    guint32 speaker, listener;
} Pair;

typedef struct {
    ChfNamePrior prior;
    guint32 initial_name;
} GroupSetup;

typedef struct {
    const ChfCondition *condition;
    gint64 max_steps;
    GroupSetup *groups;
    guint n_listed_names; /* the lexicon's size before any run */

    ChfLexicon *lexicon;
    ChfInventories inventories;
    const ChfGroup **coiners; /* by name: who first had it */
    guint32 *last_said;       /* by agent; kept only for models */
    ChfRunStreams streams;
    const ChfMoveSink *sink;
    gboolean asked;
    int end;
    gint64 step, skipped, repeated;
    gint64 peak_words, peak_names;

    GByteArray *series;
    gint64 next_sample, last_sample;
    gint64 successes, skipped_before; /* since, and up to, the last sample */
    ChfValue values[N_COLUMNS];
} State;

gpointer chf_naming_state_new(const ChfCondition *condition) {
    State *state = g_new0(State, 1);
    state->condition = condition;
    state->max_steps = chf_naming_max_steps(condition);
    state->lexicon = chf_lexicon_new(condition->n_agents);
    state->groups = g_new0(GroupSetup, condition->n_groups);
    for (guint i = 0; i < condition->n_groups; i++) {
        const ChfGroup *group = &condition->groups[i];
        const char *initial_name = ((const GroupParams *)group->group_params)->initial_name;
        state->groups[i].initial_name =
            *initial_name != '\0' ? chf_lexicon_intern(state->lexicon, initial_name) : CHF_NO_NAME;
        if (group->model == NULL) {
            chf_name_prior_init(&state->groups[i].prior,
                                ((const Rules *)condition->rules)->name_prior,
                                ((const MinimalAgent *)group->params)->temperature, state->lexicon);
        }
    }
    state->n_listed_names = chf_lexicon_size(state->lexicon);
    /* An agent invents at most once. */
    gsize n_names = state->n_listed_names + (condition->has_models ? condition->n_agents : 0);
    chf_inventories_init(&state->inventories, condition->n_agents, n_names);
    state->coiners = g_new(const ChfGroup *, n_names);
    state->last_said = g_new(guint32, condition->n_agents);
    state->series = g_byte_array_new();
    return state;
}

void chf_naming_state_free(gpointer data) {
    State *state = data;
    for (guint i = 0; i < state->condition->n_groups; i++) {
        chf_name_prior_clear(&state->groups[i].prior);
    }
    chf_inventories_clear(&state->inventories);
    chf_lexicon_free(state->lexicon);
    g_byte_array_unref(state->series);
    g_free(state->groups);
    g_free(state->coiners);
    g_free(state->last_said);
    g_free(state);
}

static void coin(State *state, guint32 agent, guint32 name) {
    if (state->inventories.uses[name].holders == 0) {
        state->coiners[name] = chf_condition_group_of(state->condition, agent);
    }
    chf_inventories_coin(&state->inventories, agent, name);
}

static void hand_out_initial_names(State *state) {
    for (guint i = 0; i < state->condition->n_groups; i++) {
        const ChfGroup *group = &state->condition->groups[i];
        guint32 name = state->groups[i].initial_name;
        for (guint member = 0; name != CHF_NO_NAME && member < group->count; member++) {
            coin(state, group->first_agent + member, name);
            /* A name that two groups start with is neither's. */
            state->coiners[name] = state->coiners[name] == group ? group : NULL;
        }
    }
}

void chf_naming_start(gpointer data, gint64 replication, const ChfMoveSink *sink) {
    State *state = data;
    state->streams = chf_condition_streams(state->condition, replication);
    state->sink = sink;
    chf_lexicon_reset(state->lexicon, state->n_listed_names,
                      chf_stream_named(state->streams.scenario, "spelling"));
    chf_inventories_empty(&state->inventories);
    memset(state->last_said, 0xff, state->condition->n_agents * sizeof(guint32));
    hand_out_initial_names(state);

    state->asked = FALSE;
    state->end = chf_inventories_agree(&state->inventories) ? END_CONSENSUS : STILL_PLAYING;
    state->step = state->skipped = state->repeated = 0;
    state->peak_words = state->inventories.words;
    state->peak_names = state->inventories.names;
    g_byte_array_set_size(state->series, 0);
    state->next_sample = 1;
    state->last_sample = state->successes = state->skipped_before = 0;
}

static void take_sample(State *state) {
    gint64 played = state->step - state->last_sample - (state->skipped - state->skipped_before);
    double row[N_SERIES] = {
        [SERIES_NAMES] = (double)state->inventories.names,
        [SERIES_WORDS] = (double)state->inventories.words,
        [SERIES_SUCCESS_RATE] = played > 0 ? (double)state->successes / (double)played : NAN,
    };
    chf_inventories_census(&state->inventories, &row[SERIES_CONSENSUS], &row[SERIES_ENTROPY]);
    chf_series_append(state->series, state->step, row, SERIES_WITHIN);
    state->last_sample = state->step;
    state->next_sample = MIN(chf_series_next_step(state->step), state->max_steps);
    state->skipped_before = state->skipped;
    state->successes = 0;
}

static inline Pair pair_at(const State *state, gint64 step) {
    guint64 random = chf_random_at(state->streams.scenario, step);
    guint32 n_agents = (guint32)state->inventories.n_agents;
    guint32 speaker = chf_random_below(random, n_agents);
    guint32 listener = chf_random_below(random << 32, n_agents - 1);
    return (Pair){speaker, listener + (listener >= speaker)};
}

static inline void close_step(State *state) {
    if (G_UNLIKELY(++state->step == state->next_sample)) {
        take_sample(state);
        if (state->step == state->max_steps) {
            state->end = END_STEP_LIMIT;
        }
    }
    if (G_UNLIKELY(chf_inventories_agree(&state->inventories))) {
        state->end = END_CONSENSUS;
    }
}

static void report_move(State *state, Pair pair, guint32 name, gboolean invented,
                        gboolean success) {
    g_autoptr(GString) speaker = g_string_new(NULL);
    g_autoptr(GString) listener = g_string_new(NULL);
    ChfValue values[N_MOVE_COLUMNS] = {
        [MOVE_NAME] = {NAN, chf_lexicon_spell(state->lexicon, name)},
        [MOVE_LISTENER] = {NAN,
                           chf_condition_agent_label(state->condition, pair.listener, listener)},
        [MOVE_SUCCESS] = {success},
    };
    ChfMove move = {
        .step = state->step + 1,
        .agent = chf_condition_agent_label(state->condition, pair.speaker, speaker),
        .audience = listener->str,
        .action = invented ? "invent" : "say",
        .values = values,
    };
    state->sink->func(&move, state->sink->data);
    if (state->sink->last_step > 0 && move.step >= state->sink->last_step) {
        state->sink = NULL;
    }
}

G_ALWAYS_INLINE static inline void play_step(State *state, Pair pair, guint32 name) {
    ChfInventories *inventories = &state->inventories;
    gboolean invented = inventories->holders[pair.speaker].size == 0;
    if (G_UNLIKELY(invented)) {
        coin(state, pair.speaker, name);
    }
    gboolean success = chf_inventories_meet(inventories, pair.speaker, pair.listener, name);
    state->successes += success;
    state->peak_words = MAX(state->peak_words, inventories->words);
    if (G_UNLIKELY(invented)) {
        state->peak_names = MAX(state->peak_names, inventories->names);
    }
    if (G_UNLIKELY(state->sink != NULL)) {
        report_move(state, pair, name, invented, success);
    }
    close_step(state);
}

static guint32 invent_by_script(State *state, guint32 speaker, guint64 random) {
    const ChfCondition *condition = state->condition;
    const ChfNamePrior *prior =
        &state->groups[chf_condition_group_of(condition, speaker) - condition->groups].prior;
    if (prior->n_names > 0) {
        return chf_name_prior_draw(prior, random);
    }
    /* Models know a name only by its spelling, so among them the spelling is the name. */
    return condition->has_models
               ? chf_lexicon_intern(state->lexicon, chf_lexicon_spell(state->lexicon, speaker))
               : speaker;
}

static ChfQuestion *ask_speaker(State *state, guint32 speaker) {
    guint32 n_known = state->inventories.holders[speaker].size;
    const guint32 *row = chf_inventories_row(&state->inventories, speaker);
    GStrv known = g_new0(char *, n_known + 1);
    for (guint32 i = 0; i < n_known; i++) {
        known[i] = g_strdup(chf_lexicon_spell(state->lexicon, row[i]));
    }
    return chf_naming_ask(state->condition->rules, state->step + 1, speaker, known,
                          chf_stream_branch(state->streams.agents, state->step + 1));
}

/* A large population's rows are not in the cache, but who will meet is known ahead. */
static inline void prefetch_meetings(const State *state) {
    const ChfInventories *inventories = &state->inventories;
    Pair later = pair_at(state, state->step + 2 * PREFETCH_STEPS);
    __builtin_prefetch(&inventories->holders[later.speaker]);
    __builtin_prefetch(&inventories->holders[later.listener]);

    Pair soon = pair_at(state, state->step + PREFETCH_STEPS);
    guint64 random = chf_random_at(state->streams.agents, state->step + PREFETCH_STEPS);
    __builtin_prefetch(chf_inventories_row(inventories, soon.speaker) +
                       chf_random_below(random, inventories->holders[soon.speaker].size));
    for (guint32 i = 0; i <= inventories->holders[soon.listener].size; i += CHF_INVENTORY_BLOCK) {
        __builtin_prefetch(chf_inventories_row(inventories, soon.listener) + i);
    }
}

ChfProgress chf_naming_advance(gpointer data, GPtrArray *questions) {
    State *state = data;
    const ChfInventories *inventories = &state->inventories;
    const gboolean has_models = state->condition->has_models;
    if (state->asked) {
        return CHF_PROGRESS_WAITING;
    }
    for (int i = 0; i < STEPS_PER_ADVANCE && state->end == STILL_PLAYING; i++) {
        if (inventories->n_agents > CACHED_AGENTS) {
            prefetch_meetings(state);
        }
        Pair pair = pair_at(state, state->step + 1);
        guint32 n_known = inventories->holders[pair.speaker].size;
        const guint32 *known = chf_inventories_row(inventories, pair.speaker);
        if (G_UNLIKELY(has_models) &&
            chf_condition_group_of(state->condition, pair.speaker)->model != NULL) {
            if (n_known != 1) {
                g_ptr_array_add(questions, ask_speaker(state, pair.speaker));
                state->asked = TRUE;
                return CHF_PROGRESS_WAITING;
            }
            state->last_said[pair.speaker] = known[0];
        }
        guint64 random = chf_random_at(state->streams.agents, state->step + 1);
        play_step(state, pair,
                  G_LIKELY(n_known > 0) ? known[chf_random_below(random, n_known)]
                                        : invent_by_script(state, pair.speaker, random));
    }
    return state->end == STILL_PLAYING ? CHF_PROGRESS_BUSY : CHF_PROGRESS_ENDED;
}

static gboolean skipped_too_many(const State *state, gint64 steps) {
    return state->skipped * STEPS_PER_TOLERATED_SKIP > steps;
}

static void give_up_step(State *state, Pair pair) {
    guint32 last_said = state->last_said[pair.speaker];
    if (state->condition->on_failure == CHF_ON_FAILURE_INVALID) {
        state->end = CHF_END_INVALID;
    } else if (state->condition->on_failure == CHF_ON_FAILURE_REPEAT && last_said != CHF_NO_NAME &&
               chf_inventories_holds(&state->inventories, pair.speaker, last_said)) {
        state->repeated++;
        play_step(state, pair, last_said);
    } else {
        state->skipped++;
        close_step(state);
        /* However long it went on it would be invalid, so no more is spent on it. */
        if (skipped_too_many(state, state->max_steps)) {
            state->end = CHF_END_INVALID;
        }
    }
}

void chf_naming_answer(gpointer data, const ChfQuestion *question, const ChfValue *reply) {
    State *state = data;
    Pair pair = pair_at(state, question->step);
    state->asked = FALSE;
    if (reply == NULL) {
        give_up_step(state, pair);
        return;
    }
    state->last_said[pair.speaker] = chf_lexicon_intern(state->lexicon, reply[0].text);
    play_step(state, pair, state->last_said[pair.speaker]);
}

void chf_naming_finish(gpointer data, ChfOutcome *outcome) {
    State *state = data;
    if (state->last_sample != state->step || state->step == 0) {
        take_sample(state);
    }
    outcome->end = skipped_too_many(state, state->step) ? CHF_END_INVALID : state->end;

    ChfValue *values = state->values;
    for (int i = 0; i < N_COLUMNS; i++) {
        values[i] = CHF_MISSING;
    }
    values[COLUMN_STEPS].number = (double)state->step;
    values[COLUMN_PEAK_WORDS].number = (double)state->peak_words;
    values[COLUMN_PEAK_NAMES].number = (double)state->peak_names;
    values[COLUMN_SKIPPED].number = (double)state->skipped;
    values[COLUMN_REPEATED].number = (double)state->repeated;
    values[COLUMN_WINNER] = values[COLUMN_WINNER_GROUP] = CHF_MISSING;
    if (outcome->end == END_CONSENSUS) {
        guint32 winner = chf_inventories_row(&state->inventories, 0)[0];
        const ChfGroup *coiner = state->coiners[winner];
        values[COLUMN_WINNER].text = chf_lexicon_spell(state->lexicon, winner);
        values[COLUMN_WINNER_GROUP].text = coiner != NULL ? coiner->name : NULL;
    }
    outcome->values = values;
    outcome->series = (ChfBlob){state->series->data, state->series->len};
}
