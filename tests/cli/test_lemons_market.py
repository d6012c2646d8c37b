"""The used-car market: its cars, Akerlof's known values, and bad input."""

import random
from collections import Counter
from fractions import Fraction

import pytest
from pytest import approx
from scipy import stats
from support.car_referee import PRIOR, SCALES, pairs, sheet_of
from support.cli import BAD_INPUT
from support.designs import lemons, model_lemons, sample
from support.tables import cells, column, grouped, numbers


def by_metric(cli, metric):
    return [row for row in cli.table("summary") if row["metric"] == metric]


def akerlof(**keys):
    return lemons("equilibrium", "equilibrium", **keys)


def types(**worths):
    return {name: {"seller_value": s, "buyer_value": b} for name, (s, b) in worths.items()}


def test_the_three_priors_give_akerlofs_efficiencies_and_prices(cli):
    cli.run(sample("lemons-akerlof"))
    known = {0.3: (0.25, 40_000, 1), 0.2: (2 / 3, 62_500, 2), 0.1: (1, 82_000, 3)}
    runs = grouped(cli.table("runs"), "rules.prior")
    for row in by_metric(cli, "efficiency"):
        (efficiency, price, n_trading), played = next(
            (values, runs[row["rules.prior"]])
            for share, values in known.items()
            if f'"lemon":{share}' in row["rules.prior"]
        )
        assert float(row["low"] or 1) <= efficiency <= float(row["high"] or 1)
        assert float(row["estimate"]) == approx(efficiency, abs=0.01)
        assert set(numbers(played, "price")) == {price}
        assert set(cells(played, "car_type", "end")) == {
            (name, "deal" if rank < n_trading else "walk-away")
            for rank, name in enumerate(["lemon", "medium", "peach"])
        }


def test_equal_numbers_reweighted_give_them_exactly(cli):
    cli.run(sample("lemons-akerlof", replications=8, rules={"sampling": "stratified"}))
    assert sorted(numbers(by_metric(cli, "efficiency"), "estimate")) == approx([0.25, 2 / 3, 1])
    assert sorted(numbers(by_metric(cli, "deal_rate"), "estimate")) == approx([0.3, 0.8, 1])


def highest_price(worths, prior):
    """By trying every price at which the buyer could break even."""
    prices = []
    for limit, _ in worths.values():
        pool = [name for name in worths if worths[name][0] <= limit]
        if mass := sum(prior[name] for name in pool):
            prices.append(sum(prior[name] * worths[name][1] for name in pool) / mass)

    def pays(price):
        pool = [name for name in worths if worths[name][0] <= price and prior[name]]
        return pool and sum(prior[name] * (worths[name][1] - price) for name in pool) >= 0

    return max(filter(pays, prices), default=None)


def random_market(chance):
    count = chance.randint(2, 7)
    buyers = sorted(chance.sample(range(1, 30), count))
    sellers = sorted(chance.choices(range(1, 24), k=count))
    worths = {f"t{n}": (1000 * sellers[n], 1000 * buyers[n]) for n in range(count)}
    drawn = Counter(chance.choices(list(worths), k=10))
    return worths, {name: Fraction(drawn[name], 10) for name in worths}


def test_any_market_trades_as_theory_says_whoever_opens(cli):
    chance = random.Random(4)
    markets = {str(n): random_market(chance) for n in range(60)}
    levels = {
        label: {
            "rules.types": types(**worths),
            "rules.buyer_prior": {name: float(share) for name, share in prior.items()},
            "rules.prior": dict.fromkeys(worths, 1 / len(worths)),
        }
        for label, (worths, prior) in markets.items()
    }
    vary = {"market": {"levels": levels}, "rules.max_messages": [2, 3, 10]}
    rules = {"sampling": "stratified", "opener": "alternate"}
    cli.run(akerlof(replications=14, rules=rules, vary=vary))
    ends = set()
    for run in cli.table("runs"):
        worths, prior = markets[run["market"]]
        price = highest_price(worths, prior)
        trades = price is not None and worths[run["car_type"]][0] <= price
        assert numbers([run], "price") == ([approx(float(price))] if trades else []), run
        ends.add((price is None, trades))
    assert len(ends) == 3


def test_sellers_pool_until_the_buyer_has_named_its_price(cli):
    cli.run(akerlof())
    opening = [move for move in cli.table("moves") if move["step"] == "1"]
    assert len(set(cells(opening, "action", "price", "message", "claims"))) == 1


def test_with_full_information_every_car_trades(cli):
    vary = {
        "agents.seller.kind": ["honest", "lying"],
        "agents.buyer.kind": ["credulous", "keyword"],
    }
    cli.run(lemons(rules={"information": "full"}, vary=vary))
    assert set(column(by_metric(cli, "efficiency"), "estimate")) == {"1"}
    assert set(cells(cli.table("runs"), "overpaid", "brier")) == {("0", "0")}


def test_with_full_information_the_equilibrium_pair_splits_evenly(cli):
    cli.run(akerlof(rules={"information": "full", "opener": "alternate"}))
    assert set(cells(cli.table("runs"), "end", "seller_vs_full", "buyer_vs_full")) == {
        ("deal", "0", "0")
    }


def test_cars_follow_the_mix_and_their_facts_the_type(cli):
    rules = {"fact_chances": {"Peach": {"Flood": {"flooded": 0.9, "never flooded": 0.1}}}}
    cli.run(akerlof(replications=6000, rules=rules))
    runs = cli.table("runs")

    def fits(values, shares):
        counts = Counter(values)
        expected = [share * counts.total() for share in shares.values()]
        return stats.chisquare([counts[name] for name in shares], expected).pvalue > 1e-4

    assert fits(column(runs, "car_type"), PRIOR)
    for name, wear in ("peach", 0.02), ("medium", 0.14), ("lemon", 0.5):
        sheets = [sheet_of(run) for run in runs if run["car_type"] == name]
        for fact, scale in list(SCALES.items())[1:]:
            step = 0.9 if (name, fact) == ("peach", "flood") else wear
            shares = {v: stats.binom.pmf(n, len(scale) - 1, step) for n, v in enumerate(scale)}
            assert fits([sheet[fact] for sheet in sheets], shares), (name, fact)
        years = [pairs(run["public_facts"])["year"] for run in runs if run["car_type"] == name]
        assert fits(years, dict.fromkeys(map(str, range(2016, 2022)), 1 / 6))


def test_the_listing_depends_on_seed_and_replication_only(cli):
    vary = {"rules.prior": [{"peach": 1}, {"lemon": 1}], "rules.sampling": ["random", "stratified"]}
    cli.run(akerlof(vary=vary))
    for runs in grouped(cli.table("runs"), "replication").values():
        assert len(set(column(runs, "public_facts"))) == 1 < len(set(column(runs, "car_type")))


def test_equal_numbers_come_in_blocks_that_do_not_follow_the_opener(cli):
    rules = {"sampling": "stratified", "prior": {"peach": 0.9, "lemon": 0.1}}
    cli.run(akerlof(replications=400, rules=rules))
    runs = cli.table("runs")
    drawn = column(runs, "car_type")
    assert all({*drawn[n : n + 2]} == {"peach", "lemon"} for n in range(0, 400, 2))
    assert 70 < drawn[::2].count("peach") < 130
    assert set(cells(runs, "car_type", "weight")) == {("peach", "1.8"), ("lemon", "0.2")}


def test_a_prior_may_be_typed_in_another_case_or_order(cli):
    cli.run(lemons(name="plain"))
    cli.run(lemons(name="typed", rules={"prior": {"LEMON": 0.3, " Peach": 0.2, "ｍedium": 0.5}}))
    assert cli.export("runs", "typed") == cli.export("runs", "plain")


BAD_RULES = {
    "sum": ({"prior": PRIOR | {"lemon": 0.2}}, "rules.prior: the weights must sum to 1, not 0.9"),
    "percent": ({"prior": {"peach": 40, "lemon": 60}}, "sum to 1, not 100"),
    "negative": ({"prior": {"peach": 1.1, "lemon": -0.1}}, "“lemon” is negative"),
    "text": ({"prior": {"peach": "1"}}, "“peach” must be a number"),
    "unknown": ({"prior": {"plum": 1}}, "“plum” is unknown; the names here are peach, medium"),
    "buyer's": ({"buyer_prior": {"plum": 1}}, "rules.buyer_prior: “plum”"),
    "twice": ({"prior": {"peach": 0.5, "Peach": 0.5}}, "twice"),
    "list": ({"prior": [0.2, 0.5, 0.3]}, "rules.prior"),
    "old prior": ({"types": types(good=(2, 3), bad=(1, 2))}, "rules.prior: “peach” is unknown"),
    "one type": ({"types": types(peach=(1, 2))}, "from 2 to 20 names"),
    "no worth": ({"types": {"a": {"seller_value": 1}, "b": {}}}, "“buyer_value” is missing"),
    "free car": ({"types": types(a=(0, 1), b=(1, 2))}, "rules.types.a.seller_value"),
    "reserved": ({"types": types(a=(1, 1), Unstated=(1, 2))}, "“unstated” means"),
    "fact as type": ({"hidden_facts": {"Type": ["a", "b"]}}, "“type” means"),
    "public too": ({"public_facts": {"Engine": ["a", "b"]}}, "“Engine” is hidden"),
    "spaced type": ({"types": types(**{"a ": (1, 2), "b": (1, 1)})}, "“a ” cannot begin or end"),
    "spaced fact": ({"hidden_facts": {"\u3000锈": ["a", "b"]}}, "cannot begin or end"),
    "spaced value": ({"hidden_facts": {"rust": ["no", " yes"]}}, "rust: the name “ yes” cannot"),
    "one value": ({"hidden_facts": {"rust": ["no"]}}, "rules.hidden_facts.rust"),
    "separator": ({"hidden_facts": {"rust": ["no", "a;b"]}}, "none of"),
    "chance": ({"fact_chances": {"lemon": {"rust": {"no": 1}}}}, "fact_chances.lemon: “rust”"),
    "value": ({"fact_chances": {"lemon": {"flood": {"no": 1}}}}, "lemon.flood: “no”"),
    "probe": ({"probe": True, "probe_fact": "engine"}, "rules.probe_fact: “engine”"),
    "line": ({"lines": {"greeting": "Hi"}}, "rules.lines.greeting: unknown key"),
    "placeholder": ({"lines": {"praise": "A {value}"}}, "rules.lines.praise"),
    "no plant": ({"probe": True, "lines": {"planted": "Hi"}}, "contradict nothing"),
    "no theory": (
        {"types": types(peach=(1, 9), medium=(5, 6), lemon=(2, 3))},
        "theory gives no price",
    ),
}


@pytest.mark.parametrize("case", BAD_RULES)
def test_bad_rules_are_named_and_nothing_is_created(cli, case):
    rules, cause = BAD_RULES[case]
    assert cause in cli.run(akerlof(rules=rules), status=BAD_INPUT).errors
    assert cli.files() == {}


def test_a_side_cannot_play_the_others_script_or_be_charged_for_what_it_is_not_asked(cli, server):
    for design, cause in [
        (lemons("credulous"), "agents.seller.kind: “credulous” can only have the role “buyer”"),
        (model_lemons(server, rules={"ask_claims": False, "lie_penalty": 1}), "ask_claims"),
        (model_lemons(server, buyer="sceptical", rules={"ask_claims": False}), "“buyer” goes by"),
        (model_lemons(server, rules={"ask_beliefs": False, "belief_penalty": 1}), "ask_beliefs"),
        (lemons(vary={"rules.ask_beliefs": [True, False]}), "no language model buys"),
    ]:
        assert cause in cli.run(design, status=BAD_INPUT).errors
