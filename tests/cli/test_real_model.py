"""Games against the small model that ./dev model serves."""

import http.client
import socket
import subprocess
import time
from contextlib import closing

import pytest
from support.designs import sample
from support.programs import ROOT
from support.referees import check_bargain, check_naming, members
from support.tables import by_run, column, numbers

pytestmark = pytest.mark.slow

# The first start downloads the model.
START_SECONDS = 1800


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_healthy(port):
    try:
        with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=5)) as connection:
            connection.request("GET", "/health")
            return connection.getresponse().status == 200
    except (OSError, http.client.HTTPException):
        return False


class RealModel:
    def __init__(self, log):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/v1"
        self.log = log
        with log.open("wb") as output:
            command = [ROOT / "dev", "model", "--port", str(self.port)]
            self.process = subprocess.Popen(command, stdout=output, stderr=subprocess.STDOUT)

    def wait_until_ready(self):
        deadline = time.monotonic() + START_SECONDS
        while not is_healthy(self.port):
            assert self.process.poll() is None and time.monotonic() < deadline, self.log.read_text()
            time.sleep(0.2)

    def stop(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture
def model(tmp_path):
    started = RealModel(tmp_path / "model.log")
    try:
        started.wait_until_ready()
        yield started
    finally:
        started.stop()


def play_and_verify_offline(cli, model, design):
    process = cli.start_run(design)
    errors = process.communicate(timeout=START_SECONDS)[1]
    assert process.returncode == 0, errors.decode()
    model.stop()
    cli.verify()
    cli.run(design)

    calls = cli.table("calls")
    assert "ok" in column(calls, "status")
    assert min(numbers(calls, "output_tokens")) > 0


def test_bargaining(cli, model):
    design = sample("cattle-llm", model.url, replications=2, rules={"max_messages": 4})
    design["models"]["local"]["max_tokens"] = 200
    play_and_verify_offline(cli, model, design)
    games = by_run(cli.table("runs"), cli.table("moves"), cli.table("calls"))
    for run, moves, calls in games:
        assert len(moves) == column(calls, "status").count("ok")
        if run["end"] != "invalid":
            check_bargain(run, moves, max_messages=4)
    assert len(games) == 4


def test_naming(cli, model):
    design = sample("naming-llm", model.url, replications=1, rules={"max_steps": 40})
    design["models"]["local"]["max_tokens"] = 40
    play_and_verify_offline(cli, model, design)
    runs = by_run(cli.table("runs"), cli.table("moves"), cli.table("series"))
    for run, moves, series in runs:
        check_naming(run, moves, series, members("most", 8) | members("few", 2), 40)
    assert len(runs) == 2
