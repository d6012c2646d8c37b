"""The rule for skewed runs in docs/statistics.md, run by run, on Chaffer's own resamples."""

import numpy as np
from scipy import optimize, stats

RESAMPLES = 999
Z = stats.norm.isf(0.025)


def mix(z):
    z = (z ^ z >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ z >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return z ^ z >> np.uint64(31)


def random_at(stream, index):
    step = np.array(index, np.uint64, ndmin=1) + np.uint64(1)
    return mix(stream + step * np.uint64(0x9E3779B97F4A7C15))


def branch(stream, index):
    return random_at(mix(stream ^ np.uint64(0x6368616666657221)), index)


def resamples(seed, stratum, size):
    """A row of places for each resample, as core/chf-random.h draws them."""
    stream = np.array([seed], np.uint64)
    for byte in b"scenario\0bootstrap\0":
        stream = branch(stream, byte)
    streams = branch(branch(stream, range(RESAMPLES)), stratum)
    bits = random_at(streams[:, None], range(size))
    return ((bits >> np.uint64(32)) * np.uint64(size) >> np.uint64(32)).astype(int)


def ratio_and_error(strata):
    """Each stratum is its runs' weighted x and y, along the last axis."""
    total = sum(y.sum(-1) for _, y in strata)
    ratio = sum(x.sum(-1) for x, _ in strata) / total
    residuals = [x - np.expand_dims(ratio, -1) * y for x, y in strata]
    return ratio, np.sqrt(sum(d.shape[-1] * d.var(-1, ddof=1) for d in residuals)) / abs(total)


def bootstrap_t(strata, seed):
    ratio, error = ratio_and_error(list(strata.values()))
    places = {index: resamples(seed, index, len(x)) for index, (x, _) in strata.items()}
    with np.errstate(all="ignore"):
        ratios, errors = ratio_and_error(
            [(x[places[index]], y[places[index]]) for index, (x, y) in strata.items()]
        )
        pivots = np.sort(np.nan_to_num((ratios - ratio) / errors, posinf=1e99, neginf=-1e99))
    return ratio - pivots[-25] * error, ratio - pivots[24] * error


def is_skewed(influences):
    return abs(stats.skew(influences)) / len(influences) ** 0.5 > 0.1


def skew_score(estimate, error, influences):
    """Solves the test's equation numerically, and keeps t's limits."""
    n, value, low, high = estimate
    growth = stats.moment(influences, 3) / stats.moment(influences, 2)

    def excess(step):
        return step**2 - ((high - value) / error) ** 2 * (error**2 + growth * step)

    below, above = (optimize.brentq(excess, 0, far * error, xtol=1e-14) for far in (-1e4, 1e4))
    return n, value, min(low, value + below), max(high, value + above)


def effective_wilson(share, sizes):
    n = sizes.sum() ** 2 / (sizes**2).sum()
    return sorted(np.roots([1 + Z**2 / n, -2 * share - Z**2 / n, share**2]))


def corrected(estimate, x, y, seed, shares=False, groups=None):
    """`x` and `y` are weighted, and NaN outside the domain. `groups` masks each stratum."""
    n, value, low, high = estimate
    if low is None:
        return estimate
    x, y = np.array(x, float), np.array(y, float)
    inside = ~np.isnan(x)
    parts = x[inside & (y > 0)] / y[inside & (y > 0)] if shares else np.array([0.5])
    nothing, whole = (abs(parts - end) <= 1e-9 for end in (0, 1))
    if (nothing | whole).all() and min(nothing.sum(), whole.sum()) <= 4:
        return n, value, *effective_wilson(value, y[inside])
    strata = {}
    for index, group in enumerate(groups or [inside]):
        # The runs outside the domain come last.
        rows = np.concatenate([np.flatnonzero(group & part) for part in (inside, ~inside)])
        if (group & inside).any():
            strata[index] = np.nan_to_num(x[rows]), np.nan_to_num(y[rows])
    residuals = [x - value * y for x, y in strata.values()]
    influences = np.concatenate([d - d.mean() for d in residuals]) / np.nansum(y)
    if not is_skewed(influences):
        return estimate
    if max(map(len, residuals)) <= 100:
        lowest, highest = bootstrap_t(strata, seed)
        if max(value - lowest, highest - value) <= 4 * (high - value):
            own = (lowest, highest) if shares else (min(low, lowest), max(high, highest))
            return n, value, *own
    return skew_score(estimate, ratio_and_error(list(strata.values()))[1], influences)
