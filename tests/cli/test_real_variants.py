"""The small model of ./dev model plays each variant of bargaining, with the standard prompts."""

import json

import pytest
from support.cli import FINISHED
from support.designs import lemons
from support.real_model import START_SECONDS, serving
from support.tables import column

pytestmark = pytest.mark.slow

MODEL = {"kind": "llm", "temperature": 0.5}
PAIR = {"seller": {}, "buyer": MODEL}
SELLER = {"seller": MODEL, "buyer": {}}
BIDDERS = {"model": MODEL, "scripts": {"kind": "equilibrium", "count": 2}}
SHORT = {"max_messages": 3}

VARIANTS = {
    "simultaneous": ("bargaining", {"protocol": "simultaneous", "max_rounds": 2}, PAIR),
    "impatient": ("bargaining", SHORT | {"discount": 0.9, "information": "full"}, PAIR),
    "claims": ("bargaining", SHORT | {"ask_claims": True, "ask_estimates": True}, SELLER),
    "summary": ("bargaining", {"max_messages": 5, "history": "summary"}, PAIR),
    "tools": ("bargaining", SHORT | {"report_price": 1, "inspection_price": 1}, PAIR),
    "bundles": ("bundles", SHORT, PAIR),
    "reputation": ("reputation", {"rounds": 2, "max_messages": 2}, PAIR),
    "first-price": ("auction", {"format": "first-price"}, BIDDERS),
    "second-price": ("auction", {"format": "second-price"}, BIDDERS),
    "english": ("auction", {"format": "english", "increment": 40}, BIDDERS),
    "double-auction": ("double-auction", {"periods": 1, "rounds": 2}, PAIR),
}


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with serving("llama.cpp", tmp_path_factory.mktemp("model") / "server.log") as address:
        yield address


@pytest.mark.parametrize("variant", VARIANTS)
def test_it_plays_a_valid_run(cli, url, variant):
    game, rules, agents = VARIANTS[variant]
    model = {"api": "llama.cpp", "url": url, "model": "local", "max_tokens": 250}
    design = {"name": variant, "game": game, "rules": rules, "agents": agents}
    # So small a model often rambles past the limit, so it gets several runs to manage one.
    for replications in range(1, 7):
        process = cli.start_run(design | {"replications": replications, "models": {"m": model}})
        errors = process.communicate(timeout=START_SECONDS)[1].decode()
        assert process.returncode == FINISHED, errors
        run = cli.table("runs")[-1]
        calls = [call for call in cli.table("calls") if call["replication"] == run["replication"]]
        if run["end"] != "invalid" and calls:
            break
    assert run["end"] != "invalid" and "ok" in column(calls, "status")
    cli.verify()


def test_it_faces_a_learner_in_shards(cli, url):
    learner = {"kind": "learner", "training_games": 4000, "training_seeds": 1, "response_games": 0}
    cli.run(lemons(learner, rules=SHORT))
    cli("policy", cli.project, "cars", "-o", "policy.json")
    seller = {"kind": "learner", "policy": json.loads((cli.folder / "policy.json").read_text())}
    model = {"api": "llama.cpp", "url": url, "model": "local", "max_tokens": 250}
    design = lemons(seller | {"training_games": 0}, MODEL, name="faced", rules=SHORT)
    cli.design_file.write_text(json.dumps(design | {"replications": 4, "models": {"m": model}}))
    for number in 1, 2:
        shard = cli.start("run", f"{number}.chaffer", cli.design_file, "--shard", f"{number}/2")
        errors = shard.communicate(timeout=START_SECONDS)[1].decode()
        assert shard.returncode == FINISHED, errors
    cli("merge", cli.project, "1.chaffer", "2.chaffer")
    assert column(cli.table("runs", "faced"), "played_by") == ["llm-and-learner"] * 4
    assert "ok" in column(cli.table("calls", "faced"), "status")
    cli.verify()
