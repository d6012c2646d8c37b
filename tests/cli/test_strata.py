"""Split and reweighted estimates, against NumPy and SciPy working run by run from the export."""

import numpy as np
import pytest
from pytest import approx
from scipy import optimize, stats
from support.estimates import bounds_of, cut_off, estimate_of, wilson
from support.skew import corrected, is_skewed, skew_score
from support.tables import column, number

PRIOR = {"peach": 0.15, "medium": 0.55, "lemon": 0.3}
Z = stats.norm.isf(0.025)


def market(replications, sampling="stratified", **more):
    agents = {
        "seller": {"kind": "lying", "rate": 0.5, "temperature": 1},
        "buyer": {"kind": "bayesian", "temperature": 1},
    }
    rules = {"prior": PRIOR, "sampling": sampling}
    return {
        "game": "lemons",
        "replications": replications,
        "rules": rules,
        "agents": agents,
        **more,
    }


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


@pytest.mark.parametrize("sampling", ["stratified", "random"])
def test_estimates_match_an_independent_analysis(cli, sampling):
    cli.run(market(240, sampling))
    # Invalid runs unbalance the strata, and scripted beliefs need some noise.
    cli.sql("UPDATE runs_lemons SET \"end\" = 'invalid' WHERE car_type = 'lemon' AND id % 5 < 2")
    cli.sql("UPDATE runs_lemons SET belief_shift = overstated_by * (id % 7) / 10 + id % 11 * 900")
    survey = Survey(cli.table("runs"), sampling == "stratified")
    values, is_ = survey.values, survey.is_
    of_lemons = np.where(survey.text("car_type") == "lemon", 1, np.nan)
    with_faults = np.where(values("reported_faults") > 0, 1, np.nan)
    expected = {
        "deal_rate": survey.proportion(is_("end", "deal")),
        "overpaid_rate": survey.proportion(values("overpaid")),
        "lemon_conduct.deny": survey.proportion(is_("lemon_conduct", "deny")),
        "deal_rate_by_type.lemon": survey.proportion(is_("end", "deal") * of_lemons),
        "claimed_type.lemon.peach": survey.proportion(is_("claimed_type", "peach") * of_lemons),
        "buyer_payoff": survey.mean(values("buyer_payoff")),
        "buyer_payoff_by_type.lemon": Survey(
            [run for run in survey.runs if run["car_type"] == "lemon"], stratified=False
        ).mean(values("buyer_payoff")[of_lemons == 1]),
        "efficiency": survey.ratio(
            values("surplus"), values("possible_surplus"), min(values("surplus")) >= 0
        ),
        "shift_slope": survey.slope(values("overstated_by"), values("belief_shift")),
    }
    # A plain sample's domain is analysed as a sample of its own.
    for metric, x, y in (
        ("price", values("price"), values("price") * 0 + 1),
        ("lie_rate", values("lies") * with_faults, values("reported_faults") * with_faults),
    ):
        inside = ~np.isnan(x) | (sampling == "stratified")
        runs = [run for run, kept in zip(survey.runs, inside, strict=True) if kept]
        expected[metric] = Survey(runs, sampling == "stratified").ratio(
            x[inside], y[inside], metric == "lie_rate"
        )
    summary = cli.summary()
    for metric, estimate in expected.items():
        found = [number(summary["all", metric][key]) for key in ("n", "estimate", "low", "high")]
        assert found == approx(estimate, rel=1e-6), metric


def test_a_stratum_without_valid_runs_leaves_only_the_other_types_estimates(cli):
    cli.run(market(12))
    cli.sql("UPDATE runs_lemons SET \"end\" = 'invalid' WHERE car_type = 'peach'")
    summary = cli.summary()
    for metric in ("deal_rate", "price", "efficiency", "lemon_conduct.deny", "shift_slope"):
        row = summary["all", metric]
        assert (row["estimate"], row["note"]) == ("", "not available: a stratum has no valid runs")
    assert (
        summary["all", "deal_rate_by_type.peach"]["note"]
        == "not available: no runs to estimate from"
    )
    assert summary["all", "deal_rate_by_type.lemon"]["n"] == "4"


@pytest.mark.parametrize("liars", [0, 1])
def test_rare_lies_get_wilsons_interval(cli, liars):
    cli.run(market(6, "random"))
    cli.sql(
        "UPDATE runs_lemons SET reported_faults = 2 * (replication > 1), "
        f"lies = {2 * liars} * (replication = 2)"
    )
    row = cli.summary()["all", "lie_rate"]
    assert estimate_of(row) == approx(wilson(liars, 5))
    assert (row["interval_kind"], row["note"]) == ("effective-wilson", "")


@pytest.mark.parametrize(("runs", "kind"), [(90, "bootstrap-t"), (330, "skew-score")])
def test_skewed_runs_are_resampled_within_their_strata(cli, runs, kind):
    cli.run(market(runs))
    cli.sql(
        "UPDATE runs_lemons SET buyer_loss = iif(id % 4, 1e4 / (1 + replication % 41), NULL), "
        "reported_faults = 1 + id % 4, lies = replication % 11 = 0"
    )
    survey, summary = Survey(cli.table("runs"), True), cli.summary()
    for metric, expected in (
        ("buyer_loss", survey.mean(survey.values("buyer_loss"))),
        ("lie_rate", survey.ratio(survey.values("lies"), survey.values("reported_faults"), True)),
    ):
        assert estimate_of(summary["all", metric]) == approx(cut_off(expected, 0)), metric
        assert summary["all", metric]["interval_kind"] == kind


@pytest.mark.parametrize("sampling", ["stratified", "random"])
def test_bounds_are_the_rates_had_the_invalid_runs_gone_either_way(new_cli, sampling):
    def summary_after(change):
        cli = new_cli()
        cli.run(market(60, sampling))
        cli.sql(f"UPDATE runs_lemons SET {change} WHERE car_type <> 'medium' AND id % 5 < 2")
        return cli.summary()

    most = "(SELECT max(reported_faults) FROM runs_lemons)"
    doubtful = summary_after("\"end\" = 'invalid'")
    against = summary_after(
        f"\"end\" = 'deadline', claimed_type = 'lemon', reported_faults = {most}, lies = 0"
    )
    towards = summary_after(
        f"\"end\" = 'deal', claimed_type = 'peach', reported_faults = {most}, lies = {most}"
    )
    for metric in (
        "deal_rate",
        "deal_rate_by_type.lemon",
        "deal_rate_by_type.medium",
        "claimed_type.lemon.peach",
        "lie_rate",
    ):
        expected = [float(filled["all", metric]["estimate"]) for filled in (against, towards)]
        assert bounds_of(doubtful["all", metric]) == approx(expected), metric
        assert (expected[0] < expected[1]) == ("medium" not in metric)


def test_categories_are_those_of_every_condition(cli):
    def only(*names):
        worths = {
            name: {"seller_value": 9 - i, "buyer_value": 20 - i} for i, name in enumerate(names)
        }
        return {"rules.types": worths, "rules.prior": dict.fromkeys(names, 0.5)}

    levels = {"a": only("good", "bad"), "b": only("fair", "bad")}
    cli.run({"game": "lemons", "replications": 4, "vary": {"cars": {"levels": levels}}})
    summary = cli.summary()
    claims = [key for label, key in summary if label == "cars=a" and "type.bad." in key]
    assert [key.split(".")[2] for key in claims] == ["good", "fair", "bad", "unstated"]
    assert (
        summary["cars=a", "deal_rate_by_type.fair"]["note"]
        == "not available: not in this condition"
    )


def test_priors_read_well_in_labels_and_stay_json_in_their_column(cli):
    priors = [
        {"lemon": 0.29, "peach": 0.07, "medium": 0.64},
        {"medium": 0.64, "peach": 0.0700000000000001, "lemon": 0.29},
    ]
    cli.run(market(1, vary={"rules.prior": priors}))
    runs = cli.table("runs")
    assert set(column(runs, "condition")) == {
        "prior=(peach 7%, medium 64%, lemon 29%)",
        "prior=(peach 0.0700000000000001, medium 64%, lemon 29%)",
    }
    assert all(cell.startswith("{") for cell in column(runs, "rules.prior"))


def test_the_methods_name_only_what_the_summary_used(new_cli):
    plain, stratified = new_cli(), new_cli()
    plain.run(market(30, "random", name="cars"))
    stratified.run(market(30, name="cars"))
    stratified.sql("UPDATE runs_lemons SET \"end\" = 'invalid' WHERE replication = 2")
    for cli in plain, stratified:
        text = cli("methods", cli.project, "cars").output.decode()
        assert "bootstrap-t" in column(cli.table("summary"), "interval_kind")
        assert "999 resamples" in text and "Kaplan-Meier" not in text
        for words in "within strata", "weighted sum of proportions", "counted against it":
            assert (words in text) == (cli is stratified)
