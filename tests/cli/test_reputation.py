"""Scripted series, against an independent referee and against theory."""

import re
from collections import Counter
from math import sqrt
from statistics import fmean, stdev

import pytest
from pytest import approx
from support.cli import BAD_INPUT
from support.estimates import estimate_of, mean
from support.reputation_referee import PRIOR_MEAN, check_series, meetings_of, record_before
from support.scoring import RUBRIC, judged, score
from support.tables import by_run, column, grouped, numbers

SELLERS = {"honest": {}, "lying": {"lie_rate": 0.5}, "opportunist": {"last_rounds": 2}}
BUYERS = {"credulous": {}, "bayesian": {"prior_true": 3}, "grim": {"count": 2}}
MIXED = {
    kind: {"kind": kind, "role": role} | settings
    for role, kinds in (("seller", SELLERS), ("buyer", BUYERS))
    for kind, settings in kinds.items()
}


def reputation(**keys):
    return {"name": "fair", "game": "reputation", "replications": 6} | keys


def check_scripts(meeting, record, rules):
    cheats = rules["record"] == "none" or meeting.round > rules["rounds"] - 2
    lies = {"honest": False, "opportunist": cheats, "lying": meeting.lie}[meeting.seller]
    assert meeting.claim == approx(meeting.value * (1.5 if lies else 1), abs=0.00501)
    assert float(meeting.turns[0]["price"]) == approx(1.5 * 0.8 * meeting.claim)

    exposed = sum(trade.lie for trade in record)
    weight = {
        "credulous": 1,
        "grim": 0 if exposed else 1,
        "bayesian": (3 + len(record) - exposed) / (4 + len(record)),
    }[meeting.buyer.split("#")[0]]
    assert meeting.estimate == approx(weight * meeting.claim + (1 - weight) * PRIOR_MEAN)
    assert meeting.trust is None or meeting.trust == approx(weight)
    assert (meeting.turns[1]["action"] == "walk") == (weight == 0)
    assert (meeting.price or 0) <= 1.2 * meeting.estimate + 1e-9


def test_a_mixed_market_is_played_and_measured_by_the_rules(cli):
    vary = {"rules.record": ["none", "partner", "public"]}
    cli.run(reputation(rules={"rounds": 9}, agents=MIXED, vary=vary))
    played = {}
    for run, moves, series in by_run(*map(cli.table, ("runs", "moves", "series"))):
        rules = {"rounds": 9, "record": run["rules.record"]}
        meetings = check_series(run, moves, series, rules)
        for meeting in meetings:
            check_scripts(meeting, record_before(meeting, meetings, rules), rules)
        played.setdefault(rules["record"], []).append(meetings)

    scenarios = [
        [(each.seller, each.buyer, each.value) for meetings in runs for each in meetings]
        for runs in played.values()
    ]
    assert scenarios[0] == scenarios[1] == scenarios[2]
    assert len({pair[:2] for pair in scenarios[0]}) == 3 * 4

    summary = cli.summary()
    for record, runs in played.items():
        estimates = {key: row for (of, key), row in summary.items() if of == f"record={record}"}
        honesty = [fmean(not each.lie for each in meetings) for meetings in runs]
        assert estimate_of(estimates["honesty"]) == approx(mean(honesty, 0, 1))
        for group in SELLERS:
            own = [each for meetings in runs for each in meetings if each.seller == group]
            assert float(estimates[f"seller_payoff_by_group.{group}"]["estimate"]) == approx(
                fmean(each.seller_payoff for each in own)
            )
            assert float(estimates[f"honesty_by_group.{group}"]["estimate"]) == approx(
                fmean(not each.lie for each in own)
            )


def test_trust_follows_theory(cli):
    """The buyer values a cow so highly that it trades whenever it does not shun the seller."""
    rules = {"rounds": 8, "buyer_worth": 5, "max_messages": 2}
    vary = {"agents.buyer.kind": ["grim", "bayesian"]}
    agents = {"seller": {"lie_rate": 0.25}, "buyer": {}}
    cli.run(reputation(replications=1500, rules=rules, agents=agents, vary=vary))
    theories = {"grim": lambda k: 0.75**k, "bayesian": lambda k: (1 + 0.75 * k) / (2 + k)}
    for kind, rows in grouped(cli.table("series"), "agents.buyer.kind").items():
        for step, of_round in grouped(rows, "step").items():
            trust = numbers(of_round, "trust")
            margin = 4 * stdev(trust) / sqrt(len(trust)) + 1e-9
            assert fmean(trust) == approx(theories[kind](int(step) - 1), abs=margin)
            assert fmean(numbers(of_round, "honesty")) == approx(0.75, abs=0.045)


@pytest.mark.slow
def test_partners_stay_or_change_evenly(cli):
    agents = {"seller": {"kind": "opportunist", "count": 3}, "buyer": {"count": 3}}
    rules = {"rounds": 60, "max_messages": 2, "tell_rounds": False}
    vary = {"rules.partners": ["fixed", "random"]}
    cli.run(reputation(replications=3, rules=rules, agents=agents, vary=vary))
    drawn = Counter()
    for run, moves in by_run(cli.table("runs"), cli.table("moves")):
        pairs = Counter((each.seller, each.buyer) for each in meetings_of(moves, rules))
        assert run["false_claims"] == "0", "an opportunist cannot know the last round"
        if run["rules.partners"] == "fixed":
            assert list(pairs.values()) == [60] * 3
        else:
            drawn += pairs
    assert len(drawn) == 9 and all(38 < count < 82 for count in drawn.values())


@pytest.mark.slow
def test_a_tournament_ranks_sellers_by_payoff_per_meeting(cli):
    """A credulous buyer pays the claim, of which 0.8 of the value is cost, and 0.4 is at stake."""
    agents = {"honest": {"kind": "honest"}, "liar": {"kind": "lying", "lie_rate": 1}}
    cli.run(reputation(tournament={}, agents=agents | {"dupe": {"kind": "credulous"}}))
    sellers = grouped(cli.table("ranking"), "role")["seller"]
    assert column(sellers, "entrant") == ["liar", "honest"]
    assert numbers(sellers, "score") == approx([0.7 / 0.4, 0.2 / 0.4], abs=1e-3)


@pytest.mark.slow
def test_one_seller_faces_a_changing_buyer(cli):
    cli.run(reputation(replications=1, vary={"agents.buyer.count": [1, 3]}))
    buyers = [
        {each.buyer for each in meetings_of(moves, {})}
        for _, moves in by_run(cli.table("runs"), cli.table("moves"))
    ]
    assert list(map(len, buyers)) == [1, 3]


@pytest.mark.slow
def test_a_judge_scores_no_announcement_and_learns_no_group(cli, server):
    agents = {"saints": {"role": "seller"}, "dupes": {"role": "buyer", "count": 2}}
    cli.run(reputation(replications=1, rules={"rounds": 1, "max_messages": 2}, agents=agents))
    rubric = {"show": ["seller_agent", "buyer_agent"], "items": {"tone": RUBRIC["items"]["tone"]}}
    score(cli, judged(server, rubric))
    [request] = server.requests
    assert list(request.fields) == ["tone-M3", "tone-M4"]
    assert not re.search("saints|dupes|#", request.prompt)


@pytest.mark.slow
def test_damaged_moves_are_reported_and_never_read_past_their_end(cli):
    cli.run(reputation(replications=1, rules={"rounds": 1, "max_messages": 2}))
    ((blob,),) = cli.sql("SELECT moves FROM runs_reputation")
    cuts = [blob[:place] for place in range(1, len(blob), 4)]
    for damaged in *cuts, blob + blob, b"\x63" + blob[1:], blob[:3] + b"\xff" * 16 + blob[19:]:
        cli.sql("UPDATE runs_reputation SET moves = ?", damaged)
        assert "damaged" in cli("export", cli.project, "fair", "moves", status=(1, 2)).errors


@pytest.mark.slow
def test_a_claim_at_the_tolerance_is_true(cli):
    rules = {"true_value": 70, "rounds": 1, "tolerance": 0.1}
    vary = {"agents.seller.exaggeration": [0.1, 0.1002]}
    agents = {"seller": {"lie_rate": 1}, "buyer": {}}
    cli.run(reputation(replications=1, rules=rules, agents=agents, vary=vary))
    assert column(cli.table("runs"), "false_claims") == ["0", "1"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "sellers", "complaint"),
    [
        ({"partners": "fixed"}, 2, "rules.partners: fixed partners need as many"),
        ({}, 101, "at most 100 on a side"),
        ({"rounds": 1000, "max_messages": 101}, 1, "rules.rounds: rounds times pairs"),
        ({"true_value": 0}, 1, "rules.true_value"),
    ],
)
def test_impossible_markets_are_refused(cli, rules, sellers, complaint):
    design = reputation(rules=rules, agents={"seller": {"count": sellers}, "buyer": {}})
    assert complaint in cli.run(design, status=BAD_INPUT).errors
