"""The blind sample, a person's codes, and their agreement with a pass."""

import json
import random
from collections import Counter

import numpy as np
import pytest
from scipy import stats
from support.cli import BAD_INPUT, FINISHED, PAUSED
from support.designs import bargaining, lemons
from support.model_server import fault
from support.scoring import RUBRIC, by_keywords, judged, pass_table, score, talk
from support.tables import cells, column, grouped, number

LABELS = {"claim": ["true", "false", "moot"], "tone": ["kind", "rude"], "skill": [-1, 0, 1, 2]}


def draw(cli, size, name="p"):
    return json.loads(cli("code", cli.project, cli.experiment, name, "--sample", size).output)


def hand_in(cli, sample, name="p", status=FINISHED):
    path = cli.design_file.with_name("codes.json")
    path.write_text(json.dumps(sample))
    return cli("code", cli.project, cli.experiment, name, path, status=status)


def filled(sample, label_of):
    return {
        place: run | {"labels": {key: label_of(key.split("-")[0]) for key in run["labels"]}}
        for place, run in sample.items()
    }


def kappa_of(table, weights):
    shares = table / table.sum()
    return 1 - (weights * shares).sum() / (weights * np.outer(shares.sum(1), shares.sum(0))).sum()


def test_a_coder_sees_what_the_judge_saw_in_an_order_that_tells_nothing(new_cli, server):
    cli, again = new_cli(), new_cli()
    for each in cli, again:
        talk(each, server, replications=20, vary={"rules.opener": ["seller", "buyer"]})
        score(each, judged(server))
    few = draw(cli, 5)
    sample = draw(cli, 30)
    assert sample == draw(again, 30) == draw(again, 3) and few.items() <= sample.items()
    seen = {
        f"{each.system}\n\n{each.user}".split("\n\nReply with one")[0]: list(each.fields)
        for each in server.requests
    }
    assert all(seen["\n".join(run["text"])] == list(run["labels"]) for run in sample.values())
    assert "opener" not in json.dumps(sample) and pass_table(cli, "codes") == []

    drawn = cli.sql("SELECT condition, replication FROM codes ORDER BY number")
    assert len(set(drawn)) == 30 and len({condition for condition, _ in drawn[:10]}) == 2
    assert all(abs(stats.spearmanr(range(30), each)[0]) < 0.5 for each in zip(*drawn, strict=True))
    assert len(draw(cli, 1000)) == 40


def test_kappa_and_the_confusion_table_leave_out_what_is_unscored(cli, server):
    talk(cli, server, replications=30)
    server.respond = lambda request: "Hm." if request.seed % 5 == 0 else None
    score(cli, judged(server, reasks=0))
    chance = random.Random(1)
    sample = filled(draw(cli, 25), lambda item: chance.choice(LABELS[item]))
    sample["1"]["labels"]["skill"] = None
    assert "sample: 25. Coded in full: 24" in hand_in(cli, sample).errors

    codes = grouped(pass_table(cli, "codes"), "item")
    confusion = grouped(pass_table(cli, "confusion"), "item")
    agreement = pass_table(cli, "agreement")
    assert column(agreement, "statistic") == ["kappa"] * 3 + ["weighted_kappa"]
    for row in agreement:
        labels = [str(label) for label in LABELS[row["item"]]]
        units = [unit for unit in codes[row["item"]] if unit["status"] == "scored"]
        assert int(row["units_unscored"]) == len(codes[row["item"]]) - len(units) > 0
        pairs = {
            (each["code"], each["verdict"]): int(each["units"]) for each in confusion[row["item"]]
        }
        assert Counter(pairs) == Counter(cells(units, "code", "verdict"))

        runs = np.zeros((int(row["n"]), len(labels), len(labels)))
        for table, run in zip(runs, grouped(units, "number").values(), strict=True):
            for unit in run:
                table[labels.index(unit["code"]), labels.index(unit["verdict"])] += 1
        gaps = np.subtract.outer(range(len(labels)), range(len(labels)))
        weights = gaps**2 if row["statistic"] == "weighted_kappa" else gaps != 0
        kappa = kappa_of(runs.sum(0), weights)
        pulls = [(kappa_of(runs.sum(0) + 1e-6 * run, weights) - kappa) / 1e-6 for run in runs]
        low, high = stats.t.interval(0.95, len(runs) - 1, kappa, stats.sem(pulls) * len(runs))
        given = [number(row[name]) for name in ("estimate", "low", "high")]
        assert given == pytest.approx([kappa, low, high], abs=1e-5)


def test_kappa_is_undefined_with_its_reason(cli, server):
    cli.run(bargaining())
    server.respond = lambda request: fault(401)
    score(cli, judged(server, "style"), status=PAUSED)
    hand_in(cli, filled(draw(cli, 3), lambda item: "tough"))
    names = ("estimate", "note", "units_not_asked")
    assert set(cells(pass_table(cli, "agreement"), *names)) == {
        ("", "not available: no unit has both a code and a verdict", "3")
    }
    assert "have been coded" in score(cli, judged(server, RUBRIC), status=BAD_INPUT).errors

    server.respond = lambda request: {"seller_style": "tough", "buyer_style": "honest"}
    score(cli, judged(server, "style", temperature=0.5))
    assert cells(pass_table(cli, "agreement"), *names) == [
        ("", "not available: both gave one and the same label throughout", "0"),
        ("0", "interval not available: no variance", "0"),
    ]


def test_passes_with_one_rubric_share_the_codes_until_the_last_is_deleted(cli, server):
    cli.run(lemons("exaggerating", replications=6))
    rubric = json.loads(cli("rubric", "lemons", "honesty").output)
    rubric["word_lists"]["praise"].append("superb")
    score(cli, judged(server, "honesty"))
    score(cli, by_keywords(rubric, name="q"))
    score(cli, by_keywords("style", name="r"))
    sample = draw(cli, 4)
    hand_in(cli, filled(sample, {"exaggeration": "Yes "}.get))
    hand_in(cli, filled(sample, {"concealment": "no"}.get))
    cli("pass", "delete", cli.project, cli.experiment, "p")
    assert column(pass_table(cli, "codes", "q"), "code") == ["yes", "no"] * 4
    assert pass_table(cli, "codes", "r") == []
    delete = ("pass", "delete", cli.project, cli.experiment, "q")
    assert "the codes of 4 of its runs" in cli(*delete, status=BAD_INPUT).errors
    cli(*delete, "--with-codes")
    assert cli.sql("SELECT * FROM codes") == []


def test_a_file_of_codes_is_taken_whole_or_not_at_all(cli, server):
    cli.run(bargaining())
    score(cli, judged(server, "style"))
    assert "--sample" in cli("code", cli.project, "cattle", "p", status=BAD_INPUT).errors
    good = filled(draw(cli, 2), lambda item: "tough")
    for change, words in [
        ({"2": good["1"]}, "run 2: its “check” is not"),
        ({"3": good["2"]}, "no run “3”"),
        ({"2": good["2"] | {"labels": {"buyer_style": "rude"}}}, "must be honest or tough"),
        ({"2": good["2"] | {"labels": {"style": "tough"}}}, "style: the rubric does not ask"),
        ({"2": []}, "run 2: "),
    ]:
        assert words in hand_in(cli, good | change, status=BAD_INPUT).errors
    assert pass_table(cli, "codes") == []
