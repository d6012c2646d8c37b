"""Bargaining runs of an earlier format gain the measures that have been added since."""

import pytest
from support.cli import FAILED
from support.programs import ROOT
from support.referees import check_measures
from support.tables import by_run


@pytest.fixture
def old_format():
    return ROOT / "tests/data/format-4"


def test_old_runs_and_pilots_are_measured_from_their_moves(old):
    played = '"end", seller_reserve, buyer_reserve, messages, price, moves'
    old.sql(
        f"UPDATE pilot_runs_bargaining SET ({played}) = "
        f"(SELECT {played} FROM runs_bargaining WHERE price NOTNULL ORDER BY messages)"
    )
    for run, moves in by_run(old.table("runs", "scripted"), old.table("moves", "scripted")):
        check_measures(run, moves)
    for table in "runs_bargaining", "pilot_runs_bargaining":
        query = f"SELECT count(price), count(nash_distance) FROM {table}"
        [(deals, measured)] = old.sql(query + " WHERE buyer_reserve > seller_reserve")
        assert deals == measured > 0


@pytest.mark.slow
def test_a_damaged_run_does_not_keep_the_rest_from_opening(old):
    old.sql("UPDATE runs_bargaining SET moves = x'00'")
    assert old.table("runs", "naming")
    old.verify(status=FAILED)
