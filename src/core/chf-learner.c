#include "core/chf-learner.h"

#include "core/chf-error.h"

#include <glib/gi18n.h>

struct ChfLearner {
    gboolean trains;
    GPtrArray *given; /* ChfPolicy; or NULL */
    ChfPolicy *trained[CHF_MAX_POLICIES];
    GDestroyNotify free_policy;
};

static const ChfLearnerAgent *agent_of(const ChfGroup *group) {
    return group->params;
}

gboolean chf_group_trains(const ChfGroup *group) {
    return group->learner != NULL && group->count > 0 && agent_of(group)->training.games > 0;
}

const ChfGroup *chf_condition_trainee(const ChfCondition *condition, int role) {
    for (guint i = 0; i < condition->n_groups; i++) {
        if (condition->groups[i].role == role && chf_group_trains(&condition->groups[i])) {
            return &condition->groups[i];
        }
    }
    return NULL;
}

static guint count_trainees(const ChfCondition *condition) {
    guint count = 0;
    for (guint i = 0; i < condition->n_groups; i++) {
        count += chf_group_trains(&condition->groups[i]);
    }
    return count;
}

gboolean chf_condition_trains(const ChfCondition *condition) {
    return count_trainees(condition) > 0;
}

const ChfGroup *chf_condition_learner(const ChfCondition *condition, int role) {
    for (guint i = 0; i < condition->n_groups; i++) {
        const ChfGroup *group = &condition->groups[i];
        if (group->learner != NULL && group->count > 0 && (role < 0 || group->role == role)) {
            return group;
        }
    }
    return NULL;
}

static const char *idle_untrained(const ChfCondition *condition, const ChfGroup *group) {
    return chf_group_trains(group) ? NULL : N_("it plays its policy with no training");
}

/* Of a setting that is the whole training's, and not one side's. */
static const char *idle_shared(const ChfCondition *condition, const ChfGroup *group) {
    return group->role > 0 && chf_group_trains(group) && count_trainees(condition) > 1
               ? N_("both sides train together, by the other’s setting")
               : idle_untrained(condition, group);
}

static const char *idle_alone(const ChfCondition *condition, const ChfGroup *group) {
    return chf_group_trains(group) && count_trainees(condition) > 1
               ? NULL
               : N_("adversarial rounds need both sides to train");
}

static const char *idle_rounds(const ChfCondition *condition, const ChfGroup *group) {
    const char *why = idle_alone(condition, group);
    return why != NULL ? why : idle_shared(condition, group);
}

static const char *idle_round_games(const ChfCondition *condition, const ChfGroup *group) {
    const ChfGroup *first = chf_condition_trainee(condition, 0);
    return first != NULL && agent_of(first)->training.rounds > 0
               ? idle_alone(condition, group)
               : N_("there are no adversarial rounds");
}

static const char *idle_hidden_units(const ChfCondition *condition, const ChfGroup *group) {
    return agent_of(group)->policy != NULL ? N_("its policy has a size already")
                                           : idle_untrained(condition, group);
}

#define TRAINING(member) .offset = offsetof(ChfLearnerAgent, training.member)
#define HYPERPARAMETER(member)                                                                     \
    TRAINING(member), .why_idle = idle_untrained, .section = N_("Hyperparameters")
#define SHARED_HYPERPARAMETER(member)                                                              \
    TRAINING(member), .why_idle = idle_shared, .section = N_("Hyperparameters")

static const ChfParam learner_params[] = {
    {"policy", N_("Policy"),
     N_("One that was imitated or trained before, to start from or to play"), CHF_PARAM_POLICY,
     CHF_PARAM_OPTIONAL, "null", .offset = offsetof(ChfLearnerAgent, policy)},
    {"training_games", N_("Training games"),
     N_("Played before the runs, by each policy. With 0 it plays its policy as it is"),
     CHF_PARAM_INTEGER, 0, "200000", 0, 1e8, 50000, TRAINING(games)},
    {"training_seeds", N_("Policies"),
     N_("Each is trained from a seed of its own, and intervals are across them"), CHF_PARAM_INTEGER,
     0, "5", 1, CHF_MAX_POLICIES, 1, .offset = offsetof(ChfLearnerAgent, training_seeds),
     .why_idle = idle_shared},
    {"adversarial_rounds", N_("Adversarial rounds"),
     N_("After self-play, each side in turn trains while the other is frozen"), CHF_PARAM_INTEGER,
     0, "0", 0, 100, 1, TRAINING(rounds), .why_idle = idle_rounds},
    {"round_games", N_("Games in a round"), N_("For this side’s turn in an adversarial round"),
     CHF_PARAM_INTEGER, 0, "50000", 1, 1e7, 10000, TRAINING(round_games),
     .why_idle = idle_round_games},
    {"response_games", N_("Games of a best response"),
     N_("A fresh opponent trains for so long, to show how far the policy can be exploited. 0 for "
        "none"),
     CHF_PARAM_INTEGER, CHF_PARAM_FOLDED, "20000", 0, 1e7, 10000,
     SHARED_HYPERPARAMETER(response_games)},
    {"hidden_units", N_("Hidden units"), N_("In each of the network’s two layers"),
     CHF_PARAM_INTEGER, CHF_PARAM_FOLDED, "32", 8, 128, 8, TRAINING(hidden),
     .why_idle = idle_hidden_units, .section = N_("Hyperparameters")},
    {"learning_rate", N_("Learning rate"), N_("At the start of each stage; it falls to 0"),
     CHF_PARAM_NUMBER, CHF_PARAM_FOLDED, "0.003", 1e-6, 0.1, 0.001, HYPERPARAMETER(learning_rate)},
    {"entropy_bonus", N_("Entropy bonus"), N_("More keeps it trying other moves for longer"),
     CHF_PARAM_NUMBER, CHF_PARAM_FOLDED, "0.2", 0, 1, 0.01, HYPERPARAMETER(entropy)},
    {"batch_size", N_("Batch"), N_("The most decisions between updates"), CHF_PARAM_INTEGER,
     CHF_PARAM_FOLDED, "2048", 64, 8192, 512, SHARED_HYPERPARAMETER(batch)},
    {"epochs", N_("Epochs"), N_("Passes over each batch"), CHF_PARAM_INTEGER, CHF_PARAM_FOLDED, "3",
     1, 10, 1, HYPERPARAMETER(epochs)},
    {"clip", N_("Clip range"), N_("How far an update may change a move’s chance, as a share"),
     CHF_PARAM_NUMBER, CHF_PARAM_FOLDED, "0.2", 0.01, 1, 0.05, HYPERPARAMETER(clip)},
    {"gae_lambda", N_("Lambda"),
     N_("At 1 a move is judged by the payoff alone, and at 0 by the next estimate of it"),
     CHF_PARAM_NUMBER, CHF_PARAM_FOLDED, "0.95", 0, 1, 0.05, HYPERPARAMETER(gae_lambda)},
    {NULL},
};

const ChfAgentKind chf_learner_kind = {"learner", N_("Learner"), learner_params,
                                       sizeof(ChfLearnerAgent)};

ChfLearner *chf_learner_new(const ChfGroup *group) {
    ChfLearner *self = g_new0(ChfLearner, 1);
    self->trains = agent_of(group)->training.games > 0;
    return self;
}

void chf_learner_free(ChfLearner *self) {
    for (guint i = 0; i < CHF_MAX_POLICIES; i++) {
        g_clear_pointer(&self->trained[i], self->free_policy);
    }
    g_clear_pointer(&self->given, g_ptr_array_unref);
    g_free(self);
}

void chf_learner_equip(ChfLearner *self, GPtrArray *given, GDestroyNotify free_policy) {
    self->given = given;
    self->free_policy = free_policy;
}

const ChfPolicy *chf_learner_given(const ChfLearner *self, guint number) {
    return self->given != NULL ? self->given->pdata[number % self->given->len] : NULL;
}

const ChfPolicy *chf_learner_policy(const ChfLearner *self, guint number) {
    return self->trains ? g_atomic_pointer_get((gpointer *)&self->trained[number])
                        : chf_learner_given(self, number);
}

void chf_learner_fill(ChfLearner *self, guint number, ChfPolicy *policy) {
    if (!g_atomic_pointer_compare_and_exchange(&self->trained[number], NULL, policy)) {
        self->free_policy(policy);
    }
}

gboolean chf_condition_can_play(const ChfCondition *condition, gint64 replication) {
    for (guint i = 0; condition->n_policies > 0 && i < condition->n_groups; i++) {
        const ChfGroup *group = &condition->groups[i];
        if (chf_group_trains(group) &&
            !chf_learner_policy(group->learner, chf_condition_policy_of(condition, replication))) {
            return FALSE;
        }
    }
    return TRUE;
}

static char *path_of(const ChfGroup *group, const char *key) {
    return g_strconcat("agents.", group->name, ".", key, NULL);
}

/* A value that was chosen for the second side must not be dropped unseen. */
static gboolean check_shared(const ChfCondition *condition, GError **error) {
    const ChfGroup *first = chf_condition_trainee(condition, 0);
    const ChfGroup *second = chf_condition_trainee(condition, 1);
    for (const ChfParam *param = learner_params;
         first != NULL && second != NULL && param->key != NULL; param++) {
        if (param->why_idle != idle_shared && param->why_idle != idle_rounds) {
            continue;
        }
        gint64 own = G_STRUCT_MEMBER(gint64, second->params, param->offset);
        if (own != G_STRUCT_MEMBER(gint64, first->params, param->offset) &&
            own != g_ascii_strtoll(param->fallback, NULL, 10)) {
            g_autofree char *path = path_of(second, param->key);
            return chf_refuse_key(error, path,
                                  _("both sides train together, so set this for “%s”, and leave "
                                    "it at %s here"),
                                  first->name, param->fallback);
        }
    }
    return TRUE;
}

static gboolean check_trainee(const ChfCondition *condition, const ChfGroup *group,
                              GError **error) {
    g_autofree char *games = path_of(group, "training_games");
    if (condition->has_models) {
        return chf_refuse_key(
            error, games,
            _("must be 0 beside a language model or a person, as training takes too many games. "
              "Train against a script, or an imitation of the model, and then choose the stored "
              "policy here"));
    }
    for (const ChfGroup *other = condition->groups; other < condition->groups + condition->n_groups;
         other++) {
        if (other == group || other->count == 0) {
            continue;
        }
        if (other->role == group->role) {
            return chf_refuse_key(error, games,
                                  _("a group that trains must be alone in its role, which “%s” "
                                    "shares. To compare the two, vary the group"),
                                  other->name);
        }
        if (other->learner != NULL && other != chf_condition_learner(condition, other->role)) {
            return chf_refuse_key(
                error, games,
                _("it can train against only one group of learners, and “%s” is a second"),
                other->name);
        }
    }
    if (agent_of(group)->training.rounds > 0 && count_trainees(condition) < 2) {
        g_autofree char *path = path_of(group, "adversarial_rounds");
        return chf_refuse_key(error, path, _("must be 0 unless the other side trains too"));
    }
    return TRUE;
}

/* Policies of one number play together. Were a stored one used under two numbers, those two would
 * not be independent, and the intervals too narrow; one that plays under all is simply a given. */
static gboolean count_policies(ChfCondition *condition, GError **error) {
    const ChfGroup *trainee = NULL;
    const ChfGroup *fewest = NULL;
    for (guint i = 0; i < condition->n_groups; i++) {
        const ChfGroup *group = &condition->groups[i];
        const GPtrArray *given =
            group->learner != NULL && group->count > 0 ? group->learner->given : NULL;
        if (chf_group_trains(group) && (trainee == NULL || group->role == 0)) {
            trainee = group;
        }
        if (given != NULL && given->len > 1 &&
            (fewest == NULL || given->len < fewest->learner->given->len)) {
            fewest = group;
        }
    }
    guint stored = fewest != NULL ? fewest->learner->given->len : 1;
    condition->n_policies = trainee != NULL ? (guint)agent_of(trainee)->training_seeds : stored;
    if (trainee == NULL || fewest == NULL || condition->n_policies <= stored) {
        return TRUE;
    }
    g_autofree char *path = path_of(trainee, "training_seeds");
    return chf_refuse_key(error, path,
                          _("can be at most %u, as each training needs a stored policy of its own "
                            "from “%s”"),
                          stored, fewest->name);
}

gboolean chf_learners_settle(ChfCondition *condition, GError **error) {
    for (guint i = 0; i < condition->n_groups; i++) {
        const ChfGroup *group = &condition->groups[i];
        if (chf_group_trains(group) && !check_trainee(condition, group, error)) {
            return FALSE;
        }
        if (group->learner != NULL && group->count > 0 && !chf_group_trains(group) &&
            group->learner->given == NULL) {
            g_autofree char *path = path_of(group, "policy");
            return chf_refuse_key(error, path, _("with no training games, it needs a policy"));
        }
    }
    return chf_condition_learner(condition, CHF_ALL_ROLES) == NULL ||
           (check_shared(condition, error) && count_policies(condition, error));
}
