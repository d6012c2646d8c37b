"""Bargaining over bundles, from its manual page. The theory is found by trying every bundle."""

import itertools
import math
from fractions import Fraction

from pytest import approx

from support.tables import number

ATTRIBUTES = {
    "breed": ["crossbred", "Hereford", "Angus"],
    "delivery": ["pickup", "to depot", "to farm"],
    "health guarantee": ["none", "3 months", "1 year"],
    "weight": ["light", "medium", "heavy"],
}
SIDES = ("seller", "buyer")


def pairs(text):
    return dict(pair.split("=") for pair in text.split("; "))


def spell(bundle):
    return "; ".join(f"{name}={option}" for name, option in sorted(bundle.items()))


class Table:
    """What each side has at stake in one run."""

    def __init__(self, run, rules):
        self.attributes = rules.get("attributes", ATTRIBUTES)
        self.base = {side: Fraction(run[f"{side}_base"]) for side in SIDES}
        self.amounts = {}
        for side, sign in zip(SIDES, (-1, 1), strict=True):
            for name, weight in pairs(run[f"{side}_weights"]).items():
                for place, option in enumerate(self.attributes[name]):
                    x = place / (len(self.attributes[name]) - 1)
                    shape = x + sign * rules.get("curvature", 0.5) * x * (1 - x)
                    cents = math.floor(
                        Fraction(round(100 * float(weight)) * shape) + Fraction(1, 2)
                    )
                    self.amounts[side, name, option] = Fraction(cents, 100)
        self.bundles = [
            dict(zip(self.attributes, options, strict=True))
            for options in itertools.product(*self.attributes.values())
        ]
        self.best = max(map(self.surplus, self.bundles))

    def reserve(self, side, bundle):
        return self.base[side] + sum(self.amounts[side, *item] for item in bundle.items())

    def surplus(self, bundle):
        return self.reserve("buyer", bundle) - self.reserve("seller", bundle)

    def payoffs(self, bundle, price):
        seller, buyer = (float(self.reserve(side, bundle)) for side in SIDES)
        return price - seller, buyer - price

    def nash_point(self):
        """Each bundle's product of payoffs is a parabola in the price, with its top midway."""
        points = [
            self.payoffs(each, float(sum(self.reserve(side, each) for side in SIDES)) / 2)
            for each in self.bundles
            if self.surplus(each) > 0
        ]
        return max(points, key=math.prod)


def settle(moves, rules):
    """The bundle and price that the moves agree on, or None."""
    standing = {}
    for move in moves:
        side = move["agent"]
        other = standing.get(SIDES[side == "seller"])
        offer = move["bundle"], number(move["price"])
        deal = None
        if move["action"] == "accept":
            assert offer == other
            deal = offer
        elif move["action"] == "offer" and other and other[0] == offer[0]:
            assert offer != other
            if (offer[1] < other[1]) == (side == "seller"):
                midway = rules.get("crossing_price", "midpoint") == "midpoint"
                deal = offer[0], (offer[1] + other[1]) / 2 if midway else other[1]
        if deal or move["action"] == "walk":
            assert move is moves[-1]
            return deal
        standing[side] = offer
    return None


def check_deal(run, table, bundle, price):
    payoffs, surplus = table.payoffs(bundle, price), table.surplus(bundle)
    efficient = [each for each in table.bundles if table.surplus(each) == table.best]
    settled = sum(any(each[name] == bundle[name] for each in efficient) for name in bundle)
    expected = {
        "price": price,
        "seller_reserve": float(table.reserve("seller", bundle)),
        "buyer_reserve": float(table.reserve("buyer", bundle)),
        "surplus": float(surplus),
        "seller_share": payoffs[0] / surplus if surplus > 0 else None,
        "loss_making": int(min(payoffs) < 0),
        "pareto_optimal": int(surplus == max(0, table.best)),
        "efficient_attributes": settled / len(bundle),
        "frontier_distance": None,
        "nash_distance": None,
    }
    if table.best > 0:
        shortfall = (float(table.best) - sum(payoffs)) / 2
        expected["frontier_distance"] = math.dist(payoffs, [each + shortfall for each in payoffs])
        expected["nash_distance"] = math.dist(payoffs, table.nash_point())
    assert {key: number(run[key]) for key in expected} == approx(expected, abs=1e-9)


def check_run(run, moves, rules):
    """Returns the run's Table."""
    table = Table(run, rules)
    assert table.surplus(pairs(run["efficient_bundle"])) == table.best
    assert number(run["possible_surplus"]) == float(max(0, table.best))
    for move in moves:
        if move["action"] != "walk":
            told = [number(move[f"{side}_payoff"]) for side in SIDES]
            assert told == approx(table.payoffs(pairs(move["bundle"]), number(move["price"])))
    deal = settle(moves, rules)
    assert (run["end"] == "deal") == (deal is not None)
    gains = (0, 0)
    if deal:
        assert run["bundle"] == deal[0]
        check_deal(run, table, pairs(deal[0]), deal[1])
        gains = table.payoffs(pairs(deal[0]), deal[1])
    else:
        assert number(run["surplus"]) == 0
        for key in "bundle", "seller_reserve", "pareto_optimal", "nash_distance":
            assert run[key] == ""
    messages = int(run["messages"])
    discount = rules.get("discount", 1) ** max(0, messages - 2)
    for side, gain in zip(SIDES, gains, strict=True):
        payoff = gain * discount - rules.get("message_cost", 0) * messages
        assert number(run[f"{side}_payoff"]) == approx(payoff)
    return table
