"""Split and reweighted estimates, against NumPy and SciPy working run by run from the export."""

import numpy as np
import pytest
from pytest import approx
from support.estimates import bounds_of, cut_off, estimate_of, wilson
from support.survey import PRIOR, Survey
from support.tables import column, number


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
