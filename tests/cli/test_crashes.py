"""kill -9 at over 200 random moments in all games, from before the project exists until the last
commit."""

import random
import shutil
import signal
import time
from collections import Counter

import pytest
from support.cli import FINISHED, finish
from support.designs import EVERY_GAME, model_bargaining, model_naming, preset

pytestmark = pytest.mark.slow

IN_FLIGHT = 4
KILLS = 12


def check_a_copy(cli, new_cli):
    """Opening the project itself would spare Chaffer its recovery."""
    copy = new_cli()
    shutil.copytree(cli.folder, copy.folder, dirs_exist_ok=True)
    assert not copy.project.exists() or copy.sql("PRAGMA integrity_check") == [("ok",)]
    shutil.rmtree(copy.folder)


def run_through_kills(new_cli, design, seconds, chance):
    """Returns the finished project, and how often it was killed."""
    cli, kills = new_cli(), 0
    while kills < KILLS:
        process = cli.start_run(design)
        time.sleep(chance.uniform(0, seconds * (kills + 1) / 30))
        process.kill()
        if finish(process, (FINISHED, -signal.SIGKILL)).status == FINISHED:
            break
        kills += 1
        check_a_copy(cli, new_cli)
    cli.run(design)
    cli.verify()
    return cli, kills


def survivors(new_cli, design, *tables):
    """Yields an uninterrupted project, and then others until there have been KILLS."""
    whole, began = new_cli(), time.monotonic()
    whole.run(design)
    seconds, chance, total = time.monotonic() - began, random.Random(design["name"]), 0
    expected = [whole.export(table) for table in tables]
    yield whole, 0
    while total < KILLS:
        cli, kills = run_through_kills(new_cli, design, seconds, chance)
        assert [cli.export(table) for table in tables] == expected
        total += kills
        yield cli, kills


@pytest.mark.parametrize("game", EVERY_GAME)
def test_scripted_runs_survive(new_cli, game):
    name, replications, _ = EVERY_GAME[game]
    design = preset(name, replications=3 * replications)
    assert sum(kills for _, kills in survivors(new_cli, design, "runs", "summary")) >= KILLS


def test_training_survives(new_cli):
    learner = {"kind": "learner", "training_games": 20_000, "training_seeds": 3}
    design = preset("lemons-arms-race", agents={"seller": learner, "buyer": learner})
    assert sum(kills for _, kills in survivors(new_cli, design, "runs", "training")) >= KILLS


@pytest.mark.parametrize("game", EVERY_GAME)
def test_no_more_is_bought_again_than_was_in_flight(new_cli, server, game):
    def respond(request):
        time.sleep(request.seed % 10 / 1000)
        return "Hm." if request.seed % 7 == 0 else None

    server.respond = respond
    model = {"max_in_flight": IN_FLIGHT}
    design = {
        "bargaining": model_bargaining(server, model, replications=200),
        "naming": model_naming(server, model, replications=40),
        "conventions": model_naming(server, model, game="conventions", replications=10),
    }.get(game) or preset(EVERY_GAME[game][2], server, model, replications=2)
    needed = None
    for cli, kills in survivors(new_cli, design, "runs", "moves"):
        sent, server.requests = Counter(request.raw for request in server.requests), []
        played = Counter(row[0] for row in cli.sql("SELECT request FROM calls WHERE NOT past_end"))
        needed = needed or played
        [(stored,)] = cli.sql("SELECT count(*) FROM calls")
        assert played == needed
        assert 0 <= sent.total() - stored <= kills * IN_FLIGHT
