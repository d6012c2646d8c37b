"""A tournament's estimates, worked out anew from its table of runs."""

import itertools
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pytest
from scipy import stats

from support.tables import grouped, number

ROLES = "seller", "buyer"


@dataclass
class Linear:
    """An estimate, each replication's pull on it, and which had a part in it."""

    value: float
    pulls: np.ndarray
    counted: np.ndarray

    def __sub__(self, other):
        return Linear(
            self.value - other.value, self.pulls - other.pulls, self.counted | other.counted
        )


def mean_of(parts):
    if not parts or any(part is None for part in parts):
        return None
    values, pulls, counted = zip(*((p.value, p.pulls, p.counted) for p in parts), strict=True)
    return Linear(np.mean(values), np.mean(pulls, axis=0), np.any(counted, axis=0))


class League:
    """`runs` are those of one tournament, with whole replications. `mix` gives each car type's
    true share, where they were stratified."""

    def __init__(self, runs, mix=None, strict=False):
        n = max(int(run["replication"]) for run in runs)
        self.strata = np.full(n, None, object)
        self.mix = mix or {0: 1}
        self.stakes = defaultdict(lambda: np.full(n, np.nan))  # by seller, buyer and opener
        self.payoffs = defaultdict(lambda: np.zeros(n))  # by those and the role
        for run in runs:
            place = int(run["replication"]) - 1
            cell = run["seller"], run["buyer"], run.get("rules.opener")
            self.stakes[cell][place] = np.nan
            if run["end"] != "invalid":
                self.stakes[cell][place] = float(run["possible_surplus"])
                self.strata[place] = run["car_type"] if mix else 0
                for role in ROLES:
                    self.payoffs[cell, role][place] = float(run[f"{role}_payoff"])
        if strict:
            stake = np.ma.masked_invalid(list(self.stakes.values())).mean(axis=0).filled(np.nan)
            self.stakes = dict.fromkeys(self.stakes, stake)

    def ratio(self, cell, role):
        """Cochran's combined ratio estimator, over the condition's valid games."""
        payoffs, stakes = self.payoffs[cell, role], self.stakes[cell]
        parts = [(w, self.strata == name) for name, w in self.mix.items()]
        parts = [(w, inside & ~np.isnan(stakes), inside.sum()) for w, inside in parts]
        if not all(valid.any() for _, valid, _ in parts):
            return None
        stake = sum(w * stakes[valid].mean() for w, valid, _ in parts)
        ratio = sum(w * payoffs[valid].mean() for w, valid, _ in parts) / stake
        pulls = np.zeros(len(stakes))
        for w, valid, n in parts:
            residuals, m = (payoffs - ratio * stakes)[valid], valid.sum()
            unbiased = np.sqrt((n - 1) / n / m / max(m - 1, 1))
            pulls[valid] = w * (residuals - residuals.mean()) / stake * unbiased
        return Linear(ratio, pulls, ~np.isnan(stakes))

    def gain(self, role, seller=None, buyer=None):
        """The role's mean share, over the conditions of those who are named."""
        named = [c for c in self.stakes if seller in (None, c[0]) and buyer in (None, c[1])]
        return mean_of([share for cell in named if (share := self.ratio(cell, role))])

    def score(self, board, entrant):
        roles = ROLES if board == "both" else [board]
        return mean_of([self.gain(role, **{role: entrant}) for role in roles])

    def edge(self, one, other):
        own = mean_of([self.gain("seller", one, other), self.gain("buyer", other, one)])
        return own - mean_of([self.gain("buyer", one, other), self.gain("seller", other, one)])

    def share(self, linear):
        """With its interval, by Satterthwaite's degrees of freedom."""
        if linear is None:
            return None, None, None
        strata = [self.strata == name for name in self.mix]
        variances = np.array(
            [(linear.pulls[s] ** 2).sum() * s.sum() / (s.sum() - 1) for s in strata]
        )
        if variances.sum() < 1e-20:
            return linear.value, None, None
        counts = np.array([(linear.counted & inside).sum() for inside in strata])
        freedom = variances.sum() ** 2 / (variances**2 / np.maximum(counts - 1, 1)).sum()
        return linear.value, *stats.t.interval(
            0.95, freedom, linear.value, np.sqrt(variances.sum())
        )


def close_to(row, *keys):
    return pytest.approx(tuple(number(row[key]) for key in keys), abs=1e-9)


def board(ranking, role):
    return [row for row in ranking if row["role"] == role]


def check_ranking(league, ranking):
    for role, rows in grouped(ranking, "role").items():
        scores = [league.score(role, row["entrant"]) for row in rows]
        for row, score in zip(rows, scores, strict=True):
            assert league.share(score) == close_to(row, "score", "low", "high")
        for place, (row, below) in enumerate(
            itertools.pairwise(row for row in rows if row["rank"])
        ):
            lead = league.share(scores[place] - scores[place + 1])
            assert lead == close_to(row, "lead", "lead_low", "lead_high")
            assert lead[0] > -1e-9 and row["next"] == below["entrant"]
            assert lead[1] is None or row["leads"] == str(int(lead[1] > 0))


def check_pairings(league, pairings):
    for row in pairings:
        gain = league.gain(row["role"], row["seller"], row["buyer"])
        assert league.share(gain) == close_to(row, "score", "low", "high")
