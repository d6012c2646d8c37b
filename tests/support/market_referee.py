"""Auctions and double auctions, played again from their tables by the published rules."""

from collections import defaultdict
from math import inf, sqrt

from pytest import approx

from support.tables import grouped, number


def group_of(agent):
    return agent.split("#")[0]


def check_columns(run, expected):
    for key, value in expected.items():
        assert number(run[key]) == (None if value is None else approx(value, abs=1e-9)), key


def check_auction(run, moves, form, reserve=0):
    """For a run in which no bid was skipped. Returns each bidder's last move."""
    last = {move["agent"]: move for move in moves}
    values = {agent: float(move["value"]) for agent, move in last.items()}
    still_in, floor = set(last), reserve
    for round_moves in grouped(moves, "step").values():
        assert len(still_in) > 1
        assert sorted(move["agent"] for move in round_moves) == sorted(still_in)
        stays = [move for move in round_moves if move["action"] == "stay"]
        still_in = {move["agent"] for move in stays}
        ceiling = float(stays[0]["price"]) if stays else inf
        assert all(floor <= float(m["price"]) <= ceiling for m in round_moves if m["price"])
        floor = ceiling
    assert len(still_in) <= 1
    heights = {
        agent: inf if agent in still_in else float(move["price"])
        for agent, move in last.items()
        if move["action"] != "pass"
    }
    expected = {"highest_value": max(values.values()), "passes": len(last) - len(heights)}
    expected["overbids"] = sum(float(last[agent]["price"]) > values[agent] for agent in heights)
    if heights:
        best, second, *_ = sorted([*heights.values(), reserve], reverse=True)
        price, winner = best if form == "first-price" else second, run["winner_agent"]
        assert (run["end"], heights[winner]) == ("sold", best)
        assert [(m["agent"], float(m["paid"])) for m in moves if m["paid"]] == [(winner, price)]
        assert run["winner_group"] == group_of(winner)
        value = values[winner]
        expected |= {"price": price, "revenue": price, "surplus": value}
        expected |= {"bidders_payoff": value - price, "loss_making": price > value}
        expected["highest_won"] = value == max(values.values())
    else:
        assert run["end"] == "unsold"
        expected |= {"price": None, "revenue": 0, "surplus": 0, "highest_won": None}
    check_columns(run, {key: v if v is None else float(v) for key, v in expected.items()})
    return last


def clearing(costs, values):
    """The trades and surplus of a period in competitive equilibrium, and its price."""
    pairs = zip(sorted(costs), sorted(values, reverse=True), strict=False)
    gains = [value - cost for cost, value in pairs if value >= cost]
    points = sorted([*costs, *values])
    # As many traders are below a clearing price as there are buyers.
    price = (points[len(values) - 1] + points[len(values)]) / 2
    return len(gains), sum(gains), price if gains else None


def check_trading(run, moves, bounds, is_seller=lambda agent: agent.startswith("seller")):
    """Returns what each trader earned, and the prices."""
    earned, prices, losses = defaultdict(float), [], 0
    for period in grouped(moves, "period").values():
        standing, done = {}, set()
        for move in (move for move in period if move["action"] != "pass"):
            agent, price = move["agent"], float(move["price"])
            sells = is_seller(agent)
            sign = 1 if sells else -1
            assert agent not in done
            assert bounds[0] <= price <= bounds[1]
            assert sells not in standing or sign * price < sign * float(standing[sells]["price"])
            other = standing.get(not sells)
            paid = float(other["price"]) if other else None
            quote = "ask" if sells else "bid"
            assert move["action"] == ("accept" if price == paid else quote)
            if paid is None or sign * price > sign * paid:
                assert move["paid"] == ""
                standing[sells] = move
                continue
            assert (float(move["paid"]), move["partner"]) == (paid, other["agent"])
            assert move["partner_value"] == other["value"]
            gains = sign * (paid - float(move["value"])), sign * (float(other["value"]) - paid)
            earned[agent] += gains[0]
            earned[other["agent"]] += gains[1]
            losses += min(gains) < 0
            prices.append(paid)
            done |= {agent, other["agent"]}
            standing = {}
    target = number(run["equilibrium_price"])
    expected = {
        "trades": len(prices),
        "loss_making_trades": losses,
        "surplus": sum(earned.values()),
        "seller_payoff": sum(gain for agent, gain in earned.items() if is_seller(agent)),
        "buyer_payoff": sum(gain for agent, gain in earned.items() if not is_seller(agent)),
        "mean_price": sum(prices) / len(prices) if prices else None,
        "alpha": 100 * sqrt(sum((p - target) ** 2 for p in prices) / len(prices)) / target
        if prices and target
        else None,
    }
    check_columns(run, expected)
    return earned, prices
