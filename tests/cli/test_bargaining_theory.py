"""The cattle trade's equilibria and benchmarks, against their known values."""

import pytest
from pytest import approx
from support.cli import BAD_INPUT
from support.designs import bargaining, model_bargaining
from support.referees import (
    OTHER,
    SIGN,
    check_measures,
    linear_offer,
    opener_of,
    price_at,
    stahl_shares,
)
from support.tables import by_run, grouped, numbers

EQUILIBRIUM = {"kind": "equilibrium"}
PAIR = {"seller": EQUILIBRIUM, "buyer": EQUILIBRIUM}
RANDOM = {"kind": "zero-intelligence"}
OVERLAPPING = {"seller_reserve": {"uniform": [50, 150]}, "buyer_reserve": {"uniform": [70, 170]}}


def sealed(low=0, high=100):
    prior = {"uniform": [low, high]}
    rules = {"protocol": "simultaneous", "max_rounds": 1}
    return rules | {"seller_reserve": prior, "buyer_reserve": prior}


def stahl_rules(run):
    return float(run["rules.discount"]), int(run["rules.max_messages"]), run["rules.opener"]


def test_the_first_offer_is_accepted_and_gives_stahls_share(cli):
    vary = {
        "rules.discount": [0.37, 0.9, 1],
        "rules.max_messages": [2, 3, 4, 5, 6, 1000],
        "rules.opener": ["seller", "buyer"],
    }
    cli.run(bargaining(replications=20, rules={"information": "full"}, agents=PAIR, vary=vary))
    published = {2: 1, 3: 0.1, 4: 0.91, 5: 0.181, 6: 0.8371, 1000: 1 / 1.9}
    for run, moves in by_run(cli.table("runs"), cli.table("moves")):
        discount, max_messages, opener = rules = stahl_rules(run)
        share = published[max_messages] if discount == 0.9 else stahl_shares(*rules[:2])[0]
        assert [move["action"] for move in moves] == ["offer", "accept"]
        assert float(run[f"{opener}_payoff"]) / float(run["surplus"]) == approx(share, abs=1e-12)
        assert (run["loss_making"], run["equilibrium_distance"]) == ("0", "0")
        check_measures(run, moves, stahl=rules)


@pytest.mark.slow
def test_off_the_path_it_takes_what_beats_waiting_and_nothing_else(cli):
    sides = {side: {f"agents.{side}": RANDOM} for side in OTHER}
    vary = {
        "rules.discount": [0.8],
        "rules.max_messages": [5, 6],
        "rules.opener": ["alternate"],
        "random": {"levels": sides},
    }
    rules = OVERLAPPING | {"information": "full"}
    cli.run(bargaining(replications=100, rules=rules, agents=PAIR, vary=vary))
    seen = set()
    for run, moves in by_run(cli.table("runs"), cli.table("moves")):
        discount, max_messages, opener = stahl_rules(run)
        check_measures(run, moves, stahl=(discount, max_messages, opener))
        side, shares = OTHER[run["random"]], stahl_shares(discount, max_messages)
        gap = float(run["buyer_reserve"]) - float(run["seller_reserve"])
        for i in range(opener_of(run, opener) != side, len(moves), 2):
            standing = float(moves[i - 1]["price"]) if i else float("nan")
            gain = SIGN[side] * (standing - float(run[f"{side}_reserve"]))
            waiting = discount * shares[i] * max(0, gap)
            action = "accept" if gain >= waiting else "offer" if gap > 0 else "walk"
            assert moves[i]["action"] == action
            if action == "offer":
                assert float(moves[i]["price"]) == approx(price_at(run, side, shares[i]))
            seen.add((action, i > 1))
    assert seen >= {("accept", True), ("offer", True), ("walk", False)}


def test_chatterjee_and_samuelson_on_any_common_range(cli):
    ranges = {"0": (0, 100), "40": (40, 90)}
    levels = {
        label: {f"rules.{side}_reserve": {"uniform": ends} for side in OTHER}
        for label, ends in ranges.items()
    }
    design = bargaining(rules=sealed(), agents=PAIR, vary={"range": {"levels": levels}})
    cli.run(design | {"replications": 200})
    for run, moves in by_run(cli.table("runs"), cli.table("moves")):
        ends = ranges[run["range"]]
        lines = [linear_offer(side, float(run[f"{side}_reserve"]), *ends) for side in OTHER]
        assert numbers(moves, "price") == approx(lines)
        assert run["loss_making"] != "1"
        check_measures(run, moves, linear=ends)
    cli.run(design | {"replications": 20000})
    summary = cli.summary()
    for condition in "range=0", "range=40":
        assert float(summary[condition, "deal_rate"]["estimate"]) == approx(9 / 32, abs=0.01)
        assert float(summary[condition, "efficiency"]["estimate"]) == approx(27 / 32, abs=0.01)


@pytest.mark.slow
def test_the_linear_strategy_makes_no_loss_against_other_kinds(cli):
    levels = {side: {f"agents.{side}": {"kind": "time-dependent"}} for side in OTHER}
    vary = {"truthful": {"levels": levels}}
    cli.run(bargaining(replications=200, rules=sealed(), agents=PAIR, vary=vary))
    for run, moves in by_run(cli.table("runs"), cli.table("moves")):
        assert float(run[f"{OTHER[run['truthful']]}_opening_demand"]) >= 0
        check_measures(run, moves, linear=(0, 100))


@pytest.mark.parametrize(
    ("rules", "advice"),
    [
        ({}, "“information” “full”"),
        ({"information": "full", "message_cost": 1}, "“message_cost” 0"),
        ({"information": "full", "max_price": 150}, "price bounds"),
        (sealed() | {"max_rounds": 2}, "“max_rounds” 1"),
        (sealed() | {"buyer_reserve": {"uniform": [0, 101]}}, "same range"),
        (sealed() | {"report_price": 1}, "no market report"),
    ],
)
@pytest.mark.slow
def test_equilibrium_is_refused_where_theory_gives_none(cli, rules, advice):
    errors = cli.run(bargaining(rules=rules, agents=PAIR), status=BAD_INPUT).errors
    assert "agents.buyer.kind" in errors and advice in errors


@pytest.mark.slow
def test_chance_splits_evenly_and_turn_order_alone_moves_the_split(cli):
    narrow = {f"agents.{side}.opening_margin": 0.2 for side in OTHER}
    closing = {"levels": {"usual": {}, "standing": narrow | {"rules.crossing_price": "standing"}}}
    vary = {"closing": closing, "rules.opener": ["seller", "buyer"]}
    cli.run(bargaining(replications=4000, agents=dict.fromkeys(OTHER, RANDOM), vary=vary))
    rows = grouped(cli.table("summary"), "metric")["seller_share"]
    shares = {(row["closing"], row["rules.opener"]): float(row["estimate"]) for row in rows}
    expected = {
        ("usual", "seller"): 0.49,
        ("usual", "buyer"): 0.50,
        ("standing", "seller"): 0.31,
        ("standing", "buyer"): 0.61,
    }
    assert shares == approx(expected, abs=0.02)


@pytest.mark.slow
def test_a_model_may_always_accept_an_equilibrium_offer(cli, server):
    server.respond = lambda request: {"action": "accept"}
    rules = {"information": "full", "max_messages": 2, "enforce_reserves": True}
    agents = {"seller": EQUILIBRIUM, "buyer": {"kind": "llm"}}
    cli.run(model_bargaining(server, rules=rules, agents=agents))
    runs = cli.table("runs")
    assert set(grouped(runs, "end")) == {"deal"}
    assert all(-0.01 < gap <= 0 for gap in numbers(runs, "equilibrium_gap"))


@pytest.mark.slow
def test_one_sealed_bid_shows_no_style(cli):
    cli.run(bargaining(replications=50, rules=sealed(), agents=PAIR))
    assert set(grouped(cli.table("runs"), "seller_style")) == {""}
    assert not any("style" in metric for _, metric in cli.summary())
