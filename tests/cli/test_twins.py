"""Twins of the naming game's listeners: the fit, its check, and designs in which they play."""

import json
import math
import random
import re
import shutil
import subprocess
from collections import Counter

import pytest
from support import designs
from support.cli import BAD_INPUT, read_csv
from support.model_server import completion, knows_what_is_said

PI, PHI = 0.7, 0.1


def noisy(count=12, replications=40, **keys):
    agents = {"crowd": {"count": count, "pi": PI, "phi": PHI}}
    return designs.naming(agents=agents, replications=replications) | keys


def listeners(server, **keys):
    return designs.model_naming(server, rules={"ask": "listener"}, replications=2) | keys


def fit(cli, *options, experiment=None):
    """The design in which twins play. The check's tables are left in the folder `report`."""
    name = experiment or cli.experiment
    result = cli("twin", cli.project, name, "-o", "twin.json", "--report", "report", *options)
    cli.printed = result.output.decode()
    return json.loads((cli.folder / "twin.json").read_text())


def report(cli, table):
    return read_csv((cli.folder / "report" / f"{table}.csv").read_bytes())


def verdicts(cli):
    rows = report(cli, "comparison")
    return {row["metric"]: row["verdict"] for row in rows if row["verdict"]}


def is_near(estimate, truth, n):
    return abs(estimate - truth) < 4 * math.sqrt(truth * (1 - truth) / n) + 1 / n


def hand_made(pi, phi, temperatures=(1,), largest=3):
    """A twin whose rates at sizes 1, 2, ... and 0, 1, ... are those listed."""
    fitted = {
        "pi": {"smallest": 1, "largest": largest, "rates": pi},
        "phi": {"smallest": 0, "largest": largest, "rates": phi},
    }
    counts = {"runs": 1, "decisions": 1}
    return {
        "name": "model-x",
        "game": "naming",
        "experiment": "source",
        "source": {},
        "rules": {"memory": "all"},
        "fewest_agents": 2,
        "most_agents": 2,
        "fits": [{"temperature": each, "fit": fitted} | counts for each in temperatures],
    } | counts


def with_twin(twin, count=30, **settings):
    return designs.naming(
        agents={"crowd": {"kind": "twin", "count": count, "twin": twin} | settings}
    )


def test_a_twin_recovers_known_rates_and_replays_without_its_source(new_cli):
    source, other = new_cli(), new_cli()
    source.run(noisy(vary={"agents.crowd.count": [8, 16]}))
    design = fit(source, "--population", 300, "--replications", 3)
    twin = design["agents"]["crowd"]["twin"]
    moves = source.table("moves")
    assert (twin["decisions"], twin["runs"]) == (len(moves), 80)
    assert (twin["fewest_agents"], twin["most_agents"]) == (8, 16)
    assert (design["agents"]["crowd"]["count"], design["vary"]) == (300, {})
    for rate, truth in (("pi", PI), ("phi", PHI)):
        assert twin["fits"][0]["fit"][rate]["rates"] == pytest.approx(
            [truth] * len(twin["fits"][0]["fit"][rate]["rates"]), abs=0.025
        )

    heard = Counter((move["listener_knew"], move["listener_names"]) for move in moves)
    for row in report(source, "rates"):
        if row["at"]:
            assert int(row["n"]) == heard["1" if row["rate"] == "pi" else "0", row["at"]]
            assert float(row["low"]) <= float(row["estimate"]) <= float(row["high"])
    assert "different" not in verdicts(source).values()

    other.run(design)
    other.verify()
    summary = other.summary()
    assert float(summary["all", "pi"]["estimate"]) == pytest.approx(PI, abs=0.025)
    assert float(summary["all", "twin_outside"]["estimate"]) > 0
    assert {row["played_by"] for row in other.table("runs")} == {"twin"}


def test_the_held_out_loss_of_the_table_is_as_worked_out_from_the_moves(cli):
    cli.run(noisy(replications=12))
    fit(cli)
    moves = cli.table("moves")

    def case(move):
        return move["listener_knew"], move["listener_names"]

    loss = 0
    for fold in range(5):
        held = [move for move in moves if (int(move["replication"]) - 1) % 5 == fold]
        rest = [move for move in moves if (int(move["replication"]) - 1) % 5 != fold]
        seen = Counter(map(case, rest))
        alike = Counter((case(move), move["listener_verdict"]) for move in rest)
        for move in held:
            loss -= math.log(
                (alike[case(move), move["listener_verdict"]] + 0.5) / (seen[case(move)] + 1)
            )
    losses = {row["metric"]: float(row["estimate"]) for row in report(cli, "log-loss")}
    assert losses["table"] == pytest.approx(loss / len(moves))
    assert losses["gain"] == pytest.approx(losses["table"] - losses["twin"])
    assert losses["gain"] > 0


def true_chance(temperature, knew, size):
    if knew:
        return (0.95 if size == 1 else 0.55) if temperature < 1 else 0.75
    return (0.5 if size == 0 else 0.03) if temperature < 1 else 0.25


@pytest.mark.parametrize("replications", [8, pytest.param(60, marks=pytest.mark.slow)])
def test_a_twin_recovers_rates_that_depend_on_size_and_temperature(cli, server, replications):
    def respond(request):
        listed = re.findall(r"^- (.+)$", request.user, re.MULTILINE)
        chance = true_chance(request.temperature, knows_what_is_said(request, listed), len(listed))
        draw = random.Random(request.seed)
        if draw.random() < 0.01:
            return "Hmm."
        return {"answer": "yes" if draw.random() < chance else "no"}

    server.respond = respond
    vary = {"agents.crowd.temperature": [0.2, 1.2]}
    failures = {"reasks": 0, "then": "repeat"}
    cli.run(listeners(server, replications=replications, vary=vary, on_bad_reply=failures))
    calls = len(server.requests)
    design = fit(cli)
    assert len(server.requests) == calls
    assert (design["vary"], design["models"]) == (vary, {})
    twin = design["agents"]["crowd"]["twin"]
    assert server.url not in json.dumps(design)
    assert twin["source"]["model"]["model"] == "test-model"

    valid = [run for run in cli.table("runs") if run["end"] != "invalid"]
    assert sum(int(run["repeated"]) for run in valid) > 0
    answered = sum(int(run["steps"]) - int(run["skipped"]) - int(run["repeated"]) for run in valid)
    assert twin["decisions"] == answered

    rows = [row for row in report(cli, "rates") if row["at"] and int(row["n"]) >= 30]
    assert len(rows) >= 6
    for row in rows:
        truth = true_chance(float(row["temperature"]), row["rate"] == "pi", int(row["at"]))
        assert is_near(float(row["fitted"]), truth, int(row["n"])), row
    cli.run(design)


def test_a_twin_plays_its_rates_and_counts_what_is_out_of_range(cli):
    pi, phi = [0.9, 0.5], [0.4, 0.0, 0.05]
    cli.run(with_twin(hand_made(pi, phi), count=60))
    moves = cli.table("moves")
    trials, yeses = Counter(), Counter()
    for move in moves:
        size = int(move["listener_names"])
        rates, place = (pi, size - 1) if move["listener_knew"] == "1" else (phi, size)
        chance = rates[min(place, len(rates) - 1)]
        trials[chance] += 1
        yeses[chance] += int(move["listener_verdict"])
    assert yeses[0.0] == 0
    assert all(is_near(yeses[each] / trials[each], each, trials[each]) for each in pi + phi)
    runs = cli.table("runs")
    outside = sum(int(move["listener_names"]) > 3 for move in moves)
    assert sum(int(run["twin_outside"]) for run in runs) == outside > 0
    assert sum(int(run["twin_decisions"]) for run in runs) == len(moves)


def test_a_temperature_that_moves_off_the_fitted_ones_is_out_of_range(cli):
    twin = hand_made([1], [0], temperatures=(0.5, 0.7), largest=100)
    cli.run(with_twin(twin, count=8, temperature=0.5, after_failure=0.1))
    unfitted = [m for m in cli.table("moves") if m["listener_temperature"] not in ("0.5", "0.7")]
    assert sum(int(run["twin_outside"]) for run in cli.table("runs")) == len(unfitted) > 0


def test_agents_that_are_asked_differently_get_twins_of_their_own(cli, server):
    server.respond = lambda request: {"answer": "yes"} if "eager" in request.system else None
    agents = {
        "crowd": {"kind": "llm", "count": 3},
        "hot": {"kind": "llm", "count": 1, "temperature": 2},
        "few": {"kind": "committed", "count": 1},
    }
    vary = {"agents.crowd.persona": ["", "eager"], "rules.ask": ["speaker", "listener"]}
    rules = {"max_steps": 40}
    cli.run(listeners(server, agents=agents, rules=rules, vary=vary))
    design = fit(cli, "--population", 50)
    assert "2 conditions have no twin" in cli.printed
    totals = [row for row in report(cli, "rates") if row["rate"] == "phi" and not row["at"]]
    found = {("eager" in row["twin"], row["temperature"], row["estimate"]) for row in totals}
    assert found == {(False, "1", "0"), (False, "2", "0"), (True, "1", "1")}
    counts = {name: (group["kind"], group["count"]) for name, group in design["agents"].items()}
    assert counts == {"crowd": ("twin", 30), "hot": ("twin", 10), "few": ("committed", 10)}
    assert design["rules"]["max_steps"] is None

    cli.run(design)
    phis = {key[0]: float(row["estimate"]) for key, row in cli.summary().items() if key[1] == "phi"}
    assert {"eager" in label: phi > 0.5 for label, phi in phis.items()} == {
        False: False,
        True: True,
    }
    assert not any("{" in label for label in phis)


def test_the_verdict_names_a_difference_and_claims_nothing_from_few_runs(cli):
    prior = {"name_prior": {"lamp": 3, "a": 1, "b": 1, "c": 1, "d": 1}}
    agents = {"crowd": {"count": 12, "pi": PI, "temperature": 0.1}}
    cli.run(noisy(name="sharp", rules=prior, agents=agents))
    fit(cli)
    found = verdicts(cli)
    assert (found["consensus_rate"], found["median_steps"], found["winner.lamp"]) == (
        "close",
        "different",
        "different",
    )
    assert "Differs: the median time, the winners." in cli.printed
    assert "Only listening is copied" in cli.printed

    cli.run(noisy(name="few", replications=3))
    fit(cli)
    assert set(verdicts(cli).values()) == {"too-few-runs"}
    steps = {row["played_by"] for row in report(cli, "curves")}
    assert steps == {"scripted", "twin"}
    assert (cli.folder / "report" / "curves-1.png").read_bytes().startswith(b"\x89PNG")


def test_runs_that_never_converge_are_compared_on_how_far_they_came(cli):
    """The source's agents mostly invent one name, and twins do not copy that."""
    prior = {"lamp": 3, "a": 2, "b": 2, "c": 2, "d": 2}
    agents = {"crowd": {"count": 40, "pi": PI, "temperature": 0.2}}
    cli.run(noisy(agents=agents, rules={"name_prior": prior, "max_steps": 50}))
    fit(cli)
    found = verdicts(cli)
    assert (found["consensus_rate"], found["last_agreement"]) == ("close", "different")
    assert "Differs: the agreement reached." in cli.printed


def test_a_run_by_other_rules_than_the_fit_says_so(cli):
    twin = hand_made([0.9], [0]) | {"rules": {"objects": ["a", "b"], "votes": 3, "ask": "listener"}}
    for name, rules, other in (
        ("same", {"objects": ["a", "b"]}, None),
        ("fewer", {}, "objects"),
        ("voting", {"objects": ["a", "b"], "votes": 5}, "votes"),
    ):
        errors = cli.run(with_twin(twin, count=4) | {"name": name, "rules": rules}).errors
        assert f"other rules: {other}." in errors if other else "other rules" not in errors


def test_what_cannot_be_fitted_is_refused_with_the_reason(cli, server):
    def refusal(design):
        cli.run(design, "--accept-new-model")
        errors = cli("twin", cli.project, cli.experiment, "-o", "t.json", status=BAD_INPUT).errors
        assert not (cli.folder / "t.json").exists()
        return errors

    assert "only the speaker was asked" in refusal(designs.model_naming(server, replications=1))
    assert "minimal rule" in refusal(designs.naming(name="plain"))
    assert "no twins" in refusal(designs.bargaining())
    assert "twins already" in refusal(with_twin(hand_made([1], [0])) | {"name": "twins"})
    server.respond = lambda request: "Hmm."
    assert "no valid run" in refusal(
        listeners(server, name="mute", on_bad_reply={"then": "invalid"})
    )
    cli.run(noisy(name="fine", replications=2))
    for options in (["-o", cli.project], ["-o", "t.json", "--population", 1], ["--population", 9]):
        cli("twin", cli.project, "fine", *options, status=BAD_INPUT)


def test_a_model_that_changed_midway_gets_no_twin(cli, server):
    server.respond = lambda request: completion({"answer": "yes"})
    cli.run(listeners(server, replications=1))
    server.respond = lambda request: completion({"answer": "yes"}, model="newer")
    cli.run(listeners(server), status=3)
    cli.run(listeners(server), "--accept-new-model")
    assert "changed its model" in cli("twin", cli.project, "naming", status=BAD_INPUT).errors


def test_only_fitted_temperatures_can_be_played(cli):
    twin = hand_made([1], [0], temperatures=(0.2, 1.2))
    for settings in ({"temperature": 0.7}, {}):
        errors = cli.run(with_twin(twin, **settings), status=BAD_INPUT).errors
        assert "agents.crowd.temperature" in errors
        assert "0.2, 1.2" in errors
    listed = with_twin(twin, temperature=0.2) | {"vary": {"agents.crowd.twin": [twin]}}
    assert "named levels" in cli.run(listed, status=BAD_INPUT).errors
    assert "choose a twin" in cli.run(with_twin(None), status=BAD_INPUT).errors


def places(value, path=()):
    """The path of every value inside."""
    inner = value.items() if isinstance(value, dict) else enumerate(value)
    for key, each in inner:
        yield (*path, key)
        if isinstance(each, dict | list) and key not in ("source", "rules"):
            yield from places(each, (*path, key))


@pytest.mark.parametrize("tries", [12, pytest.param(200, marks=pytest.mark.slow)])
def test_a_damaged_twin_is_refused(cli, tries):
    chance = random.Random(5)
    for _ in range(tries):
        twin = json.loads(json.dumps(hand_made([0.9, 0.8], [0.1])))
        *parents, key = chance.choice(list(places(twin)))
        owner = twin
        for parent in parents:
            owner = owner[parent]
        owner[key] = chance.choice([-1, 1e300, True, [], [[]], [None]])
        assert "agents.crowd.twin" in cli.run(with_twin(twin), status=BAD_INPUT).errors


@pytest.mark.slow
def test_imported_factors_keep_their_twins_apart(cli):
    chance = random.Random(1)
    rows = ["model,temperature,run,step,agent_a,agent_b,name_a,name_b"]
    for model, temperature in (("x", 0.5), ("x", 1), ("y", 0.5), ("y", 1)):
        for run in range(2):
            for step in range(1, 31):
                a, b = chance.sample(range(4), 2)
                names = ",".join(chance.choices("PQ", k=2))
                rows.append(f"{model},{temperature},{run},{step},{a},{b},{names}")
    (cli.folder / "runs.csv").write_text("\n".join(rows))
    command = ["import", cli.project, "both", "runs.csv", "--game", "conventions"]
    cli(*command, "--factor", "model", "--factor", "temperature")
    design = fit(cli, experiment="both")
    assert design["vary"]["agents.agent.temperature"] == [0.5, 1]
    assert list(design["vary"]["model"]["levels"]) == ["x", "y"]
    fits = {(row["twin"], row["temperature"]) for row in report(cli, "log-loss")}
    assert len(fits) == 4
    assert len({name for name, _ in fits}) == 2
    cli.run(design)


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not installed")
def test_figures_say_that_twins_played_and_how_far_out_of_range(cli):
    cli.run(with_twin(hand_made([0.9], [0]), count=60) | {"rules": {"memory": "last"}})
    cli("figure", cli.project, cli.experiment, "consensus", "-o", "figure.pdf")
    text = subprocess.check_output(["pdftotext", cli.folder / "figure.pdf", "-"], text=True)
    note = " ".join(text.split())
    outside = float(cli.summary()["all", "twin_outside"]["estimate"])
    assert "Scripted twins stand in for model-x." in note
    assert f"range: {outside:.1%}" in note
    assert "other rules: memory" in note


HOT = {"kind": "llm", "count": 2, "temperature": 2}
SWEEPS = {
    "networks": {"rules.network": [{"kind": "complete"}, {"kind": "ring"}]},
    "control": {"rules.interaction": [True, False], "agents.crowd.temperature": [0.5, 1]},
    "kinds": {"agents.crowd.kind": ["llm", "minimal"], "rules.memory": ["all", "last"]},
    "votes": {"rules.votes": [1, 3], "agents.crowd.count": [4, 6]},
    "warming": {"agents.crowd.after_failure": [0, 0.1], "rules.ask": ["listener", "both"]},
    "lengths": {"models.m.max_tokens": [50, 90], "on_bad_reply.reasks": [0, 1]},
    "mixes": {
        "mix": {"levels": {"one": {}, "two": {"agents.hot": HOT, "agents.crowd.count": 4}}},
        "agents.crowd.temperature": [0, 1],
    },
}


@pytest.mark.slow
@pytest.mark.parametrize("vary", SWEEPS.values(), ids=SWEEPS)
def test_the_written_design_plays_the_conditions_that_were_checked(cli, server, vary):
    cli.run(listeners(server, replications=1, vary=vary))

    def casts(experiment):
        rows = cli.sql(
            "SELECT settings FROM conditions WHERE experiment = "
            "(SELECT id FROM experiments WHERE name = ?)",
            experiment,
        )
        return {
            json.dumps(
                [[each["rules"][key] for key in ("network", "memory")]]
                + [
                    [name, g["count"], g["temperature"], g["after_failure"], g["kind"] == "minimal"]
                    for name, g in sorted(each["agents"].items())
                    if g["count"] > 0
                ]
            )
            for each in (json.loads(row[0]) for row in rows)
            if each["rules"]["interaction"]
        }

    assert "other rules" not in cli.run(fit(cli, "--name", "same")).errors
    assert casts("same") == casts("naming")
    cli.run(fit(cli, "--population", 24, experiment="naming"))
    cli.verify()
