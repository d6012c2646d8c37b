"""The scripted naming game, against its rules and its known values."""

import math
import statistics
from collections import Counter

from pytest import approx
from scipy import stats
from support.designs import naming, sample
from support.naming_referee import Population, check_naming, members, members_of
from support.tables import by_run, cells, column, grouped, numbers

PLAUSIBLE = 0.001
PRIOR = {"lamp": 9, "Glow": 4, "灯": 1}

# Mean and standard deviation on the complete graph. Where none is published it is the sample's.
KNOWN = {
    ("10", "steps"): (87.4, 38),
    ("50", "steps"): (1001, 265),
    ("100", "steps"): (2492, 566),
    ("1000", "steps"): (49602, 7078),
    ("100", "peak_words"): (401.3, 33.8),
    ("1000", "peak_words"): (10696, 384),
    ("100", "peak_names"): (49.9, None),
    ("1000", "peak_names"): (500.0, None),
}


def played_runs(cli):
    return by_run(cli.table("runs"), cli.table("moves"), cli.table("series"))


def test_known_values_on_the_complete_graph(cli):
    design = sample("naming-scripted")
    design["vary"]["agents.crowd.count"].append(10)
    cli.run(design)
    runs = grouped(cli.table("runs"), "agents.crowd.count")
    for (count, metric), (mean, deviation) in KNOWN.items():
        values = numbers(runs[count], metric)
        assert column(runs[count], "end") == ["consensus"] * 200
        assert abs(statistics.mean(values) - mean) < 3.5 * stats.sem(values), (count, metric)
        if deviation is not None:
            assert statistics.stdev(values) == approx(deviation, rel=0.25), (count, metric)


def test_fresh_names_follow_the_rules(cli):
    vary = {"agents.crowd.count": [2, 3, 25]}
    cli.run(naming(replications=20, rules={"max_steps": 333}, vary=vary))
    played = played_runs(cli)
    for run, moves, series in played:
        check_naming(run, moves, series, members("crowd", int(run["agents.crowd.count"])), 333)
        invented = column(grouped(moves, "action")["invent"], "name")
        assert len(set(invented)) == len(invented)
    assert {run["end"] for run, *_ in played} == {"consensus", "step-limit"}


def test_long_inventories_follow_the_rules(cli):
    cli.run(naming(replications=1, rules={"max_steps": 3000}, agents={"crowd": {"count": 250}}))
    [(run, moves, series)] = played_runs(cli)
    check_naming(run, moves, series, members("crowd", 250), 3000)
    population, longest = Population(members("crowd", 250)), 0
    for move in moves:
        population.play(move)
        longest = max(longest, len(population.held(move["listener"], move)))
    assert longest > 16, "too short to outgrow the engine's first rows"


def test_mixed_groups_with_a_prior_follow_the_rules(cli):
    agents = {
        "cold": {"count": 7, "temperature": 0.3},
        "hot": {"count": 7, "temperature": 5},
        "loner": {"count": 1, "initial_name": "Torch"},
        "nobody": {"count": 0, "initial_name": "Unheard"},
    }
    cli.run(naming(replications=60, rules={"name_prior": PRIOR}, agents=agents))
    everyone = members_of({"agents": agents})
    for run, moves, series in played_runs(cli):
        check_naming(run, moves, series, everyone)
        inventors = {
            move["agent"].partition("#")[0]
            for move in moves
            if (move["action"], move["name"]) == ("invent", run["winner"])
        }
        assert run["winner_group"] in (inventors or {"loner"})


def test_the_winner_is_credited_to_the_group_that_coined_it(cli):
    cli.run(naming(replications=30, agents={"a": {"count": 3}, "b": {"count": 3}}))
    for run, moves in by_run(cli.table("runs"), cli.table("moves")):
        assert run["winner_group"] == grouped(moves, "name")[run["winner"]][0]["agent"][0]


def test_a_population_that_starts_agreed_takes_no_steps(cli):
    agents = {"a": {"count": 2, "initial_name": "Lamp"}, "b": {"initial_name": " ＬＡＭＰ"}}
    cli.run(naming(replications=1, agents=agents))
    [(run, moves, series)] = played_runs(cli)
    assert cells([run], "end", "steps", "winner", "winner_group") == [
        ("consensus", "0", "Lamp", "")
    ]
    assert moves == []
    assert cells(series, "step", "consensus", "success_rate") == [("0", "1", "")]


def test_consensus_on_the_last_step_is_consensus(cli):
    agents = {"crowd": {"count": 2}}
    cli.run(naming(replications=1, agents=agents, rules={"max_steps": 1}))
    assert cells(cli.table("runs"), "end", "steps") == [("consensus", "1")]


def test_each_groups_temperature_tempers_the_prior(cli):
    temperatures = {"frozen": 0, "cold": 0.5, "plain": 1, "hot": 3}
    agents = {name: {"count": 200, "temperature": value} for name, value in temperatures.items()}
    cli.run(naming(replications=40, agents=agents, rules={"name_prior": PRIOR, "max_steps": 150}))
    invented = {name: Counter() for name in temperatures}
    for move in grouped(cli.table("moves"), "action")["invent"]:
        invented[move["agent"].partition("#")[0]][move["name"]] += 1
    assert set(invented.pop("frozen")) == {"lamp"}
    for group, counts in invented.items():
        weights = [weight ** (1 / temperatures[group]) for weight in PRIOR.values()]
        expected = [counts.total() * weight / math.fsum(weights) for weight in weights]
        assert stats.chisquare([counts[name] for name in PRIOR], expected).pvalue > PLAUSIBLE


def test_every_ordered_pair_is_as_likely(cli):
    cli.run(naming(replications=600, agents={"crowd": {"count": 5}}, rules={"max_steps": 4}))
    pairs = Counter(cells(cli.table("moves"), "agent", "listener"))
    assert len(pairs) == 5 * 4
    assert stats.chisquare(list(pairs.values())).pvalue > PLAUSIBLE


def test_conditions_share_their_pairings(cli):
    rules = {"name_prior": PRIOR, "max_steps": 12}
    vary = {"agents.crowd.temperature": [0.5, 2]}
    cli.run(naming(agents={"crowd": {"count": 30}}, rules=rules, vary=vary))
    cold, hot = grouped(cli.table("moves"), "condition").values()
    meeting = "replication", "step", "agent", "listener"
    assert cells(cold, *meeting) == cells(hot, *meeting)
    assert column(cold, "name") != column(hot, "name")
