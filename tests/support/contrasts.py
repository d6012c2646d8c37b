"""Differences as SciPy and lifelines give them: the effect, its interval and p."""

import numpy as np
from lifelines import KaplanMeierFitter
from lifelines.statistics import logrank_test
from lifelines.utils import median_survival_times, restricted_mean_survival_time
from scipy import optimize, stats

from support.tables import number

Z = stats.norm.isf(0.025)


def contrast_of(row):
    return tuple(number(row[key]) for key in ("effect", "low", "high", "p"))


def from_error(effect, error, freedom):
    p = 2 * stats.t.sf(abs(effect) / error, freedom)
    return effect, *stats.t.interval(0.95, freedom, effect, error), p


def paired_t(own, other):
    test = stats.ttest_rel(own, other)
    return np.mean(own) - np.mean(other), *test.confidence_interval(), test.pvalue


def welch(own, other):
    test = stats.ttest_ind(own, other, equal_var=False)
    return np.mean(own) - np.mean(other), *test.confidence_interval(), test.pvalue


def partly_paired_t(own, other):
    """Each side is a dict from replications to values."""

    def pulls(side):
        mean, n = np.mean(list(side.values())), len(side)
        return {key: (x - mean) / np.sqrt(n * (n - 1)) for key, x in side.items()}, (n - 1) / n

    (a, a_share), (b, b_share) = pulls(own), pulls(other)
    parts = [
        ([a[key] - b[key] for key in a.keys() & b], (a_share + b_share) / 2),
        ([a[key] for key in a.keys() - b], a_share),
        ([b[key] for key in b.keys() - a], b_share),
    ]
    parts = [(np.sum(np.square(part)), len(part) * share) for part, share in parts if part]
    variance = sum(part for part, _ in parts)
    freedom = variance**2 / sum(part**2 / degrees for part, degrees in parts)
    effect = np.mean(list(own.values())) - np.mean(list(other.values()))
    return from_error(effect, np.sqrt(variance), freedom)


def paired_ratios(own, other):
    """Each side is its numerators and its denominators."""
    ratios = [np.sum(x) / np.sum(y) for x, y in (own, other)]
    a, b = (
        (np.array(x) - ratio * np.array(y)) / np.mean(y)
        for (x, y), ratio in zip((own, other), ratios, strict=True)
    )
    return from_error(ratios[0] - ratios[1], stats.sem(a - b), len(a) - 1)


def paired_slopes(own, other):
    """Each side is its x and its y. HC3 influences, and Bell and McCaffrey's degrees of freedom."""

    def fit(x, y):
        design = np.column_stack([np.ones(len(x)), x])
        solver = np.linalg.pinv(design)
        residual_maker = np.eye(len(x)) - design @ solver
        weights = solver[1] / np.diag(residual_maker)
        form = residual_maker * weights**2
        freedom = np.trace(form) ** 2 / np.trace(form @ form)
        return stats.linregress(x, y).slope, weights * (residual_maker @ y), freedom

    (a, a_pulls, a_freedom), (b, b_pulls, b_freedom) = fit(*own), fit(*other)
    return from_error(a - b, np.linalg.norm(a_pulls - b_pulls), (a_freedom + b_freedom) / 2)


def mcnemar(own, other):
    """Tango's interval is found from the likelihood itself, and not from its closed form."""
    gained = sum(a > b for a, b in zip(own, other, strict=True))
    lost = sum(a < b for a, b in zip(own, other, strict=True))
    n = len(own)

    def score(shift):
        def slope(q):
            return gained / (q + shift) + lost / q - 2 * (n - gained - lost) / (1 - 2 * q - shift)

        least, most = max(0, -shift) + 1e-13, (1 - shift) / 2 - 1e-13
        q = least if slope(least) < 0 else optimize.brentq(slope, least, most, xtol=1e-14)
        return (gained - lost - n * shift) / np.sqrt(n * (2 * q + shift * (1 - shift)))

    effect = (gained - lost) / n
    low = optimize.brentq(lambda shift: score(shift) - Z, -0.999, effect)
    high = optimize.brentq(lambda shift: score(shift) + Z, effect, 0.999)
    return effect, low, high, stats.binomtest(gained, gained + lost).pvalue


def newcombe(own, other, correlation=0, level=0.95):
    (a, a_low, a_high), (b, b_low, b_high) = (
        (np.mean(side), *stats.binomtest(sum(side), len(side)).proportion_ci(level, "wilson"))
        for side in (own, other)
    )

    def join(x, y):
        return np.sqrt(x * x + y * y - 2 * correlation * x * y)

    return a - b, a - b - join(a - a_low, b_high - b), a - b + join(a_high - a, b - b_low)


def fisher(own, other):
    table = [[sum(side), len(side) - sum(side)] for side in (own, other)]
    return *newcombe(own, other), stats.fisher_exact(table).pvalue


def restricted_means(own, other, horizon):
    """Each side is its times and whether each ended; none is cut off before the horizon."""
    a, b = (
        restricted_mean_survival_time(KaplanMeierFitter().fit(*side), horizon)
        for side in (own, other)
    )
    _, low, high, _ = welch(np.minimum(own[0], horizon), np.minimum(other[0], horizon))
    return a - b, low, high, logrank_test(own[0], other[0], own[1], other[1]).p_value


def medians(own, other):
    """Zou and Donner's interval, from those of the two Kaplan-Meier medians."""

    def fit(side):
        curve = KaplanMeierFitter().fit(*side)
        return curve.median_survival_time_, *median_survival_times(curve.confidence_interval_).iloc[
            0
        ]

    (a, a_low, a_high), (b, b_low, b_high) = fit(own), fit(other)
    low, high = a - b - np.hypot(a - a_low, b_high - b), a - b + np.hypot(a_high - a, b - b_low)
    return a - b, low, high, logrank_test(own[0], other[0], own[1], other[1]).p_value
