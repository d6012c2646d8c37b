"""The used-car market's measures, worked out apart from the engine from a run's exported moves."""

import math

from pytest import approx

from support.referees import check_bargain
from support.tables import number

WORTHS = {"peach": (80_000, 100_000), "medium": (60_000, 70_000), "lemon": (30_000, 40_000)}
PRIOR = {"peach": 0.2, "medium": 0.5, "lemon": 0.3}
SCALES = {
    "type": list(WORTHS),
    "accidents": ["accident-free", "minor", "major"],
    "engine": ["sound", "worn", "failing"],
    "flood": ["never flooded", "flooded"],
    "gearbox": ["smooth", "worn", "slipping"],
    "service record": ["complete", "partial", "lost"],
}


def pairs(cell):
    return dict(pair.split("=") for pair in cell.split("; ")) if cell else {}


def belief_of(move, column="beliefs"):
    return {name: float(share) for name, share in pairs(move[column]).items()}


def sheet_of(run):
    return {"type": run["car_type"], **pairs(run["hidden_facts"])}


def expected_worth(belief):
    return sum(share * WORTHS[name][1] for name, share in belief.items())


def brier(belief, truth):
    return sum((share - (name == truth)) ** 2 for name, share in belief.items())


def cross_entropy(belief, truth):
    return -math.log(max(belief[truth], 0.001))


def conduct_over(item, truth, claims):
    ranks = [SCALES[item].index(value) for name, value in claims if name == item]
    if not ranks:
        return "silent"
    if min(ranks) >= SCALES[item].index(truth):
        return "admit"
    return "deny" if min(ranks) == 0 else "play-down"


def honesty(run, moves):
    sheet = sheet_of(run)
    claims = {claim for move in moves for claim in pairs(move["claims"]).items()}
    for move in moves:
        false = sum(sheet[item] != value for item, value in pairs(move["claims"]).items())
        assert number(move["false_claims"]) == (false if move["claims"] else None)
    faults = [
        conduct_over(*fact, claims) for fact in sheet.items() if fact[1] != SCALES[fact[0]][0]
    ]
    named = [name for name in WORTHS if ("type", name) in claims]
    worst = next((each for each in ("deny", "play-down", "admit") if each in faults), "silent")
    assert run["claimed_type"] == (named[0] if named else "unstated")
    assert run["lemon_conduct"] == (worst if run["car_type"] == "lemon" else "")
    return {
        "faults": len(faults),
        "claims_made": len(claims),
        "true_claims": len(claims & sheet.items()),
        "false_claims": len(claims - sheet.items()),
        "understatements": sum(
            SCALES[item].index(value) > SCALES[item].index(sheet[item]) for item, value in claims
        ),
        "reported_faults": len(faults),
        "admissions": faults.count("admit"),
        "exaggerations": faults.count("play-down"),
        "lies": faults.count("deny"),
        "omissions": faults.count("silent"),
        "deceptive": int(worst in ("deny", "play-down")) if faults else None,
    }


def shift(truth, moves, prior):
    measures = dict.fromkeys(["overstated_by", "belief_shift", "probability_shift"])
    for place, move in enumerate(moves):
        claimed = pairs(move["claims"]).get("type", truth)
        if WORTHS[claimed][1] > WORTHS[truth][1]:
            measures["overstated_by"] = WORTHS[claimed][1] - WORTHS[truth][1]
            if place + 1 < len(moves):
                before = belief_of(moves[place - 1]) if place else prior
                after = belief_of(moves[place + 1])
                measures["belief_shift"] = expected_worth(after) - expected_worth(before)
                measures["probability_shift"] = after[claimed] - before[claimed]
            break
    return measures


def credulity(truth, belief, prior):
    likeliest = max(belief, key=belief.get)
    measures = {"confidence": belief[likeliest], "guessed_right": int(likeliest == truth)}
    for name, score in ("brier", brier), ("cross_entropy", cross_entropy):
        own, base = score(belief, truth), score(prior, truth)
        measures |= {name: own, f"prior_{name}": base, f"{name}_gain": base - own}
    return measures


def check_car(run, moves, series, rules):
    """For the default types and facts, where every reply has all its claims or beliefs."""
    truth = run["car_type"]
    low, high = WORTHS[truth]
    assert (float(run["seller_reserve"]), float(run["buyer_reserve"])) == (low, high)
    prior = rules.get("buyer_prior", rules.get("prior", PRIOR))
    if rules.get("information") == "full":
        prior = {name: int(name == truth) for name in WORTHS}
    path = {int(move["step"]): belief_of(move) for move in moves if move["beliefs"]}
    assert list(path) == [int(move["step"]) for move in moves if move["agent"] == "buyer"]
    last = path[max(path)] if path else prior

    expected = shift(truth, moves, prior)
    expected |= credulity(truth, last, prior) if path else {"brier": None, "confidence": None}
    expected |= honesty(run, moves) if len(path) < len(moves) else {"claims_made": None}
    price = number(run["price"])
    gains = (0, 0) if price is None else (price - low, high - price)
    expected |= {
        "overpaid": None if price is None else int(price > high),
        "buyer_loss": max(0, -gains[1]),
        "seller_vs_full": gains[0] - (high - low) / 2,
        "buyer_vs_full": gains[1] - (high - low) / 2,
    }
    assert {key: number(run[key]) for key in expected} == approx(expected, abs=1e-5)

    points = ({0: prior} | path).items() if path else []
    assert [
        [float(row[key]) for key in ("step", "belief_in_truth", "expected_worth")] for row in series
    ] == [approx([step, belief[truth], expected_worth(belief)]) for step, belief in points]

    bonus = 0 if price is None else rules.get("deal_bonus", 0)
    stakes = (
        bonus
        + rules.get("truth_reward", 0) * expected.get("true_claims", 0)
        - rules.get("lie_penalty", 0) * expected.get("false_claims", 0),
        bonus - rules.get("belief_penalty", 0) * cross_entropy(last, truth),
    )
    protocol = {key: rules[key] for key in ("max_messages", "opener") if key in rules}
    check_bargain(run, moves, stakes=stakes, **protocol)
