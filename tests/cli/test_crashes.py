"""kill -9 at random moments, from before the project exists until the last commit."""

import random
import signal
import time
from collections import Counter

import pytest
from support.cli import FINISHED, finish
from support.designs import model_bargaining, model_naming, sample

pytestmark = pytest.mark.slow

IN_FLIGHT = 4
MOST_KILLS = 40


def run_through_kills(cli, design):
    """Returns how often it was killed. The waits grow, so the first fall in its start-up."""
    chance, kills = random.Random(1), 0
    while kills < MOST_KILLS:
        process = cli.start_run(design)
        time.sleep(chance.uniform(0, 0.01 * (kills + 1)))
        process.kill()
        if finish(process, (FINISHED, -signal.SIGKILL)).status == FINISHED:
            break
        kills += 1
    cli.run(design)
    cli.verify()
    assert cli.sql("PRAGMA integrity_check") == [("ok",)]
    return kills


@pytest.mark.parametrize(("name", "replications"), [("cattle", 100_000), ("naming", 300)])
def test_scripted_runs_survive(new_cli, name, replications):
    design = sample(f"{name}-scripted", replications=replications)
    whole, cli = new_cli(), new_cli()
    whole.run(design)
    assert run_through_kills(cli, design) > 0
    for table in "runs", "summary":
        assert cli.export(table) == whole.export(table)


@pytest.mark.parametrize(
    ("make_design", "replications"), [(model_bargaining, 400), (model_naming, 120)]
)
def test_no_more_is_bought_again_than_was_in_flight(new_cli, server, make_design, replications):
    def respond(request):
        time.sleep(request.seed % 10 / 1000)
        return "Hm." if request.seed % 7 == 0 else None

    server.respond = respond
    design = make_design(server, {"max_in_flight": IN_FLIGHT}, replications=replications)
    whole, cli = new_cli(), new_cli()
    whole.run(design)
    once, server.requests = Counter(request.raw for request in server.requests), []

    kills = run_through_kills(cli, design)
    sent = Counter(request.raw for request in server.requests)
    assert cli.results() == whole.results()
    assert set(sent) == set(once)
    assert 0 < (sent - once).total() <= kills * IN_FLIGHT
    assert len(cli.table("calls")) == once.total()
