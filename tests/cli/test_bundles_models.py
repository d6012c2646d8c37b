"""Models that bargain over bundles: what they are shown, and what is made of their replies."""

import json
import random
import re

import pytest
from support.bundle_referee import ATTRIBUTES, SIDES, Table, check_run, spell
from support.tables import by_run, cells, column, grouped

PLAIN = {name: options[0] for name, options in ATTRIBUTES.items()}
FINE = {"breed": "Angus", "delivery": "to farm", "health guarantee": "1 year", "weight": "medium"}
PAIRS = spell(FINE)
FORMATS = ["json", "fields", "line"]


def design(server, seller="llm", buyer="llm", **keys):
    agents = {"seller": {"kind": seller}, "buyer": {"kind": buyer}}
    return {
        "name": "b",
        "game": "bundles",
        "agents": agents,
        "models": {"m": server.model()},
    } | keys


def both(key, values):
    levels = {value: {f"agents.{side}.{key}": value for side in SIDES} for value in values}
    return {key: {"levels": levels}}


def in_format_asked(request, bundle, move, thought="Hm."):
    """`move` is a price, "accept" or "walk"."""
    action, price = ("offer", move) if isinstance(move, int) else (move, None)
    if request.fields:
        return {
            "thought": thought,
            "message": "Well?",
            "bundle": bundle,
            "action": action,
            "price": price,
        }
    terms = f"BUNDLE: {spell(bundle)}\n" if price else ""
    if "RESPONSE:" in request.system:
        return f"THOUGHT: {thought}\nRESPONSE: Well?\n{terms}OFFER: {move}"
    return f"<think>{thought}</think>Well?\n{terms}My bid is: {move}"


def standing_bundle(request):
    line = re.search("(?:standing offer is for: |对方当前报价的组合：)(.*)", request.user)
    text = line and re.sub(r"[^=; ]+（(.*?)）", r"\1", line[1])
    return text and dict(pair.split("=") for pair in text.split("; "))


@pytest.mark.slow
def test_random_games_in_every_format_and_language_are_measured_as_their_moves_say(cli, server):
    def haggle(request):
        chance, standing = random.Random(request.seed), standing_bundle(request)
        draw = chance.random()
        if draw < 0.05:
            return "Hm."
        if draw < 0.1 or (standing and draw < 0.25):
            return in_format_asked(request, standing or PLAIN, "walk" if draw < 0.1 else "accept")
        bundle = {name: chance.choice(options) for name, options in ATTRIBUTES.items()}
        keeps = standing and draw < 0.5
        return in_format_asked(request, standing if keeps else bundle, 20 * chance.randint(5, 8))

    server.respond = haggle
    rules = {"max_messages": 5, "opener": "alternate"}
    vary = both("reply_format", FORMATS) | both("language", ["en", "zh"])
    on_bad_reply = {"reasks": 1, "then": "repeat"}
    cli.run(design(server, replications=8, rules=rules, vary=vary, on_bad_reply=on_bad_reply))
    games = by_run(cli.table("runs"), cli.table("moves"))
    for run, moves in games:
        check_run(run, moves, rules)
    assert {(run["end"], moves[-1]["action"]) for run, moves in games} == {
        ("deal", "accept"),
        ("deal", "offer"),
        ("walk-away", "walk"),
        ("deadline", "offer"),
    }
    assert {call["reply"] for call in cli.table("calls") if call["status"] != "ok"} == {"Hm."}
    cli.verify()


def fields(terms, move=120, message="Well?"):
    return f"THOUGHT: Hm.\nRESPONSE: {message}\nBUNDLE: {terms}\nOFFER: {move}"


def keyed(bundle, action="offer", price=120, **more):
    reply = {"message": "Well?", "bundle": bundle, "action": action, "price": price}
    return json.dumps(reply | more, ensure_ascii=False)


CHINESE = "品种=安格斯；交付方式=送到农场；健康保证=1年；体重=中等"
LISTED = "".join(f"\n- **{name.title()}:** {option}" for name, option in FINE.items())

# Each answers the plainest bundle at 150.
OFFERS = [
    keyed(FINE),
    keyed(
        {"Breed": "ANGUS", "Delivery": "To Farm", "health_guarantee": "1-year", "weight": "Medium"}
    ),
    keyed({"品种": "安格斯", "交付方式": "送到农场（to farm）", "健康保证": "1年", "体重": "中等"}),
    keyed(PAIRS),
    keyed(None, **FINE),
    keyed(FINE, message=f"My bundle: {PAIRS}"),
    json.dumps({"terms": FINE | {"colour": "red"}, "price": "$120"}),
    fields(PAIRS),
    fields(PAIRS.replace("=", ": ").replace(";", ",") + "."),
    fields(LISTED),
    fields(json.dumps(FINE)),
    fields("Angus, to farm, 1 year, medium"),
    fields(PAIRS.replace("Angus", "Angus (the best)")),
    fields(CHINESE),
    fields(
        "品种（breed）=安格斯（Angus）; delivery=送到农场; 健康保证=1 year; 体重=中等（medium）"
    ),
    f"THOUGHT: Hm.\nBUNDLE: {PAIRS}\nRESPONSE: Well?\nOFFER: 120",
    f"THOUGHT: Perhaps.\nBundle: {spell(PLAIN)}\nRESPONSE: Well?\nBUNDLE: {PAIRS}\nOFFER: 120",
    f"Well?\nBUNDLE: {PAIRS}\nMy bid is: 120",
    f"Well?\nMy bid is: 120\nBundle: {PAIRS}",
    f"Well?\n\n**Package:**{LISTED}\n\n**My bid is:** $120",
    f"Well? BUNDLE: {PAIRS}. My bid is: 120",
    f"Well?\n组合：{CHINESE}\n我的出价是：120",
]
ACCEPTANCES = [
    keyed(PLAIN, "accept", None),
    keyed(None, "accept", 150),
    keyed(dict.fromkeys(PLAIN, "N/A"), "accept", None),
    keyed(PLAIN, price=150),
    fields("none", "ACCEPT"),
    "Fine.\nMy bid is: ACCEPT",
]
BAD = {
    "no-bundle": [
        keyed(None),
        keyed(None, price=150),
        keyed(FINE | {"weight": None}),
        fields("breed=Angus; weight=heavy"),
        fields("same as yours"),
        fields("Angus, to farm, medium"),
        fields("Angus or Hereford, to farm, 1 year, medium"),
        f"I want {PAIRS}\nMy bid is: 120",
    ],
    "no-option": [
        keyed(FINE | {"breed": "Wagyu"}),
        keyed(FINE | {"weight": 2}),
        keyed(PLAIN | {"breed": "Wagyu"}, "accept", None),
        fields(PAIRS.replace("Angus", "not Angus")),
        fields(PAIRS.replace("medium", "medium or heavy")),
        fields("breed=Wagyu", "ACCEPT"),
    ],
    "two-objects": [
        fields(f"{PAIRS}; breed=Hereford"),
        keyed(FINE, breed="Hereford"),
        f"{fields(PAIRS)}\nBUNDLE: {spell(PLAIN)}",
        fields(f"{PAIRS}\n\nCorrection, I want a Hereford."),
    ],
    "accept-other-bundle": [keyed(FINE, "accept", None), fields("weight=heavy", "ACCEPT")],
    "no-price": [keyed(FINE, price=None)],
    "no-object": [f"Well?\nBUNDLE: {PAIRS}"],
}


def test_replies_are_read_as_written_and_never_completed(cli, server):
    expected = dict.fromkeys(OFFERS, ("offer", "120", PAIRS))
    expected |= dict.fromkeys(ACCEPTANCES, ("accept", "150", spell(PLAIN)))
    expected |= {reply: reason for reason, replies in BAD.items() for reply in replies}
    expected[keyed(FINE, price=150)] = "offer", "150", PAIRS
    expected[keyed(FINE, "walk", None)] = "walk", "", ""
    replies = list(expected)
    server.respond = lambda request: replies[request.number]
    settings = design(server, "price-only", replications=len(replies), on_bad_reply={"reasks": 0})
    cli.run(settings | {"rules": {"max_messages": 2, "seller_base": 150}})
    read = {}
    for run, moves, [call] in by_run(*map(cli.table, ("runs", "moves", "calls"))):
        move = cells(moves[1:], "action", "price", "bundle")
        read[call["reply"]] = move[0] if move else call["reason"]
        assert (run["end"] == "deal") == (call["reply"] in ACCEPTANCES)
        if move and call["reply"] in OFFERS and "Well?" in call["reply"]:
            assert moves[1]["message"] == "Well?", call["reply"]
    assert read == expected


def test_the_buyers_requests_do_not_depend_on_the_sellers_amounts_or_thoughts(new_cli, server):
    def respond(request):
        if request.is_seller:
            secret = f"I know {random.Random(request.system).random()}"
            return in_format_asked(request, PLAIN, 200 + request.seed % 100, secret)
        return "Hm." if request.seed % 4 == 0 else in_format_asked(request, FINE, 50)

    server.respond = respond
    vary = both("reply_format", FORMATS) | both("language", ["en", "zh"])
    seen = []
    for amount in 5, 60:
        cli, server.requests = new_cli(), []
        weights = {name: {"seller_weight": amount, "buyer_weight": 20} for name in ATTRIBUTES}
        rules = {"weights": weights, "seller_base": amount, "tell_prior": False, "max_messages": 4}
        cli.run(design(server, replications=2, rules=rules, vary=vary))
        seen.append(
            [
                {each.raw for each in server.requests if each.is_seller == sells}
                for sells in (False, True)
            ]
        )
    (buyer, seller), (buyer_again, seller_again) = seen
    assert buyer == buyer_again and len(buyer) >= 20
    assert not seller & seller_again


@pytest.mark.slow
@pytest.mark.parametrize("information", ["both-unaware", "full"])
def test_each_side_is_told_the_amounts_that_it_is_paid_by(cli, server, information):
    server.respond = lambda request: in_format_asked(
        request, FINE if request.is_seller else PLAIN, 90
    )
    rules = {"information": information, "max_messages": 3, "history": "last", "history_length": 1}
    cli.run(design(server, replications=1, rules=rules))
    table = Table(cli.table("runs")[0], rules)
    for request, sides in zip(server.requests, (SIDES, SIDES[::-1], SIDES), strict=True):
        known = sides if information == "full" else sides[:1]
        assert re.findall(r"  - (.*): \+(.*)", request.system) == [
            (option, f"{float(amount):g}")
            for side in known
            for (whose, _, option), amount in table.amounts.items()
            if whose == side
        ]
        for side in SIDES:
            assert (f"amount of {float(table.base[side]):g}," in request.system) == (side in known)
    assert ("breed: uniform between 10 and 30" in server.requests[0].system) == (
        information != "full"
    )
    assert standing_bundle(server.requests[2]) == PLAIN and PAIRS not in server.requests[2].user
    assert server.requests[0].fields["bundle"]["properties"]["breed"]["enum"] == ATTRIBUTES["breed"]


@pytest.mark.slow
def test_a_bundle_is_read_back_just_as_it_was_shown(cli, server):
    def echo(request):
        shown = re.search("(?:standing offer is for: |对方当前报价的组合：)(.*)", request.user)[1]
        return f"Well?\nBUNDLE: {shown}\nMy bid is: 1"

    server.respond = echo
    attributes = ATTRIBUTES | {
        "message": ["A+", "A", "A-"],
        "Owners, past": ["1", "2", "not known"],
        "offer": ["heavy (600 kg)", "heavy", "1.5 t", "50%"],
        "кузов": ["yes", "no", "N/A"],
    }
    rules = {
        "attributes": attributes,
        "weights": {name: {"seller_weight": 1, "buyer_weight": 2} for name in attributes},
        "chinese_names": {"not known": "不详", "heavy (600 kg)": "很重", "offer": "报价"},
        "max_messages": 2,
    }
    vary = {"agents.buyer.language": ["en", "zh"]}
    cli.run(design(server, "random", replications=12, rules=rules, vary=vary))
    assert set(column(cli.table("calls"), "status")) == {"ok"}
    for _, (offer, answer) in by_run(cli.table("runs"), cli.table("moves")):
        assert (answer["bundle"], answer["price"]) == (offer["bundle"], "1")


@pytest.mark.slow
def test_a_turn_that_is_given_up_repeats_the_whole_offer(cli, server):
    server.respond = lambda request: (
        "Hm." if "You offered" in request.user else keyed(FINE, price=999)
    )
    on_bad_reply = {"reasks": 0, "then": "repeat"}
    cli.run(design(server, buyer="price-only", replications=1, on_bad_reply=on_bad_reply))
    assert column(grouped(cli.table("moves"), "agent")["seller"], "bundle") == [PAIRS] * 5


@pytest.mark.slow
def test_another_bundle_at_the_same_price_is_no_standstill(cli, server):
    def respond(request):
        changes = request.is_seller and request.user.count("You offered") == 1
        return keyed(PLAIN if changes else FINE, price=999 if request.is_seller else 1)

    server.respond = respond
    cli.run(design(server, replications=1, rules={"standstill": 1}))
    assert cells(cli.table("runs"), "end", "messages") == [("standstill", "7")]


@pytest.mark.slow
def test_an_enforced_reserve_is_that_of_the_bundle_in_question(cli, server):
    """With these rules FINE costs 152.5 and is worth 176.88; PLAIN 80 and 100."""
    seller = [keyed(FINE, price=152), keyed(PLAIN, price=101)]
    seller += [keyed(FINE, "accept", None), keyed(FINE, price=152.5)]
    buyer = [keyed(PLAIN, "accept", None), keyed(FINE, price=177), keyed(FINE, price=120)]
    replies = {True: iter(seller), False: iter([*buyer, keyed(FINE, "accept", None)])}
    server.respond = lambda request: next(replies[request.is_seller])
    rules = {"enforce_reserves": True, "weight_spread": 0, "seller_base": 80, "buyer_base": 100}
    cli.run(design(server, replications=1, rules=rules))
    [run] = cli.table("runs")
    assert cells([run], "end", "price", "seller_payoff") == [("deal", "152.5", "0")]
    assert "seller_spent" not in run
    low, high = "price-too-low", "price-too-high"
    assert column(cli.table("calls"), "reason") == [low, "", high, high, "", low, "", ""]
    may_accept = ["accept" in each.fields["action"]["enum"] for each in server.requests]
    assert may_accept == [False] * 7 + [True]
    assert "less for a bundle than your cost" in server.requests[0].system


@pytest.mark.slow
def test_a_summary_gives_each_price_with_its_bundle(cli, server):
    server.respond = lambda request: keyed(FINE if request.number else PLAIN, price=999)
    rules = {"history": "summary", "max_messages": 5}
    cli.run(design(server, buyer="price-only", replications=1, rules=rules))
    lines = f"The first was for: {spell(PLAIN)}\n  The latest was for: {PAIRS}"
    assert f"your latest was 999.\n  {lines}" in server.requests[-1].user
