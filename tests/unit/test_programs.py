"""Runs each of the C test programs in this folder."""

import subprocess
from pathlib import Path

import pytest
from support.programs import BUILD, PATIENCE_SECONDS, ROOT, environment


def check(name, *arguments, patience=PATIENCE_SECONDS):
    result = subprocess.run(
        [BUILD / "tests" / "unit" / name, *arguments],
        env=environment(G_TEST_SRCDIR=str(ROOT / "tests")),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        timeout=patience,
    )
    assert result.returncode == 0, result.stdout
    assert "\nok 1 " in result.stdout


@pytest.mark.parametrize("name", sorted(c.stem for c in Path(__file__).parent.glob("test-*.c")))
def test_program(name):
    check(name)


@pytest.mark.slow
def test_every_game_with_many_more_designs():
    check("test-every-game", "-m", "thorough")


@pytest.mark.slow
def test_coverage_in_many_more_experiments():
    check("test-coverage", "-m", "slow", patience=30 * PATIENCE_SECONDS)
