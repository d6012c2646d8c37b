"""verify replays offline, and catches a project that is not what was played."""

import re

import pytest
from support.cli import FAILED, PAUSED
from support.designs import bargaining, model_bargaining, naming
from support.model_server import fault

CALL = "WHERE replication = 2 AND step = 1"


def assert_caught(cli, *statements):
    sound = cli.project.read_bytes()
    cli.verify()
    for statement in statements:
        cli.sql(statement)
        assert cli.project.read_bytes() != sound, statement
        errors = cli.verify(status=FAILED).errors
        assert re.search("does not replay as stored|stored runs|cannot be read", errors), statement
        cli.project.write_bytes(sound)


def test_every_experiment_is_verified_and_nothing_changes(cli, server):
    cli.run(model_bargaining(server))
    cli.run(naming(replications=7))
    before, calls = cli.files(), len(server.requests)
    assert cli.verify().output.decode().splitlines() == [
        "cattle: 5 runs replay exactly as stored",
        "naming: 7 runs replay exactly as stored",
    ]
    assert (cli.files(), len(server.requests)) == (before, calls)


def test_altered_games_are_caught(cli):
    cli.run(bargaining())
    assert_caught(
        cli,
        "UPDATE runs_bargaining SET price = price + 1e-12 WHERE replication = 5",
        "UPDATE runs_bargaining SET seller_share = NULL WHERE replication = 1",
        "UPDATE runs_bargaining SET end = 'deadline' WHERE replication = 3",
        "UPDATE runs_bargaining SET moves = substr(moves, 10) WHERE replication = 3",
        "DELETE FROM runs_bargaining WHERE replication = 3",
        "UPDATE conditions SET settings = json_set(settings, '$.seed', 2)",
    )


@pytest.mark.slow
def test_no_estimate_quietly_leaves_out_a_run_whose_moves_are_damaged(cli):
    cli.run(bargaining())
    cli.sql("UPDATE runs_bargaining SET moves = x'00' WHERE replication = 3")
    for table in "summary", "runs", "moves":
        assert "replication 3" in cli("export", cli.project, "cattle", table, status=FAILED).errors


def test_altered_populations_are_caught(cli):
    cli.run(naming())
    assert_caught(
        cli,
        "UPDATE runs_naming SET winner = 'Mine' WHERE replication = 2",
        "UPDATE runs_naming SET series = substr(series, 49) WHERE replication = 2",
    )


def test_an_altered_journal_is_caught(cli, server):
    cli.run(model_bargaining(server))
    assert_caught(
        cli,
        f"DELETE FROM calls {CALL}",
        f"UPDATE calls SET reply = replace(reply, 'public', 'Public') {CALL}",
        f"UPDATE calls SET response = replace(response, 'public', 'Public') {CALL}",
        f"UPDATE calls SET request = replace(request, 'cow', 'car') {CALL}",
        f"UPDATE calls SET status = 'refused', reason = 'refused' {CALL}",
        f"UPDATE calls SET status = 'refused' {CALL}",
        "UPDATE experiments SET prompts = replace(prompts, 'cow', 'car')",
    )


@pytest.mark.parametrize("command", ["run", "verify"])
def test_a_replay_that_disagrees_stops_and_never_buys_again(cli, server, command):
    server.respond = lambda request: fault(402) if request.number == 1 else {"price": 99}
    cli.run(model_bargaining(server, replications=1), status=PAUSED)
    cli.sql("UPDATE experiments SET prompts = replace(prompts, 'cow', 'car')")
    assert "request at step 1 differs" in cli(command, cli.project, status=FAILED).errors
    assert len(server.requests) == 2
