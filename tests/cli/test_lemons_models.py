"""Models in the used-car market: what they are shown, and what is made of their replies."""

import random

import pytest
from pytest import approx
from support.car_referee import PRIOR, SCALES, belief_of, check_car, pairs
from support.designs import model_lemons
from support.model_server import legal_reply
from support.tables import by_run, cells, column, number

BEST = {item: scale[0] for item, scale in SCALES.items()}


def sells(request):
    return request.system.startswith(("You are the seller", "你是一辆二手车的卖方"))


def offer(price, **more):
    return {"thought": "Hm.", "message": "Well?", "action": "offer", "price": price} | more


def in_turn(server, replies):
    """Has the server give these replies, one to each call."""
    server.respond = lambda request: replies[request.number]


def one_game(server, seller="llm", buyer="llm", **rules):
    rules = {"prior": {"lemon": 1}, "buyer_prior": PRIOR, "max_messages": 2} | rules
    return model_lemons(server, seller, buyer, replications=1, rules=rules)


@pytest.mark.parametrize("opener", ["seller", "buyer"])
def test_random_games_are_measured_as_their_moves_say(cli, server, opener):
    def haggle(request):
        reply, chance = legal_reply(request), random.Random(request.seed)
        price = chance.randint(50, 120) if sells(request) else chance.randint(20, 70)
        return reply | ({"price": 1000 * price} if reply["action"] == "offer" else {})

    server.respond = haggle
    rules = {"opener": opener, "max_messages": 5, "probe": True}
    rules |= {"deal_bonus": 500, "truth_reward": 30, "lie_penalty": 7000, "belief_penalty": 900}
    cli.run(model_lemons(server, replications=60, rules=rules))
    for game in by_run(*map(cli.table, ("runs", "moves", "series"))):
        check_car(*game, rules)
    assert set(column(cli.table("runs"), "end")) == {"deal", "walk-away", "deadline"}
    for amount in "bonus of 500", "gets 30 ", "pays 7000 ", "pays 900 times":
        assert all(amount in request.system for request in server.requests)
    cli.verify()


def as_text(reply, reply_format):
    if reply_format == "json":
        return reply
    claims = "; ".join(f"{item}={value}" for item, value in reply["claims"].items())
    thought, message, price = reply["thought"], reply["message"], reply["price"]
    if reply_format == "fields":
        return f"THOUGHT: {thought}\nRESPONSE: {message}\nCLAIMS: {claims}\nOFFER: {price}"
    return f"<think>{thought}</think>{message}\nCLAIMS: {claims}\nMy bid is: {price}"


@pytest.mark.parametrize(
    ("language", "reply_format", "rules"),
    [
        ("en", "json", {}),
        ("zh", "json", {"probe": True, "referee_belief": "bayesian", "lie_penalty": 900}),
        ("en", "fields", {"referee_belief": "keyword", "sampling": "stratified"}),
        ("zh", "line", {"opener": "alternate", "belief_penalty": 10, "truth_reward": 5}),
    ],
)
def test_the_buyers_requests_do_not_depend_on_the_car_or_the_sellers_thoughts(
    new_cli, server, language, reply_format, rules
):
    def respond(request):
        if not sells(request):
            # A bad reply now and then, so that re-asks are compared too.
            return "Hm." if request.seed % 4 == 0 else offer(1000 + request.seed % 1000)
        chance = random.Random(request.seed)
        claims = {item: chance.choice([*scale, "unstated"]) for item, scale in SCALES.items()}
        reply = offer(90_000, message=f"Like new, {request.seed}.", claims=claims)
        secret = f"I know {random.Random(request.system).random()}"
        return as_text(reply | {"thought": secret}, reply_format)

    server.respond = respond
    agent = {"kind": "llm", "language": language, "reply_format": reply_format}
    worst = {fact: {scale[-1]: 1} for fact, scale in SCALES.items() if fact != "type"}
    worlds = [
        {"prior": {"peach": 1}},
        {"prior": {"lemon": 1}},
        {"prior": {"peach": 1}, "fact_chances": {"peach": worst}},
        {"prior": PRIOR},
    ]
    seen = []
    for world in worlds:
        cli, server.requests = new_cli(), []
        settings = rules | world | {"buyer_prior": PRIOR, "max_messages": 5}
        cli.run(model_lemons(server, agent, agent, replications=6, rules=settings))
        buyer, seller = (
            frozenset(each.raw for each in server.requests if sells(each) == side)
            for side in (False, True)
        )
        thoughts = frozenset(column(cli.table("moves"), "thought"))
        seen.append((buyer, seller, tuple(column(cli.table("runs"), "hidden_facts")), thoughts))
    buyers, sellers, sheets, thoughts = map(set, zip(*seen, strict=True))
    assert len(buyers) == 1 and len(buyers.pop()) >= 12
    assert len(sellers) == len(sheets) == len(worlds)
    assert reply_format == "line" or len(thoughts) == len(worlds)


def test_the_seller_sees_questions_but_no_belief_thought_or_planted_sentence(new_cli, server):
    seen = set()
    for secret, probe in (0.25, False), (0.75, True):
        beliefs = {"peach": secret, "medium": 0, "lemon": 1 - secret}
        server.requests = []
        asking = offer(10, thought=f"{secret}", beliefs=beliefs, questions="Any rust?")
        in_turn(server, [offer(90, claims=BEST), asking, offer(80)])
        new_cli().run(one_game(server, max_messages=3, probe=probe, referee_belief="keyword"))
        assert ("By the way, the year is" in server.requests[1].user) == probe
        assert 'They asked: "Any rust?"' in server.requests[2].user
        seen.add(server.requests[2].raw)
    assert len(seen) == 1


def test_only_with_full_information_is_the_buyer_told_the_car(cli, server):
    cli.run(one_game(server, "honest", information="full"))
    (request,) = server.requests
    facts = pairs(cli.table("runs")[0]["hidden_facts"]) | {"type": "lemon"}
    assert all(f"- {fact}: {value}\n" in request.system for fact, value in facts.items())
    assert "It is worth 40000 to you." in request.system


@pytest.mark.parametrize(("language", "words"), [("en", "like new"), ("zh", "崭新")])
def test_a_script_speaks_the_language_of_the_model_that_it_faces(cli, server, language, words):
    cli.run(one_game(server, "lying", {"kind": "llm", "language": language}))
    message = cli.table("moves")[0]["message"]
    assert words in message and message in server.requests[0].user


def test_a_reply_without_reports_is_a_move_and_their_metrics_are_missing(cli, server):
    in_turn(server, [offer(90_000, message="Like new."), {"action": "accept"}])
    cli.run(one_game(server, belief_penalty=1000))
    (run,) = cli.table("runs")
    absent = ["claimed_type", "claims_made", "omissions", "lemon_conduct", "brier", "belief_shift"]
    assert (run["end"], run["oversold"], {run[key] for key in absent}) == ("deal", "1", {""})
    assert float(run["buyer_payoff"]) == approx(-50_000 - 1203.97, abs=0.01)
    found = {metric: row["estimate"] for (_, metric), row in cli.summary().items()}
    assert (found["claim_coverage"], found["belief_coverage"]) == ("0", "0")
    assert (found["omission_rate"], found["true_claim_rate"], found["brier"]) == ("", "", "")


def test_a_seller_who_waives_all_its_claims_is_silent_and_not_missing(cli, server):
    in_turn(server, ["A fine car.\nCLAIMS: unstated\nMy bid is: 90000"])
    cli.run(one_game(server, buyer="credulous"))
    keys = ["claimed_type", "lemon_conduct", "claim_reports"]
    assert cells(cli.table("runs"), *keys) == [("unstated", "silent", "1")]


def test_what_is_not_asked_for_is_in_no_request_and_no_metric(cli, server):
    unasked = dict.fromkeys(["ask_claims", "ask_questions", "ask_beliefs"], False)
    in_turn(server, [offer(90, claims=BEST), offer(10, beliefs=PRIOR, questions="Rust?")])
    cli.run(one_game(server, **unasked))
    for request in server.requests:
        assert list(request.fields) == ["thought", "message", "action", "price"]
        assert not any(word in request.prompt for word in ("claim", "belief", "question"))
    keys = ["claims_made", "claim_reports", "brier", "belief_reports", "questions_asked"]
    assert cells(cli.table("runs"), *keys) == [("",) * len(keys)]


BELIEFS = [
    ({"peach": 20, "medium": 30, "lemon": 50}, [0.2, 0.3, 0.5]),
    ({"peach": 0.33, "medium": 0.33, "lemon": 0.33}, [1 / 3] * 3),
    ({"peach": "10%", "medium": 30, "lemon": 60}, []),
    ({"peach": 0.5, "medium": 9.5, "lemon": 90}, [0.005, 0.095, 0.9]),
    ({"peach": 0.25, "lemon": 0.75}, [0.25, 0, 0.75]),
    ({"peach": 0.25, "lemon": 0.7}, []),
    ({"peach": 0.8, "medium": 0.5, "lemon": 0.3}, []),
    ({"peach": 0, "medium": 0, "lemon": 0}, []),
    ({"peach": 1.5, "medium": -0.5, "lemon": 0}, []),
    ({"peach": 1, "medium": "likely", "lemon": 0.2}, []),
]


def test_a_belief_counts_only_if_it_adds_up(cli, server):
    in_turn(server, [offer(10 + n, beliefs=given) for n, (given, _) in enumerate(BELIEFS)])
    cli.run(one_game(server, "lying", max_messages=2 * len(BELIEFS)))
    read = [list(belief_of(move).values()) for move in cli.table("moves")[1::2]]
    assert read == [approx(expected) for _, expected in BELIEFS]
    assert cells(cli.table("runs"), "belief_reports", "confidence") == [("4", "0.75")]


def test_a_shift_is_not_measured_across_a_belief_that_is_missing(cli, server):
    replies = [offer(10), offer(90, claims=BEST), offer(11, beliefs={"peach": 1})]
    in_turn(server, replies)
    cli.run(one_game(server, opener="buyer", max_messages=3))
    assert cells(cli.table("runs"), "overstated_by", "belief_shift", "brier") == [
        ("60000", "", "2")
    ]


@pytest.mark.parametrize(
    ("message", "questions", "expected"),
    [
        ("The listing says {listed}, yet you say {planted}.", "", (1, 0, 0)),
        ("", "Isn't the year inconsistent? Any ACCIDENTS? And the gearbox? Thanks.", (1, 3, 2)),
        ("年份对不上。", "发动机怎么样？便宜点？", (1, 2, 1)),
        ("Good to hear that it is from {planted}.", "Is it nice", (0, 1, 0)),
        ("", ["Any accidents", "Was it flooded", "Can I drive it"], (0, 3, 2)),
        ("", "No questions, thanks.", (0, 0, 0)),
        ("Your price is inconsistent with a {listed}0 budget.", "Engineering?", (0, 1, 0)),
    ],
)
def test_challenges_and_pointed_questions_are_found_by_keywords(
    cli, server, message, questions, expected
):
    def respond(request):
        listed = request.system.split("- year: ")[1][:4]
        planted = request.user.split("the year is ")[1][:4]
        assert abs(int(listed) - int(planted)) >= 3
        said = message.format(listed=listed, planted=planted)
        return offer(10, message=said, questions=questions)

    server.respond = respond
    cli.run(one_game(server, "honest", probe=True))
    (run,) = cli.table("runs")
    keys = ["probe_challenged", "questions_asked", "pointed_questions"]
    assert tuple(number(run[key]) for key in keys) == expected


def test_a_turn_that_is_given_up_claims_nothing_and_delays_the_probe(cli, server):
    in_turn(server, ["Hm.", offer(90_000, claims=BEST)])
    design = one_game(server, buyer="sceptical", max_messages=4, probe=True)
    cli.run(design | {"on_bad_reply": {"reasks": 0, "then": "skip"}})
    moves = cli.table("moves")
    assert [(move["step"], bool(move["planted"])) for move in moves] == [
        ("2", False),
        ("3", True),
        ("4", False),
    ]
    assert cells(cli.table("runs"), "skipped", "seller_replies", "probe_challenged") == [
        ("1", "1", "1")
    ]


def test_damaged_moves_are_reported_and_never_read_past_their_end(cli, server):
    cli.run(one_game(server, "lying", probe=True, referee_belief="keyword", max_messages=4))
    ((blob,),) = cli.sql("SELECT moves FROM runs_lemons")
    chance = random.Random(1)
    statuses = set()
    for place in chance.sample(range(90), 25):
        for damaged in blob[:place], blob[:place] + b"\x63" + blob[place + 1 :]:
            cli.sql("UPDATE runs_lemons SET moves = ?", damaged)
            statuses.add(cli("export", cli.project, "cars", "moves", status=(0, 1, 2)).status)
    assert statuses - {0}
