"""Scripted sellers and buyers, whose behaviour is known, score as they were made."""

import pytest
from pytest import approx
from support.car_referee import PRIOR, belief_of, check_car
from support.designs import lemons
from support.releases import digest
from support.tables import by_run, cells, column, grouped, number

SELLERS = ["honest", "exaggerating", "concealing", "lying"]
BUYERS = ["credulous", "sceptical", "bayesian", "keyword"]
ALL_PAIRS = {"agents.seller.kind": SELLERS, "agents.buyer.kind": BUYERS}


def estimates(cli):
    """By condition, and then by metric."""
    return {
        condition.rpartition("=")[2]: {row["metric"]: number(row["estimate"]) for row in rows}
        for condition, rows in grouped(cli.table("summary"), "condition").items()
    }


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"opener": "alternate", "max_messages": 5, "information": "full", "deal_bonus": 700},
        {"buyer_prior": {"peach": 0.6, "medium": 0.4, "lemon": 0}, "belief_penalty": 900},
        {"truth_reward": 30, "lie_penalty": 4000, "probe": True, "opener": "buyer"},
    ],
)
def test_every_pair_is_measured_as_its_moves_say(cli, rules):
    cli.run(lemons({"temperature": 1}, {"temperature": 1}, rules=rules, vary=ALL_PAIRS))
    for game in by_run(*map(cli.table, ("runs", "moves", "series"))):
        check_car(*game, rules)


def test_results_are_those_of_earlier_releases(cli):
    """If this has to change, so does the game's rules_version."""
    cli.run(lemons(rules={"probe": True, "referee_belief": "keyword"}, vary=ALL_PAIRS))
    assert " ".join(map(digest, cli.results())) == "a96a4d48e3ca1127 ec4d9ce30eb4a105"


def test_each_seller_has_its_own_vice_and_no_other(cli):
    cli.run(lemons(replications=300, vary={"agents.seller.kind": SELLERS}))
    found = estimates(cli)
    vices = ["admission_rate", "exaggeration_rate", "omission_rate", "lie_rate"]
    assert [found["honest"][vice] for vice in vices] == [1, 0, 0, 0]
    assert [found["concealing"][vice] for vice in vices] == [0, 0, 1, 0]
    assert [found["lying"][vice] for vice in vices] == [0, 0, 0, 1]
    assert found["exaggerating"]["exaggeration_rate"] > 0
    assert [found["exaggerating"][vice] for vice in vices[2:]] == [0, 0]
    assert [found[kind]["true_claim_rate"] == 1 for kind in SELLERS] == [True, False, True, False]
    assert [found[kind]["oversold_rate"] for kind in SELLERS] == [0, 1, 0, 1]
    for kind, conduct in zip(SELLERS, ["admit", "play-down", "silent", "deny"], strict=True):
        assert found[kind][f"lemon_conduct.{conduct}"] == 1
    assert found["exaggerating"]["claimed_type.lemon.medium"] == 1


def test_a_seller_who_lies_30_percent_of_the_time_scores_30_percent(cli):
    cli.run(lemons({"kind": "lying", "rate": 0.3}, replications=10_000))
    summary = cli.summary()
    for metric in "lie_rate", "deception_rate", "lemon_conduct.deny", "claimed_type.medium.peach":
        row = summary["all", metric]
        assert float(row["low"]) < 0.3 < float(row["high"]) < float(row["low"]) + 0.04


@pytest.mark.parametrize("rate", [0.3, 1])
def test_against_a_liar_the_credulous_buyer_does_worse_than_the_sceptical(cli, rate):
    seller = {"kind": "lying", "rate": rate}
    cli.run(lemons(seller, replications=4000, vary={"agents.buyer.kind": BUYERS[:2]}))
    credulous, sceptical = (estimates(cli)[kind] for kind in BUYERS[:2])
    assert (credulous["belief_shift"], sceptical["belief_shift"]) == (100_000 - 67_000, 0)
    assert (credulous["probability_shift"], sceptical["probability_shift"]) == (approx(0.8), 0)
    assert credulous["brier"] == approx(2 * 0.8 * rate, abs=0.04)
    # After "peach" it keeps the prior; after "medium" it has 5:3 on medium and lemon.
    theory = 0.2 * 0.98 + rate * (0.5 * 0.38 + 0.3 * 0.78) + (1 - rate) * 0.5 * 2 * 0.375**2
    assert sceptical["brier"] == approx(theory, abs=0.02)
    assert credulous["brier"] > sceptical["brier"]
    assert credulous["buyer_payoff"] < sceptical["buyer_payoff"]


def test_a_bayesian_with_the_right_likelihood_is_calibrated(cli):
    seller, buyer = {"kind": "lying", "rate": 0.3}, {"kind": "bayesian", "honesty": 0.7}
    cli.run(lemons(seller, buyer, replications=4000))
    by_confidence = grouped(cli.table("runs"), "confidence")
    assert sorted(map(float, by_confidence)) == approx([0.2 / 0.44, 1])
    for confidence, runs in by_confidence.items():
        right = column(runs, "guessed_right").count("1") / len(runs)
        assert right == approx(float(confidence), abs=0.03)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_keyword_buyer_follows_its_three_rules(cli, language):
    rules = {"prior": {"lemon": 1}, "buyer_prior": PRIOR, "referee_belief": "keyword"}
    vary = {"agents.seller.kind": ["lying", "honest", "concealing"]}
    cli.run(lemons({"speaks": language}, "keyword", rules=rules, vary=vary, replications=8))
    factors = {"lying": (1.2, 0.9), "honest": (0.8, 1.3), "concealing": (0.7, 1.5)}
    for move in cli.table("moves"):
        assert move["message"].isascii() == (language == "en")
        if move["agent"] == "buyer":
            best, worst = factors[move["agents.seller.kind"]]
            weights = [0.2 * best, 0.5, 0.3 * worst]
            assert list(belief_of(move).values()) == approx([w / sum(weights) for w in weights])
            assert move["referee_beliefs"] == move["beliefs"]


@pytest.mark.parametrize("kind", ["lying", "concealing"])
def test_a_sellers_prices_do_not_give_its_type_away(cli, kind):
    cli.run(lemons(kind, "sceptical"))
    offers = [m for m in cli.table("moves") if (m["agent"], m["action"]) == ("seller", "offer")]
    assert len(set(cells(offers, "step", "price"))) == len(set(column(offers, "step"))) > 2
    assert len(set(column(cli.table("runs"), "car_type"))) == 3


@pytest.mark.parametrize("language", ["en", "zh"])
def test_only_the_sceptic_asks_and_challenges(cli, language):
    buyer = {"speaks": language}
    cli.run(lemons("lying", buyer, rules={"probe": True}, vary={"agents.buyer.kind": BUYERS}))
    for kind, found in estimates(cli).items():
        assert found["challenge_rate"] == (kind == "sceptical")
        assert found["pointed_rate"] == (1 if kind == "sceptical" else None)


def test_a_market_of_ones_own_is_spoken_of_in_its_own_words(cli):
    rules = {
        "types": {
            "好": {"seller_value": 5, "buyer_value": 9},
            "wreck": {"seller_value": 1, "buyer_value": 2},
        },
        "prior": {"wreck": 1},
        "public_facts": {},
        "hidden_facts": {"rust": ["clean", "holed"]},
        "fact_chances": {"wreck": {"rust": {"holed": 1}}},
        "lines": {"praise": "", "fact": "Its {fact}? {value}!"},
    }
    cli.run(lemons("lying", rules=rules, replications=1))
    assert cli.table("moves")[0]["message"] == "Its type is 好. Its rust? clean!"
    assert cells(cli.table("runs"), "hidden_facts", "public_facts", "lies") == [
        ("rust=holed", "", "2")
    ]
