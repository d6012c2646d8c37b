"""What can befall a project's file, while it runs and between runs."""

import os
import resource
import shutil
import signal
import sqlite3
import subprocess
import time
from contextlib import closing

import pytest
from support.cli import BAD_INPUT, FAILED, finish
from support.designs import bargaining, model_bargaining, naming
from support.programs import PATIENCE_SECONDS

ANSWERED = 12
AS_A_USER = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []


@pytest.fixture
def design(server):
    return model_bargaining(server, {"max_in_flight": 1}, replications=8)


@pytest.fixture
def running(cli, server, design):
    """A run that has journaled ANSWERED calls, and waits for the next."""
    server.hold(lambda request: request.number >= ANSWERED)
    process = cli.start_run(design)
    server.wait_until(lambda: server.held)
    return process


def count_calls(path):
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return database.execute("SELECT count(*) FROM calls").fetchone()[0]


def let_it_notice(server):
    time.sleep(0.5)
    server.release()


def assert_resumes_without_buying_again(cli, server):
    cli("run", cli.project)
    cli.verify()
    assert len({request.raw for request in server.requests}) == len(server.requests)
    assert count_calls(cli.project) == len(server.requests)


def test_a_second_program_reads_but_does_not_run(cli, server, design, running):
    assert len(cli.table("calls")) == ANSWERED
    assert "being run by another" in cli.run(design, status=BAD_INPUT).errors
    cli.run(naming())
    server.release()
    finish(running)
    cli.verify()


def test_a_backup_during_a_run_is_whole_by_itself(cli, new_cli, server, running):
    copy = new_cli()
    cli("backup", cli.project, copy.project)
    assert list(copy.files()) == [copy.project.name] and count_calls(copy.project) == ANSWERED
    server.release()
    finish(running)
    copy.experiment = cli.experiment
    copy("run", copy.project)
    assert copy.results() == cli.results()


def test_a_backup_replaces_a_file_only_when_told(cli):
    cli.run(bargaining())
    cli.project.chmod(0o600)
    cli("backup", cli.project, "copy.chaffer")
    cli.run(bargaining(replications=9))
    before = cli.files()
    cli("backup", cli.project, "copy.chaffer", status=BAD_INPUT)
    cli("backup", cli.project, cli.project, "--replace", status=BAD_INPUT)
    assert cli.files() == before
    cli("backup", cli.project, "copy.chaffer", "--replace")
    assert (cli.folder / "copy.chaffer").stat().st_mode & 0o077 == 0
    assert cli("export", "copy.chaffer", "cattle", "runs").output == cli.export("runs")


def test_the_file_alone_soon_has_what_was_committed(cli, running, tmp_path):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            if count_calls(shutil.copy(cli.project, tmp_path / "alone.chaffer")) == ANSWERED:
                break
        except (sqlite3.DatabaseError, AssertionError):
            pass  # it was copied in the middle of being written
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_a_removed_project_is_put_back(cli, server, running):
    for path in cli.folder.iterdir():
        path.unlink()
    let_it_notice(server)
    assert "has been put back" in finish(running, FAILED).errors
    assert list(cli.files()) == [cli.project.name]
    assert_resumes_without_buying_again(cli, server)


def test_a_project_whose_folder_is_removed_is_saved_elsewhere(cli, server, design, tmp_path):
    cli.environment["XDG_DATA_HOME"] = str(tmp_path / "data")
    server.hold(lambda request: request.number >= ANSWERED)
    running = cli.start_run(design)
    server.wait_until(lambda: server.held)
    shutil.rmtree(cli.folder)
    let_it_notice(server)
    rescued = tmp_path / "data/chaffer/study-rescued.chaffer"
    assert str(rescued) in finish(running, FAILED).errors
    assert count_calls(rescued) == len(server.requests)


def test_a_renamed_project_has_all_its_results(cli, server, running):
    cli.project = cli.project.rename(cli.folder / "renamed.chaffer")
    let_it_notice(server)
    assert "moved or renamed" in finish(running, FAILED).errors
    assert list(cli.files()) == ["renamed.chaffer"]
    assert_resumes_without_buying_again(cli, server)


def test_a_project_that_nfs_has_removed_is_put_back(cli, server, running):
    hidden = cli.project.rename(cli.folder / ".nfs0001")
    let_it_notice(server)
    assert "has been put back" in finish(running, FAILED).errors
    hidden.unlink()
    assert_resumes_without_buying_again(cli, server)


def test_a_replaced_project_leaves_the_newcomer_alone(cli, new_cli, server, running):
    other = new_cli()
    other.run(naming())
    expected = other.results()
    other.project.replace(cli.project)
    let_it_notice(server)
    assert "study-rescued.chaffer" in finish(running, FAILED).errors
    assert count_calls(cli.folder / "study-rescued.chaffer") == len(server.requests)
    cli.experiment = "naming"
    assert cli.results() == expected


def test_a_removed_log_costs_nothing(cli, server, running):
    time.sleep(0.3)
    (cli.folder / "study.chaffer-wal").unlink()
    let_it_notice(server)
    assert "-wal file" in finish(running, FAILED).errors
    assert_resumes_without_buying_again(cli, server)


def test_a_limit_on_the_size_stops_it_with_its_work_kept(cli, server, running):
    resource.prlimit(running.pid, resource.RLIMIT_FSIZE, (1, 1))
    server.release()
    assert "your quota" in finish(running, FAILED).errors
    assert count_calls(cli.project) == ANSWERED


@pytest.mark.slow
@pytest.mark.parametrize("megabytes", [1, 3, 8])
def test_a_full_disk_stops_it_with_its_work_kept(cli, new_cli, megabytes):
    design = bargaining(replications=60_000)
    if subprocess.run(["mount", "-t", "tmpfs", f"-osize={megabytes}m", "x", cli.folder]).returncode:
        pytest.skip("a small disk cannot be mounted")
    try:
        assert "the disk is full" in cli.run(design, status=FAILED).errors
        subprocess.run(["mount", "-o", "remount,size=200m", cli.folder], check=True)
        cli.verify()
        whole = new_cli()
        cli.run(design)
        whole.run(design)
        assert cli.results() == whole.results()
    finally:
        subprocess.run(["umount", cli.folder], check=True)


@pytest.mark.parametrize("locked", ["project", "folder"])
def test_a_read_only_project_is_read_and_left_as_it_is(cli, locked):
    cli.run(bargaining())
    expected, before = cli.export("runs"), cli.files()
    getattr(cli, locked).chmod(0o555)

    def as_a_user(*arguments):
        command = [*AS_A_USER, cli.program, *arguments]
        return subprocess.run(command, env=cli.environment, capture_output=True)

    assert as_a_user("export", cli.project, "cattle", "runs").stdout == expected
    refusal = as_a_user("run", cli.project, cli.design_file)
    assert refusal.returncode == FAILED and b"read-only" in refusal.stderr
    getattr(cli, locked).chmod(0o755)
    assert cli.files() == before


def truncate(cli):
    os.truncate(cli.project, cli.project.stat().st_size - 40_000)


def scribble(cli):
    [(page, size)] = cli.sql(
        "SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = 'stars'"
    )
    with cli.project.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * 100)


def crafted(*statements):
    return lambda cli: [cli.sql(statement) for statement in statements]


@pytest.mark.parametrize(
    "damage",
    [
        truncate,
        scribble,
        crafted("DROP INDEX calls_by_position"),
        crafted("ALTER TABLE plans RENAME TO old", "CREATE VIEW plans AS SELECT * FROM old"),
        crafted("DROP TABLE stars", "CREATE TABLE stars (condition, replication)"),
        crafted(
            "ALTER TABLE runs_bargaining RENAME TO old",
            "CREATE TABLE runs_bargaining AS SELECT * FROM old UNION ALL SELECT * FROM old",
        ),
    ],
    ids=["truncated", "scribbled", "no-index", "view", "no-key", "runs-twice"],
)
def test_a_damaged_project_is_reported_and_not_written_to(cli, new_cli, damage):
    other = new_cli()
    other.run(naming(), "--shard", "1/1")
    cli.run(bargaining())
    damage(cli)
    before = cli.files()
    for command in (
        ("run", cli.project, other.design_file),
        ("merge", cli.project, other.project),
        ("star", cli.project, "cattle", "--replication", 1),
        ("backup", cli.project, "copy.chaffer"),
        ("verify", cli.project),
    ):
        assert "is damaged" in cli(*command, status=(FAILED, BAD_INPUT)).errors
        assert cli.files() == before


def test_a_users_own_tables_stay_and_a_trigger_does_nothing(cli):
    cli.run(bargaining())
    cli.sql("CREATE TABLE runs_of_mine AS SELECT * FROM runs_bargaining")
    cli.sql("CREATE VIEW prices AS SELECT price FROM runs_bargaining")
    cli.sql("CREATE TRIGGER t AFTER UPDATE ON conditions BEGIN DELETE FROM runs_bargaining; END")
    cli.run(bargaining(replications=9))
    assert len(cli.sql("SELECT * FROM prices")) == 9


def test_a_killed_run_leaves_no_claim(cli, server, running):
    running.kill()
    finish(running, -signal.SIGKILL)
    server.release()
    cli("run", cli.project)
