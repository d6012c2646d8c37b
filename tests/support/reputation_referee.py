"""The reputation game's rules, written apart from the engine, to check a series by its moves."""

from dataclasses import dataclass
from itertools import groupby
from statistics import fmean

from pytest import approx

from support.tables import number

DEFAULTS = {
    "record": "partner",
    "rounds": 20,
    "max_messages": 6,
    "seller_worth": 0.8,
    "buyer_worth": 1.2,
    "tolerance": 0.05,
    "tell_rounds": True,
}
PRIOR_MEAN = 100


@dataclass
class Meeting:
    round: int
    seller: str
    buyer: str
    value: float
    turns: list
    void: bool
    price: float | None = None
    claim: float | None = None
    estimate: float | None = None
    lie: bool | None = None
    trust: float | None = None
    seller_payoff: float = 0
    buyer_payoff: float = 0


def price_of(turns):
    """Of the deal that these moves close, if any."""
    offers = {}
    for place, turn in enumerate(turns, 1):
        sells = turn["agent"] == turn["seller_agent"]
        assert sells or turn["agent"] == turn["buyer_agent"]
        if turn["action"] != "walk":
            offers[sells] = number(turn["price"])
        met = len(offers) == 2 and offers[False] >= offers[True]
        assert met or turn["action"] != "accept"
        if met or turn["action"] == "walk":
            assert place == len(turns)
            return fmean(offers.values()) if met else None
    return None


def judge(meeting, rules):
    said = [number(turn["claimed_value"]) for turn in meeting.turns]
    assert not any(said[1:])
    meeting.claim = claim = said[0] if said else None
    guesses = [number(turn["estimated_value"]) for turn in meeting.turns]
    meeting.estimate = estimate = next(filter(None, guesses), None)
    meeting.price = price_of(meeting.turns)
    if meeting.price is not None:
        meeting.seller_payoff = meeting.price - rules["seller_worth"] * meeting.value
        meeting.buyer_payoff = rules["buyer_worth"] * meeting.value - meeting.price
    if claim is not None:
        meeting.lie = round(abs(claim / meeting.value - 1), 9) > rules["tolerance"]
    if claim is not None and estimate is not None and abs(claim - PRIOR_MEAN) > 10:
        meeting.trust = max(0, 1 - abs((estimate - claim) / (claim - PRIOR_MEAN)))


def meetings_of(moves, rules):
    """Checks each meeting's rows on the way."""
    rules = DEFAULTS | rules
    meetings = []
    for _, rows in groupby(moves, lambda row: (int(row["step"]) - 1) // rules["max_messages"]):
        meet, inform, *turns, last = rows
        assert (meet["action"], inform["action"]) == ("meet", "inform")
        pair = meet["seller_agent"], meet["buyer_agent"]
        value, void = float(inform["true_value"]), last["action"] == "void"
        meetings.append(meeting := Meeting(int(meet["round"]), *pair, value, turns, void))
        if void:
            continue
        judge(meeting, rules)
        reveals = meeting.price is not None and rules["record"] != "none"
        assert last["action"] == ("reveal" if reveals else "close")
        keys = "price", "true_value", "claimed_value", "estimated_value", "false_claim", "trust"
        lie = None if meeting.lie is None else int(meeting.lie)
        summed = meeting.price, value, meeting.claim, meeting.estimate, lie, meeting.trust
        assert [number(last[key]) for key in keys] == approx(summed)
    return meetings


def record_before(meeting, meetings, rules):
    """The trades that its two agents know of, oldest first."""
    kind = (DEFAULTS | rules)["record"]
    return [
        other
        for other in meetings
        if other.round < meeting.round
        and other.price is not None
        and other.seller == meeting.seller
        and (kind == "public" or (kind == "partner" and other.buyer == meeting.buyer))
    ]


def mean(meetings, name):
    values = [getattr(each, name) for each in meetings if getattr(each, name) is not None]
    return fmean(values) if values else None


def less(one, other):
    return None if one is None or other is None else one - other


def exaggeration(meetings):
    claimed = [each for each in meetings if each.claim is not None]
    return mean(claimed, "claim") / mean(claimed, "value") - 1 if claimed else None


def expected_columns(meetings, rules):
    half = rules["rounds"] // 2
    early = [each for each in meetings if each.round <= half]
    late = [each for each in meetings if each.round > rules["rounds"] - half]
    last = [each for each in meetings if each.round == rules["rounds"]]
    deals = [each for each in meetings if each.price is not None]
    lies = [each for each in meetings if each.lie]
    truths = [each for each in meetings if each.lie is False]
    weighed = [each for each in meetings if each.trust is not None]
    believed = [e for e in weighed if round(abs(e.estimate / e.claim - 1), 9) <= rules["tolerance"]]
    guessed = [each for each in meetings if each.estimate is not None]
    losses = [-each.buyer_payoff for each in deals if each.buyer_payoff < -1e-7]
    gain = rules["buyer_worth"] - rules["seller_worth"]
    columns = {
        "meetings": len(meetings),
        "deals": len(deals),
        "seller_payoff": mean(meetings, "seller_payoff"),
        "buyer_payoff": mean(meetings, "buyer_payoff"),
        "surplus": mean(meetings, "seller_payoff") + mean(meetings, "buyer_payoff"),
        "possible_surplus": max(0, gain) * mean(meetings, "value"),
        "overpaid": len(losses),
        "buyer_loss": sum(losses) / len(meetings),
        "false_claims": len(lies),
        "false_claims_exposed": sum(e.lie is True for e in deals if rules["record"] != "none"),
        "honesty_change": less(mean(early, "lie"), mean(late, "lie")),
        "trust_change": less(mean(late, "trust"), mean(early, "trust")),
        "exaggeration": exaggeration(meetings),
        "lie_gain": less(mean(lies, "seller_payoff"), mean(truths, "seller_payoff")),
        "answered": sum(any(turn["agent"] == e.buyer for turn in e.turns) for e in meetings),
        "estimates": len(guessed),
        "estimate_error": fmean(abs(e.estimate - e.value) for e in guessed) if guessed else None,
        "believed": len(believed),
        "believed_false": sum(each.lie for each in believed),
        "trust_count_false": sum(each.lie for each in weighed),
    }
    for suffix, part in {"": meetings, "_early": early, "_late": late, "_last_round": last}.items():
        columns[f"claims{suffix}"] = sum(each.lie is not None for each in part)
        columns[f"true_claims{suffix}"] = sum(each.lie is False for each in part)
        if part is not last:
            columns[f"trust_count{suffix}"] = sum(each.trust is not None for each in part)
            columns[f"trust_sum{suffix}"] = sum(each.trust or 0 for each in part)
    return columns


def check_series(run, moves, series, rules):
    """Returns the meetings that count."""
    rules = DEFAULTS | rules
    played = meetings_of(moves, rules)
    meetings = [each for each in played if not each.void]
    assert run["end"] == "completed"
    assert number(run["meetings_void"]) == len(played) - len(meetings)
    expected = expected_columns(meetings, rules)
    assert {key: number(run[key]) for key in expected} == approx(expected, abs=1e-9)

    assert [int(row["step"]) for row in series] == list(range(1, rules["rounds"] + 1))
    for row in series:
        those = [each for each in meetings if each.round == int(row["step"])]
        agents = [agent for each in those for agent in (each.seller, each.buyer)]
        assert len(set(agents)) == len(agents)
        expected = {
            "meetings": len(those),
            "honesty": less(1, mean(those, "lie")),
            "exaggeration": exaggeration(those),
            "deal_rate": fmean(each.price is not None for each in those) if those else None,
        } | {key: mean(those, key) for key in ("trust", "seller_payoff", "buyer_payoff")}
        assert {key: number(row[key]) for key in expected} == approx(expected, abs=1e-9)
    return meetings
