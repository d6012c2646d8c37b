"""A bad reply is told apart, kept, counted and asked again, and is never a move."""

import json

import pytest
from support.designs import model_bargaining, model_naming
from support.model_server import completion, fault
from support.naming_referee import check_naming, members
from support.referees import check_bargain
from support.tables import by_run, cells, column, grouped

OFFER = {"action": "offer", "price": 123}
STATUSES = "ok", "truncated", "refused", "unreadable", "illegal", "transport_error"

# The response, its status, and words of the reason that the re-ask gives.
BAD_REPLIES = {
    "truncated": (completion(OFFER, "length"), "truncated", "cut off"),
    "refusal": (completion(OFFER, refusal="I cannot."), "refused", "refusal"),
    "filtered": (completion(OFFER, "content_filter"), "refused", "refusal"),
    "prose": (completion("Deal! I accept 123."), "unreadable", "JSON object"),
    "no content": (completion(None), "unreadable", "JSON object"),
    "zero price": (completion(OFFER | {"price": 0}), "unreadable", "above zero"),
    "range": (completion(OFFER | {"price": "120-130"}), "unreadable", "could not be read"),
    "two answers": (completion(json.dumps(OFFER) * 2), "unreadable", "more than one"),
    "unknown action": (completion(OFFER | {"action": "wait"}), "unreadable", "Its action"),
    "not UTF-8": (fault(500, "Failed to parse input at pos 9"), "unreadable", "JSON object"),
    "early acceptance": (completion({"action": "accept"}), "illegal", "no offer to accept"),
}


@pytest.mark.parametrize("case", BAD_REPLIES)
def test_a_bad_reply_is_asked_again_and_then_ends_the_run(cli, server, case):
    response, status, reason = BAD_REPLIES[case]
    server.respond = lambda request: response
    cli.run(model_bargaining(server, replications=1))

    first, *reasks = server.requests
    assert len({request.seed for request in server.requests}) == 3
    assert all(reason in reask.user.removeprefix(first.user) for reask in reasks)
    assert cli.sql("SELECT attempt, status, response FROM calls") == [
        (attempt, status, response.body.decode()) for attempt in range(3)
    ]
    assert cli.sql("SELECT end, messages, price, seller_payoff, moves FROM runs_bargaining") == [
        ("invalid", 0, None, None, None)
    ]
    row = cli.summary()["all", "deal_rate"]
    assert cells([row], "n", "estimate", "invalid") == [("0", "", "1")]
    assert [row[f"calls_{each}"] for each in STATUSES] == [
        "3" if each == status else "0" for each in STATUSES
    ]


def test_a_reask_that_succeeds_is_the_move(cli, server):
    rejected = {"message": "Rejected words.", "action": "accept", "price": 0.5}
    server.respond = lambda request: None if request.is_reask else rejected
    cli.run(model_bargaining(server))
    for run, moves, calls in by_run(cli.table("runs"), cli.table("moves"), cli.table("calls")):
        check_bargain(run, moves)
        assert column(calls, "status") == ["illegal", "ok"] * len(moves)
        assert column(moves, "message") == [f"public-{call['seed']}." for call in calls[1::2]]
    assert not any("Rejected" in request.prompt for request in server.requests)
    cli.verify()


@pytest.mark.parametrize(
    ("then", "outcome", "moves"),
    [
        ("invalid", ("invalid", "1", "0", "0"), [("1", "200")]),
        ("skip", ("deadline", "6", "3", "0"), [("1", "200"), ("4", "50"), ("6", "50")]),
        (
            "repeat",
            ("deadline", "6", "1", "2"),
            [("1", "200"), ("3", "200"), ("4", "50"), ("5", "200"), ("6", "50")],
        ),
    ],
)
def test_what_follows_the_last_reask_in_bargaining(cli, server, then, outcome, moves):
    replies = [{"price": 200}, "Hm.", "Hm.", {"price": 50}, "Hm.", {"price": 50}]
    server.respond = lambda request: replies[request.number]
    policy = {"reasks": 0, "then": then}
    cli.run(
        model_bargaining(server, replications=1, rules={"max_messages": 6}, on_bad_reply=policy)
    )
    assert cells(cli.table("runs"), "end", "messages", "skipped", "repeated") == [outcome]
    assert cells(cli.table("moves"), "step", "price") == moves
    cli.verify()


@pytest.mark.parametrize(("failures", "end"), [(2, "step-limit"), (3, "invalid")])
def test_a_population_may_skip_five_percent_of_its_steps(cli, server, failures, end):
    server.respond = lambda request: "Hm." if request.number < failures else None
    crowd = {"crowd": {"kind": "llm", "count": 30}}
    design = model_naming(
        server, {"max_in_flight": 1}, replications=1, agents=crowd, rules={"max_steps": 40}
    )
    cli.run(design | {"on_bad_reply": {"reasks": 0}})
    [(run, moves, series)] = by_run(cli.table("runs"), cli.table("moves"), cli.table("series"))
    check_naming(run, moves, series, members("crowd", 30), 40)
    assert (run["end"], run["skipped"]) == (end, str(failures))
    assert run["steps"] == ("40" if end == "step-limit" else "3"), "nothing is spent on a lost run"


def test_the_five_percent_are_of_the_steps_that_were_taken(cli, server):
    server.respond = lambda request: {"name": "a, b"} if request.seed % 9 == 0 else None
    cli.run(model_naming(server, replications=20, on_bad_reply={"reasks": 0}))
    runs = cli.table("runs")
    for run, moves, series in by_run(runs, cli.table("moves"), cli.table("series")):
        check_naming(run, moves, series, members("crowd", 6))
    ends = grouped(runs, "end")
    assert ends["invalid"] and any(run["skipped"] != "0" for run in ends["consensus"])
    assert cli.summary()["all", "median_steps"]["n"] == str(len(ends["consensus"]))


def say_an_unknown_name(request):
    is_choice = "enum" in request.fields["name"]
    return {"name": "Stranger"} if is_choice and request.seed % 3 == 0 else None


def test_an_unknown_name_can_end_the_run(cli, server):
    server.respond = say_an_unknown_name
    cli.run(model_naming(server, on_bad_reply={"reasks": 0, "then": "invalid"}))
    runs = cli.table("runs")
    for run, moves, calls in by_run(runs, cli.table("moves"), cli.table("calls")):
        assert (run["end"] == "invalid") == (calls[-1]["status"] == "illegal")
        assert set(column(calls[:-1], "status")) <= {"ok"}
        assert "Stranger" not in column(moves, "name")
    assert "invalid" in column(runs, "end")


def test_a_speaker_repeats_only_a_name_that_it_said_last_and_still_holds(cli, server):
    server.respond = say_an_unknown_name
    cli.run(model_naming(server, replications=10, on_bad_reply={"reasks": 0, "then": "repeat"}))
    tables = [cli.table(name) for name in ("runs", "moves", "series", "calls")]
    for run, moves, series, calls in by_run(*tables):
        check_naming(run, moves, series, members("crowd", 6))
        failed = {call["step"] for call in calls if call["status"] != "ok"}
        last_said = {}
        for move in moves:
            assert move["step"] not in failed or move["name"] == last_said[move["agent"]]
            last_said[move["agent"]] = move["name"]
        assert int(run["repeated"]) == len(failed.intersection(column(moves, "step")))
        assert int(run["repeated"]) + int(run["skipped"]) == len(failed)
    assert set(column(tables[0], "repeated")) != {"0"}


def test_a_side_that_skipped_every_turn_did_not_fail_to_agree(cli, server):
    server.respond = lambda request: "Moo." if request.is_seller else None
    cli.run(model_bargaining(server, on_bad_reply={"reasks": 0, "then": "skip"}))
    assert column(cli.table("runs"), "end") == ["invalid"] * 5
    assert cli.summary()["all", "deal_rate"]["estimate"] == ""
