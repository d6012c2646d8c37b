"""Learners as agents: the rules that they keep, whom they can face, and what is refused."""

import json
import subprocess

import pytest
from support.car_referee import check_car, pairs
from support.cli import BAD_INPUT, Cli, finish
from support.designs import bargaining, lemons, model_bargaining, model_lemons
from support.protocol_referee import check_game
from support.tables import by_run, column

# Hardly trained, and so it tries everything.
NOVICE = {"kind": "learner", "training_games": 50, "training_seeds": 2, "response_games": 0}
NOVICE |= {"hidden_units": 8}
NOVICES = {"seller": NOVICE, "buyer": NOVICE}


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    """A learner that plays the stored policies of a game's role."""
    cli = Cli(tmp_path_factory.mktemp("policies"))
    sets = {}

    def group(game, role):
        if not sets:
            for each in "bargaining", "lemons":
                cli.run({"game": each, "replications": 2, "agents": NOVICES})
        if (game, role) not in sets:
            cli("policy", cli.project, game, "--role", role, "-o", f"{game}-{role}.json")
            sets[game, role] = json.loads((cli.folder / f"{game}-{role}.json").read_text())
        return {"kind": "learner", "role": role, "training_games": 0, "policy": sets[game, role]}

    return group


@pytest.mark.parametrize(
    "rules",
    [
        {"discount": 0.9, "message_cost": 1, "report_price": 2, "inspection_price": 1},
        {"protocol": "simultaneous", "min_price": 95, "max_price": 105, "standstill": 1},
    ],
)
def test_learners_keep_the_protocol(cli, rules):
    cli.run(bargaining(agents=NOVICES, replications=60, rules=rules))
    runs = cli.table("runs")
    for run, moves in by_run(runs, cli.table("moves")):
        check_game(run, moves, rules)
    assert {"deal", "walk-away"} <= set(column(runs, "end"))
    assert column(runs, "policy") == ["1", "2", "2", "1"] * 15
    assert set(column(runs, "played_by")) == {"learner"}


def test_learners_claims_and_beliefs_are_paid_as_anyones(cli):
    rules = {"deal_bonus": 500, "truth_reward": 30, "lie_penalty": 7000, "belief_penalty": 900}
    rules |= {"max_messages": 4, "sampling": "stratified"}
    cli.run(lemons(NOVICE, NOVICE, replications=60, rules=rules))
    runs = cli.table("runs")
    for game in by_run(runs, cli.table("moves"), cli.table("series")):
        check_car(*game, rules)
    assert set(column(runs, "lemon_conduct")) == {"", "admit", "play-down", "deny", "silent"}


def test_a_model_hears_a_learner_in_its_own_language_and_at_round_prices(cli, server, stored):
    buyer = {"kind": "llm", "language": "zh"}
    cli.run(model_lemons(server, stored("lemons", "seller"), buyer, replications=6))
    moves = [move for move in cli.table("moves") if move["agent"] == "seller"]
    offers = [move for move in moves if move["action"] == "offer"]
    assert offers and all(round(float(move["price"]), 2) == float(move["price"]) for move in offers)
    heard = "".join(request.user for request in server.requests)
    for pitch in (move for move in offers if move["step"] == "1"):
        assert pairs(pitch["claims"]) and "车" in pitch["message"] and pitch["message"] in heard
    assert set(column(cli.table("runs"), "played_by")) == {"llm-and-learner"}
    cli.verify()


@pytest.mark.slow
def test_a_person_can_face_a_learner(cli, stored):
    agents = {"seller": stored("bargaining", "seller"), "buyer": {"kind": "human"}}
    design = bargaining(agents=agents, replications=1, rules={"opener": "buyer", "max_messages": 2})
    process = cli.start_run(design, "--play", stdin=subprocess.PIPE)
    process.stdin.write(b"70\n")
    finish(process)
    [run] = cli.table("runs")
    assert (run["messages"], run["played_by"]) == ("2", "human-and-learner")


@pytest.mark.slow
def test_stored_policies_enter_a_tournament(cli, stored):
    agents = {"novice": stored("bargaining", "seller"), "script": {}}
    cli.run(bargaining(agents=agents, tournament={}, replications=20))
    ranks = [(row["role"], row["entrant"]) for row in cli.table("ranking")]
    assert ("seller", "novice") in ranks and ("buyer", "novice") not in ranks
    assert {(run["seller"], run["policy"]) for run in cli.table("runs")} == {
        ("novice", "1"),
        ("novice", "2"),
        ("script", ""),
    }


def test_what_cannot_be_trained_or_played_is_refused(cli, server, stored):
    def cattle(seller, buyer=None, **more):
        return bargaining(agents={"seller": seller, "buyer": buyer or {}} | more)

    buyer = stored("bargaining", "buyer")
    for design, said in [
        (model_bargaining(server, agents=NOVICES | {"buyer": {"kind": "llm"}}), "an imitation"),
        (cattle(NOVICE, {"kind": "human"}), "seller.training_games: must be 0"),
        (cattle(NOVICE | {"training_games": 0}), "seller.policy: with no training games"),
        (cattle(NOVICE | {"adversarial_rounds": 1}), "unless the other side trains"),
        (cattle(NOVICE, NOVICE | {"adversarial_rounds": 2}), "set this for “seller”"),
        (cattle(NOVICE, NOVICE) | {"vary": {"agents.buyer.training_seeds": [2, 5]}}, "together"),
        (lemons("lying", NOVICE, rules={"buyer_prior": {"peach": 1}}), "learns the true mix"),
        (cattle(NOVICE, rival={"role": "seller"}), "alone in its role"),
        (cattle(NOVICE, buyer, second=buyer), "only one group of learners"),
        (cattle(NOVICE | {"training_seeds": 3}, buyer), "training_seeds: can be at most 2"),
        (cattle(buyer | {"role": "seller"}), "another role"),
        (bargaining(agents={"a": NOVICE, "b": {}}, tournament={}), "enter the stored policy"),
        (
            model_lemons(server, "llm", stored("lemons", "buyer"), rules={"ask_claims": False}),
            "rules.ask_claims",
        ),
    ]:
        assert said in cli.run(design, status=BAD_INPUT).errors
    assert not cli.files() and not server.requests


def test_each_of_an_even_number_of_policies_meets_both_openers(cli):
    cli.run(bargaining(agents=NOVICES, replications=8, rules={"opener": "alternate"}))
    policies = {run["replication"]: run["policy"] for run in cli.table("runs")}
    openings = [move for move in cli.table("moves") if move["step"] == "1"]
    assert len({(policies[move["replication"]], move["agent"]) for move in openings}) == 4
