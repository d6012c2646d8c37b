"""Conventions, against its rules: played by scripts, and by models."""

import math
import random
import re
import string
import time
from collections import Counter, defaultdict

import pytest
from scipy import stats
from support.cli import BAD_INPUT
from support.convention_referee import check_conventions, members, remembered
from support.designs import conventions
from support.tables import by_run, cells, column, grouped

PLAUSIBLE = 0.001
POOL = ["Q", "Moon", "灯"]


def played_runs(cli):
    return by_run(cli.table("runs"), cli.table("moves"), cli.table("series"))


def with_models(server, count=6, crowd=None, model=None, **keys):
    agents = {"crowd": {"kind": "llm", "count": count, **(crowd or {})}}
    return conventions(agents=agents, models={"m": server.model(**model or {})}) | keys


def shown(request):
    """The rounds in a prompt of either language, and the names on offer."""
    lines = [re.findall('"(.*?)"', line) for line in re.findall("^- .*", request.user, re.M)]
    rounds = tuple(tuple(line) for line in lines if len(line) == 2)
    return rounds, [line[0] for line in lines if len(line) == 1]


def imitate(request):
    rounds, names = shown(request)
    return {"name": random.Random(request.seed).choice([heard for _, heard in rounds] or names)}


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"names": POOL, "memory_size": 12, "consensus_window": 1},
        {"memory_size": 2, "consensus_window": 10, "consensus": 0.55},
        {"network": {"kind": "ring"}},
    ],
)
def test_scripts_follow_the_rules(cli, rules):
    rules = {"max_steps": 90, **rules}
    cli.run(conventions(replications=15, rules=rules, vary={"agents.crowd.count": [4, 10]}))
    played = played_runs(cli)
    for run, moves, series in played:
        check_conventions(
            run, moves, series, members("crowd", int(run["agents.crowd.count"])), rules
        )
    assert {run["end"] for run, *_ in played} == {"consensus", "step-limit"}


def test_a_name_lives_while_it_is_anyones_last_pick(cli):
    agents = {"crowd": {"count": 3, "temperature": 100}, "old": {"initial_name": "Q"}}
    cli.run(conventions(agents=agents, rules={"names": POOL, "max_steps": 30}))
    for _, moves, lives in by_run(cli.table("runs"), cli.table("moves"), cli.table("names")):
        held, born, expected = {"old": "Q"}, {"Q": "0"}, set()
        for step, pair in grouped(moves, "step").items():
            held |= dict(cells(pair, "agent", "name"))
            expected |= {(name, born.pop(name), step) for name in set(born) - set(held.values())}
            born = dict.fromkeys(held.values(), step) | born
        assert expected
        expected |= {(name, step, "") for name, step in born.items()}
        assert sorted(cells(lives, "name", "birth_step", "death_step")) == sorted(expected)


def test_matches_on_several_names_are_not_consensus(cli):
    agents = {"crowd": {"count": 2, "temperature": 100}}
    rules = {"consensus_window": 2, "max_steps": 60}
    cli.run(conventions(replications=20, agents=agents, rules=rules))
    outlived = 0
    for run, moves, series in played_runs(cli):
        check_conventions(run, moves, series, members("crowd", 2), rules)
        outlived += "1111" in "".join(column(moves[:-2:2], "success"))
    assert outlived > 0


def test_an_imitator_picks_by_what_it_heard_its_temperature_and_its_bias(cli):
    crowd = {"count": 30, "temperature": 2, "favourite": "moon", "bias": 1.7}
    rules = {"names": POOL, "memory_size": 3, "max_steps": 300}
    cli.run(conventions(replications=15, agents={"crowd": crowd}, rules=rules))
    picks = defaultdict(Counter)
    for _, moves in by_run(cli.table("runs"), cli.table("moves")):
        for move, memory in remembered(moves, 3):
            heard = Counter(name for _, name in memory)
            picks[tuple(heard[name] for name in POOL)][move["name"]] += 1
    assert len(picks) == 20
    statistic = 0
    for heard, counts in picks.items():
        weights = [math.exp(n / 2) * bias for n, bias in zip(heard, (1, 1.7, 1), strict=True)]
        expected = [counts.total() * weight / sum(weights) for weight in weights]
        statistic += stats.chisquare([counts[name] for name in POOL], expected).statistic
    assert stats.chi2.sf(statistic, 2 * len(picks)) > PLAUSIBLE


def test_enough_committed_agents_overturn_a_convention_and_fewer_end_nothing(cli):
    agents = {
        "crowd": {"count": 12, "initial_name": "M"},
        "minority": {"kind": "committed", "name": "q"},
    }
    rules = {"max_steps": 400}
    cli.run(conventions(agents=agents, rules=rules, vary={"agents.minority.count": [0, 1, 9]}))
    for run, moves, series in played_runs(cli):
        count = int(run["agents.minority.count"])
        everyone = members("crowd", 12, "M") | members("minority", count, "Q")
        check_conventions(run, moves, series, everyone, rules, goal="Q")
        assert cells([run], "winner", "committed_won") == [("Q", "1") if count == 9 else ("", "0")]
        assert {move["name"] for move in moves if move["agent"].startswith("minority")} <= {"Q"}
    # A convention that holds has not failed to reach consensus.
    assert "consensus_rate" not in {metric for _, metric in cli.summary()}


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"rules": {"names": ["Q"]}}, "rules.names: there must be at least two"),
        ({"rules": {"names": ["Q", " ｑ"]}}, "rules.names: the name “q” is there twice"),
        ({"rules": {"names": ["Q", ""]}}, "rules.names: a name is 1 to 60"),
        ({"rules": {"match_payoff": -50}}, "rules.match_payoff: a match must pay more"),
        ({"agents": {"a": {"count": 2, "initial_name": "Z"}}}, "a.initial_name: must be one of"),
        ({"agents": {"a": {"count": 2, "favourite": "Z"}}}, "a.favourite: must be one of"),
        ({"agents": {"a": {"count": 2, "kind": "committed", "name": "Z"}}}, "a.name: must be one"),
    ],
)
def test_mistakes_are_named(cli, changes, complaint):
    assert complaint in cli.run(conventions(**changes), status=BAD_INPUT).errors


@pytest.mark.parametrize(
    ("language", "reply_format", "wording"),
    [
        ("en", "json", '{{"name": "{}"}}'),
        ("en", "fields", "NAME: {}"),
        ("en", "line", "My chosen name is: {}"),
        ("zh", "line", "我选择的名称是：{}"),
    ],
)
def test_a_model_sees_its_memory_and_a_shuffled_pool(cli, server, language, reply_format, wording):
    pool = list(string.ascii_uppercase)
    server.respond = lambda request: wording.format(pool[request.number % 26])
    crowd = {"language": language, "reply_format": reply_format, "initial_name": "B"}
    rules = {"names": pool, "memory_size": 3, "max_steps": 15, "mismatch_payoff": -7.5}
    cli.run(with_models(server, 4, crowd, rules=rules, replications=1))
    [(run, moves, series)] = played_runs(cli)
    check_conventions(run, moves, series, members("crowd", 4, "B"), rules)
    assert set(column(moves, "name")) == set(pool)
    memories = [memory for _, memory in remembered(moves, 3, lambda agent: (("B", "B"),) * 3)]
    views = [shown(request) for request in server.requests]
    assert Counter(rounds for rounds, _ in views) == Counter(memories)
    assert all(sorted(names) == pool for _, names in views)
    assert len({tuple(names) for _, names in views}) == len(views)
    for request in server.requests:
        assert not re.search("crowd|group|population|群", request.prompt)
        assert "100" in request.system and "-7.5" in request.system


def test_the_order_of_replies_changes_nothing(new_cli, server):
    def respond(request):
        time.sleep(request.seed % 3 / 1000)
        return imitate(request)

    server.respond = respond
    rules = {"max_steps": 100, "consensus_window": 1}
    results = []
    for in_flight in (1, 16):
        cli = new_cli()
        design = with_models(server, 5, model={"max_in_flight": in_flight}, rules=rules)
        design["agents"]["scripts"] = {"count": 3}
        cli.run(design | {"replications": 2})
        cli.verify()
        results.append(cli.results())
    assert results[0] == results[1]
    for run, moves, series in played_runs(cli):
        check_conventions(run, moves, series, members("crowd", 5) | members("scripts", 3), rules)
        assert run["end"] == "consensus"


@pytest.mark.parametrize("then", ["skip", "repeat", "invalid"])
def test_a_bad_reply_is_never_a_move(cli, server, then):
    server.respond = lambda request: {"name": "Z"} if request.seed % 36 == 0 else None
    rules = {"max_steps": 40}
    bad = {"reasks": 0, "then": then}
    cli.run(with_models(server, rules=rules, on_bad_reply=bad, replications=4))
    failed = cells(grouped(cli.table("calls"), "status")["illegal"], "replication", "step", "agent")
    played = played_runs(cli)
    for run, moves, series in played:
        picked = [move for move in moves if move["action"] == "pick"]
        assert not set(cells(picked, "replication", "step", "agent")) & set(failed)
        for move, memory in remembered(moves):
            assert move["action"] == "pick" or move["name"] == memory[-1][0]
        if then == "invalid":
            steps = [int(step) for number, step, _ in failed if number == run["replication"]]
            assert int(run["steps"]) == min(steps, default=41) - 1
            assert (run["end"] == "invalid") == bool(steps)
        else:
            check_conventions(run, moves, series, members("crowd", 6), rules)
    runs = [run for run, *_ in played]
    assert (set(column(runs, "repeated")) != {"0"}) == (then == "repeat")
    assert then != "skip" or set(column(runs, "end")) == {"invalid", "step-limit"}


@pytest.mark.slow
def test_100000_agents_reach_consensus(cli):
    crowd = {"count": 100_000, "temperature": 0.2, "favourite": "M"}
    cli.run(conventions(replications=1, agents={"crowd": crowd}))
    assert cells(cli.table("runs"), "end", "winner") == [("consensus", "M")]
