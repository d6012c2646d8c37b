"""Trains a seller with Chaffer and with Stable-Baselines3, on one core each, and prints the table.

All times are CPU seconds. Chaffer's are of the whole process, with its stored checkpoints and runs;
Stable-Baselines3's leave out its imports and the scoring of its policy.
"""

import json
import os
import sqlite3
import statistics
import subprocess
import sys
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

from timing import run

PEER = Path(__file__).resolve().parent / "peers" / "bargain_sb3.py"
SEEDS = 1, 2, 3
TARGET = 0.95  # of the surplus
BUDGETS = [round(4000 * 2 ** (i / 2)) for i in range(14)]
HIDDEN, BATCH, EPOCHS, RATE, ENTROPY = 32, 2048, 3, 0.003, 0.05
ENVS = 512

SAME = {
    "envs": ENVS,
    "n_steps": BATCH // ENVS,
    "hidden": HIDDEN,
    "batch_size": 256,
    "n_epochs": EPOCHS,
    "learning_rate": RATE,
    "ent_coef": ENTROPY,
    "gamma": 1,
    "anneal": True,
}
# The fewer and larger its updates, the less of PyTorch's time goes on overheads.
LARGE = SAME | {"batch_size": BATCH, "learning_rate": 0.01}


def ours(seed, games):
    learner = {
        "kind": "learner",
        "training_games": games,
        "training_seeds": 1,
        "response_games": 0,
        "hidden_units": HIDDEN,
        "batch_size": BATCH,
        "epochs": EPOCHS,
        "learning_rate": RATE,
        "entropy_bonus": ENTROPY,
    }
    rules = {
        "information": "full",
        "true_value": 50,
        "seller_reserve": {"uniform": [20, 40]},
        "buyer_reserve": {"uniform": [60, 120]},
    }
    agents = {"seller": learner, "buyer": {"kind": "time-dependent", "exponent": 1}}
    design = {"game": "bargaining", "seed": seed, "replications": 1000}
    cpu, _, _ = run(design | {"rules": rules, "agents": agents}, "learn.chaffer", "--jobs", 1)
    with closing(sqlite3.connect("learn.chaffer")) as project:
        [(steps,)] = project.execute("SELECT decisions FROM trainings")
        query = "SELECT sum(seller_payoff) / sum(possible_surplus) FROM runs_bargaining"
        [(share,)] = project.execute(query)
    return {"steps": steps, "cpu_s": cpu, "share": share}


def train_ours(seed):
    return (ours(seed, games) for games in BUDGETS)


def train_theirs(settings, untrained, seed):
    command = [sys.executable, PEER, json.dumps(settings), *map(str, [seed, *BUDGETS])]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as peer:
        try:
            for line in peer.stdout:
                figures = json.loads(line)
                assert abs(figures["untrained"] - untrained) < 0.04, "the two play different games"
                yield figures
        finally:
            peer.terminate()


def reach_target(train):
    """Medians over seeds, of the shortest training whose policy is good enough."""
    firsts = []
    for seed in SEEDS:
        with closing(train(seed)) as trainings:
            firsts.append(next(each for each in trainings if each["share"] >= TARGET))
    rate = statistics.median(each["steps"] / each["cpu_s"] for each in firsts)
    return rate, *(statistics.median(each[key] for each in firsts) for key in ("steps", "cpu_s"))


def main():
    untrained = ours(1, 1)["share"]
    long = [ours(seed, 200_000) for seed in SEEDS]
    our_rate = statistics.median(each["steps"] / each["cpu_s"] for each in long)
    _, our_steps, our_time = reach_target(train_ours)
    print(f"| PPO | Steps a second | Ratio | Steps to {TARGET:.0%} | Time to it | Ratio |")
    print("|-|-|-|-|-|-|")
    print(f"| Chaffer | {our_rate:,.0f} | | {our_steps:,} | {our_time:.2f} s | |", flush=True)
    peers = {"the same settings": SAME, "one large minibatch": LARGE, "its defaults": {}}
    for name, settings in peers.items():
        rate, steps, time = reach_target(partial(train_theirs, settings, untrained))
        speed = f"{rate:,.0f} | {our_rate / rate:.1f}"
        reach = f"{steps:,} | {time:.2f} s | {time / our_time:.1f}"
        print(f"| Stable-Baselines3, {name} | {speed} | {reach} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main()
