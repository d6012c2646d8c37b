"""The naming game's further rules, with scripts: against a referee, theory and known values."""

import json
import random
from collections import Counter, defaultdict

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from support.cli import BAD_INPUT
from support.designs import naming, sample
from support.naming_referee import Population, check_naming, fold, lives_of_names, members_of
from support.tables import by_run, column, grouped, numbers

PLAUSIBLE = 0.001
LIFE = "object_number name coiner birth_step peak_holders peak_step death_step"


def played_runs(cli):
    return by_run(cli.table("runs"), cli.table("moves"), cli.table("series"))


def random_design(chance):
    choices = {
        "name_prior": [{"lamp": 5, "glow": 3, "Orb": 1, "new": 1}],
        "objects": [["a", "b"], ["a", "b", "c"]],
        "on_success": ["keep"],
        "consensus": [0.6, 0.75, 1],
        "memory": ["last", "weighted", "top"],
        "memory_size": [1, 2, 3],
        "forgetting": [0.3, 0.9],
        "pick": ["familiar"],
        "interaction": [True, True, True, False],
    }
    settings = {
        "pi": [0.3, 0.8],
        "phi": [0.1, 0.5],
        "temperature": [0.4, 1.7],
        "after_success": [-0.3, 0.1],
        "after_failure": [0.2],
        "initial_name": ["LAMP", "old"],
    }

    def some(options, share):
        return {
            key: chance.choice(each) for key, each in options.items() if chance.random() < share
        }

    agents = {name: {"count": chance.randint(1, 6)} | some(settings, 0.3) for name in "ab"}
    if chance.random() < 0.3:
        agents["c"] = {"kind": "committed", "count": chance.randint(1, 2), "name": "New"}
    return naming(agents=agents, rules=some(choices, 0.45) | {"max_steps": 120})


def test_any_mixture_of_rules_follows_them(cli):
    chance = random.Random(5)
    designs = {f"mix-{number}": random_design(chance) for number in range(90)}
    levels = {
        label: {f"rules.{key}": value for key, value in design["rules"].items()}
        | {f"agents.{name}": design["agents"].get(name, {"count": 0}) for name in "abc"}
        for label, design in designs.items()
    }
    agents = {name: {"count": 1} for name in "abc"}
    cli.run(naming(replications=2, agents=agents, vary={"mix": {"levels": levels}}))
    played, names = played_runs(cli), defaultdict(list)
    for row in cli.table("names"):
        life = row | {"name": fold(row["name"])}
        names[row["mix"], row["replication"]].append([life[key] for key in LIFE.split()])
    for run, moves, series in played:
        design = designs[run["mix"]]
        lives = lives_of_names(moves, members_of(design), **design["rules"])
        assert sorted(names[run["mix"], run["replication"]]) == lives
        ended = check_naming(run, moves, series, members_of(design), **design["rules"])
        if ended.causes and ended.meets:
            others = [agent for agent in ended.agents.values() if not agent.cause]
            converts = sum(agent.preferred[0] == "new" for agent in others)
            assert float(run["converted_share"]) == approx(converts / len(others))
            assert run["committed_won"] == str(int(fold(run["winner"]) == "new"))
        if not ended.meets:
            chosen = ended.holders(0)
            shares = {fold(name): share for name, share in json.loads(run["lone_choices"]).items()}
            assert shares == approx({name: n / chosen.total() for name, n in chosen.items()})
            assert float(run["lone_consensus"]) == max(shares.values())
    assert {run["end"] for run, *_ in played} == {"consensus", "step-limit", "apart"}
    cli.verify()


def test_the_tight_loop_gives_what_the_general_rule_does(new_cli):
    """A memory that never fills changes nothing, but is played by the general rule."""
    tight, general = new_cli(), new_cli()
    agents = {"crowd": {"count": 300}}
    tight.run(naming(agents=agents))
    general.run(naming(agents=agents, rules={"memory": "top", "memory_size": 1000}))
    for table in "runs", "series":
        assert tight.export(table) == general.export(table)


@pytest.mark.parametrize(
    ("rules", "power"),
    [
        ({"on_success": "keep"}, 2),
        ({"memory": "weighted", "forgetting": 0.2}, 2),
        ({"memory": "top", "memory_size": 4}, 0),
        ({"on_success": "keep", "pick": "familiar"}, 200),
    ],
)
def test_a_script_says_its_names_by_their_tempered_weights(cli, rules, power):
    design = naming(
        replications=12,
        rules=rules | {"max_steps": 200},
        agents={"crowd": {"count": 20, "temperature": 0.5}},
    )
    cli.run(design)
    chance, ranks = random.Random(1), []
    for _, moves in by_run(cli.table("runs"), cli.table("moves")):
        population = Population(members_of(design), **rules)
        for move in moves:
            held = population.held(move["agent"], move)
            if len(held) > 1:
                odds = {
                    name: (w / max(held.values())) ** power
                    for name, w in sorted(held.items(), key=lambda item: item[1])
                }
                before = list(odds.values())[: list(odds).index(fold(move["name"]))]
                ranks.append(
                    (sum(before) + chance.random() * odds[fold(move["name"])]) / sum(odds.values())
                )
            population.play(move)
    assert len(ranks) > 500 and stats.kstest(ranks, "uniform").pvalue > PLAUSIBLE


def test_measured_rates_are_those_that_were_set(cli):
    agents = {"crowd": {"count": 60, "pi": 0.7, "phi": 0.15}}
    cli.run(naming(replications=40, agents=agents))
    runs = cli.table("runs")
    for kind, metric, rate in ("known", "pi", 0.7), ("unknown", "phi", 0.15):
        yeses, verdicts = (
            int(sum(numbers(runs, f"{kind}_{each}"))) for each in ("yes", "verdicts")
        )
        assert stats.binomtest(yeses, verdicts, rate).pvalue > PLAUSIBLE
        assert float(cli.summary()["all", metric]["estimate"]) == approx(yeses / verdicts)


def test_each_step_draws_an_object_evenly(cli):
    cli.run(naming(replications=30, rules={"objects": ["a", "b", "c"]}))
    counts = Counter(column(cli.table("moves"), "object_number"))
    assert sorted(counts) == ["1", "2", "3"]
    assert stats.chisquare(list(counts.values())).pvalue > PLAUSIBLE


def test_without_collapse_success_is_no_sign_of_consensus(cli):
    agents = {"crowd": {"count": 10}}
    cli.run(
        naming(replications=2000, agents=agents, rules={"on_success": "keep", "max_steps": 400})
    )
    assert set(column(cli.table("runs"), "end")) == {"step-limit"}
    last = grouped(cli.table("series"), "step")["400"]
    assert np.mean(numbers(last, "success_rate")) > 0.97


def test_a_shared_prior_agrees_without_meeting(cli):
    prior = {"lamp": 10, "light": 6, "lantern": 4}
    rules = {"name_prior": prior, "interaction": False}
    cli.run(
        naming(replications=50, rules=rules, agents={"crowd": {"count": 100, "temperature": 0.2}})
    )
    expected = 10**5 / sum(weight**5 for weight in prior.values())
    shares = numbers(cli.table("runs"), "lone_consensus")
    assert stats.ttest_1samp(shares, expected).pvalue > PLAUSIBLE


def slope(cli, counts, **keys):
    cli.run(naming(vary={"agents.crowd.count": counts}, **keys))
    runs = grouped(cli.table("runs"), "agents.crowd.count")
    assert all(set(column(each, "end")) == {"consensus"} for each in runs.values())
    means = [np.mean(numbers(runs[str(count)], "steps")) for count in counts]
    return stats.linregress(np.log(counts), np.log(means)).slope


def test_time_grows_with_the_known_power_of_the_population(cli):
    assert slope(cli, [50, 100, 300, 1000], replications=60) == approx(1.3, abs=0.04)


@pytest.mark.slow
def test_in_large_populations_the_power_is_three_halves(cli):
    assert slope(cli, [1000, 50_000], replications=2) == approx(1.5, abs=0.08)


def test_on_a_ring_it_grows_with_the_cube(cli):
    rules = {"network": {"kind": "ring"}}
    assert slope(cli, [16, 32, 64], replications=150, rules=rules) == approx(3, abs=0.2)


@pytest.mark.slow
def test_order_needs_three_pi_less_two_phi_above_one(cli):
    vary = {"agents.crowd.pi": [0.3, 0.36]}
    agents = {"crowd": {"count": 1000}}
    cli.run(naming(replications=20, agents=agents, rules={"max_steps": 5_000_000}, vary=vary))
    runs = grouped(cli.table("runs"), "agents.crowd.pi")
    assert column(runs["0.3"], "end") == ["step-limit"] * 20
    assert column(runs["0.36"], "end") == ["consensus"] * 20


@pytest.mark.slow
def test_a_committed_minority_tips_the_rest_at_about_a_tenth(cli):
    cli.run(sample("naming-tipping"))
    for count, runs in grouped(cli.table("runs"), "agents.rebels.count").items():
        tipped = sum(numbers(runs, "committed_won"))
        assert tipped == 20 if int(count) / (1000 + int(count)) > 0.0979 else tipped <= 2


@pytest.mark.parametrize(
    ("changes", "blamed"),
    [
        ({"agents": {"a": {"count": 3, "kind": "committed", "name": ""}}}, "agents.a.name"),
        (
            {"agents": {"a": {"count": 3, "temperature": 3, "after_failure": 1}}},
            "agents.a.max_temperature",
        ),
        ({"rules": {"objects": ["a", "a"]}}, "rules.objects"),
        ({"rules": {"consensus": 0.5}}, "rules.consensus"),
        ({"rules": {"on_success": "keep"}, "agents": {"a": {"count": 100_000}}}, "4 GiB"),
        (
            {
                "rules": {
                    "on_success": "keep",
                    "max_steps": 1e7,
                    "network": {"kind": "scale-free"},
                },
                "agents": {"a": {"count": 100_000}},
            },
            "4 GiB",
        ),
        ({"vary": {"rules.memory_size": [1, 2]}}, "rules.memory_size"),
        (
            {"rules": {"interaction": False}, "vary": {"agents.crowd.pi": [0.5, 1]}},
            "no one hears",
        ),
        (
            {"rules": {"objects": ["a", "b"]}, "vary": {"agents.crowd.after_failure": [0, 1]}},
            "needs a name prior",
        ),
    ],
)
def test_mistakes_are_named(cli, changes, blamed):
    assert blamed in cli.run(naming(**changes), status=BAD_INPUT).errors
