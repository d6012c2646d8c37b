"""A game's chart of one run, beside its conversation."""

import pytest
from support.desktop import BUTTON, IMAGE, LABEL, TAB, wait_for

CHART = "Offers against the Pareto frontier"


@pytest.mark.slow
def test_only_the_referee_sees_a_sketch(cli, launch):
    cli.run({"game": "bundles", "replications": 2})
    window = launch(cli.project, leaks=True)
    window.click(TAB, "Transcripts")
    window.find(IMAGE, CHART)
    window.choose("Seen by", "buyer")
    assert not window.find_all(IMAGE, CHART) and not window.find_all(BUTTON, "Export Figure…")
    window.click(LABEL, "~Run 2:")
    window.choose("Seen by", "The referee")
    window.find(IMAGE, CHART)
    window.quit()


@pytest.mark.slow
def test_a_sketch_is_exported_as_by_the_cli(cli, launch):
    cli.run({"game": "bundles", "replications": 2})
    cli("figure", cli.project, cli.experiment, "offers", "--replication", 2, "-o", "expected.png")
    window = launch(cli.project)
    window.click(TAB, "Transcripts")
    window.click(LABEL, "~Run 2:")
    wait_for(lambda: "Run 2." in window.find(IMAGE, CHART).description, "the second run")
    window.click(BUTTON, "Export Figure…")
    window.click(BUTTON, "Export…")
    window.choose_file(cli.folder / "found.png")
    wait_for((cli.folder / "found.png").exists, "the figure")
    assert cli.files()["found.png"] == cli.files()["expected.png"]
    window.quit()
