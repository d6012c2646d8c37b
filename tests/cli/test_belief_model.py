"""The learned belief, against Bayes' rule and against scores worked out from its own tables."""

import json
import math
from collections import defaultdict
from statistics import fmean

import pytest
from support.cli import BAD_INPUT, read_csv
from support.designs import bargaining, lemons

PRIOR = {"peach": 0.2, "medium": 0.5, "lemon": 0.3}
HALF_LIAR = {"kind": "lying", "rate": 0.5}


def learn(cli, *options):
    """The check's tables, by name."""
    cli("belief", cli.project, cli.experiment, "-o", "model.json", "--report", "check", *options)
    return {path.stem: read_csv(path.read_bytes()) for path in (cli.folder / "check").iterdir()}


def score(tables, belief, metric="cross_entropy"):
    wanted = "", belief, metric
    rows = tables["scores"]
    return next(row for row in rows if (row["condition"], row["belief"], row["metric"]) == wanted)


def with_model(cli, **keys):
    rules = {"belief_model": str(cli.folder / "model.json")} | keys.pop("rules", {})
    return lemons(HALF_LIAR, "learned", name="used", seed=2, rules=rules) | keys


def test_it_nears_bayes_rule_against_a_seller_who_lies_half_the_time(cli):
    cli.run(lemons(HALF_LIAR, replications=2000))
    tables = learn(cli)
    runs = {run["replication"]: run for run in cli.table("runs")}
    beliefs = defaultdict(dict)
    for row in tables["held-out"]:
        assert row["true_type"] == runs[row["replication"]]["car_type"]
        beliefs[row["replication"]][row["type"]] = float(row["learned"])
    assert len(beliefs) == 500

    claims_peach = {"peach": 0.2 / 0.6, "medium": 0.25 / 0.6, "lemon": 0.15 / 0.6}
    losses = []
    for replication, belief in beliefs.items():
        run = runs[replication]
        owns_up = run["car_type"] != "peach" and run["lies"] == "0"
        if owns_up:
            assert belief[run["car_type"]] > 0.95
        elif run["car_type"] != "peach":
            assert belief == pytest.approx(claims_peach, abs=0.05)
        losses.append(-math.log(max(belief[run["car_type"]], 0.001)))
    assert float(score(tables, "learned")["estimate"]) == pytest.approx(fmean(losses))
    assert float(score(tables, "gain_over_prior")["low"]) > 0


def test_it_keeps_to_the_prior_where_every_seller_says_the_same(cli):
    cli.run(lemons("lying", replications=200))
    tables = learn(cli)
    assert tables["cues"] == []
    assert all(float(row["learned"]) == PRIOR[row["type"]] for row in tables["held-out"])


def test_held_out_games_teach_it_nothing(cli):
    cli.run(lemons(HALF_LIAR, replications=100))
    held_out = {row["replication"] for row in learn(cli)["held-out"]}
    before = json.loads((cli.folder / "model.json").read_text())
    cli.sql(
        f"UPDATE runs_lemons SET car_type = 'peach' WHERE replication IN ({','.join(held_out)})"
    )
    learn(cli)
    after = json.loads((cli.folder / "model.json").read_text())
    assert (after["cues"], after["types"]) == (before["cues"], before["types"])
    assert after["cross_entropy"] > before["cross_entropy"]


def test_a_buyer_that_goes_by_it_loses_less_than_a_credulous_one(cli):
    cli.run(lemons(HALF_LIAR, replications=400))
    learn(cli)
    credulous = cli.summary()["all", "buyer_loss"]
    cli.run(with_model(cli, replications=400))
    assert float(cli.summary()["all", "buyer_loss"]["high"]) < float(credulous["low"])
    assert "multinomial logistic regression" in cli.methods()
    (cli.folder / "model.json").unlink()
    cli.verify()


def test_a_use_that_would_mislead_is_refused(cli):
    cli.run(lemons(HALF_LIAR, replications=60))
    learn(cli)
    assert "would seem better" in cli.run(with_model(cli, seed=1), status=BAD_INPUT).errors
    assert "choose a belief model" in cli.run(lemons("lying", "learned"), status=BAD_INPUT).errors


@pytest.mark.parametrize(
    ("design", "cause"),
    [
        (lemons(replications=19), "at least 20 valid runs"),
        (lemons(rules={"information": "full"}), "the buyer knows the car"),
        (bargaining(), "no hidden type"),
    ],
)
def test_games_with_nothing_to_learn_are_refused(cli, design, cause):
    cli.run(design)
    assert cause in cli("belief", cli.project, cli.experiment, status=BAD_INPUT).errors


def test_named_levels_can_each_name_a_model_and_are_not_silently_kept(cli):
    cli.run(lemons(HALF_LIAR, replications=60))
    learn(cli)
    level = {"rules.belief_model": str(cli.folder / "model.json")}
    design = with_model(cli, vary={"model": {"levels": {"a": level, "b": level}}})
    assert "CRITICAL" not in cli.run(design).errors
    refusal = cli("belief", cli.project, "used", "--design", "next.json", status=BAD_INPUT)
    assert "would replace the new one" in refusal.errors
