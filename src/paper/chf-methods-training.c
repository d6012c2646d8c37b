/* How the learners came by their policies. Their settings are told with their groups. */
#include "analysis/chf-plan.h"
#include "analysis/chf-prose.h"
#include "core/chf-learner.h"
#include "core/chf-policy-set.h"
#include "learn/chf-learner-plan.h"
#include "learn/chf-schedule.h"
#include "paper/chf-methods-private.h"

#include <glib/gi18n.h>

static void say_each(GString *text, GPtrArray *sentences) {
    for (guint i = 0; i < sentences->len; i++) {
        chf_prose_say(text, "%s", (char *)sentences->pdata[i]);
    }
}

static void say_given(GString *text, const ChfDesign *design) {
    g_autoptr(GPtrArray) origins = chf_alternatives_new();
    for (guint i = 0; i < design->conditions->len; i++) {
        const ChfCondition *condition = design->conditions->pdata[i];
        for (const ChfGroup *group = condition->groups;
             group < condition->groups + condition->n_groups; group++) {
            JsonObject *set = group->learner != NULL && group->count > 0
                                  ? ((const ChfLearnerAgent *)group->params)->policy
                                  : NULL;
            g_autofree char *origin = set != NULL ? chf_policy_set_describe(set) : NULL;
            if (set != NULL) {
                chf_alternatives_add(
                    origins, g_strdup_printf(
                                 chf_group_trains(group)
                                     ? _("The group “%s” began its training from “%s”. %s")
                                     : _("The group “%s” played “%s” without training. %s"),
                                 group->name, json_object_get_string_member(set, "name"), origin));
            }
            if (set != NULL && json_array_get_length(json_object_get_array_member(
                                   set, "policies")) > condition->n_policies) {
                chf_alternatives_add(origins,
                                     g_strdup_printf(_("Of those, it used only the first %u."),
                                                     condition->n_policies));
            }
        }
    }
    say_each(text, origins);
}

/* The values that the conditions' plans have, as alternatives. */
enum { POLICIES, SELF_PLAY, OPPONENT, ROUNDS, BATCH, RESPONSE, TRIAL, N_FACTS };

static void note(GPtrArray *values, gint64 value) {
    if (value > 0) {
        chf_alternatives_add(values, g_strdup_printf("%'ld", (long)value));
    }
}

static void note_plan(GPtrArray **facts, const ChfCondition *condition) {
    ChfTrainingPlan plan = chf_training_plan_of(condition, 0);
    ChfTrainingSettings shared = chf_schedule_shared_settings(&plan);
    g_autoptr(GArray) spans = chf_training_plan_spans(&plan);
    for (guint i = 0; i < spans->len; i++) {
        const ChfStageSpan *span = &g_array_index(spans, ChfStageSpan, i);
        if (span->stage != CHF_STAGE_ADVERSARIAL) {
            note(facts[span->stage == CHF_STAGE_SELF_PLAY ? SELF_PLAY : OPPONENT], span->games);
        }
    }
    note(facts[POLICIES], condition->n_policies);
    note(facts[ROUNDS], shared.rounds);
    note(facts[BATCH], shared.batch);
    note(facts[RESPONSE], shared.response_games);
    note(facts[TRIAL],
         shared.response_games > 0 ? chf_response_trial_games(shared.response_games) : 0);
}

static void say_stages(GString *text, const ChfDesign *design, char **facts) {
    chf_prose_say(text,
                  g_str_equal(facts[POLICIES], "1")
                      ? _("Before a condition’s runs, each learner trained %s policy, on scenarios "
                          "drawn apart from those of the runs.")
                      : _("Before a condition’s runs, each learner trained %s policies from "
                          "separate seeds, on scenarios drawn apart from those of the runs."),
                  facts[POLICIES]);
    if (*facts[SELF_PLAY] != '\0') {
        chf_prose_say(text,
                      _("Where both sides trained, they learned at once in %s games of self-play."),
                      facts[SELF_PLAY]);
    }
    if (*facts[OPPONENT] != '\0') {
        chf_prose_say(text,
                      _("Where one side learned alone, it played %s games against its condition’s "
                        "opponent, which did not change."),
                      facts[OPPONENT]);
    }
    if (*facts[ROUNDS] != '\0') {
        chf_prose_say(text,
                      _("In each adversarial round after that (%s in all, where there were any), "
                        "first the %s and then the %s trained while the other was frozen."),
                      facts[ROUNDS], design->game->roles[0].key, design->game->roles[1].key);
    }
}

static void say_method(GString *text, char **facts) {
    chf_prose_say(
        text,
        _("The method was proximal policy optimisation (Schulman et al., 2017) with Adam, on "
          "batches of up to about %s decisions, which also ended at each point of the training "
          "curves, in minibatches of %d. The only reward was the side’s "
          "payoff at the end of the game, after any discount, costs and penalties, divided by its "
          "running mean size. Advantages were generalised estimates, standardised in each batch. "
          "The squared error of the value had a weight of %g and the log-loss of any belief %g, "
          "and the gradient’s norm was cut at %g. The learning rate and the entropy bonus fell "
          "linearly to 0 over a side’s training games, and again over each turn in any "
          "adversarial round."),
        facts[BATCH], CHF_PPO_MINIBATCH, (double)CHF_PPO_VALUE_WEIGHT,
        (double)CHF_PPO_BELIEF_WEIGHT, CHF_PPO_MAX_NORM);
    const ChfTrainingSettings *response = &chf_response_settings;
    if (*facts[RESPONSE] != '\0') {
        chf_prose_say(
            text,
            _("To see how far a policy could be exploited, a fresh network of its size was trained "
              "against it for %s games (learning rate = %g; entropy bonus = %g; batch = %ld; "
              "epochs "
              "= %ld; clip range = %g; lambda = %g), and its payoff was compared with the actual "
              "opponent’s on %s new scenarios. This did not affect the policy."),
            facts[RESPONSE], response->learning_rate, response->entropy, (long)response->batch,
            (long)response->epochs, response->clip, response->gae_lambda, facts[TRIAL]);
    }
}

static void say_curriculum(GString *text, const ChfDesign *design) {
    GPtrArray *values[N_FACTS];
    for (int i = 0; i < N_FACTS; i++) {
        values[i] = chf_alternatives_new();
    }
    for (guint i = 0; i < design->conditions->len; i++) {
        if (chf_condition_trains(design->conditions->pdata[i])) {
            note_plan(values, design->conditions->pdata[i]);
        }
    }
    g_auto(GStrv) facts = g_new0(char *, N_FACTS + 1);
    for (int i = 0; i < N_FACTS; i++) {
        facts[i] = chf_alternatives_join(values[i]);
        g_ptr_array_unref(values[i]);
    }
    say_stages(text, design, facts);
    say_method(text, facts);
}

void chf_methods_say_training(GString *text, const ChfDesign *design, const ChfTally *total) {
    gboolean has_learners = FALSE;
    gboolean take_turns = FALSE;
    for (guint i = 0; i < design->conditions->len; i++) {
        const ChfCondition *condition = design->conditions->pdata[i];
        has_learners |= condition->n_policies > 0;
        take_turns |= condition->n_policies > 1;
    }
    if (!has_learners) {
        return;
    }
    chf_prose_say(text, "%s",
                  _("A learner was no language model, but a network with two hidden layers of tanh "
                    "units, which saw only what its side knew and drew its moves from the chances "
                    "that it gave them."));
    say_given(text, design);
    ChfPlan plan = chf_plan_count_trainings(design);
    if (plan.trainings > 0) {
        say_curriculum(text, design);
        chf_prose_say(text,
                      total->trained < plan.trainings
                          ? _("The training is unfinished, after %'ld games in all.")
                          : _("Training took %'ld games in all. They are in no result, and every "
                              "policy was kept as it stood at the end, with no selection."),
                      (long)total->trained_games);
    }
    chf_prose_say(text, "%s",
                  take_turns ? _("A condition’s policies played its runs in rotation, and learned "
                                 "nothing from them.")
                             : _("Policies learned nothing from the runs."));
}
