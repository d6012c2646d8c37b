"""Many decisions pending in one run, played by the toy game in unit/toy-game.c."""

import itertools
import random
import signal
import time
from collections import Counter

import pytest
from support.cli import PAUSED, finish
from support.model_server import fault
from support.programs import BUILD
from support.tables import by_run, cells, numbers

DONORS = 8


@pytest.fixture
def new_toy(new_cli):
    def make():
        cli = new_cli()
        cli.program = BUILD / "tests" / "unit" / "toy-cli"
        return cli

    return make


def toy(server, target, replications=1, in_flight=DONORS):
    return {
        "game": "toy",
        "replications": replications,
        "rules": {"target": target},
        "models": {"m": server.model(max_in_flight=in_flight)},
        "agents": {"donor": {"count": DONORS}},
    }


def donor(request):
    return int(request.system)


def pledge_by_seed(request):
    """One in five is 0, which is illegal and is asked again."""
    return {"pledge": request.seed % 5}


def test_the_order_of_answers_changes_nothing(new_toy, server):
    def answer_late(request):
        time.sleep(random.Random(request.seed).random() / 100)
        return pledge_by_seed(request)

    in_turn, at_once = new_toy(), new_toy()
    server.respond = pledge_by_seed
    in_turn.run(toy(server, 50, replications=12, in_flight=1))
    server.respond = answer_late
    at_once.run(toy(server, 50, replications=12, in_flight=20))
    assert at_once.results() == in_turn.results()
    for run, moves in by_run(at_once.table("runs"), at_once.table("moves")):
        totals = [0, *itertools.accumulate(numbers(moves, "pledge"))]
        assert totals[-1] == float(run["total"])
        assert (totals[-1] >= 50) == (run["end"] == "funded") and all(t < 50 for t in totals[:-1])
    at_once.verify()


def test_a_run_that_ends_with_calls_out_journals_them_and_plays_none(new_toy, server):
    cli = new_toy()
    server.respond = lambda request: {"pledge": 10 if donor(request) <= 3 else donor(request) % 2}
    server.hold(lambda request: donor(request) > 3)
    process = cli.start_run(toy(server, 30))
    server.wait_until(lambda: len(server.requests) == DONORS)
    while len(cli.table("calls")) < 3:
        assert process.poll() is None
    server.release()
    finish(process)

    assert cells(cli.table("runs"), "end", "total") == [("funded", "30")]
    assert len(cli.table("moves")) == 3
    assert len(cli.table("calls")) == len(server.requests) == DONORS
    cli.verify()


def test_a_kill_repeats_only_the_open_questions_of_a_half_answered_round(new_toy, server):
    server.respond = lambda request: {"pledge": 1}
    whole, cli = new_toy(), new_toy()
    whole.run(toy(server, 3 * DONORS))
    sent, server.requests = Counter(request.raw for request in server.requests), []

    server.hold(lambda request: request.user == str(DONORS) and donor(request) in (2, 5, 6))
    process = cli.start_run(toy(server, 3 * DONORS))
    server.wait_until(lambda: len(server.requests) == 2 * DONORS)
    while len(cli.table("calls")) < 2 * DONORS - 3:
        assert process.poll() is None
    process.kill()
    finish(process, -signal.SIGKILL)
    sent += Counter(request.raw for request in server.held)
    server.release()
    cli.verify()

    cli("run", cli.project)
    assert cli.results() == whole.results()
    assert Counter(request.raw for request in server.requests) == sent


def test_a_refusal_keeps_the_other_answers_of_its_round(new_toy, server):
    cli = new_toy()
    server.respond = lambda request: fault(402) if donor(request) == 4 else {"pledge": 1}
    server.hold()
    process = cli.start_run(toy(server, DONORS))
    server.wait_until(lambda: len(server.held) == DONORS)
    server.release()
    finish(process, PAUSED)

    server.respond = lambda request: {"pledge": 1}
    cli("run", cli.project)
    assert [donor(request) for request in server.requests[DONORS:]] == [4]
    assert cells(cli.table("runs"), "end", "total") == [("funded", str(DONORS))]
