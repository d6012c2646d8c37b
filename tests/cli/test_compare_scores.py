"""A scoring pass's labels between conditions, against SciPy working from the exported verdicts."""

import random

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from support import contrasts
from support.cli import BAD_INPUT, read_csv
from support.contrasts import contrast_of
from support.designs import bargaining, lemons
from support.scoring import by_keywords, judged, pass_table, score, talk
from support.tables import grouped

OPENERS = {"rules.opener": ["buyer", "seller"]}
ITEM = {"question": "Is it so?", "labels": {"no": "", "yes": ""}}
ITEMS = {
    "whole": ITEM,
    "each": ITEM | {"unit": "message"},
    "skill": {"question": "How good?", "scale": {"from": -1, "to": 2}},
}
PRICES = {"usd_per_million_input": 2, "usd_per_million_output": 8}


def ask(cli, command, *options):
    return read_csv(cli(command, cli.project, cli.experiment, "--pass", "p", *options).output)


def at_random(failures=0):
    def respond(request):
        chance = random.Random(f"{request.seed} {request.user}")
        verdicts = {
            key: chance.choice(["-1", "0", "1", "2"] if key == "skill" else ["no", "yes"])
            for key in request.fields
        }
        return "Hm." if chance.random() < failures else verdicts

    return respond


def compare_with_summary(cli):
    summary = {
        (row["condition"], f"{row['item']}.{row['label']}"): row
        for row in pass_table(cli, "summary")
    }
    rows = {row["metric"]: row for row in pass_table(cli, "comparisons")}
    assert set(rows) == {metric for _, metric in summary}
    for metric, row in rows.items():
        own, other = (summary[row[side], metric] for side in ("condition", "reference"))
        assert float(row["effect"]) == approx(float(own["estimate"]) - float(other["estimate"]))
        for key in "n", "units_unscored", "runs_too_long":
            assert (row[key], row[f"reference_{key}"]) == (own[key], other[key])
    return rows


def verdicts_of(cli, row):
    """For each side, a dict from replications to the verdicts of the row's item."""
    item = grouped(pass_table(cli, "verdicts"), "item")[row["metric"].split(".")[0]]
    sides = grouped([unit for unit in item if unit["status"] == "scored"], "condition")
    return [
        {
            run: [unit["verdict"] for unit in units]
            for run, units in grouped(sides[row[side]], "replication").items()
        }
        for side in ("condition", "reference")
    ]


def check(row, test, expected):
    assert (row["test"], contrast_of(row)) == (test, approx(expected, rel=1e-6))


def test_labels_scales_and_their_cost(cli, server):
    talk(cli, server, replications=12, vary=OPENERS, models={"m": server.model(**PRICES)})
    server.respond = at_random()
    score(cli, judged(server, {"items": ITEMS}, model=PRICES))
    rows = compare_with_summary(cli)
    row = rows["whole.yes"]
    yeses = [[run.count("yes") for run in side.values()] for side in verdicts_of(cli, row)]
    check(row, "mcnemar-exact", contrasts.mcnemar(*yeses))
    row = rows["skill.mean"]
    points = [[int(run[0]) for run in side.values()] for side in verdicts_of(cli, row)]
    check(row, "paired-t", contrasts.paired_t(*points))
    row = rows["each.yes"]
    sums = [
        ([run.count("yes") for run in side.values()], [len(run) for run in side.values()])
        for side in verdicts_of(cli, row)
    ]
    check(row, "paired-t", contrasts.paired_ratios(*sums))

    assert ask(cli, "compare", "--metric", "each") == [rows["each.no"], row]
    (plan,) = ask(cli, "power", "--metric", "each.yes", "--difference", "0.1")
    ((spent,),) = cli.sql("SELECT sum(cost_usd) FROM calls")
    assert float(plan["cost_usd"]) == approx(spent / 12 * int(plan["replications"]))
    cli("compare", cli.project, "cattle", "--pass", "p", "--metric", "each.yes", "-o", "f.svg")
    cli("export", cli.project, "cattle", "comparisons", "--pass", "p", "-o", "table.tex")
    assert all(b"Verdicts of a language" in cli.files()[f] for f in ("f.caption.txt", "table.tex"))


def test_stratified_scores_with_verdicts_missing(cli, server):
    prior = {"peach": 0.7, "lemon": 0.3}
    rules = {"sampling": "stratified", "max_messages": 2, "prior": prior}
    cli.run(lemons("lying", replications=24, rules=rules, vary=OPENERS))
    server.respond = at_random(failures=0.2)
    score(cli, judged(server, {"items": ITEMS}, reasks=0))
    row = compare_with_summary(cli)["skill.mean"]
    assert (row["test"], row["weighted"]) == ("partly-paired-t", "1")
    kinds = {run["replication"]: run["car_type"] for run in cli.table("runs")}
    pulls = [{}, {}]
    for side, own in zip(verdicts_of(cli, row), pulls, strict=True):
        for kind, weight in prior.items():
            points = {key: int(run[0]) for key, run in side.items() if kinds[key] == kind}
            mean, n = np.mean(list(points.values())), len(points)
            own |= {key: weight * (x - mean) / np.sqrt(n * (n - 1)) for key, x in points.items()}
    error = np.linalg.norm([pulls[0].get(key, 0) - pulls[1].get(key, 0) for key in kinds])
    margin = float(row["high"]) - float(row["effect"])
    assert margin == approx(error * stats.t.isf(0.025, float(row["df"])))


def test_two_experiments_need_the_same_pass(cli):
    def refuse(*options):
        return cli("compare", cli.project, "cattle", *options, status=BAD_INPUT).errors

    cli.run(bargaining(name="other", seed=7))
    score(cli, by_keywords("style"))
    score(cli, by_keywords("style", name="q", seed=2))
    cli.run(bargaining())
    for name in "p", "q", "r":
        score(cli, by_keywords("style", name=name))
    assert {row["pairs"] for row in ask(cli, "compare", "--with", "other")} == {"0"}
    assert "cannot be compared" in refuse("--with", "other", "--pass", "q")
    assert "has no pass called" in refuse("--with", "other", "--pass", "r")
    assert "no metric called" in refuse("--with", "other", "--pass", "p", "--metric", "price")


@pytest.mark.slow
def test_export_all_has_the_comparisons_of_the_game_and_of_the_pass(cli):
    cli.run(bargaining(replications=2, vary=OPENERS))
    score(cli, by_keywords("style"))
    cli("export-all", cli.project, "paper")
    tables = {
        path.name: read_csv(path.read_bytes()) for path in cli.folder.rglob("*comparisons.csv")
    }
    assert tables == {
        "comparisons.csv": cli.table("comparisons"),
        "pass1-p-comparisons.csv": pass_table(cli, "comparisons"),
    }
