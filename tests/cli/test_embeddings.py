"""Embeddings, and the temperatures and samples that a game sets for single questions."""

import json
import re
from collections import defaultdict

import numpy as np
import pytest
from support.cli import BAD_INPUT, FAILED, PAUSED
from support.model_server import embedding, vector_of

VECTOR_TOKENS = 100


def remembering(server, embedder, in_flight=1, **rules):
    prices = {"usd_per_million_input": 1, "usd_per_million_output": 0, "max_in_flight": in_flight}
    history = {"history": "similar", "history_size": 1, "embedding_model": "e"}
    return {
        "game": "naming",
        "replications": 1,
        "rules": {"ask": "listener", "max_steps": 20, **history, **rules},
        "models": {"m": server.model(**prices), "e": embedder | prices},
        "agents": {"all": {"kind": "llm", "count": 6, "model": "m", "persona": "You are shy."}},
    }


@pytest.fixture
def embedder(new_server):
    return new_server()


def embeddings(cli):
    return [call for call in cli.table("calls") if call["purpose"] == "embed"]


@pytest.mark.parametrize(("api", "path"), [("openai", "/v1/embeddings"), ("ollama", "/api/embed")])
def test_vectors_are_journaled_apart_from_replies(cli, server, embedder, api, path):
    errors = cli.run(remembering(server, embedder.model(api=api, model="vectors"))).errors
    assert {(each.path, each.body["model"]) for each in embedder.requests} == {(path, "vectors")}
    assert not any("shy" in each.user or "temperature" in each.body for each in embedder.requests)
    assert all(each.user.count("\n- You ") <= 1 for each in server.requests)

    calls = embeddings(cli)
    assert len(calls) == len(embedder.requests) > 0
    assert {(call["reply"], call["temperature_sent"]) for call in calls} == {
        ("[a vector of 8 numbers]", "")
    }
    assert {float(call["cost_usd"]) for call in calls} == {VECTOR_TOKENS / 1e6}
    (quality,) = cli.table("quality")
    assert int(quality["calls_answered"]) == len(server.requests)
    assert int(quality["calls_embedding_ok"]) == len(calls)
    assert f"{len(server.requests)} of {len(server.requests)} replies valid" in errors
    cli.verify()

    cli.sql("""UPDATE calls SET reading = '{"vector":"AACAPw=="}' WHERE purpose = 'embed'""")
    assert "altered" in cli.verify(FAILED).errors


def cosine(one, other):
    a, b = (np.float32(vector_of(text)).astype(float) for text in (one, other))
    return a @ b / np.linalg.norm(a) / np.linalg.norm(b)


def test_the_meetings_shown_are_those_nearest_to_the_present_one(cli, server, embedder):
    cli.run(remembering(server, embedder.model(), in_flight=8, history_size=2, max_steps=40))
    asked = dict(cli.sql("SELECT step, request FROM calls WHERE purpose = 'verdict'"))
    met, not_the_latest = defaultdict(list), 0
    for move in cli.table("moves"):
        own, now = met[move["listener"]], f'You hear "{move["name"]}".'
        ranked = sorted((cosine(meeting, now), place) for place, meeting in enumerate(own))
        nearest = [own[place] for place in sorted(place for _, place in ranked[-2:])]
        prompt = json.loads(asked[int(move["step"])])["messages"][1]["content"]
        assert re.findall("^- You .*", prompt, re.MULTILINE) == nearest
        not_the_latest += nearest != own[-2:]
        result = "succeeded" if move["success"] == "1" else "failed"
        for agent, verb in (move["agent"], "said"), (move["listener"], "heard"):
            met[agent].append(f'- You {verb} "{move["name"]}", and the meeting {result}.')
    assert not_the_latest > 3


@pytest.mark.slow
def test_looking_ahead_with_embeddings_changes_nothing(new_cli, server, embedder):
    in_turn, at_once = new_cli(), new_cli()
    in_turn.run(remembering(server, embedder.model(), max_steps=500))
    at_once.run(remembering(server, embedder.model(), 16, max_steps=500))
    assert at_once.results() == in_turn.results()
    counts = [cli.table("quality")[0]["calls_embedding_ok"] for cli in (in_turn, at_once)]
    assert counts[0] == counts[1]


@pytest.mark.parametrize(
    "vector",
    [[0, 0]]
    + [pytest.param(each, marks=pytest.mark.slow) for each in ([], [1, None], [1e99], [[1]], "AA")],
)
def test_an_unusable_vector_is_a_failure(cli, server, embedder, vector):
    embedder.respond = lambda request: embedding(vector)
    design = remembering(server, embedder.model()) | {"on_bad_reply": {"then": "invalid"}}
    assert "unusable embedding" in cli.run(design).errors
    (quality,) = cli.table("quality")
    assert (quality["runs_invalid_unreadable"], quality["calls_unreadable"]) == ("1", "0")
    assert int(quality["calls_embedding_unusable"]) == len(embedder.requests)
    cli.verify()


def test_another_embedding_model_pauses_until_it_is_accepted(cli, server, embedder):
    embedder.respond = lambda request: embedding(
        vector_of(request.user), "first" if request.number < 3 else "second"
    )
    assert "“second”" in cli.run(remembering(server, embedder.model()), status=PAUSED).errors
    cli("run", cli.project, "--accept-new-model")
    assert cli.table("quality")[0]["returned_model_changed"] == "1"
    cli.verify()


def test_an_embedder_that_cannot_serve_is_refused(cli, server, embedder):
    def refusal(design):
        return cli.run(design, status=BAD_INPUT).errors

    assert "no embeddings" in refusal(remembering(server, embedder.model(api="anthropic")))
    assert "“x”" in refusal(remembering(server, embedder.model(), embedding_model="x"))
    assert "“input”" in refusal(remembering(server, embedder.model(extra={"input": "Hi"})))
    unpriced = remembering(server, embedder.model()) | {"budget_usd": 1}
    unpriced["models"]["e"] = embedder.model()
    assert "“e”" in refusal(unpriced)
    assert not cli.files() and not server.requests


def test_each_vote_has_its_own_seed_and_the_temperature_of_its_moment(cli, server, embedder):
    design = remembering(server, embedder.model(), history="none", votes=3)
    design["agents"]["all"] |= {"temperature": 0.5, "after_failure": 0.25}
    cli.run(design)
    sent = {request.seed: request.temperature for request in server.requests}
    calls = cli.table("calls")
    assert len(sent) == len(calls) == 3 * len(cli.table("moves"))
    assert [call["sample"] for call in calls] == ["0", "1", "2"] * (len(calls) // 3)
    of_step = {move["step"]: move["listener_temperature"] for move in cli.table("moves")}
    for call in calls:
        assert sent[int(call["seed"])] == float(call["temperature_sent"])
        assert call["temperature_sent"] == of_step[call["step"]]
    assert len(set(sent.values())) > 2 and not embedder.requests
