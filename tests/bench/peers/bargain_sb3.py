"""A seller trained by Stable-Baselines3's PPO, on one thread, against a time-dependent buyer.

The game, the 28 inputs, the 64 masked options and the network are those of Chaffer's learner. The
environment is one NumPy computation over all its games, so that PPO and not Python is measured.
Imports and the scoring of the policy are not timed.

Usage: bargain_sb3.py SETTINGS SEED GAMES..., where SETTINGS is a JSON object of PPO's arguments,
with "envs", "hidden" and "anneal". It trains up to each number of games in turn, and prints a JSON
line at each. One that anneals its rates starts again for each, as Chaffer does.
"""

import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import json
import sys
import time

import numpy as np
import torch
from gymnasium import spaces
from stable_baselines3 import PPO
from stable_baselines3.common.policies import ActorCriticPolicy
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.vec_env import VecEnv

INPUTS, OPTIONS, TURNS = 28, 64, 5
ACCEPT, WALK, FIRST_PRICE = 0, 1, 4
SHARES = np.concatenate([np.arange(33) / 32, [1.1, 1.25, 1.45, 1.7, 2, 2.4, 3]])
MARKUPS = 1.02 ** np.arange(1, OPTIONS - FIRST_PRICE - len(SHARES) + 1)
BIDS = np.array([0.5, 2 / 3, 5 / 6, 1, 1])  # the buyer's replies, as shares of its reserve
MEAN_SURPLUS = 60
SCORED_GAMES = 4000


def clock_inputs(turn):
    inputs = np.zeros(INPUTS, np.float32)
    inputs[3] = inputs[16] = 1  # it knows the buyer's reserve, and it opens
    inputs[4] = inputs[6] = turn > 0  # both sides have made an offer
    inputs[17], inputs[22] = turn / (turn + 4), (9 - 2 * turn) / 10
    inputs[18 + turn] += turn < 4
    if turn > 0:
        inputs[28 - turn] = 1
    return inputs


CLOCK = np.array([clock_inputs(turn) for turn in range(TURNS)])


class Cattle(VecEnv):
    """An observation is the inputs and then the mask."""

    render_mode = None

    def __init__(self, n, seed):
        seen = spaces.Box(-3, 3, (INPUTS + OPTIONS,), np.float32)
        super().__init__(n, seen, spaces.Discrete(OPTIONS))
        self.random, self.rows, self.games = np.random.default_rng(seed), np.arange(n), 0
        self.cost, self.worth, self.turn = np.zeros(n), np.zeros(n), np.zeros(n, int)
        self.own, self.bid, self.bid_before = np.zeros((3, n))
        self.prices = np.full((n, OPTIONS), np.nan)
        self.infos = [{} for _ in range(n)]

    def deal(self, new):
        n = np.count_nonzero(new)
        cost, worth = self.random.uniform(20, 40, n), self.random.uniform(60, 120, n)
        self.cost[new], self.worth[new], self.turn[new] = cost, worth, 0
        self.own[new] = self.bid[new] = self.bid_before[new] = np.nan
        ladder = worth[:, None] - (1 - SHARES) * (worth - cost)[:, None]
        self.prices[new, FIRST_PRICE : -len(MARKUPS)] = ladder

    def observe(self):
        cost, bid, zone = self.cost, self.bid, self.worth - self.cost
        self.prices[:, -len(MARKUPS) :] = bid[:, None] * MARKUPS
        seen = np.empty((self.num_envs, INPUTS + OPTIONS), np.float32)
        inputs = seen[:, :INPUTS]
        inputs[:] = CLOCK[self.turn]
        inputs[:, 1] = 2 * zone / (self.worth + cost)
        inputs[:, 5] = inputs[:, 12] = (bid - cost) / zone
        inputs[:, 7] = (self.own - cost) / zone
        inputs[:, 13] = np.sign(bid - cost)
        inputs[:, 14] = 4 * (bid - self.bid_before) / zone
        inputs[np.isnan(inputs)] = 0
        np.clip(inputs, -3, 3, out=inputs)
        seen[:, INPUTS:] = (self.prices >= cost[:, None] - 1e-9) & ~(self.prices <= bid[:, None])
        seen[:, INPUTS + ACCEPT], seen[:, INPUTS + WALK] = self.turn > 0, 1
        return seen

    def reset(self):
        self.deal(np.ones(self.num_envs, bool))
        return self.observe()

    def step_async(self, actions):
        self.actions = actions

    def step_wait(self):
        ask, reply = self.prices[self.rows, self.actions], self.worth * BIDS[self.turn]
        accepts, is_accepted = self.actions == ACCEPT, ask <= reply
        price = np.where(accepts, self.bid, np.where(is_accepted, ask, self.cost))
        rewards = (price - self.cost) / MEAN_SURPLUS
        ended = accepts | is_accepted | (self.actions == WALK) | (self.turn == TURNS - 1)
        self.own, self.bid, self.bid_before = ask, reply, self.bid
        self.turn += 1
        self.games += np.count_nonzero(ended)
        self.deal(ended)
        return self.observe(), rewards, ended, self.infos

    def get_attr(self, name, indices=None):
        return [getattr(self, name)] * self.num_envs

    def env_is_wrapped(self, wrapper, indices=None):
        return [False] * self.num_envs

    def close(self):
        pass

    set_attr = env_method = None


class Trunk(BaseFeaturesExtractor):
    """Two layers that the policy and the value share; or none, to leave SB3 its own."""

    def __init__(self, space, hidden):
        super().__init__(space, hidden or INPUTS)
        nn = torch.nn
        layers = [nn.Linear(INPUTS, hidden), nn.Tanh(), nn.Linear(hidden, hidden), nn.Tanh()] if hidden else []
        self.layers = nn.Sequential(*layers)

    def forward(self, seen):
        self.barred = seen[:, INPUTS:] == 0
        return self.layers(seen[:, :INPUTS])


class MaskedPolicy(ActorCriticPolicy):
    def _get_action_dist_from_latent(self, latent):
        logits = self.action_net(latent).masked_fill(self.features_extractor.barred, -1e8)
        return self.action_dist.proba_distribution(action_logits=logits)


def score(model):
    """The seller's share of all the surplus, in new games."""
    games = Cattle(SCORED_GAMES, 0)
    seen, playing, earned = games.reset(), np.ones(SCORED_GAMES, bool), 0
    surplus = (games.worth - games.cost).sum()
    while playing.any():
        seen, rewards, ended, _ = games.step(model.predict(seen)[0])
        earned += MEAN_SURPLUS * rewards[playing].sum()
        playing &= ~ended
    return earned / surplus


def new_model(settings, seed):
    arguments = dict(settings)
    games, hidden = Cattle(arguments.pop("envs", 1), seed), arguments.pop("hidden", 0)
    network = {"features_extractor_class": Trunk, "features_extractor_kwargs": {"hidden": hidden}}
    network |= {"net_arch": []} if hidden else {}
    model = PPO(MaskedPolicy, games, policy_kwargs=network, seed=seed, device="cpu", **arguments)
    return model, model._setup_learn(sys.maxsize)[1]


def main():
    settings, seed, marks = json.loads(sys.argv[1]), int(sys.argv[2]), map(int, sys.argv[3:])
    torch.set_num_threads(1)
    torch.distributions.Distribution.set_default_validate_args(False)
    anneals, model = settings.pop("anneal", False), None
    for mark in marks:
        if anneals or model is None:
            model, callback = new_model(settings, seed)
            games, untrained, seconds = model.env, score(model), 0
        began = time.process_time()
        # PPO.learn()'s own loop, but counted in games.
        while games.games < mark:
            if anneals:
                vigour = 1 - games.games / mark
                model.lr_schedule = lambda _, rate=settings["learning_rate"] * vigour: rate
                model.ent_coef = settings["ent_coef"] * vigour
            model.collect_rollouts(games, callback, model.rollout_buffer, model.n_steps)
            model.train()
        seconds += time.process_time() - began
        figures = {"steps": model.num_timesteps, "cpu_s": seconds, "share": score(model)}
        print(json.dumps(figures | {"untrained": untrained}), flush=True)


if __name__ == "__main__":
    main()
