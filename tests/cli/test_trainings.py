"""Trainings in a project: stored, interrupted, extended, verified and exported."""

import signal
import sqlite3
import struct
import subprocess
import time

import pytest
from support.cli import BAD_INPUT, FAILED, PAUSED, finish, read_csv
from support.designs import bargaining, lemons, model_bargaining
from support.programs import PATIENCE_SECONDS
from support.tables import cells, column, grouped

STORED = (
    "SELECT label, policy, role, weights FROM policies JOIN conditions ON id = condition",
    "SELECT label, policy, games, decisions, work, t.finished, checkpoint "
    "FROM trainings t JOIN conditions ON id = condition",
)


def learner(games=300, **settings):
    small = {"training_seeds": 2, "hidden_units": 8, "batch_size": 256, "response_games": 100}
    return {"kind": "learner", "training_games": games} | small | settings


def against_a_script(games=300, **keys):
    return bargaining(agents={"seller": learner(games), "buyer": {}}, replications=6) | keys


def arms_race(games=300):
    side = learner(games, adversarial_rounds=1, round_games=games // 2)
    return lemons(side, side, replications=6)


def everything(cli):
    return *cli.results(), cli.export("training"), *(sorted(cli.sql(query)) for query in STORED)


def trained_work(cli):
    try:
        return cli.sql("SELECT total(work) FROM trainings")[0][0] if cli.project.exists() else 0
    except sqlite3.OperationalError:
        return 0


def interrupt(cli, design, how, jobs):
    """As soon as some more training is stored."""
    before = trained_work(cli)
    process = cli.start_run(design, "--jobs", jobs)
    deadline = time.monotonic() + PATIENCE_SECONDS
    while trained_work(cli) == before:
        assert time.monotonic() < deadline and process.poll() is None
        time.sleep(0.01)
    process.send_signal(how)
    return finish(process, PAUSED if how == signal.SIGINT else -how)


def test_the_threads_change_nothing_and_the_table_tells_the_stages(cli, new_cli):
    other = new_cli()
    assert "6 of 6 runs; 2 of 2 trainings" in cli.run(arms_race(), "--jobs", 1).errors
    other.run(arms_race(), "--jobs", 5)
    assert everything(cli) == everything(other)
    assert cli.sql("SELECT count(checkpoint), count(*) FROM trainings") == [(0, 2)]
    assert len({weights for *_, weights in cli.sql(STORED[0])}) == 4

    curves = grouped(cli.table("training"), "policy")
    assert list(curves) == ["1", "2"]
    for curve in curves.values():
        assert column(curve, "point") == [str(i + 1) for i in range(len(curve))]
        assert curve[-1]["games"] == "600" and curve[-1]["gain_against_seller"] != ""
        assert set(cells(curve, "stage", "round", "learning")) == {
            ("self-play", "", "both"),
            ("adversarial", "1", "seller"),
            ("adversarial", "1", "buyer"),
        }
    book = [row for row in cli.table("codebook") if row["table"] == "training"]
    assert column(book, "column") == list(curves["1"][0]) and all(column(book, "meaning"))


@pytest.mark.slow
def test_kills_and_a_pause_change_nothing(cli, new_cli):
    # Each training must outlast a few checkpoints, however fast the build is.
    games, seconds = 1000, 0.0
    while seconds < 3.5:
        games = int(games * min(4.5 / seconds, 8)) if seconds else games
        design, whole, began = arms_race(games), new_cli(), time.monotonic()
        whole.run(design, "--jobs", 2)
        seconds = time.monotonic() - began
    interrupt(cli, design, signal.SIGKILL, 1)
    assert cli.sql("SELECT count(checkpoint) FROM trainings") == [(1,)]
    assert "% trained" in interrupt(cli, design, signal.SIGINT, 3).errors
    assert cli.table("runs") == [] and b"2 unfinished trainings" in cli.verify().output
    assert "The training is unfinished" in cli.methods()
    assert "has results" in cli.run(design | {"seed": 2}, status=BAD_INPUT).errors

    [(checkpoint,)] = cli.sql("SELECT checkpoint FROM trainings WHERE policy = 1")
    cli.sql("UPDATE trainings SET checkpoint = ? WHERE policy = 1", checkpoint[:-9])
    assert "policy 1 of" in cli.verify(FAILED).errors
    assert "damaged" in cli("run", cli.project, "--jobs", 1, status=FAILED).errors
    cli.sql("UPDATE trainings SET checkpoint = ? WHERE policy = 1", checkpoint)
    cli("run", cli.project, "--jobs", 2)
    assert everything(cli) == everything(whole)


def test_an_extension_trains_only_its_new_levels(cli, new_cli):
    larger = against_a_script(replications=9, vary={"agents.buyer.exponent": [0.5, 2]})
    whole = new_cli()
    whole.run(larger)
    cli.run(against_a_script(vary={"agents.buyer.exponent": [2]}))
    cli.sql("UPDATE trainings SET work = -work")  # training again would undo this
    cli.run(larger)
    assert cli.sql("SELECT count(*) FROM trainings WHERE work < 0") == [(2,)]
    cli.sql("UPDATE trainings SET work = abs(work)")
    assert everything(cli) == everything(whole)


def test_verify_finds_what_was_altered(cli):
    cli.run(against_a_script(replications=2))
    assert b"2 trainings repeat exactly" in cli.verify().output
    sound = cli.project.read_bytes()
    [(weights,)] = cli.sql("SELECT weights FROM policies WHERE policy = 2")
    # The last weight is a bias of the estimate of the payoff, on which no move depends.
    set_weights = "UPDATE policies SET weights = ? WHERE policy = 2"
    for change, cause in (
        ((set_weights, weights[:-4] + struct.pack("<f", 7)), "its weights differ"),
        ((set_weights, weights[:-4] + struct.pack("<f", float("nan"))), "cannot be read"),
        (("DELETE FROM policies WHERE policy = 1",), "cannot be read"),
        (("DELETE FROM trainings WHERE policy = 1",), "is missing"),
        (("UPDATE training_points SET games = games + 1",), "its curve differs"),
        (("UPDATE training_points SET measures = x'00'",), "cannot be read"),
    ):
        cli.project.write_bytes(sound)
        cli.sql(*change)
        assert cause in cli.verify(FAILED).errors


def test_a_sweep_may_mix_learners_with_models(cli, server):
    sellers = {"learned": {"agents.seller": learner()}, "model": {"agents.seller": {"kind": "llm"}}}
    design = bargaining(replications=2, models={"m": server.model()})
    design["vary"] = {"who": {"levels": sellers}}
    cli.run(design)
    assert set(column(cli.table("training"), "who")) == {"learned"}
    assert "invalid" not in column(cli.table("runs"), "end") and server.requests
    cli.verify()


def test_a_shared_copy_has_the_trainings_of_its_own_experiments(cli):
    cli.run(against_a_script(name="dropped", seed=2))
    cli.run(against_a_script())
    training, methods = cli.export("training"), cli.methods()
    assert "learning rate = 0.003" in methods and "300 games against" in methods
    cli("share", cli.project, "copy.chaffer", "--only", "cattle")
    cli.project = cli.folder / "copy.chaffer"
    assert cli.export("training") == training and cli.methods() == methods
    for table in "trainings", "training_points", "policies":
        assert cli.sql(f"SELECT count(DISTINCT condition) FROM {table}") == [(1,)]


@pytest.mark.slow
def test_export_all_has_the_table_and_the_policies(cli, server):
    cli.run(against_a_script())
    cli("export-all", cli.project, "out")
    home = cli.folder / "out/1-cattle"
    assert read_csv((home / "data/training.csv").read_bytes()) == cli.table("training")
    assert list((home / "figures").glob("training*.pdf"))

    # The file plays as the experiment's policies did, against a script, a model or a person.
    stored = {"kind": "learner", "training_games": 0}
    stored["policy"] = str(home / "policies/1-seller.json")
    trained = cli.results()
    cli.run(against_a_script(name="again", agents={"seller": stored, "buyer": {}}))
    assert cli.results() == trained
    agents = {"seller": stored, "buyer": {"kind": "llm"}}
    cli.run(model_bargaining(server, name="model", agents=agents))
    assert "without training" in cli.methods()
    assert "You are the buyer" in cli("preview", cli.design_file).output.decode()
    agents["buyer"] = {"kind": "human"}
    design = bargaining(name="person", replications=1, agents=agents)
    seat = cli.start_run(design, "--play", stdin=subprocess.PIPE)
    seat.stdin.write(b"accept\n\n")
    finish(seat)
    assert cells(cli.table("runs"), "end", "played_by") == [("deal", "human-and-learner")]
    cli.verify()


def test_there_is_no_table_where_nobody_trains(cli):
    cli.run(bargaining())
    refusal = cli("export", cli.project, "cattle", "training", status=BAD_INPUT)
    assert "no learner trains" in refusal.errors
