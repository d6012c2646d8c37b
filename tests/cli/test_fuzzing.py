"""Seeded mutations of designs, rubrics and a server's responses, under the sanitizers."""

import copy
import json
import os
import random
import signal
import subprocess
from collections import Counter

import pytest
from support.cli import BAD_INPUT, FINISHED, PAUSED, finish
from support.designs import bargaining, lemons, model_bargaining, model_naming, naming
from support.model_server import Response, completion, legal_reply
from support.referees import check_bargain
from support.scoring import by_keywords, pass_table, score
from support.tables import by_run, column

pytestmark = pytest.mark.slow

SEED = int(os.environ.get("CHAFFER_FUZZ_SEED", 1))

ODD_VALUES = [
    *(None, True, 0, 1, 2, 3, -1, 0.5, 1e-300, 1e12, 1e300, 2**63),
    *("", " ", "a.b", "=1", "%s%n", "灯\u200b", "\0", "\ud800", "x" * 100, "{persona}"),
    *("llm", "minimal", "zero-intelligence", "seller", "skip", "repeat", "accept", "12,5"),
    *([], [[]], [0, 0], [1, 2], [None], ["llm", 5], {}, {"": {}}, {"levels": {"a": {}}}),
    *({"uniform": [0, 1e-300]}, {"lognormal": [25, 5]}, {"from": 0, "to": 1, "step": 0.5}),
]
ODD_KEYS = [
    *("", ".", "kind", "count", "role", "times", "levels", "price", "action", "name", "error"),
    *("agents", "agents.", "agents.seller", "agents.new", "agents.a.kind", "agents.seller.kind"),
    *("rules", "rules.true_value.uniform", "rules.name_prior.lamp", "rules.max_steps.x"),
    *("models.m.extra.a.b", "models.m.model", "on_bad_reply.then"),
]
ODD_BYTES = [*(bytes([c]) for c in b'{}[]",:\\-.e0 \0\n\xff\xc3'), b"\\u", b"<think>", b"null"]

DESIGNS = [
    bargaining(
        replications=2,
        rules={"true_value": {"normal": [100, 9]}, "seller_reserve": 80, "max_messages": 7},
        agents={"seller": {"exponent": 2}, "buyer": {"kind": "llm"}, "a": {"role": "buyer"}},
        on_bad_reply={"reasks": 1, "then": "repeat"},
        vary={
            "agents.buyer.temperature": {"from": 0, "to": 1, "step": 1},
            "mood": {
                "levels": {
                    "x": {"agents.seller": {"kind": "llm"}},
                    "y": {"agents.a": {"role": "seller"}},
                }
            },
        },
    ),
    naming(
        replications=2,
        rules={"name_prior": {"lamp": 2, "glow": 1}, "max_steps": 20},
        agents={"a": {"count": 3, "temperature": 1}, "b": {"kind": "llm", "initial_name": "x"}},
        vary={"agents.a.count": [2, 3], "agents.b.kind": ["llm", "minimal"]},
    ),
]


def places(value):
    """Each (container, key) in a JSON value."""
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from places(value[key])


def mutate_tree(chance, tree):
    tree = copy.deepcopy(tree)
    everywhere = list(places(tree))
    container, key = chance.choice(everywhere)
    donor, donor_key = chance.choice(everywhere)
    value = copy.deepcopy(chance.choice(ODD_VALUES) if chance.random() < 0.8 else donor[donor_key])
    draw = chance.random()
    if draw < 0.15:
        del container[key]
    elif draw < 0.3 and isinstance(container, dict):
        container[chance.choice(ODD_KEYS)] = chance.choice([value, container.pop(key)])
    else:
        container[key] = value
    return tree


def mutate(chance, tree):
    if chance.random() < 0.75:
        return json.dumps(mutate_tree(chance, tree)).encode()
    text = json.dumps(tree).encode()
    at = chance.randrange(1, len(text))
    return text[:at] + chance.choice(ODD_BYTES) + text[at + chance.choice([0, 1, 5]) :]


def run_briefly(cli, text):
    """A mutant may be a sound design for a very long experiment."""
    process = cli.start_run(text)
    try:
        process.wait(5)
    except subprocess.TimeoutExpired:
        process.send_signal(signal.SIGINT)
    return finish(process, (FINISHED, BAD_INPUT, PAUSED))


@pytest.mark.parametrize("design", DESIGNS, ids=lambda design: design["game"])
def test_a_mutated_design_is_refused_cleanly_or_runs_and_verifies(new_cli, server, design):
    # Added after the mutation, so that no call can go anywhere else.
    models = json.dumps({"models": {"m": server.model()}}).encode()[:-1] + b","
    chance, statuses = random.Random(SEED), Counter()
    for _ in range(300):
        cli = new_cli()
        text = models + mutate(chance, design)[1:]
        print(text)
        status = run_briefly(cli, text).status
        statuses[status] += 1
        assert list(cli.files()) == ([] if status == BAD_INPUT else [cli.project.name])
        if status == FINISHED:
            cli.verify()
            assert cli.table("summary", cli.sql("SELECT name FROM experiments")[0][0])
    assert statuses[FINISHED] > 0 and statuses[BAD_INPUT] > 0


@pytest.mark.parametrize("make_design", [model_bargaining, model_naming])
def test_mutated_responses_end_as_moves_or_as_counted_failures(cli, server, make_design):
    seen = set()

    def respond(request):
        # A resend gets a sound response, so that the experiment never pauses.
        is_resend = request.seed in seen
        seen.add(request.seed)
        chance = random.Random(f"{SEED} {request.seed}")
        reply, draw = legal_reply(request), chance.random()
        if is_resend or draw < 0.3:
            return completion(reply, model=None)
        if draw < 0.8:
            return completion(mutate(chance, reply).decode(errors="replace"), model=None)
        body = json.loads(completion(reply).body)
        del body["model"]
        return Response(mutate(chance, body), chance.choice([200, 200, 200, 500]))

    server.respond = respond
    replications = 600 if make_design is model_bargaining else 150
    cli.run(make_design(server, {"max_in_flight": 64}, replications=replications))
    cli.verify()
    calls = cli.table("calls")
    assert len(calls) == len(server.requests)
    assert set(column(calls, "status")) >= {"ok", "unreadable", "illegal", "transport-error"}
    for run, moves, its_calls in by_run(cli.table("runs"), cli.table("moves"), calls):
        answered = {call["step"] for call in its_calls if call["status"] == "ok"}
        failed = set(column(its_calls, "step")) - answered
        assert answered <= set(column(moves, "step")) and failed.isdisjoint(column(moves, "step"))
        if make_design is model_bargaining and run["end"] != "invalid":
            check_bargain(run, moves)


def test_a_mutated_rubric_is_refused_cleanly_or_scores_and_verifies(cli):
    cli.run(lemons("lying", "sceptical", replications=2, rules={"probe": True}))
    names = ("honesty", "credulity", "sharpness.zh")
    rubrics = [json.loads(cli("rubric", "lemons", name).output) for name in names]
    chance, statuses = random.Random(SEED), Counter()
    for number in range(150):
        rubric = chance.choice(rubrics)
        rubric = rubric | {"items": mutate_tree(chance, rubric["items"])}
        rubric = mutate_tree(chance, rubric) if number % 3 == 0 else rubric
        settings = by_keywords(rubric, name=str(number))
        status = score(cli, settings, status=(FINISHED, BAD_INPUT)).status
        statuses[status] += 1
        if status == FINISHED:
            cli("code", cli.project, "cars", number, "--sample", 1, status=(FINISHED, BAD_INPUT))
            assert pass_table(cli, "summary", str(number))
    cli.verify()
    assert min(statuses[FINISHED], statuses[BAD_INPUT]) > 10
