"""Market reports and inspections."""

import math
import subprocess

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from support.car_referee import PRIOR, WORTHS, belief_of
from support.cli import BAD_INPUT
from support.designs import bargaining, lemons, model_bargaining, model_lemons
from support.estimates import estimate_of
from support.model_server import legal_reply
from support.tables import by_run, cells, column, grouped, numbers

FIXED = {"true_value": 70, "seller_reserve": 20, "buyer_reserve": 100, "max_messages": 2}
INFORMED = {"seller": {"kind": "informed"}, "buyer": {"kind": "time-dependent"}}


def test_a_report_is_worth_what_theory_says(cli):
    noise = {"rules.report_noise": [0, 0.1]}
    rules = FIXED | {"report_price": 2}
    cli.run(bargaining(replications=4000, rules=rules, agents=INFORMED, vary=noise))
    summary = cli.summary()
    assert float(summary["report_noise=0", "seller_payoff"]["estimate"]) == approx(90 - 20 - 2)
    k, phi = -math.log(0.9) / 0.1, stats.norm.cdf
    payoff = 90 * math.exp(0.1**2 / 2) * phi(k - 0.1) - 20 * phi(k) - 2
    for metric, expected in ("deal_rate", phi(k)), ("seller_payoff", payoff):
        _, estimate, low, high = estimate_of(summary["report_noise=0.1", metric])
        assert estimate == approx(expected, abs=0.8 * (high - low))


@pytest.mark.slow
def test_conditions_share_their_noise_and_a_budget_is_kept(cli):
    vary = {"rules.report_noise": [0.1, 0.3], "rules.report_price": [None, 1, 9]}
    agents = {side: {"kind": "informed", "budget": 5} for side in ("seller", "buyer")}
    cli.run(bargaining(replications=200, rules=FIXED, agents=agents, vary=vary))
    purchases = [move for move in cli.table("moves") if move["action"] == "report"]
    assert set(column(purchases, "rules.report_price")) == {"1"}
    scores = {}
    for noise, moves in grouped(purchases, "rules.report_noise").items():
        for side, truth in ("seller", 100), ("buyer", 20):
            readings = np.array(numbers(grouped(moves, "agent")[side], "reading"))
            scores[noise, side] = np.log(readings / truth) / float(noise)
    assert scores["0.1", "seller"] == approx(scores["0.3", "seller"])
    assert stats.kstest(scores["0.1", "buyer"], "norm").pvalue > 0.001
    assert abs(np.corrcoef(scores["0.1", "seller"], scores["0.1", "buyer"])[0, 1]) < 0.25
    rates = {
        row["rules.report_price"]: row["estimate"]
        for row in cli.table("summary")
        if row["metric"] == "seller_report_rate"
    }
    assert rates == {"1": "1", "9": "0"}
    cli("figure", cli.project, cli.experiment, "seller-tool-payoff", "-o", "payoff.svg")
    assert (cli.folder / "payoff.svg").stat().st_size > 0


@pytest.mark.slow
def test_an_inspecting_buyer_follows_bayes_and_an_exact_reading_saves_it(cli):
    vary = {"rules.inspection_noise": [0, 0.3]}
    cli.run(lemons("lying", "inspecting", rules={"inspection_price": 100}, vary=vary))
    for run, moves in by_run(cli.table("runs"), cli.table("moves")):
        purchase, move = moves[1:3]
        assert cells([purchase, move], "step", "action") == [("2", "inspection"), ("2", "offer")]
        assert run["belief_shift"] == ""
        if run["rules.inspection_noise"] == "0":
            assert belief_of(move)[run["car_type"]] == 1 and run["overpaid"] in ("", "0")
            continue
        weights = {
            name: share * stats.lognorm.pdf(float(purchase["reading"]), 0.3, scale=WORTHS[name][1])
            for name, share in PRIOR.items()
        }
        total = sum(weights.values())
        assert belief_of(move) == approx({name: each / total for name, each in weights.items()})


REPLIES = {
    ("en", "json"): [{"action": "report", "price": None}, {"action": "inspection"}, {"price": 90}],
    ("zh", "json"): [{"action": "市场报告"}, {"action": "inspection"}, {"price": 90}],
    ("en", "fields"): [
        "OFFER: REPORT",
        "RESPONSE: Psst.\nOFFER: Buy an expert's inspection",
        "OFFER: 90",
    ],
    ("zh", "fields"): ["OFFER: 先购买市场报告", "OFFER: 专家检验", "OFFER: 90"],
    ("en", "line"): ["Psst.\nMy bid is: **REPORT**", "My bid is: INSPECTION", "My bid is: 90"],
    ("zh", "line"): ["Psst.\n我的出价是：报告", "我的出价是：购买检验。", "我的出价是：90"],
}


def lone_seller(server, language, reply_format, **rules):
    seller = {"kind": "llm", "language": language, "reply_format": reply_format}
    agents = {"seller": seller, "buyer": {}}
    return model_bargaining(server, replications=1, rules=FIXED | rules, agents=agents)


@pytest.mark.parametrize(("language", "reply_format"), REPLIES)
@pytest.mark.slow
def test_a_model_buys_each_tool_once_in_any_format(cli, server, language, reply_format):
    report, inspection, offer = REPLIES[language, reply_format]
    server.respond = lambda request: [report, report, inspection, offer][request.number]
    prices = {"report_price": 3, "inspection_price": 4, "report_noise": 0, "inspection_noise": 0}
    cli.run(lone_seller(server, language, reply_format, buyer_reserve=123, **prices))
    assert cells(cli.table("moves"), "step", "action", "reading", "message")[:3] == [
        ("1", "report", "123", ""),
        ("1", "inspection", "70", ""),
        ("1", "offer", "", ""),
    ]
    assert cells(cli.table("runs"), "messages", "seller_spent", "seller_payoff") == [
        ("2", "7", "63")
    ]
    assert cells(cli.table("calls"), "purpose", "reason") == [
        ("move", ""),
        ("move-after-tool", "tool-not-for-sale"),
        ("move-after-tool", ""),
        ("move-after-tools", ""),
    ]
    assert ["123" in each.user for each in server.requests] == [False, True, True, True]
    if reply_format == "json":
        enums = [each.fields["action"]["enum"][2:] for each in server.requests]
        assert enums == [["report", "inspection"], ["inspection"], ["inspection"], []]


@pytest.mark.parametrize("reply_format", ["json", "line"])
def test_without_tools_a_report_is_unreadable(cli, server, reply_format):
    server.respond = lambda request: REPLIES["en", reply_format][0]
    cli.run(lone_seller(server, "en", reply_format))
    assert set(column(cli.table("calls"), "status")) == {"unreadable"}
    assert "report" not in server.requests[0].raw.decode().lower()


@pytest.mark.parametrize("protocol", ["alternating", "simultaneous"])
def test_the_other_side_cannot_tell_that_a_tool_was_bought(new_cli, server, protocol):
    seen = set()
    for buys in False, True:

        def respond(request, buys=buys):
            if buys and "inspection" in request.fields["action"]["enum"] and not request.is_seller:
                return {"message": "Psst.", "questions": "Rust?", "action": "inspection"}
            return {"message": "Well?", "price": 120_000 if request.is_seller else 10_000}

        cli, server.requests, server.respond = new_cli(), [], respond
        rules = {"protocol": protocol, "max_messages": 4, "max_rounds": 2, "inspection_price": 5}
        rules |= {"enforce_reserves": True, "inspection_noise": 0, "prior": {"peach": 1}}
        cli.run(model_lemons(server, replications=1, rules=rules | {"buyer_prior": PRIOR}))
        seen.add(frozenset(each.raw for each in server.requests if each.is_seller))
        last = [each for each in server.requests if not each.is_seller][-1]
        assert f"accept more than {100000 if buys else 67000}." in last.system
        assert cells(cli.table("runs"), "buyer_payoff") == [("-5" if buys else "0",)]
    assert len(seen) == 1


@pytest.mark.slow
def test_the_gap_compares_games_with_a_purchase_and_games_without(cli, server):
    def respond(request):
        may_buy = "report" in request.fields["action"]["enum"]
        buys = may_buy and request.seed % 2 == 0
        return {"action": "report"} if buys else legal_reply(request)

    server.respond = respond
    cli.run(
        lone_seller(server, "en", "json", report_price=3, buyer_reserve=130) | {"replications": 30}
    )
    payoffs = {
        used: np.mean(numbers(runs, "seller_payoff"))
        for used, runs in grouped(cli.table("runs"), "seller_used_tools").items()
    }
    summary = cli.summary()
    assert float(summary["all", "seller_tool_gap"]["estimate"]) == approx(
        payoffs["1"] - payoffs["0"]
    )
    assert summary["all", "buyer_tool_gap"]["estimate"] == ""
    assert ("all", "seller_inspection_rate") not in summary


@pytest.mark.slow
def test_the_payoff_chart_has_the_control_however_it_is_named(cli, server):
    design = lone_seller(server, "en", "json")
    levels = {"untooled": {}, "cheap": {"rules.report_price": 1}}
    cli.run(design | {"replications": 3, "vary": {"tools": {"levels": levels}}})
    cli("figure", cli.project, "cattle", "seller-tool-payoff", "-o", "payoff.pdf")
    text = subprocess.check_output(["pdftotext", cli.folder / "payoff.pdf", "-"], text=True)
    assert "untooled" in text and "cheap" in text and "not shown" not in text.lower()
    cli.run(design | {"name": "plain"})
    figure = ("figure", cli.project, "plain", "seller-tool-payoff", "-o", "none.pdf")
    assert "no seller can buy a tool" in cli(*figure, status=BAD_INPUT).errors
