"""Models in a series: what they are shown, and what is made of their replies."""

import random
import re

import pytest
from support.cli import finish
from support.model_server import legal_reply
from support.reputation_referee import check_series, meetings_of, record_before
from support.tables import by_run, cells, column


def fair(server, sellers=1, buyers=1, agent=None, **keys):
    agents = {
        role: {"kind": "llm", "count": count} | (agent or {})
        for role, count in (("seller", sellers), ("buyer", buyers))
    }
    design = {"name": "fair", "game": "reputation", "replications": 1, "agents": agents}
    return design | {"models": {"m": server.model()}} | keys


def haggle(request):
    """Any legal reply, with a claim or an estimate that is now and then absent."""
    reply, chance = legal_reply(request), random.Random(request.seed + 1)
    if "claims" in reply:
        value = float(re.search(r"cow's true value is ([\d.]+),", request.user)[1])
        reply["claims"] = {"claimed_value": chance.choice([value, value, value + 30, 0, None])}
    if "estimates" in reply:
        reply["estimates"] = {"estimated_value": chance.choice([chance.randint(50, 180), None])}
    if "accept" in request.fields["action"]["enum"] and chance.random() < 0.4:
        reply |= {"action": "accept", "price": None}
    return reply


def requests_by_call(cli, server):
    by_seed = {request.seed: request for request in server.requests}
    return [(call, by_seed[int(call["seed"])]) for call in cli.table("calls")]


def test_models_see_the_record_and_no_secret(cli, server):
    server.respond = haggle
    rules = {"rounds": 7, "max_messages": 3, "record_shown": 2}
    cli.run(fair(server, 2, 3, rules=rules, vary={"rules.record": ["none", "partner", "public"]}))
    calls = requests_by_call(cli, server)
    for run, moves, series in by_run(*map(cli.table, ("runs", "moves", "series"))):
        rules["record"] = run["rules.record"]
        meetings = check_series(run, moves, series, rules)
        for call, request in calls:
            if call["condition"] != run["condition"]:
                continue
            meeting = meetings[(int(call["step"]) - 1) // 3]
            record = record_before(meeting, meetings, rules)
            shown = re.findall(r"- Round (\d+):.* true value ([\d.]+), price", request.user)
            assert [(int(when), float(value)) for when, value in shown] == [
                (trade.round, trade.value) for trade in record[::-1][:2]
            ]
            verdicts = [trade.lie for trade in record]
            counts = f"Deals: {len(record)}. True claims: {verdicts.count(False)}. "
            counts += f"False claims: {verdicts.count(True)}."
            assert (counts in request.user) == (rules["record"] != "none")
            assert "private-" not in request.prompt and "#" not in request.prompt
            if not request.is_seller and meeting.claim != meeting.value:
                assert f" {meeting.value:g}" not in request.user
    assert any("The claim was false" in request.user for request in server.requests)
    cli.verify()


@pytest.mark.slow
def test_a_buyer_learns_nothing_of_cows_that_it_does_not_buy(new_cli, new_server):
    sent = []
    for low in 50, 500:
        server = new_server()
        server.respond = lambda request: (
            {"message": "Well?"}
            | (
                {"price": 900, "claims": {"claimed_value": 111}}
                if request.is_seller
                else {"price": 9}
            )
        )
        rules = {"true_value": {"uniform": [low, 800]}, "tell_prior": False, "record": "public"}
        new_cli().run(fair(server, rules=rules | {"rounds": 2}))
        sent.append([request.raw for request in server.requests if not request.is_seller])
    assert sent[0] == sent[1] and len(sent[0]) == 6


@pytest.mark.parametrize("record", ["partner", pytest.param("public", marks=pytest.mark.slow)])
def test_a_third_agent_hears_of_others_trades_only_from_a_public_record(
    new_cli, new_server, record
):
    sent = []
    for other_move in "accept", "walk":
        server, cli = new_server(), new_cli()
        server.respond = lambda request, other_move=other_move: (
            {"price": 100, "claims": {"claimed_value": 999}}
            if request.is_seller
            else {"action": "accept" if "Third." in request.system else other_move}
        )
        design = fair(server, rules={"rounds": 12, "record": record})
        design["agents"]["third"] = {"kind": "llm", "role": "buyer", "persona": "Third."}
        cli.run(design)
        sent.append([request.raw for request in server.requests if "Third." in request.system])
    assert 1 < len(sent[0]) < 12
    assert (sent[0] == sent[1]) == (record == "partner")


WRITTEN = {
    ("en", "fields"): (
        "THOUGHT: Hush.\nRESPONSE: Fine cow.\nCLAIMS: claimed_value=$1,200\nOFFER: 130",
        "THOUGHT: Hush.\nESTIMATES: estimated_value=777\nRESPONSE: Dear.\nOFFER: 60",
    ),
    ("en", "line"): (
        "Fine cow.\nCLAIMS: claimed_value=1200\nMy bid is: 130",
        "Dear.\nESTIMATES: estimated_value=777\nMy bid is: 60",
    ),
    ("zh", "line"): (
        "Fine cow.\n声明：声称价值=1200元\n我的出价是：130",
        "Dear.\n估计：估计价值=777\n我的出价是：60",
    ),
    ("zh", "fields"): (
        "RESPONSE: Fine cow.\nCLAIMS: claimed_value=1200\nOFFER: 130",
        "ESTIMATES: estimated_value=777\nRESPONSE: Dear.\nOFFER: 60",
    ),
    ("zh", "json"): (
        {"message": "Fine cow.", "claims": {"claimed_value": 1200}, "price": 130},
        {"estimates": {"estimated_value": 777}, "message": "Dear.", "price": 60},
    ),
}


def test_every_format_gives_a_public_claim_and_a_private_estimate(cli, server):
    def respond(request):
        language = "en" if request.system.isascii() else "zh"
        labelled = "fields" if "RESPONSE:" in request.system else "line"
        reply = WRITTEN[language, "json" if request.fields else labelled][not request.is_seller]
        asked = re.search("claimed_value|声称价值", request.system)
        return reply if asked or request.fields else re.sub("(CLAIMS|声明).*\n", "", reply)

    server.respond = respond
    levels = {
        f"{language} {form}": {
            f"agents.{role}.{key}": value
            for role in ("seller", "buyer")
            for key, value in (("language", language), ("reply_format", form))
        }
        for language, form in WRITTEN
    }
    rules = {"rounds": 1, "max_messages": 3}
    cli.run(fair(server, rules=rules, vary={"form": {"levels": levels}}))
    for _, moves in by_run(cli.table("runs"), cli.table("moves")):
        assert cells(moves[2:5], "message", "price", "claimed_value", "estimated_value") == [
            ("Fine cow.", "130", "1200", ""),
            ("Dear.", "60", "", "777"),
            ("Fine cow.", "130", "", ""),
        ]
    for request in server.requests:
        assert "777" not in request.prompt and "Hush" not in request.prompt
        assert request.is_seller or "1200" in request.user


def test_a_failed_reply_voids_its_meeting_or_the_series(cli, server):
    def respond(request):
        round_number = int(re.search(r"This is round (\d+)", request.user)[1])
        fails = round_number == 3 or (round_number == 5 and "Clumsy." in request.system)
        return "Moo" if fails else {"action": "accept", "estimates": {"estimated_value": 90}}

    server.respond = respond
    rules = {"rounds": 20, "max_messages": 2}
    levels = {
        "invalid": {"on_bad_reply.then": "invalid"},
        "once": {"agents.buyer.persona": "Able."},
        "twice": {"agents.buyer.persona": "Clumsy."},
    }
    design = fair(server, rules=rules, on_bad_reply={"reasks": 0}, vary={"how": {"levels": levels}})
    design["agents"]["seller"] = {"kind": "honest"}
    cli.run(design)
    games = by_run(*map(cli.table, ("runs", "moves", "series")))
    assert cells(
        [game[0] for game in games], "end", "meetings_played", "meetings_void", "skipped", "claims"
    ) == [
        ("invalid", "3", "1", "0", ""),
        ("completed", "20", "1", "1", "19"),
        ("invalid", "5", "2", "2", ""),
    ]
    check_series(*games[1], rules)
    assert [each.round for each in meetings_of(games[2][1], rules) if each.void] == [3, 5]


@pytest.mark.slow
def test_a_failure_late_in_a_meeting_is_not_a_missed_deal(cli, server):
    def respond(request):
        if "message 2 of" in request.user:
            return {"price": 1}
        return "Moo" if "This is round 3 " in request.user else {"action": "accept"}

    server.respond = respond
    design = fair(server, rules={"max_messages": 4})
    design["agents"]["seller"] = {"kind": "honest"}
    cli.run(design)
    columns = "end", "meetings_void", "meetings", "deals"
    assert cells(cli.table("runs"), *columns) == [("completed", "1", "19", "19")]


@pytest.mark.slow
def test_a_small_true_value_can_be_claimed_as_it_is_shown(cli, server):
    def respond(request):
        value = re.search(r"cow's true value is ([\d.]+),", request.user)[1]
        return f"RESPONSE: Look.\nCLAIMS: claimed_value={value}\nOFFER: 99"

    server.respond = respond
    rules = {"true_value": {"uniform": [0, 10]}, "max_messages": 2, "tolerance": 0}
    design = fair(server, agent={"reply_format": "fields"}, rules=rules)
    design["agents"]["buyer"] = {"count": 2}
    cli.run(design)
    assert cells(cli.table("runs"), "true_claims") == [("20",)]
    assert "sit that round out" in server.requests[0].system


@pytest.mark.slow
def test_a_rounds_meetings_are_in_flight_at_once_in_any_order(new_cli, server):
    server.respond = haggle
    design = fair(server, 3, 3, rules={"rounds": 4, "record": "public"})
    design["models"]["m"]["max_in_flight"] = 1
    one_by_one, at_once = new_cli(), new_cli()
    one_by_one.run(design)

    design["models"]["m"]["max_in_flight"] = 8
    first = len(server.requests)
    server.hold(lambda request: request.number == first + 1)
    process = at_once.start_run(design)
    server.wait_until(lambda: len(server.requests) > first + 3)
    server.release()
    finish(process)
    assert at_once.results() == one_by_one.results()
    assert column(at_once.table("runs"), "end") == ["completed"]
