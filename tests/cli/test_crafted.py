"""Cells of a sound project are changed at random. No command may then crash or hang."""

import random
import shutil
import sqlite3
from contextlib import closing, suppress

import pytest
from support.cli import BAD_INPUT, FAILED, FINISHED, PAUSED
from support.programs import ROOT

pytestmark = pytest.mark.slow

ROUNDS = 12
NUMBERS = [0, -1, 1, 2, 1000, 2**31, 2**32 + 5, 2**63 - 1, -(2**63), 1e300, 0.5, float("inf")]
STRANGERS = [None, "", "x", "{}", "[]", b"", b"\xff" * 9, "%s%n<b>", *NUMBERS]


@pytest.fixture
def old_format():
    return ROOT / "tests/data/format-6"


def twist(value, chance):
    if not isinstance(value, str | bytes) or len(value) < 4 or chance.random() < 0.3:
        return chance.choice(STRANGERS)
    place = chance.randrange(len(value))
    if isinstance(value, bytes):
        return value[:place] + chance.choice([b"", chance.randbytes(2) + value[place + 2 :]])
    digits = [i for i, letter in enumerate(value) if letter.isdigit()]
    place = chance.choice(digits) if digits else place
    return value[:place] + chance.choice(["0", "7", "99", "-1", "e"]) + value[place + 1 :]


def craft(path, table, chance):
    """Changes one column in about half of the rows. Returns its name."""
    with closing(sqlite3.connect(path)) as database, database:
        columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
        column = chance.choice(columns + ["moves", "series"] * 8 * ("moves" in columns))
        for (value,) in database.execute(f"SELECT DISTINCT [{column}] FROM {table}").fetchall():
            if chance.random() < 0.6:
                with suppress(sqlite3.IntegrityError):
                    database.execute(
                        f"UPDATE {table} SET [{column}] = ? WHERE [{column}] IS ?",
                        (twist(value, chance), value),
                    )
    return column


TABLES = {
    "experiments": ["trained", "scripted", "paused", "imported"],
    "conditions": ["trained", "scripted", "paused", "imported", "naming"],
    "plans": ["scripted"],
    "calls": ["cars", "naming", "paused"],
    "trainings": ["trained"],
    "training_points": ["trained"],
    "policies": ["trained"],
    "merged_shards": ["merged"],
    "runs_bargaining": ["scripted"],
    "runs_lemons": ["cars", "trained"],
    "runs_bundles": ["bundles"],
    "runs_reputation": ["trust"],
    "runs_auction": ["auction"],
    "runs_double_auction": ["pit"],
    "runs_naming": ["naming"],
    "runs_conventions": ["pool"],
    "runs_scoring": ["scripted"],
}


@pytest.mark.parametrize("table", TABLES)
def test_no_command_crashes(old, new_cli, table):
    for number in range(ROUNDS):
        chance, cli = random.Random(f"{table} {number}"), new_cli()
        shutil.copy(old.project, cli.project)
        print(number, craft(cli.project, table, chance))
        experiment, before = chance.choice(TABLES[table]), cli.project.read_bytes()
        for command, *arguments in (
            ("verify",),
            ("export-all", "all", "--only", experiment),
            ("transcripts", experiment, "--limit", 3),
            ("compare", experiment),
        ):
            cli(command, cli.project, *arguments, status=(FINISHED, FAILED, BAD_INPUT, PAUSED))
        assert cli.project.read_bytes() == before
        shutil.rmtree(cli.folder)
