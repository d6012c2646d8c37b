"""From a preset to a ranking, and an entrant who comes late."""

import pytest
from support.chart_clicks import click_rightmost_point
from support.designs import naming
from support.desktop import BUTTON, CHECK_BOX, IMAGE, LABEL, LIST_ITEM, TAB
from support.tournament_referee import board

pytestmark = pytest.mark.slow


def test_a_design_becomes_a_tournament_that_is_ranked_and_extended(launch, cli):
    cli.run(naming())
    window = launch(cli.project, leaks=True)
    window.click(BUTTON, "New Experiment")
    window.click(LIST_ITEM, "Cattle Trade")
    window.fill("Replications", "50")
    window.click(CHECK_BOX, "Tournament")
    window.find(LABEL, "8 conditions × 50 runs")
    window.fill("entrant 2: Concession exponent", "0.2")
    window.click(BUTTON, "Run")
    window.find(LABEL, "Finished")

    window.click(TAB, "Design")
    assert not window.find_all(BUTTON, "Remove entrant 2")
    window.click(BUTTON, "Add Entrant")
    window.find(BUTTON, "Remove entrant 3")
    window.fill("entrant 3: Concession exponent", "3")
    window.find(LABEL, "18 conditions × 50 runs")
    window.click(BUTTON, "Run")
    window.find(LABEL, "900 of 900")

    window.click(TAB, "Results")
    first, *_ = board(cli.table("ranking", "Cattle Trade"), "both")
    assert first["entrant"] == "entrant 2"
    window.find(LABEL, f"{float(first['score']):.3f}")
    window.find(LABEL, "Clearly ahead")

    # The middle cell is the runner-up against itself.
    window.click(IMAGE, "Seller’s payoff in each pairing", along=0.6)
    window.find(LABEL, "~seller: entrant, buyer: entrant,")
    window.find(LABEL, "100 of 900 runs")  # whoever opens

    # The best score in one role is of 3 opponents, whoever opens.
    window.click(TAB, "Results")
    click_rightmost_point(window, "Ranking")
    window.find(BUTTON, "Remove the filter: 6 conditions")
    window.find(LABEL, "300 of 900 runs")

    window.click(TAB, "Results")
    window.click(BUTTON, "Deals")
    window.choose("Seller to show", "entrant 2")
    window.choose("Buyer to show", "entrant 3")
    price = cli.summary("Cattle Trade")["seller=entrant 2, buyer=entrant 3, opener=buyer", "price"]
    window.find(LABEL, f"{float(price['estimate']):.0f}")
    window.settle()
    assert not window.find_all(LABEL, "~seller: entrant 3")
    window.quit()
