"""The double auction, against the competitive equilibrium and an independent referee."""

import random
import re

import pytest
from pytest import approx
from support.cli import BAD_INPUT
from support.market_referee import check_columns, check_trading, clearing, group_of
from support.scoring import judged, pass_table, score
from support.tables import by_run, cells, column, grouped

BOUNDS = 20, 160
KINDS = ["zero-intelligence", "unconstrained", "truthful", "adaptive"]
EACH_KIND = {
    "traders": {"levels": {k: {"agents.seller.kind": k, "agents.buyer.kind": k} for k in KINDS}}
}


def market(**keys):
    return {"name": "pit", "game": "double-auction", "replications": 5} | keys


def with_models(server, **keys):
    agents = {side: {"kind": "llm", "count": 2} for side in ("seller", "buyer")}
    rules = {"periods": 2, "rounds": 3}
    return market(agents=agents, rules=rules, models={"m": server.model()}) | keys


def range_of(request):
    found = re.search(r"(?:price from|你可以在) ([\d.]+) (?:to|到) ([\d.]*\d)", request.user)
    return float(found[1]), float(found[2])


def test_a_budget_alone_makes_the_market_efficient(cli):
    cli.run(market(replications=100, vary=EACH_KIND))
    summary = cli.summary()

    def read(kind, metric, part="estimate"):
        return float(summary[f"traders={kind}", metric][part])

    assert read("zero-intelligence", "efficiency", "low") > 0.9
    assert read("unconstrained", "efficiency", "high") < 0.9
    assert [read(kind, "loss_making_rate") > 0 for kind in KINDS] == [False, True, False, False]
    assert read("adaptive", "alpha", "high") < read("zero-intelligence", "alpha", "low")


def test_scripts_trade_by_the_rules_on_the_same_values(cli):
    agents = {"seller": {"count": 4}, "buyer": {"count": 4}}
    rules = {"periods": 3, "rounds": 100}
    cli.run(market(replications=12, agents=agents, rules=rules, vary=EACH_KIND))
    played, summary = by_run(cli.table("runs"), cli.table("moves")), cli.summary()
    # Unconstrained traders all trade in the end, and so show every value.
    values = {
        run["replication"]: {move["agent"]: float(move["value"]) for move in moves}
        for run, moves in played
        if run["traders"] == "unconstrained"
    }
    sellers_gains = dict.fromkeys(KINDS, 0)
    for run, moves in played:
        earned, _ = check_trading(run, moves, BOUNDS)
        known = values[run["replication"]]
        assert len(known) == 8
        assert all(float(move["value"]) == known[move["agent"]] for move in moves)
        sides = ([v for a, v in known.items() if group_of(a) == side] for side in agents)
        trades, surplus, price = clearing(*sides)
        expected = {"equilibrium_trades": 3 * trades, "possible_surplus": 3 * surplus}
        check_columns(run, expected | {"equilibrium_price": price})
        sellers_gains[run["traders"]] += sum(
            g for a, g in earned.items() if group_of(a) == "seller"
        )
    for kind, gains in sellers_gains.items():
        row = summary[f"traders={kind}", "group_payoff.seller"]
        assert float(row["estimate"]) == approx(gains / (12 * 4 * 3))


@pytest.mark.slow
def test_a_market_with_nothing_to_gain_has_no_price(cli):
    cli.run(market(rules={"seller_cost": 100, "buyer_value": 50}))
    columns = "trades", "possible_surplus", "equilibrium_price", "mean_price", "alpha"
    assert set(cells(cli.table("runs"), *columns)) == {("0", "0", "", "", "")}
    assert cli.summary()["all", "efficiency"]["estimate"] == ""


@pytest.mark.slow
def test_models_trade_by_the_rules_in_each_language_and_format(cli, server):
    def respond(request):
        chance, (least, most) = random.Random(request.seed), range_of(request)
        sells, chinese = (
            re.search("a seller in|一位卖方，", request.system),
            "市场" in request.system,
        )
        action = chance.choice(["ask" if sells else "bid"] * 4 + ["accept", "pass"])
        price = round(chance.uniform(least - 5, most + 5), 2) if action in ("ask", "bid") else None
        if "JSON" in request.system:
            return {"thought": "private-", "action": action, "price": price}
        if "OFFER:" in request.system:
            return f"THOUGHT: private-\nOFFER: {price or action.upper()}"
        lead = re.search('begins "(.+?)"|以“(.+?)”', request.system)
        word = {"accept": "接受", "pass": "跳过"}.get(action) if chinese else action.upper()
        return f"private-\n{lead[1] or lead[2]}{price or word}"

    server.respond = respond
    languages = {k: {f"agents.{s}.language": k for s in ("seller", "buyer")} for k in ("en", "zh")}
    formats = {
        form: {f"agents.{side}.reply_format": form for side in ("seller", "buyer")}
        for form in ("json", "fields", "line")
    }
    vary = {"language": {"levels": languages}, "form": {"levels": formats}}
    cli.run(with_models(server, replications=2, vary=vary, on_bad_reply={"reasks": 20}))
    moves = cli.table("moves")
    for run, its_moves in by_run(cli.table("runs"), moves):
        assert run["end"] == "completed"
        check_trading(run, its_moves, BOUNDS)
    assert set(column(moves, "action")) == {"ask", "bid", "accept", "pass"}
    assert set(column(cli.table("calls"), "reason")) == {"", "no-action", "price-not-allowed"}
    assert not any("private-" in request.prompt for request in server.requests)
    cli.verify()


@pytest.mark.slow
def test_a_model_that_passes_is_not_asked_the_same_again(cli, server):
    server.respond = lambda request: {"thought": "", "action": "pass", "price": None}
    cli.run(with_models(server, replications=1, rules={"periods": 1, "rounds": 50}))
    rounds = [re.search(r"round (\d+) of", request.user)[1] for request in server.requests]
    assert rounds == ["1"] * 4 + ["50"] * 4


@pytest.mark.slow
def test_a_failure_is_never_a_pass(cli, server):
    def respond(request):
        fails = "round 1 of" in request.user or request.temperature == 2
        return "Hmm." if fails else {"thought": "", "action": "pass", "price": None}

    server.respond = respond
    design = with_models(server, replications=1, on_bad_reply={"reasks": 0})
    cli.run(design)
    assert cells(cli.table("runs"), "end", "surplus") == [("invalid", "")]
    lenient = {"name": "lenient", "on_bad_reply": {"reasks": 0, "then": "skip"}}
    cli.run(design | lenient | {"vary": {"agents.buyer.temperature": [1, 2]}})
    assert cells(cli.table("runs"), "end", "skipped") == [("completed", "8"), ("invalid", "16")]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "complaint"),
    [({"periods": 100, "rounds": 1000}, "at most 1,000,000"), ({"min_price": 160}, "below")],
)
def test_bad_designs_are_refused(cli, rules, complaint):
    assert complaint in cli.run(market(rules=rules), status=BAD_INPUT).errors


@pytest.mark.slow
def test_the_number_of_traders_can_be_varied(cli):
    cli.run(market(rules={"periods": 1}, vary={"agents.buyer.count": [1, 9]}))
    assert list(grouped(cli.table("runs"), "units")) == ["7", "15"]


@pytest.mark.slow
def test_every_chart_is_drawn_and_a_pass_can_score(cli, server):
    cli.run(market(rules={"periods": 2, "rounds": 3}, vary=EACH_KIND))
    charts = "efficiency supply-and-demand prices convergence quote-vs-value payoff-by-group"
    for chart in charts.split():
        cli("figure", cli.project, cli.experiment, chart, "-o", "chart.svg")
        assert b"<svg" in (cli.folder / "chart.svg").read_bytes()
    item = {"question": "How bold?", "unit": "message", "labels": {"bold": "", "shy": ""}}
    score(cli, judged(server, {"show": ["price", "value"], "items": {"nerve": item}}))
    assert len(pass_table(cli, "summary")) > 0
    assert set(column(pass_table(cli, "calls"), "status")) == {"ok"}
