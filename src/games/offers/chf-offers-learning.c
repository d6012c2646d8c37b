#include "games/offers/chf-offers-learning.h"

#include "core/chf-error.h"
#include "core/chf-learner.h"
#include "games/offers/chf-offers-tactics.h"
#include "learn/chf-policy-json.h"

gboolean chf_offers_equip_learners(const ChfCondition *condition, GError **error) {
    for (const ChfGroup *group = condition->groups; group < condition->groups + condition->n_groups;
         group++) {
        if (group->learner == NULL) {
            continue;
        }
        JsonObject *set = ((const ChfLearnerAgent *)group->params)->policy;
        g_autoptr(GError) failure = NULL;
        GPtrArray *given =
            set != NULL ? chf_policies_from_json(set, condition, group->role, &failure) : NULL;
        if (failure != NULL) {
            g_autofree char *path = g_strconcat("agents.", group->name, ".policy", NULL);
            return chf_refuse_key(error, path, "%s", failure->message);
        }
        chf_learner_equip(group->learner, given, (GDestroyNotify)chf_policy_free);
    }
    return TRUE;
}

static Outlook see(const Haggle *haggle, ChfSight *sight) {
    Outlook outlook = haggle->hooks->look(haggle);
    chf_outlook_see(&outlook, sight);
    if (haggle->hooks->see != NULL) {
        haggle->hooks->see(haggle, &outlook, sight);
    }
    return outlook;
}

void chf_offers_arena_start(gpointer state, ChfRunStreams streams, gint64 ordinal, int usurped) {
    Haggle *haggle = state;
    haggle->usurped = usurped;
    chf_haggle_start_from(haggle, streams, ordinal);
    haggle->hooks->draw(state);
}

int chf_offers_arena_next(gpointer state, ChfSight *sight) {
    const Haggle *haggle = state;
    for (const Party *party = NULL; (party = chf_haggle_next(haggle)) != NULL;) {
        if (party->group->learner != NULL || (int)haggle->mover == haggle->usurped) {
            see(haggle, sight);
            return (int)haggle->mover;
        }
        haggle->hooks->play_script(state);
    }
    return CHF_NO_SIDE;
}

guint chf_offers_arena_play(gpointer state, const ChfAct *act) {
    const Haggle *haggle = state;
    Outlook outlook = haggle->hooks->look(state);
    Turn turn = chf_outlook_move(&outlook, act->options[HEAD_MOVE]);
    if (turn.action == ACTION_OFFER &&
        haggle->parties[other_side(haggle->mover)].group->model != NULL) {
        turn.price = chf_tactic_round_for_reader(&outlook.position, turn.price);
    }
    return 1U << HEAD_MOVE | haggle->hooks->play(state, turn, act);
}

static void sum_up(const Haggle *haggle, const ChfOutcome *outcome, ChfEpisode *episode) {
    for (Side side = 0; side < N_SIDES; side++) {
        episode->payoff[side] = outcome->values[COLUMN_SELLER_PAYOFF + side].number;
    }
    episode->amount[GAUGE_DEALS] = outcome->end == END_DEAL;
    episode->out_of[GAUGE_DEALS] = 1;
    if (haggle->hooks->sum_up != NULL) {
        haggle->hooks->sum_up(haggle, outcome->values, episode);
    }
}

void chf_offers_arena_finish(gpointer state, ChfEpisode *episode) {
    const Haggle *haggle = state;
    ChfOutcome outcome = {0};
    haggle->condition->game->finish(state, &outcome);
    sum_up(haggle, &outcome, episode);
}

void chf_offers_play_learner(Haggle *haggle) {
    const Party *party = &haggle->parties[haggle->mover];
    const ChfPolicy *policy = chf_learner_policy(party->group->learner, haggle->policy);
    if (policy == NULL) {
        haggle->end = CHF_END_INVALID;
        return;
    }
    ChfSight sight;
    ChfAct act;
    see(haggle, &sight);
    ChfStream step =
        chf_stream_branch(haggle->streams.agents, chf_haggle_step(haggle, haggle->mover));
    chf_policy_act(policy, &sight, chf_stream_branch(step, party->kit.n_purchases), &act);
    chf_offers_arena_play(haggle, &act);
}

typedef struct {
    Haggle *haggle;
    const ChfExampleSink *sink;
    const ChfEpisode *episode;
    gboolean damaged;
} Replay;

static Turn turn_of(const ChfMove *move) {
    if (chf_offers_is_purchase(move)) {
        return (Turn){.action = ACTION_PURCHASE,
                      .tool = chf_choices_find(chf_offers_tools, move->action)};
    }
    return (Turn){.action = chf_choices_find(chf_offers_actions, move->action),
                  .price = move->values[MOVE_PRICE].number};
}

/* Skipped turns are not handed over, and show as gaps in the steps. */
static void replay_move(const ChfMove *move, gpointer data) {
    Replay *self = data;
    Haggle *haggle = self->haggle;
    while (haggle->end == STILL_PLAYING && chf_haggle_step(haggle, haggle->mover) < move->step) {
        haggle->hooks->replay(haggle, (Turn){.action = ACTION_SKIP, .price = NAN}, NULL, NULL);
    }
    Side side = haggle->mover;
    const Party *party = &haggle->parties[side];
    self->damaged |= haggle->end != STILL_PLAYING || !g_str_equal(move->agent, party->label->str);
    if (self->damaged) {
        return;
    }
    ChfExample example = {.truth = self->episode->truth[side]};
    Outlook outlook = see(haggle, &example.sight);
    Turn turn = turn_of(move);
    self->damaged = turn.action == ACTION_PURCHASE
                        ? !can_buy(&outlook.position, turn.tool)
                        : turn.action != ACTION_WALK && !isfinite(turn.price);
    if (self->damaged) {
        return;
    }
    int option = chf_outlook_nearest(&outlook, &example.sight, &turn);
    example.options[HEAD_MOVE] = (guint8)MAX(option, 0);
    example.used = (guint)(option >= 0) << HEAD_MOVE;
    haggle->hooks->replay(haggle, turn, move, &example);
    if (example.used != 0) {
        self->sink->func((int)side, move->agent, &example, self->sink->data);
    }
}

/* It plays the run again, with the buyer's seat usurped so that no script's beliefs colour its
 * view. */
gboolean chf_offers_read_examples(const ChfCondition *condition, const ChfOutcome *outcome,
                                  const ChfExampleSink *sink, ChfEpisode *episode) {
    const ChfGame *game = condition->game;
    if (condition->imported > 0) {
        return TRUE;
    }
    Haggle *haggle = game->state_new(condition);
    haggle->usurped = BUYER;
    game->start(haggle, outcome->replication, NULL);
    sum_up(haggle, outcome, episode);
    Replay replay = {haggle, sink, episode,
                     haggle->reserve[SELLER] != outcome->values[COLUMN_SELLER_RESERVE].number};
    /* A stored offer does not say whether it was chosen, or repeated after a failure. */
    gboolean whole = outcome->values[COLUMN_REPEATED].number > 0 ||
                     game->read_moves(condition, outcome, &(ChfMoveSink){replay_move, &replay});
    game->state_free(haggle);
    return whole && !replay.damaged;
}
