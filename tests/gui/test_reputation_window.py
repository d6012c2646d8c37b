import pytest
from support.desktop import BUTTON, IMAGE, LABEL, LIST_ITEM, SEARCH, TAB, wait_for

pytestmark = pytest.mark.slow


def test_from_a_search_of_the_presets_to_what_a_buyer_saw(launch, cli):
    cli.run({"name": "small", "game": "naming", "replications": 1})
    window = launch(cli.project, leaks=True)
    window.click(BUTTON, "New Experiment")
    window.find(LIST_ITEM, "Cattle Trade")
    window.click(BUTTON, "Reputation")
    wait_for(lambda: not window.find_all(LIST_ITEM, "Cattle Trade"), "other games to go")
    window.fill("Search presets", "lamp", SEARCH)
    window.find(LABEL, "No preset matches")
    window.fill("Search presets", "scripted GRIM", SEARCH)
    window.click(LIST_ITEM, "Liars and Grim Buyers")

    window.fill("Replications", "5")
    window.click(BUTTON, "Run")
    window.click(BUTTON, "See Results")
    window.find(IMAGE, "Trust along the series")
    window.click(TAB, "Transcripts")
    window.find(LABEL, "~Only the seller learns")
    window.choose("Seen by", "buyer")
    wait_for(lambda: not window.find_all(LABEL, "~Only the seller learns"), "the buyer's view")
    window.find(LABEL, "~The true value comes out")
    assert not window.find_all(LABEL, "~in truth")


def test_groups_are_compared(launch, cli):
    agents = {kind: {"kind": kind, "role": "seller"} for kind in ("honest", "lying")}
    cli.run({"name": "fair", "game": "reputation", "agents": agents | {"buyer": {}}})
    window = launch(cli.project, leaks=True)
    window.click(TAB, "Results")
    window.click(BUTTON, "Groups")
    window.find(IMAGE, "What each group of sellers earns")
    window.find(LABEL, "~by seller group")
    assert not window.find_all(IMAGE, "What each group of buyers earns")
