"""A tournament's estimates, worked out anew from its table of runs."""

import itertools
from collections import defaultdict

import numpy as np
import pytest
from scipy import stats

from support.tables import grouped, number

ROLES = "seller", "buyer"


class League:
    """`runs` are those of one tournament, with whole replications. `mix` gives each car type's
    true share, where they were stratified."""

    def __init__(self, runs, mix=None):
        n = max(int(run["replication"]) for run in runs)
        self.stake = np.zeros(n)
        self.strata = np.zeros(n, object)
        self.mix = mix or {0: 1}
        self.payoffs = defaultdict(lambda: np.zeros(n))  # by seller, buyer, opener and role
        for run in runs:
            place = int(run["replication"]) - 1
            for role in ROLES:
                game = run["seller"], run["buyer"], run["rules.opener"], role
                self.payoffs[game][place] = float(run[f"{role}_payoff"] or 0)
            if run["end"] != "invalid":
                self.stake[place] = float(run["possible_surplus"])
                self.strata[place] = run["car_type"] if mix else 0

    def gain(self, role, seller=None, buyer=None):
        """The role's mean payoff in each replication, over the games of those who are named."""
        chosen = [
            payoffs
            for (sells, buys, _, paid), payoffs in self.payoffs.items()
            if paid == role and seller in (None, sells) and buyer in (None, buys)
        ]
        return np.mean(chosen, axis=0)

    def score(self, board, entrant):
        roles = ROLES if board == "both" else [board]
        return np.mean([self.gain(role, **{role: entrant}) for role in roles], axis=0)

    def edge(self, one, other):
        own = self.gain("seller", one, other) + self.gain("buyer", other, one)
        theirs = self.gain("buyer", one, other) + self.gain("seller", other, one)
        return (own - theirs) / 2

    def share(self, payoffs):
        """Cochran's combined ratio estimator, with Satterthwaite's degrees of freedom."""
        parts = [(weight, self.strata == name) for name, weight in self.mix.items()]
        stake = sum(weight * self.stake[inside].mean() for weight, inside in parts)
        ratio = sum(weight * payoffs[inside].mean() for weight, inside in parts) / stake
        residuals = (payoffs - ratio * self.stake) / stake
        variances = np.array([(w * stats.sem(residuals[inside])) ** 2 for w, inside in parts])
        if variances.sum() < 1e-20:
            return ratio, None, None
        counts = np.array([inside.sum() for _, inside in parts])
        freedom = variances.sum() ** 2 / (variances**2 / (counts - 1)).sum()
        return ratio, *stats.t.interval(0.95, freedom, ratio, np.sqrt(variances.sum()))


def close_to(row, *keys):
    return pytest.approx(tuple(number(row[key]) for key in keys), abs=1e-9)


def board(ranking, role):
    return [row for row in ranking if row["role"] == role]


def check_ranking(league, ranking):
    for role, rows in grouped(ranking, "role").items():
        scores = [league.score(role, row["entrant"]) for row in rows]
        for row, score in zip(rows, scores, strict=True):
            assert league.share(score) == close_to(row, "score", "low", "high")
        for place, (row, below) in enumerate(itertools.pairwise(rows)):
            lead = league.share(scores[place] - scores[place + 1])
            assert lead == close_to(row, "lead", "lead_low", "lead_high")
            assert lead[0] > -1e-9 and row["next"] == below["entrant"]
            assert lead[1] is None or row["leads"] == str(int(lead[1] > 0))


def check_pairings(league, pairings):
    for row in pairings:
        gain = league.gain(row["role"], row["seller"], row["buyer"])
        assert league.share(gain) == close_to(row, "score", "low", "high")
