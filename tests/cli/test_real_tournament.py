"""A tournament of the small model that ./dev model serves."""

import pytest
from support.cli import FINISHED
from support.designs import bargaining
from support.real_model import START_SECONDS, serving
from support.tables import column
from support.tournament_referee import League, board, check_ranking

pytestmark = pytest.mark.slow

# The model is too small for the real prompts. It is still free to name any price.
BRIEF = {
    f"{role}.{part}": text
    for role, verb in (("seller", "sell"), ("buyer", "buy"))
    for part, text in (
        ("system", f"You {verb} a cow. Your price is {{own_reserve}}."),
        ("user", 'Offer your price. Reply in JSON, with the thought "Hm" and the message "Hi".'),
    )
}


def test_a_model_at_two_temperatures_is_ranked_against_two_scripts(cli, tmp_path):
    agents = {
        "cool": {"kind": "llm", "prompt": "brief", "temperature": 0.1},
        "warm": {"kind": "llm", "prompt": "brief", "temperature": 0.9},
        "steady": {"kind": "time-dependent"},
        "random": {"kind": "zero-intelligence"},
    }
    with serving("llama.cpp", tmp_path / "server.log") as url:
        design = bargaining(
            replications=2,
            tournament={},
            agents=agents,
            rules={"max_messages": 2},
            models={"m": {"api": "llama.cpp", "url": url, "model": "local", "max_tokens": 120}},
            prompts={"brief": {"en": BRIEF}},
            on_bad_reply={"reasks": 0},
        )
        process = cli.start_run(design)
        errors = process.communicate(timeout=START_SECONDS)[1].decode()
        assert process.returncode == FINISHED, errors
    cli.verify()

    assert set(column(cli.table("calls"), "temperature_sent")) == {"0.1", "0.9"}
    ranking = board(cli.table("ranking"), "both")
    assert sorted(column(ranking, "entrant")) == sorted(agents)
    assert all(
        row["rank"] and row["low"] and int(row["invalid"]) < int(row["games"]) / 2
        for row in ranking
    )
    check_ranking(League(cli.table("runs")), ranking)
