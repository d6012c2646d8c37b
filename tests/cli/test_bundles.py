"""Scripts that bargain over bundles, against theory and a referee that tries every bundle."""

import json
import random
import statistics
from collections import Counter

import pytest
from pytest import approx
from support.bundle_referee import SIDES, check_run, pairs
from support.cli import BAD_INPUT
from support.programs import ROOT
from support.tables import by_run, column, grouped, number, numbers

KINDS = ["trade-off", "price-only", "random", "nash"]


def bundles(**keys):
    return {"name": "bundles", "game": "bundles", "replications": 3} | keys


def weights_of(**means):
    return {name: {"seller_weight": s, "buyer_weight": b} for name, (s, b) in means.items()}


def random_rules(chance):
    names = chance.sample(["age", "Zone", "horns", "颜色", "a, b"], chance.randint(1, 4))
    return {
        "attributes": {name: [f"o{i}" for i in range(chance.randint(2, 4))] for name in names},
        "weights": weights_of(**{n: chance.choices([0, 7.5, 20, 20, 45], k=2) for n in names}),
        "weight_spread": chance.choice([0, 0.5, 1]),
        "curvature": chance.choice([0, 0.3, 1]),
        "seller_base": chance.choice([100, {"uniform": [40, 160]}]),
        "buyer_base": chance.choice([100, {"normal": [110, 30]}]),
        "max_messages": chance.randint(2, 9),
        "opener": "alternate",
        "discount": chance.choice([1, 0.9]),
        "message_cost": chance.choice([0, 0.5]),
    }


def test_random_attributes_agree_with_trying_every_bundle(cli):
    chance = random.Random(6)
    worlds = {f"w{i}": random_rules(chance) for i in range(32)}
    levels = {
        name: {f"rules.{key}": value for key, value in rules.items()}
        | {"agents.seller.kind": KINDS[i % 4], "agents.buyer.kind": KINDS[i // 4 % 4]}
        for i, (name, rules) in enumerate(worlds.items())
    }
    cli.run(bundles(replications=4, vary={"world": {"levels": levels}}))
    runs = cli.table("runs")
    for run, moves in by_run(runs, cli.table("moves")):
        check_run(run, moves, worlds[run["world"]])
    assert set(column(runs, "end")) == {"deal", "walk-away", "deadline"}
    assert set(column(runs, "pareto_optimal")) == {"", "0", "1"}
    assert "1" not in column(runs, "loss_making") and "0" in column(runs, "possible_surplus")
    cli.verify()


def expected_offer(table, side, own, other, pace):
    """The bundle that a script offers after its `own` last one and the `other` side's."""
    bundle = own or {name: list_[-(side == "buyer")] for name, list_ in table.attributes.items()}
    for _ in range(pace if other else 0):
        steps = []
        for name, options in table.attributes.items():
            here, there = options.index(bundle[name]), options.index(other[name])
            if here != there:
                steps.append(bundle | {name: options[here + (1 if here < there else -1)]})
        bundle = max(steps or [bundle], key=lambda b: table.payoffs(b, 0)[SIDES.index(side)])
    return bundle


@pytest.mark.slow
def test_scripts_keep_to_their_targets_and_give_way_where_it_costs_least(cli):
    tactics = {
        "0": {"agents.seller.kind": "price-only", "agents.buyer.kind": "price-only"},
        "1": {"agents.seller.pace": 1, "agents.buyer.pace": 1},
        "3": {"agents.seller.pace": 3, "agents.buyer.pace": 3},
    }
    rules = {"max_messages": 11}
    cli.run(bundles(replications=10, rules=rules, vary={"steps": {"levels": tactics}}))
    for run, moves in by_run(cli.table("runs"), cli.table("moves")):
        table, last = check_run(run, moves, rules), {}
        for turn, move in enumerate(moves):
            side, other = SIDES[turn % 2], SIDES[1 - turn % 2]
            target = 0.5 * table.base[side] * max(0, 1 - turn // 2 / 4)
            on_offer = number(moves[turn - 1][f"{side}_payoff"]) if turn else -1
            assert (move["action"] == "accept") == (on_offer >= target)
            if move["action"] == "offer":
                assert number(move[f"{side}_payoff"]) == approx(target)
                pace = int(run["steps"])
                last[side] = expected_offer(table, side, last.get(side), last.get(other), pace)
                assert pairs(move["bundle"]) == last[side]


def test_two_benchmarks_meet_at_the_nash_point(cli):
    cli.run(bundles(replications=20, agents={side: {"kind": "nash"} for side in SIDES}))
    estimates = {row["metric"]: number(row["estimate"]) for row in cli.table("summary")}
    known = {"deal_rate": 1, "efficiency": 1, "seller_share": 0.5, "messages_to_deal": 2}
    known |= {"pareto_optimal_rate": 1, "efficient_attributes": 1}
    known |= {"frontier_distance": 0, "nash_distance": 0}
    assert {metric: estimates[metric] for metric in known} == approx(known)


@pytest.mark.slow
def test_the_preset_shows_gains_from_trading_off(cli):
    design = json.loads((ROOT / "data/presets/bundles.json").read_text()) | {"name": "preset"}
    cli.run(design)
    summary = cli.summary()

    def estimate(level, metric):
        return number(summary[f"tactics={level}", metric]["estimate"])

    assert estimate("price only", "efficiency") < 0.6 < 0.9 < estimate("trading off", "efficiency")

    scenarios = [
        column(runs, "seller_weights") for runs in grouped(cli.table("runs"), "tactics").values()
    ]
    assert scenarios[0] == scenarios[1]
    efficient = Counter(column(cli.table("runs"), "efficient_bundle"))
    assert len(efficient) >= 10 and max(efficient.values()) < 0.3 * efficient.total()
    for chart in "offers", "deals", "surplus", "ends":
        cli("figure", cli.project, "preset", chart, "-o", f"{chart}.svg")
        assert (cli.folder / f"{chart}.svg").stat().st_size > 5000


@pytest.mark.slow
def test_weights_are_uniform_apart_and_untouched_by_other_attributes(cli):
    one = {"age": ["old", "young"]}
    rules = {"weights": weights_of(age=(20, 20), abode=(5, 5)), "attributes": one}
    vary = {"rules.attributes": [one, one | {"abode": ["barn", "field"]}]}
    cli.run(bundles(replications=1000, rules=rules, vary=vary))
    alone, beside = (
        [[float(pairs(run[f"{side}_weights"])["age"]) for run in runs] for side in SIDES]
        for runs in grouped(cli.table("runs"), "condition").values()
    )
    assert alone == beside
    for weights in alone:
        assert min(weights) >= 10 and max(weights) <= 30
        assert statistics.quantiles(weights) == approx([15, 20, 25], abs=1)
    assert abs(statistics.correlation(*alone)) < 0.1


@pytest.mark.slow
def test_the_most_attributes_and_options_need_no_list_of_bundles(cli):
    attributes = {f"a{i}": [f"o{k}" for k in range(50)] for i in range(10)}
    weights = weights_of(**{name: (10, 1000 * i) for i, name in enumerate(attributes)})
    rules = {"attributes": attributes, "weights": weights, "curvature": 0}
    cli.run(bundles(rules=rules, agents={side: {"kind": "nash"} for side in SIDES}))
    runs = cli.table("runs")
    assert pairs(runs[0]["bundle"]) == dict.fromkeys(attributes, "o49") | {"a0": "o0"}
    assert numbers(runs, "nash_distance") == [0, 0, 0]


@pytest.mark.parametrize(
    ("rules", "complaint"),
    [
        ({"attributes": {"age": ["old", "young"]}}, "no row for the attribute “age”"),
        ({"attributes": {"Price": ["a", "b"]}}, "every offer has a price"),
        ({"attributes": {f"a{i}": ["x", "y"] for i in range(11)}}, "from 1 to 10 names"),
        ({"min_price": 10}, "min_price"),
    ],
)
def test_unsound_rules_are_refused(cli, rules, complaint):
    assert complaint in cli.run(bundles(rules=rules), status=BAD_INPUT).errors


@pytest.mark.slow
def test_damaged_moves_are_refused(cli):
    cli.run(bundles(replications=1))
    [(table,)] = cli.sql(
        "SELECT name FROM sqlite_master WHERE type = 'table' AND name LIKE '%bundles%'"
    )
    [(blob,)] = cli.sql(f"SELECT moves FROM {table}")
    for damaged in b"", blob[:9], b"\0\0" + blob[2:], blob[:2] + b"\x3f" + blob[3:]:
        cli.sql(f"UPDATE {table} SET moves = ?", damaged)
        assert "damaged" in cli("export", cli.project, "bundles", "moves", status=(1, 2)).errors
