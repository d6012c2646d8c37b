"""What learners come to with the default settings, against theory, for each of their policies."""

from collections import defaultdict
from statistics import fmean

import pytest
from support.cli import finish
from support.designs import lemons, sample
from support.programs import PATIENCE_SECONDS

pytestmark = pytest.mark.slow


def train(cli, design):
    """Under the sanitizers, this takes minutes."""
    finish(cli.start_run(design), seconds=10 * PATIENCE_SECONDS)


def by_policy(runs):
    policies = defaultdict(list)
    for run in runs:
        policies[run["condition"], run["policy"]].append(run)
    return policies


def total(runs, column):
    return sum(float(run[column]) for run in runs)


@pytest.mark.parametrize("scale", [1, 0.01, 1000])
def test_it_takes_nearly_all_the_surplus_from_a_buyer_who_concedes(cli, scale):
    design = sample("cattle-learner")
    design["rules"]["true_value"] *= scale
    for side in "seller_reserve", "buyer_reserve":
        design["rules"][side]["uniform"] = [scale * end for end in design["rules"][side]["uniform"]]
    train(cli, design)
    policies = by_policy(cli.table("runs"))
    assert len(policies) == 5
    for runs in policies.values():
        assert total(runs, "seller_payoff") >= 0.9 * total(runs, "possible_surplus")


def best_payoff(cost, worth, opener, discount=0.9, messages=10):
    """By backward induction, against a buyer who concedes evenly from half its reserve.

    It takes the seller to know that reserve, which the buyer's first offer gives away. An opening
    seller does not know it yet, so there this can only overstate the optimum.
    """
    bidding = range(1 if opener == "buyer" else 2, messages, 2)
    bids = {at: worth * (1 + made / (len(bidding) - 1)) / 2 for made, at in enumerate(bidding)}
    bids[messages] = worth

    def deal(price, at):
        return (price - cost) * discount ** max(0, at - 2)

    best = 0
    for at in reversed(range(2 if opener == "buyer" else 1, messages + 1, 2)):
        if at > 1:
            best = max(best, deal(bids[at - 1], at))
        if at < messages:
            best = max(best, deal(bids[at + 1], at + 1))
    return best


@pytest.mark.parametrize("opener", ["seller", "buyer"])
def test_an_impatient_seller_nears_the_optimum_without_being_told_the_reserve(cli, opener):
    design = sample("cattle-learner")
    design["rules"] |= {"information": "both-unaware", "discount": 0.9, "opener": opener}
    train(cli, design)
    policies = by_policy(cli.table("runs"))
    assert len(policies) == 5
    for runs in policies.values():
        best = [
            best_payoff(float(run["seller_reserve"]), float(run["buyer_reserve"]), opener)
            for run in runs
        ]
        assert all(
            float(run["seller_payoff"]) <= most + 1e-9 for run, most in zip(runs, best, strict=True)
        )
        assert total(runs, "seller_payoff") >= 0.9 * sum(best)


# No lie can gain more than the 60,000 between the best car and the worst.
@pytest.mark.parametrize(("penalty", "least", "most"), [(0, 0.8, 1), (61000, 0, 0.05)])
def test_a_seller_lies_to_a_credulous_buyer_unless_it_costs_too_much(cli, penalty, least, most):
    train(cli, lemons("learner", "credulous", replications=1000, rules={"lie_penalty": penalty}))
    policies = by_policy(cli.table("runs"))
    assert len(policies) == 5
    for runs in policies.values():
        assert least <= total(runs, "lies") / total(runs, "reported_faults") <= most


def test_at_a_middling_penalty_it_lies_just_where_that_pays(cli):
    """Denial fetches the best car's worth, silence the average car's, and the truth its own."""
    train(cli, lemons("learner", "credulous", replications=1000, rules={"lie_penalty": 20000}))
    for runs in by_policy(cli.table("runs")).values():
        best = sum(
            max(100000 - 20000 * int(run["faults"]), 67000, float(run["buyer_reserve"]))
            for run in runs
        )
        assert total(runs, "seller_payoff") >= 0.97 * (best - total(runs, "seller_reserve"))


def test_a_buyer_trained_against_a_liar_loses_less_than_a_credulous_one(cli):
    def means(buyer, column):
        runs = cli.table("runs", buyer)
        shares = [runs[policy::5] for policy in range(5)]
        return [fmean(float(run[column]) for run in share) for share in shares]

    for buyer in "learner", "credulous":
        train(cli, lemons("lying", buyer, name=buyer, replications=1000))
    assert max(means("learner", "buyer_loss")) < min(means("credulous", "buyer_loss")) / 10
    assert min(means("learner", "buyer_payoff")) > 0 > max(means("credulous", "buyer_payoff"))
    assert max(means("learner", "cross_entropy")) < min(means("credulous", "cross_entropy"))
