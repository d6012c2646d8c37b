"""Tools and simultaneous offers, from a preset to a transcript."""

import pytest
from support.desktop import BUTTON, IMAGE, LABEL, LIST_ITEM, TAB
from support.tables import column


@pytest.mark.slow
def test_an_inspection_in_rounds_is_seen_by_its_buyer_alone(launch, cli):
    cli.run({"name": "small", "game": "naming", "replications": 1})
    window = launch(cli.project)
    window.click(BUTTON, "New Experiment")
    window.click(LIST_ITEM, "Used Cars, Inspected")
    window.fill("Replications", "30")
    window.bring_into_view(LABEL, "Opener")
    window.choose("Offers are made", "Both at once")
    window.find(LABEL, "~both sides bid at once")
    window.click(BUTTON, "Run")
    window.find(LABEL, "Finished")
    window.click(BUTTON, "See Results")
    window.click(BUTTON, "Tools")
    window.find(IMAGE, "Buyer’s payoff, by the tools on offer")

    window.click(TAB, "Transcripts")
    for viewer, sees in ("buyer", True), ("seller", False):
        window.choose("Seen by", viewer)
        window.find(LABEL, "Step 2: buyer")
        window.find(LABEL, "~Round 1, sealed. Offers")
        assert any(name.startswith("Buys an inspection") for name in window.names()) == sees
    assert "accept" not in column(cli.table("moves", "Used Cars, Inspected"), "action")
