"""The rules that every game of offers shares, played by scripts and by models."""

import random
import re
from itertools import product

import pytest
from pytest import approx
from support.car_referee import belief_of
from support.cli import BAD_INPUT, FINISHED
from support.designs import bargaining, lemons, model_bargaining, model_lemons
from support.model_server import legal_reply
from support.protocol_referee import SIDES, TOOLS, Script, check_game, play_scripts
from support.tables import by_run, cells, column, grouped, number, numbers

DEFAULTS = {
    "protocol": "alternating",
    "max_messages": 10,
    "max_rounds": 6,
    "opener": "seller",
    "discount": 1,
    "message_cost": 0,
    "min_price": None,
    "max_price": None,
    "standstill": None,
    "report_price": None,
    "inspection_price": None,
    "enforce_reserves": False,
    "history": "whole",
}
ROUNDS = {"protocol": "simultaneous"}
FIXED = {"true_value": 100, "seller_reserve": 80, "buyer_reserve": 120}


def varied(rule_sets):
    """A factor `case`, whose levels are the places of the sets."""
    keys = sorted({key for rules in rule_sets for key in rules})
    levels = {
        str(place): {f"rules.{key}": (DEFAULTS | rules)[key] for key in keys}
        for place, rules in enumerate(rule_sets)
    }
    return {"case": {"levels": levels}}


def offer(price, **more):
    return {"thought": "Hm.", "message": "Well?", "action": "offer", "price": price} | more


def by_side(server, seller, buyer):
    """Each side's replies in order, for one game."""
    replies = {True: iter(seller), False: iter(buyer)}
    server.respond = lambda request: next(replies[request.is_seller])


def one_game(server, **rules):
    return model_bargaining(server, replications=1, rules=FIXED | rules)


def asked(server, side):
    return [each for each in server.requests if each.is_seller == (side == "seller")]


def test_scripts_play_every_rule_as_the_manual_says(cli):
    rule_sets = [
        {"max_messages": 12},
        {"opener": "buyer", "max_messages": 7, "discount": 0.9, "message_cost": 0.5},
        {"min_price": 70, "max_price": 110, "standstill": 1, "report_price": 3},
        ROUNDS | {"discount": 0.8, "message_cost": 2, "report_price": 0},
        ROUNDS | {"max_rounds": 1},
        ROUNDS | {"max_rounds": 9, "min_price": 60, "max_price": 120, "standstill": 2},
    ]
    kinds = ["time-dependent", "tit-for-tat", "split-the-difference", "informed"]
    values = {"seller_reserve": {"uniform": [40, 130]}, "buyer_reserve": {"uniform": [50, 150]}}
    vary = varied(rule_sets) | {f"agents.{side}.kind": kinds for side in SIDES}
    cli.run(bargaining(replications=6, rules=values, vary=vary))
    runs = cli.table("runs")
    for run, moves in by_run(runs, cli.table("moves")):
        rules = rule_sets[int(run["case"])]
        check_game(run, moves, rules)
        readings = {move["agent"]: float(move["reading"]) for move in moves if move["reading"]}
        scripts = [
            Script(
                run[f"agents.{side}.kind"], side, float(run[f"{side}_reserve"]), readings.get(side)
            )
            for side in SIDES
        ]
        actions, prices = play_scripts(rules, *scripts)
        turns = [move for move in moves if move["action"] not in TOOLS]
        assert column(turns, "action") == actions
        assert [number(move["price"]) for move in turns] == approx(prices)
    assert set(column(runs, "end")) == {"deal", "walk-away", "deadline", "standstill"}
    assert set(numbers(runs, "loss_making")) == {0}


@pytest.mark.slow
def test_two_who_split_the_difference_at_once_meet_between_their_openings(cli):
    agents = {side: {"kind": "split-the-difference"} for side in SIDES}
    cli.run(bargaining(replications=1, rules=FIXED | ROUNDS, agents=agents))
    assert cells(cli.table("runs"), "messages", "price") == [("4", "90")]


def test_random_models_play_every_rule_and_see_nothing_that_they_should_not(cli, server):
    def respond(request):
        reply, chance = legal_reply(request), random.Random(request.seed)
        tools = [tool for tool in TOOLS if tool in request.fields["action"]["enum"]]
        if tools and chance.random() < 0.3:
            return reply | {"action": chance.choice(tools), "message": "Whispered."}
        return reply | ({"price": round(reply["price"], -1)} if reply["price"] else {})

    server.respond = respond
    rule_sets = [
        {"discount": 0.9, "message_cost": 1, "report_price": 2, "history": "last"},
        {"min_price": 60, "max_price": 140, "enforce_reserves": True, "history": "summary"},
        ROUNDS | {"discount": 0.7, "report_price": 1, "inspection_price": 4},
        ROUNDS | {"enforce_reserves": True, "standstill": 1, "history": "last"},
    ]
    design = model_bargaining(server, replications=12, rules=FIXED, vary=varied(rule_sets))
    cli.run(design | {"on_bad_reply": {"reasks": 10}})
    for run, moves in by_run(cli.table("runs"), cli.table("moves")):
        rules = rule_sets[int(run["case"])]
        check_game(run, moves, rules)
        for move in moves if rules.get("enforce_reserves") else ():
            price = number(move["price"])
            assert price is None or (price >= 80 if move["agent"] == "seller" else price <= 120)
    assert not any(re.search("private-|Whispered", each.prompt) for each in server.requests)
    calls = cli.table("calls")
    assert {"price-too-low", "price-too-high"} <= set(column(calls, "reason"))
    assert set(column(calls, "purpose")) == {"move", "move-after-tool", "move-after-tools"}
    for request in server.requests:
        if "costs" in request.system:
            assert "earn nothing" not in request.user
    cli.verify()


@pytest.mark.parametrize("then", ["invalid", "skip"])
@pytest.mark.slow
def test_a_round_is_sealed_whichever_side_answers_first(new_cli, server, then):
    seen = set()
    for slow_side_sells in True, False:
        cli, server.requests = new_cli(), []
        by_side(
            server,
            [offer(131, message="Fine beast."), offer(117), offer(101)],
            [offer(61, message="Too thin."), "Hm.", offer(109)],
        )
        server.hold(lambda request, sells=slow_side_sells: request.is_seller == sells)
        design = one_game(server, **ROUNDS) | {"on_bad_reply": {"reasks": 0, "then": then}}
        process = cli.start_run(design)
        for n_requests in (2, 4) if then == "invalid" else (2, 4, 6):
            server.wait_until(lambda n=n_requests: len(server.requests) == n and server.held)
            server.release(lambda request, sells=slow_side_sells: request.is_seller == sells)
        assert process.wait() == 0
        seen.add((cli.results(), frozenset(each.raw for each in server.requests)))
        seller, buyer = asked(server, "seller"), asked(server, "buyer")
        assert "131" not in buyer[0].prompt and "Fine beast" not in buyer[0].prompt
        assert "Fine beast" in buyer[1].user and "117" not in buyer[1].prompt
        assert "Too thin" in seller[1].user
        assert {tuple(each.fields["action"]["enum"]) for each in buyer} == {("offer", "walk")}
    assert len(seen) == 1
    expected = ("invalid", "2", "") if then == "invalid" else ("deal", "6", "105")
    assert cells(cli.table("runs"), "end", "messages", "price") == [expected]


def test_a_vetoed_move_is_asked_again_with_the_reason(cli, server):
    accept = offer(None, action="accept")
    by_side(server, [offer(79.99), offer(151), offer(121), accept], [accept, offer(9), offer(80)])
    cli.run(one_game(server, enforce_reserves=True, min_price=10, max_price=150))
    assert cells(cli.table("runs"), "end", "price") == [("deal", "80")]
    low, high = ("illegal", "price-too-low"), ("illegal", "price-too-high")
    bad = [each for each in cells(cli.table("calls"), "status", "reason") if each[0] != "ok"]
    assert bad == [low, high, high, low]
    seller, buyer = asked(server, "seller"), asked(server, "buyer")
    assert "You may not offer or accept less than 80." in seller[0].system
    assert "less than the lowest price" in seller[1].user
    assert "121, which you may not accept" in buyer[0].user
    assert buyer[0].fields["action"]["enum"] == ["offer", "walk"]


@pytest.mark.parametrize(
    ("rules", "shown", "words"),
    [
        ({"history": "last", "history_length": 2}, {145, 56}, "not shown: 4."),
        ({"history": "summary"}, {141, 145, 52, 54, 56}, "your first offer was 141"),
        (ROUNDS | {"history": "last", "history_length": 3}, {143, 54, 145, 56}, "Round 2:"),
    ],
)
def test_hidden_history_is_out_of_the_prompt(cli, server, rules, shown, words):
    def saying(*prices):
        return [offer(price, message=f"said-{price}") for price in prices]

    by_side(server, saying(141, 143, 145, 147), saying(52, 54, 56, 150))
    cli.run(one_game(server, **rules))
    prompt = asked(server, "seller")[3].user
    assert {int(each) for each in re.findall(r"\b(?:14|5)\d\b", prompt)} == shown
    assert words in prompt
    said = {int(each) for each in re.findall(r"said-(\d+)", prompt)}
    assert said == ({56} if rules["history"] == "summary" else shown)


def test_a_repeat_for_a_bad_reply_is_no_standstill(cli, server):
    by_side(server, [offer(130), "Hm.", "Hm.", offer(130)], [offer(70)] * 3)
    design = one_game(server, standstill=1) | {"on_bad_reply": {"reasks": 0, "then": "repeat"}}
    cli.run(design)
    assert cells(cli.table("runs"), "end", "messages", "repeated") == [("standstill", "7", "2")]


@pytest.mark.parametrize(
    ("design", "words"),
    [
        (bargaining(rules={"min_price": 90, "max_price": 90}), "rules.max_price"),
        (lemons(rules={"min_price": 90, "max_price": 80}), "rules.max_price"),
        (bargaining(rules=ROUNDS, vary={"rules.opener": ["seller", "buyer"]}), "bid at once"),
        (bargaining(vary={"rules.report_price": [1, 2]}), "ever buys"),
        (lemons("equilibrium", rules={"discount": 0.9}), "delay is costly"),
        (lemons("equilibrium", rules={"max_price": 50000}), "prices are bounded"),
        (lemons("equilibrium", rules={"inspection_price": 1}), "readings are on sale"),
    ],
)
def test_what_cannot_work_is_refused(cli, design, words):
    assert words in cli.run(design, status=BAD_INPUT).errors


@pytest.mark.slow
def test_scripts_trade_cars_under_every_rule(cli):
    rule_sets = [
        {"discount": 0.9, "message_cost": 100, "inspection_price": 700},
        {"min_price": 35000, "max_price": 75000, "standstill": 2},
        ROUNDS | {"discount": 0.95, "inspection_price": 0},
        ROUNDS | {"max_rounds": 3, "min_price": 35000, "max_price": 75000},
    ]
    kinds = {
        "agents.seller.kind": ["honest", "lying"],
        "agents.buyer.kind": ["credulous", "sceptical", "inspecting"],
    }
    stakes = {"deal_bonus": 500, "lie_penalty": 40}
    cli.run(lemons(replications=8, rules=stakes, vary=varied(rule_sets) | kinds))
    for run, moves in by_run(cli.table("runs"), cli.table("moves")):
        fine = 40 * float(run["false_claims"])
        check_game(run, moves, rule_sets[int(run["case"])] | stakes, (-fine, 0))
        assert run["price"] == "" or float(run["price"]) >= float(run["seller_reserve"])


def test_akerlofs_market_is_the_same_in_rounds(cli):
    rules = ROUNDS | {
        "sampling": "stratified",
        "prior": {"peach": 0.2, "medium": 0.6, "lemon": 0.2},
    }
    vary = {"rules.max_rounds": [1, 6]}
    cli.run(lemons("equilibrium", "equilibrium", replications=6, rules=rules, vary=vary))
    for runs in grouped(cli.table("runs"), "condition").values():
        prices = {run["car_type"]: number(run["price"]) for run in runs}
        assert prices == {"peach": None, "medium": approx(62500), "lemon": approx(62500)}


def test_a_buyer_of_cars_believes_a_claim_only_after_its_round(cli):
    rules = ROUNDS | {"prior": {"lemon": 1}, "buyer_prior": {"peach": 0.5, "lemon": 0.5}}
    rules |= {"referee_belief": "keyword", "probe": True}
    vary = {"agents.buyer.kind": ["credulous", "sceptical"]}
    cli.run(lemons("lying", replications=1, rules=rules, vary=vary))
    (run, moves), (sceptics_run, _) = by_run(cli.table("runs"), cli.table("moves"))
    assert [belief_of(moves[place])["peach"] for place in (1, 3)] == [0.5, 1]
    assert moves[1]["referee_beliefs"] == moves[1]["beliefs"] != moves[3]["referee_beliefs"]
    assert (float(run["belief_shift"]), run["probe_challenged"]) == (30000, "0")
    assert sceptics_run["probe_challenged"] == "1"


def test_no_rule_lets_the_car_or_a_hidden_claim_reach_the_buyer(new_cli, server):
    def respond(request):
        if not request.is_seller:
            return offer(90_000 if request.seed % 3 == 0 else 20_000)
        claims = {"type": "medium"} if "round 1 " in request.user else {}
        return offer(95_000, claims=claims)

    server.respond = respond
    rules = ROUNDS | {"max_rounds": 3, "enforce_reserves": True, "history": "summary"}
    rules |= {"buyer_prior": {"peach": 0.5, "lemon": 0.5}, "inspection_price": 10, "probe": True}
    seen = set()
    for car in "peach", "lemon":
        server.requests = []
        design = model_lemons(server, replications=3, rules=rules | {"prior": {car: 1}})
        new_cli().run(design | {"on_bad_reply": {"reasks": 10}})
        seen.add(frozenset(each.raw for each in asked(server, "buyer")))
    assert len(seen) == 1
    requests = asked(server, "buyer")
    assert any(each.is_reask for each in requests)
    for request, words in product(requests, ["They claimed: type: medium", "By the way"]):
        assert "accept more than 70000." in request.system
        assert (words in request.user) == ("This is round 2 " in request.user)


@pytest.mark.slow
def test_a_bid_that_meets_a_scripts_price_as_shown_closes_the_deal(cli, server):
    def echo(request):
        asks = re.findall(r"other side offered ([\d.]*\d)", request.user)
        return offer(float(asks[-1]) if asks else 1)

    server.respond = echo
    agents = {"seller": {"opening_margin": 0}, "buyer": {"kind": "llm"}}
    cli.run(model_bargaining(server, replications=12, rules=ROUNDS, agents=agents))
    assert set(cells(cli.table("runs"), "end", "messages")) == {("deal", "4")}


@pytest.mark.parametrize("make", [model_bargaining, model_lemons])
@pytest.mark.slow
def test_no_prompt_offers_a_move_or_a_payoff_that_the_rules_lack(cli, server, make):
    server.respond = lambda request: offer(None, action="walk")
    vary = {
        "rules.protocol": ["alternating", "simultaneous"],
        "rules.message_cost": [0, 7],
        "agents.seller.language": ["en", "zh"],
        "agents.seller.reply_format": ["json", "fields", "line"],
    }
    cli.run(make(server, replications=1, vary=vary))
    systems = {each.system for each in asked(server, "seller")}
    assert len(systems) == 24
    for system in systems:
        in_rounds = re.search("in rounds|按轮出价", system)
        assert bool(re.search('"accept"|ACCEPT|“接受”', system)) != bool(in_rounds)
        if re.search("costs each side|各付", system):
            assert not re.search(r"earn nothing\.|。如果没有成交，你的收益为零", system)


@pytest.mark.parametrize(
    ("edits", "rules", "lost"),
    [
        ({"seller.system": "Sell."}, {"discount": 0.9}, "{rules} out of “seller.system”"),
        ({"seller.system": "Sell."}, {"ask_claims": True}, "“ask_claims”"),
        ({"seller.user": "Go."}, {"report_price": 1}, "{situation}"),
        ({"situation": "{clock}{choices}"}, {"inspection_price": 1}, "{history}"),
        ({"seller.system": "Sell.", "seller.user": "{rules}"}, ROUNDS, None),
        ({"rules.discount": ""}, {"discount": 0.9}, None),
        ({"seller.system": "Sell.", "seller.user": "Go."}, {}, None),
    ],
)
@pytest.mark.slow
def test_a_prompt_set_cannot_drop_a_rule_unawares(cli, server, edits, rules, lost):
    design = one_game(server, **rules) | {"prompts": {"mine": {"en": edits}}}
    design["agents"]["seller"]["prompt"] = "mine"
    errors = cli.run(design, status=BAD_INPUT if lost else FINISHED).errors
    assert not lost or ("agents.seller.prompt" in errors and lost in errors)
