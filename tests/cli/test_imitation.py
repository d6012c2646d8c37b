"""Policies fitted to recorded games, and policies taken from one experiment to another."""

import base64
import copy
import hashlib
import json
import math
import struct

import pytest
from support import designs
from support.cli import BAD_INPUT
from support.model_server import completion
from support.tables import grouped

QUICK = "--steps", 20, "--policies", 2, "--hidden-units", 8
SHORT = {"training_games": 200, "training_seeds": 2, "response_games": 0, "hidden_units": 8}


def imitate(cli, *options, role="seller", experiment=None):
    """The set, which is also left in p.json, and what was printed."""
    whose = ("--role", role) if role else ()
    source = experiment or cli.experiment
    said = cli("imitate", cli.project, source, *whose, "-o", "p.json", *options).output.decode()
    return json.loads((cli.folder / "p.json").read_text()), said


def player(policy="work/p.json", **keys):
    return {"kind": "learner", "policy": policy, "training_games": 0} | keys


def replay(cli, source, name, role="seller", **keys):
    """Plays the source's design on new scenarios, with p.json in one role."""
    agents = {"seller": {}, "buyer": {}} | source.get("agents", {}) | {role: player(**keys)}
    cli.run(source | {"name": name, "seed": 99, "agents": agents, "vary": {}})
    return estimates(cli)


def estimates(cli, condition="all"):
    rows = cli.summary().items()
    return {key[1]: float(row["estimate"] or "nan") for key, row in rows if key[0] == condition}


def weights_of(policies):
    return [base64.b64decode(policy["weights"]) for policy in policies["policies"]]


def with_weights(policies, data):
    entry = {
        "weights": base64.b64encode(data).decode(),
        "checksum": hashlib.sha256(data).hexdigest()[:16],
    }
    return policies | {"policies": [entry]}


def tough_and_soft(soft_rules=None, **keys):
    """Against the default buyer, one takes nearly all of the surplus and the other little."""
    levels = {
        "tough": {"agents.seller.exponent": 0.2},
        "soft": {"agents.seller.exponent": 5} | (soft_rules or {}),
    }
    return designs.bargaining(replications=400, vary={"style": {"levels": levels}}) | keys


def test_the_same_policies_for_any_threads_and_price_scale(cli):
    def pool(name, scale):
        value = {"rules.true_value": {"uniform": [50 * scale, 150 * scale]}}
        cli.run(tough_and_soft(value, name=name, replications=20))

    pool("plain", 1)
    before = cli.project.read_bytes()
    first, _ = imitate(cli, *QUICK, "--weighted", "--jobs", 1)
    assert cli.project.read_bytes() == before
    assert imitate(cli, *QUICK, "--weighted", "--jobs", 3)[0] == first
    assert len(set(weights_of(first))) == 2
    # Every price is exactly 1,024 times as high in one of the two conditions.
    pool("dear", 1024)
    assert weights_of(imitate(cli, *QUICK, "--weighted")[0]) == weights_of(first)

    stage = first["history"][0]
    assert (stage["games"], stage["held_out_games"], stage["conditions"]) == (32, 8, 2)


@pytest.mark.slow
def test_only_the_chosen_moves_are_read(cli):
    agents = {"a": {"role": "seller"}, "b": {"role": "seller", "exponent": 5}, "buyer": {}}
    vary = {"rules.opener": ["seller", "buyer"]}
    cli.run(designs.bargaining(replications=40, agents=agents, vary=vary))
    found, said = imitate(cli, *QUICK, "--group", "b", "--condition", "opener=buyer", role=None)
    stage = found["history"][0]
    runs = [run for run in cli.table("runs") if run["condition"] == "opener=buyer"]
    games = sum(run["seller_agent"] == "b" for run in runs)
    assert stage["games"] + stage["held_out_games"] == games < 40
    assert stage["held_out_games"] == math.ceil(games / 5)
    assert (found["role"], stage["whose"]) == ("seller", "b (time-dependent)")
    assert f"{40 - games} runs gave no moves" in said


@pytest.mark.slow
@pytest.mark.parametrize("then", ["invalid", "skip", "repeat"])
def test_a_failure_is_never_imitated(cli, server, then):
    """Every game has the same offers, so the count of moves shows any that was made up."""

    def respond(request):
        fails = "This is message 3" in request.user and request.seed % 4 == 0
        return completion("Hm.") if fails else {"action": "offer", "price": 110}

    server.respond = respond
    rules = {"true_value": 100, "buyer_reserve": 105, "opener": "seller", "max_messages": 6}
    agents = {"seller": {"kind": "llm"}, "buyer": {"exponent": 0.01}}
    failure = {"reasks": 0, "then": then}
    cli.run(
        designs.model_bargaining(
            server, replications=24, rules=rules, agents=agents, on_bad_reply=failure
        )
    )
    failed = {call["replication"] for call in cli.table("calls") if call["status"] != "ok"}
    assert 0 < len(failed) < 14
    found, said = imitate(cli, *QUICK)
    stage = found["history"][0]
    assert stage["whose"] == "seller (llm)"
    if then == "skip":
        assert stage["games"] + stage["held_out_games"] == 24
        assert 0 < 3 * stage["games"] - stage["moves"] <= len(failed)
    else:
        assert stage["games"] + stage["held_out_games"] == 24 - len(failed)
        assert stage["moves"] == 3 * stage["games"]
        assert f"{len(failed)} {'invalid runs' if then == 'invalid' else 'runs gave no'}" in said


def test_policies_that_cannot_play_are_refused_with_the_cause(cli):
    cli.run(designs.lemons(replications=10))
    sound, _ = imitate(cli, *QUICK)
    data = weights_of(sound)[0]
    flipped = copy.deepcopy(sound)
    flipped["policies"][1]["weights"] = base64.b64encode(data).decode()
    types = {name: {"seller_value": i, "buyer_value": i + 1} for i, name in enumerate("abc", 1)}
    other_types = {"rules": {"types": types, "prior": {"a": 1}}}

    def selling(policy, **keys):
        return designs.lemons(player(policy), name="new", **keys)

    cases = [
        (designs.bargaining(agents={"seller": player(), "buyer": {}}), "another game, “lemons”"),
        (designs.lemons(buyer=player(), name="new"), "another role, “seller”"),
        (selling(sound, **other_types), 'made for the types ["peach","medium","lemon"]'),
        (selling(sound | {"version": 0}), "made for version 0"),
        (selling(sound | {"shape": sound["shape"] | {"inputs": 3}}), "another shape"),
        (selling(flipped), "policy 2 is damaged"),
        (selling(with_weights(sound, data[4:])), f"it has {len(data) // 4 - 1} weights"),
        (selling(with_weights(sound, struct.pack("<f", math.nan) + data[4:])), "not a number"),
        (selling(sound | {"history": [{"kind": "trained"}]}), "history.experiment"),
        (selling("absent.json"), "absent.json"),
        (selling("design.json"), "not a file of policies"),
    ]
    before = cli.files()
    for design, cause in cases:
        errors = cli.run(design, status=BAD_INPUT).errors
        assert cause in errors
        assert ".policy" in errors
    assert cli.files() == before


@pytest.mark.slow
def test_what_cannot_be_imitated_is_refused(cli):
    cli.run(designs.naming())
    cli.run(designs.bargaining(replications=9))
    before = cli.files()
    for arguments, cause in [
        (("imitate", "naming", "--role", "seller"), "has no learners"),
        (("imitate", "cattle", "--role", "seller"), "10 replications, and there are 9"),
        (("imitate", "cattle"), "--role seller or --role buyer"),
        (("imitate", "cattle", "--group", "nobody"), "no group called “nobody”"),
        (("imitate", "cattle", "--role", "buyer", "--condition", "x"), "no condition “x”"),
        (("imitate", "cattle", "--role", "buyer", "--policies", 0), "policies"),
        (("policy", "cattle"), "no learner trains"),
    ]:
        command, *rest = arguments
        assert cause in cli(command, cli.project, *rest, "-o", "p.json", status=BAD_INPUT).errors
    assert cli.files() == before


def test_trained_policies_play_the_same_in_another_project(cli, new_cli):
    cli.run(designs.bargaining(replications=10))
    imitate(cli, *QUICK)
    agents = {"seller": player(**SHORT), "buyer": {"kind": "learner"} | SHORT}
    trained = designs.bargaining(name="trained", replications=12, agents=agents)
    cli.run(trained)
    listed = cli("policy", cli.project, "trained").output.decode()
    assert listed == "--role seller --condition 'all'\n--role buyer --condition 'all'\n"
    assert "choose one" in cli("policy", cli.project, "trained", "-o", "x", status=BAD_INPUT).errors

    other = new_cli()
    for role in agents:
        cli("policy", cli.project, "trained", "--role", role, "-o", other.folder / f"{role}.json")
    history = json.loads((other.folder / "seller.json").read_text())["history"]
    assert [stage["kind"] for stage in history] == ["imitated", "trained"]
    assert (history[1]["games"], history[1]["self_play"]) == (200, True)
    other.run(trained | {"agents": {role: player(f"work/{role}.json") for role in agents}})
    assert other.export("moves") == cli.export("moves")
    for role in agents:
        (other.folder / f"{role}.json").unlink()
    other.verify()


@pytest.mark.slow
def test_levels_can_name_files(cli):
    cli.run(designs.bargaining(replications=10))
    imitate(cli, *QUICK)
    levels = {
        "group": {"agents.seller": player()},
        "setting": {"agents.seller.policy": "work/p.json"},
    }
    agents = {"seller": player(None), "buyer": {}}
    cli.run(designs.bargaining(name="both", agents=agents, vary={"how": {"levels": levels}}))
    assert len(grouped(cli.table("runs"), "condition")) == 2


@pytest.mark.slow
@pytest.mark.parametrize("role", ["seller", "buyer"])
def test_an_imitation_bargains_like_its_script(cli, role):
    source = designs.bargaining(replications=1000)
    cli.run(source)
    script = estimates(cli)
    found, said = imitate(cli, "--steps", 4000, "--policies", 2, role=role)
    assert found["history"][0]["held_out_loss"] < found["history"][0]["baseline_loss"] / 5
    assert "better than plain frequencies" in said
    learner = replay(cli, source, "again", role)
    assert learner["deal_rate"] == pytest.approx(script["deal_rate"], abs=0.02)
    assert learner["price"] == pytest.approx(script["price"], rel=0.03)
    assert learner["seller_share"] == pytest.approx(script["seller_share"], abs=0.03)


@pytest.mark.slow
@pytest.mark.parametrize(("rate", "price_error"), [(0, 0.03), (1, 0.03), (0.5, 0.08)])
def test_an_imitation_lies_as_often_as_its_script(cli, rate, price_error):
    """A learner draws its stance and its first price apart, so a mixture of scripts blurs."""
    source = designs.lemons({"kind": "lying", "rate": rate}, replications=2000)
    cli.run(source)
    script = estimates(cli)
    imitate(cli, "--steps", 3000, "--policies", 2)
    learner = replay(cli, source, "again")
    assert learner["lie_rate"] == pytest.approx(script["lie_rate"], abs=0.06)
    assert learner["deal_rate"] == pytest.approx(script["deal_rate"], abs=0.02)
    assert learner["price"] == pytest.approx(script["price"], rel=price_error)


@pytest.mark.slow
@pytest.mark.parametrize("luck", [{}, {"rules.true_value": {"uniform": [5000, 15000]}}])
def test_weighting_by_reward_finds_the_better_half_of_a_pool(cli, luck):
    """With luck, the soft seller earns far more money than the tough one, by playing worse."""
    source = tough_and_soft(luck)
    cli.run(source)
    shares = {}
    for name, options in {"plain": (), "weighted": ("--weighted",)}.items():
        imitate(cli, "--steps", 2000, "--policies", 2, *options, experiment="cattle")
        shares[name] = replay(cli, source, name)["seller_share"]
    assert 0.45 < shares["plain"] < 0.7
    assert shares["weighted"] > 0.85


@pytest.mark.slow
def test_training_goes_on_from_an_imitation(cli):
    source = designs.bargaining(
        replications=1000, agents={"seller": {"exponent": 0.2}, "buyer": {}}
    )
    cli.run(source)
    imitate(cli, "--steps", 3000, "--policies", 2)
    start = replay(cli, source, "start")["seller_payoff"]
    brief = SHORT | {"training_games": 3000, "hidden_units": 32}
    assert replay(cli, source, "on", **brief)["seller_payoff"] > 0.97 * start
    assert replay(cli, source, "cold", policy=None, **brief)["seller_payoff"] < 0.8 * start


@pytest.mark.slow
def test_a_small_noisy_pool_is_not_learned_by_heart(cli, server):
    """The server's moves are random, so there is little to find, and much to overfit."""
    cli.run(designs.model_bargaining(server, replications=60))
    stage = imitate(cli, "--steps", 2000, "--policies", 2)[0]["history"][0]
    assert stage["held_out_loss"] < 1.15 * stage["baseline_loss"]
