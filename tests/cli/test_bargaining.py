"""Scripted bargaining, against the rules as they are published."""

from collections import Counter

import pytest
from pytest import approx
from scipy import stats
from support.designs import bargaining, sample
from support.referees import OTHER, check_bargain, check_measures, opener_of
from support.tables import by_run, cells, column, grouped, numbers

OVERLAPPING = {"seller_reserve": {"uniform": [50, 150]}, "buyer_reserve": {"uniform": [50, 150]}}
RANDOM = {"kind": "zero-intelligence"}
PLAUSIBLE = 0.001


def time_dependent_moves(run, strategies, max_messages, opener):
    """The (action, price) of each message. The last message is no turn in a side's schedule."""
    first = opener_of(run, opener)
    sides = [first if step % 2 else OTHER[first] for step in range(1, max_messages + 1)]
    moves, standing = [], None
    for index, side in enumerate(sides):
        exponent, margin = strategies[side]
        reserve, sign = float(run[f"{side}_reserve"]), 1 if side == "seller" else -1
        opening, offers = reserve * (1 + sign * margin), sides[:-1].count(side)
        last = index == max_messages - 1
        time = 1 if last or offers == 1 else sides[:index].count(side) / (offers - 1)
        price = opening + (reserve - opening) * time ** (1 / exponent)
        if standing is not None and sign * (standing - price) >= 0:
            return [*moves, ("accept", approx(standing))]
        moves.append(("offer", approx(price)))
        standing = price
    return moves


def test_time_dependent_agents_follow_their_formula(cli):
    vary = {
        "rules.max_messages": [2, 3, 4, 7, 10],
        "rules.opener": ["seller", "buyer", "alternate"],
        "agents.seller.exponent": [0.2, 1, 2],
    }
    agents = {"seller": {}, "buyer": {"exponent": 0.7, "opening_margin": 0.3}}
    cli.run(bargaining(replications=20, rules=OVERLAPPING, agents=agents, vary=vary))
    runs = cli.table("runs")
    for run, moves in by_run(runs, cli.table("moves")):
        rules = int(run["rules.max_messages"]), run["rules.opener"]
        strategies = {"seller": (float(run["agents.seller.exponent"]), 0.5), "buyer": (0.7, 0.3)}
        played = [(move["action"], float(move["price"])) for move in moves]
        assert played == time_dependent_moves(run, strategies, *rules)
        check_bargain(run, moves, *rules)
        check_measures(run, moves)
        assert (run["end"] == "deal") == (float(run["possible_surplus"]) > 0)
    assert len(runs) == 45 * 20


@pytest.mark.parametrize("crossing_price", ["midpoint", "standing"])
def test_offers_cross_on_either_sides_turn_and_in_the_last_message(cli, crossing_price):
    rules = {"max_messages": 5, "opener": "alternate", "crossing_price": crossing_price}
    agents = {"seller": RANDOM, "buyer": RANDOM}
    cli.run(bargaining(replications=600, rules=OVERLAPPING | rules, agents=agents))
    closings = set()
    for run, moves in by_run(cli.table("runs"), cli.table("moves")):
        check_bargain(run, moves, **rules)
        if run["end"] == "deal":
            closings.add((moves[-1]["agent"], len(moves)))
    assert closings == {(side, message) for side in OTHER for message in (2, 3, 4, 5)}


def test_random_agents_are_uniform_within_their_reserve(cli):
    agents = {"seller": RANDOM | {"opening_margin": 2}, "buyer": RANDOM}
    rules = {"seller_reserve": 100, "buyer_reserve": 80}
    cli.run(bargaining(replications=100, rules=rules, agents=agents))
    moves = grouped(cli.table("moves"), "agent")
    for side, prior in ("seller", stats.uniform(100, 200)), ("buyer", stats.uniform(40, 40)):
        assert stats.kstest(numbers(moves[side], "price"), prior.cdf).pvalue > PLAUSIBLE


def test_temperature_adds_noise_but_never_a_loss(cli):
    agents = {"seller": {"temperature": 0.5}, "buyer": {"temperature": 5}}
    cli.run(bargaining(replications=500, rules={"seller_reserve": 100}, agents=agents))
    moves = cli.table("moves")
    openings = numbers(grouped(moves, "step")["1"], "price")
    assert stats.kstest(openings, stats.norm(150, 5).cdf).pvalue > PLAUSIBLE
    for run, its_moves in by_run(cli.table("runs"), moves):
        check_bargain(run, its_moves)
        assert run["loss_making"] != "1"


def test_an_empty_zone_has_a_deal_but_no_share(cli):
    cli.run(bargaining(replications=1, rules={"seller_reserve": 90, "buyer_reserve": 90}))
    assert cells(cli.table("runs"), "end", "price", "seller_share") == [("deal", "90", "")]


def test_values_come_from_their_priors_independently(cli):
    rules = {
        "true_value": {"lognormal": [4, 0.5]},
        "seller_reserve": {"normal": [10, 20]},
        "buyer_reserve": {"uniform": [1.05, 1.25], "times": "true_value"},
    }
    cli.run(bargaining(replications=2000, rules=rules))
    runs = cli.table("runs")
    values, sellers = numbers(runs, "true_value"), numbers(runs, "seller_reserve")
    factors = [float(run["buyer_reserve"]) / float(run["true_value"]) for run in runs]
    for draws, cdf in (
        (values, lambda x: stats.lognorm.cdf(x, 0.5, scale=54.598150033)),
        (sellers, stats.truncnorm(-0.5, float("inf"), 10, 20).cdf),
        (factors, stats.uniform(1.05, 0.2).cdf),
    ):
        assert stats.kstest(draws, cdf).pvalue > PLAUSIBLE
    for one, other in (values, sellers), (values, factors), (sellers, factors):
        assert stats.spearmanr(one, other).pvalue > PLAUSIBLE


def test_conditions_share_their_scenarios(cli):
    cli.run(sample("cattle-scripted"))
    scenarios = [
        cells(runs, "replication", "true_value", "seller_reserve", "buyer_reserve")
        for runs in grouped(cli.table("runs"), "condition").values()
    ]
    assert scenarios[0] == scenarios[1] == scenarios[2]
    assert len({scenario[1] for scenario in scenarios[0]}) == 1000


def test_agents_draw_anew_in_each_condition(cli):
    vary = {"twin": {"levels": {"a": {}, "b": {}}}}
    cli.run(bargaining(agents={"seller": RANDOM, "buyer": RANDOM}, vary=vary))
    openings = column(grouped(cli.table("moves"), "step")["1"], "price")
    assert len(set(openings)) == 10


def test_each_agent_of_a_role_is_as_likely_to_be_seated(cli):
    agents = {
        "firm": {"role": "seller", "count": 3, "opening_margin": 1},
        "absent": {"role": "seller", "count": 0},
        "mild": {"role": "seller", "opening_margin": 0.25},
        "buyer": {"count": 2},
    }
    cli.run(bargaining(replications=800, rules={"seller_reserve": 80}, agents=agents))
    seatings = Counter(cells(cli.table("runs"), "seller_agent", "buyer_agent"))
    assert len(seatings) == 4 * 2
    assert stats.chisquare(list(seatings.values())).pvalue > PLAUSIBLE
    openings = set(cells(grouped(cli.table("moves"), "step")["1"], "agent", "price"))
    assert openings == {("firm#1", "160"), ("firm#2", "160"), ("firm#3", "160"), ("mild", "100")}
