"""Comparisons and power, against SciPy and lifelines working from the exported runs."""

import json
import subprocess

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from support import contrasts
from support.cli import BAD_INPUT, read_csv
from support.contrasts import contrast_of
from support.designs import bargaining, lemons, model_bargaining, naming
from support.programs import PATIENCE_SECONDS
from support.tables import grouped, number, numbers

SHORT, LONG = "max_messages=4", "max_messages=12"
FACTORS = {"rules.max_messages": [4, 8, 12], "rules.opener": ["buyer", "seller"]}


def traders(**keys):
    rules = {"seller_reserve": {"uniform": [50, 150]}, "buyer_reserve": {"uniform": [90, 190]}}
    agents = {side: {"kind": "zero-intelligence"} for side in ("seller", "buyer")}
    vary = {"rules.max_messages": [4, 12]}
    return bargaining(replications=80, rules=rules, agents=agents, vary=vary) | keys


def ask(cli, command, *options, experiment="cattle"):
    return read_csv(cli(command, cli.project, experiment, *options).output)


def by_metric(rows):
    return {row["metric"]: row for row in rows}


def deals(runs):
    return [int(run["end"] == "deal") for run in runs]


def by_replication(runs, column):
    return {run["replication"]: float(run[column]) for run in runs if run[column]}


def check(row, test, expected):
    assert row["test"] == test
    assert contrast_of(row) == approx(expected, rel=1e-6)


def check_against_summary(rows, summary):
    for row in rows:
        own, other = (summary[row[side], row["metric"]] for side in ("condition", "reference"))
        assert (row["n"], row["reference_n"]) == (own["n"], other["n"])
        if own["estimate"] and other["estimate"]:
            assert float(row["effect"]) == approx(float(own["estimate"]) - float(other["estimate"]))
        assert row["p"] or row["note"]


def test_shared_scenarios_are_paired_and_others_are_not(cli):
    cli.run(traders(name="other", seed=99))
    cli.run(traders(name="again", vary={"rules.max_messages": [4]}))
    cli.run(traders())
    runs = grouped(cli.table("runs"), "condition")
    long, short = runs[LONG], runs[SHORT]
    rows = by_metric(cli.table("comparisons"))
    check_against_summary(rows.values(), cli.summary())
    payoffs = [numbers(side, "seller_payoff") for side in (long, short)]
    check(rows["seller_payoff"], "paired-t", contrasts.paired_t(*payoffs))
    check(rows["deal_rate"], "mcnemar-exact", contrasts.mcnemar(deals(long), deals(short)))
    prices = [by_replication(side, "price") for side in (long, short)]
    check(rows["price"], "partly-paired-t", contrasts.partly_paired_t(*prices))
    assert int(rows["price"]["pairs"]) == len(prices[0].keys() & prices[1])
    gains = [(numbers(s, "surplus"), numbers(s, "possible_surplus")) for s in (long, short)]
    check(rows["efficiency"], "paired-t", contrasts.paired_ratios(*gains))

    same_seed = by_metric(ask(cli, "compare", "--with", "again", "--family", "all"))
    assert contrast_of(same_seed["seller_payoff"]) == contrast_of(rows["seller_payoff"])

    across = ask(cli, "compare", "--with", "other")
    assert all(row["condition"] == row["reference"] for row in across)
    rows, other = by_metric(across), grouped(cli.table("runs", "other"), "condition")[LONG]
    prices = [numbers(side, "price") for side in (long, other)]
    check(rows["price"], "welch-t", contrasts.welch(*prices))
    check(rows["deal_rate"], "fisher-exact", contrasts.fisher(deals(long), deals(other)))


def test_imported_games_are_never_paired(cli):
    cli.run(traders(replications=4))
    file = cli.folder / "people.csv"
    file.write_text(
        "price,seller_reserve,buyer_reserve\n90,50,150\n,50,150\n70,50,150\n95,50,150\n"
    )
    cli("import", cli.project, "people", file, "--game", "bargaining")
    row = ask(cli, "compare", "--with", "people", "--metric", "seller_payoff")[-1]
    own = numbers(grouped(cli.table("runs"), "condition")[LONG], "seller_payoff")
    check(row, "welch-t", contrasts.welch(own, [40, 0, 20, 45]))
    assert row["reference_played_by"] == "imported"


@pytest.mark.parametrize("own_scenarios", [True, False])
def test_a_person_is_paired_only_on_shared_scenarios(cli, own_scenarios):
    person = {"kind": "human", "own_scenarios": own_scenarios}
    levels = {"script": {}, "person": {"agents.buyer": person}}
    rules = {"true_value": {"uniform": [80, 120]}, "opener": "seller"}
    design = bargaining(rules=rules, vary={"who": {"levels": levels}})
    process = cli.start_run(design, "--play", stdin=subprocess.PIPE)
    process.communicate(b"accept\n\n" * 5, timeout=PATIENCE_SECONDS)
    runs = grouped(cli.table("runs"), "condition")
    (row,) = ask(cli, "compare", "--metric", "seller_payoff")
    sides = [numbers(runs[row[side]], "seller_payoff") for side in ("condition", "reference")]
    assert (row["n"], row["reference_n"]) == ("5", "5")
    if own_scenarios:
        check(row, "welch-t", contrasts.welch(*sides))
    else:
        check(row, "paired-t", contrasts.paired_t(*sides))


def test_invalid_runs_are_counted_and_a_gap_ends_the_prefix(cli):
    cli.run(traders())
    table = "runs_bargaining"
    first = cli.sql("SELECT min(id) FROM conditions")[0][0]
    cli.sql(f"DELETE FROM {table} WHERE id = ?", first << 32 | 61)
    cli.sql(f"UPDATE {table} SET end = 'invalid' WHERE id % 7 = 0")
    runs = grouped(cli.table("runs"), "condition")
    rows = by_metric(ask(cli, "compare"))
    check_against_summary(rows.values(), cli.summary())
    sides = runs[LONG], runs[SHORT][:60]
    valid = [[run for run in side if run["end"] != "invalid"] for side in sides]
    payoffs = [by_replication(side, "seller_payoff") for side in valid]
    check(rows["seller_payoff"], "partly-paired-t", contrasts.partly_paired_t(*payoffs))

    row = rows["deal_rate"]
    invalid = [len(side) - len(kept) for side, kept in zip(sides, valid, strict=True)]
    assert [int(row["invalid"]), int(row["reference_invalid"])] == invalid
    assert min(invalid) > 0
    worst = [np.mean(deals(side)) for side in sides]
    best = [np.mean([run["end"] in ("deal", "invalid") for run in side]) for side in sides]
    bounds = number(row["bound_low"]), number(row["bound_high"])
    assert bounds == approx((worst[0] - best[1], best[0] - worst[1]))
    assert rows["seller_payoff"]["bound_low"] == ""
    a, b = ({run["replication"]: int(run["end"] == "deal") for run in side} for side in valid)
    own, other = list(a.values()), list(b.values())
    product = sum((a[key] - np.mean(own)) * (b[key] - np.mean(other)) for key in a.keys() & b)
    product /= np.sqrt(len(a) * (len(a) - 1) * len(b) * (len(b) - 1))
    correlation = (product - 1 / len(a) / len(b)) / stats.sem(own) / stats.sem(other)
    assert row["test"] == "newcombe-score"
    assert contrast_of(row)[:3] == approx(contrasts.newcombe(own, other, correlation))
    assert contrasts.newcombe(own, other, correlation, 1 - float(row["p"]))[1] == approx(
        0, abs=1e-7
    )


def test_times_that_were_cut_off(cli):
    cli.run(naming(replications=40, rules={"max_steps": 60}, vary={"agents.crowd.count": [6, 8]}))
    small, large = grouped(cli.table("runs"), "condition").values()
    times = [
        (numbers(s, "steps"), [run["end"] == "consensus" for run in s]) for s in (large, small)
    ]
    rows, summary = by_metric(cli.table("comparisons")), cli.summary()
    row = rows["restricted_steps"]
    check(row, "log-rank", contrasts.restricted_means(*times, 60))
    assert (row["horizon"], row["effect_of"]) == ("60", "restricted-mean")
    assert "cut off" in rows["steps"]["note"]
    check_against_summary(rows.values(), summary)
    cli("compare", cli.project, "naming", "--metric", "restricted_steps", "-o", "times.svg")
    assert b"up to step 60" in cli.files()["times.caption.txt"]


def test_medians_are_compared_as_medians(cli):
    cli.run(naming(replications=40, rules={"max_steps": 90}, vary={"agents.crowd.count": [6, 8]}))
    small, large = grouped(cli.table("runs"), "condition").values()
    times = [
        (numbers(s, "steps"), [run["end"] == "consensus" for run in s]) for s in (large, small)
    ]
    (row,) = ask(cli, "compare", "--metric", "median_steps", experiment="naming")
    check(row, "log-rank", contrasts.medians(*times))


def test_an_interval_that_disagrees_with_p_says_so(cli):
    cli.run(traders(replications=30, vary={"rules.max_messages": [2, 3, 4, 6, 8, 12, 20]}))
    rows = [row for row in ask(cli, "compare", "--metric", "deal_rate") if row["p"]]
    disagree = [
        (float(row["low"]) > 0 or float(row["high"]) < 0) != (float(row["p"]) < 0.05)
        for row in rows
    ]
    assert any(disagree) and disagree == ["the interval" in row["note"] for row in rows]


def test_stratified_effects_are_about_the_true_mix(cli):
    mixes = [{"peach": 0.2, "lemon": 0.8}, {"peach": 0.7, "lemon": 0.3}]
    seller, rules = (
        {"kind": "lying", "rate": 0.5},
        {"sampling": "stratified", "opener": "alternate"},
    )
    cli.run(lemons(seller, replications=40, rules=rules, vary={"rules.prior": mixes}))
    rows = cli.table("comparisons")
    check_against_summary(rows, cli.summary())
    row, runs = by_metric(rows)["seller_payoff"], grouped(cli.table("runs"), "condition")
    assert row["weighted"] == "1"
    own, other = (grouped(runs[row[side]], "car_type") for side in ("condition", "reference"))
    first = 1 if "0.7" in row["condition"] or "70" in row["condition"] else 0
    gaps = [
        mixes[first][kind] * np.array(numbers(own[kind], "seller_payoff"))
        - mixes[1 - first][kind] * np.array(numbers(other[kind], "seller_payoff"))
        for kind in ("peach", "lemon")
    ]
    parts = np.array([stats.sem(gap) ** 2 for gap in gaps])
    freedom = parts.sum() ** 2 / (parts**2 / 19).sum()
    effect = sum(gap.mean() for gap in gaps)
    check(row, "paired-t", contrasts.from_error(effect, np.sqrt(parts.sum()), freedom))


def test_slopes(cli):
    worths = {"a": 10, "b": 30, "c": 35, "d": 70, "e": 80}
    types = {name: {"seller_value": x, "buyer_value": x + 9} for name, x in worths.items()}
    rules = {"types": types, "prior": dict.fromkeys(worths, 0.2)}
    vary = {"agents.buyer.trust": [0.5, 0.8]}
    cli.run(lemons("exaggerating", replications=60, rules=rules, vary=vary))
    runs = grouped(cli.table("runs"), "condition")
    (row,) = ask(cli, "compare", "--metric", "shift_slope", experiment="cars")
    sides = [
        (numbers(runs[row[side]], "overstated_by"), numbers(runs[row[side]], "belief_shift"))
        for side in ("condition", "reference")
    ]
    check(row, "paired-t", contrasts.paired_slopes(*sides))


def test_families_and_holm(cli):
    cli.run(traders(replications=30, vary=FACTORS))
    baseline = "max_messages=8, opener=seller"
    families = {
        (): 9,
        ("--factor", "rules.opener"): 3,
        ("--baseline", baseline): 5,
        ("--family", "all"): 15,
    }
    for options, size in families.items():
        rows = ask(cli, "compare", "--metric", "seller_payoff", *options)
        assert len({frozenset((row["condition"], row["reference"])) for row in rows}) == size
        assert numbers(rows, "family_tests") == [size] * size
        assert baseline not in options or {row["reference"] for row in rows} == {baseline}
        rows.sort(key=lambda row: float(row["p"]))
        holm = np.maximum.accumulate(np.array(numbers(rows, "p")) * np.arange(size, 0, -1))
        assert numbers(rows, "p_holm") == approx(np.minimum(holm, 1))
    cli("compare", cli.project, "cattle", "--metric", "price", "-o", "forest.svg")
    assert b"Holm" in cli.files()["forest.caption.txt"]


def test_what_is_not_available_says_why(cli):
    cli.run(traders(name="one", replications=1))
    assert by_metric(cli.table("comparisons"))["deal_rate"]["note"] == "only one run"
    rules = {"seller_reserve": 200, "buyer_reserve": 100}
    cli.run(traders(rules=rules, replications=5))
    rows = by_metric(cli.table("comparisons"))
    assert contrast_of(rows["seller_payoff"]) == (0, None, None, None)
    assert rows["seller_payoff"]["note"] == "no variance"
    assert contrast_of(rows["price"]) == (None,) * 4
    assert "deal" in rows["price"]["note"]
    (row,) = ask(cli, "power", "--metric", "seller_payoff", "--difference", "1")
    assert (row["replications"], row["note"]) == ("", "no variance")


def test_bad_input_is_refused(cli):
    cli.run(naming(replications=1))
    cli.run(traders(name="wide", replications=1, vary={"rules.max_messages": list(range(2, 70))}))
    cli.run(traders(replications=2))
    before = cli.files()
    for cause, command, *options in (
        ("no metric called", "compare", "cattle", "--metric", "prize"),
        ("no condition called", "compare", "cattle", "--baseline", "x"),
        ("no factor called", "compare", "cattle", "--factor", "x"),
        ("another game", "compare", "cattle", "--with", "naming"),
        ("only one condition", "export", "naming", "comparisons", "-o", "x.csv"),
        ("pairs", "compare", "wide"),
        ("one metric", "compare", "cattle", "-o", "x.pdf"),
        ("above 0", "power", "cattle", "--metric", "price", "--difference", "0,5"),
        ("no pilot", "power", "cattle", "--metric", "price", "--pilot"),
    ):
        assert cause in cli(command, cli.project, *options, status=BAD_INPUT).errors
    assert cli.files() == before


def least_paired_runs(effect_size, size=0.05):
    n = np.arange(2, 20000)
    critical, shift = stats.t.isf(size / 2, n - 1), effect_size * np.sqrt(n)
    power = stats.nct.sf(critical, n - 1, shift) + stats.nct.sf(critical, n - 1, -shift)
    return n[np.argmax(power >= 0.8)]


def test_power_is_that_of_the_noncentral_t(cli):
    cli.run(traders(replications=25, vary={"rules.max_messages": [4, 8, 12]}))
    runs = grouped(cli.table("runs"), "condition")
    row = ask(cli, "power", "--metric", "seller_payoff", "--difference", "6")[0]
    own, other = (numbers(runs[row[side]], "seller_payoff") for side in ("condition", "reference"))
    gaps = np.subtract(own, other)
    assert int(row["replications"]) == least_paired_runs(6 / gaps.std(ddof=1))
    assert int(row["family_replications"]) == least_paired_runs(6 / gaps.std(ddof=1), 0.05 / 3)
    assert int(row["replications_low"]) < int(row["replications"]) < int(row["replications_high"])
    assert row["cost_usd"] == "0"
    row = ask(cli, "power", "--metric", "seller_payoff")[0]
    assert int(row["replications"]) == least_paired_runs(abs(gaps.mean()) / gaps.std(ddof=1))
    assert (row["difference_is"], "observed difference" in row["note"]) == ("observed", True)
    for share in "deal_rate", "efficiency":
        row = ask(cli, "power", "--metric", share, "--difference", "10")[0]
        assert (row["replications"], "percentage points" in row["note"]) == ("", True)


@pytest.mark.parametrize("source", ["pilot", "run"])
def test_the_cost_is_that_of_so_many_replications(cli, server, source):
    prices = {"usd_per_million_input": 2, "usd_per_million_output": 8}
    design = model_bargaining(server, prices, vary={"rules.opener": ["buyer", "seller"]})
    cli.design_file.write_text(json.dumps(design | {"replications": 4}))
    cli(source, cli.project, cli.design_file)
    options = ["--pilot"] if source == "pilot" else []
    (row,) = ask(cli, "power", "--metric", "deal_rate", "--difference", "0.2", *options)
    ((spent,),) = cli.sql("SELECT sum(cost_usd) FROM calls")
    assert spent > 0
    assert number(row["cost_usd"]) == approx(spent / 4 * int(row["replications"]))
