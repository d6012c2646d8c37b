"""From a preset of learners, through a pause, to its training curves."""

import pytest
from support.cli import read_csv
from support.desktop import BUTTON, IMAGE, LABEL, LIST_ITEM, TAB, wait_for, xdotool

pytestmark = pytest.mark.slow

PRESET = "What does a lie cost?"


def open_preset(launch, cli, preset):
    cli.run({"name": "first", "game": "bargaining", "replications": 1})
    window = launch(cli.project)
    window.click(BUTTON, "New Experiment")
    window.click(LIST_ITEM, preset)
    return window


def test_a_paused_training_is_reopened_and_resumed_to_its_curves(launch, cli):
    window = open_preset(launch, cli, PRESET)
    window.find(LABEL, "~Against buyer")
    window.fill("seller: Policies", "2")
    window.fill("seller: Training games", "20000")
    window.click(LABEL, "Hyperparameters")
    window.fill("seller: Games of a best response", "0")
    window.fill("Replications", "10")
    window.settle()
    # A click would wait for the window to fall quiet, by when the training could be over.
    xdotool("key", "ctrl+r")
    wait_for(lambda: cli.sql("SELECT games FROM trainings WHERE games > 0"), "a checkpoint")
    xdotool("key", "ctrl+r")
    window.find(IMAGE, "~Seller’s payoff in training")
    window.find(LABEL, "~Training paused at")
    window.quit()
    assert cli.sql("SELECT count(*) FROM trainings WHERE NOT finished") != [(0,)]

    window = launch(cli.project)
    window.click(LIST_ITEM, f"~{PRESET}: Used-car market · Training paused at")
    window.click(TAB, "Run")
    window.click(BUTTON, "Resume")
    window.choose("Chart to watch", "Lie rate in training")
    window.find(IMAGE, "~Lie rate in training")
    window.find(LABEL, "Training: 10 of 10 done")
    window.click(BUTTON, "See Results")
    window.click(BUTTON, "Training")
    window.click(BUTTON, "Export the figure “Lie rate in training”")
    window.click(BUTTON, "Export…")
    window.choose_file(cli.folder / "lies.pdf")
    window.find(LABEL, "~Exported lies.pdf")
    window.quit()
    rows = read_csv((cli.folder / "lies.plotted.csv").read_bytes())
    last = {row["series"]: float(row["y"]) for row in rows if row["mark"] == "line"}
    assert last["0"] > 0.8
    assert last["40000"] < 0.05


def test_the_curriculum_says_what_each_step_comes_to(launch, cli):
    window = open_preset(launch, cli, "Arms race")
    window.find(LABEL, "In self-play with buyer, who learns too")
    window.find(LABEL, "In a round, seller and buyer each train while the other is frozen")
    window.choose("buyer: Kind", "Person")
    window.find(LABEL, "~Must be 0 beside a language model or a person")
    window.press("ctrl+z")
    window.fill("buyer: Training games", "0")
    window.find(LABEL, "With no training games, it needs a policy")
    assert not window.is_enabled(BUTTON, "Run")
    window.quit()
