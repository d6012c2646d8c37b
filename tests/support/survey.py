"""Estimates from a stratified or plain sample of used-car runs, by NumPy and SciPy."""

import numpy as np
from scipy import optimize, stats

from support.skew import Z, corrected, is_skewed, skew_score
from support.tables import column

PRIOR = {"peach": 0.15, "medium": 0.55, "lemon": 0.3}


class Survey:
    """Each method takes a value for every valid run, which is NaN outside the domain."""

    def __init__(self, runs, stratified):
        self.runs = [run for run in runs if run["end"] != "invalid"]
        types = self.text("car_type")
        self.strata = [types == name for name in PRIOR] if stratified else [types != ""]
        shares = PRIOR.values() if stratified else [1]
        self.weights = sum(
            s * share / s.sum() for s, share in zip(self.strata, shares, strict=True)
        )

    def text(self, name):
        return np.array(column(self.runs, name))

    def values(self, name):
        return np.array([cell or "nan" for cell in self.text(name)], float)

    def is_(self, name, category):
        return np.where(self.text(name) == "", np.nan, self.text(name) == category)

    def variances(self, influences):
        scores = np.nan_to_num(self.weights * influences)
        return np.array([s.sum() * scores[s].var(ddof=1) for s in self.strata])

    def interval(self, estimate, influences, most_freedom=np.inf):
        inside = ~np.isnan(influences)
        parts = self.variances(influences)
        freedoms = np.array([max((s & inside).sum() - 1, 1) for s in self.strata])
        freedom = min(parts.sum() ** 2 / (parts**2 / freedoms).sum(), most_freedom)
        return (
            inside.sum(),
            estimate,
            *stats.t.interval(0.95, freedom, estimate, parts.sum() ** 0.5),
        )

    def ratio(self, x, y, shares=False):
        total = np.nansum(self.weights * y)
        ratio = np.nansum(self.weights * x) / total
        by_t = self.interval(ratio, (x - ratio * y) / total)
        return corrected(by_t, self.weights * x, self.weights * y, 1, shares, self.strata)

    def mean(self, x):
        return self.ratio(x, x * 0 + 1)

    def proportion(self, x):
        inside = ~np.isnan(x)
        parts = [s & inside for s in self.strata if (s & inside).any()]
        total = self.weights[inside].sum()
        w = np.array([self.weights[part].sum() / total for part in parts])
        n = np.array([part.sum() for part in parts])
        p = np.array([x[part].mean() for part in parts])
        if len(parts) == 1:
            test = stats.binomtest(int(x[inside].sum()), n[0])
            return n[0], p[0], *test.proportion_ci(method="wilson")
        fitted = np.full(len(x), np.nan)
        for part, share in zip(parts, p, strict=True):
            fitted[part] = share
        mix = Z * self.variances((fitted - w @ p) / total).sum() ** 0.5
        critical = Z**2 * (n.sum() - 1) / (n.sum() - len(parts))
        below, above = (np.hypot(score_margin(w, n, q, critical), mix) for q in (p, 1 - p))
        return n.sum(), w @ p, max(w @ p - below, 0), min(w @ p + above, 1)

    def slope(self, x, y):
        """HC3 is the change in the slope when each run is left out in turn."""
        inside = np.flatnonzero(~np.isnan(x + y))

        def fit(rows):
            return np.polyfit(x[rows], y[rows], 1, w=self.weights[rows] ** 0.5)[0]

        slope, changes = fit(inside), np.full(len(x), np.nan)
        changes[inside] = [slope - fit(inside[inside != row]) for row in inside]
        freedom = bell_mccaffrey(x[inside], self.weights[inside])
        if len(self.strata) > 1:
            by_t = self.interval(slope, changes / self.weights, freedom)
            error = self.variances(changes / self.weights).sum() ** 0.5
        else:
            error = np.nansum(changes**2) ** 0.5
            by_t = len(inside), slope, *stats.t.interval(0.95, freedom, slope, error)
        parts = [changes[s & ~np.isnan(changes)] for s in self.strata]
        centred = np.concatenate([part - part.mean() for part in parts if len(part)])
        return skew_score(by_t, error, centred) if is_skewed(centred) else by_t


def bell_mccaffrey(x, weights):
    """Satterthwaite's degrees of freedom for HC3, from the eigenvalues of its quadratic form."""
    design = np.column_stack([x * 0 + 1, x]) * weights[:, None] ** 0.5
    solver = np.linalg.pinv(design)
    residual_maker = np.eye(len(x)) - design @ solver
    pulls = solver[1] * weights**0.5 / np.diag(residual_maker)
    roots = np.linalg.eigvalsh(residual_maker @ np.diag(pulls**2) @ residual_maker)
    return roots.sum() ** 2 / (roots**2).sum()


def score_margin(w, n, p, critical):
    """How far w·p can fall before Pearson's chi-square, at the likeliest proportions, rejects."""
    if w @ p == 0:
        return 0

    def likeliest(penalty):
        def cost(q, i):
            return penalty * w[i] * q - n[i] * (p[i] * np.log(q) + (1 - p[i]) * np.log1p(-q))

        options = {"bounds": (1e-12, 1 - 1e-12), "options": {"xatol": 1e-12}}
        return np.array(
            [optimize.minimize_scalar(cost, args=(i,), **options).x for i in range(len(p))]
        )

    def excess(penalty):
        q = likeliest(penalty)
        return (n * (p - q) ** 2 / (q * (1 - q))).sum() - critical

    return w @ (p - likeliest(optimize.brentq(excess, 1e-3, 1e4)))
