"""The summary table, against SciPy and lifelines working from the exported runs."""

import pytest
from pytest import approx
from support.designs import bargaining, model_bargaining, naming
from support.estimates import estimate_of, kaplan_meier, ratio_of_sums, student, wilson
from support.tables import cells, grouped, numbers

INDEPENDENT = {"seller_reserve": {"uniform": [50, 150]}, "buyer_reserve": {"uniform": [70, 170]}}


def conduct_estimates(runs, side):
    demand, conceded, time = (
        f"{side}_{key}" for key in ("opening_demand", "conceded", "concession_time")
    )
    movers = [run for run in runs if run[conceded]]
    styles = [run[f"{side}_style"] for run in runs if run[f"{side}_style"]]
    return {
        demand: student(numbers(runs, demand)),
        time: student(numbers(runs, time)) if numbers(runs, time)[1:] else None,
        f"{side}_concession": ratio_of_sums(numbers(movers, conceded), numbers(movers, demand)),
    } | {
        f"{side}_style.{style}": wilson(styles.count(style), len(styles))
        for style in ("honest", "tough", "compromising", "deceptive")
    }


def check_bargaining_summary(summary, condition, runs):
    valid = [run for run in runs if run["end"] != "invalid"]
    deals = grouped(valid, "end")["deal"]
    expected = {
        "deal_rate": wilson(len(deals), len(valid)),
        "price": student(numbers(deals, "price")),
        "seller_share": student(numbers(deals, "seller_share")),
        "efficiency": ratio_of_sums(numbers(valid, "surplus"), numbers(valid, "possible_surplus")),
        "seller_payoff": student(numbers(valid, "seller_payoff")),
        "buyer_payoff": student(numbers(valid, "buyer_payoff")),
        "messages_to_deal": student(numbers(deals, "messages")),
        "loss_making_rate": wilson(int(sum(numbers(deals, "loss_making"))), len(deals)),
    }
    expected |= {"nash_distance": student(numbers(deals, "nash_distance"))}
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
    check_bargaining_summary(cli.summary(), "all", runs)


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
        median, mean = summary[condition, "median_steps"], summary[condition, "steps"]
        assert estimate_of(median) == kaplan_meier(steps, ended), condition
        assert int(median["censored"]) == ended.count(False)
        rate = estimate_of(summary[condition, "consensus_rate"])
        assert rate == approx(wilson(sum(ended), replications))
        if not all(ended):
            assert estimate_of(mean) == (replications, None, None, None)
            assert "cut off" in mean["note"]
        else:
            for metric in "steps", "peak_words", "peak_names":
                expected = student(numbers(runs, metric))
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
    assert row(50, "seller_share") == ("0", "", "", "no runs to estimate from")
    assert row(50, "efficiency") == ("5", "", "", "its denominator is zero")
    assert row(130.3, "efficiency") == ("5", "1", "", "no variance")
    assert row(130.3, "price")[2:] == ("", "no variance")
