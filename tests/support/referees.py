"""Bargaining's rules, written apart from the engine, to check exported runs against their moves."""

from pytest import approx

from support.tables import number

OTHER = {"seller": "buyer", "buyer": "seller"}


def opener_of(run, opener):
    if opener == "alternate":
        return "seller" if int(run["replication"]) % 2 else "buyer"
    return opener


def check_bargain(
    run, moves, max_messages=10, opener="seller", crossing_price="midpoint", stakes=(0, 0)
):
    """`stakes` are what the seller and the buyer are paid besides their gains from trade."""
    side, offers, end, price = opener_of(run, opener), {}, None, None
    for step, move in enumerate(moves, 1):
        assert end is None
        assert (int(move["step"]), move["agent"]) == (step, run[f"{side}_agent"])
        standing, named = offers.get(OTHER[side]), number(move["price"])
        if move["action"] == "walk":
            assert named is None
            end = "walk-away"
        elif move["action"] == "accept":
            assert named == standing is not None
            end, price = "deal", standing
        else:
            offers[side] = named
            if len(offers) == 2 and offers["buyer"] >= offers["seller"]:
                end = "deal"
                price = (named + standing) / 2 if crossing_price == "midpoint" else standing
        side = OTHER[side]
    assert len(moves) <= max_messages if end else len(moves) == max_messages

    low, high = float(run["seller_reserve"]), float(run["buyer_reserve"])
    deal = end == "deal"
    expected = {
        "messages": len(moves),
        "price": price,
        "seller_share": (price - low) / (high - low) if deal and high > low else None,
        "seller_payoff": approx((price - low if deal else 0) + stakes[0]),
        "buyer_payoff": approx((high - price if deal else 0) + stakes[1]),
        "surplus": high - low if deal else 0,
        "possible_surplus": max(0, high - low),
        "loss_making": int(not low <= price <= high) if deal else None,
    }
    assert run["end"] == (end or "deadline")
    assert {key: number(run[key]) for key in expected} == expected
