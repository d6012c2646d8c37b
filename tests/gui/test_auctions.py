import re

import pytest
from support.desktop import BUTTON, IMAGE, LABEL, LIST_ITEM, TAB, wait_for

pytestmark = pytest.mark.slow


def play_preset(launch, cli, preset):
    cli.run({"name": "small", "game": "naming", "replications": 1})
    window = launch(cli.project)
    window.click(BUTTON, "New Experiment")
    window.click(LIST_ITEM, preset)
    window.fill("Replications", "3")
    window.click(BUTTON, "Run")
    wait_for(lambda: cli.sql("SELECT count(*) FROM conditions WHERE finished = 3")[0][0], "runs")
    window.settle()
    return window


def secrets_shown(window):
    return set(re.findall(r"\((its .+?)\)", " ".join(window.names())))


def test_a_bidder_sees_no_rivals_value(launch, cli):
    window = play_preset(launch, cli, "Three Auctions")
    window.click(TAB, "Results")
    window.find(IMAGE, "Revenue")
    window.click(TAB, "Transcripts")
    window.find(LABEL, "Stays in up to 10 (its value is 33.16)")
    window.choose("Seen by", "bidders#1")
    window.find(LABEL, "Stays in up to 10")
    assert secrets_shown(window) == {"its value is 87"}


def test_a_trader_sees_neither_the_curves_nor_a_rivals_cost(launch, cli):
    window = play_preset(launch, cli, "Random Traders")
    window.click(TAB, "Results")
    window.click(BUTTON, "Groups")
    window.find(IMAGE, "Payoff by group")
    window.click(TAB, "Transcripts")
    window.find(IMAGE, "Supply and demand")
    assert len(secrets_shown(window)) > 1
    window.choose("Seen by", "buyer#3")
    window.settle()
    assert secrets_shown(window) == {"its value is 138.56"}
    assert not window.find_all(IMAGE, "Supply and demand")
