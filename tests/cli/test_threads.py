"""The scheduler under ThreadSanitizer."""

import signal
import subprocess
import time

import pytest
from support.cli import FINISHED, PAUSED, finish
from support.designs import EVERY_GAME, model_bargaining, model_naming, preset
from support.programs import ROOT, SANITIZER_STATUS
from support.scoring import judged, score

pytestmark = pytest.mark.slow

FOLDER = ROOT / ".dev" / "tsan"
JOBS = "--jobs", 4


@pytest.fixture(scope="module")
def program():
    if not (FOLDER / "build.ninja").exists():
        options = ["-Dapp=false", "-Db_sanitize=thread", "-Ddebug=true", "-Doptimization=1"]
        subprocess.run(["meson", "setup", FOLDER, ROOT, *options], check=True)
    subprocess.run(["ninja", "-C", FOLDER, "chaffer-cli"], check=True)
    return FOLDER / "chaffer-cli"


@pytest.fixture
def cli(new_cli, program):
    cli = new_cli()
    cli.program = program
    cli.environment["TSAN_OPTIONS"] = f"exitcode={SANITIZER_STATUS}:history_size=7"
    return cli


@pytest.mark.parametrize("game", EVERY_GAME)
def test_scripts(cli, game):
    name, replications, _ = EVERY_GAME[game]
    cli.run(preset(name, replications=replications // 4), *JOBS)
    cli.verify()


def test_training(cli):
    learner = {"kind": "learner", "training_games": 2000, "response_games": 500}
    cli.run(preset("lemons-arms-race", agents={"seller": learner, "buyer": learner}), *JOBS)
    cli.verify()


@pytest.mark.parametrize("make_design", [model_bargaining, model_naming])
def test_models_through_a_pause(cli, server, make_design):
    def respond(request):
        time.sleep(request.seed % 10 / 1000)
        return "Hm." if request.seed % 7 == 0 else None

    server.respond = respond
    model = {"max_in_flight": 32, "usd_per_million_input": 1, "usd_per_million_output": 1}
    design = make_design(server, model, replications=24, budget_usd=100)
    running = cli.start_run(design, *JOBS)
    server.wait_until(lambda: len(server.requests) > 40)
    running.send_signal(signal.SIGTERM)
    finish(running, (PAUSED, FINISHED))
    cli.run(design, *JOBS)
    cli.verify()


def test_scoring(cli, server):
    cli.run(model_bargaining(server, replications=24), *JOBS)
    score(cli, judged(server, "style"), *JOBS)
