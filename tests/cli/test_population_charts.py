"""What the charts and summaries of populations show, and the numbers behind them."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from support.cli import BAD_INPUT
from support.designs import naming
from support.estimates import estimate_of, kaplan_meier, mean, ratio_of_sums, wilson
from support.tables import column, grouped, number, numbers

SIZE = "agents.crowd.count"
TIMES = {"consensus_rate", "median_steps", "steps", "restricted_steps", "peak_words", "peak_names"}


def slope_of(row):
    return tuple(number(row[key]) for key in ("slope", "slope_low", "slope_high"))


def fit(sizes, times, log_errors, runs):
    x = np.log(sizes)
    slope = stats.linregress(x, np.log(times)).slope
    parts = ((x - x.mean()) / (len(x) * x.var()) * log_errors) ** 2
    freedom = parts.sum() ** 2 / (parts**2 / (runs - 1)).sum()
    return slope, *stats.t.interval(0.95, freedom, slope, np.sqrt(parts.sum()))


def figure(cli, chart, **expected):
    return cli("figure", cli.project, "naming", chart, "-o", "figure.svg", **expected)


def test_scaling_is_of_means_while_no_run_is_cut_off(cli):
    sizes = [5, 12, 40]
    vary = {SIZE: sizes, "agents.crowd.pi": [0.8, 1]}
    cli.run(naming(replications=12, vary=vary))
    runs = grouped(cli.table("runs"), "condition")
    lines = grouped(cli.table("scaling"), "line")
    assert len(lines) == 2
    for line in lines.values():
        assert len(set(column(line, "agents.crowd.pi"))) == 1
        steps = [numbers(runs[row["condition"]], "steps") for row in line]
        means = np.mean(steps, axis=1)
        for row, own in zip(line, steps, strict=True):
            assert row["statistic"] == "mean"
            assert estimate_of(row) == approx(mean(own, 0))
            assert slope_of(row) == approx(fit(sizes, means, stats.sem(steps, 1) / means, 12))
    figure(cli, "time-vs-size")


def test_scaling_is_of_medians_once_one_is(cli):
    cli.run(naming(replications=40, rules={"max_steps": 350}, vary={SIZE: [5, 10, 20, 60]}))
    runs = grouped(cli.table("runs"), "condition")
    *fitted, unconverged = cli.table("scaling")
    assert (unconverged["estimate"], unconverged["more_than"]) == ("", "350")
    assert 0 < int(fitted[-1]["censored"]) < 20
    for row in fitted:
        own = runs[row["condition"]]
        ended = [run["end"] == "consensus" for run in own]
        assert estimate_of(row) == kaplan_meier(numbers(own, "steps"), ended)
    widths = np.log(np.divide(numbers(fitted, "high"), numbers(fitted, "low")))
    expected = fit([5, 10, 20], numbers(fitted, "estimate"), widths / 2 / stats.norm.isf(0.025), 40)
    assert slope_of(unconverged) == approx(expected)
    assert (unconverged["statistic"], unconverged["slope_points"]) == ("median", "3")


def test_what_has_no_meaning_is_left_out_or_refused_with_the_reason(cli):
    cli.run(naming(vary={"rules.interaction": [False, True]}))
    rows = grouped(cli.table("summary"), "condition")
    assert column(rows["interaction=false"], "metric") == ["lone_consensus"]
    assert set(column(rows["interaction=true"], "metric")) == TIMES
    for chart, reason in {
        "time-vs-size": "no factor changes the number of agents",
        "time-vs-temperature": "no factor changes the agents’ mean temperature",
        "tipping": "no agent is committed",
        "pi-phi": "every listener follows the minimal rule",
        "winners": "no name prior",
        "agreement-within": "no communities",
    }.items():
        assert reason in figure(cli, chart, status=BAD_INPUT).errors
    refusal = cli("export", cli.project, "naming", "scaling", status=BAD_INPUT)
    assert "no factor changes the number of agents" in refusal.errors
    assert list(cli.files()) == ["study.chaffer"]


@pytest.mark.parametrize("replications", [1, 6])
def test_verdict_rates_always_have_an_interval(cli, replications):
    cli.run(naming(replications=replications, agents={"crowd": {"count": 30, "phi": 0.2}}))
    runs, summary = cli.table("runs"), cli.summary()
    for metric, kind in ("pi", "known"), ("phi", "unknown"):
        yeses, verdicts = numbers(runs, f"{kind}_yes"), numbers(runs, f"{kind}_verdicts")
        row, pooled = summary["all", metric], wilson(int(sum(yeses)), int(sum(verdicts)))
        if metric == "phi" and replications > 1:
            n, estimate, low, high = ratio_of_sums(yeses, verdicts)
            assert estimate_of(row) == approx(
                (n, estimate, min(low, pooled[2]), max(high, pooled[3]))
            )
            assert row["note"] == ""
        else:
            assert estimate_of(row) == approx((replications, *pooled[1:]))
            assert "decisions as independent" in row["note"]
    figure(cli, "pi-phi")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("network", "sizes", "slope"), [("complete", [50, 100, 1000], 1.3), ("ring", [25, 50, 100], 3)]
)
def test_known_slopes(cli, network, sizes, slope):
    cli.run(naming(replications=200, rules={"network": {"kind": network}}, vary={SIZE: sizes}))
    assert slope_of(cli.table("scaling")[0])[0] == approx(slope, rel=0.05)
