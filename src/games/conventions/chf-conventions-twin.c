/* The twin: a habit for each batch of the recorded runs, which is usually one. */
#include "core/chf-error.h"
#include "core/chf-twin.h"
#include "games/conventions/chf-conventions-private.h"

#include <glib/gi18n.h>

/* A threshold so many standard errors above the rate of matches is seldom reached. */
#define OUT_OF_REACH 3

/* What an agent is shown; a fit says nothing of how it would play by others. */
static const char *const fitted_rules[] = {"names", "memory_size", "match_payoff",
                                           "mismatch_payoff"};

typedef struct {
    ChfHabit *habits[CHF_MAX_BATCHES];
    double runs[CHF_MAX_BATCHES], all_runs;
    guint n_habits;
} Fit;

typedef struct {
    const ChfCondition *condition;
    GHashTable *memories; /* by agent's label */
} Reader;

static const char *why_unfit(const ChfCondition *condition, const ChfGroup *group) {
    return group->kind == &chf_conventions_committed_kind ? N_("committed agents decide nothing")
                                                          : NULL;
}

static guint count_choices(const ChfCondition *condition) {
    return ((const Setup *)condition->prepared)->n_names;
}

static gpointer reader_new(const ChfCondition *condition) {
    Reader reader = {condition, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    return g_memdup2(&reader, sizeof reader);
}

static void reader_free(gpointer reader) {
    g_hash_table_unref(((Reader *)reader)->memories);
    g_free(reader);
}

static ChfMemory *memory_of(Reader *reader, const char *agent) {
    ChfMemory *memory = g_hash_table_lookup(reader->memories, agent);
    if (memory == NULL) {
        const Setup *setup = reader->condition->prepared;
        g_autofree char *name = g_strndup(agent, strcspn(agent, "#"));
        guint group = 0;
        while (!g_str_equal(reader->condition->groups[group].name, name)) {
            group++;
        }
        memory = g_new(ChfMemory, 1);
        *memory = chf_conventions_first_memory(setup, &setup->scripts[group]);
        g_hash_table_insert(reader->memories, g_strdup(agent), memory);
    }
    return memory;
}

/* A move spells a name as the pool does. */
static guint place_of(const Setup *setup, ChfValue name) {
    guint place = 0;
    while (!g_str_equal(setup->names[place], name.text)) {
        place++;
    }
    return place;
}

static void read_move(gpointer data, const ChfMove *move, const ChfDecisionSink *sink) {
    Reader *reader = data;
    const Setup *setup = reader->condition->prepared;
    ChfMemory *memory = memory_of(reader, move->agent);
    guint own = place_of(setup, move->values[MOVE_NAME]);
    if (g_str_equal(move->action, ACTION_PICK)) {
        ChfDecision decision = {move->agent, NAN, {(const guint8 *)memory, sizeof *memory}, own};
        sink->func(&decision, sink->data);
    }
    *memory = chf_memory_add(*memory, own, place_of(setup, move->values[MOVE_PARTNER_NAME]),
                             setup->memory_size);
}

static JsonObject *fit_batch(const ChfCases *all, const guint8 *batches, guint batch,
                             guint memory_size) {
    gsize n_names = all->n_choices;
    g_autofree double *counts = g_new0(double, n_names * all->n_cases);
    gint64 runs = 0;
    for (guint i = 0; i < all->n_by_run; i++) {
        const ChfRunCount *count = &all->by_run[i];
        if (batches[i] == batch) {
            counts[count->place * n_names + count->choice] += count->count;
            runs += i == 0 || count[-1].run != count->run;
        }
    }
    g_autofree ChfCase *seen = g_new(ChfCase, all->n_cases);
    ChfCases own = {all->condition, seen, 0, all->n_choices};
    for (guint i = 0; i < all->n_cases; i++) {
        if (chf_counts_total(counts + i * n_names, all->n_choices) > 0) {
            seen[own.n_cases++] = (ChfCase){all->cases[i].situation, counts + i * n_names};
        }
    }
    ChfGuess guess = chf_guess_fit(&own, memory_size);
    JsonObject *habit = chf_habit_write(&guess, &own);
    json_object_set_int_member(habit, "runs", runs);
    return habit;
}

static JsonNode *rule_of(const ChfCondition *condition, const char *key) {
    return chf_json_at(json_object_get_object_member(condition->settings, "rules"), key);
}

static JsonObject *fit_cases(const ChfCases *cases) {
    guint memory_size = ((const Setup *)cases->condition->prepared)->memory_size;
    ChfGuess guess = chf_guess_fit(cases, memory_size);
    g_autofree guint8 *batches = g_new(guint8, cases->n_by_run);
    guint n_batches = chf_habit_find_batches(cases, &guess, batches);
    JsonArray *habits = json_array_new();
    for (guint batch = 0; batch < n_batches; batch++) {
        json_array_add_object_element(habits, fit_batch(cases, batches, batch, memory_size));
    }
    JsonObject *json = json_object_new();
    for (gsize i = 0; i < G_N_ELEMENTS(fitted_rules); i++) {
        json_object_set_member(json, fitted_rules[i],
                               chf_json_copy(rule_of(cases->condition, fitted_rules[i])));
    }
    json_object_set_array_member(json, "batches", habits);
    return json;
}

static void unload(gpointer data) {
    Fit *fit = data;
    for (guint i = 0; i < fit->n_habits; i++) {
        chf_habit_free(fit->habits[i]);
    }
    g_free(fit);
}

static gboolean refuse_damaged(GError **error) {
    return chf_refuse(error, _("the twin is damaged; fit it again"));
}

/* Finds each fitted name in the pool, which may list them in another order. */
static gboolean match_names(JsonArray *fitted, JsonArray *pool, guint *places) {
    guint n_names = json_array_get_length(pool);
    gboolean same = fitted != NULL && json_array_get_length(fitted) == n_names;
    for (guint place = 0; same && place < n_names; place++) {
        guint i = 0;
        while (i < n_names && !chf_json_equal(json_array_get_element(fitted, i),
                                              json_array_get_element(pool, place))) {
            i++;
        }
        same = i < n_names;
        places[same ? i : 0] = place;
    }
    return same;
}

static gboolean check_rules(JsonObject *json, const ChfCondition *condition, guint *places,
                            GError **error) {
    for (gsize i = 0; i < G_N_ELEMENTS(fitted_rules); i++) {
        JsonNode *fitted = chf_json_at(json, fitted_rules[i]);
        JsonNode *given = rule_of(condition, fitted_rules[i]);
        if (fitted == NULL) {
            return refuse_damaged(error);
        }
        if (JSON_NODE_HOLDS_ARRAY(given)
                ? !match_names(chf_json_as_array(fitted), json_node_get_array(given), places)
                : !chf_json_equal(fitted, given)) {
            g_autofree char *text = chf_json_text(fitted, CHF_JSON_COMPACT);
            return chf_refuse(error, _("it can play only as it was fitted, with rules.%s at %s"),
                              fitted_rules[i], text);
        }
    }
    return TRUE;
}

static gboolean read_habits(Fit *fit, JsonArray *batches, const guint *places, const Rules *rules) {
    guint n_batches = batches != NULL ? json_array_get_length(batches) : 0;
    if (n_batches < 1 || n_batches > CHF_MAX_BATCHES) {
        return FALSE;
    }
    for (guint i = 0; i < n_batches; i++) {
        JsonObject *batch = chf_json_as_object(json_array_get_element(batches, i));
        fit->runs[i] = batch != NULL ? chf_json_as_number(chf_json_at(batch, "runs")) : NAN;
        fit->habits[i] = fit->runs[i] >= 1 && fit->runs[i] <= 0x1p53
                             ? chf_habit_read(batch, places, json_array_get_length(rules->names),
                                              (guint)rules->memory_size)
                             : NULL;
        if (fit->habits[i] == NULL) {
            return FALSE;
        }
        fit->n_habits++;
        fit->all_runs += fit->runs[i];
    }
    return TRUE;
}

static gpointer load(JsonObject *json, const ChfCondition *condition, GError **error) {
    guint places[CHF_POOL_MAX] = {0};
    if (!check_rules(json, condition, places, error)) {
        return NULL;
    }
    Fit *fit = g_new0(Fit, 1);
    if (!read_habits(fit, chf_json_as_array(chf_json_at(json, "batches")), places,
                     condition->rules)) {
        refuse_damaged(error);
        g_clear_pointer(&fit, unload);
    }
    return fit;
}

/* Nothing tells which batch a left-out run is like, so this is the mean over them. */
static double chance(gconstpointer loaded, ChfBlob situation, guint choice) {
    const Fit *fit = loaded;
    double mean = 0;
    for (guint i = 0; i < fit->n_habits; i++) {
        double chances[CHF_POOL_MAX];
        chf_habit_chances(fit->habits[i], chf_case_memory(&(ChfCase){situation}), chances);
        mean += chances[choice] * fit->runs[i] / fit->all_runs;
    }
    return mean;
}

const ChfHabit *chf_conventions_draw_habit(const ChfGroup *group, guint64 random) {
    const Fit *fit = group->twin->fit->loaded;
    double point = chf_random_unit(random) * fit->all_runs;
    guint batch = 0;
    for (; batch + 1 < fit->n_habits && point > fit->runs[batch]; batch++) {
        point -= fit->runs[batch];
    }
    return fit->habits[batch];
}

/* In a memory full of matches on the name that it keeps best. */
static double chance_of_keeping(const ChfHabit *habit, const Setup *setup) {
    double best = 0;
    for (guint name = 0; name < setup->n_names; name++) {
        double chances[CHF_POOL_MAX];
        chf_habit_chances(habit, chf_conventions_first_memory(setup, &(Script){.name = name}),
                          chances);
        best = fmax(best, chances[name]);
    }
    return best;
}

static const char *warn(const ChfCondition *condition, const ChfGroup *group) {
    const Setup *setup = condition->prepared;
    const Fit *fit = group->twin->fit->loaded;
    double threshold = (double)setup->needed / setup->window;
    gboolean slips = FALSE;
    for (guint i = 0; i < fit->n_habits; i++) {
        double matches = pow(chance_of_keeping(fit->habits[i], setup),
                             2.0 * (double)group->count / condition->n_agents);
        slips |= threshold - matches > OUT_OF_REACH * sqrt(matches * (1 - matches) / setup->window);
    }
    return slips ? N_("The twins slip too often for this consensus threshold, so runs may agree "
                      "and yet not end; lower the rule “consensus”.")
                 : NULL;
}

enum { RATE_STAY, RATE_SWITCH };

static const ChfChoice rates[] = {
    [RATE_STAY] = {"stay", N_("Keeps its name after a match")},
    [RATE_SWITCH] = {"switch", N_("Takes the other’s name after a mismatch")},
    {NULL},
};

static gboolean place(const ChfCondition *condition, ChfBlob situation, guint rate, guint *at,
                      guint *choice) {
    ChfMemory memory = chf_case_memory(&(ChfCase){situation});
    guint length = chf_memory_length(memory);
    *at = 0;
    for (guint age = 0; age < length; age++) {
        *at += chf_memory_name(memory.own, age) != chf_memory_name(memory.heard, age);
    }
    *choice = chf_memory_name(memory.heard, 0);
    return length > 0 && (chf_memory_name(memory.own, 0) == *choice) == (rate == RATE_STAY);
}

const ChfTwinning chf_conventions_twinning = {
    .free_settings = (const char *const[]){"network", "max_steps", "consensus_window", "consensus",
                                           "initial_name", NULL},
    .scaled_rules = (const char *const[]){"max_steps", NULL},
    .why_unfit = why_unfit,
    .warn = warn,
    .count_choices = count_choices,
    .reader_new = reader_new,
    .reader_free = reader_free,
    .read = read_move,
    .fit = fit_cases,
    .load = load,
    .unload = unload,
    .chance = chance,
    .rates = rates,
    .rate_axis = N_("Mismatches remembered"),
    .place = place,
    .end = END_CONSENSUS,
    .steps_column = COLUMN_STEPS,
    .winner_column = COLUMN_WINNER,
    .decisions_column = COLUMN_TWIN_DECISIONS,
    .outside_column = COLUMN_TWIN_OUTSIDE,
    .curve_column = SERIES_CONSENSUS,
    .curve_label = N_("Agents who hold the top name"),
};
