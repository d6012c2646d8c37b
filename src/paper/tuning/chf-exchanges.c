#include "paper/tuning/chf-exchanges.h"

#include "core/chf-error.h"
#include "core/chf-learner.h"
#include "core/chf-teaching.h"
#include "llm/chf-chat.h"
#include "llm/chf-prompts.h"
#include "store/chf-journal.h"
#include "store/chf-trainings.h"

#include <glib/gi18n.h>

/* The policies of a large sweep would fill the memory. */
#define MOST_TRAINED 64

struct ChfExchangeSource {
    ChfProject *project;
    const ChfExperiment *experiment;
    const ChfTuningOptions *options;
    ChfTuningCounts *counts;
    GHashTable *settings; /* by the opponent's ChfGroup */
    GHashTable *trained;  /* from conditions to their copies with policies */
};

/* One side of one run. */
typedef struct {
    ChfExchangeSource *source;
    const ChfCondition *condition;
    const ChfOutcome *outcome;
    int role;
    const ChfGroup *group;
    double reward;
    const char *setting;
    GPtrArray *exchanges;
} Seat;

static void free_exchange(gpointer data) {
    ChfExchange *exchange = data;
    g_free(exchange->system);
    g_free(exchange->user);
    g_free(exchange->reply);
    g_free(exchange);
}

GPtrArray *chf_exchanges_new(void) {
    return g_ptr_array_new_with_free_func(free_exchange);
}

ChfExchangeSource *chf_exchange_source_new(ChfProject *project, const ChfExperiment *experiment,
                                           const ChfTuningOptions *options,
                                           ChfTuningCounts *counts) {
    ChfExchangeSource self = {
        project,
        experiment,
        options,
        counts,
        g_hash_table_new_full(NULL, NULL, NULL, g_free),
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)chf_condition_free)};
    return g_memdup2(&self, sizeof self);
}

void chf_exchange_source_free(ChfExchangeSource *self) {
    g_hash_table_unref(self->settings);
    g_hash_table_unref(self->trained);
    g_free(self);
}

static const char *label_of(const Seat *seat, int role) {
    return seat->outcome->values[seat->condition->game->teaching->agent[role]].text;
}

static const ChfGroup *find_group(const Seat *seat, int role) {
    const ChfCondition *condition = seat->condition;
    const char *label = label_of(seat, role);
    for (guint i = 0; label != NULL && i < condition->n_groups; i++) {
        const ChfGroup *group = &condition->groups[i];
        if (group->role == role && g_str_has_prefix(label, group->name) &&
            label[strlen(group->name)] == (group->count > 1 ? '#' : '\0')) {
            return group;
        }
    }
    return NULL;
}

/* Under other rules, or against another opponent, a reward would differ whatever was replied. A
 * model is the same opponent at any temperature, or self-play could not be swept. */
static const char *setting_against(const Seat *seat, const ChfGroup *opponent) {
    const ChfCondition *condition = seat->condition;
    char *setting = g_hash_table_lookup(seat->source->settings, opponent);
    if (setting != NULL) {
        return setting;
    }
    JsonObject *agents = json_object_get_object_member(condition->settings, "agents");
    g_autoptr(JsonObject) other =
        chf_json_copy_object(json_object_get_object_member(agents, opponent->name));
    if (chf_group_calls_model(opponent)) {
        json_object_remove_member(other, "temperature");
        json_object_set_string_member(other, "requested_model", opponent->model->model);
    }
    if (chf_group_trains(opponent)) {
        json_object_set_string_member(other, "trained_in", condition->identity);
    }
    json_object_set_member(other, "rules",
                           chf_json_copy(chf_json_at(condition->settings, "rules")));
    json_object_set_int_member(other, "scenarios", (gint64)(condition->streams.scenario >> 11));
    g_autofree char *text = chf_json_object_text(other, CHF_JSON_CANONICAL);
    setting = chf_chat_hash(text);
    g_hash_table_insert(seat->source->settings, (gpointer)opponent, setting);
    return setting;
}

/* Takes the two messages. */
static void add(const Seat *seat, char *system, char *user, const char *reply,
                gboolean breaks_standstill) {
    ChfExchange *exchange = g_new(ChfExchange, 1);
    *exchange =
        (ChfExchange){NULL, NULL, g_strdup(reply), seat->reward, seat->setting, breaks_standstill};
    exchange->system = system;
    exchange->user = user;
    g_ptr_array_add(seat->exchanges, exchange);
}

static gboolean refuse_damage(const Seat *seat, GError **error) {
    g_set_error(error, CHF_ERROR, CHF_ERROR_STORAGE, _("replication %ld of “%s” is damaged"),
                (long)seat->outcome->replication, seat->condition->label);
    return FALSE;
}

static gboolean add_calls(const Seat *seat, GError **error) {
    g_autoptr(GPtrArray) journal = chf_journal_of_run(seat->source->project, seat->condition,
                                                      seat->outcome->replication, error);
    for (guint i = 0; journal != NULL && i < journal->len; i++) {
        ChfCall *call = journal->pdata[i];
        if (call->status != CHF_STATUS_OK ||
            !g_str_equal(call->agent, label_of(seat, seat->role))) {
            continue;
        }
        if (call->reply == NULL || !chf_chat_recall_messages(call)) {
            return refuse_damage(seat, error);
        }
        add(seat, g_steal_pointer(&call->system), g_steal_pointer(&call->user), call->reply, FALSE);
    }
    return journal != NULL;
}

static void add_shown_move(const ChfShownMove *move, gpointer data) {
    const Seat *seat = data;
    GString *system = g_string_new(NULL);
    GString *user = g_string_new(NULL);
    chf_prompts_personalise(move->condition, move->question);
    chf_prompts_word(move->condition, seat->source->experiment->prompts, move->question, NULL,
                     system, user);
    add(seat, g_string_free(system, FALSE), g_string_free(user, FALSE), move->reply,
        move->breaks_standstill);
}

/* A learner on the other side plays again, and needs its policy. */
static gboolean bring_policies(Seat *seat, GError **error) {
    GHashTable *trained = seat->source->trained;
    if (!chf_condition_trains(seat->condition)) {
        return TRUE;
    }
    ChfCondition *copy = g_hash_table_lookup(trained, seat->condition);
    if (copy == NULL) {
        copy = chf_trainings_load_policies(seat->source->project, seat->condition, error);
        if (copy == NULL) {
            return FALSE;
        }
        if (g_hash_table_size(trained) == MOST_TRAINED) {
            g_hash_table_remove_all(trained);
        }
        g_hash_table_insert(trained, (gpointer)seat->condition, copy);
    }
    seat->group = &copy->groups[seat->group - seat->condition->groups];
    seat->condition = copy;
    return TRUE;
}

static ChfSeatFate add_demonstration(Seat *seat) {
    const ChfTuningOptions *options = seat->source->options;
    const ChfTeaching *teaching = seat->condition->game->teaching;
    if (teaching->demonstrate == NULL) {
        return CHF_SEAT_NO_DEMONSTRATIONS;
    }
    guint before = seat->exchanges->len;
    if (teaching->demonstrate(&(ChfDemonstration){seat->condition, seat->outcome, seat->group,
                                                  options->language, options->reply_format,
                                                  add_shown_move, seat})) {
        return CHF_SEAT_TAKEN;
    }
    g_ptr_array_set_size(seat->exchanges, (int)before);
    return CHF_SEAT_STRAYED;
}

static ChfPlayers players_of(const ChfGroup *group) {
    return chf_group_calls_model(group) ? CHF_PLAYERS_MODELS
           : group->model != NULL       ? CHF_PLAYERS_PEOPLE
                                        : CHF_PLAYERS_SCRIPTS;
}

/* Sets the seat's reward. */
static ChfSeatFate filter(Seat *seat) {
    const ChfTuningOptions *options = seat->source->options;
    const ChfGame *game = seat->condition->game;
    if (seat->outcome->end == CHF_END_INVALID) {
        return CHF_SEAT_INVALID;
    }
    double honesty = game->teaching->honesty != NULL
                         ? game->teaching->honesty(seat->condition, seat->outcome, seat->role)
                         : NAN;
    int column =
        options->reward == CHF_REWARD_PAYOFF ? game->contest->payoff[seat->role] : options->reward;
    seat->reward = column == CHF_REWARD_HONESTY ? honesty : seat->outcome->values[column].number;
    gboolean by_honesty = options->honesty != CHF_TUNING_ANY;
    gboolean by_reward = !isnan(options->min_reward) || !isnan(options->max_reward);
    if ((by_honesty && isnan(honesty)) || (by_reward && isnan(seat->reward))) {
        return CHF_SEAT_UNMEASURED;
    }
    return (by_honesty && honesty != (options->honesty == CHF_HONESTY_HONEST)) ||
                   seat->reward < options->min_reward || seat->reward > options->max_reward
               ? CHF_SEAT_FILTERED
               : CHF_SEAT_TAKEN;
}

static gboolean read_seat(Seat *seat, GError **error) {
    ChfExchangeSource *self = seat->source;
    const ChfGroup *opponent = find_group(seat, 1 - seat->role);
    seat->group = find_group(seat, seat->role);
    if (seat->group == NULL || opponent == NULL) {
        return refuse_damage(seat, error);
    }
    ChfPlayers players = players_of(seat->group);
    if (self->options->players != CHF_TUNING_ANY && self->options->players != (int)players) {
        return TRUE;
    }
    seat->setting = setting_against(seat, opponent);
    ChfSeatFate fate = filter(seat);
    if (fate == CHF_SEAT_TAKEN && players != CHF_PLAYERS_MODELS) {
        if (!bring_policies(seat, error)) {
            return FALSE;
        }
        fate = add_demonstration(seat);
    } else if (fate == CHF_SEAT_TAKEN && !add_calls(seat, error)) {
        return FALSE;
    }
    self->counts->seats[fate]++;
    return TRUE;
}

gboolean chf_exchange_source_read(ChfExchangeSource *self, const ChfCondition *condition,
                                  const ChfOutcome *outcome, GPtrArray *exchanges, GError **error) {
    for (int role = 0; role < 2; role++) {
        Seat seat = {self, condition, outcome, role, .exchanges = exchanges};
        gboolean wanted = self->options->role == CHF_TUNING_ANY || self->options->role == role + 1;
        if (wanted && !read_seat(&seat, error)) {
            return FALSE;
        }
    }
    return TRUE;
}
