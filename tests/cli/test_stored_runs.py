"""Each estimator on one stored file of made-up runs, against SciPy and lifelines, to 1e-6."""

from pathlib import Path

import numpy as np
from pytest import approx
from support import estimates
from support.cli import read_csv
from support.designs import naming
from support.survey import PRIOR, Survey
from support.tables import grouped, number, numbers

FILE = Path(__file__).parents[1] / "data" / "made-up-runs.csv"
ROWS = read_csv(FILE.read_bytes())


def check(cli, expected):
    """`expected` has each metric's kind of interval, and its estimate."""
    summary = cli.summary()
    for metric, (kind, estimate) in expected.items():
        row = summary["all", metric]
        assert estimates.estimate_of(row) == approx(estimate, rel=1e-6), metric
        assert row["interval_kind"] == kind, metric
    return summary


def overwrite(cli, table, rows):
    """For what cannot be imported: the rows take the place of played runs' values."""
    changes = ", ".join(f'"{name}" = ?' for name in rows[0])
    for replication, row in enumerate(rows, 1):
        cli.sql(f"UPDATE {table} SET {changes} WHERE replication = ?", *row.values(), replication)


def test_imported_trades(cli):
    cli.experiment = "lab"
    cli("import", cli.project, "lab", FILE, "--game", "lemons")
    ends = grouped(ROWS, "end")
    valid, deals = Survey(ROWS, stratified=False), len(ends["deal"])
    gains = valid.values("buyer_reserve") - valid.values("seller_reserve")
    surplus = gains * valid.is_("end", "deal")
    payoffs = np.nan_to_num(valid.values("buyer_reserve") - valid.values("price"))
    summary = check(
        cli,
        {
            "deal_rate": ("wilson", estimates.wilson(deals, len(valid.runs))),
            "price": ("t", estimates.student(numbers(ROWS, "price"))),
            "buyer_payoff": ("t", estimates.mean(payoffs)),
            "efficiency": ("bootstrap-t", estimates.ratio_of_sums(surplus, np.maximum(gains, 0))),
        },
    )
    bounds = np.array([deals, deals + len(ends["invalid"])]) / len(ROWS)
    assert estimates.bounds_of(summary["all", "deal_rate"]) == approx(bounds)


def test_stratified_cars(cli):
    rules = {"prior": PRIOR, "sampling": "stratified"}
    cli.run({"game": "lemons", "replications": len(ROWS), "rules": rules})
    amounts = "price", "reported_faults", "lies", "overstated_by", "belief_shift"
    overwrite(
        cli,
        "runs_lemons",
        [
            {"car_type": row["car_type"], "end": row["end"]}
            | {name: number(row[name]) for name in amounts}
            for row in ROWS
        ],
    )
    survey = Survey(ROWS, stratified=True)
    price, faults, lies, overstated, shift = map(survey.values, amounts)
    check(
        cli,
        {
            "deal_rate": ("weighted-score", survey.proportion(survey.is_("end", "deal"))),
            "price": ("bootstrap-t", survey.mean(price)),
            "lie_rate": ("bootstrap-t", survey.ratio(lies, faults, shares=True)),
            "shift_slope": ("robust-t", survey.slope(overstated, shift)),
        },
    )


def test_censored_times(cli):
    limit, steps = 500, numbers(ROWS, "steps")
    ended = [time < limit for time in steps]
    cli.run(naming(replications=len(ROWS), rules={"max_steps": limit}))
    rows = [{"steps": t, "end": "consensus" if t < limit else "step-limit"} for t in steps]
    overwrite(cli, "runs_naming", rows)
    _, _, *interval = estimates.mean(steps, 0, limit)
    area = estimates.restricted_mean(steps, ended, limit)
    summary = check(
        cli,
        {
            "median_steps": ("brookmeyer-crowley", estimates.kaplan_meier(steps, ended)),
            "restricted_steps": ("t", (len(steps), area, *interval)),
        },
    )
    assert int(summary["all", "median_steps"]["censored"]) == ended.count(False) > 0
