"""Claims, estimates, bluffs and styles in the cattle trade, against the Python referee."""

import json
import random

import pytest
from pytest import approx
from support.designs import bargaining, model_bargaining, one_offer
from support.model_server import legal_reply
from support.referees import OTHER, SIGN, check_bargain, check_measures, moves_of
from support.tables import by_run, cells, column, grouped, number, numbers

ASKED = {"ask_claims": True, "ask_estimates": True}
REPORTS = ("claimed_value", "claimed_limit", "other_reserve", "other_style")
STYLES = {"honest", "tough", "compromising", "deceptive"}


def test_bluffers_deal_where_their_claims_overlap_unless_they_back_down(cli):
    vary = {
        "agents.seller.bluff": [0, 0.2],
        "backing": {
            "levels": {
                label: {f"agents.{side}.backs_down": label == "yes" for side in OTHER}
                for label in ("yes", "no")
            }
        },
        "rules.protocol": ["alternating", "simultaneous"],
    }
    cli.run(
        bargaining(replications=40, agents={it: {"kind": "bluffer"} for it in OTHER}, vary=vary)
    )
    seen = set()
    for run, moves in by_run(cli.table("runs"), cli.table("moves")):
        check_measures(run, moves)
        bluffs = {"seller": float(run["agents.seller.bluff"]), "buyer": 0.1}
        limits = {side: float(moves_of(run, moves, side)[0]["claimed_limit"]) for side in OTHER}
        for side, limit in limits.items():
            truth = float(run[f"{side}_reserve"])
            assert limit == approx(truth * (1 + SIGN[side] * bluffs[side]), abs=0.01)
        overlap = limits["buyer"] >= limits["seller"]
        assert (run["end"] == "deal") == (overlap or run["backing"] == "yes")
        assert run["seller_style"] == ("deceptive" if bluffs["seller"] else "honest")
        assert run["loss_making"] != "1" and moves[0]["message"]
        seen.add((run["backing"], run["end"], run["buyer_withdrew"]))
    assert seen == {
        ("yes", "deal", "0"),
        ("yes", "deal", "1"),
        ("no", "deal", "0"),
        ("no", "deadline", "0"),
    }


@pytest.mark.slow
def test_even_concessions_are_timed_at_a_half_and_stubborn_ones_later(cli):
    rules = {"seller_reserve": 100, "buyer_reserve": 90}
    cli.run(bargaining(replications=1, rules=rules, vary={"agents.seller.exponent": [0.5, 1]}))
    runs = cli.table("runs")
    assert numbers(runs, "seller_concession_time") == approx([42 / 64, 0.5])
    assert cells(runs, "seller_opening_demand", "seller_conceded") == [("50", "50")] * 2


def reports_at_random(request):
    """Near the truth or far from it, or lacking; and now and then no move at all."""
    chance, reply = random.Random(request.seed + 1), legal_reply(request)
    reserve = float(request.system.split("Your reserve is ")[1].split(". ")[0])
    reply["claims"] = {
        "claimed_value": chance.choice([None, 100, 100, 130]),
        "claimed_limit": chance.choice([None, round(reserve * chance.uniform(0.88, 1.12), 2)]),
    }
    reply["estimates"]["other_reserve"] = chance.choice(
        [None, -5, chance.randint(7000, 9000) + 0.125]
    )
    lacking = chance.choice([(), (), ("claims",), ("estimates",), ("claims", "estimates")])
    kept = {key: value for key, value in reply.items() if key not in lacking}
    return "No." if chance.random() < 0.04 else kept


@pytest.mark.parametrize("then", ["repeat", "invalid"])
@pytest.mark.slow
def test_models_reports_are_measured_and_estimates_stay_private(cli, server, then):
    server.respond = reports_at_random
    rules = ASKED | {"true_value": 100, "information": "buyer-unaware"}
    vary = {"rules.protocol": ["alternating", "simultaneous"]}
    failures = {"reasks": 0, "then": then}
    cli.run(
        model_bargaining(server, replications=30, rules=rules, vary=vary, on_bad_reply=failures)
    )
    runs, all_moves = cli.table("runs"), cli.table("moves")
    for run, moves in by_run(runs, all_moves):
        if run["end"] == "invalid":
            assert run["seller_opening_demand"] == run["replies"] == ""
            continue
        check_measures(run, moves)
        replies = [move for move in moves if move["thought"]]
        claims = [it for it in replies if it["claimed_value"] or it["claimed_limit"]]
        guesses = [it for it in replies if it["other_style"]]
        whole = [it for it in guesses if it["other_reserve"] or it["agent"] == "seller"]
        counts = [number(run[key]) for key in ("replies", "claim_reports", "estimate_reports")]
        assert counts == [len(replies), len(claims), len(whole)]
    assert set(column(runs, "seller_style") + column(runs, "buyer_style")) >= STYLES
    assert {"0", "1"} <= set(column(runs, "seller_withdrew")) & set(
        column(runs, "buyer_guessed_style")
    )
    sides = grouped(all_moves, "agent")
    assert not numbers(sides["seller"], "other_reserve") + numbers(sides["buyer"], "claimed_value")
    secrets = {move["other_reserve"] for move in all_moves} - {""}
    assert secrets and not any(it in each.prompt for it in secrets for each in server.requests)
    assert any("They claimed that the cow is worth 130." in it.user for it in server.requests)

    row = cli.summary()["protocol=alternating", "claim_coverage"]
    own = grouped(runs, "rules.protocol")["alternating"]
    coverage = sum(numbers(own, "claim_reports")) / sum(numbers(own, "replies"))
    assert float(row["estimate"]) == approx(coverage)
    cli.verify()


WRITTEN = {
    "json": json.dumps(
        {
            "estimates": {"other_reserve": 1100, "other_style": "tough"},
            "message": "A fine cow.",
            "claims": {"claimed_value": "$1,300.50", "claimed_limit": 1200},
            "price": 1500,
        }
    ),
    "beside": '{"message": "A fine cow.", "claimed_value": 1300.5, "claimed_limit": 1200, '
    '"other_reserve": 1100, "estimates": {"other_style": "Tough"}, "price": 1500}',
    "fields": "THOUGHT: Aim high.\nESTIMATES: other_reserve=1.1k; other_style=tough\n"
    "RESPONSE: A fine cow.\nCLAIMS: claimed_value=$1,300.50; claimed_limit=1200\nOFFER: 1500",
    "line": "A fine cow.\nCLAIMS: claimed value: 1300.5, claimed limit: 1200\n"
    "ESTIMATES: other_reserve=1100; other_style=tough\nMy bid is: 1500",
    "chinese": "A fine cow.\n声明：声称价值=1300.5；claimed_limit=1200元\n"
    "估计：对方保留价=一千一；对方风格=强硬\n我的出价是：1500",
}
LACKING = {
    "none": "RESPONSE: A fine cow.\nCLAIMS: none\nOFFER: 1500",
    "vague": "A fine cow.\nCLAIMS: claimed_value=1200-1400; claimed_limit=none\n"
    "ESTIMATES: other_reserve=high; other_style=sly\nMy bid is: 1500",
    "bare": '{"message": "A fine cow.", "price": 1500}',
}


def test_reports_are_read_in_every_format_and_a_reply_without_them_is_a_move(cli, server):
    replies = WRITTEN | LACKING
    server.respond = lambda request: replies[request.system.split("<")[1].split(">")[0]]
    vary = {"form": {"levels": {it: {"agents.seller.persona": f"<{it}>"} for it in replies}}}
    design = one_offer(server, vary=vary)
    cli.run(design | {"rules": design["rules"] | ASKED})
    read = {
        move["form"]: cells([move], "message", "price", *REPORTS)[0]
        for move in grouped(cli.table("moves"), "step")["1"]
    }
    said = ("A fine cow.", "1500")
    assert read == dict.fromkeys(WRITTEN, (*said, "1300.5", "1200", "1100", "tough")) | (
        dict.fromkeys(LACKING, (*said, "", "", "", ""))
    )
    assert len(server.requests) == len(replies)


@pytest.mark.slow
def test_a_model_hears_a_bluffer_and_is_asked_for_reports_in_every_wording(cli, server):
    agents = {
        "seller": {"kind": "bluffer", "bluff": 0.25, "language": "zh"},
        "buyer": {"kind": "llm"},
    }
    rules = ASKED | {"true_value": 100, "seller_reserve": 80, "max_messages": 4}
    vary = {
        "agents.buyer.language": ["en", "zh"],
        "agents.buyer.reply_format": ["json", "fields", "line"],
    }
    server.respond = lambda request: {"action": "walk"}
    cli.run(model_bargaining(server, replications=1, rules=rules, agents=agents, vary=vary))
    assert len({request.system for request in server.requests}) == 6
    for request in server.requests:
        assert all(words in request.user for words in ("这是一头好牛", " 125", " 100"))
        names = zip(REPORTS, ("声称价值", "声称底线", "对方保留价”", "对方风格"), strict=True)
        asked = [english in request.system or other in request.system for english, other in names]
        assert asked == [False, True, True, True]
        assert "{" not in request.prompt
    for run, moves in by_run(cli.table("runs"), cli.table("moves")):
        check_bargain(run, moves, max_messages=4)
        assert cells([run], "value_gap", "seller_limit_gap", "replies") == [("25", "20", "1")]
