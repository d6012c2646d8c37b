"""A game's chart of one run, beside its conversation."""

import pytest
from support.desktop import BUTTON, IMAGE, LABEL, TAB

CHART = "Offers against the Pareto frontier"


@pytest.mark.slow
def test_only_the_referee_sees_a_sketch_and_can_export_it(cli, launch):
    cli.run({"game": "bundles", "replications": 2})
    cli("figure", cli.project, cli.experiment, "offers", "--replication", 2, "-o", "expected.png")
    window = launch(cli.project, leaks=True)
    window.click(TAB, "Transcripts")
    window.find(IMAGE, CHART)
    window.choose("Seen by", "buyer")
    assert not window.find_all(IMAGE, CHART) and not window.find_all(BUTTON, "Export Figure…")
    window.click(LABEL, "~Run 2:")
    window.choose("Seen by", "The referee")
    window.find(IMAGE, CHART)
    window.click(BUTTON, "Export Figure…")
    window.click(BUTTON, "Export…")
    window.choose_file(cli.folder / "found.png")
    window.find(LABEL, "Exported found.png")
    assert cli.files()["found.png"] == cli.files()["expected.png"]
    window.quit()
