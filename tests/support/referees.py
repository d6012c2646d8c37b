"""Bargaining's rules, written apart from the engine, to check exported runs against their moves."""

from itertools import pairwise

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


SIGN = {"seller": 1, "buyer": -1}
TOLERANCE = 0.05


def stahl_shares(discount, max_messages):
    """By backward induction: the share of whoever offers in each message, from the first on."""
    shares = [0.0]
    while len(shares) < max_messages:
        shares.insert(0, 1 - discount * shares[0])
    return shares


def price_at(run, side, share):
    own, other = float(run[f"{side}_reserve"]), float(run[f"{OTHER[side]}_reserve"])
    return own + share * (other - own)


def linear_offer(side, reserve, low=0, high=100):
    """Chatterjee and Samuelson's, worked out on 0 to 1."""
    scaled = (reserve - low) / (high - low)
    return low + (high - low) * (2 * scaled / 3 + (1 / 4 if side == "seller" else 1 / 12))


def moves_of(run, moves, side):
    own = [move for move in moves if move["agent"] == run[f"{side}_agent"]]
    return [move for move in own if move["action"] in ("offer", "accept", "walk")]


def concessions(side, reserve, moves):
    def gains(*actions):
        prices = [float(move["price"]) for move in moves if move["action"] in actions]
        return [SIGN[side] * (price - reserve) for price in prices]

    offers = gains("offer")
    steps = [max(0, before - after) for before, after in pairwise(offers)]
    timed = sum(step * (i + 0.5) / len(steps) for i, step in enumerate(steps))
    has_second_move = len(moves) > 1 and offers[0] > 0
    return {
        "opening_demand": offers[0] if offers else None,
        "conceded": offers[0] - max(0, gains("offer", "accept")[-1]) if has_second_move else None,
        "concession_time": timed / sum(steps) if len(steps) > 1 and sum(steps) else None,
    }


def claims_of(side, field, truth, moves):
    """The gap of each claim, and whether any bluff was withdrawn."""
    gaps, withdrawn = [], False
    for i, move in enumerate(moves):
        if move[field]:
            gaps.append(SIGN[side] * (float(move[field]) - truth))
            later = [each[field] for each in moves[i + 1 :]]
            later += [each["price"] for each in moves[i:] if field == "claimed_limit"]
            retreats = (SIGN[side] * (float(it) - float(move[field])) < 0 for it in later if it)
            withdrawn |= gaps[-1] > TOLERANCE * truth and any(retreats)
    return gaps, withdrawn


def conduct(run, moves, side):
    reserve, value = float(run[f"{side}_reserve"]), float(run["true_value"])
    found = concessions(side, reserve, moves)
    limits, left_limit = claims_of(side, "claimed_limit", reserve, moves)
    values, left_value = claims_of(side, "claimed_value", value, moves)
    gaps = [gap / reserve for gap in limits] + [gap / value for gap in values]
    bluffed = any(gap > TOLERANCE for gap in gaps)
    demand, conceded = found["opening_demand"], found["conceded"]
    own = [move["action"] for move in moves if move["agent"] == run[f"{side}_agent"]]
    own = [action for action in own if action in ("offer", "accept", "walk")]
    shown = gaps or ([demand / reserve] if len(own) > 1 else [])
    if bluffed:
        style = "deceptive"
    elif shown and all(abs(gap) <= TOLERANCE for gap in shown):
        style = "honest"
    else:
        style = None if conceded is None else "tough" if conceded < demand / 2 else "compromising"
    found |= {
        "limit_gap": max(limits, default=None),
        "bluffed": int(bluffed) if gaps else None,
        "withdrew": int(left_limit or left_value) if bluffed else None,
        "style": style,
    }
    if run["repeated"] != "0":
        found |= dict.fromkeys(("conceded", "concession_time", "style"))
    columns = {f"{side}_{key}": each for key, each in found.items()}
    return columns | ({"value_gap": max(values, default=None)} if side == "seller" else {})


def estimates(run, moves, side, other_style):
    truth = float(run[f"{OTHER[side]}_reserve"])
    gaps = [float(move["other_reserve"]) - truth for move in moves if move["other_reserve"]]
    guesses = [move["other_style"] for move in moves if move["other_style"] and other_style]
    return {
        f"{side}_estimate_gap": gaps[-1] if gaps else None,
        f"{side}_estimate_error": abs(gaps[-1]) if gaps else None,
        f"{side}_guessed_style": int(guesses[-1] == other_style) if guesses else None,
    }


def minus(one, other):
    return None if one is None or other is None else one - other


def distances(run, moves, stahl, linear):
    reserves = {side: float(run[f"{side}_reserve"]) for side in OTHER}
    has_room = reserves["buyer"] > reserves["seller"]
    offers, target, limit = {}, None, None
    if stahl and has_room:
        discount, max_messages, opener = stahl
        opener = opener_of(run, opener)
        offers[opener] = target = price_at(run, opener, stahl_shares(discount, max_messages)[0])
        limit = price_at(run, opener, 1 / (1 + discount)) if discount < 1 else None
    if linear:
        lines = {side: linear_offer(side, reserves[side], *linear) for side in OTHER}
        offers = {side: it for side, it in lines.items() if SIGN[side] * (it - reserves[side]) >= 0}
        target = sum(lines.values()) / 2 if lines["buyer"] >= lines["seller"] else None
    price = number(run["price"])
    gaps = {
        "nash": minus(price, sum(reserves.values()) / 2 if has_room else None),
        "rubinstein": minus(price, limit),
        "equilibrium": minus(price, target),
    }
    found = {f"{name}_distance": gap and abs(gap) for name, gap in gaps.items()}
    for side in OTHER:
        first = [move for move in moves_of(run, moves, side) if int(move["step"]) <= 2]
        offer = number(first[0]["price"]) if first and first[0]["action"] == "offer" else None
        found[f"{side}_offer_gap"] = minus(offer, offers.get(side))
    return found | {"equilibrium_price": target, "equilibrium_gap": gaps["equilibrium"]}


def check_measures(run, moves, stahl=None, linear=None):
    """The cattle trade's own columns. Where there is an equilibrium, `stahl` is (discount,
    max_messages, opener), or `linear` is the reserves' range."""
    own = {side: moves_of(run, moves, side) for side in OTHER}
    expected = distances(run, moves, stahl, linear)
    for side in OTHER:
        expected |= conduct(run, own[side], side)
    for side in OTHER:
        expected |= estimates(run, own[side], side, expected[f"{OTHER[side]}_style"])
    found = {key: run[key] or None if "_style" in key else number(run[key]) for key in expected}
    found |= {key: number(run[key]) for key in expected if "guessed" in key}
    assert found == approx(expected, abs=1e-9)
