"""Estimates as SciPy and lifelines give them: n, the estimate, and its interval."""

import numpy as np
from lifelines import KaplanMeierFitter
from lifelines.utils import restricted_mean_survival_time
from scipy import stats

from support.skew import corrected
from support.tables import number


def estimate_of(row):
    return tuple(number(row[key]) for key in ("n", "estimate", "low", "high"))


def bounds_of(row):
    return number(row["bound_low"]), number(row["bound_high"])


def wilson(successes, n):
    return n, successes / n, *stats.binomtest(successes, n).proportion_ci(method="wilson")


def student(values):
    if len(set(values)) == 1:
        return len(values), values[0], None, None
    return len(values), np.mean(values), *stats.ttest_1samp(values, 0).confidence_interval()


def cut_off(estimate, least=-np.inf, most=np.inf):
    n, value, low, high = estimate
    return estimate if low is None else (n, value, max(low, least), min(high, most))


def mean(values, least=-np.inf, most=np.inf, seed=1):
    """As the summary has it: Student's interval, corrected where the runs are skewed."""
    ones = np.ones(len(values))
    shares = (least, most) == (0, 1)
    return cut_off(corrected(student(values), values, ones, seed, shares), least, most)


def ratio_by_t(x, y):
    """Cochran's ratio estimator."""
    ratio = x.sum() / y.sum()
    error = stats.sem(x - ratio * y) / y.mean()
    return len(x), ratio, *stats.t.interval(0.95, len(x) - 1, ratio, error)


def ratio_of_sums(numerators, denominators, least=-np.inf, seed=1):
    """Corrected likewise. It cannot pass 1, so nor does its interval."""
    x, y = np.array(numerators), np.array(denominators)
    return cut_off(corrected(ratio_by_t(x, y), x, y, seed, min(x) >= 0), least, 1)


def restricted_mean(times, ended, horizon):
    return restricted_mean_survival_time(KaplanMeierFitter().fit(times, ended), t=horizon)


def kaplan_meier(times, ended):
    fit = KaplanMeierFitter().fit(times, ended)
    survival, band = fit.survival_function_.iloc[:, 0], fit.confidence_interval_

    def first_at_half(curve):
        return next(iter(curve.index[curve <= 0.5 + 1e-12]), None)

    # Once all have ended the band is undefined. lifelines puts 0 there; R's survfit leaves it out.
    upper = band.iloc[:, 1][survival > 0]
    return len(times), first_at_half(survival), first_at_half(band.iloc[:, 0]), first_at_half(upper)
