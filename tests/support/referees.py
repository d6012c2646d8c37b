"""The games' rules, written apart from the engine, to check exported runs against their moves."""

import math
import unicodedata
from collections import Counter

from pytest import approx

from support.tables import number

OTHER = {"seller": "buyer", "buyer": "seller"}


def opener_of(run, opener):
    if opener == "alternate":
        return "seller" if int(run["replication"]) % 2 else "buyer"
    return opener


def check_bargain(
    run, moves, max_messages=10, opener="seller", crossing_price="midpoint", stakes=(0, 0)
):
    """`stakes` are what the seller and the buyer are paid besides their gains from trade."""
    side, offers, end, price = opener_of(run, opener), {}, None, None
    for step, move in enumerate(moves, 1):
        assert end is None
        assert (int(move["step"]), move["agent"]) == (step, run[f"{side}_agent"])
        standing, named = offers.get(OTHER[side]), number(move["price"])
        if move["action"] == "walk":
            assert named is None
            end = "walk-away"
        elif move["action"] == "accept":
            assert named == standing is not None
            end, price = "deal", standing
        else:
            offers[side] = named
            if len(offers) == 2 and offers["buyer"] >= offers["seller"]:
                end = "deal"
                price = (named + standing) / 2 if crossing_price == "midpoint" else standing
        side = OTHER[side]
    assert len(moves) <= max_messages if end else len(moves) == max_messages

    low, high = float(run["seller_reserve"]), float(run["buyer_reserve"])
    deal = end == "deal"
    expected = {
        "messages": len(moves),
        "price": price,
        "seller_share": (price - low) / (high - low) if deal and high > low else None,
        "seller_payoff": approx((price - low if deal else 0) + stakes[0]),
        "buyer_payoff": approx((high - price if deal else 0) + stakes[1]),
        "surplus": high - low if deal else 0,
        "possible_surplus": max(0, high - low),
        "loss_making": int(not low <= price <= high) if deal else None,
    }
    assert run["end"] == (end or "deadline")
    assert {key: number(run[key]) for key in expected} == expected


def fold(name):
    return unicodedata.normalize("NFKC", name).casefold().strip()


class Population:
    """`initial_names` has each agent's label, with its starting name or None."""

    def __init__(self, initial_names):
        self.held = {agent: set() for agent in initial_names}
        self.preferred = {}
        for agent, name in initial_names.items():
            if name is not None:
                self.learn(agent, fold(name))

    def learn(self, agent, name):
        self.held[agent].add(name)
        self.preferred.setdefault(agent, name)

    def play(self, move):
        speaker, listener, name = move["agent"], move["listener"], fold(move["name"])
        assert speaker != listener
        assert move["action"] == ("say" if self.held[speaker] else "invent")
        if not self.held[speaker]:
            self.learn(speaker, name)
        assert name in self.held[speaker]
        success = name in self.held[listener]
        assert move["success"] == str(int(success))
        if success:
            for agent in speaker, listener:
                self.held[agent], self.preferred[agent] = {name}, name
        else:
            self.learn(listener, name)
        return success

    def measure(self):
        holders = Counter(name for names in self.held.values() for name in names)
        words = holders.total()
        entropy = -sum(n / words * math.log2(n / words) for n in holders.values())
        return {
            "consensus": max(Counter(self.preferred.values()).values(), default=0) / len(self.held),
            "names": len(holders),
            "words": words,
            "entropy": entropy if words else None,
        }

    def agrees(self):
        first, *rest = self.held.values()
        return len(first) == 1 and all(names == first for names in rest)


def members(group, count, initial_name=None):
    labels = [group] if count == 1 else [f"{group}#{n + 1}" for n in range(count)]
    return dict.fromkeys(labels, initial_name)


def check_naming(run, moves, series, initial_names, max_steps=None):
    population = Population(initial_names)
    steps = int(run["steps"])
    played = {int(move["step"]): move for move in moves}
    samples = {int(row["step"]): row for row in series}
    assert len(played) == len(moves) == steps - int(run["skipped"])
    assert len(samples) == len(series) and max(samples) == steps

    history, successes = [population.measure()], []
    for step in range(1, steps + 1):
        assert not population.agrees()
        if step in played:
            successes.append(population.play(played[step]))
        history.append(population.measure())
        if step in samples:
            rate = sum(successes) / len(successes) if successes else None
            expected = history[-1] | {"success_rate": rate}
            assert {key: number(samples[step][key]) for key in expected} == approx(expected)
            successes = []

    assert int(run["peak_words"]) == max(measures["words"] for measures in history)
    assert int(run["peak_names"]) == max(measures["names"] for measures in history)
    if int(run["skipped"]) > 0.05 * steps:
        assert (run["end"], run["winner"]) == ("invalid", "")
    elif population.agrees():
        assert run["end"] == "consensus"
        assert {fold(run["winner"])} == set(population.preferred.values())
    else:
        assert (run["end"], steps, run["winner"]) == ("step-limit", max_steps, "")
