"""The training charts against SciPy, from the `training` table."""

import numpy as np
import pytest
from scipy import stats
from support import designs
from support.cli import read_csv

QUICK = {
    "kind": "learner",
    "training_games": 600,
    "training_seeds": 3,
    "response_games": 0,
    "hidden_units": 8,
    "batch_size": 128,
    "epochs": 1,
}
PENALTY = "rules.lie_penalty"


def plot(cli, chart, *options):
    cli("figure", cli.project, "cars", chart, "-o", "figure.svg", *options)
    rows = read_csv((cli.folder / "figure.plotted.csv").read_bytes())
    return rows, (cli.folder / "figure.caption.txt").read_text()


def check_line(rows, points, column):
    """`points` are those of the policies that the line should rest on, as far as it should go."""
    line = [row for row in rows if row["mark"] == "line"]
    assert [row["x"] for row in line] == list(dict.fromkeys(point["games"] for point in points))
    assert len(line) > 1
    for row in line:
        values = np.array([float(point[column]) for point in points if point["games"] == row["x"]])
        reach = stats.t.ppf(0.975, len(values) - 1) * stats.sem(values)
        assert int(row["n"]) == len(values)
        assert [float(row[key]) for key in ("y_low", "y", "y_high")] == pytest.approx(
            values.mean() + np.array([-reach, 0, reach])
        )


def test_a_line_is_one_conditions_mean_over_its_policies(cli):
    cli.run(designs.lemons(QUICK, replications=3, vary={PENALTY: [0, 500]}))
    rows, caption = plot(cli, "training-seller-payoff")
    table = cli.table("training")
    for level in ("0", "500"):
        own = [point for point in table if point[PENALTY] == level]
        check_line([row for row in rows if row["series"] == level], own, "seller_payoff")
    assert "n = 3 policies per condition" in caption
    assert "unfinished" not in caption


@pytest.mark.slow
@pytest.mark.parametrize(("lost", "policies"), [(1, 3), (10**6, 2)])
def test_a_policy_that_is_behind_is_in_all_of_a_line_or_none(cli, lost, policies):
    cli.run(designs.lemons(QUICK | {"training_games": 1500}, replications=3))
    table = cli.table("training")
    length = len(table) // 3
    kept = max(length - lost, 1)
    cli.sql("DELETE FROM training_points WHERE policy = 3 AND point > ?", kept)
    rows, caption = plot(cli, "training-buyer-payoff")
    end = int(table[(kept if policies == 3 else length) - 1]["games"])
    points = [row for row in table if int(row["policy"]) <= policies and int(row["games"]) <= end]
    check_line(rows, points, "buyer_payoff")
    assert f"n = {policies} policies" in caption
    assert "Training is unfinished" in caption


@pytest.mark.slow
def test_rounds_are_marked_where_the_conditions_agree_on_them(cli):
    side = QUICK | {"training_seeds": 1, "training_games": 200, "round_games": 100}
    sides = side | {"adversarial_rounds": 2}, side
    cli.run(designs.lemons(*sides, replications=1, vary={"agents.buyer.round_games": [100, 150]}))
    rows, caption = plot(cli, "training-deal-rate")
    assert not [row for row in rows if row["mark"] == "reference"]
    assert "The stages differ between conditions" in caption
    rows, caption = plot(cli, "training-deal-rate", "--only", "agents.buyer.round_games=150")
    assert [(row["x"], row["series"]) for row in rows if row["mark"] == "reference"] == [
        ("200", "Round 1: Seller trains"),
        ("300", "Round 1: Buyer trains"),
        ("450", "Round 2: Seller trains"),
        ("550", "Round 2: Buyer trains"),
    ]
    assert "One policy gives no band" in caption


def test_there_is_no_curve_where_nobody_trains(cli):
    cli.run(designs.lemons())
    done = cli("figure", cli.project, "cars", "training-lie-rate", "-o", "figure.svg", status=2)
    assert "no learner trains" in done.errors
