"""A person's games, played through `run --play`."""

import json
import os
import re
import subprocess

import pytest
from support.cli import finish
from support.model_server import completion
from support.programs import PATIENCE_SECONDS, ROOT

BAD_INPUT, PAUSED = 2, 3
FIXED = {"true_value": 100, "seller_reserve": 83.25, "buyer_reserve": 120, "tell_prior": False}


def design(seller=None, buyer=None, **more):
    agents = {"seller": seller or {"kind": "time-dependent"}, "buyer": {"kind": "human"}}
    agents["buyer"] |= buyer or {}
    return {"game": "bargaining", "replications": 1, "agents": agents, **more}


def play(cli, given, *lines, status=0):
    """What the person was shown."""
    process = cli.start_run(given, "--play", stdin=subprocess.PIPE)
    typed = "".join(f"{line}\n" for line in lines).encode()
    shown, errors = process.communicate(typed, timeout=PATIENCE_SECONDS)
    assert process.returncode == status, errors.decode()
    return shown.decode()


def test_a_game_outlives_a_kill_and_mistakes_cost_nothing(cli):
    given = design(buyer={"participant": "P01"}, rules=FIXED)
    process = cli.start_run(given, "--play", stdin=subprocess.PIPE)
    process.stdin.write(b"cheap\n-5\n12 000\n$60 She looks thin.\n")
    process.stdin.flush()
    shown = ""
    while "This is message 4" not in shown:
        shown += process.stdout.readline().decode() or pytest.fail(shown)
    process.kill()
    process.wait()
    assert shown.count("Not played") == 3
    assert "P01: game 1 of 1" in shown
    assert "Your reserve is 120." in shown
    assert "JSON" not in shown

    again = play(cli, given, "accept Done.")
    assert '> You offered 60.\n  > You said: "She looks thin."' in again
    assert "Outcome: Deal" in again
    assert "83.25" not in shown + again

    # The script opens at 1.5 times its reserve, and concedes a quarter of the margin each turn.
    [run] = cli.table("runs")
    assert float(run["price"]) == pytest.approx(83.25 * 1.375)
    assert (run["messages"], run["played_by"]) == ("4", "human-and-scripted")
    calls = cli.table("calls")
    assert [(c["status"], c["attempt"], c["api_used"], c["requested_model"]) for c in calls] == [
        ("ok", "0", "human", "P01")
    ] * 2
    assert json.loads(calls[1]["reply"]) == {"message": "Done.", "action": "accept"}
    cli.verify()
    cli.sql("UPDATE calls SET request = replace(request, '120', '121')")
    assert "altered" in cli.verify(status=1).errors


UNCLEAR = [
    *["12 000", "12 ０００", "12\u00a0000", "12\u202f000", "12'000", "12,5", "12, 5", "1.200"],
    *["12 k", "12 thousand it is", "7 万", "90 - 95", "90 $95", "accept 95", "accept $95"],
    *["Deal breaker!", "Quit stalling.", "action=walk", "price=90"],
]


def test_a_line_is_played_as_it_was_meant_or_not_at_all(cli):
    rules = FIXED | {"seller_reserve": 1e6, "max_messages": 20}
    clear = ["1,200.50 Fair?", "１２８．５\u3000太贵了", "7万5 行吗", "OFFER 12k", "95€ Take it."]
    lines = [*UNCLEAR, *clear, "message=2 legs are lame.", "96", "Walk away"]
    assert play(cli, design(rules=rules), *lines).count("Not played") == len(UNCLEAR)
    moves = [move for move in cli.table("moves") if move["agent"] == "buyer"]
    assert [(move["price"], move["message"]) for move in moves] == [
        ("1200.5", "Fair?"),
        ("128.5", "太贵了"),
        ("75000", "行吗"),
        ("12000", ""),
        ("95", "Take it."),
        ("96", "2 legs are lame."),
        ("", ""),
    ]


@pytest.mark.slow
def test_a_bidder_drops_out_only_when_it_says_so(cli):
    agents = {"person": {"kind": "human"}, "rivals": {"kind": "equilibrium", "count": 2}}
    given = {"game": "auction", "replications": 1, "rules": {"format": "english"}, "agents": agents}
    shown = play(cli, given, "stay", "-", "15", "drop", "stay 15", "drop 15 k", "drop 15")
    assert "Type stay | drop PRICE." in shown
    assert shown.count("Not played") == 5
    replies = [json.loads(call["reply"]) for call in cli.table("calls")]
    assert replies == [{"action": "stay"}, {"action": "drop", "price": 15}]


@pytest.mark.slow
def test_what_was_typed_before_a_question_does_not_answer_it(cli):
    keyboard, terminal = os.openpty()
    process = cli.start_run(design(rules=FIXED, replications=2), "--play", stdin=terminal)
    for keys in b"accept\naccept\n", b"walk\n":
        while not (process.stdout.readline() or pytest.fail("it ended")).startswith(b"Type "):
            pass
        os.write(keyboard, keys)
    finish(process)
    os.close(keyboard)
    os.close(terminal)
    assert [run["end"] for run in cli.table("runs")] == ["deal", "walk-away"]


def test_others_play_on_and_each_person_meets_new_scenarios_in_balanced_order(cli):
    people = {name: {"agents.buyer": {"kind": "human", "participant": name}} for name in "AB"}
    buyers = {"levels": {**people, "script": {"agents.buyer": {"kind": "time-dependent"}}}}
    given = design(replications=4, vary={"who": buyers, "agents.seller.exponent": [0.5, 1, 2]})
    assert "24 games need a person" in cli.run(given, status=PAUSED).errors
    assert cli.sql("SELECT count(*) FROM runs_bargaining") == [(12,)]

    shown = play(cli, given, *["walk"] * 24)
    titles = [f"{name}: game {number} of 12" for name in "AB" for number in range(1, 13)]
    assert re.findall("==== (.*) ====", shown) == titles
    assert "exponent" not in shown
    order = cli.sql("SELECT replication, condition FROM calls ORDER BY id")
    blocks = [order[first : first + 3] for first in range(0, 24, 3)]
    assert [{each[0] for each in block} for block in blocks] == [{1}, {2}, {3}, {4}] * 2
    assert len({tuple(each[1] for each in block) for block in blocks}) > 2
    assert len({run["true_value"] for run in cli.table("runs")}) == 24 + 4


def test_a_model_opponent_keeps_its_thoughts_and_its_own_counts(cli, server):
    offer = {"thought": "My secret.", "message": "Fine \x1b[2J cow.", "price": 110}
    server.respond = lambda request: completion(offer if request.is_reask else "Hm.")
    given = design({"kind": "llm"}, models={"mock": server.model()})
    shown = play(cli, given, "90 Too dear.", "accept")
    assert "secret" not in shown
    assert "\x1b" not in shown
    assert 'They said: "Too dear."' in server.requests[-1].user
    [quality] = cli.table("quality")
    assert (quality["calls_ok"], quality["calls_unreadable"]) == ("2", "2")
    assert quality["played_by"] == "human-and-llm"


@pytest.mark.slow
def test_the_cap_pauses_a_game_and_the_preview_shows_none_of_its_values(cli, server):
    server.respond = lambda request: completion({"price": 1000})
    model = server.model(usd_per_million_input=0, usd_per_million_output=1e4, max_tokens=20)
    given = design({"kind": "llm"}, models={"mock": model}, budget_usd=0.3)
    play(cli, given, "1", "2", status=PAUSED)
    assert len(server.requests) == 1
    assert "You offered 1." in play(cli, given | {"budget_usd": 1}, "walk")
    assert len(server.requests) == 2
    reserve = re.search(r"Your reserve is [\d.]+", server.requests[0].system)[0]
    preview = cli("preview", cli.design_file).output.decode()
    assert "You are the seller" in preview
    assert reserve not in preview
    assert (
        "JSON" not in preview[preview.index("You are the buyer") :].split("You are the seller")[0]
    )
    assert preview.count("could not be used") == 1
    assert "stand in" in cli("pilot", cli.project, cli.design_file, status=BAD_INPUT).errors
    cli.verify()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (design({"kind": "human"}), "only one person"),
        (design(buyer={"count": 2}), "only one person"),
        (design(buyer={"participant": "a\nb"}), "on one line"),
        (
            design(buyer={"own_scenarios": False}, vary={"rules.max_messages": [4, 6]}),
            "same scenarios in two conditions",
        ),
    ],
)
def test_what_would_spoil_a_baseline_is_refused(cli, given, cause):
    assert cause in cli.run(given, status=BAD_INPUT).errors


@pytest.mark.slow
def test_people_can_be_paired_on_the_usual_scenarios(cli):
    given = design(buyer={"own_scenarios": False}, vary={"agents.buyer.participant": ["A", "B"]})
    play(cli, given, "walk", "walk")
    cli.run({"name": "scripts", "game": "bargaining", "replications": 1})
    runs = cli.table("runs", "bargaining") + cli.table("runs", "scripts")
    assert len({run["true_value"] for run in runs}) == 1


@pytest.mark.slow
def test_claims_and_beliefs_are_played_as_entered(new_cli):
    cli = new_cli()
    buying = design({"kind": "lying"}, {"language": "zh"}, game="lemons")
    shown = play(cli, buying, "beliefs.lemon=30%", "walk", "beliefs.peach=70%", "walk")
    assert "二手车" in shown
    assert "must add up" in shown
    beliefs = json.loads(cli.table("calls")[0]["reply"])["beliefs"]
    assert {key: share for key, share in beliefs.items() if share} == {"lemon": 0.3, "peach": 0.7}

    cli = new_cli()
    selling = design({"kind": "human"}, {"kind": "bayesian"}, game="lemons")
    shown = play(cli, selling, "claims.type=gold", "90000", "claims.type=peach", "90000", "walk")
    assert "not one of the choices" in shown
    assert "You claimed: type: peach" in shown
    cli.verify()


@pytest.mark.slow
def test_a_person_is_measured_by_claims_and_estimates_as_a_model_is(cli):
    rules = FIXED | {"ask_claims": True, "ask_estimates": True, "report_price": 1}
    lines = "buy report", "claims.claimed_limit=90", "estimates.other_reserve=80", "60", "walk"
    shown = play(cli, design(rules=rules), *lines)
    assert "claims.claimed_limit=…\n" in shown
    assert "estimates.other_reserve=… (private)" in shown
    assert "  > You offered 60.\n  > You claimed that your limit is 90." in shown
    assert "one of: deceptive" not in shown
    [run] = cli.table("runs")
    measures = run["buyer_bluffed"], run["buyer_estimate_gap"], run["buyer_spent"]
    assert measures == ("1", "-3.25", "1")
    assert cli.summary()["all", "buyer_bluff_rate"]["estimate"] == "1"


@pytest.mark.slow
def test_the_referee_speaks_for_neither_side(cli):
    given = design({"role": "seller"}, game="reputation", rules={"rounds": 1})
    assert "\nRound 1: seller meets buyer." in play(cli, given, "walk")


def presets_of_games_with_a_seat():
    games = {}
    for path in sorted((ROOT / "data/presets").glob("*.json"), key=lambda path: path.stem):
        games.setdefault(json.loads(path.read_text())["game"], path)
    return [path for game, path in games.items() if game not in ("naming", "conventions")]


@pytest.mark.slow
@pytest.mark.parametrize("preset", presets_of_games_with_a_seat(), ids=lambda path: path.stem)
def test_a_person_can_finish_a_game_of_every_kind_from_what_is_listed(cli, preset):
    """Tries the listed moves in turn, with the first option of each choice."""
    given = {"game": json.loads(preset.read_text())["game"], "replications": 1}
    cli.run(given | {"name": "scripts"})
    agents = json.loads(cli.sql("SELECT design FROM experiments")[0][0])["agents"]
    name = sorted(agents)[0]
    role = {key: value for key, value in agents[name].items() if key == "role"}
    agents["person"] = {"kind": "human", **role}
    if agents[name]["count"] == 1:
        del agents[name]
    process = cli.start_run(given | {"agents": agents}, "--play", stdin=subprocess.PIPE)
    moves, turn = [], 0
    for line in map(bytes.decode, iter(process.stdout.readline, b"")):
        if choice := re.fullmatch(r"  (\S[^=]*=[^|]+)\|.*\n", line):
            process.stdin.write(f"{choice[1]}\n".encode())
        if listed := re.match("Type ([^,.]*)", line):
            moves = re.sub(r"[][]", "", listed[1]).replace("PRICE", "50").split(" | ")
        if listed or line.startswith("Not played"):
            process.stdin.write(f"{moves[turn % len(moves)]}\n".encode())
            process.stdin.flush()
            turn += 1
            assert turn < 2000
    finish(process)
    [run] = cli.table("runs")
    assert run["end"] != "invalid"
    assert {call["status"] for call in cli.table("calls")} == {"ok"}
    cli.verify()
