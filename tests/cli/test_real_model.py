"""Games against the small model that ./dev model serves, through llama.cpp and through Ollama."""

import json

import pytest
from support.cli import FINISHED, PAUSED
from support.designs import bargaining, lemons, naming, sample
from support.naming_referee import check_naming, members
from support.real_model import SERVERS, START_SECONDS, serving
from support.referees import check_bargain
from support.tables import by_run, cells, column

pytestmark = pytest.mark.slow

# The server, the `api` that the design names, and the one whose requests must be played.
ROUTES = [
    ("llama.cpp", "llama.cpp", "llama.cpp"),
    ("llama.cpp", "openai", "llama.cpp"),
    ("llama.cpp", "anthropic", "llama.cpp-anthropic"),
    ("ollama", "ollama", "ollama"),
    ("ollama", "openai", "ollama"),
]


def run(cli, design, status=FINISHED):
    process = cli.start_run(design)
    errors = process.communicate(timeout=START_SECONDS)[1].decode()
    assert process.returncode == status, errors
    return errors


def echo(**reply):
    return f"Repeat this JSON exactly: {json.dumps(reply, separators=(',', ':'))}"


# The model is too small to follow the real prompts, least of all where no schema holds it.
SIMPLE = {
    "bargaining": {
        "seller.system": "You repeat JSON.",
        "buyer.system": "You repeat JSON.",
        "seller.user": echo(thought="Hm", message="Hi", action="offer", price=120),
        "buyer.user": echo(thought="Hm", message="No", action="offer", price=80),
    },
    "lemons": {
        "seller.system": "You repeat JSON.",
        "buyer.system": "You repeat JSON.",
        "seller.user": echo(
            thought="Hm", message="Hi", claims={"type": "peach"}, action="offer", price=120
        ),
        "buyer.user": echo(
            thought="Hm",
            beliefs={"peach": 0.5, "medium": 0.3, "lemon": 0.2},
            message="No",
            questions="Why?",
            action="offer",
            price=80,
        ),
    },
    "naming": {"speaker.system": "You repeat JSON.", "speaker.user": echo(name="Lamp")},
}


def simple(design, url, api, server):
    extra = {"options": {"num_thread": 1}} if server == "ollama" else {}
    model = {"api": api, "url": url, "model": "local", "max_tokens": 120, "extra": extra}
    for group in design["agents"].values():
        group |= {"kind": "llm", "prompt": "simple", "temperature": 0.1}
    prompts = {"simple": {"en": SIMPLE[design["game"]]}}
    return design | {"replications": 1, "models": {"m": model}, "prompts": prompts}


@pytest.mark.parametrize(("server", "named", "real"), ROUTES)
def test_whole_games_are_played_and_replay_offline(cli, tmp_path, server, named, real):
    cattle = bargaining(agents={"seller": {}, "buyer": {}}, rules={"max_messages": 2})
    names = naming(agents={"crowd": {"count": 3}}, rules={"max_steps": 12})
    with serving(server, tmp_path / "server.log") as url:
        cattle, names = (simple(design, url, named, server) for design in (cattle, names))
        run(cli, names)
        run(cli, cattle)
    cli.verify()
    cli.run(cattle)

    played = "FROM calls WHERE status <> 'transport-error'"
    assert cli.sql(f"SELECT DISTINCT api {played}") == [(real,)]
    assert cli.sql(f"SELECT min(input_tokens) > 20, min(output_tokens) > 0 {played}") == [(1, 1)]

    ((game, moves),) = by_run(cli.table("runs"), cli.table("moves"))
    assert column(moves, "price") == ["120", "80"]
    check_bargain(game, moves, max_messages=2)

    tables = (cli.table(name, "naming") for name in ("runs", "moves", "series"))
    ((game, moves, series),) = by_run(*tables)
    assert (game["end"], game["winner"].lower()) == ("consensus", "lamp")
    check_naming(game, moves, series, members("crowd", 3, temperature=0.1), 12)


@pytest.mark.parametrize("server", SERVERS)
def test_claims_and_beliefs_come_back_through_a_real_schema(cli, tmp_path, server):
    design = lemons(rules={"max_messages": 2, "hidden_facts": {}, "prior": {"lemon": 1}})
    with serving(server, tmp_path / "server.log") as url:
        run(cli, simple(design, url, server, server))
    cli.verify()
    assert cells(cli.table("moves"), "claims", "beliefs", "questions") == [
        ("type=peach", "", ""),
        ("", "peach=0.5; medium=0.3; lemon=0.2", "Why?"),
    ]
    assert cells(cli.table("runs"), "lies", "belief_shift") == [("1", "39000")]


@pytest.mark.parametrize("server", SERVERS)
def test_a_prompt_that_does_not_fit_is_refused_and_not_cut(cli, tmp_path, server):
    with serving(server, tmp_path / "server.log") as url:
        design = sample("cattle-llm", url, replications=1, vary={}, rules={"opener": "seller"})
        design["models"]["local"]["api"] = server
        design["agents"]["seller"]["persona"] = "1 2 3 " * 1500
        errors = run(cli, design, PAUSED)
    assert "HTTP 400" in errors and "context" in errors
    assert column(cli.table("calls"), "status") == ["transport-error"]
