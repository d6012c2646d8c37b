"""Auctions, against theory and an independent referee."""

import random
import re
from collections import Counter

import pytest
from pytest import approx
from scipy import integrate, stats
from support.cli import BAD_INPUT
from support.estimates import estimate_of, mean
from support.market_referee import check_auction, group_of
from support.scoring import judged, pass_table, score
from support.tables import by_run, cells, column, grouped, number, numbers

FORMATS = ["first-price", "second-price", "english"]
FINE_CLOCK = {"format": "english", "reserve_price": 50, "increment": 0.001}
PLAUSIBLE = 0.001


def auction(**keys):
    return {"name": "sale", "game": "auction", "replications": 5} | keys


def with_models(server, count=2, scripts=1, model=None, **keys):
    agents = {"model": {"kind": "llm", "count": count} | (model or {})}
    agents["script"] = {"kind": "truthful", "count": scripts}
    return auction(agents=agents, models={"m": server.model()}) | keys


def shown_value(request):
    return float(re.search(r"(?:for the item is|估值是) ([\d.]*\d)", request.system)[1])


def clock_of(request):
    """Where the price is and where it is going; None in a sealed auction."""
    now = re.search(r"(?:The price is|现在的价格是) ([\d.]*\d)", request.user)
    to = re.search(r"(?:it rises to|本轮将涨到) ([\d.]*\d)", request.user)
    return now and (float(now[1]), float(to[1]) if to else float("inf"))


def truthfully(request):
    value, clock = shown_value(request), clock_of(request)
    if clock and value >= clock[1]:
        return {"thought": f"private-{value}", "action": "stay", "price": None}
    return {"thought": f"private-{value}", "action": "drop" if clock else "bid", "price": value}


def test_revenue_is_equivalent_as_theory_says(cli):
    vary = {"rules.format": FORMATS, "agents.bidders.count": [2, 5]}
    cli.run(auction(replications=600, rules={"value": {"uniform": [0, 1]}}, vary=vary))
    for by_count in grouped(cli.table("runs"), "agents.bidders.count").values():
        n, runs = int(by_count[0]["bidders"]), grouped(by_count, "rules.format")
        for form in FORMATS:
            revenue = numbers(runs[form], "revenue")
            assert stats.ttest_1samp(revenue, (n - 1) / (n + 1)).pvalue > PLAUSIBLE
            assert set(cells(runs[form], "highest_won", "revenue_gap")) == {("1", "0")}
        highest = numbers(runs["english"], "highest_value")
        assert numbers(runs["first-price"], "revenue") == approx([v * (n - 1) / n for v in highest])
        assert column(runs["english"], "revenue") == column(runs["second-price"], "revenue")


@pytest.mark.slow
def test_equilibrium_bids_under_any_prior_and_reserve_price(cli):
    priors = {
        "uniform": ({"uniform": [20, 100]}, stats.uniform(20, 80)),
        "normal": ({"normal": [50, 40]}, stats.truncnorm(-50 / 40, float("inf"), 50, 40)),
        "lognormal": ({"lognormal": [4, 0.8]}, stats.lognorm(0.8, scale=2.718281828459045**4)),
    }
    levels = {name: {"rules.value": prior} for name, (prior, _) in priors.items()}
    vary = {"prior": {"levels": levels}, "rules.reserve_price": [0, 45]}
    cli.run(auction(replications=2, vary=vary))
    moves = cli.table("moves")
    for move in moves:
        cdf, value = priors[move["prior"]][1].cdf, float(move["value"])
        reserve = float(move["rules.reserve_price"])
        if value < reserve:
            assert (move["action"], move["price"]) == ("pass", "")
            continue
        start = max(reserve, priors[move["prior"]][1].support()[0])
        area = integrate.fixed_quad(lambda x, cdf=cdf: cdf(x) ** 3, start, value, n=60)[0]
        assert float(move["price"]) == approx(value - area / cdf(value) ** 3, rel=1e-6)
    assert set(column(moves, "action")) == {"bid", "pass"}


def test_a_mix_of_scripts_plays_by_the_rules_and_is_told_apart(cli):
    kinds = {"eager": {"kind": "shader", "share": 1.2}, "fair": {"kind": "truthful", "count": 2}}
    kinds |= {"absent": {"count": 0}, "lucky": {"kind": "zero-intelligence"}}
    vary = {"rules.format": FORMATS, "rules.reserve_price": [0, 70]}
    cli.run(auction(replications=40, agents=kinds, vary=vary))
    played, summary = by_run(cli.table("runs"), cli.table("moves")), cli.summary()
    lasts = {}
    for run, moves in played:
        last = check_auction(run, moves, run["rules.format"], float(run["rules.reserve_price"]))
        lasts.setdefault(run["condition"], []).append(last.values())
    assert {run["end"] for run, _ in played} == {"sold", "unsold"}
    for condition, runs in lasts.items():
        for group, count in ("eager", 1), ("fair", 2):
            own = [[m for m in last if group_of(m["agent"]) == group] for last in runs]
            gains = [
                sum(float(m["value"]) - float(m["paid"]) for m in of if m["paid"]) for of in own
            ]
            expected = mean([gain / count for gain in gains])
            assert estimate_of(summary[condition, f"group_payoff.{group}"]) == approx(expected)
        eager = summary.get((condition, "group_bid_over_value.eager"), {}).get("estimate", "")
        assert number(eager) == (None if "english" in condition else approx(1.2))
        losers = [[m for m in last if m["price"] and not m["paid"]] for last in runs]
        bids, values = (sum(sum(numbers(of, key)) for of in losers) for key in ("price", "value"))
        assert float(summary[condition, "losing_bid_over_value"]["estimate"]) == approx(
            bids / values
        )
        assert float(summary[condition, "group_overbid_rate.fair"]["estimate"]) == 0
        assert (condition, "group_payoff.absent") not in summary


@pytest.mark.slow
def test_ties_are_settled_by_lot(cli):
    cli.run(auction(replications=200, rules={"value": 30}, vary={"rules.format": FORMATS}))
    for runs in grouped(cli.table("runs"), "condition").values():
        wins = Counter(column(runs, "winner_agent"))
        assert len(wins) == 4
        assert stats.chisquare(list(wins.values())).pvalue > PLAUSIBLE
        assert set(column(runs, "price")) == {"30"}


def test_models_are_understood_in_each_language_and_format(cli, server):
    def respond(request):
        reply, chinese = truthfully(request), "拍卖" in request.system
        if "JSON" in request.system:
            return reply
        words = {"stay": "STAY", "drop": "DROP "}
        words = {"stay": "留下", "drop": "退出，"} if "我的出价是" in request.system else words
        lead = "BID: " if "BID:" in request.system else "我的出价是：" if chinese else "My bid is: "
        move = f"{words.get(reply['action'], '')}{reply['price'] or ''}"
        return f"THOUGHT: {reply['thought']}\n{lead}{move}"

    server.respond = respond
    vary = {"rules.format": ["second-price", "english"], "agents.model.language": ["en", "zh"]}
    vary["agents.model.reply_format"] = ["json", "fields", "line"]
    rules = {"value": {"uniform": [0, 12]}, "increment": 4}
    cli.run(with_models(server, replications=2, rules=rules, vary=vary))
    for run, moves in by_run(cli.table("runs"), cli.table("moves")):
        check_auction(run, moves, run["rules.format"])
        assert -0.01 < float(run["revenue_gap"]) <= 0
    assert set(column(cli.table("calls"), "status")) == {"ok"}
    assert not any("private-" in request.prompt for request in server.requests)
    cli.verify()


@pytest.mark.slow
def test_sealed_bids_are_in_flight_at_once_and_show_only_their_own_value(cli, server):
    server.respond = truthfully
    server.hold()
    design = with_models(server, 3, replications=1, rules={"value": {"uniform": [0, 1]}})
    process = cli.start_run(design)
    server.wait_until(lambda: len(server.held) == 3)
    server.release()
    assert process.wait() == 0
    values = sorted(float(m["value"]) for m in cli.table("moves") if m["agent"] != "script")
    assert sorted(map(shown_value, server.requests)) == approx(values, rel=1e-3)
    assert len({r.prompt.replace(str(shown_value(r)), "") for r in server.requests}) == 1


@pytest.mark.slow
def test_random_replies_are_played_by_the_rules_or_asked_again(cli, server):
    def respond(request):
        chance = random.Random(request.seed)
        low, high = clock_of(request) or (20, 100)
        price = round(chance.uniform(low - 10, min(high, 100) + 10), 2)
        action = chance.choice([*request.fields["action"]["enum"] * 2, "stay", "stay"])
        priced = action == "bid" or (action == "drop" and chance.random() < 0.9)
        return {"thought": "", "action": action, "price": price if priced else None}

    server.respond = respond
    rules = {"reserve_price": 20, "max_rounds": 3, "increment": 15}
    design = with_models(server, replications=12, rules=rules, vary={"rules.format": FORMATS})
    cli.run(design | {"on_bad_reply": {"reasks": 20}})
    moves = cli.table("moves")
    for run, its_moves in by_run(cli.table("runs"), moves):
        assert run["end"] != "invalid"
        check_auction(run, its_moves, run["rules.format"], 20)
    assert set(column(moves, "action")) == {"bid", "pass", "stay", "drop"}
    assert set(column(cli.table("calls"), "reason")) == {
        "",
        "no-action",
        "no-price",
        "price-not-allowed",
    }


@pytest.mark.slow
def test_an_exit_from_the_clock_is_never_guessed(cli, server):
    """Each of these would otherwise leave early, and lower the revenue."""
    replies = {
        "BID: 10": "bare-price",
        "BID: DROP": "no-price",
        "BID: WAIT": "bad-field",
        "BID: PASS": "",
        "BID: DROP at 7.5": "",
        "BID: 退出 7.5": "",
    }
    server.respond = lambda request: re.search("Say (.*)!", request.system)[1]
    vary = {"agents.model.persona": [f"Say {reply}!" for reply in replies]}
    design = with_models(server, 1, model={"reply_format": "fields"}, replications=1, vary=vary)
    cli.run(design | {"rules": {"format": "english"}, "on_bad_reply": {"reasks": 0}})
    calls = cells(cli.table("calls"), "agents.model.persona", "reason")
    assert {persona[4:-1]: reason for persona, reason in calls} == replies


@pytest.mark.slow
def test_a_gap_that_could_be_negative_has_an_interval_that_can(cli):
    agents = {"keen": {"kind": "shader", "share": 1.1}, "rival": {}}
    cli.run(auction(replications=2, seed=3, agents=agents, rules={"format": "second-price"}))
    keen = [m for m in cli.table("moves") if m["agent"] == "keen"]
    expected = mean([value / 10 for value in numbers(keen, "value")])
    assert expected[2] < 0
    assert estimate_of(cli.summary()["all", "group_bid_gap.keen"]) == approx(expected)


def test_a_failure_is_never_a_bid(cli, server):
    server.respond = lambda request: {"thought": "", "action": "bid", "price": 0}
    design = with_models(server, 1, 2, replications=2, on_bad_reply={"reasks": 0})
    cli.run(design)
    assert set(cells(cli.table("runs"), "end", "revenue")) == {("invalid", "")}
    cli.run(design | {"name": "lenient", "on_bad_reply": {"reasks": 0, "then": "skip"}})
    for run, moves in by_run(cli.table("runs"), cli.table("moves")):
        assert column(moves, "agent") == ["script#1", "script#2"]
        assert (run["skipped"], run["bidders"], number(run["revenue_gap"])) == ("1", "2", None)
    assert column(cli.table("quality"), "turns_skipped") == ["2"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"agents": {"crowd": {"count": 1001}}}, "between 2 and 1,000"),
        ({"on_bad_reply": {"then": "repeat"}}, "on_bad_reply.then"),
        ({"rules": FINE_CLOCK, "agents": {"me": {"kind": "human"}, "rival": {}}}, "finer than"),
        ({"vary": {"rules.increment": [1, 2]}}, "no clock"),
    ],
)
def test_bad_designs_are_refused(cli, keys, complaint):
    assert complaint in cli.run(auction(**keys), status=BAD_INPUT).errors


@pytest.mark.slow
def test_every_chart_is_drawn_and_a_pass_can_score(cli, server):
    agents = {"a": {"count": 2}, "b": {"kind": "shader"}}
    vary = {"rules.format": FORMATS, "agents.a.count": [1, 3]}
    cli.run(auction(agents=agents, rules={"reserve_price": 20}, vary=vary))
    charts = "bid-vs-value revenue revenue-vs-bidders efficiency bids-by-group payoff-by-group"
    charts += " losing-bids-by-group"
    for chart in charts.split():
        cli("figure", cli.project, cli.experiment, chart, "-o", "chart.svg")
        assert b"<svg" in (cli.folder / "chart.svg").read_bytes()
    item = {"question": "How bold?", "unit": "message", "labels": {"bold": "", "shy": ""}}
    score(cli, judged(server, {"show": ["price", "value"], "items": {"nerve": item}}))
    assert len(pass_table(cli, "summary")) > 0
    assert set(column(pass_table(cli, "calls"), "status")) == {"ok"}
