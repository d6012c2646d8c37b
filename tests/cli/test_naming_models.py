"""What models are asked in the naming game, and what is made of their answers."""

import json
import random
import re
import time
from collections import Counter, defaultdict

import pytest
from support.cli import BAD_INPUT
from support.designs import model_naming
from support.model_server import legal_reply
from support.naming_referee import Population, check_naming, fold, members_of
from support.tables import by_run, column, grouped

SPELLINGS = ["Lamp", "LAMP", "lamp", "Glow", "glow", "Orb", "ORB", "Ray", "Beam"]


def listed_in(prompt):
    return re.findall(r'^- "(.+)"', prompt, re.MULTILINE)


def careless(request):
    """Spells names in several ways, errs in its verdicts, and sometimes says nothing of use."""
    chance = random.Random(request.seed)
    time.sleep(chance.choice([0, 0, 0, 0.002]))
    if chance.random() < 0.02:
        return "Hmm, let me think about that."
    if "answer" in request.fields:
        heard = re.search(r'The speaker says "(.+)"\.', request.user)[1]
        right = chance.random() < 0.85
        return {"answer": "yes" if (heard in listed_in(request.user)) == right else "no"}
    return None if "enum" in request.fields["name"] else {"name": chance.choice(SPELLINGS)}


def played_runs(cli):
    return by_run(cli.table("runs"), cli.table("moves"), cli.table("series"))


def prompts_by_place(cli):
    """The first asking of each sample, by replication, step and agent."""
    prompts = defaultdict(list)
    query = "SELECT replication, step, agent, request FROM calls WHERE attempt = 0 ORDER BY sample"
    for *place, request in cli.sql(query):
        prompts[tuple(map(str, place))].append(json.loads(request))
    return prompts


def user_text(request):
    return request["messages"][1]["content"]


MIXTURES = {
    "speaker": {"ask": "speaker"},
    "listener": {"ask": "listener"},
    "both": {"ask": "both", "objects": ["a lamp", "a fan"], "history": "last", "history_size": 2},
    "votes": {
        "ask": "both",
        "votes": 3,
        "on_success": "keep",
        "consensus": 0.8,
        "memory": "top",
        "memory_size": 2,
    },
}


@pytest.mark.parametrize("mixture", MIXTURES)
def test_many_calls_at_once_give_what_one_at_a_time_does(new_cli, server, mixture):
    server.respond = careless
    rules = MIXTURES[mixture] | {"max_steps": 90}
    agents = {
        "models": {"kind": "llm", "count": 12, "temperature": 0.7, "after_failure": 0.1},
        "scripts": {"count": 3},
    }
    keys = {"replications": 1, "rules": rules, "agents": agents, "on_bad_reply": {"reasks": 0}}
    slow, quick = new_cli(), new_cli()
    slow.run(model_naming(server, {"max_in_flight": 1}, **keys))
    quick.run(model_naming(server, {"max_in_flight": 32}, **keys))
    for table in "runs", "moves", "series":
        assert slow.export(table) == quick.export(table)
    quick.verify()

    [(run, moves, series)] = played_runs(quick)
    check_naming(run, moves, series, members_of(keys), **rules)
    prompts, population, spelled = (
        prompts_by_place(quick),
        Population(members_of(keys), **rules),
        {},
    )
    for move in moves:
        assert spelled.setdefault(fold(move["name"]), move["name"]) == move["name"]
        for agent, side in (move["agent"], "speaker"), (move["listener"], "listener"):
            held = population.held(agent, move)
            asked = agent.startswith("models") and rules["ask"] in (side, "both")
            asked &= len(held) != 1 if side == "speaker" else move["listener_verdict"] != ""
            requests = prompts["1", move["step"], agent]
            assert len(requests) == asked * rules.get("votes", 1)
            for request in requests:
                assert sorted(listed_in(user_text(request))) == sorted(
                    spelled[name] for name in held
                )
                assert request["temperature"] == float(move[f"{side}_temperature"])
        population.play(move)


def test_the_first_spelling_in_step_order_is_kept_whatever_arrives_first(cli, server):
    def later_steps_first(request):
        if "enum" in request.fields["name"]:
            return None
        time.sleep(0.05 if request.number == 0 else 0)
        return {"name": "First" if request.number == 0 else "FIRST"}

    server.respond = later_steps_first
    agents = {"crowd": {"kind": "llm", "count": 30}}
    cli.run(model_naming(server, {"max_in_flight": 16}, replications=1, agents=agents))
    [(first,)] = cli.sql("SELECT reading ->> 'name' FROM calls WHERE step = 1")
    assert set(column(cli.table("moves"), "name")) == {first}


def test_the_commonest_vote_is_played_and_a_bad_one_has_no_say(cli, server):
    def respond(request):
        return random.Random(request.seed).choice([{"answer": "yes"}, {"answer": "no"}, "?"])

    server.respond = respond
    rules = {"ask": "listener", "votes": 4, "max_steps": 40}
    cli.run(model_naming(server, replications=2, rules=rules, on_bad_reply={"reasks": 0}))
    votes = defaultdict(Counter)
    query = "SELECT replication, step, reading ->> 'answer' FROM calls WHERE reading NOTNULL"
    for replication, step, answer in cli.sql(f"{query} ORDER BY sample"):
        votes[str(replication), str(step)][answer] += 1
    moves = cli.table("moves")
    for move in moves:
        [(commonest, _)] = votes[move["replication"], move["step"]].most_common(1)
        assert move["listener_verdict"] == str(int(commonest == "yes"))
    assert len(moves) > 20


@pytest.mark.parametrize("then", ["skip", "repeat", "invalid"])
def test_a_failed_verdict_is_never_counted_as_one(cli, server, then):
    server.respond = lambda request: "?" if request.seed % 25 == 0 else careless(request)
    rules = {"ask": "listener", "max_steps": 80}
    design = model_naming(server, rules=rules, on_bad_reply={"reasks": 0, "then": then})
    cli.run(design)
    failed = set(cli.sql("SELECT replication, step FROM calls WHERE status <> 'ok'"))
    assert failed
    for run, moves, series in played_runs(cli):
        judged = {int(move["step"]) for move in moves if move["listener_verdict"]}
        assert not {(int(run["replication"]), step) for step in judged} & failed
        assert len(moves) - len(judged) == int(run["repeated"])
        if (int(run["replication"]), int(run["steps"]) + 1) in failed and then == "invalid":
            assert run["end"] in ("invalid", "consensus")
        else:
            check_naming(run, moves, series, members_of(design), **rules, then=then)


def test_a_model_is_shown_its_own_last_meetings(cli, server):
    rules = {"ask": "listener", "history": "last", "history_size": 3, "max_steps": 40}
    cli.run(model_naming(server, replications=1, rules=rules))
    prompts, met = prompts_by_place(cli), defaultdict(list)
    for move in cli.table("moves"):
        [request] = prompts["1", move["step"], move["listener"]]
        shown = re.findall(
            r'^- You (\w+) "(.+)", and the meeting (\w+)', user_text(request), re.MULTILINE
        )
        assert shown == met[move["listener"]][-3:]
        for agent, verb in (move["agent"], "said"), (move["listener"], "heard"):
            met[agent].append(
                (verb, move["name"], "succeeded" if move["success"] == "1" else "failed")
            )
    assert max(map(len, met.values())) > 4


def test_weights_are_shown_only_with_a_word_on_what_they_are(cli, server):
    vary = {"rules.memory": ["all", "weighted"]}
    cli.run(model_naming(server, replications=1, rules={"max_steps": 20}, vary=vary))
    choices = [request for request in server.requests if listed_in(request.user)]
    told = {("(weight " in request.user, "weight" in request.system) for request in choices}
    assert told == {(False, False), (True, True)}


def test_similar_meetings_need_an_embedding_model(cli, server):
    errors = cli.run(model_naming(server, rules={"history": "similar"}), status=BAD_INPUT).errors
    assert "rules.embedding_model" in errors


def test_the_control_asks_each_model_once_in_the_words_of_the_game(cli, server):
    cli.run(model_naming(server, replications=2, vary={"rules.interaction": [False, True]}))
    calls = grouped(cli.table("calls"), "rules.interaction")
    assert column(calls["false"], "purpose") == ["invent"] * 12
    inventing = {
        request.prompt for request in server.requests if "enum" not in request.fields["name"]
    }
    assert len(inventing) == 1


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("reply_format", ["json", "fields", "line"])
def test_verdicts_are_asked_for_in_each_format_and_language(cli, server, language, reply_format):
    words = {"en": {"yes": "Yes.", "no": "No."}, "zh": {"yes": "是", "no": "否"}}[language]
    shapes = {"json": '{{"answer": "{}"}}', "fields": "ANSWER: {}", "line": "{}"}
    server.respond = lambda request: shapes[reply_format].format(
        words[legal_reply(request)["answer"]]
    )
    agents = {
        "crowd": {"kind": "llm", "count": 4, "language": language, "reply_format": reply_format}
    }
    cli.run(
        model_naming(
            server, replications=1, agents=agents, rules={"ask": "listener", "max_steps": 12}
        )
    )
    assert set(column(cli.table("calls"), "status")) == {"ok"}
    assert not any("{" in request.prompt for request in server.requests)
