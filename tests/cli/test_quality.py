"""The quality table, against counts made afresh from the calls and runs tables."""

import json
import random
from collections import Counter, defaultdict

import pytest
from support.cli import PAUSED
from support.designs import bargaining, model_bargaining, model_naming
from support.model_server import SERVED_MODEL, Response, completion, fault, legal_reply

BAD = ["truncated", "refused", "unreadable", "illegal"]
TEMPERATURES = {"agents.seller.temperature": [0.0, 0.9]}
WALK = {"thought": "", "message": "No.", "action": "walk", "price": None}


def misbehave(rate):
    """A reply depends on the request's seed alone, but a few first sendings fail."""
    failed = set()

    def respond(request):
        chance = random.Random(f"fault {request.seed}")
        if chance.random() < 0.1 and not failed:
            failed.add(request.seed)
            return fault(500)
        if chance.random() >= rate:
            return None
        illegal = {"name": "Nobody’s"} if "name" in request.fields else {**WALK, "action": "accept"}
        return chance.choice(
            [
                completion('{"thought": "So', finish_reason="length"),
                completion(None, refusal="I cannot."),
                completion("Moo."),
                completion(illegal | {"price": 12345}),
            ]
        )

    return respond


def blame(replies, reasks, then):
    failed = [call["status"] for call in replies if int(call["attempt"]) == reasks]
    failed = [status for status in failed if status != "ok"]
    return failed[0] if then == "invalid" else max(BAD, key=failed.count)


def recount(calls, runs, design):
    replies = defaultdict(list)
    counts = Counter(f"calls_{call['status']}".replace("-", "_") for call in calls)
    for call in calls:
        if call["status"] != "transport-error":
            replies[call["replication"]].append(call)
            counts.update(calls_answered=1, calls_reasked=call["attempt"] != "0")
    seen = []
    for run in runs:
        own = replies[run["replication"]]
        counts.update(turns_skipped=int(run["skipped"]), turns_repeated=int(run["repeated"]))
        if run["end"] == "invalid":
            counts.update(["runs_invalid", f"runs_invalid_{blame(own, **design['on_bad_reply'])}"])
        seen.append([call["reply"] for call in own])
        counts["runs_identical"] += bool(own) and seen[-1] in seen[:-1]
    counts.update(runs_planned=design["replications"], runs_finished=len(runs))
    return counts


def check_counts(cli, design):
    """Returns the totals."""
    calls, runs, totals = cli.table("calls"), cli.table("runs"), Counter()
    for row in cli.table("quality"):
        counted = [key for key in row if key.startswith(("runs_", "calls_", "turns_"))]
        found = Counter({key: int(row[key]) for key in counted})
        own = ([each for each in t if each["condition"] == row["condition"]] for t in (calls, runs))
        assert found == recount(*own, design)
        assert sum(found[f"runs_invalid_{cause}"] for cause in BAD) == found["runs_invalid"]
        totals += found
    return totals


@pytest.mark.parametrize("then", ["invalid", "skip", "repeat"])
def test_bargaining_counts_match_the_journal(cli, server, then):
    server.respond = misbehave(0.55)
    design = model_bargaining(
        server,
        replications=20,
        rules={"max_messages": 5},
        vary=TEMPERATURES,
        on_bad_reply={"reasks": 1, "then": then},
    )
    cli.run(design)
    totals = check_counts(cli, design)
    assert all(totals[f"calls_{status}"] for status in [*BAD, "transport_error", "reasked"])
    assert sum(totals[f"runs_invalid_{cause}"] > 0 for cause in BAD) >= 2
    assert (totals["turns_skipped"] > 0) == (then != "invalid")
    assert (totals["turns_repeated"] > 0) == (then == "repeat")


def test_naming_counts_match_the_journal(cli, server):
    server.respond = misbehave(0.25)
    design = model_naming(server, replications=10, on_bad_reply={"reasks": 0, "then": "skip"})
    cli.run(design)
    totals = check_counts(cli, design)
    assert totals["turns_skipped"] > totals["runs_invalid"] > 0


def test_a_paused_experiment_counts_the_calls_of_unfinished_runs(cli, server):
    respond = misbehave(0.3)
    server.respond = lambda request: fault(401) if request.number > 30 else respond(request)
    design = model_bargaining(server, replications=20, on_bad_reply={"reasks": 1, "then": "skip"})
    cli.run(design, status=PAUSED)
    assert 0 < check_counts(cli, design)["runs_finished"] < 20


def test_greedy_sampling_shows_as_identical_transcripts(cli, server):
    server.respond = lambda request: (
        WALK if request.body["temperature"] == 0 else {**WALK, "message": str(request.seed)}
    )
    cli.run(model_bargaining(server, rules={"opener": "seller"}, vary=TEMPERATURES))
    assert [row["runs_identical"] for row in cli.table("quality")] == ["4", "0"]


def test_where_no_model_plays_nothing_is_said_of_models(cli):
    cli.run(bargaining())
    (row,) = cli.table("quality")
    missing = {"runs_identical", "returned_models", "returned_model_changed", "api_used"}
    assert {key for key in row if row[key] == ""} == missing | {"api_caveat"}
    assert (row["runs_finished"], row["runs_invalid"], row["calls_answered"]) == ("5", "0", "0")


def served_by(cli):
    return [(row["returned_models"], row["returned_model_changed"]) for row in cli.table("quality")]


def test_a_model_that_changes_between_conditions_is_flagged_in_both(cli, server):
    design = model_bargaining(server, replications=1, vary={"agents.seller.temperature": [0.0]})
    cli.run(design)
    server.respond = lambda request: completion(legal_reply(request), model="=newer")
    cli.run(design | {"vary": TEMPERATURES}, status=PAUSED)
    assert served_by(cli) == [(SERVED_MODEL, "0"), ("", "")]
    cli.run(design | {"vary": TEMPERATURES}, "--accept-new-model")
    assert served_by(cli) == [(SERVED_MODEL, "1"), ("'=newer", "1")]
    cli.run(design | {"vary": TEMPERATURES, "replications": 2})
    assert served_by(cli)[0] == (f"'=newer; {SERVED_MODEL}", "1")


def test_varying_the_model_is_no_change_of_model(cli, server):
    server.respond = lambda request: completion(WALK, model=request.body["model"] + "-1")
    cli.run(model_bargaining(server, replications=1, vary={"models.m.model": ["a", "b"]}))
    assert served_by(cli) == [("a-1", "0"), ("b-1", "0")]


def test_the_provider_that_was_found_and_its_reasoning_are_exported(cli, server):
    def respond(request):
        body = json.loads(completion(WALK).body)
        body["choices"][0]["message"]["reasoning_content"] = "Too dear."
        return Response(json.dumps(body | {"prompt_logprobs": []}).encode())

    server.respond = respond
    prices = {"usd_per_million_input": 1, "usd_per_million_output": 1}
    cli.run(model_bargaining(server, prices, replications=1))
    (row,) = cli.table("quality")
    assert (row["api_used"], row["api_caveat"]) == ("vllm", "")
    assert list(cli.table("calls")[-1].items())[-6:] == [
        ("api_used", "vllm"),
        ("unsure_usd", "0"),
        ("reasoning_text", "Too dear."),
        ("temperature_sent", "1"),
        ("past_end", "0"),
        ("played_by", "llm"),
    ]
    cli.sql("UPDATE calls SET api = 'lm-studio'")  # which only its port gives away
    assert "Min P" in cli.table("quality")[0]["api_caveat"]
