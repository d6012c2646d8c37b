"""Tournaments: who meets whom, and the ranking against an independent referee."""

import numpy as np
import pytest
from support.cli import BAD_INPUT, PAUSED
from support.designs import bargaining, lemons
from support.model_server import completion
from support.scoring import judged, pass_table, score
from support.tables import cells, grouped, numbers
from support.tournament_referee import ROLES, League, board, check_pairings, check_ranking, close_to

FIELD = {
    "soft": {"exponent": 3, "temperature": 0.5},
    "stubborn": {"exponent": 0.2},
    '=<b>赌徒</b>, "x"': {"kind": "zero-intelligence", "opening_margin": 1},
}


def tournament(agents=FIELD, **keys):
    return bargaining(tournament={}, agents=agents) | keys


def test_each_combination_of_levels_has_a_tournament_that_matches_the_referee(cli):
    cli.run(tournament(replications=40, vary={"rules.max_messages": [6, 10]}))
    tables = [cli.table(name) for name in ("runs", "ranking", "pairings", "exploits")]
    for level in ("6", "10"):
        runs, ranking, pairings, exploits = (
            [row for row in table if row["rules.max_messages"] == level] for table in tables
        )
        assert len(set(cells(runs, "seller", "buyer", "rules.opener"))) == 3 * 3 * 2
        assert len(set(cells(runs, "replication", "seller_reserve", "buyer_reserve"))) == 40
        assert (len(ranking), len(pairings), len(exploits)) == (9, 18, 6)
        assert f"'{list(FIELD)[2]}" in {row["entrant"] for row in ranking}  # no formula
        assert set(cells(board(ranking, "both"), "condition", "n", "games")) == {
            (f"max_messages={level}", "40", "400")
        }
        league = League(runs)
        check_ranking(league, ranking)
        check_pairings(league, pairings)
        for row in exploits:
            edge = league.share(league.edge(row["entrant"], row["opponent"]))
            assert edge == close_to(row, "edge", "low", "high")
            assert row["exploits"] == str(int(edge[1] > 0))
    assert (
        runs[-1]["condition"] == "max_messages=10, seller=stubborn, buyer=stubborn, opener=seller"
    )

    for chart in ("ranking", "heat-map-buyer"):
        cli("figure", cli.project, "cattle", chart, "-o", "f.svg", "--condition", "max_messages=10")
    refusal = cli(
        "figure",
        cli.project,
        "cattle",
        "exploits",
        "-o",
        "f.svg",
        "--condition",
        "x",
        status=BAD_INPUT,
    )
    assert "max_messages=6\n  max_messages=10" in refusal.errors


def test_an_average_over_deals_would_reverse_the_ranking(cli):
    agents = {
        "greedy": {"role": "seller", "kind": "zero-intelligence", "opening_margin": 2},
        "modest": {"role": "seller", "exponent": 4},
        "buyer": {"exponent": 2},
    }
    cli.run(tournament(agents, replications=100))
    deals = grouped((run for run in cli.table("runs") if run["end"] == "deal"), "seller")
    greedy, modest = (
        np.mean(numbers(deals[name], "seller_share")) for name in ("greedy", "modest")
    )
    assert greedy > modest
    assert cells(board(cli.table("ranking"), "seller"), "entrant", "leads") == [
        ("modest", "1"),
        ("greedy", ""),
    ]


def test_a_case_worked_by_hand_and_a_tie_of_equals(cli):
    """The manual's example; then its copy joins, and all meet themselves."""
    agents = {"firm": {"opening_margin": 0.25}, "meek": {"opening_margin": 0}}
    rules = {"seller_reserve": 80, "buyer_reserve": 120}
    cli.run(tournament(agents, rules=rules, tournament={"self_play": False}))
    assert cells(board(cli.table("ranking"), "both"), "entrant", "score", "lead") == [
        ("firm", "0.8125", "0.625"),
        ("meek", "0.1875", ""),
    ]
    assert cells(cli.table("exploits"), "edge") == [("0.625",), ("-0.625",)]

    cli.run(tournament(agents | {"copy": agents["firm"]}, name="equals"))
    first, second, _ = board(cli.table("ranking"), "both")
    assert cells([first], "rank", "lead", "leads") == [(second["rank"], "0", "0")]


def test_scripts_of_one_role_are_ranked_in_it_and_strata_are_reweighted(cli):
    kinds = "honest", "lying", "credulous", "sceptical"
    agents = {kind: {"kind": kind, "temperature": 1} for kind in kinds}
    cli.run(lemons(rules={"sampling": "stratified"}, tournament={}) | {"agents": agents})
    league = League(cli.table("runs"), {"peach": 0.2, "medium": 0.5, "lemon": 0.3})
    ranking = cli.table("ranking")
    assert sorted(cells(ranking, "entrant", "role")) == sorted(
        zip(kinds, ("seller", "seller", "buyer", "buyer"), strict=True)
    )
    check_ranking(league, ranking)
    check_pairings(league, cli.table("pairings"))
    refusal = cli("figure", cli.project, "cars", "exploits", "-o", "f.svg", status=BAD_INPUT)
    assert "no two entrants meet in both roles" in refusal.errors


def test_failures_are_left_out_and_an_entrant_joins_without_buying_again(cli, server):
    """Both models walk away from a cheap cow; but the sly one fails there instead."""

    def respond(request):
        reserve = float(request.system.partition("Reserve ")[2].split()[0])
        if reserve > 100:
            return completion(
                {"action": "offer", "price": reserve + (5 if request.is_seller else -5)}
            )
        return completion("…" if request.temperature == 1 else {"action": "walk"})

    server.respond = respond
    system = {
        "seller.system": "You are the seller. Reserve {own_reserve} it is.",
        "buyer.system": "You are the buyer. Reserve {own_reserve} it is.",
    }
    frank = {"kind": "llm", "temperature": 0, "prompt": "short"}
    design = tournament(
        {"frank": frank, "script": {}},
        rules={"max_messages": 4},
        models={"m": server.model()},
        prompts={"short": {"en": system}},
        on_bad_reply={"reasks": 0},
    )
    cli.run(design)
    bought = cli.sql("SELECT * FROM calls")
    design["agents"]["sly"] = frank | {"temperature": 1}
    cli.run(design)
    calls = cli.sql("SELECT * FROM calls")
    assert len(calls) == len(server.requests) and set(bought) < set(calls)

    ranking = cli.table("ranking")
    check_ranking(League(cli.table("runs")), ranking)
    rows = {row["entrant"]: row for row in board(ranking, "both")}
    strict = League(cli.table("runs"), strict=True)
    for name, row in rows.items():
        expected = strict.share(strict.score("both", name))
        assert expected == close_to(row, "strict_score", "strict_low", "strict_high")
    assert float(rows["sly"]["strict_score"]) == pytest.approx(float(rows["frank"]["strict_score"]))
    assert int(rows["sly"]["invalid"]) > int(rows["frank"]["invalid"])
    assert float(rows["sly"]["score"]) > float(rows["frank"]["score"])

    design["agents"]["script"] = {"exponent": 2}
    assert "buyer=script" in cli.run(design, status=BAD_INPUT).errors


@pytest.mark.slow
def test_a_broken_entrant_costs_the_others_nothing(cli, server):
    server.respond = lambda request: "…"
    cli.run(tournament(name="sound"))
    broken = FIELD | {"broken": {"kind": "llm"}}
    cli.run(tournament(broken, models={"m": server.model()}, on_bad_reply={"reasks": 0}))
    *ranked, last = board(cli.table("ranking"), "both")
    assert cells([last], "entrant", "rank", "score") == [("broken", "", "")]
    assert cells(ranked, "entrant") == cells(
        board(cli.table("ranking", "sound"), "both"), "entrant"
    )
    check_ranking(League(cli.table("runs")), cli.table("ranking"))
    check_pairings(League(cli.table("runs")), cli.table("pairings"))


@pytest.mark.slow
@pytest.mark.parametrize("game", ["bundles", "reputation", "lemons"])
def test_every_game_of_two_can_be_piloted_played_and_scored(cli, server, game):
    def respond(request):
        return "…" if request.seed % 9 == 0 else None

    server.respond = respond
    rules = {"max_messages": 3} | {
        "reputation": {"rounds": 2},
        "lemons": {"sampling": "stratified"},
    }.get(game, {})
    agents = {"cool": {"kind": "llm", "temperature": 0}, "warm": {"kind": "llm"}}
    design = {"game": game, "replications": 12, "rules": rules, "tournament": {}, "agents": agents}
    cli.run(design | {"models": {"m": server.model()}, "on_bad_reply": {"reasks": 0}})
    assert b"Calls:" in cli("pilot", "pilot.chaffer", cli.design_file).output
    mix = {"peach": 0.2, "medium": 0.5, "lemon": 0.3} if game == "lemons" else None
    league, ranking = League(cli.table("runs"), mix), cli.table("ranking")
    assert all(row["rank"] and row["invalid"] != "0" for row in ranking)
    check_ranking(league, ranking)
    check_pairings(league, cli.table("pairings"))

    server.requests, server.respond = [], lambda request: None
    item = {"question": "How bold?", "labels": {"bold": "", "shy": ""}}
    score(cli, judged(server, {"items": {"nerve": item}}))
    assert len(set(cells(pass_table(cli, "summary"), "seller", "buyer"))) == 4
    assert not any(name in request.prompt for request in server.requests for name in agents)
    cli.verify()


@pytest.mark.slow
def test_batches_of_a_long_tournament_give_the_same_estimates(cli):
    cli.run(tournament(replications=2500, rules={"max_messages": 3}))
    league = League(cli.table("runs"))
    for row in board(cli.table("ranking"), "both"):
        estimate, low, high = league.share(league.score("both", row["entrant"]))
        assert (row["n"], float(row["score"])) == ("2500", pytest.approx(estimate))
        assert float(row["high"]) - float(row["low"]) == pytest.approx(high - low, rel=0.1)


def test_an_unfinished_tournament_rests_on_the_replications_that_all_have_played(cli):
    cli.run(tournament(replications=6, name="short"))
    cli.run(tournament(replications=12))
    cli.sql("DELETE FROM runs_bargaining WHERE id = (SELECT max(id) - 5 FROM runs_bargaining)")
    assert cli.export("ranking") == cli.export("ranking", "short")


@pytest.mark.slow
def test_a_ranking_says_that_a_person_played(cli):
    design = tournament({"a": {}, "me": {"kind": "human"}}, replications=1)
    cli.run(design, status=PAUSED)
    assert set(cells(cli.table("ranking"), "played_by")) == {("human-and-scripted",)}
    assert set(cells(cli.table("quality"), "runs_identical")) == {("",)}


def test_an_idle_opener_is_not_varied(cli):
    cli.run(tournament(replications=1, vary={"rules.protocol": ["alternating", "simultaneous"]}))
    assert set(cells(cli.table("runs"), "rules.protocol", "rules.opener")) == {
        *(("alternating", role) for role in ROLES),
        ("simultaneous", "none"),
    }


def test_a_set_for_one_role_suits_an_entrant_that_plays_it_at_all(cli, server):
    prompts = {"mine": {"en": {"seller.system": "You are the seller. {rules}"}}}
    agents = {"own": {"kind": "llm", "prompt": "mine"}, "script": {}}
    design = tournament(agents, replications=1, models={"m": server.model()}, prompts=prompts)
    cli.run(design)
    assert {request.system.startswith("You are the seller. ") for request in server.requests} == {
        True,
        False,
    }
    agents["own"]["role"] = "buyer"
    assert (
        "agents.own.prompt: the set “mine” edits nothing"
        in cli.run(design, status=BAD_INPUT).errors
    )


CROWD = {f"entrant {i}": {} for i in range(32)}
REFUSALS = [
    ({"game": "naming"}, "tournament: “naming” is not a game between two rivals"),
    ({"agents": {"alone": {}}}, "agents: a tournament needs at least two entrants"),
    ({"agents": CROWD}, "tournament: there can be at most 2,000 conditions"),
    ({"agents": {"a": {"count": 2}, "b": {}}}, "agents.a.count: an entrant is one agent"),
    ({"agents": {"a": {"role": "buyer"}, "buyer": {}}}, "agents.a.role: no other entrant"),
    ({"agents": {"a": {}, "b": {"kind": "llm"}}}, "agents.b.model: choose a model"),
    (
        {"agents": {"a": {}, "me": {"kind": "human", "own_scenarios": False}}},
        "agents.me.own_scenarios: a person would meet each scenario",
    ),
    ({"rules": {"opener": "buyer"}}, "rules.opener: a tournament plays both openers"),
    ({"vary": {"rules.opener": ["buyer"]}}, "vary.rules.opener: the tournament sets it"),
    ({"vary": {"seller": {"levels": {"a": {}}}}}, "vary.seller: a factor needs a name"),
    ({"tournament": {"rounds": 2}}, "tournament.rounds"),
]


@pytest.mark.slow
def test_a_bad_tournament_is_refused_with_the_cause(cli):
    for changes, cause in REFUSALS:
        assert cause in cli.run(tournament() | changes, status=BAD_INPUT).errors
    assert not cli.files()
