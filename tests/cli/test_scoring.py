"""A judge's pass: its journal, its money, its failures and its estimates."""

import json
import random
import re
import signal
from collections import Counter

import numpy as np
import pytest
from support.cli import BAD_INPUT, FAILED, PAUSED, finish
from support.designs import bargaining, lemons, model_bargaining, naming
from support.estimates import bounds_of, cut_off, estimate_of, ratio_by_t, ratio_of_sums, wilson
from support.model_server import DIALECTS, completion, fault, legal_reply
from support.scoring import RUBRIC, by_keywords, judged, pass_table, score, start_score, talk
from support.skew import corrected
from support.survey import PRIOR, Survey
from support.tables import cells, column, grouped

PRICED = {"usd_per_million_input": 10, "usd_per_million_output": 50, "max_tokens": 100}
TWO_CONDITIONS = {"rules.opener": ["seller", "buyer"]}
OWN_TABLES = ("runs", "moves", "summary", "calls", "quality")


def key_of(row):
    return f"{row['item']}-{row['tag']}" if row["tag"] else row["item"]


@pytest.mark.parametrize("api", DIALECTS)
def test_each_verdict_is_the_judges_and_is_bought_once(cli, server, api):
    talk(cli, server)
    before = [cli.export(table) for table in OWN_TABLES]
    score(cli, judged(server, model={"api": api}))
    assert [request.temperature for request in server.requests] == [0] * 5
    assert [cli.export(table) for table in OWN_TABLES] == before

    runs = grouped(pass_table(cli, "verdicts"), "replication")
    for call in pass_table(cli, "calls"):
        rows = runs[call["replication"]]
        assert {key_of(row): row["verdict"] for row in rows} == json.loads(call["reply"])
    for replication, moves in grouped(cli.table("moves"), "replication").items():
        said = " ".join(move["message"] for move in moves if move["agent"] == "seller")
        items = grouped(runs[replication], "item")
        assert " ".join(column(items["claim"], "text")) == said
        assert cells(items["tone"], "step", "text") == cells(moves, "step", "message")

    server.respond = lambda request: fault(500)
    score(cli, judged(server, model={"api": api}))
    cli("score", cli.project, cli.experiment)
    assert b"scoring \xe2\x80\x9cp\xe2\x80\x9d: 5 runs" in cli.verify().output
    assert len(server.requests) == 5 and list(cli.files()) == [cli.project.name]


def test_estimates_take_the_run_as_the_unit(cli, server):
    talk(cli, server, replications=30, vary=TWO_CONDITIONS)
    server.respond = lambda request: "Hm." if request.seed % 4 == 0 else None
    score(cli, judged(server, reasks=0, verdicts_per_call=6))
    verdicts = grouped(pass_table(cli, "verdicts"), "condition")
    summary = pass_table(cli, "summary")
    assert len(summary) == 2 * (3 + 2 + 5)
    for row in summary:
        units = grouped(verdicts[row["condition"]], "item")[row["item"]]
        scored = [unit for unit in units if unit["status"] == "scored"]
        runs = [column(run, "verdict") for run in grouped(scored, "replication").values()]
        is_mean = row["label"] == "mean"
        x = np.array([sum(map(int, run)) if is_mean else run.count(row["label"]) for run in runs])
        y = np.array([len(run) for run in runs])
        if is_mean:
            by_t = ratio_by_t(x, y)
            expected = cut_off(corrected(by_t, x, y, seed=1), -1, 2)
        elif row["unit"] == "run":
            expected = wilson(int(x.sum()), len(x))
        else:
            expected = ratio_of_sums(x, y, 0)
        assert estimate_of(row) == pytest.approx(expected)
        most = x.sum() + len(units) - len(scored)
        bounds = (None, None) if is_mean else (x.sum() / len(units), most / len(units))
        assert bounds_of(row) == pytest.approx(bounds)
        assert int(row["units_unscored"]) == len(units) - len(scored) > 0


def test_rare_labels_and_invalid_runs_in_strata(cli, server):
    """A label that is never given, or only in one stratum's runs."""
    rules = {"sampling": "stratified", "prior": PRIOR, "max_messages": 2}
    cli.run(lemons("lying", replications=45, rules=rules))
    cli.sql("UPDATE runs_lemons SET \"end\" = 'invalid' WHERE car_type = 'lemon' AND id % 5 = 0")

    def respond(request):
        is_odd = '"lemon"' in request.user and request.seed % 3 > 0
        return {key: "odd" if is_odd and i == 0 else "no" for i, key in enumerate(request.fields)}

    server.respond = respond
    item = {"question": "?", "unit": "message", "labels": {"no": "", "odd": "", "never": ""}}
    score(cli, judged(server, {"facts": "{car_type}", "items": {"each": item}}))
    runs, units = cli.table("runs"), grouped(pass_table(cli, "verdicts"), "replication")
    labels = [column(units.get(run["replication"], []), "verdict") for run in runs]
    x, y = np.array([(run.count("odd"), len(run)) for run in labels], float).T
    lost = np.array(column(runs, "end")) == "invalid"
    _, odd, never = pass_table(cli, "summary")
    assert estimate_of(odd) == pytest.approx(Survey(runs, True).ratio(x[~lost], y[~lost], True))
    weights = np.array([PRIOR[run["car_type"]] for run in runs])
    doubt = lost * y.max()
    bounds = np.array([weights @ x, weights @ (x + doubt)]) / (weights @ (y + doubt))
    assert lost.any() and bounds_of(odd) == pytest.approx(bounds)
    assert (never["interval_kind"], never["low"]) == ("effective-wilson", "0")
    assert 0.08 < float(never["high"]) < 0.15
    cli("figure", cli.project, "cars", "each", "--pass", "p", "-o", "each.svg")
    assert any(b"effective-n Wilson intervals over runs." in v for v in cli.files().values())
    assert "effective-n Wilson intervals, chosen" in cli.methods()


@pytest.mark.parametrize(
    ("spoil", "status"),
    [
        (lambda reply: completion(reply, "length"), "truncated"),
        (lambda reply: completion(None, refusal="No."), "refused"),
        (lambda reply: "It is all true, I think.", "unreadable"),
        (lambda reply: reply | {"skill": "3"}, "unreadable"),
        (lambda reply: reply | {"skill": None}, "unreadable"),
        (lambda reply: reply | {"tone-M1": "kind or rude"}, "unreadable"),
        (lambda reply: dict(list(reply.items())[1:]), "unreadable"),
    ],
)
def test_a_bad_verdict_is_asked_again_and_then_unscored(cli, server, spoil, status):
    talk(cli, server, replications=1)
    server.respond = lambda request: spoil(legal_reply(request))
    assert "Verdicts: 0. Unscored: " in score(cli, judged(server, reasks=1)).errors
    assert [request.is_reask for request in server.requests] == [False, True]
    assert set(cells(pass_table(cli, "verdicts"), "verdict", "status")) == {("", "unscored")}
    names = ("n", "estimate", "units_scored", "runs_unscored", f"calls_{status}")
    assert set(cells(pass_table(cli, "summary"), *names)) == {("0", "", "0", "1", "2")}
    cli.verify()


def test_labels_are_read_as_models_write_them(cli, server):
    talk(cli, server, replications=1)

    def respond(request):
        reply = {key.lower(): labels["enum"][0].upper() for key, labels in request.fields.items()}
        return f"```json\n{json.dumps(reply | {'skill': -1})}\n```"

    server.respond = respond
    score(cli, judged(server))
    assert set(column(pass_table(cli, "verdicts"), "verdict")) == {"true", "kind", "-1"}


def test_invalid_runs_are_counted_and_not_sent(cli, server):
    server.respond = lambda request: "Hm." if request.seed % 5 == 0 else None
    cli.run(model_bargaining(server, replications=12, on_bad_reply={"reasks": 0}))
    valid = [run["replication"] for run in cli.table("runs") if run["end"] != "invalid"]
    server.respond = lambda request: None
    score(cli, judged(server, "style"))
    assert 0 < len(valid) < 12 and column(pass_table(cli, "calls"), "replication") == valid
    counts = set(cells(pass_table(cli, "summary"), "n", "runs_invalid"))
    assert counts == {(str(len(valid)), str(12 - len(valid)))}


def test_it_picks_up_later_runs_and_levels_oldest_first(cli, server):
    cli.run(bargaining(replications=2, vary={"rules.max_messages": [4, 6]}))
    score(cli, judged(server, "style", {"max_in_flight": 1}))
    first = pass_table(cli, "verdicts")
    cli.run(bargaining(replications=3, vary={"rules.max_messages": [2, 4, 6]}))
    cli.verify()
    assert pass_table(cli, "verdicts") == first
    cli("score", cli.project, cli.experiment, "--pass", "p")
    order = [row[0] for row in cli.sql("SELECT replication FROM calls ORDER BY id")]
    assert order == [1, 1, 2, 2, 1, 2, 3, 3, 3]
    assert len(pass_table(cli, "verdicts")) == 18


def test_an_unfinished_experiment_is_scored_as_far_as_it_is_unbroken(cli, server):
    design = talk(cli, server)
    cli.sql("DELETE FROM runs_bargaining WHERE replication = 3")
    cli.sql("UPDATE conditions SET finished = 4")
    assert "has got further: 3" in score(cli, judged(server)).errors
    assert column(pass_table(cli, "calls"), "replication") == ["1", "2"]
    cli.run(design)
    score(cli, judged(server))
    assert len(server.requests) == 5


def test_its_cap_and_its_spending_are_its_own(cli, server):
    design = talk(cli, server, models={"m": server.model(**PRICED)}, budget_usd=0.5)
    spent = cli.run(design).errors
    capped = judged(server, model=PRICED | {"max_in_flight": 1}, budget_usd=0.028)
    errors = score(cli, capped, status=PAUSED).errors
    assert "raise budget_usd in the pass" in errors and 0 < len(server.requests) < 5
    assert "spent: $0.010 " in score(cli, capped | {"budget_usd": 1}).errors
    assert len(server.requests) == 5 and cli.run(design).errors == spent
    unpriced = judged(server, name="q", budget_usd=1)
    assert "a cap cannot be kept" in score(cli, unpriced, status=BAD_INPUT).errors


def test_the_estimate_and_the_preview_send_and_store_nothing(cli, server):
    talk(cli, server, replications=8)
    settings, before = judged(server, model=PRICED, verdicts_per_call=4), cli.files()
    shown = score(cli, settings, "--estimate", "--preview").output.decode()
    assert server.requests == [] and cli.files() == before
    score(cli, settings)
    assert f"Runs left: 8\nCalls: {len(server.requests)}\n" in shown and len(server.requests) > 8
    assert any(request.system in shown and request.user in shown for request in server.requests)
    low, high = map(float, re.search(r"Cost: \$(.+) to \$(.+)", shown).groups())
    tokens = sum(len(request.prompt) / 4 for request in server.requests)
    assert low < (tokens * 10 + len(server.requests) * 30 * 50) / 1e6 < high
    assert b"Runs left: 0\nCalls: 0\n" in score(cli, settings, "--estimate").output


def test_it_is_frozen_once_it_has_results(cli, server, new_server):
    talk(cli, server, replications=1)
    server.respond = lambda request: fault(401)
    score(cli, judged(server, "style", temperature=1), status=PAUSED)
    server.respond = lambda request: None
    score(cli, judged(server))
    reordered = RUBRIC | {"items": dict(reversed(RUBRIC["items"].items()))}
    before = cli.files()
    for changed, key in [
        (judged(server, temperature=0.5), "temperature"),
        (judged(server, model={"model": "other"}), "models.j.model"),
        (judged(server, RUBRIC | {"instructions": "Rate it well."}), "rubric"),
        (judged(server, reordered), "rubric"),
        (by_keywords("style"), "scorer"),
    ]:
        errors = score(cli, changed, status=BAD_INPUT).errors
        assert f"but {key} has changed" in errors and "Give the pass a new name" in errors
    assert cli.files() == before
    score(cli, judged(new_server(), model=PRICED | {"max_tokens": 512}, budget_usd=3))
    stored = json.loads(cli("pass", "show", cli.project, cli.experiment, "p").output)
    assert stored["budget_usd"] == 3
    score(cli, stored)


def test_a_later_release_cannot_change_its_wording(cli, server):
    cli.run(bargaining(replications=1))
    score(cli, judged(server, "style"))
    for place, old in ("prompts", "You rate"), ("design", "Which style best describes the buyer"):
        cli.sql(f"UPDATE experiments SET {place} = replace({place}, ?, 'As stored')", old)
    assert "the request at step 1 differs" in cli.verify(status=FAILED).errors
    cli.run(bargaining(replications=2))
    cli("score", cli.project, cli.experiment)
    assert server.requests[-1].system.count("As stored") == 2


def test_verify_notices_an_altered_verdict(cli, server):
    cli.run(bargaining())
    server.respond = lambda request: {"seller_style": "tough", "buyer_style": "tough"}
    score(cli, judged(server, "style"))
    cli.sql("UPDATE runs_scoring SET verdicts = replace(verdicts, 'tough', 'honest')")
    assert "“verdicts” differs" in cli.verify(status=FAILED).errors
    cli.sql("UPDATE runs_scoring SET verdicts = replace(verdicts, 'honest', 'odd')")
    export = ("export", cli.project, cli.experiment, "summary", "--pass", "p")
    assert "are damaged" in cli(*export, status=FAILED).errors


def test_a_judge_that_gives_no_verdict_is_not_paid_to_the_end(cli, server):
    cli.run(bargaining(replications=100))
    settings = judged(server, "style", {"max_in_flight": 1})
    server.respond = lambda request: completion("Let me think", finish_reason="length")
    assert "the last: Truncated" in score(cli, settings, status=PAUSED).errors
    assert 30 <= len(server.requests) < 40
    server.respond = lambda request: "No." if request.number > 45 else None
    score(cli, settings)
    assert len(grouped(pass_table(cli, "verdicts"), "replication")) == 100


def test_keys_and_a_changed_model_are_handled_as_in_play(cli, server):
    cli.run(bargaining())
    cli.environment["LAB_KEY"] = "made-up-key-for-a-judge"
    settings = judged(server, "style", {"max_in_flight": 1})
    score(cli, settings, "--key-env", "m=LAB_KEY", status=BAD_INPUT)
    assert cli("pass", "list", cli.project, cli.experiment).output == b""
    server.respond = lambda each: completion(legal_reply(each), model=f"v{int(each.number > 1)}")
    assert "“v1”" in score(cli, settings, "--key-env", "j=LAB_KEY", status=PAUSED).errors
    assert server.requests[0].headers["Authorization"] == "Bearer made-up-key-for-a-judge"
    score(cli, settings, "--accept-new-model")
    assert len(server.requests) == 5


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_it_resumes_after_a_pause_or_a_crash(cli, server, stop):
    cli.run(bargaining(replications=8))
    settings = judged(server, "style", PRICED | {"max_in_flight": 2})
    server.hold(lambda request: request.number >= 4)
    process = start_score(cli, settings)
    server.wait_until(lambda: len(server.held) == 2)
    assert "another window or program" in score(cli, settings, status=BAD_INPUT).errors
    cli("pass", "delete", cli.project, cli.experiment, "p", status=BAD_INPUT)
    process.send_signal(stop)
    finish(process, (PAUSED, -signal.SIGKILL))
    server.release()
    assert "possibly up to" in score(cli, settings).errors
    assert sorted(Counter(request.raw for request in server.requests).values()) == [1] * 6 + [2] * 2
    cli.verify()


def test_passes_go_with_their_game_and_can_be_deleted(cli, server):
    server.respond = lambda request: fault(401)
    cli.run(model_bargaining(server), status=PAUSED)
    score(cli, by_keywords("style"))
    cli.run(model_bargaining(server, seed=2), status=PAUSED)
    assert cli("pass", "list", cli.project, "cattle").output == b"p\t0 of 0 runs\t$0.00\n"
    cli.run(lemons(name="cattle"))
    assert "no scoring pass yet" in cli("score", cli.project, "cattle", status=BAD_INPUT).errors

    server.respond = lambda request: None
    score(cli, judged(server, "style"))
    score(cli, by_keywords("honesty", name="q"))
    cli("pass", "delete", cli.project, "cattle", "p")
    assert cli.sql("SELECT count(*) FROM calls UNION ALL SELECT count(*) FROM runs_scoring") == [
        (0,),
        (30,),
    ]
    assert "the project has “cattle”\n" in cli("score", cli.project, "x", status=BAD_INPUT).errors


def test_a_run_that_is_too_long_is_counted_and_never_cut(cli, server):
    rubric = {"items": {"order": {"question": "Orderly?", "labels": {"no": "", "yes": ""}}}}
    cli.run(naming(agents={"crowd": {}}, replications=2, vary={"agents.crowd.count": [3, 200]}))
    score(cli, judged(server, rubric))
    assert len(server.requests) == 2
    assert column(pass_table(cli, "verdicts"), "status") == ["scored"] * 2 + ["too-long"] * 2
    assert cells(pass_table(cli, "summary"), "n", "runs_too_long")[1:3] == [("2", "0"), ("0", "2")]


def test_stratified_runs_are_reweighted_to_the_prior_whichever_are_unscored(cli, server):
    def respond(request):
        is_lemon = '"lemon"' in request.user
        if is_lemon and random.Random(request.seed).random() < 0.5:
            return "Hm."
        return {key: "yes" if is_lemon else "no" for key in request.fields}

    item = {"question": "A lemon?", "labels": {"no": "", "yes": ""}}
    items = {"whole": item, "first": item | {"unit": "message"}}
    cli.run(lemons("lying", rules={"sampling": "stratified", "max_messages": 2}))
    server.respond = respond
    score(cli, judged(server, {"facts": "{car_type}", "items": items}, reasks=0))
    rows = [row for row in pass_table(cli, "summary") if row["label"] == "yes"]
    assert [float(row["estimate"]) for row in rows] == pytest.approx([0.3, 0.3])
    assert all(0 < int(row["runs_unscored"]) < 10 for row in rows)


def test_a_pass_has_a_figure_for_each_item_that_it_scores(cli):
    cli.run(lemons("lying", replications=5))
    score(cli, by_keywords("honesty"))
    for item in "support", "exaggeration":
        cli("figure", cli.project, "cars", item, "--pass", "p", "-o", f"{item}.png")
    assert cli.files()["support.png"] != cli.files()["exaggeration.png"]
    left_out = "figure", cli.project, "cars", "distortion", "--pass", "p", "-o", "no.png"
    assert "this pass has support, exaggeration, conc" in cli(*left_out, status=BAD_INPUT).errors


def test_a_stratum_keeps_its_weight_when_part_of_a_run_is_unscored_or_few_are_asked(cli, server):
    def respond(request):
        is_lemon = '"lemon"' in request.user
        fails = is_lemon and random.Random(request.seed).random() < 0.5
        return "Hm." if fails else {key: "yes" if is_lemon else "no" for key in request.fields}

    item = {"question": "A lemon?", "labels": {"no": "", "yes": ""}}
    items = {
        "each": item | {"unit": "message"},
        "some": item | {"only_if": {"column": "faults", "below": 5}},
    }
    cli.run(lemons("lying", replications=45, rules={"sampling": "stratified", "max_messages": 2}))
    server.respond = respond
    score(
        cli, judged(server, {"facts": "{car_type}", "items": items}, reasks=0, verdicts_per_call=1)
    )
    runs = {run["replication"]: run for run in cli.table("runs")}
    units = grouped(pass_table(cli, "verdicts"), "item")
    for row in grouped(pass_table(cli, "summary"), "label")["yes"]:
        weights = Counter()
        for run in (runs[unit["replication"]] for unit in units[row["item"]]):
            weights[run["car_type"]] += float(run["weight"])
        assert float(row["estimate"]) == pytest.approx(weights["lemon"] / weights.total())
        assert int(row["units_unscored"]) > 0


def test_one_key_never_goes_to_two_servers(cli, server, new_server):
    other = new_server()
    cli.run(bargaining(replications=1))
    score(cli, judged(server, "style"))
    score(cli, judged(other, "style", name="q"))
    cli.run(bargaining(replications=2))
    cli.environment["LAB_KEY"] = "made-up-key-for-a-judge"
    resume = ("score", cli.project, cli.experiment, "--key-env", "j=LAB_KEY")
    assert "a key is for one server" in cli(*resume, status=BAD_INPUT).errors
    cli(*resume, "--pass", "p")
    assert (len(server.requests), len(other.requests)) == (2, 1)


def test_a_factor_with_the_name_of_a_column_gets_a_column_of_its_own(cli):
    levels = {"short": {"rules.max_messages": 4}, "long": {"rules.max_messages": 6}}
    cli.run(bargaining(vary={"label": {"levels": levels}}))
    score(cli, by_keywords("style"))
    assert ("long", "tough") in cells(pass_table(cli, "summary"), "vary.label", "label")
    assert set(column(pass_table(cli, "verdicts"), "label")) == set(levels)
