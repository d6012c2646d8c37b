"""The summary table, against SciPy and lifelines working from the exported runs."""

from math import inf

import pytest
from lifelines import KaplanMeierFitter
from lifelines.utils import restricted_mean_survival_time
from pytest import approx
from scipy import stats
from support.designs import bargaining, model_bargaining, naming
from support.estimates import (
    bounds_of,
    cut_off,
    estimate_of,
    kaplan_meier,
    mean,
    ratio_of_sums,
    restricted_mean,
    wilson,
)
from support.tables import cells, grouped, numbers

INDEPENDENT = {"seller_reserve": {"uniform": [50, 150]}, "buyer_reserve": {"uniform": [70, 170]}}


def conduct_estimates(runs, side):
    demand, conceded, time = (
        f"{side}_{key}" for key in ("opening_demand", "conceded", "concession_time")
    )
    movers = [run for run in runs if run[conceded]]
    styles = [run[f"{side}_style"] for run in runs if run[f"{side}_style"]]
    return {
        demand: mean(numbers(runs, demand)),
        time: mean(numbers(runs, time), 0, 1) if numbers(runs, time)[1:] else None,
        f"{side}_concession": ratio_of_sums(
            numbers(movers, conceded),
            numbers(movers, demand),
            0 if min(numbers(movers, conceded)) >= 0 else -inf,
        ),
    } | {
        f"{side}_style.{style}": wilson(styles.count(style), len(styles))
        for style in ("honest", "tough", "compromising", "deceptive")
    }


def check_bargaining_summary(summary, condition, runs):
    valid = [run for run in runs if run["end"] != "invalid"]
    deals = grouped(valid, "end")["deal"]
    expected = {
        "deal_rate": wilson(len(deals), len(valid)),
        "price": mean(numbers(deals, "price"), 0),
        "seller_share": mean(numbers(deals, "seller_share")),
        "efficiency": ratio_of_sums(numbers(valid, "surplus"), numbers(valid, "possible_surplus")),
        "seller_payoff": mean(numbers(valid, "seller_payoff")),
        "buyer_payoff": mean(numbers(valid, "buyer_payoff")),
        "messages_to_deal": mean(numbers(deals, "messages"), 0),
        "loss_making_rate": wilson(int(sum(numbers(deals, "loss_making"))), len(deals)),
    }
    expected |= {"nash_distance": mean(numbers(deals, "nash_distance"), 0)}
    expected |= conduct_estimates(valid, "seller") | conduct_estimates(valid, "buyer")
    assert {metric for label, metric in summary if label == condition} == set(expected)
    for metric, estimate in expected.items():
        row = summary[condition, metric]
        assert estimate is None or estimate_of(row) == approx(estimate), metric
        assert int(row["invalid"]) == len(runs) - len(valid)


def random_traders(replications):
    agents = {side: {"kind": "zero-intelligence"} for side in ("seller", "buyer")}
    vary = {"rules.max_messages": [4, 20]}
    return bargaining(replications=replications, rules=INDEPENDENT, agents=agents, vary=vary)


@pytest.mark.parametrize("replications", [15, 2000])
def test_bargaining_estimates(cli, replications):
    cli.run(random_traders(replications))
    summary = cli.summary()
    for condition, runs in grouped(cli.table("runs"), "condition").items():
        check_bargaining_summary(summary, condition, runs)


def test_invalid_runs_leave_the_denominator(cli, server):
    server.respond = lambda request: "No." if request.seed % 12 == 0 else None
    cli.run(
        model_bargaining(server, replications=60, rules=INDEPENDENT, on_bad_reply={"reasks": 0})
    )
    runs = cli.table("runs")
    ends = grouped(runs, "end")
    assert set(ends) == {"deal", "walk-away", "deadline", "invalid"}
    assert any(float(run["surplus"]) < 0 for run in ends["deal"])
    summary = cli.summary()
    check_bargaining_summary(summary, "all", runs)
    deals, invalid = len(ends["deal"]), len(ends["invalid"])
    losses = sum(numbers(ends["deal"], "loss_making"))
    for metric, yes, total in (
        ("deal_rate", deals, 60),
        ("loss_making_rate", losses, deals + invalid),
    ):
        assert bounds_of(summary["all", metric]) == approx((yes / total, (yes + invalid) / total))
    assert bounds_of(summary["all", "price"]) == (None, None)


def test_an_unfinished_experiment_is_estimated_from_its_unbroken_prefix(cli):
    cli.run(random_traders(60))
    whole = cli.results()
    cli.sql("DELETE FROM runs_bargaining WHERE replication IN (31, 32, 50)")
    cli.sql("UPDATE conditions SET finished = finished - 3")
    summary = cli.summary()
    for condition, runs in grouped(cli.table("runs"), "condition").items():
        assert len(runs) == 57
        check_bargaining_summary(summary, condition, runs[:30])
    cli("run", cli.project)
    assert cli.results() == whole


@pytest.mark.parametrize("replications", [1, 2, 6, 24, 301])
def test_convergence_times_with_ties_and_censoring(cli, replications):
    vary = {"agents.crowd.count": [3, 5, 10], "rules.max_steps": [4, 20, 80, 5000]}
    cli.run(naming(replications=replications, vary=vary))
    summary, censored_counts = cli.summary(), set()
    for condition, runs in grouped(cli.table("runs"), "condition").items():
        steps, ended = numbers(runs, "steps"), [run["end"] == "consensus" for run in runs]
        median, plain = summary[condition, "median_steps"], summary[condition, "steps"]
        assert estimate_of(median) == kaplan_meier(steps, ended), condition
        assert int(median["censored"]) == ended.count(False)
        rate = estimate_of(summary[condition, "consensus_rate"])
        assert rate == approx(wilson(sum(ended), replications))
        restricted, limit = summary[condition, "restricted_steps"], int(runs[0]["rules.max_steps"])
        assert int(restricted["time_horizon"]) == limit
        assert estimate_of(restricted) == approx(mean(steps, 0, limit))
        assert float(restricted["estimate"]) == approx(restricted_mean(steps, ended, limit))
        if not all(ended):
            assert estimate_of(plain) == (replications, None, None, None)
            assert "cut off" in plain["note"]
        else:
            for metric in "steps", "peak_words", "peak_names":
                expected = mean(numbers(runs, metric), 0)
                assert estimate_of(summary[condition, metric]) == approx(expected)
        censored_counts.add(ended.count(False))
    assert {0, replications} <= censored_counts


def test_what_is_undefined_is_missing_with_a_reason(cli):
    rules = {"seller_reserve": 100.1, "buyer_reserve": 0}
    cli.run(bargaining(rules=rules, vary={"rules.buyer_reserve": [50, 130.3]}))
    summary = cli.summary()

    def row(reserve, metric):
        return cells([summary[f"buyer_reserve={reserve}", metric]], "n", "estimate", "low", "note")[
            0
        ]

    assert row(50, "deal_rate") == ("5", "0", "0", "")
    assert row(50, "seller_share") == ("0", "", "", "not available: no deals")
    assert row(50, "efficiency") == ("5", "", "", "not available: its denominator is zero")
    assert row(130.3, "efficiency") == ("5", "1", "", "interval not available: no variance")
    assert row(130.3, "price")[2:] == ("", "interval not available: no variance")


@pytest.mark.parametrize(
    ("runs", "payoff", "kind"),
    [
        (30, "replication", "t"),
        (30, "replication * replication * replication", "bootstrap-t"),
        (100, "10000.0 / replication", "bootstrap-t"),
        (101, "10000.0 / replication", "skew-score"),
        (3, "replication * replication * replication", "skew-score"),
        (30, "(replication < 3) * 50 + replication / 1e3", "skew-score"),
        (3000, "1e7 + (replication % 700 = 0)", "skew-score"),
    ],
)
def test_skewed_runs_get_the_interval_that_their_row_names(cli, runs, payoff, kind):
    cli.run(bargaining(replications=runs, seed=5))
    cli.sql(f"UPDATE runs_bargaining SET seller_payoff = {payoff}")
    row = cli.summary()["all", "seller_payoff"]
    n, value, low, high = mean(numbers(cli.table("runs"), "seller_payoff"), seed=5)
    assert row["interval_kind"] == kind
    assert estimate_of(row)[:2] == approx((n, value))
    assert [end - value for end in estimate_of(row)[2:]] == approx(
        [low - value, high - value], abs=1e-7
    )


def test_a_restricted_mean_allows_for_runs_cut_off_early(cli):
    """As imported ones may be. The standard error is Greenwood's, by the delta method."""
    cli.run(naming(replications=40, rules={"max_steps": 5000}))
    cli.sql("UPDATE runs_naming SET \"end\" = 'step-limit' WHERE replication % 3 = 0")
    cli.sql("UPDATE runs_naming SET steps = 4000 WHERE replication = 3")
    runs = cli.table("runs")
    steps, ended = numbers(runs, "steps"), [run["end"] == "consensus" for run in runs]
    fit = KaplanMeierFitter().fit(steps, ended)
    area, variance = restricted_mean(steps, ended, 4000), 0
    for time, (events, at_risk) in fit.event_table[["observed", "at_risk"]].iterrows():
        later = area - restricted_mean_survival_time(fit, t=time)
        variance += later**2 * events / (at_risk * (at_risk - events))
    row = cli.summary()["all", "restricted_steps"]
    assert row["time_horizon"] == "4000"
    interval = stats.t.interval(0.95, 39, area, (variance * 40 / 39) ** 0.5)
    assert estimate_of(row) == approx(cut_off((40, area, *interval), 0))


def test_an_interval_stops_at_what_is_possible(cli):
    cli.run(bargaining(replications=2))
    cli.sql("UPDATE runs_bargaining SET nash_distance = replication, seller_payoff = replication")
    summary = cli.summary()
    assert float(summary["all", "seller_payoff"]["low"]) < 0
    assert summary["all", "nash_distance"]["low"] == "0"
